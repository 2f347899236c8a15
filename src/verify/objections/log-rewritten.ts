import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Loss } from '../../model/losses.ts';
import { threadView } from '../../model/overview.ts';
import { oneLine, shortSha } from '../../model/words.ts';

import { type Case, objection, type Remark } from '../case.ts';
import { historyOf } from '../target.ts';

export function logRewritten({ overview, losses, view: { task, change } }: Case): Remark[] {
  const thread = threadView(overview, task.id)?.thread;
  const history = historyOf(overview);

  const commits = new Map(history.commits.map((commit) => [commit.sha, commit]));
  const keys = new Set(thread?.tasks.map(({ id }) => idKey(id)));
  const firstNamedIn = (text: string): string | undefined =>
    mentionsIn(text, task.threadId).find(({ key }) => keys.has(key))?.key;

  /** The task removed it, or it was about the task. */
  const concernsTask = ({ entry, commit: sha }: Loss): boolean => {
    const commit = commits.get(sha ?? '');
    const isOwn =
      change?.commits.some((own) => own.sha === sha) || commit?.files.some(({ path }) => path === task.result?.file);
    if (isOwn) return true;
    if (entry.file !== thread?.log.file) return false;
    const stated = (entry.event ?? entry.signed)?.task;
    const named = [stated ? idKey(stated) : firstNamedIn(entry.text), firstNamedIn(commit?.subject ?? '')];
    return thread.tasks.length === 1 || named.includes(idKey(task.id));
  };
  const own = losses.filter(concernsTask);
  return own.slice(0, 1).map(({ entry, commit }) => {
    const what = own.length > 1 ? `${own.length} entries were` : 'An entry was';
    const when = commit ? `in ${shortSha(commit)}` : 'by an uncommitted edit';
    const detail = `${what} removed from the LOG or reworded ${when}: "${oneLine(entry.text).replace(/^(.{100}).+/u, '$1…')}"`;
    return objection('log-rewritten', entry, detail, own.map(({ raw }) => raw).join('\n'));
  });
}
