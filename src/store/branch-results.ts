// A RESULT may exist only on its task's branch.

import { branchesNamedBy } from '../model/attribution/labels.ts';
import { netChanges } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import type { Branch, FileChange, History } from '../model/evidence.ts';
import type { Project, Result } from '../model/project.ts';
import { readBlobs } from '../system/git.ts';
import { sourceOf } from './load.ts';
import { overlaid } from './overlaid.ts';
import type { Workspace } from './workspace.ts';

interface Offer extends FileChange {
  branch: Branch;
  /** When the branch last wrote it. */
  at: number;
}

/** Record files that a branch adds, and results that it alone has changed. */
function offersOf({ format }: Workspace, project: Project, history: History): Offer[] {
  const results = new Set(project.threads.flatMap(({ tasks }) => tasks.flatMap(({ result }) => result?.file ?? [])));

  let inHead: Map<string, string | null> | undefined;
  const isNews = ({ path, before, after }: FileChange): boolean => {
    if (after === null || !format.isRecord(path)) return false;
    inHead ??= new Map(
      history.commits.toReversed().flatMap(({ files }) => files.map((file) => [file.path, file.after])),
    );
    // One that HEAD once had and has since lost was removed on purpose.
    if (before === null) return !inHead.has(path);
    return results.has(path) && inHead.get(path) === before;
  };
  return (history.branches ?? []).flatMap((branch) => {
    const written = new Map(
      branch.commits.toReversed().flatMap(({ files, at }) => files.map(({ path }) => [path, at])),
    );
    const news = netChanges(branch.commits.toReversed()).filter(isNews);
    return news.map((file) => ({ ...file, branch, at: written.get(file.path) ?? 0 }));
  });
}

const isCalled = ({ name, remote }: Branch, wanted: string | null): boolean =>
  name === wanted || (remote && name.replace(/^[^/]+\//, '') === wanted);

export async function readBranchResults(
  workspace: Workspace,
  project: Project,
  history: History,
  fresh = false,
): Promise<Map<string, Result>> {
  const offers = history.branches?.length ? offersOf(workspace, project, history) : [];
  if (offers.length === 0) return new Map();
  const supersedes = (a: Offer, b: Offer): number =>
    Number(
      a.branch.commits.some(({ files }) => files.some(({ path, before }) => path === b.path && before === b.after)),
    );
  // The latest wording wins. A branch that is built on another holds that one's result too, so the shorter goes first.
  offers.sort((a, b) => b.at - a.at || a.branch.commits.length - b.branch.commits.length);
  const byPath = groupBy(offers, (offer) => offer.path);
  const chosen = [...byPath.values()].map((rivals) =>
    rivals.reduce((best, each) => (supersedes(each, best) ? each : best)),
  );
  const texts = await readBlobs(
    workspace.root,
    chosen.map(({ after }) => after ?? ''),
  );
  const files = new Map(chosen.map(({ path }, index) => [path, texts[index] ?? '']));
  const sources = new Map(chosen.map(({ path, branch }) => [path, branch]));

  const onDisk = new Map(project.threads.flatMap(({ tasks }) => tasks.map(({ id, result }) => [id, result?.digest])));
  const { threads } = workspace.format.read(overlaid(sourceOf(workspace, { fresh }), files));
  return new Map(
    threads.flatMap(({ tasks }) =>
      tasks.flatMap((task): [string, Result][] => {
        const { result } = task;
        const source = result && sources.get(result.file);
        // What is written here goes before a branch's word, unless it is that very text, left by a landing cut short.
        const isOverruled = source && history.dirty.includes(result.file) && onDisk.get(task.id) !== result.digest;
        if (!source || isOverruled) return [];
        const stated = branchesNamedBy(task).find(
          (name) => name !== history.branch && history.branches?.some((branch) => isCalled(branch, name)),
        );
        return [[task.id, { ...result, branch: stated ?? source.name }]];
      }),
    ),
  );
}
