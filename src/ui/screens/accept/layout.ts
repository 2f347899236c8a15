import type { Overview } from '../../../model/overview.ts';
import { formatSpan } from '../../../model/time.ts';
import { clip, joined, type Line, line, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { marginLabel } from '../../text/marks.ts';
import { commandLines, hang, labelled, textLines, wrap } from '../../text/wrap.ts';
import { ageText, distanceText, factLines, verdictLine } from './brief.ts';
import { remarkBlocks } from './remarks.ts';
import { type CriteriaState, criteriaLines, type Row } from './rows.ts';
import type { RerunState } from './use-rerun.ts';

interface Brief extends CriteriaState {
  overview: Overview;
  state: RerunState;
  rows: Row[];
  selected: number;
}

/** As many blocks as fit, the selected one among them, and a line on those that do not. */
function fitted(blocks: Line[][], selected: number, height: number): Line[] {
  if (blocks.flat().length <= height) return blocks.flat();
  const fits = (from: number, to: number): boolean => blocks.slice(from, to).flat().length < Math.max(2, height);
  let [first, end] = [0, Math.max(0, selected) + 1];
  while (first < end - 1 && !fits(first, end)) first++;
  while (end < blocks.length && fits(first, end + 1)) end++;
  const hidden = [first > 0 && `↑ ${first} more`, end < blocks.length && `↓ ${blocks.length - end} more`];
  return [...blocks.slice(first, end).flat(), [span(`  ${hidden.filter(Boolean).join('  ')}`, 'dim')]];
}

function statusLine({ state, rerun, judged, progress, verdicts }: Brief): Line {
  if (rerun) return verdictLine(rerun, judged, verdicts);
  if (progress.error) return line(span('NO VERDICT', 'warn'));
  return line(
    span('RUNNING', 'accent'),
    span(`  ${formatSpan(progress.now - state.job.started)}  `, 'dim'),
    progress.step,
  );
}

function provenance({ state: { because, reused, earlier }, rerun, overview }: Brief): Line {
  const parts = [
    because && span(`Started again: ${because} changed.`, 'warn'),
    rerun && reused && span(`Reusing the run ${ageText(rerun)}.`, 'accent'),
    rerun && span(distanceText(overview, rerun), 'dim'),
    earlier && line(span('u', 'key'), ` goes by the earlier run ${ageText(earlier)}.`),
  ];
  return joined(parts, ' ');
}

function liveLines({ progress: { error, output, current, runs } }: Brief, width: number, height: number): Line[] {
  if (error) return textLines(error, width, 'warn');
  // What runs after the checks are trials that are meant to fail, and their output would only alarm.
  if (current === null && runs.length > 0) return [];
  const latest = output.trimEnd().split('\n').slice(-Math.max(1, height));
  return latest.map((text) => clip([span(text.replace(/\r$/, '').split('\r').at(-1) ?? '', 'dim')], width));
}

const LEAST_FOR_OUTPUT = 12;

/** A tall pane has room for the end of what the selected check printed. */
function outputLines({ rerun, selected }: Brief, width: number, room: number): Line[] {
  const { command, tail = '' } = rerun?.checks[selected] ?? {};
  if (!command || room < LEAST_FOR_OUTPUT) return [];
  const body = (inner: number): Line[] => {
    const shown = commandLines(command, inner).slice(0, 2);
    return [...shown, ...textLines(tail.trimEnd(), inner, 'dim').slice(shown.length + 2 - room)];
  };
  return [[], ...hang(marginLabel('OUTPUT'), body, width)];
}

/** The parts of the page, with at most `most` lines for each piece of text. */
function partsOf(brief: Brief, width: number, most: number) {
  const { view, rerun, overview, rows, selected } = brief;
  const reached = view.task.result?.reached;
  const top = [
    [],
    ...wrap(statusLine(brief), width).slice(0, rerun ? 2 : 1),
    ...[provenance(brief)].filter((each) => each.length > 0).map((each) => clip(each, width)),
    ...(reached ? labelled(marginLabel('CLAIMS'), inline(reached), width, most) : []),
    ...(most > 1 ? [[]] : []),
  ];
  const { header, blocks: criteria } = criteriaLines(brief, selected, width, most);
  const remarks = remarkBlocks(rows, rows[selected], width, most + 1);
  const facts = rerun ? factLines(overview, view, rerun, width, most) : [];
  const size = top.length + header.length + criteria.flat().length + remarks.flat().length + facts.length + 2;
  return { top: header.length > 0 || most > 1 ? top : [...top, []], header, criteria, remarks, facts, size };
}

/** Nothing is cut while all fits. Otherwise the verdict and the three strongest objections get their room first. */
export function briefLines(brief: Brief, width: number, height: number): Line[] {
  const { rerun, selected } = brief;
  const whole = [4, 2].map((most) => partsOf(brief, width, most)).find(({ size }) => size <= height);
  const { top, header, criteria, remarks, facts } = whole ?? partsOf(brief, width, 1);
  const room = height - top.length - header.length - (whole ? 1 : 2);
  const forRemarks = remarks.slice(0, 3).flat().length + Number(remarks.length > 3);
  const wanted = rerun ? room - forRemarks - facts.length : Math.floor(room / 2);
  const shown = fitted(criteria, selected < criteria.length ? selected : 0, Math.max(4, wanted));
  const upper = [...top, ...header, ...shown, []];
  if (!rerun) return [...upper, ...liveLines(brief, width, height - upper.length)];
  const said = fitted(remarks, selected - criteria.length, Math.max(forRemarks, room - shown.length - facts.length));
  const gap = said.length > 0 && upper.length + said.length + facts.length < height ? [[]] : [];
  const page = [...upper, ...said, ...gap, ...facts];
  return [...page, ...outputLines(brief, width, height - page.length)];
}
