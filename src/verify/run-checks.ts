import { join } from 'node:path';
import type { Terms } from '../model/terms.ts';
import { type Checkout, newCheckout, type Site, type Swaps } from './checkout/checkout.ts';
import { type Execution, runCommand } from './run-command.ts';
import { type Judgement, judge, unknown } from './verdict.ts';

const DEFAULT_TIMEOUT_MS = 10 * 60_000;

export type CheckRun = Judgement & Execution;

export type Progress =
  /** `check` is the index of the criterion, where the step is its check. */
  | { kind: 'step'; text: string; check: number | null }
  | { kind: 'output'; chunk: Buffer }
  | { kind: 'checked'; check: number; run: CheckRun };

/** What every run of one task's checks has in common. */
export interface Bench {
  site: Site;
  terms: Terms;
  ignored: string[];
  signal: AbortSignal | undefined;
  onProgress(progress: Progress): void;
}

export interface Trial {
  commit: string;
  swaps?: Swaps;
  /** Says what a trial other than the rerun itself is for. */
  purpose?: string;
  timeoutMs?: number;
  outputDir?: string;
}

const NOT_RUN: Execution = { exit: null, timedOut: false, ms: 0, output: '', steps: [] };

export const outputName = (index: number): string => `check-${index + 1}.log`;

/** Runs the setup and then the checks, in order, in a new checkout. */
export async function runChecks(bench: Bench, trial: Trial): Promise<{ runs: CheckRun[]; checkout: Checkout }> {
  const { site, terms, ignored, signal, onProgress } = bench;
  const { purpose, outputDir } = trial;
  onProgress({ kind: 'step', text: purpose ?? 'making a clean checkout', check: null });
  const checkout = await newCheckout(site, trial.commit, trial.swaps);
  const execute = (command: string, check: number | null): Promise<Execution> => {
    if (!purpose) onProgress({ kind: 'step', text: command, check });
    return runCommand(command, checkout, {
      timeoutMs: trial.timeoutMs ?? terms.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      signal,
      outputFile: outputDir ? join(outputDir, check === null ? 'setup.log' : outputName(check)) : null,
      onOutput: (chunk) => onProgress({ kind: 'output', chunk }),
    });
  };

  let obstacle: CheckRun | null = null;
  for (const command of terms.setup) {
    const run = await execute(command, null);
    const { verdict, cause, needs } = judge({ text: '', command, expected: '', exit: 0 }, run, {
      site,
      checkout,
      ignored,
    });
    if (verdict === 'pass') continue;
    obstacle = {
      ...NOT_RUN,
      output: run.output,
      ...unknown(`could not start: the setup \`${command}\` ${cause}`, needs),
    };
    break;
  }

  const check = async (index: number): Promise<CheckRun> => {
    const criterion = terms.criteria[index];
    if (!criterion?.command) return { ...NOT_RUN, ...unknown('needs your read') };
    if (criterion.command.split(/[\s"'=;&]/).some((word) => `${word}/`.startsWith(`${site.repo.top}/`)))
      return { ...NOT_RUN, ...unknown('could not start: it names the working tree by its full path') };
    if (obstacle) return obstacle;
    const run = await execute(criterion.command, index);
    return { ...run, ...judge(criterion, run, { site, checkout, ignored }) };
  };
  const runs: CheckRun[] = [];
  for (const index of terms.criteria.keys()) {
    const run = await check(index);
    if (!purpose) onProgress({ kind: 'checked', check: index, run });
    runs.push(run);
  }
  return { runs, checkout };
}
