export interface Part {
  heading: string;
  /** The most needed first. */
  items: string[];
  /** Present where its items may be shortened to make room. */
  room?: {
    /** When its items may go altogether. */
    drop: 'early' | 'last';
    /** Where the rest can be read. */
    source: string;
  };
  /** Shown last item first, as a log is. */
  reversed?: boolean;
}

interface Squeeze {
  width: number;
  early: number;
  last: number;
}

/** Ever tighter. Every dead end stays, shortened, for as long as anything else can give way. */
const SQUEEZES: Squeeze[] = [
  { width: Infinity, early: Infinity, last: Infinity },
  { width: 2000, early: 20, last: Infinity },
  { width: 600, early: 12, last: Infinity },
  { width: 300, early: 6, last: Infinity },
  { width: 200, early: 3, last: Infinity },
  ...[Infinity, 400, 200, 150, 100, 70, 50, 30, 20, 10, 5, 2].map((last) => ({ width: 140, early: 1, last })),
  { width: 80, early: 0, last: 0 },
];

/** Each line by itself, so that a reason under a long name is not lost. */
function shortened(item: string, width: number): string {
  if (item.length <= width) return item;
  const [first = '', ...rest] = item.split('\n');
  const cut = (text: string, room: number): string =>
    text.length > room ? `${text.slice(0, room).replace(/[\ud800-\udbff]$/, '')}…` : text;
  return rest.length === 0
    ? cut(first, width)
    : `${cut(first, width / 2)}\n${cut(rest.join('\n'), width - Math.min(first.length, width / 2))}`;
}

function render({ heading, items, room, reversed }: Part, squeeze: Squeeze): string {
  const kept = room ? items.slice(0, squeeze[room.drop]).map((item) => shortened(item, squeeze.width)) : items;
  const isCut = kept.length < items.length || kept.some((item, index) => item !== items[index]);
  const left = items.length - kept.length;
  const pointer = isCut ? [`(${left > 0 ? `${left} more` : 'In full'} in ${room?.source}.)`] : [];
  return [`## ${heading}`, ...(reversed ? kept.toReversed() : kept), ...pointer].join('\n');
}

/** The fullest text within `limit` characters; or else the shortest there is, with `fits` false. */
export function fitted(title: string, parts: Part[], limit: number): { text: string; fits: boolean; cut: boolean } {
  const present = parts.filter((part) => part.items.length > 0);
  let text = '';
  for (const [index, squeeze] of SQUEEZES.entries()) {
    text = [`# ${title}`, ...present.map((part) => render(part, squeeze))].join('\n\n');
    if (text.length <= limit) return { text, fits: true, cut: index > 0 };
  }
  return { text, fits: false, cut: true };
}
