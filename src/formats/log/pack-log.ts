import { type Excerpt, excerptOf } from '../../model/excerpt.ts';
import type { Entry, Log } from '../../model/project.ts';
import type { Placed } from '../../model/signed-record.ts';
import { type Fetch, type Packing, type Receipt, type SetAside, withDeferred } from '../packing.ts';

/** The fields of each kind of signed entry that a task's stage seldom needs. */
const BULKY: Partial<Record<Placed['kind'], string[]>> = {
  approve: ['terms'],
  verify: ['change', 'checks'],
};
/** Fields that nearly always repeat those of the entry before. */
const REPEATED = ['file', 'key', 'project', 'by', 'v'];

/** `signed` is a place in the log's list of signed entries. */
type PackedEntry = Omit<Entry, 'file' | 'signed'> & { signed?: number };
type Fields = Record<string, unknown>;

interface PackedLog extends Omit<Log, 'entries'> {
  signed: Fields[];
  /** For each of `signed`. */
  receipts: Receipt[];
  /** The entries that the excerpt picks. Everywhere else, each is given by its place here. */
  picked: PackedEntry[];
  telling: number[];
  accepting: number[];
  latest: Receipt;
  entries: Receipt;
}

function packSigned(
  signed: (Fields & Pick<Placed, 'kind'>)[],
  setAside: SetAside,
): Pick<PackedLog, 'signed' | 'receipts'> {
  const receipts: Receipt[] = [];
  const packed = signed.map((entry, index) => {
    const [own, bulk]: [Fields, Fields] = [{}, {}];
    const before: Fields = signed[index - 1] ?? {};
    const bulky = BULKY[entry.kind] ?? [];
    for (const key in entry) {
      const value = entry[key];
      if (bulky.includes(key)) bulk[key] = value;
      else if (value !== before[key] || !REPEATED.includes(key)) own[key] = value;
    }
    receipts.push(setAside(bulk));
    return own;
  });
  return { signed: packed, receipts };
}

function unpackSigned({ signed, receipts }: PackedLog, fetch: Fetch): Placed[] {
  return signed.map((own, index) => {
    const before = signed[index - 1];
    if (before) for (const key of REPEATED) own[key] ??= before[key];
    const bulky = BULKY[own.kind as Placed['kind']];
    return (bulky
      ? withDeferred(own, bulky, () => fetch<Fields>(receipts[index] as Receipt))
      : own) as unknown as Placed;
  });
}

const placesOf = <Item>(items: Iterable<Item>): Map<Item, number> =>
  new Map([...items].map((item, place) => [item, place]));

export const LOG_PACKING: Packing<Log, PackedLog> = {
  pack(log, setAside) {
    const { signed, telling, accepting, latest } = excerptOf(log);
    const [signedAt, pickedAt] = [placesOf(signed), placesOf(new Set([...telling, ...accepting]))];
    const packed = (entry: Entry) => ({
      ...entry,
      file: undefined,
      signed: entry.signed && signedAt.get(entry.signed),
    });
    const placeOf = (entry: Entry): number => pickedAt.get(entry) as number;
    const list = (entries: Entry[]): Receipt => setAside(entries.map((each) => pickedAt.get(each) ?? packed(each)));
    return {
      ...log,
      ...packSigned(signed as Omit<Placed, never>[], setAside),
      picked: [...pickedAt.keys()].map(packed),
      telling: telling.map(placeOf),
      accepting: accepting.map(placeOf),
      latest: list(latest),
      entries: list(log.entries),
    };
  },
  unpack(packed, fetch) {
    const { file, snapshot, newestFirst, latestSigned } = packed;
    const signed = unpackSigned(packed, fetch);
    const entryOf = (entry: PackedEntry): Entry =>
      Object.assign(entry, entry.signed === undefined ? { file } : { file, signed: signed[entry.signed] }) as Entry;
    const picked = packed.picked.map(entryOf);
    const whole = (each: PackedEntry | number): Entry =>
      typeof each === 'number' ? (picked[each] as Entry) : entryOf(each);
    const list = (receipt: Receipt): Entry[] => fetch<(PackedEntry | number)[]>(receipt).map(whole);
    const log = withDeferred<Log, 'entries'>({ file, snapshot, newestFirst, latestSigned }, ['entries'], () => ({
      entries: list(packed.entries),
    }));
    const ready = { signed, telling: packed.telling.map(whole), accepting: packed.accepting.map(whole) };
    excerptOf.know(
      log,
      withDeferred<Excerpt, 'latest'>(ready, ['latest'], () => ({ latest: list(packed.latest) })),
    );
    return log;
  },
};
