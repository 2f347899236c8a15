import { Seat } from '../actions/gates/seat.ts';
import { findTarget, findTask, targetId } from '../model/ids.ts';
import { EXIT, Refusal } from '../model/refusal.ts';
import { readFiles } from '../store/load.ts';
import { openWorkspace } from '../store/workspace.ts';
import { SCREENS } from '../ui/screens/registry.ts';
import { canDraw, printText } from './output.ts';

export interface Options {
  cwd: string;
  theme?: string;
}

export async function openBoard({ cwd, theme }: Options): Promise<void> {
  const seat = Seat.take(openWorkspace(cwd));
  await (await import('../ui/run-screen.tsx')).runScreen(seat, { theme });
}

function idFor(seat: Seat, gate: string, reference: string): string {
  const { project } = readFiles(seat.workspace);
  const takes = SCREENS[gate]?.command?.takes;
  const hypothesis = project.charter.hypotheses.find(({ id }) => id.toLowerCase() === reference.toLowerCase());
  if (hypothesis && takes?.endsWith('hypothesis')) return hypothesis.id;
  return takes === 'task' ? findTask(project, reference).id : targetId(findTarget(project, reference));
}

/** Exits 0 if something was decided, and 1 if not. */
export async function openGate({ cwd, theme }: Options, name: string, reference?: string): Promise<void> {
  const seat = Seat.take(openWorkspace(cwd));
  if (!canDraw())
    throw new Refusal(
      'This terminal (TERM=dumb) cannot draw a gate.',
      'Use one that can move the cursor.',
      EXIT.needsOverseer,
    );
  const props = reference === undefined ? {} : { id: idFor(seat, name, reference) };
  const decided = await (await import('../ui/run-screen.tsx')).runScreen(seat, { theme, gate: { name, props } });
  printText(decided.join('\n') || 'Nothing was decided.');
  process.exitCode = decided.length > 0 ? EXIT.yes : EXIT.no;
}
