import { oneLine } from '../../model/words.ts';
import { fencedIn } from '../markdown/fields.ts';
import { type CodeSpan, codeSpans } from '../markdown/inline.ts';
import { anyOf, pattern } from '../patterns.ts';

export { exitIn } from './exit.ts';

const TOOL = anyOf(
  /python[\d.]*|pytest|uvx?|poetry|pip3?|conda|tox|nox|ruff|mypy|pyright|flake8|torchrun|Rscript|julia/,
  /node|np[mx]|pnpm|yarn|bunx?|deno|tsc|vitest|jest|eslint/,
  /cmake|ctest|cargo|mvn|gradle|bazel|java|dotnet|ruby|rake|rspec|perl|php|gcc|clang|latexmk|pdflatex/,
  /(?:ba|z|da)?sh|git|grep|rg|cmp|ls|wc|awk|sed|jq|curl|docker|cd|echo|printf|env|mkdir|sha\d+sum|sqlite3|psql/,
);
// Programs that are English words too: "make sure that", "test by hand".
const EVERYDAY_TOOL =
  /make|just|go|bundle|swift|mix|diff|test|cat|find|head|tail|sort|sleep|exit|timeout|true|false|set/;
const VARIABLES = /(?:[A-Z_][A-Z_\d]*=\S* +)*/;
const PROGRAM = pattern('')`^\(?${VARIABLES}(?:${TOOL}|${EVERYDAY_TOOL}|\[\[?|!)(?:\s|$)`;
const SURELY_PROGRAM = pattern('')`^${VARIABLES}(?:${TOOL}\s|\.{1,2}/)`;
const SCRIPT = anyOf(/^\.{1,2}\/\S/, /^\S+\.(?:sh|bash)(?:\s|$)/, /^(?:\S+\/)?bin\/\S/, /^[\w./-]+ (?:.* )?--?[a-z]/);
const DOCUMENT = /^\S+\.(?:md|txt|csv|tsv|jsonl?|ya?ml|toml|html|pdf|png|svg|ipynb|log)$|^[\w./-]+\/$/i;
const SOURCE_FILE = /^(?!\.\/)\S+\.(?:py|[jt]sx?|rs|go|java|c|h|cpp|rb|tex|sql)$/i;
const PROSE_WORD = anyOf(
  /\s(?:the|an?|is|are|and|then|should|must|that|sure|by|with|from|of|it|on|for|in|to)\s/,
  /\s(?:passes|prints|shows|exits|succeeds|returns|manually|through)\b/,
  /\s[(（—–→]|[，。；]|, |(?:^|\s)[\u3400-\u9fff]+(?:\s|$)/,
);

export function looksLikeCommand(text: string): boolean {
  return PROGRAM.test(text) || SCRIPT.test(text);
}

const hasProse = (text: string): boolean => PROSE_WORD.test(text.replace(/"[^"]*"|'[^']*'/g, '""'));

/** A command written without backticks. `unclear` where it runs on into a sentence. */
export function bareCommand(written: string): { command: string | null; unclear: boolean } {
  const text = oneLine(written)
    .replace(/^(?:run|\$) /i, '')
    .replace(/(?<=[\w"'])\.$|。$/, '');
  if (text.includes('`') || !looksLikeCommand(text) || DOCUMENT.test(text)) return { command: null, unclear: false };
  return hasProse(text) ? { command: null, unclear: SURELY_PROGRAM.test(text) } : { command: text, unclear: false };
}

/** A fenced block as a script. Where it shows a session, only what follows a prompt is a command. */
export function scriptOf(code: string): string {
  const lines = code.split('\n');
  let goesOn = false;
  const typed = lines.flatMap((line) => {
    const own = line.startsWith('$ ') ? line.slice(2) : goesOn ? line.replace(/^> /, '') : null;
    goesOn = own?.endsWith('\\') === true;
    return own ?? [];
  });
  return (typed.length > 0 ? typed : lines).join('\n').trim();
}

/** The first line of a script that does something. */
export function firstCommandOf(script: string): string | undefined {
  return script
    .split('\n')
    .map((line) => line.trim())
    .find((line) => line !== '' && !line.startsWith('#'));
}

// What stands before or after a code span, and says what the span is.
const CONTEXT_LENGTH = 40;
const endingIn = (words: RegExp): RegExp => pattern('i')`${words} ?[:：]? ?$`;
const TOLD_TO_RUN = endingIn(/\b(?:re-?)?(?:run|ran|running|execute)|运行|执行|跑/);
const NAMES_OUTPUT = endingIn(
  anyOf(
    /\b(?:prints?|outputs?|shows?|says|returns?|reports?|contains?|is|are|(?:ends?|starts?|exits?) with)/,
    /\b(?:mentions?|documents?|not|never|without|instead of)|输出|打印|显示|包含/,
  ),
);
const STANDS_APART = /(?:^|[:：;；,，.。—–→(（]| -{1,2}) ?$/;
const PASSES_UNDER = /\b(?:pass\w*|verif\w+|check\w*|confirm\w*|green|clean|shown) (?:with|via|by|using|under|in) $/i;
const IS_JUDGED =
  /^ ?(?:(?:still |must |should )?(?:pass|exit|succeed|print|return|report|fail|run|is (?:green|clean))|通过|退出|输出)/i;
const JOINS_COMMANDS = /^[ ,;，；、]*(?:and|then|and then|&&|\+|followed by|然后|再|和)? ?$/i;

/** Told to run it, as by "run:" at the end of the line above a fenced block. */
export function asksToRun(text: string): boolean {
  return TOLD_TO_RUN.test(text.slice(-CONTEXT_LENGTH).trimEnd());
}

interface Setting {
  /** The prose on either side, up to the neighbouring spans. */
  before: string;
  after: string;
  follows: 'nothing' | 'command' | 'other';
  /** A label such as "how to verify" stands before the whole text. */
  introduced: boolean;
}

function isCommand(code: string, { before, after, follows, introduced }: Setting): boolean {
  if (code === '' || DOCUMENT.test(code)) return false;
  if (TOLD_TO_RUN.test(before)) return true;
  if (NAMES_OUTPUT.test(before) || (SOURCE_FILE.test(code) && after.trim() !== '')) return false;
  const mayBeCommand = looksLikeCommand(code) || /^[a-z][\w./-]* [^=<>]/.test(code);
  if (follows === 'command' && JOINS_COMMANDS.test(before)) return mayBeCommand;
  if (introduced && follows === 'nothing') return before.trim() === '' || mayBeCommand;
  if (!looksLikeCommand(code)) return false;
  // In "the README explains `npm install`" it is only mentioned.
  const opens = follows === 'nothing' || before.trim() !== '';
  return introduced || (opens && STANDS_APART.test(before)) || PASSES_UNDER.test(before) || IS_JUDGED.test(after);
}

/**
 * The code spans that are commands rather than file names or expected output.
 * `introduced` means that a label such as "how to verify" stands just before the text.
 */
export function commandSpans(text: string, introduced: boolean): CodeSpan[] {
  const spans = codeSpans(text);
  const prose = (from: number, to?: number): string => text.slice(from, to).replace(/[*_]/g, '').replace(/\s+/g, ' ');
  const commands: CodeSpan[] = [];
  let follows: Setting['follows'] = 'nothing';
  spans.forEach((span, position) => {
    const before = prose(spans[position - 1]?.end ?? 0, span.index).slice(-CONTEXT_LENGTH);
    const after = prose(span.end, spans[position + 1]?.index);
    const code = span.code.replace(/^\$ /, '');
    follows = code !== span.code || isCommand(code, { before, after, follows, introduced }) ? 'command' : 'other';
    if (follows === 'command') commands.push({ ...span, code });
  });
  return commands;
}

/** A field that lists commands, with or without backticks. Prose, as in an experiment's "Setup", runs nothing. */
export function commandList(values: string[]): string[] {
  return values.flatMap((value) => {
    const fenced = fencedIn(value);
    if (fenced !== null) return [scriptOf(fenced)];
    if (value.includes('`')) return commandSpans(value, value.startsWith('`')).map((span) => span.code);
    const lines = value.split('\n');
    return (lines.every(looksLikeCommand) ? lines : [value]).flatMap((each) => bareCommand(each).command ?? []);
  });
}
