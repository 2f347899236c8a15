import type { GitState } from '../model/evidence.ts';
import { once } from '../model/memo.ts';
import { type Overview, overviewOf } from '../model/overview.ts';
import type { Project, Task } from '../model/project.ts';
import { evidenceFor } from './evidence.ts';
import { FileSource } from './file-source.ts';
import { ParseCache } from './parse-cache.ts';
import type { Workspace } from './workspace.ts';

export interface LoadOptions {
  /** A reference to a task or thread. Other threads may then be left out, which is quicker. */
  focus?: string;
  /** Trust no stored cache. Gates and reruns ask for this. */
  fresh?: boolean;
  /** From a watcher: nothing has changed outside these folders since the last reading. */
  changedDirs?: ReadonlySet<string>;
  /** Every log reads as empty, for a caller that only needs to find a task. */
  withoutEntries?: boolean;
}

const caches = new Map<string, ParseCache>();

export function sourceOf(workspace: Workspace, { fresh, changedDirs, withoutEntries }: LoadOptions = {}): FileSource {
  const cache = caches.get(workspace.key) ?? new ParseCache(workspace.key);
  caches.set(workspace.key, cache);
  return new FileSource(workspace.root, { cache, fresh, changedDirs }, withoutEntries ? 'log' : undefined);
}

/** A project's files, read in one go. `folders` are those that a watcher has to cover. */
export function readFiles(workspace: Workspace, options: LoadOptions = {}): { project: Project; folders: string[] } {
  const source = sourceOf(workspace, options);
  const project = { ...workspace.format.read(source, options.focus), problems: source.problems };
  return { project, folders: source.folders };
}

function withBranchResults(project: Project, git: GitState): Project {
  const results = git.state === 'read' ? git.branchResults : undefined;
  if (!results?.size) return project;
  const withResults = (tasks: Task[]): Task[] =>
    tasks.map((task) => ({ ...task, result: results.get(task.id) ?? task.result }));
  const threads = project.threads.map((thread) =>
    thread.tasks.some(({ id }) => results.has(id)) ? { ...thread, tasks: withResults(thread.tasks) } : thread,
  );
  return { ...project, threads };
}

/** What the files and this much of git prove. */
export function weigh(
  workspace: Workspace,
  project: Project,
  git: GitState = { state: 'pending' },
  earlier?: Overview,
): Overview {
  return overviewOf(withBranchResults(project, git), evidenceFor(workspace, git), earlier);
}

/** The whole truth, git history included. */
export async function loadOverview(workspace: Workspace, options: LoadOptions = {}): Promise<Overview> {
  const project = once(() => readFiles(workspace, options).project);
  const { readHistory } = await import('./history.ts');
  const git = await readHistory(workspace, project, options);
  return weigh(workspace, project(), git);
}
