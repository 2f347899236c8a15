// What a hand-written entry states: spending, a launch, an escalation.
import type { Entry } from '../../model/project.ts';
import type { Stamp } from '../../model/time.ts';
import { withoutComments } from '../markdown/inline.ts';
import { anyOf, pattern } from '../patterns.ts';
import { handoffIn } from './handoff.ts';
import { spendingIn } from './spending.ts';

// Quick tests that spare most entries the slow ones.
const MAY_STATE_SPENDING =
  /[$＄]|gpu|usd|dollar|token|hour|hr|\d ?h\b|00-h|call|retr|cycle|attempt|[美卡机小][元金时]|重试|调用/i;
const MAY_STATE_LAUNCH = /hand|launch|kicked|fired|running|submitted|started|queued|dispatched|交接|启动|提交/i;

const SENTENCE_START = /(?:^|\n|[.:;] |[。；])[^\w\n]{0,4}/;
const ESCALATION = anyOf(
  /escalat(?:ion|ed|ing)(?:\W{0,2}[:：]| [—–-]| to )/,
  /(?:needs? (?:an? )?(?:human |overseer |your )?decision|decision needed)\W{0,2}[:：]|上报[:：]/,
);
const ESCALATES = pattern('i')`${SENTENCE_START}${ESCALATION}(?![\s*]{0,4}(?:none|n/a|无))`;
const SHOUTS_ESCALATION = pattern('')`${SENTENCE_START}ESCALAT(?:ION|ED|ING|E)\b(?!\W{0,4}none)`;

/** Only the start of a longer entry is searched: the rest is pasted output. */
const SEARCHED_LENGTH = 20_000;

export function statesOf(written: string, at: Stamp | null): Entry['states'] {
  const text = withoutComments(written.slice(0, SEARCHED_LENGTH));
  const spending = MAY_STATE_SPENDING.test(text) ? spendingIn(text) : {};
  const handoff = MAY_STATE_LAUNCH.test(text) ? handoffIn(text, at) : null;
  const escalates = /escalat|decision|上报/i.test(text) && (ESCALATES.test(text) || SHOUTS_ESCALATION.test(text));
  if (!spending.total && !spending.spent && !handoff && !escalates) return undefined;
  return { ...spending, ...(handoff && { handoff }), ...(escalates && { escalates }) };
}
