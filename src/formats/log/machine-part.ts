// <!-- oversee {"v":1,...} SIGNATURE --> ends an entry. Agents' entries have no signature.
import { jsonEscape, safeJson } from '../../model/clean-text.ts';
import { type Signed, signedSchema } from '../../model/decisions.ts';
import { type AgentEvent, ENTRY_VERSION, eventSchema } from '../../model/events.ts';
import type { Entry } from '../../model/project.ts';
import { signatureFits } from '../../model/signature.ts';

export const MACHINE_OPENING = '<!-- oversee ';
const MACHINE_PART = /<!--\s+oversee\s+(\{[^<>]*\})\s+(?:([0-9a-f]{128})\s+)?-->/;

/** Nothing in the JSON can close the comment, and a reflow can only turn one of its spaces into a line break. */
export function writeMachinePart(data: AgentEvent | Signed, sign?: (json: string) => string): string {
  const json = safeJson(data).replace(/[<>]|(?<=-)-|(?<= ) |(?<= )[-*+#|]|[^\S ]/g, jsonEscape);
  return `${MACHINE_OPENING}${json} ${sign ? `${sign(json)} ` : ''}-->`;
}

export interface MachinePart extends Pick<Entry, 'event' | 'signed'> {
  /** The entry's text without it. */
  rest: string;
  fault?: string;
}

export function readMachinePart(text: string): MachinePart {
  const match = text.includes('<!--') ? MACHINE_PART.exec(text) : null;
  if (!match) return text.includes(MACHINE_OPENING) ? { rest: text, fault: 'is cut short' } : { rest: text };
  const rest = text.slice(0, match.index) + text.slice(match.index + match[0].length);
  const json = (match[1] ?? '').replace(/\s+/g, ' ');
  const signature = match[2];
  let data: { v?: unknown };
  try {
    data = JSON.parse(json);
  } catch {
    return { rest, fault: 'is not valid JSON' };
  }
  if (Number(data.v) > ENTRY_VERSION) return { rest, fault: 'was written by a newer oversee' };
  if (!signature) {
    const event = eventSchema.safeParse(data).data;
    return event ? { rest, event } : { rest, fault: 'is unsigned, or lacks a part' };
  }
  const signed = signedSchema.safeParse(data).data;
  return signed && signatureFits(json, signature, signed.key)
    ? { rest, signed }
    : { rest, fault: 'does not fit its signature' };
}
