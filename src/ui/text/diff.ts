import { diffArrays } from 'diff';
import { revealText } from '../../model/clean-text.ts';
import { type Blocks, type Line, span, type Tone } from './line.ts';
import { labelled } from './wrap.ts';

const MARK_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad' };

const FILE_HEADER = /^diff --git "?a\/.* "?b\/(.*?)"?$/;

function patchLine(text: string, width: number): Line[] {
  const file = FILE_HEADER.exec(text)?.[1];
  if (file) return [[], [span(file, 'heading')]];
  if (!/^[-+ ]/.test(text)) return labelled('', span(text, text.startsWith('commit ') ? 'strong' : 'dim'), width);
  const tone = MARK_TONES[text.charAt(0)];
  return labelled(
    span(text.charAt(0), tone),
    span(revealText(text.slice(1, 5000).replaceAll('\t', '  ')), tone),
    width,
  );
}

/** A patch from git, with a heading for each file in place of its header lines. It is drawn as it comes into view. */
export function patchBlocks(patch: string, width: number): Blocks {
  let inHeader = false;
  const kept = patch
    .trimEnd()
    .split(/\r?\n/)
    .filter((text) => {
      if (text.startsWith('diff --git ') || text.startsWith('@@')) inHeader = text.startsWith('diff');
      return !(inHeader && /^(?:index|---|\+\+\+) /.test(text));
    });
  return { count: kept.length, linesOf: (index) => patchLine(kept[index] ?? '', width) };
}

export function patchLines(patch: string, width: number): Line[] {
  const { count, linesOf } = patchBlocks(patch, width);
  return Array.from({ length: count }, (_, index) => linesOf(index)).flat();
}

/** Only the lines that differ, with nothing hidden in them. */
export function changedLines(before: string[], after: string[], width: number): Line[] {
  return diffArrays(before, after).flatMap(({ added, removed, value }) => {
    const tone = added ? 'good' : 'bad';
    return added || removed
      ? value.flatMap((text) =>
          labelled(span(added ? '+ ' : '- ', tone), span(revealText(text).replaceAll('\n', '<LF>'), tone), width),
        )
      : [];
  });
}
