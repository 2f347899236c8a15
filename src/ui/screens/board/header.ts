import { hypothesesOf } from '../../../model/hypotheses.ts';
import type { Overview } from '../../../model/overview.ts';
import { needsYouText } from '../../../model/row-text.ts';
import { plural, shortSha } from '../../../model/words.ts';
import { clip, joined, type Line, line, span, widthOf } from '../../text/line.ts';
import { bar, gaugeSpan, marginLabel } from '../../text/marks.ts';
import { hang, labelled } from '../../text/wrap.ts';

const MARGIN = 9;
const NARROW = 56;

/** `breaks` is null until they have been looked for. */
export function boardAside({ git, inbox, project }: Overview, breaks: number | null, width: number): Line {
  const place =
    git.state === 'read'
      ? `${git.branch ?? 'detached'} ${shortSha(git.head)}`
      : { pending: 'reading git…', unavailable: 'no git history' }[git.state];
  return joined(
    [
      width >= NARROW && span(place, 'dim'),
      git.state === 'read' && git.behind > 0 && span(`${git.behind} behind its remote`, 'warn'),
      span(needsYouText(inbox.length), inbox.length > 0 ? 'strong' : 'good'),
      breaks !== null &&
        width >= NARROW &&
        (breaks > 0 ? span(plural(breaks, 'break'), 'warn') : span('no breaks', 'dim')),
      project.problems.length > 0 && span(plural(project.problems.length, 'problem'), 'bad'),
    ],
    '   ',
  );
}

function hypothesisLines(
  { hypothesis, standing }: ReturnType<typeof hypothesesOf>[number],
  width: number,
  maxLines: number,
): Line[] {
  const { id, text, kill } = hypothesis;
  const lead = span(`${id} `, 'strong');
  if (standing === 'killed') return labelled(span(`${id} killed: `, 'dim'), span(text, 'dim'), width, 1);
  if (standing === 'supported') return labelled(line(lead, span('supported: ', 'good')), text, width, maxLines);
  const condition = kill ? line(span(' · kill if ', 'dim'), kill.replace(/\.$/, '')) : [];
  // The kill condition is the part that changes plans, so the claim gives way first.
  const room = maxLines * (width - widthOf([lead])) - (maxLines - 1) * 8 - widthOf(condition);
  return labelled(lead, line(clip(line(text.replace(/\.$/, '')), Math.max(12, room)), condition), width, maxLines);
}

function budgetLines({ gauges }: Overview, width: number): Line[] {
  const perLine = width >= 140 ? 3 : width >= 60 ? 2 : 1;
  const lines: Line[] = [];
  for (let start = 0; start < gauges.length; start += perLine) {
    const group = gauges.slice(start, start + perLine);
    const figures = group.reduce((total, gauge) => total + widthOf([gaugeSpan(gauge)]) + 5, -3);
    const size = Math.max(4, Math.min(width < 50 ? 14 : 30, Math.floor((width - figures) / group.length)));
    lines.push(
      joined(
        group.map((gauge) => joined([bar(gauge, size), gaugeSpan(gauge)], ' ')),
        '   ',
      ),
    );
  }
  return lines;
}

/** The charter and the budget, in at most `height` lines. */
export function headerLines(overview: Overview, width: number, height: number): Line[] {
  const { goal } = overview.project.charter;
  const hypotheses = hypothesesOf(overview);
  const label = (text: string): Line => (width >= NARROW ? marginLabel(text, MARGIN) : []);
  const budget = hang(label('BUDGET'), (room) => budgetLines(overview, room), width).slice(0, Math.max(0, height - 1));
  const charter = (room: number): Line[] => {
    const lines = labelled('', goal || span('No goal is stated.', 'dim'), room, height - budget.length > 2 ? 2 : 1);
    const left = height - budget.length - lines.length;
    const shown = hypotheses.slice(0, left);
    let spare = left - shown.length;
    for (const hypothesis of shown) {
      const drawn = hypothesisLines(hypothesis, room, spare > 0 ? 2 : 1);
      spare -= drawn.length - 1;
      lines.push(...drawn);
    }
    return lines;
  };
  return height < 1 ? [] : [...hang(label('CHARTER'), charter, width), ...budget];
}
