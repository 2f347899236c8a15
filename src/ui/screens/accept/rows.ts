// The part of the brief that the selection moves through: criteria, then objections, then notes.
import type { Verdict } from '../../../model/decisions.ts';
import type { TaskView } from '../../../model/overview.ts';
import { type CheckOutcome, type Objection, openObjections, type Rerun } from '../../../model/rerun.ts';
import { formatSpan } from '../../../model/time.ts';
import { oneLine } from '../../../model/words.ts';
import { claimsOf } from '../../../verify/output/match-claims.ts';
import { highlight, pointer } from '../../components/use-list.ts';
import { joined, type Line, line, type Part, span, spread, widthOf } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { verdictMark } from '../../text/marks.ts';
import { type Column, table } from '../../text/table.ts';
import { labelled } from '../../text/wrap.ts';
import type { JobState } from './jobs.ts';

export type Row = { key: string } & (
  | { kind: 'check'; index: number; check: CheckOutcome | undefined }
  | { kind: 'objection'; objection: Objection }
  | { kind: 'note'; note: string }
);

export function rowsOf({ task }: TaskView, rerun: Rerun | null, judged: ReadonlySet<number>): Row[] {
  const objections = rerun
    ? openObjections(rerun, judged).filter(({ kind }) => kind !== 'no-check' || rerun.checks.length === 0)
    : [];
  const unsettled = rerun?.checks.filter(({ command, verdict }) => command && verdict === 'unknown') ?? [];
  const notes = [...unsettled.map(({ text, cause }) => `"${text}" ${cause}.`), ...(rerun?.notes ?? [])];
  return [
    ...task.terms.criteria.map(
      (_, index): Row => ({ key: `check ${index}`, kind: 'check', index, check: rerun?.checks[index] }),
    ),
    ...objections.map((objection): Row => ({ key: objection.detail, kind: 'objection', objection })),
    ...notes
      .filter((note) => !objections.some(({ detail }) => detail === note))
      .map((note): Row => ({ key: note, kind: 'note', note })),
  ];
}

export interface CriteriaState {
  view: TaskView;
  rerun: Rerun | null;
  progress: JobState;
  /** Empty until the rerun has ended. */
  verdicts: Verdict[];
  judged: ReadonlySet<number>;
}

/** A check that passed is not shown as met while an objection disputes it. */
export function shownVerdicts(
  { task }: TaskView,
  { checks, objections }: Rerun,
  judged: ReadonlySet<number>,
): Verdict[] {
  const claims = claimsOf(task);
  return checks.map(({ text, command, verdict }, index) => {
    if (command === null) return judged.has(index) ? 'pass' : 'unknown';
    const disputed = objections.some(
      ({ kind, line: at, detail }) =>
        (kind === 'claim-differs' && at === claims[index]?.line) || detail.includes(`"${text}"`),
    );
    return disputed && verdict === 'pass' ? 'fail' : verdict;
  });
}

const WITH_EXIT = /[,;，；]?\s*(?:exit(?: code)?|退出码)\s*0\b/i;

function cellsOf(
  index: number,
  claim: { observed: string; line: number } | null,
  state: CriteriaState,
): [mark: Part, ...rest: Part[]] {
  const { view, rerun, progress, judged, verdicts } = state;
  const claimed = inline(oneLine(claim?.observed.replace(WITH_EXIT, '') || claim?.observed || ''));
  if (!view.task.terms.criteria[index]?.command) {
    const met = judged.has(index);
    return [
      verdictMark(met ? 'pass' : 'unknown'),
      claimed,
      met ? 'met, by your read' : span('needs your read', 'warn'),
    ];
  }
  const outcome = rerun?.checks[index];
  const run = outcome ?? progress.runs[index];
  if (!run)
    return [
      progress.current === index ? span('●', 'accent') : span('·', 'dim'),
      claimed,
      span(progress.current === index ? 'running' : '', 'dim'),
    ];
  const verdict = verdicts[index] ?? run.verdict;
  const seen = run.verdict === 'unknown' ? run.cause : (outcome?.observed ?? '');
  return [
    verdictMark(verdict),
    claimed,
    span(seen, verdict === 'fail' ? 'bad' : undefined),
    run.exit !== null && span(`exit ${run.exit}`, run.verdict === 'fail' ? 'bad' : 'dim'),
    run.ms > 0 && span(formatSpan(run.ms), 'dim'),
  ];
}

const ONE_LINE: Column[] = [{}, {}, {}, {}, { align: 'right' }];
const SIDE_BY_SIDE: Column[] = [{ min: 12 }, { min: 12 }];

/** A heading, and the lines of each criterion. The claim and the rerun move to a line of their own before they are cut. */
export function criteriaLines(
  state: CriteriaState,
  selected: number,
  width: number,
  maxLines: number,
): { header: Line[]; blocks: Line[][] } {
  const claims = claimsOf(state.view.task);
  const rows = state.view.task.terms.criteria.map(({ text }, index) => {
    const [mark, ...rest] = cellsOf(index, claims[index] ?? null, state);
    return [line(mark, ' ', highlight(inline(text), index === selected)), ...rest.map((part) => line(part))];
  });
  const heads = ['', span('claimed', 'dim'), span('rerun', 'dim')];
  const whole = table([heads, ...rows], ONE_LINE, 10 * width).map((each, row) =>
    line(pointer(row > 0 && row - 1 === selected), each),
  );
  if (rows.length > 0 && whole.every((each) => widthOf(each) <= width))
    return { header: whole.slice(0, 1), blocks: whole.slice(1).map((each) => [each]) };

  const tagged = (tag: string, text: Line = []): Line => (widthOf(text) > 0 ? line(span(`${tag} `, 'dim'), text) : []);
  const pairs = rows.map(([, claimed, seen]) => [tagged('claimed', claimed), tagged('rerun', seen)]);
  const beside = table(pairs, [{}, {}], 10 * width);
  const blocks = rows.map(([title, claimed, seen, exit, time], index) => {
    const fits = widthOf(claimed ?? []) > 0 && widthOf(beside[index] ?? []) <= width - 4;
    const stacked = Object.entries({ claimed, rerun: seen }).flatMap(([tag, text = []]) =>
      widthOf(text) > 0 ? labelled(span(tag.padEnd(8), 'dim'), text, width - 4, maxLines) : [],
    );
    const squeezed = () => table(pairs.slice(index, index + 1), SIDE_BY_SIDE, width - 4);
    const under = fits ? [beside[index] ?? []] : maxLines > 1 || width < 60 ? stacked : squeezed();
    return [
      spread(line(pointer(index === selected), title), joined([exit, width >= 60 && time]), width),
      ...under.filter((each) => each.some(({ text }) => text.trim())).map((each) => line('    ', each)),
    ];
  });
  return { header: [], blocks };
}
