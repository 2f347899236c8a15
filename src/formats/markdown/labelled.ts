// Whether one block is a label, however it is dressed.
import { pattern } from '../patterns.ts';
import type { Block } from './block.ts';
import { splitProse } from './inline.ts';
import { LABEL_END, type Labels } from './labels.ts';

export interface Labelled<Name> {
  name: Name;
  value: string;
}

const BRACKETED_REMARK = /\([^()]{0,100}\)|（[^（）]{0,100}）/;
const WITH_COLON = pattern('')`^([^:：\x60(（]{1,120}(?:${BRACKETED_REMARK}[*_ ]{0,3})?)${LABEL_END}\s*`;
const IN_BOLD = /^(?:\*\*|__)([^*_]{1,120})(?:\*\*|__)\s*(?:(?:[—–→=-]|[-=]>|--)\s+|\([^()]*\)$|$)/;
const BEFORE_DASH = /^(.{1,60}?) [—–·-]{1,2} /;
const BETWEEN_FIELDS = / [·|•｜] /g;

function labelIn<Name extends string>(text: string, form: RegExp, labels: Labels<Name>): Labelled<Name> | null {
  const match = form.exec(text);
  const name = match && labels.nameOf(match[1] ?? '');
  if (!match || !name) return null;
  // "**Status: done**" is bold as a whole.
  const closes = text.startsWith('**') && !match[0].includes('**', 2);
  const value = text.slice(match[0].length);
  return { name, value: closes ? value.replace('**', '') : value };
}

/** "Thread: T1 · Owner: ada" is two fields. */
function sideBySide<Name extends string>(text: string, labels: Labels<Name>): Labelled<Name>[] | null {
  if (text.search(BETWEEN_FIELDS) < 0) return null;
  const pieces = splitProse(text, BETWEEN_FIELDS);
  if (!pieces.every((piece) => WITH_COLON.test(piece))) return null;
  return pieces.flatMap((piece) => labelIn(piece, WITH_COLON, labels) ?? []);
}

/** The fields that a block opens: nearly always none or one. */
export function labelsOf<Name extends string>({ kind, text, cells }: Block, labels: Labels<Name>): Labelled<Name>[] {
  const named = (label = '', value = ''): Labelled<Name>[] => {
    const name = labels.nameOf(label);
    return name ? [{ name, value }] : [];
  };
  if (kind === 'code' || kind === 'header') return [];
  if (kind === 'row') return cells.length === 2 ? named(cells[0], cells[1]) : [];
  const several = kind === 'heading' ? null : sideBySide(text, labels);
  if (several) return several;
  const label = labelIn(text, WITH_COLON, labels) ?? labelIn(text, IN_BOLD, labels);
  if (label) return [label];
  if (kind !== 'heading') return [];
  return named(labels.nameOf(text) ? text : BEFORE_DASH.exec(text)?.[1]);
}
