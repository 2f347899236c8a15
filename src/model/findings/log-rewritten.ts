import { groupBy } from '../collections.ts';
import type { Loss } from '../losses.ts';
import { plural, shortSha } from '../words.ts';
import { quoted, type Rule } from './finding.ts';

export const logRewritten: Rule = ({ losses, overview: { git, now }, docs }) => {
  const commits = new Map(losses.length > 0 && git.state === 'read' ? git.commits.map((each) => [each.sha, each]) : []);
  return [...groupBy(losses, ({ entry, commit }) => `${commit} ${entry.file}`).values()].map((lost) => {
    const { entry, commit: sha } = lost[0] as Loss;
    const commit = commits.get(sha ?? '');
    const who = commit ? `${commit.author}'s commit ${shortSha(commit.sha)}` : 'An uncommitted edit';
    const what = lost.length === 1 ? '' : `${plural(lost.length, 'entry', 'entries')}, first `;
    return {
      kind: 'log-rewritten',
      file: entry.file,
      line: Math.min(entry.line, docs.get(entry.file)?.text.trimEnd().split('\n').length ?? 1),
      detail: `${who} removed or reworded ${what}${quoted(entry.text, 50)}.`,
      fix: `Put it back with \`oversee restore ${entry.file}\`.`,
      evidence: lost.flatMap(({ raw }) => raw.replace(/\s*<!-- oversee .*?-->/gs, '').split('\n')),
      basis: lost.map(({ raw }) => raw),
      at: commit?.at ?? now,
      losses: lost,
    };
  });
};
