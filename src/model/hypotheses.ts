import { conditionsIn, readingsOf } from './conditions.ts';
import { sentencesOf } from './keywords.ts';
import { endsSomething, type Minute, minutesOf } from './minutes.ts';
import type { Overview } from './overview.ts';
import type { Hypothesis, Place } from './project.ts';
import { allOf, signedOn } from './signed-record.ts';

export interface HypothesisView {
  hypothesis: Hypothesis;
  standing: 'open' | 'supported' | 'killed';
  /** False where the standing rests on an entry in DECISIONS.md that nobody signed. */
  signed: boolean;
  why: string;
  place: Place | null;
}

type Truth = Pick<Overview, 'project' | 'record' | 'tasks'>;
type Ruling = Omit<HypothesisView, 'hypothesis'>;

const SUPPORTS =
  /\b(?:supported|confirmed|upheld|holds|is true)\b|^(?:confirm|support)\b|(?<![不未])成立|得到(?:支持|证实)/i;
const DOUBTS = /\b(?:not|un\w+ed|if|whether|until|once|would)\b|是否|如果|尚未/i;
const REOPENS = /\b(?:re-?open(?:ed)?|revived?)\b|重新?[开启]/i;

export const hypothesesNamed = (text: string): string[] =>
  [...text.matchAll(/(?<![a-z0-9])(?:H-?|hypothesis |假设 ?)(\d{1,2}[a-z]?)(?![a-z0-9])/gi)].map(([, id]) => `H${id}`);

function minuted({ statements, why, heading, entry }: Minute, id: string): Ruling | null {
  const ruling = (standing: Ruling['standing']): Ruling => ({
    standing,
    signed: false,
    why: why || heading,
    place: entry,
  });
  const clauses = statements.flatMap((each) => each.split(/, |，| and (?=keep|H\d)| but /));
  const own = clauses.filter((clause) => hypothesesNamed(clause).includes(id));
  if (own.some((clause) => REOPENS.test(clause) && !DOUBTS.test(clause))) return ruling('open');
  if (own.some(endsSomething)) return ruling('killed');
  return own.some((clause) => SUPPORTS.test(clause) && !DOUBTS.test(clause)) ? ruling('supported') : null;
}

/** An accepted task that is about the hypothesis, and whose rerun printed a number that meets its own target. */
function measured({ id, text }: Hypothesis, { tasks }: Truth): Ruling | null {
  const targets = sentencesOf(text).flatMap(conditionsIn);
  for (const { task, standing } of targets.length > 0 ? tasks.values() : []) {
    if (!standing.accepted || !standing.rerun) continue;
    if (!hypothesesNamed(`${task.title} ${task.terms.goal}`).includes(id)) continue;
    const reading = readingsOf(standing.rerun).find((each) => targets.some((target) => target.isMetBy(each)));
    if (reading)
      return { standing: 'supported', signed: true, why: `${task.id}: ${reading.text}`, place: standing.rerun };
  }
  return null;
}

/** Each hypothesis of the charter as open, supported or killed. */
export function hypothesesOf(truth: Truth): HypothesisView[] {
  const kills = allOf(signedOn(truth.record), 'kill');
  return truth.project.charter.hypotheses.map((hypothesis) => {
    const kill = kills.findLast(({ hash }) => hash === hypothesis.id);
    if (kill) return { hypothesis, standing: 'killed', signed: true, why: kill.why, place: kill };
    const said = minutesOf(truth.project).flatMap((minute) => minuted(minute, hypothesis.id) ?? []);
    const open: Ruling = { standing: 'open', signed: false, why: '', place: null };
    return { hypothesis, ...(said.at(-1) ?? measured(hypothesis, truth) ?? open) };
  });
}
