import { hash } from 'node:crypto';

/** 128 bits of SHA-256. Callers build objects with a fixed key order. */
export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'hex').slice(0, 32);
}

const SPACE_BESIDE_CJK = / (?=[\u2e80-\u9fff\uff00-\uffef])|(?<=[\u2e80-\u9fff\uff00-\uffef]) /g;

/** Prose without what a reflow, a line ending or a ticked box changes. */
export function wording(text: string): string {
  // Nearly always: one line of ASCII, with no box and no spare space.
  if (!/[^ -Z\\-~]|^ | $| {2}/.test(text)) return text;
  return text
    .replace(/^([ \t]*(?:[-*+]|\d+[.)])[ \t]+)\[[ xX]\]/gm, '$1[ ]')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(SPACE_BESIDE_CJK, '')
    .trim();
}
