// What one criterion asks to be run.
import { type Split, trimSeparators } from '../markdown/labels.ts';
import {
  asksToRun,
  bareCommand,
  commandSpans,
  firstCommandOf,
  looksLikeCommand,
  scriptOf,
} from '../values/commands.ts';
import { CRITERION_LABELS } from './labels.ts';

export interface Fenced {
  text: string;
  language: string;
  /** The prose that it stands under. */
  above: string;
}

/** One criterion, or what a RESULT says of one, with everything nested under it. */
export interface Item {
  line: number;
  ticked: boolean | null;
  text: string;
  code: Fenced[];
}

export interface Check {
  command: string | null;
  /** The criterion's own words. */
  words: string;
  /** What follows the command in the same breath: "`make test` prints ok". */
  after: string;
  parts: ReturnType<typeof CRITERION_LABELS.split>['parts'];
  /** Fenced blocks that show output. */
  shown: string[];
  /** Why a check that was meant cannot be read. */
  fault: string | null;
}

const SHELL = /^(?:(?:ba|z)?sh|shell|console|terminal)$/;
const PROGRAMMING_LANGUAGE = /^(?:py|python|js|javascript|ts|typescript|sql|r|ruby|powershell|bat)$/;
const BEFORE_COMMAND = /(?:[:：—–(（]|\s-{1,2})\s?(?:run\s)?$/i;

const labelOver = ({ above }: Fenced): Split<string>['last'] => CRITERION_LABELS.split(above.slice(-1000)).last;

function isScript(fenced: Fenced, hasOtherCommand: boolean): boolean {
  const first = firstCommandOf(scriptOf(fenced.text));
  const label = labelOver(fenced);
  if (first === undefined) return false;
  if (label && label !== 'check') return !hasOtherCommand && SHELL.test(fenced.language);
  if (fenced.language) return SHELL.test(fenced.language);
  if (fenced.text.startsWith('$ ') || looksLikeCommand(first)) return true;
  return !hasOtherCommand && (label === 'check' || asksToRun(fenced.above));
}

/** Every one has to pass. A command with parts of its own is bracketed, so that `&&` binds it as a whole. */
function allOf(commands: string[]): string | null {
  if (commands.length < 2) return commands[0] ?? null;
  const bracketed = (each: string): string =>
    /[\n#]/.test(each) ? `(\n${each}\n)` : /[;|&]/.test(each) ? `( ${each} )` : each;
  return commands.map(bracketed).join(' && ');
}

/** "Tests pass: `npm test`" is about the tests passing; "`npm test` passes" needs its command to make sense. */
function wordsBefore(title: string, commandAt: number | undefined): string {
  const before = title.slice(0, commandAt ?? 0).replace(/\s+/g, ' ');
  const cut = before.search(BEFORE_COMMAND);
  return cut > 0 ? before.slice(0, cut) : title;
}

function faultOf(item: Item, method: string | undefined): string | null {
  const program = item.code.find(
    (fenced) => PROGRAMMING_LANGUAGE.test(fenced.language) && labelOver(fenced) === 'check',
  );
  if (program) return `This criterion's check is ${program.language} code. Give a shell command that runs it.`;
  if (method === '' && item.code.length === 0) return 'This criterion names a check and gives none.';
  if (!bareCommand(method ?? '').unclear) return null;
  return "This criterion's command has no backticks, so where it ends is unclear. Put it in backticks.";
}

export function checkOf(item: Item): Check {
  const { lead, parts } = CRITERION_LABELS.split(item.text);
  const title = [lead, parts.text].filter(Boolean).join(' ');
  const method = parts.check;
  const inMethod = commandSpans(method ?? '', true);
  const bare = method && inMethod.length === 0 ? bareCommand(method).command : null;
  const spans = inMethod.length > 0 || bare ? inMethod : commandSpans(title, false);
  const commands = bare ? [bare] : spans.map((span) => span.code);
  const shown: string[] = [];
  for (const fenced of item.code) {
    const isCommand = isScript(fenced, commands.length > 0);
    const script = scriptOf(fenced.text);
    if (isCommand && script !== commands[0]) commands.push(script);
    // A session shows output between its prompts.
    const output = isCommand
      ? fenced.text
          .split('\n')
          .filter((line) => !line.startsWith('$ '))
          .join('\n')
      : fenced.text;
    if (!isCommand || fenced.text.startsWith('$ ')) shown.push(output);
  }
  const searched = inMethod.length > 0 ? (method ?? '') : title;
  return {
    command: allOf(commands),
    words: trimSeparators(inMethod.length > 0 ? title : wordsBefore(title, spans[0]?.index)),
    after: spans.length > 0 ? searched.slice(spans.at(-1)?.end).replace(/^[\s;；,，.。:：)）*→—–-]+/, '') : '',
    parts,
    shown: shown.filter(Boolean),
    fault: commands.length > 0 ? null : faultOf(item, method),
  };
}
