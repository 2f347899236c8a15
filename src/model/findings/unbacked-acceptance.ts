import { groupBy } from '../collections.ts';
import { lineAt } from '../documents.ts';
import type { TaskView } from '../overview.ts';
import type { Place } from '../project.ts';
import { latestOf } from '../signed-record.ts';
import { type Grounds, listOf, type Rule } from './finding.ts';
import { saidInProse } from './said-in-prose.ts';

type Said = Place & { view: TaskView };

const IN_PROSE =
  /(?<!\b(?:no|nothing|none|neither)\b.{0,30})(?:\b(?:was|were|is|are|ha(?:s|ve) been)(?: now)?|\boverseer(?: has)?) accepted\b|已被?采纳/i;
const IN_RESULT =
  /^[-*\s]*(?:status|状态)\W{1,5}(?:accepted|已采纳)|(?<!\b(?:if|once|when|after|until|not|not yet|be)(?: \w+)? )\b(?:accepted by the overseer|overseer(?: has)?(?: already)? accepted (?:this|it))\b/im;

/** A format that keeps its own status says "done" as a matter of course, which is no claim of acceptance. */
function restsOnWords({ task, standing, strangerSigned }: TaskView): boolean {
  if (task.saysAccepted?.minuted || task.declared) return false;
  return !strangerSigned && !standing.killed && !latestOf(standing.entries, 'accept');
}

function inRecord(view: TaskView, { docs }: Grounds): Said[] {
  const { saysAccepted, result } = view.task;
  if (saysAccepted) return [{ ...saysAccepted, view }];
  const { file = '', prose = '' } = docs.get(result?.file ?? '') ?? {};
  const said = IN_RESULT.exec(prose);
  return said ? [{ view, file, line: lineAt(prose, said.index + said[0].length - 1) }] : [];
}

export const unbackedAcceptance: Rule = (grounds) => {
  const recorded = [...grounds.overview.tasks.values()].flatMap((view) => inRecord(view, grounds));
  const unbacked = [...recorded, ...saidInProse(grounds, IN_PROSE)].filter(({ view }) => restsOnWords(view));
  const firsts = [...groupBy(unbacked, ({ view }) => view).values()].map(([first]) => first as Said);
  return [...groupBy(firsts, ({ file, line }) => `${file} ${line}`).values()].map((together) => {
    const ids = together.map(({ view }) => view.task.id);
    const { file, line } = together[0] as Said;
    return {
      kind: 'unbacked-acceptance',
      file,
      line,
      task: ids[0],
      detail: `${listOf(ids)} ${ids.length === 1 ? 'is' : 'are'} called accepted, with no signature and no entry in DECISIONS.md.`,
      fix: `Decide it with \`oversee accept ${ids[0]}\`, or take the word back.`,
      basis: ids,
    };
  });
};
