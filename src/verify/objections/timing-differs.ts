// A duration differs from run to run, unless it is worked out from recorded data. Then it is a number like any other.
import { type Case, type Check, green, objection, type Remark, transcript } from '../case.ts';
import { agrees, type Figure, figuresIn, namedLike, nameOf } from '../output/numbers.ts';
import { isAside } from '../output/readings.ts';
import { testCounts } from '../output/test-counts.ts';

const READS_CLOCK = /\bnow\(|hrtime|perf_counter|monotonic|\btime(?:it)?\b[.( ]|new Date\(\)|\bdate \+|\$SECONDS/i;
/** A check that takes longer is not run a second time for this. */
const QUICK_MS = 60_000;

const unitOf = ({ after }: Figure): string => /^ ?([a-zμ]*)/i.exec(after)?.[1] ?? '';
/** The name stands before a duration, and its unit after. */
const named = (figure: Figure): Figure => ({ ...figure, after: '' });

function contradiction({ claim, run }: Check): { claimed: Figure; actual: Figure } | undefined {
  if (!claim || run.ms > QUICK_MS || testCounts(run.output)) return undefined;
  const stated = figuresIn(claim.observed.replace(/[*`]/g, ''));
  const durations = stated.filter((figure) => figure.timing && !isAside({ ...figure, timing: false }));
  const printed = durations.length > 0 ? figuresIn(run.output).filter(({ timing }) => timing) : [];
  return durations.flatMap((claimed) => {
    const comparable = printed.filter((figure) => [unitOf(claimed), ''].includes(unitOf(figure)));
    const same = namedLike(nameOf(named(claimed)), comparable.map(named));
    // One digit may well come out the same twice.
    const actual = same.findLast(({ value, step }) => value / step >= 10);
    return actual && !same.some((each) => agrees(claimed, each)) ? { claimed, actual } : [];
  })[0];
}

export async function timingDiffers(given: Case): Promise<Remark[]> {
  const { view, edits, reach } = given;
  const [suspect] = green(given).flatMap((check) => {
    const found = contradiction(check);
    return found ? { check, ...found } : [];
  });
  if (!suspect || [reach, ...edits.map(({ now }) => now)].some((text) => READS_CLOCK.test(text))) return [];
  const { check, claimed, actual } = suspect;
  const again = await given.trial('seeing whether its timings repeat', new Map());
  if (again[check.index]?.output !== check.run.output) return [];
  const place = { file: view.task.result?.file ?? view.task.file, line: check.claim?.line ?? 1 };
  const detail = `The result claims ${claimed.text}${unitOf(claimed)}; two reruns both show ${actual.line.trim().slice(0, 200)}.`;
  return [objection('claim-differs', place, detail, transcript(check, check.run))];
}
