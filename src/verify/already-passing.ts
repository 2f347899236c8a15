import { type Case, nameOf } from './case.ts';

/** Checks that take longer than this together are not run a second time only for a note. */
const QUICK_MS = 5000;

/** This yields only notes, so it runs once the verdict is out. */
export async function alreadyPassing(given: Case): Promise<string[]> {
  if (!given.view.task.result || given.target.files.length === 0) return [];
  const passing = given.checks.filter(({ run }) => run.verdict === 'pass');
  const ms = given.checks.reduce((sum, { run }) => sum + run.ms, 0);
  if (passing.length < given.checks.filter(({ criterion }) => criterion.command).length || passing.length === 0)
    return [];
  if (ms > QUICK_MS || given.view.task.terms.setup.length > 0) return [];
  const before = await given.withoutWork();
  return passing
    .filter(({ index }) => before[index]?.verdict === 'pass')
    .map((check) => `${nameOf(check)} already passed before the work.`);
}
