import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import * as z from 'zod/mini';
import type { FileEdit } from '../../../formats/format.ts';
import { swarm } from '../../../formats/swarm/index.ts';
import { fileNamed } from '../../../formats/swarm/layout.ts';
import { charterText, stateText } from '../../../formats/swarm/write/project.ts';
import type { Amounts } from '../../../model/amounts.ts';
import { Refusal } from '../../../model/refusal.ts';
import { FileSource } from '../../../store/file-source.ts';
import { readFiles } from '../../../store/load.ts';
import { UNION_MERGE } from '../../../store/merge-rules.ts';
import { findWorkspace, openWorkspace, type Workspace } from '../../../store/workspace.ts';
import { applyEdits, withRecordLock } from '../../../store/write.ts';
import { DECISIONS_HEADING } from '../../../store/write-signed.ts';
import { type Context, defineCommand } from '../../command.ts';
import { section } from '../../text-table.ts';
import { amountsFrom, flag, optionalText } from '../fields.ts';
import { appended, CLIENT_FILES, created } from './client-files.ts';

const charterFields = {
  goal: optionalText('what the project is to find out or make'),
  hypothesis: optionalText('the belief whose outcome would change your plans'),
  kill: optionalText('the result on which you would give the hypothesis up'),
  budget: optionalText("the total, such as '$500 + 200 GPU-h'"),
  title: optionalText("its name (default: the folder's)"),
};
type CharterInput = z.infer<z.ZodMiniObject<typeof charterFields>>;

async function askBudget({ ask, progress }: Context): Promise<Amounts> {
  for (;;) {
    const written = (await ask?.('Total budget, such as $500 + 200 GPU-h (Enter for none): '))?.trim();
    try {
      return written ? amountsFrom(written) : {};
    } catch (error) {
      progress((error as Error).message);
    }
  }
}

/** With a goal among the flags, nothing is asked. */
async function newCharter(input: CharterInput, context: Context): Promise<string> {
  const asking = input.goal ? { ...context, ask: undefined } : context;
  const answer = async (question: string): Promise<string> => (await asking.ask?.(question))?.trim() ?? '';
  const goal = input.goal ?? (await answer('Goal: what is this project to find out or make? '));
  if (!goal)
    throw new Refusal(
      'A charter needs a goal.',
      'Give --goal, and --hypothesis, --kill and --budget if you have them.',
    );
  const hypothesis = input.hypothesis ?? (await answer('Hypothesis: what do you expect to be true? (Enter for none) '));
  const kill = input.kill ?? (hypothesis && (await answer('Kill condition: give it up if ... ')));
  if (kill && !hypothesis) throw new Refusal('A kill condition needs a hypothesis to kill.', 'Add --hypothesis.');
  const budget = input.budget ? amountsFrom(input.budget) : await askBudget(asking);
  return charterText({ title: input.title ?? basename(context.cwd), goal, hypothesis, kill, budget });
}

function recordFiles(workspace: Workspace): FileEdit[] {
  const source = new FileSource(workspace.root);
  const { charter } = readFiles(workspace).project;
  const wanted = {
    'STATE.md': stateText(charter.title),
    'DECISIONS.md': DECISIONS_HEADING,
    'JOURNAL.md': '# JOURNAL\n',
  };
  const missing = Object.entries(wanted).filter(([name]) => !fileNamed(source, '', name));
  return [
    ...missing.map(([name, text]) => created(name, text)),
    // So that a merge on a server, or in a fresh clone, keeps both sides' entries too.
    { file: '.gitattributes', apply: (text) => (/^LOG\.md merge=/m.test(text) ? text : appended(text, UNION_MERGE)) },
  ];
}

/** A file that cannot take its addition is left as it is, and does not hold up the others. */
function addEach(workspace: Workspace, edits: FileEdit[], skipped: string[]): string[] {
  return edits.flatMap((edit) => {
    try {
      return applyEdits(workspace, [edit]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      skipped.push(`${error.message} ${error.hint}`);
      return [];
    }
  });
}

export default defineCommand({
  summary:
    'Start a project here, or add what an existing one lacks: the record, and instructions, skills and MCP for agents',
  input: z.object({ ...charterFields, record_only: flag('install nothing for agent clients') }),
  writes: true,
  async run({ record_only: recordOnly, ...input }, context) {
    const existing = findWorkspace(context.cwd);
    const written: string[] = [];
    const skipped: string[] = [];
    if (!existing) {
      const charter = created('CHARTER.md', await newCharter(input, context));
      const root = realpathSync.native(context.cwd);
      written.push(...applyEdits({ root, localRoot: root, format: swarm, repo: null, key: '' }, [charter]));
    } else if (Object.values(input).some(Boolean))
      skipped.push(`${existing.root} has a charter already. Edit it by hand.`);
    const workspace = openWorkspace(context.cwd);
    const edits = [...(workspace.format === swarm ? recordFiles(workspace) : []), ...(recordOnly ? [] : CLIENT_FILES)];
    written.push(...(await withRecordLock(workspace, () => addEach(workspace, edits, skipped))));
    const next = [
      workspace.repo ? 'Commit these files.' : 'Run `git init` and commit these files: reruns need git.',
      'Ask an agent to plan the project, or draft work yourself with `oversee new thread`.',
    ];
    const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
    return {
      json: () => ({ root: workspace.root, written, skipped }),
      text: () =>
        [
          ...(written.length > 0 ? ['WROTE', ...indented(written)] : ['Nothing was missing.']),
          ...section('LEFT ALONE', indented(skipped)),
          ...section('NEXT', existing ? [] : indented(next)),
        ].join('\n'),
    };
  },
});
