import type { Matter } from '../../../actions/gates/answer-matters.ts';
import { type CapChange, describeChange } from '../../../actions/gates/cap-changes.ts';
import type { Overview } from '../../../model/overview.ts';
import { type Line, line, retone, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { hang, wrap } from '../../text/wrap.ts';
import { beside, textBeside } from '../gates/terms-lines.ts';
import { budgetLines } from '../task/budget-lines.ts';

const paragraphs = (text = ''): Line[] => (text ? text.split(/\n(?=\s*- )|\n\n/).map((each) => inline(each)) : []);

export function capLines(overview: Overview, changes: CapChange[] = []): Line[] {
  return changes.map((change) => {
    const { text, exceeds } = describeChange(overview, change, changes);
    return [span(text, exceeds ? 'bad' : 'accent')];
  });
}

/** What each option would do to a cap. It stays beside the menu, since one key signs it. */
export function effectLines(overview: Overview, { options }: Matter, width: number): Line[] {
  return options.flatMap(({ caps }, index) =>
    hang(span(`  ${index + 1} `, 'dim'), (room) => capLines(overview, caps).flatMap((each) => wrap(each, room)), width),
  );
}

export function matterLines(overview: Overview, matter: Matter, width: number): Line[] {
  const { question, why, options, otherwise, changes, gauges, asked, subject } = matter;
  const view = overview.tasks.get(subject);
  const result = asked ? view?.task.result : null;
  const inUse = gauges.filter(({ used }) => used !== null);
  const optionLines = (room: number): Line[] =>
    options.flatMap(({ text, evidence }, index) =>
      hang(
        span(`${index + 1} `, 'dim'),
        (inner) => [...wrap(inline(text), inner), ...(evidence ? wrap(inline(evidence, 'dim'), inner) : [])],
        room,
      ),
    );
  // The menu shows an option that is short and has nothing to back it just as well.
  const saysMore = options.some(({ text, evidence }) => (asked && evidence) || text.length > width / 1.2 - 4);
  const unstated = [
    !why && 'why it cannot decide',
    options.length === 0 && 'options',
    !otherwise && 'what happens without an answer',
  ].filter(Boolean);
  return [
    ...textBeside(
      asked ? 'ASKS' : 'QUESTION',
      paragraphs(question).map((each) => retone(each, 'strong')),
      width,
    ),
    ...textBeside('BECAUSE', paragraphs(why), width),
    ...(saysMore ? beside('OPTIONS', optionLines, width) : []),
    ...textBeside('OTHERWISE', paragraphs(otherwise), width),
    ...textBeside('CHANGES', paragraphs(changes), width),
    ...beside('BUDGET', (room) => budgetLines(inUse.length > 0 ? inUse : gauges, room, view?.gauges), width),
    ...textBeside('DONE', paragraphs(result?.reached), width),
    ...textBeside('NOT DONE', paragraphs(result?.notReached), width),
    ...textBeside('SUGGESTS', paragraphs(result?.suggestion), width),
    ...textBeside('IT OMITS', [asked && unstated.length > 0 && line(span(unstated.join(', '), 'dim'))], width),
  ];
}
