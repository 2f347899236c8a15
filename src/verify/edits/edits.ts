import { createTwoFilesPatch } from 'diff';
import type { FileChange } from '../../model/evidence.ts';
import { git, readBlobs } from '../../system/git.ts';

export interface Line {
  number: number;
  text: string;
}

/** A changed file with its text on both sides; empty where it is absent, binary or very large. */
export interface Edit extends FileChange {
  was: string;
  now: string;
  /** Lines that only one side has. Moving or indenting a line changes neither list. */
  added: Line[];
  removed: Line[];
  /** The commit that made it may be another task's. */
  doubtful: boolean;
}

const FILE_BYTES = 1_000_000;
const TOTAL_BYTES = 50_000_000;

function linesOnlyIn(text: string, other: string): Line[] {
  const left = new Map<string, number>();
  for (const line of other.split('\n')) left.set(line.trim(), (left.get(line.trim()) ?? 0) + 1);
  return text.split('\n').flatMap((line, index) => {
    const count = left.get(line.trim()) ?? 0;
    left.set(line.trim(), count - 1);
    return count > 0 || line.trim() === '' ? [] : { number: index + 1, text: line.trim().slice(0, 1000) };
  });
}

export async function readEdits(root: string, own: FileChange[], doubtful: FileChange[]): Promise<Edit[]> {
  const files = [...own, ...doubtful];
  const ids = files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  if (ids.length === 0) return [];
  const listed = await git(root, ['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` });
  const sizes = [...listed.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = '', size]) => ({ id, size: Number(size) }));
  let total = 0;
  const readable = sizes
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      total += size;
      return size < FILE_BYTES && total < TOTAL_BYTES;
    });
  const read = await readBlobs(
    root,
    readable.map(({ id }) => id),
  );
  const texts = new Map<string | null, string>(readable.map(({ id }, index) => [id, read[index] ?? '']));
  return files.map((file, index) => {
    const [was = '', now = ''] = [file.before, file.after]
      .map((id) => texts.get(id))
      .map((text) => (text?.includes('\0') ? '' : text));
    return {
      ...file,
      was,
      now,
      added: linesOnlyIn(now, was),
      removed: linesOnlyIn(was, now),
      doubtful: index >= own.length,
    };
  });
}

export const firstLineOf = ({ added, removed }: Edit): number => added[0]?.number ?? removed[0]?.number ?? 1;

export function patchOf({ path, was, now }: Edit): string {
  const patch = createTwoFilesPatch(`a/${path}`, `b/${path}`, was, now, '', '', { maxEditLength: 1000 });
  if (!patch || was === now) return `${path} is binary, or its change is too large to show.`;
  return patch.slice(patch.indexOf('--- ')).slice(0, 20_000);
}
