import { localDay } from '../days.ts';
import type { Commit } from '../evidence.ts';
import { shortSha } from '../words.ts';
import { listOf, type Rule } from './finding.ts';

export function commitLine({ sha, at, author, subject, files }: Commit): string {
  return `${shortSha(sha)} ${localDay(at)} ${author}: ${subject} (${listOf(files.map(({ path }) => path))})`;
}

/** A quarantined document owns up to being stale, and so misleads nobody. */
export const staleDoc: Rule = ({ memory }) =>
  memory.flatMap(({ doc: { file, care }, freshness: { state, why, commits } }) => {
    if (state !== 'stale') return [];
    return {
      kind: 'stale-doc',
      file,
      line: care.lines.verified_at ?? 1,
      detail: `${why.charAt(0).toUpperCase()}${why.slice(1)}.`,
      fix: `Correct it and run \`oversee recheck ${file}\`, or mark it \`quarantine: true\`.`,
      evidence: commits.slice(0, 50).map(commitLine),
      basis: [why, commits[0]?.files],
      at: commits.at(-1)?.at,
    };
  });
