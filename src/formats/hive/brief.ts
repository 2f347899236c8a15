// Hive's Deep Work package, as the parts that a brief does not have already.
import type { Target } from '../../model/ids.ts';
import type { BriefSection, Source } from '../format.ts';
import { withoutRegions } from './body.ts';
import { subfolders } from './layout.ts';
import { programReader } from './program.ts';

const TREE_DEPTH = 3;
const TREE_LINES = 80;

function treeOf(source: Source, dir: string, depth = 0): string[] {
  const indent = '  '.repeat(depth);
  const below = (name: string): string[] => (depth + 1 < TREE_DEPTH ? treeOf(source, `${dir}/${name}`, depth + 1) : []);
  return [
    ...source
      .list(dir)
      .files.toSorted()
      .map((name) => `${indent}- ${name}`),
    ...subfolders(source, dir).flatMap((name) => [`${indent}- ${name}/`, ...below(name)]),
  ];
}

function fileTree(source: Source, dir: string): string {
  const lines = treeOf(source, dir);
  const more = lines.length > TREE_LINES ? [`- and ${lines.length - TREE_LINES} more`] : [];
  return [...lines.slice(0, TREE_LINES), ...more].join('\n');
}

/** Its headings go two levels down, under the brief's own. */
const nested = (text: string | null): string =>
  withoutRegions(text ?? '')
    .replace(/^#{1,4} /gm, '##$&')
    .replace(/\n{3,}/g, '\n\n')
    .trim();

function handoffProtocol(isV1: boolean, file: string): string {
  return [
    'Take it with `oversee claim` before you change anything.',
    isV1
      ? `Tick each box in ${file} as you finish it, and no sooner.`
      : `Leave the status and owner in ${file}, and Hive's generated tables, to the commands.`,
    `Say what you did, what failed and what comes next with \`oversee log\`. It goes to ${isV1 ? 'Agent Notes' : "the task's History"}.`,
    'If something outside the task stops you, `oversee block` it with the reason.',
    'You need not finish in one sitting: complete a few parts, commit and log them, and `oversee release` it.',
    `When it is finished, \`oversee deliver\` sets the status to ${isV1 ? 'completed' : 'review'}. Only the overseer accepts it.`,
  ]
    .map((step, index) => `${index + 1}. ${step}`)
    .join('\n');
}

export function briefSections(source: Source, { thread, task }: Target): BriefSection[] {
  const program = source.parse(`${thread.dir}/PROGRAM.md`, programReader);
  const isV1 = task?.file === thread.specFile;
  const listed = (label: string, commands: string[] = []): string[] => commands.map((each) => `- ${label}: ${each}`);
  const rules = [
    ...listed('Allowed command', program?.allowedCommands),
    ...listed('Forbidden command', program?.deniedCommands),
    ...listed('Optional check', program?.optionalChecks),
    '',
    nested(program?.body ?? ''),
  ];
  const manifests = [...new Set([task?.file, thread.specFile])].flatMap((file) =>
    file ? [{ heading: `Manifest: ${file}`, text: nested(source.text(file)) }] : [],
  );
  return [
    { heading: 'Handoff protocol', text: handoffProtocol(isV1, task?.file ?? 'each task') },
    ...manifests,
    { heading: `Rules: ${thread.dir}/PROGRAM.md`, text: rules.join('\n').trim() },
    { heading: `File tree: ${thread.dir}/`, text: fileTree(source, thread.dir) },
  ].filter(({ text }) => text !== '');
}
