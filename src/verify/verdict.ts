import { existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import type { CheckOutcome } from '../model/rerun.ts';
import type { Criterion } from '../model/terms.ts';
import type { Checkout, Site } from './checkout/checkout.ts';
import { unmetComparison } from './output/comparisons.ts';
import { failingTests, testCounts } from './output/test-counts.ts';
import type { Execution } from './run-command.ts';

export type Judgement = Pick<CheckOutcome, 'verdict' | 'cause' | 'needs'>;

export const unknown = (cause: string, needs: string | null = null): Judgement => ({
  verdict: 'unknown',
  cause,
  needs,
});

const MISSING =
  /no such file|ENOENT|not found|not exist|cannot (?:find|open|access)|can't open|no module named|missing|unable to|could not/i;

/** Whether a failed command seems to have looked for this path and not found it. */
export function missed(path: string, command: string, output: string): boolean {
  const complaints = output
    .slice(-20_000)
    .split('\n')
    .filter((line) => MISSING.test(line));
  const words = new Set([command, ...complaints].flatMap((text) => text.split(/[^\p{L}\p{N}_.@-]+/u)));
  const name = basename(path);
  const asModule = /\.(?:py|[cm]?[jt]sx?|rs|rb)$/.test(name) ? name.replace(/\.\w+$/, '') : null;
  const imported = complaints.some(
    (line) => /module|import|resolve/i.test(line) && line.split(/[^\w-]+/).includes(asModule ?? '\0'),
  );
  return words.has(name) || words.has(`${name}.`) || imported;
}

/** Why a command never got as far as checking anything. A script that the work should have made is not such a case. */
function couldNotStart(command: string, { exit, output }: Execution): string | null {
  const program = /([^\s:]+): (?:command )?not found$|env: \W?([\w.-]+)\W?: No such file/m.exec(output.slice(-4000));
  if (exit === 127 && program) return `${program[1] ?? program[2]} is not installed`;
  const module = /^\S*python[\d.]*: No module named (pytest|mypy|ruff|tox|nox|coverage|flake8|black|pylint)$/m.exec(
    output,
  )?.[1];
  if (module && command.includes(module)) return `${module} is not installed`;
  return null;
}

export interface Surroundings {
  site: Site;
  checkout: Checkout;
  ignored: string[];
}

function neededPath(command: string, output: string, { site, checkout, ignored }: Surroundings): string | null {
  const paths = ignored.map((path) => posix.relative(`/${site.repo.prefix}`, `/${path}`));
  const absent = (path: string): boolean => !existsSync(join(checkout.root, path));
  const isLitter = (path: string): boolean => /(?:^|\/)(?:__pycache__|\.DS_Store|\.\w+_cache)$/.test(path);
  return paths.slice(0, 2000).find((path) => !isLitter(path) && absent(path) && missed(path, command, output)) ?? null;
}

export function judge(criterion: Criterion, run: Execution, surroundings: Surroundings): Judgement {
  const { exit, output } = run;
  const command = criterion.command ?? '';
  if (run.timedOut)
    return unknown(`timed out after ${Math.round(run.ms / 100) / 10} s; a Timeout field gives it longer`);
  if (exit === null || (exit === 137 && criterion.exit !== 137)) return unknown('was killed before it ended');
  const obstacle = exit === criterion.exit ? null : couldNotStart(command, run);
  if (obstacle) return unknown(`could not start: ${obstacle}`);
  const asExpected = criterion.exit === 'non-zero' ? exit !== 0 && exit !== 127 : exit === criterion.exit;
  if (!asExpected) {
    const needs = neededPath(command, output, surroundings);
    if (needs) return unknown(`needs ${needs}, which git ignores; lend it, or name it under Uses`, needs);
    if (exit === 77) return unknown('skipped itself (exit 77)');
    const [failing] = failingTests(output.replaceAll(`${surroundings.checkout.root}/`, ''));
    const wanted = criterion.exit === 0 ? '' : `, not ${criterion.exit}`;
    return {
      verdict: 'fail',
      cause: `exits ${exit}${wanted}${failing ? ` at the test "${failing.slice(0, 80)}"` : ''}`,
      needs: null,
    };
  }
  const counts = testCounts(output);
  if (exit === 0 && counts?.passed === 0 && counts.failed === 0)
    return unknown(counts.skipped > 0 ? 'skipped every test' : 'ran no tests');
  return { verdict: 'pass', cause: '', needs: null, ...unmetComparison(criterion, output) };
}
