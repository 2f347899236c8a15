// <!-- oversee {"v":1,...} SIGNATURE --> ends an entry. Agents' entries have no signature.
import { jsonEscape, safeJson } from '../../model/clean-text.ts';
import { type Signed, signedSchema } from '../../model/decisions.ts';
import { type AgentEvent, ENTRY_VERSION, eventSchema } from '../../model/events.ts';
import type { Entry } from '../../model/project.ts';
import type { Sealed } from './authentic.ts';

const MACHINE_OPENING = '<!-- oversee ';
const MACHINE_PART = /<!--\s+oversee\s+(\{[^<>]*\})\s+(?:([0-9a-f]{128})\s+)?-->/;
const ANY_OPENING = /<!--\s+oversee\s+(?:\{|$)/;

// What could close the comment, what a reflow would lose, and what it could turn into a bullet or a heading.
const CLOSES_COMMENT = /[<>]|(?<=-)-/;
const FRAGILE_SPACE = /(?<=[ \u0080-\uffff]) | (?=[\u0080-\uffff])|[^\S ]/;
const STARTS_BLOCK = /(?<= )[-*+#|]| (?=\d{1,3}[.)] )/;
const ESCAPED = new RegExp([CLOSES_COMMENT, FRAGILE_SPACE, STARTS_BLOCK].map((part) => part.source).join('|'), 'g');

/** A reflow may have broken the line anywhere in the opening. */
export const opensMachinePart = (line: string): boolean =>
  line.includes('<!--') && /<!--(?:\s+oversee(?:\s|$)|\s*$)/.test(line);
export const closesMachinePart = (line: string): boolean => line.includes('-->', line.lastIndexOf('<!--'));

export function writeMachinePart(data: AgentEvent | Signed, sign?: (json: string) => string): string {
  const json = safeJson(data).replace(ESCAPED, jsonEscape);
  return `${MACHINE_OPENING}${json} ${sign ? `${sign(json)} ` : ''}-->`;
}

/** A line break stands for a space, except beside text such as Chinese, which wraps without one. */
function unwrapped(json: string): string {
  if (!json.includes('\n')) return json;
  const isWide = (index: number): boolean => json.charCodeAt(index) > 0x7f;
  return json.replace(/\s+/g, (gap, index: number) =>
    gap.includes('\n') && (isWide(index - 1) || isWide(index + gap.length)) ? '' : ' ',
  );
}

export interface MachinePart extends Pick<Entry, 'event'> {
  sealed?: Sealed;
  /** The entry's text without it. */
  rest: string;
  fault?: string;
}

function contentOf(json: string, signature: string | undefined): Omit<MachinePart, 'rest'> {
  let data: { v?: unknown };
  try {
    data = JSON.parse(json);
  } catch {
    return { fault: 'is not valid JSON' };
  }
  if (typeof data.v === 'number' && data.v > ENTRY_VERSION) return { fault: 'was written by a newer oversee' };
  if (!signature) {
    const event = eventSchema.safeParse(data).data;
    return event ? { event } : { fault: 'is unsigned, or lacks a part' };
  }
  const claimed = signedSchema.safeParse(data).data;
  return claimed ? { sealed: { claimed, json, signature } } : { fault: 'lacks a part of a signed entry' };
}

export function readMachinePart(text: string): MachinePart {
  if (!text.includes('<!--')) return { rest: text };
  const match = MACHINE_PART.exec(text);
  if (!match) return ANY_OPENING.test(text) ? { rest: text, fault: 'is cut short' } : { rest: text };
  const rest = text.slice(0, match.index) + text.slice(match.index + match[0].length);
  if (ANY_OPENING.test(rest)) return { rest, fault: 'shares its line with another' };
  return { rest, ...contentOf(unwrapped(match[1] ?? ''), match[2]) };
}
