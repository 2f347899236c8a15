// The numbers in a claim or in a check's output, each with the words that name it.

export interface Figure {
  text: string;
  value: number;
  /** The size of its last stated digit. */
  step: number;
  percent: boolean;
  /** A duration or a speed, which differs from run to run. */
  timing: boolean;
  /** The rest of its line on either side, cut short. */
  before: string;
  after: string;
  /** For the first number of "3/40" or "3 of 40". */
  outOf: number | null;
  line: string;
}

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]{0,5}(?:ry|ch|il|e|y|st|t|er))?\\.?';
const NOT_QUANTITIES = new RegExp(
  [
    '\\b\\d{4}[-/]\\d\\d?[-/]\\d\\d?(?:T[\\d:.+Z-]+)?|\\b\\d\\d?/\\d\\d?/\\d{4}\\b|\\b[01]\\d-[0-3]\\d\\b(?!\\.\\d)',
    `\\b${MONTH} \\d\\d?\\b(?:,? \\d{4})?|\\b\\d\\d? ${MONTH}(?![a-z])(?: \\d{4})?|(?:\\d{4} ?年 ?)?\\d+ ?月 ?\\d+ ?[日号]`,
    '\\b\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?\\b|\\b\\d+(?:\\.\\d+){2,}\\b|\\b\\d+[hm] ?\\d+(?:\\.\\d+)?[ms]\\b',
    '\\b(?=\\d{0,39}[a-f])(?!\\d+e\\d{1,2}\\b)[0-9a-f]{7,64}\\b|\\.[a-z]{1,4}:\\d+(?::\\d+)?',
    '(?:\\b[Ee]xit(?:s|ed)?(?:[ _-]?(?:with|code|status))*|\\breturn ?code|\\brc|退出码均?为?|返回码为?) ?[:=]? ?`?\\d+',
  ].join('|'),
  'g',
);
const NUMBER =
  /(?<![\w.@#]|[A-Za-z][-/])([-+]?(?:\d{1,3}(?:[,_]\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.(\d+))?)(?:[eE]([-+]?\d+))?( ?%| percent\b|[kKM]\b| ?(?:million|万))?(?!\d|\.\w|-[a-z]|st\b|nd\b|rd\b|th\b)/g;
const SCALES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, million: 1e6, 万: 1e4 };
const TIME_UNIT =
  /^ ?(?:(?:[mnuμ]?s|(?:milli|micro|nano)?sec(?:ond)?s?|min(?:ute)?s?|h|hours?|[qrft]ps|\w* ?(?:\/|per )(?:s|sec|second))\b|毫?秒|分钟|小时|[x×] (?:faster|slower|speed))/i;
const TIME_LABEL =
  /(?:time|elapsed|duration|took|latency|seconds|_m?s|_secs?|per_?sec|speedup|throughput|耗时|用时)\W{0,4}$/i;
const ROUGHLY = /(?:~|≈|about|around|roughly|approx\w*\.?|nearly|约) ?$/i;

function figuresInLine(line: string): Figure[] {
  const text = line.replace(NOT_QUANTITIES, (found) => ' '.repeat(found.length));
  return [...text.matchAll(NUMBER)].map((match) => {
    const [whole, digits = '', decimals = '', exponent = '0', suffix = ''] = match;
    const before = text.slice(Math.max(0, match.index - 60), match.index);
    const after = text.slice(match.index + whole.length, match.index + whole.length + 40);
    const scale = 10 ** Number(exponent) * (SCALES[suffix.trim()] ?? 1);
    const plain = digits.replace(/[,_]/g, '');
    const zeros = ROUGHLY.test(before) && !decimals ? (/0*$/.exec(plain)?.[0].length ?? 0) : 0;
    const outOf = /^ ?(?:\/|(?:out )?of) ?(\d[\d,]*)/.exec(after)?.[1];
    return {
      text: whole,
      value: Number(plain) * scale,
      step: 10 ** (zeros - decimals.length) * scale,
      percent: /%|percent/.test(suffix),
      timing: TIME_UNIT.test(after) || TIME_LABEL.test(before),
      before,
      after,
      outOf: outOf ? Number(outOf.replaceAll(',', '')) : null,
      line,
    };
  });
}

/** How many lines with a digit are read at each end of a long output. */
const LINES = 3000;

export function figuresIn(text: string): Figure[] {
  const lines = text.split('\n').filter((line) => /[\d０-９]/.test(line));
  const read = lines.length > 2 * LINES ? [...lines.slice(0, LINES), ...lines.slice(-LINES)] : lines;
  return read.flatMap((line) => figuresInLine(line.slice(0, 50_000).normalize('NFKC').replaceAll('−', '-')));
}

const FILLER = /^(?:is|are|was|of|at|the|a|an|to|now|about|and|with|in|on|all|为|是)$/;

export function wordsIn(text: string): string[] {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = spaced.match(/[a-z][a-z\d@]*|\p{Script=Han}+/gu) ?? [];
  return words
    .map((word) => word.replace(/(?<=.)[为是]$/, ''))
    .filter((word) => !FILLER.test(word))
    .map((word) => word.replace(/(?<=\w{3})s$/, ''));
}

/** The words that name a figure: those before it in "mean loss = 2.9", or the one after it in "40 files". */
export function nameOf(figure: Figure): string[] {
  const name = names.get(figure) ?? readName(figure);
  names.set(figure, name);
  return name;
}

const names = new WeakMap<Figure, string[]>();

/** What stands between a name and its new value in "loss fell from 3.1 to 2.9". */
const FORMER_VALUE =
  /(?:(?:\b(?:went|rose|fell|grew|up|down|\w+ed) )?\bfrom |[从由] ?)[\d.]+%? ?(?:to|\p{Script=Han}{0,2}[到至]) ?$|[\d.]+%? ?(?:->|→) ?$/u;

function readName({ before, after, percent, step }: Figure): string[] {
  const phrase =
    before
      .replace(FORMER_VALUE, '')
      .split(/[,;(|{]|\. |(?<![\w@.])[\d.]+%?/)
      .at(-1) ?? '';
  const [noun] = wordsIn(/^ ([A-Za-z]+)\b(?!["']? ?[=:])/.exec(after)?.[1] ?? '');
  const assigned = /[=:]\s*["'$]?$/.test(phrase);
  const leading = wordsIn(phrase).slice(-3);
  return noun && !assigned && (leading.length === 0 || (step >= 1 && !percent)) ? [noun] : leading;
}

/** The figures whose names fit `name` best. The last word of one name must be in the other. */
export function namedLike(name: string[], figures: Figure[]): Figure[] {
  const fits = figures.map((figure) => {
    const other = nameOf(figure);
    const shared = other.filter((word) => name.includes(word)).length;
    const contained = shared === Math.min(name.length, other.length);
    const sameHead = name.at(-1) === other.at(-1);
    return shared > 0 && (sameHead || contained) ? shared + Number(contained && name.length === other.length) : 0;
  });
  const best = fits.reduce((most, fit) => Math.max(most, fit), 0);
  return figures.filter((_, index) => best > 0 && fits[index] === best);
}

/** A printed size in the unit that the claim uses, counted in thousands or in 1024s. */
function inUnitOf(claimed: Figure, actual: Figure): number[] {
  const powerOf = ({ after }: Figure): number =>
    ' KMGT'.indexOf(/^ ?([KMGT])i?B\b/i.exec(after)?.[1]?.toUpperCase() ?? ' ');
  const power = powerOf(claimed);
  return power > 0 ? [1000, 1024].map((base) => actual.value * base ** (powerOf(actual) - power)) : [];
}

/** Whether `claimed` is `actual` rounded, or cut off, to the digits that it gives. A share may be a percentage. */
export function agrees(claimed: Figure, actual: Figure): boolean {
  const ratio = actual.outOf ? [actual.value / actual.outOf] : [];
  const values = [actual.value, ...inUnitOf(claimed, actual)];
  // Scores are often quoted in points, with no percent sign.
  if (claimed.step < 1 && actual.step < 1 && actual.value < 1 && claimed.value > 1 && !actual.percent)
    values.push(actual.value * 100);
  if (claimed.percent) values.push(...(actual.percent ? [] : [actual.value, ...ratio].map((share) => share * 100)));
  else if (claimed.step < 1) values.push(...(actual.percent ? [actual.value / 100] : ratio));
  // The output may give fewer digits than the claim, unless it is a count.
  const printedStep = actual.step < 1 && claimed.percent === actual.percent ? actual.step : 0;
  const step = Math.max(claimed.step, printedStep) * (1 + 1e-9);
  const cutOff = (value: number): boolean =>
    claimed.step < 1 && value >= claimed.value && value - claimed.value < claimed.step * 0.999;
  return values.some((value) => Math.abs(value - claimed.value) <= step / 2 || cutOff(value));
}
