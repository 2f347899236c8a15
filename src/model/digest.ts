import { hash } from 'node:crypto';
import { oneLine } from './words.ts';

/** 128 bits of SHA-256. Callers build objects with a fixed key order. */
export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'hex').slice(0, 32);
}

const SPACE_BESIDE_CJK = / (?=[\u2e80-\u9fff\uff00-\uffef])|(?<=[\u2e80-\u9fff\uff00-\uffef]) /g;

/** Prose without what a reflow, a line ending or a ticked box changes. */
export function wording(text: string): string {
  // Nearly always: one line of ASCII, with no box and no spare space.
  if (!/[^ -Z\\-~]|^ | $| {2}/.test(text)) return text;
  const unticked = text.replace(/^([ \t]*(?:[-*+]|\d+[.)])[ \t]+)\[[ xX]\]/gm, '$1[ ]');
  return oneLine(unticked).replace(SPACE_BESIDE_CJK, '');
}
