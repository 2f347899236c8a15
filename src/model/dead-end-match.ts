// Which dead ends bear on a task. It goes by shared words, so it can miss a retry that is worded quite differently.
import { type DeadEnd, deadEndsOf } from './dead-ends.ts';
import { idKey } from './ids.ts';
import { keywordsOf, keywordTest, sentencesOf } from './keywords.ts';
import type { Overview } from './overview.ts';
import type { Task } from './project.ts';

export interface RelatedDeadEnd {
  deadEnd: DeadEnd;
  /** The task sets out to do the very thing. */
  retried: boolean;
}

type Test = (word: string) => boolean;

interface Pattern {
  deadEnd: DeadEnd;
  names: string[][];
  /** Its words that are not simply the project's own subject. */
  telling: string[];
  /** Telling words that more than one of its names has. */
  recurring: string[];
}

const STEERS_CLEAR =
  /\b(?:instead of|rather than|without|not|no|never|avoid(?:ing|s)?|replac(?:e|es|ing)|unlike|remove the|why|write up|post-?mortem)\b[^,]*|(?:不用|不再|不做|不使用|不采用|不靠|无需|跳过|去掉|不依赖|而不是|而非|替代|取代|替换|避免|移除|复盘)[^，]*/gi;

const patterns = new WeakMap<DeadEnd[], Pattern[]>();

function patternsOf(overview: Overview): Pattern[] {
  const ends = deadEndsOf(overview);
  const { title, goal } = overview.project.charter;
  const isSubject = keywordTest(`${title} ${goal}`);
  const made =
    patterns.get(ends) ??
    ends.map((deadEnd) => {
      const names = deadEnd.names.map(keywordsOf).filter((name) => name.length > 0);
      const all = names.flat().filter((word) => !isSubject(word));
      const recurring = all.filter((word, index) => all.indexOf(word) < index);
      return { deadEnd, names, telling: [...new Set(all)], recurring };
    });
  patterns.set(ends, made);
  return made;
}

function isRetry({ deadEnd, names, telling, recurring }: Pattern, has: Test, sentences: Test[]): boolean {
  const share = deadEnd.kind === 'rejected' || deadEnd.kind === 'task' ? 0.75 : 0.6;
  const namesIt = sentences.some((inSentence) =>
    names.some((name) => {
      const found = name.filter(inSentence);
      const enough = found.length >= Math.min(2, deadEnd.kind === 'approach' ? name.length : 2);
      return enough && found.length >= share * name.length && found.some((word) => telling.includes(word));
    }),
  );
  return namesIt || (recurring.some(has) && telling.filter(has).length >= 2);
}

/** Retries first, then those that share its words or its thread. */
export function deadEndsFor(overview: Overview, task: Task): RelatedDeadEnd[] {
  const all = patternsOf(overview);
  if (all.length === 0) return [];
  const aim = sentencesOf(`${task.title}\n${task.terms.goal.replaceAll('\n', ' ')}`);
  const sentences = aim.map((sentence) => keywordTest(sentence.replace(STEERS_CLEAR, ' ')));
  const has: Test = (word) => sentences.some((test) => test(word));
  const thread = idKey(task.threadId);
  const scored = all.flatMap((pattern) => {
    const { deadEnd, telling } = pattern;
    const shared = telling.filter(has).length;
    if (deadEnd.id === task.id || (shared === 0 && !deadEnd.threads.includes(thread))) return [];
    return [{ deadEnd, retried: shared > 0 && isRetry(pattern, has, sentences), shared }];
  });
  return scored.sort((a, b) => Number(b.retried) - Number(a.retried) || b.shared - a.shared);
}
