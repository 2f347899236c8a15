import { formatAmounts } from './amounts.ts';
import { PROJECT, type Signed, type SignedOf } from './decisions.ts';
import { plural, shortSha } from './words.ts';

/** Checks that exit as they should prove nothing where an objection stands, so both counts are given. */
export function rerunTally({ checks, objections }: SignedOf<'verify'>): string {
  const passed = `${checks.filter((check) => check.verdict === 'pass').length} of ${checks.length} passed`;
  return objections.length > 0 ? `${passed}, with ${plural(objections.length, 'objection')}` : passed;
}

/** What a signed entry did, as in "approved T2/TASK-01". Made from the signed part alone. */
export function describeSigned(entry: Signed): string {
  switch (entry.kind) {
    case 'open':
      return 'began signing decisions';
    case 'charter':
      return 'signed the charter';
    case 'cap':
      return `capped ${entry.task} at ${formatAmounts(entry.caps) || 'nothing'}`;
    case 'approve':
      return `approved ${entry.task}`;
    case 'accept':
      if (entry.adopted) return `adopted the past acceptance of ${entry.task}`;
      return `accepted ${entry.task}${entry.against.length > 0 ? ` against ${plural(entry.against.length, 'objection')}` : ''}`;
    case 'reject':
      return `sent back ${entry.result === null ? 'the draft' : 'the result'} of ${entry.task}`;
    case 'revert':
      return `withdrew the acceptance of ${entry.task}`;
    case 'kill':
      return `killed ${entry.task === PROJECT ? entry.hash : entry.task}`;
    case 'pause':
      return `paused ${entry.task}`;
    case 'resume':
      return `resumed ${entry.task}`;
    case 'answer':
      return `answered ${entry.task}`;
    case 'dismiss':
      return 'dismissed a finding';
    case 'allow':
      return `allowed the command \`${entry.command}\``;
    case 'lend':
      return `lent \`${entry.path}\` to the checks of ${entry.task}`;
    case 'verify':
      return `reran ${entry.task} at ${shortSha(entry.commit)}: ${rerunTally(entry)}`;
  }
}

/** Who did what and why, on one line. */
export const headlineOf = (entry: Signed): string =>
  `${entry.by} ${describeSigned(entry)}${entry.why ? `: ${entry.why}` : ''}`;

function findingsOf(entry: Signed): string[] {
  if (entry.kind === 'verify') return entry.objections.map((objection) => objection.detail);
  if (entry.kind === 'accept') return entry.against;
  return entry.kind === 'reject' ? entry.findings : [];
}

/** Who did what and why, with any findings as a list under it. */
export function tellSigned(entry: Signed): string {
  const told = `${headlineOf(entry)}${entry.why ? '' : '.'}`;
  return [told, ...findingsOf(entry).map((finding) => `- ${finding}`)].join('\n');
}
