// What a commit's message says about whose work it is.

import { groupBy, unique } from '../collections.ts';
import { isLinear } from '../commit-order.ts';
import type { Commit } from '../evidence.ts';
import { idKey, mentionsIn } from '../ids.ts';
import { once } from '../memo.ts';
import type { Task } from '../project.ts';

export interface Label {
  /** The tasks that it is labelled with. */
  tasks: Task[];
  /** It is labelled with a thread, or writes to that thread's LOG. */
  threadId: string | null;
  /** It decides on or prepares a task, which is not doing it. */
  about: Task | null;
}

const TRAILER = /^(?:task(?:[- ]id)?|oversee-task|refs?|closes|fixes|implements)[ \t]*[:#][ \t]*(.+)$/gim;
const OVERSEEING =
  /^(?:accept|adopt|approv|verif|reran|review|draft|plan(?:ned)?\b|dispatch|assign|reject|sent back|send back|kill|withdrew|revert the merge|open|采纳|复核|派发|批准)/i;
const IN_PASSING =
  /(?:\b(?:after|before|since|see|from|like|unlike|by|in|unblocks?|ahead of|follow-?up to|prepare for)|参见)[ :]*$/i;
const MERGED_BRANCH = /^Merge (?:remote-tracking )?(?:branch '([^']+)'|pull request #\d+ from [^/\s]+\/(\S+))/;

export function branchesNamedBy({ branch, result }: Task): string[] {
  if (!branch && !result?.branch) return [];
  return unique([result?.branch, branch].flatMap((name) => name?.replace(/^(?:refs\/)?(?:heads|remotes)\//, '') ?? []));
}

/** An id that a format gives freely may be an everyday word. That counts only as a whole label, as in "demo: …". */
function idsIn(text: string, byId: Map<string, Task>): { task: Task; index: number }[] {
  return [...text.matchAll(/[\w./-]*\w/g)].flatMap(({ 0: word, index }) => {
    const task = byId.get(word);
    const isLabel = /[_\d-]/.test(word) || /^[:)\]]/.test(text.slice(index + word.length)) || word === text.trim();
    return task && isLabel ? { task, index } : [];
  });
}

export function labelReader(tasks: Task[], currentBranch: string | null): (commit: Commit) => Label {
  const ownIds = new Map(tasks.filter((task) => task.declared).map((task) => [task.id, task]));
  const numbered = tasks.filter((task) => !task.declared);
  const byKey = new Map(numbered.map((task) => [idKey(task.id), task]));
  const byNumber = once(() => groupBy(numbered, (task) => idKey(task.id.slice(task.threadId.length))));
  const threadIds = new Map(unique(numbered.map(({ threadId }) => threadId)).map((id) => [idKey(id), id]));
  const folderOf = (file: string): string => file.split('/', 2).join('/');
  const threadFolders = once(() => new Map(tasks.map((task) => [folderOf(task.file), task.threadId])));
  const byBranch = once(() =>
    groupBy(
      tasks.flatMap((task) => branchesNamedBy(task).map((name) => ({ name, task }))),
      ({ name }) => name,
    ),
  );
  const only = <Item>(items: Item[] = []): Item | undefined => (items.length === 1 ? items[0] : undefined);

  function tasksIn(text: string, threadId: string | null): { task: Task; index: number }[] {
    if (ownIds.size > 0) return idsIn(text, ownIds);
    const found: { task: Task; index: number }[] = [];
    for (const { key, index } of mentionsIn(text, threadId ?? '')) {
      const task = byKey.get(key) ?? only(byNumber().get(key));
      if (task) found.push({ task, index });
    }
    return found;
  }

  function threadLoggedIn({ files }: Commit): string | undefined {
    const logs = files.filter(({ path }) => /\/LOG\.md$/i.test(path));
    return logs.length > 0
      ? only(unique(logs.flatMap(({ path }) => threadFolders().get(folderOf(path)) ?? [])))
      : undefined;
  }

  return (commit) => {
    const { subject, body } = commit;
    const lead = mentionsIn(subject).find(({ index }) => index <= 1);
    const threadId = threadIds.get(lead?.key ?? '') ?? threadLoggedIn(commit) ?? null;
    const [, local, pulled] = MERGED_BRANCH.exec(subject) ?? [];
    const merged = (local ?? pulled)?.replace(/^origin\//, '');
    const ofBranch = !merged || merged === currentBranch ? undefined : only(byBranch().get(merged))?.task;
    const trailed = body ? [...body.matchAll(TRAILER)].flatMap(([, value = '']) => tasksIn(value, threadId)) : [];
    const named = tasksIn(subject, threadId);
    const [first] = named;
    const isOverseeing =
      first && OVERSEEING.test(subject) && !/[:([]/.test(subject.slice(0, first.index)) && first.index < 32;
    if (isOverseeing && trailed.length === 0) return { tasks: [], threadId: null, about: first.task };
    const direct = named.filter(({ index }) => !IN_PASSING.test(subject.slice(0, index)));
    const leading = direct.filter(({ index }) => !/[:：]\s/.test(subject.slice(0, index)));
    const labels = [trailed, leading, direct].find((found) => found.length > 0) ?? [];
    return { tasks: ofBranch ? [ofBranch] : unique(labels.map(({ task }) => task)), threadId, about: null };
  };
}

/** Gives the commits that a labelled merge brought in its label, unless they have one. `commits` are newest first. */
export function labelMerged(commits: Commit[], labels: Map<string, Label>): void {
  if (isLinear(commits)) return;
  const bySha = new Map(commits.map((commit) => [commit.sha, commit]));
  const mainline: Commit[] = [];
  for (let commit = commits[0]; commit; commit = bySha.get(commit.parents[0] ?? '')) mainline.push(commit);
  const seen = new Set(mainline.map(({ sha }) => sha));
  for (const merge of mainline.reverse()) {
    const tasks = labels.get(merge.sha)?.tasks ?? [];
    const queue = merge.parents.slice(1);
    for (const sha of queue) {
      const label = labels.get(sha);
      if (!label || seen.has(sha)) continue;
      seen.add(sha);
      if (label.tasks.length === 0 && !label.about) label.tasks = tasks;
      queue.push(...(bySha.get(sha)?.parents ?? []));
    }
  }
}
