// Numbers as people write them, and the words that scale them.

/** The last mark is the decimal one unless exactly three digits follow a comma: "1,500", "1.500,50", "72,5". */
export function numberOf(digits: string): number {
  const bare = digits.replace(/[ '’]/g, '');
  if (/^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?:e-?\d+)?$/i.test(bare)) return Number(bare.replaceAll(',', ''));
  if (/^[1-9]\d{0,2}(?:\.\d{3}){2,}$/.test(bare)) return Number(bare.replaceAll('.', ''));
  const [whole, ...groups] = bare.split(/[.,]/);
  const fraction = groups.pop();
  return Number(fraction === undefined ? whole : `${whole}${groups.join('')}.${fraction}`);
}

export const MAGNITUDES: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  b: 1e9,
  billion: 1e9,
  万: 1e4,
  亿: 1e8,
};

/** Units that measure the same thing, each with its size. */
const FAMILIES: Record<string, number>[] = [
  { ms: 1, 毫秒: 1, s: 1e3, 秒: 1e3, min: 6e4, 分钟: 6e4, h: 3.6e6, 小时: 3.6e6 },
  { kb: 1, mb: 1e3, gb: 1e6, tb: 1e9 },
  { '': 1, ...MAGNITUDES },
];

/** What turns a value in one unit into the other, or null where they measure different things. */
export function factorBetween(from: string, to: string): number | null {
  const sizes = FAMILIES.find((family) => from in family && to in family);
  return sizes ? (sizes[from] as number) / (sizes[to] as number) : null;
}
