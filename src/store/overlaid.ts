import { posix } from 'node:path';
import type { Source } from '../formats/format.ts';
import { unique } from '../model/collections.ts';

type Listing = ReturnType<Source['list']>;

/** The files on disk, with some others laid over them. */
export function overlaid(disk: Source, files: Map<string, string>): Source {
  const added = new Map<string, Listing>();
  for (const file of files.keys()) {
    for (let path = file; path !== '.'; path = posix.dirname(path)) {
      const dir = posix.dirname(path).replace(/^\.$/, '');
      const listing = added.get(dir) ?? { files: [], dirs: [] };
      added.set(dir, listing);
      listing[path === file ? 'files' : 'dirs'].push(posix.basename(path));
    }
  }
  const both = (dir: string, kind: keyof Listing): string[] =>
    unique([...disk.list(dir)[kind], ...(added.get(dir)?.[kind] ?? [])]);
  return {
    problems: disk.problems,
    remember(dir, inputs, make, packing) {
      const named = JSON.stringify(inputs);
      const isOverlaid = added.has(dir) || [...files.keys()].some((file) => named.includes(JSON.stringify(file)));
      return isOverlaid ? make() : disk.remember(dir, inputs, make, packing);
    },
    list: (dir) => ({ files: both(dir, 'files'), dirs: both(dir, 'dirs') }),
    text: (file) => files.get(file) ?? disk.text(file),
    parse(file, reader) {
      const text = files.get(file);
      return text === undefined ? disk.parse(file, reader) : reader.read(text, file).value;
    },
  };
}
