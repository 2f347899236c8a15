import { matchesIn } from '../../model/matches.ts';
import { once, perText } from '../../model/memo.ts';
import { anyOf, pattern, trimEndOf } from '../patterns.ts';
import { maskCode } from './inline.ts';

const MAX_LABEL_LENGTH = 160;

/** Where in a line a label counts. By default, it is at the start of any clause: "the final check: ..." is prose. */
export interface Placing<Name> {
  /** Spellings that are labels even in mid-sentence. */
  anywhere?: string[];
  /** Names that are common in quoted output, and so count only at the start of a line. */
  lineStartOnly?: Name[];
}

export interface Split<Name extends string> {
  lead: string;
  parts: Partial<Record<Name, string>>;
  /** The label that the text ends under. */
  last: Name | undefined;
}

/** Every spelling of each label that a kind of file may have. */
export class Labels<Name extends string> {
  private readonly names: () => Map<string, Name>;
  private readonly inline: () => RegExp;
  private readonly named = perText((label) => this.lookUp(labelKey(label)) ?? null);

  constructor(spellings: Record<Name, string[]>, placing: Placing<NoInfer<Name>> = {}) {
    const entries = Object.entries(spellings) as [Name, string[]][];
    this.names = once(() => new Map(entries.flatMap(([name, all]) => all.map((each) => [labelKey(each), name]))));
    this.inline = once(() => inlinePattern(entries, placing));
  }

  /** Case, emphasis, numbering, punctuation and a remark in brackets make no difference. */
  nameOf(label: string): Name | undefined {
    return label.length > MAX_LABEL_LENGTH ? undefined : (this.named(label) ?? undefined);
  }

  /** Splits "text; label: value; label: value" at the labels that stand outside code. */
  split(text: string): Split<Name> {
    const matches = /[:：]/.test(text) ? matchesIn(maskCode(text), this.inline()) : [];
    const split: Split<Name> = { lead: trimSeparators(text.slice(0, matches[0]?.index)), parts: {}, last: undefined };
    matches.forEach(({ 0: label, index }, position) => {
      const name = this.nameOf(label);
      if (!name) return;
      const value = trimSeparators(text.slice(index + label.length, matches[position + 1]?.index));
      split.parts[name] = split.parts[name] ? `${split.parts[name]}\n${value}` : value;
      split.last = name;
    });
    return split;
  }

  /** A label may be given in both languages at once: "目标 / Goal". */
  private lookUp(key: string): Name | undefined {
    const names = this.names();
    const english = names.get(key.replace(/[^a-z0-9]/g, ''));
    return names.get(key) ?? (english === names.get(key.replace(/[a-z0-9]/g, '')) ? english : undefined);
  }
}

const NUMBERING = /^[\s*_]*(?:\d+(?:\.\d+)*[.)、 ]|[一二三四五六七八九十]+[、.])/;

function labelKey(label: string): string {
  return label
    .normalize('NFKC')
    .toLowerCase()
    .replace(NUMBERING, '')
    .replace(/\([^()]*\)|\band\b/g, '')
    .replace(/[^a-z0-9\u3400-\u9fff]/g, '');
}

/** A colon, with the end of the label's emphasis where that comes after it. */
export const LABEL_END = /[:：](?:[*_]{1,2}(?=\s|$|`|[^ -~]))?/;
const EMPHASIS = /[*_]{0,2}/;
const LINE_START = /(?<=(?:^|\n)[ \t]{0,4})/;
const CLAUSE_START = /(?<=(?:^|[\n;；,，.。(（|·—–→\ufffc]|\s-|--|[-=]>)\s{0,4})/;

function spelled(spellings: string[]): RegExp {
  const longestFirst = spellings.toSorted((a, b) => b.length - a.length);
  const sources = longestFirst.map((each) => each.replace(/[^\w\u3400-\u9fff]/g, '[\\s_/-]{0,2}'));
  return new RegExp(sources.join('|') || '(?!)');
}

function inlinePattern<Name>(
  entries: [Name, string[]][],
  { anywhere = [], lineStartOnly = [] }: Placing<Name>,
): RegExp {
  const spellingsWhere = (restricted: boolean): RegExp =>
    spelled(entries.flatMap(([name, all]) => (lineStartOnly.includes(name) === restricted ? all : [])));
  const label = anyOf(
    pattern('')`${CLAUSE_START}${EMPHASIS}${spellingsWhere(false)}`,
    pattern('')`${LINE_START}${EMPHASIS}${spellingsWhere(true)}`,
    pattern('')`(?<![\w*])${EMPHASIS}${spelled(anywhere)}`,
  );
  return pattern('gi')`${label}${EMPHASIS}\s?${LABEL_END}`;
}

export function trimSeparators(text: string): string {
  if (/[\w`.]/.test(text.at(-1) ?? 'x')) return text.trimStart();
  return trimEndOf(text, /[\s;；,，(（|·—–→]/)
    .replace(/(?:\s-|\s?--|\s[-=]>)$/, '')
    .trim();
}
