import { digest, wording } from './digest.ts';
import { isProse } from './excerpt.ts';
import type { Entry, Place, Result } from './project.ts';
import { allOf, type Placed } from './signed-record.ts';
import { eventsOf } from './task-entries.ts';

/** A question for the overseer. Only `escalate` fills in every part; a hand-written one has what its author gave. */
export interface Escalation extends Place {
  /** What an answer names in its `hash`. */
  id: string;
  question: string;
  why: string;
  options: { text: string; evidence: string }[];
  otherwise: string;
  changes: string;
  /** False for a question that comes with finished work. */
  blocks: boolean;
  /** A choice between tactics, which an arbiter may settle. */
  tactic?: boolean;
}

const OPTION = /(?:^|\s)[(（][a-h1-9][)）]\s*|^[ \t]*[a-h1-9][.)]\s+/gim;

function handWritten(text: string, { file, line }: Place, blocks: boolean): Escalation {
  const [question = '', ...options] = text.split(OPTION).map((part) => part.trim().replace(/[;；]$/, ''));
  return {
    id: digest(wording(text)),
    file,
    line,
    question: options.length > 1 && question ? question : text,
    why: '',
    options: options.length > 1 ? options.map((option) => ({ text: option, evidence: '' })) : [],
    otherwise: '',
    changes: '',
    blocks,
  };
}

function fromResult(result: Result | null): Escalation[] {
  const blocks = result?.status === 'escalated' || result?.status === 'blocked';
  if (!result || !(blocks || result.escalation)) return [];
  const text = result.escalation?.text ?? `Its RESULT says ${result.status}. ${result.notReached}`;
  return [handWritten(text, { file: result.file, line: result.escalation?.line ?? 1 }, blocks)];
}

/** The oldest question that no signed answer, and no later verdict, has settled. */
export function openEscalation(entries: Entry[], result: Result | null, decisions: Placed[]): Escalation | null {
  if (entries.length === 0 && fromResult(result).length === 0) return null;
  const ruled = new Set(eventsOf(entries, 'ruling').map((ruling) => ruling.on));
  const asked = entries.flatMap(({ event, file, line }): Escalation[] =>
    event?.kind === 'escalate' && !(event.tactic && ruled.has(event.id))
      ? [{ ...event, file, line, blocks: true }]
      : [],
  );
  // Prose counts only while it is the last word, and a RESULT tells the same story better.
  const last = entries.findLast(isProse);
  if (last?.states?.escalates && !result) asked.push(handWritten(last.text, last, true));
  if (!allOf(decisions, 'accept', 'reject').some((each) => each.result === result?.digest)) {
    asked.push(...fromResult(result));
  }
  const answered = new Set(allOf(decisions, 'answer').map((answer) => answer.hash));
  return asked.find((each) => !answered.has(each.id)) ?? null;
}
