// What the hand-written entries of DECISIONS.md say.
import { sentencesOf } from './keywords.ts';
import type { Entry, Project } from './project.ts';
import { oneLine } from './words.ts';

export interface Minute {
  entry: Entry;
  heading: string;
  /** Its heading and what it decides, a sentence each. */
  statements: string[];
  why: string;
  rejected: string[];
  affects: string;
}

const LABELS = {
  decided: /^(?:decided|decision|outcome|status|定了|决定)$/i,
  why: /^(?:why|reasons?|because|rationale|evidence|为什么|原因|理由)$/i,
  rejected: /^(?:rejected.*|alternatives.*|否决了?|已否决.*)$/i,
  affects: /^(?:affect.*|影响.*)$/i,
};

function minuteOf(entry: Entry): Minute {
  const [heading = '', ...lines] = entry.text.replace(/\*\*|`/g, '').split('\n');
  const parts: Record<string, string> = {};
  let open = 'decided';
  for (const line of lines) {
    const [, bullet, label = '', value = ''] = /^\s*([-*+]\s+)?(?:([^:：]{1,24})[:：])?(.*)$/.exec(line) ?? [];
    const name = Object.entries(LABELS).find(([, pattern]) => pattern.test(label.trim()))?.[0];
    open = name ?? open;
    parts[open] = `${parts[open] ?? ''}${name || bullet ? '\n' : ' '}${name ? value : line.replace(/^\s*[-*+]\s/, '')}`;
  }
  return {
    entry,
    heading,
    statements: sentencesOf(`${heading}\n${parts.decided ?? ''}`).map(oneLine),
    why: oneLine(parts.why ?? ''),
    rejected: (parts.rejected ?? '').split('\n').map(oneLine).filter(Boolean),
    affects: parts.affects ?? '',
  };
}

const read = new WeakMap<Entry[], Minute[]>();

/** Oldest first. */
export function minutesOf({ decisions: { entries } }: Project): Minute[] {
  const minutes = read.get(entries) ?? entries.filter((entry) => !entry.signed).map(minuteOf);
  read.set(entries, minutes);
  return minutes;
}

const ENDS =
  /\b(?:kill(?:ed|s)?|abandon(?:ed|s)?|dead[ -]ends?|is dead|g[ia]ve up(?: on)?|rule[ds]? out|refuted|falsified|disproved|stop(?:ped)? (?:pursuing|using|work on)|shelved|(?<!go[/ -])no-go|(?:do not|don't|never|no longer|will not|won't) (?:re-?)?(?:try|attempt|pursue|revisit|repeat)|(?:is|are) dropped)\b|(?<=^|[:·—–|] )drop(?:ped)?\b|放弃|此路不通|死路|死胡同|不再(?:尝试|使用|考虑)|不要再[试用]|别再[试用]|证伪|终止|砍掉|[行走]不通|不成立/gi;
const NOT_AN_END =
  /\b(?:not|never|if|unless|whether|before|until|may|might|would)\b(?:\W+\w+){0,2}\W+(?:kill|abandon|refuted|give up|rule)|\bkill(?:ed)? (?:line|condition|criteri|threshold|if|when|switch)|[不未](?:要|能)?(?:放弃|终止)|终止条件|如果|是否|若/i;

export const endsSomething = (statement: string): boolean => statement.search(ENDS) >= 0 && !NOT_AN_END.test(statement);

/** What a statement puts an end to, without the words that do so and without the reason. */
export function subjectEnded(statement: string): string {
  const clauses = statement.split(/\b(?:because|since|in favou?r of|and (?:use|switch|move))\b|因为|改用/i)[0] ?? '';
  return clauses.replace(ENDS, ' ').replace(/\b[HT]-?\d+\b|\b(?:TASK|ADR)[- ]?\d+|\bhypothesis\b|假设/gi, ' ');
}
