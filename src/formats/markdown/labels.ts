import { maskCode } from './inline.ts';

/** Every spelling of each label that a kind of file may have. */
export class Labels<Name extends string> {
  private readonly names = new Map<string, Name>();
  private readonly spellings: Record<Name, string[]>;
  private inlinePattern: RegExp | undefined;

  constructor(spellings: Record<Name, string[]>) {
    this.spellings = spellings;
  }

  /** Case, emphasis, numbering, punctuation and a remark in brackets make no difference. */
  nameOf(label: string): Name | undefined {
    if (label.length > 120) return undefined;
    if (this.names.size === 0) {
      for (const name of Object.keys(this.spellings) as Name[]) {
        for (const spelling of this.spellings[name]) this.names.set(labelKey(spelling), name);
      }
    }
    return this.names.get(labelKey(label));
  }

  /** Splits "text; label: value; label: value" at the labels that stand outside code. */
  split(text: string): { lead: string; parts: Partial<Record<Name, string>> } {
    this.inlinePattern ??= inlinePattern(Object.values<string[]>(this.spellings).flat());
    const matches = [...maskCode(text).matchAll(this.inlinePattern)];
    const parts: Partial<Record<Name, string>> = {};
    matches.forEach((match, index) => {
      const name = this.nameOf(match[1] ?? '');
      const value = trimSeparators(text.slice(match.index + match[0].length, matches[index + 1]?.index));
      if (name) parts[name] = parts[name] ? `${parts[name]}\n${value}` : value;
    });
    return { lead: trimSeparators(text.slice(0, matches[0]?.index)), parts };
  }
}

const keys = new Map<string, string>();

function labelKey(label: string): string {
  let key = keys.get(label);
  if (key === undefined) {
    key = label
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\([^()]*\)/g, '')
      .replace(/^[\s*_]*\d+[.)、]|\band\b/g, '')
      .replace(/[^a-z0-9\u3400-\u9fff]/g, '');
    if (keys.size < 5000) keys.set(label, key);
  }
  return key;
}

function inlinePattern(spellings: string[]): RegExp {
  const longestFirst = spellings
    .toSorted((a, b) => b.length - a.length)
    .map((each) => each.replace(/\W(?<![\u3400-\u9fff])/g, '[ _/-]?'));
  // A label starts a clause: "the final check: ..." is prose.
  const clauseStart = '(?<=(?:^|[\\n;；,，.。(（|—–→\ufffc]|\\s-|--)[ \\t]{0,4})';
  return new RegExp(
    `${clauseStart}[*_]{0,2}(${longestFirst.join('|')})[*_]{0,2} ?[:：](?:[*_]{1,2}(?=\\s|$|[^\\x00-\\x7f]))?`,
    'gi',
  );
}

export function trimSeparators(text: string): string {
  let end = text.length;
  while (end > 0 && /[\s;；,，(（|—–→]/.test(text[end - 1] as string)) end--;
  return text
    .slice(0, end)
    .replace(/(?:\s-|\s?--)$/, '')
    .trim();
}
