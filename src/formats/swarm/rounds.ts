// A task may be delivered more than once: in further files, or in further sections of one RESULT.

import { posix } from 'node:path';
import { gathered } from '../../model/collections.ts';
import type { Document, Field } from '../markdown/fields.ts';

const ROUND =
  /\b(?:round|cycle|attempt|retry|revision|rev)[-_ #]?(\d{1,3})\b|第 ?(\d{1,3}|[一二三四五六七八九]) ?[轮次]/i;
const FIRST_ROUND = 1;
const FINAL = 1e15;

export function roundIn(text: string): number | null {
  const [, figure, counted = ''] = ROUND.exec(text) ?? [];
  return Number(figure ?? counted) || (counted && '一二三四五六七八九'.indexOf(counted) + 1) || null;
}

/** What a file's name says beyond its task's number: "RESULT-01-v2", "RESULT-01-final", "RESULT-2027-01-04". */
export function roundInName(file: string, isNumberedTask: boolean): number | null {
  // "-v2" comes just after the same name without it, whatever that says: "RESULT-01-final-v2", "RESULT-drop-old-rows-v2".
  const [, plain, version] = /^(.*)-v(\d{1,3})\.md$/is.exec(file) ?? [];
  const before = plain ? roundInName(plain, isNumberedTask) : null;
  if (before !== null) return before + Number(version) / (before === FINAL ? 1 : 1000);
  const stem = posix
    .basename(file)
    .replace(/\.md$/i, '')
    .replace(/^(.*?)\bT\d+[-_. ]/, '$1');
  const rest = isNumberedTask ? stem.replace(/(?<![\dvr]|round-?)\d{1,3}(?!\d)/i, '#') : stem;
  if (/(?:^|[-_. (])(?:old|draft|superseded|bak|prev(?:ious)?)(?:$|[-_. )])/i.test(rest)) return 0;
  if (/[-_. ](?:final|latest)$/i.test(rest)) return FINAL;
  const letter = /#([b-h])(?![a-z])/i.exec(rest)?.[1];
  if (letter) return Number.parseInt(letter, 36) - 9;
  const figures =
    /(?:^|[-_. (])(?:v|r|rev|round|cycle|attempt|retry)?[-_ ]?(\d[\d-]{0,12})\)?(?:[-_. ]results?)?$/i.exec(rest)?.[1];
  if (figures) return Number(figures.replaceAll('-', ''));
  return /[-_. ](?:retry|redo|revised|rerun)$/i.test(rest) ? FIRST_ROUND + 1 : null;
}

/** Leaves each field as the latest round that states it has it. Text above the first such heading is a round too. */
export function keepLatestRound<Name extends string>({ blocks, fields }: Document<Name>): void {
  const headings = gathered(blocks, ({ kind, text, line }) => {
    const round = kind === 'heading' ? roundIn(text) : null;
    return round ? [{ line, round }] : [];
  });
  if (headings.length === 0) return;
  // What stands above "Round 1" is the later word; above "Round 2", it is the earlier.
  const onTop = headings.some(({ round }) => round === FIRST_ROUND) ? FINAL : FIRST_ROUND;
  const roundAt = new Map<number, number>();
  let [round, next] = [onTop, 0];
  for (const { line } of blocks) {
    if (headings[next]?.line === line) round = headings[next++]?.round ?? round;
    roundAt.set(line, round);
  }
  const roundOf = ({ line }: Pick<Field, 'line'>): number => roundAt.get(line) ?? onTop;
  const latestOf = (all: Pick<Field, 'line'>[]): number => all.reduce((most, each) => Math.max(most, roundOf(each)), 0);
  const statusRound = latestOf((fields as Document<string>['fields']).status ?? []);
  for (const [name, all] of Object.entries(fields) as [Name, Field[]][]) {
    // A field whose own section holds the rounds has them in its body.
    const inBody = (field: Field): Field => {
      const latest = latestOf(field.body.filter((block) => roundOf(block) !== roundOf(field)));
      return latest
        ? { ...field, body: field.body.filter((block) => roundOf(block) === latest && block.kind !== 'heading') }
        : field;
    };
    const latest = latestOf(all);
    // A question from an earlier round is over once a later one has a status.
    const isOver = (name === 'escalation' || name === 'notReached') && latest < statusRound && statusRound !== FINAL;
    fields[name] = isOver ? [] : all.filter((field) => roundOf(field) === latest).map(inBody);
  }
}
