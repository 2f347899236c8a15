import { resolve } from 'node:path';
import { makeDemo } from '../actions/demo/make-demo.ts';
import { shellWord } from '../system/processes.ts';
import { type Options, openBoard } from './open-screen.ts';
import { canDraw, printJson, printText } from './output.ts';

export async function openDemo({ cwd, theme }: Options, dir: string | undefined, asJson = false): Promise<void> {
  const { root, home } = await makeDemo(dir === undefined ? null : resolve(cwd, dir));
  if (asJson) return printJson({ dir: root, home });
  if (canDraw()) await openBoard({ cwd: root, theme });
  printText(
    `The demo project is in ${root}\nIt has keys of its own. To open it:\n  OVERSEE_HOME=${shellWord(home)} oversee -C ${shellWord(root)}`,
  );
}
