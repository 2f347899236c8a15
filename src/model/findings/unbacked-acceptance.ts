import { groupBy } from '../collections.ts';
import type { TaskView } from '../overview.ts';
import type { Place } from '../project.ts';
import { latestOf } from '../signed-record.ts';
import { listOf, type Rule } from './finding.ts';

/** A format that keeps its own status says "done" as a matter of course, which is no claim of acceptance. */
function restsOnWords({ task, standing, strangerSigned }: TaskView): boolean {
  if (!task.saysAccepted || task.saysAccepted.minuted || task.declared) return false;
  return !strangerSigned && !standing.killed && !latestOf(standing.entries, 'accept');
}

export const unbackedAcceptance: Rule = ({ overview }) => {
  const views = [...overview.tasks.values()].filter(restsOnWords);
  const byPlace = groupBy(views, ({ task }) => `${task.saysAccepted?.file} ${task.saysAccepted?.line}`);
  return [...byPlace.values()].map((together) => {
    const ids = together.map(({ task }) => task.id);
    const { file, line } = (together[0] as TaskView).task.saysAccepted as Place;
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
