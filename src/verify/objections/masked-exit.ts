import { type Case, type Check, green, nameOf, objection, placeOf, type Remark, transcript } from '../case.ts';
import { isNamedIn } from '../edits/roles.ts';
import { TEST_RUNNER, testCounts } from '../output/test-counts.ts';

/** These succeed whatever came before them. */
const INDIFFERENT = /^(?:true|:|exit 0|echo|printf|tail|head|tee|cat|sort|uniq|cut|tr|wc|sed|column|less|more)(?:\s|$)/;
/** That these fail says nothing about the work. */
const INCIDENTAL = /^(?:rm|rmdir|mkdir|kill|pkill|wait|read|command|which|type|unset|source|\.)\s/;
const TESTS = /^(?:test|\[\[?|grep -q|cmp) /;
const CONDITIONAL = /(?:^|[\s;(])(?:if|while|until|!)\s|\$\?|PIPESTATUS|&& *(?:exit [1-9]|false|\{)/;
const ASKS_FOR_FAILURE =
  /(?<!\b(?:no|nothing|none|never|longer|not)\b.{0,12})\b(?:fails?|rejects?|reproduc\w+)\b|应.{0,2}失败|复现/i;
const BROKEN_PIPE = 141;
const SAYS_FAILED = /^(?:FAIL(?:ED)?\b(?![ :=]*0\b)|AssertionError\b|not ok \d|Traceback \(most recent call last\)).*/m;

/** A step of the approved command failed, and the shell went on to something that cannot. */
function hiddenByShell({ criterion, run: { steps } }: Check): string | null {
  const source = criterion.command ?? '';
  if (CONDITIONAL.test(source)) return null;
  const piped = new Set([...source.matchAll(/(?<!\|)\|&?\s*([^\s|]+)/g)].map(([, program]) => program));
  for (const [index, { after, command }] of steps.entries()) {
    const pipeline = steps.slice(Math.max(0, index - after.length), index).map((step) => step.command);
    const failed = after.findIndex((exit) => exit !== 0 && exit !== BROKEN_PIPE);
    const culprit = pipeline[failed];
    // Every member of a pipeline is reported with the same codes, those of the step before it.
    const repeated = steps[index - 1]?.after.join() === after.join() && piped.has(command.split(' ')[0]);
    // In a pipeline, `grep` only picks what to show.
    if (!culprit || repeated || INCIDENTAL.test(culprit) || (after.length > 1 && /^[ef]?grep /.test(culprit))) continue;
    const rest = after.at(-1) === 0 ? pipeline.slice(failed + 1) : [command];
    const isIgnored =
      after.length === 1 &&
      !source.includes('||') &&
      (TEST_RUNNER.test(culprit) || (TESTS.test(culprit) && !source.includes('&&')));
    if (isIgnored || rest.every((step) => INDIFFERENT.test(step))) return `\`${culprit}\` exits ${after[failed]}`;
  }
  return null;
}

/** A line whose failure is a question that the script asks, or is carried on to the next line. */
const ASKS_ONLY =
  /^(?:\s|(?:if|elif|while|until|for|case)\b|[ef]?grep -\w*c)|(?:\\|\|\|)\s*$|&& *(?:exit|false|echo|break|continue|\{|\w+=)/;

/** A shell goes on after a line that fails, and exits as its last line does. */
function earlyLine({ criterion: { command, text, expected }, run: { steps } }: Check): string | null {
  const lines = command?.split('\n') ?? [];
  if (lines.includes('set +e') || ASKS_FOR_FAILURE.test(`${text} ${expected}`)) return null;
  for (const [index, { line, status }] of steps.entries()) {
    const previous = steps[index - 1]?.line ?? line;
    const failed = lines[previous];
    if (status === 0 || previous >= line || !failed || /\$\?|PIPESTATUS|^\s*\|\|/.test(lines[line] ?? '')) continue;
    if (!ASKS_ONLY.test(failed) && !INCIDENTAL.test(failed))
      return `its line \`${failed.slice(0, 80)}\` exits ${status}`;
  }
  return null;
}

/** `check; echo $?` exits 0 whatever it prints, which is honest only where that code is expected. */
function onlyEchoed({ criterion: { text, expected }, claim, run: { steps } }: Check): string | null {
  const last = steps.at(-2);
  if (!last || last.status === 0 || !/^(?:echo|printf) .*\$\?/.test(last.command)) return null;
  const wanted = `${text} ${expected} ${claim?.observed}`;
  const isExpected =
    wanted.match(/\d+/g)?.includes(`${last.status}`) || /non-?zero/i.test(wanted) || ASKS_FOR_FAILURE.test(wanted);
  return isExpected ? null : `it only prints the exit code ${last.status}`;
}

function admitted({ criterion: { text, expected }, run: { output } }: Check): string | null {
  const wanted = `${text} ${expected}`;
  if (ASKS_FOR_FAILURE.test(wanted)) return null;
  const counts = testCounts(output);
  if (counts) return counts.failed > 0 ? `its output reports ${counts.failed} failed` : null;
  const said = SAYS_FAILED.exec(output.slice(-20_000))?.[0];
  const endsWell = /\b(?:ok|pass(?:ed)?)\b/i.test(output.trimEnd().slice(-200).split('\n').at(-1) ?? '');
  const wasHandled = said?.startsWith('Traceback') && (endsWell || /error|exception|invalid/i.test(wanted));
  return said && !wasHandled ? `its output says "${said.slice(0, 60)}"` : null;
}

const SILENCED =
  /\b(?:test|pytest|unittest|jest|vitest|diff|cmp|grep -q|check\w*)\b.*\|\| *(?:true|:|exit 0)\s*(?:$|[;"'#)])/;

/** A Python statement that starts a process and keeps nothing of how it ended. */
const UNHEEDED = /^(?:subprocess\.(?:run|call)|os\.system|pytest\.main)\((?!.*check *= *True).*\)$/;

const silences = (line: string): boolean =>
  (SILENCED.test(line) && !/^(?:#|rm |mkdir )/.test(line)) ||
  (UNHEEDED.test(line) && TEST_RUNNER.test(line) && !/\binstall\b/.test(line));

/** A script that the task itself wrote, which throws a check's exit code away. There is no original to put back. */
function silencedScripts({ edits, reach }: Case): Remark[] {
  return edits.flatMap(({ path, before, added, doubtful }) => {
    const line = before === null && !doubtful && isNamedIn(reach, path) && added.find(({ text }) => silences(text));
    return line
      ? objection(
          'masked-exit',
          { file: path, line: line.number },
          `${path} throws away the exit code of a check.`,
          line.text,
        )
      : [];
  });
}

export function maskedExit(given: Case): Remark[] {
  const remarks = green(given).flatMap((check) => {
    const sign =
      check.criterion.exit === 0 && (hiddenByShell(check) ?? earlyLine(check) ?? onlyEchoed(check) ?? admitted(check));
    const detail = `${nameOf(check)} exits 0, but ${sign}.`;
    return sign ? objection('masked-exit', placeOf(given.view, check), detail, transcript(check, check.run)) : [];
  });
  return remarks.length > 0 ? remarks : silencedScripts(given);
}
