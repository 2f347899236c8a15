import { taskNamer } from '../../model/findings/verdicts.ts';
import type { ThreadView } from '../../model/overview.ts';
import type { Stage } from '../../model/stage.ts';
import { plainText } from '../markdown/inline.ts';
import { stagesMeant, type Vocabulary } from './restate-words.ts';

/** One unverified result among its tasks, and "verified" would say too much of the thread. */
function provedStage({ stage, tasks }: ThreadView): Stage {
  return stage === 'verified' && tasks.some((view) => view.stage === 'delivered') ? 'delivered' : stage;
}

/** "TASK-01 verified" may be true although the thread as a whole is not. */
function isProved(clause: string, view: ThreadView): boolean {
  const named = taskNamer([view])(clause);
  const enough = /accepted|采纳|验收/i.test(clause) ? ['accepted'] : ['accepted', 'verified'];
  return named.length > 0 && named.every(({ stage }) => enough.includes(stage));
}

function asHearsay(clause: string, { says }: Vocabulary): string {
  return clause
    .replace(/(?<!(?:not|never|yet|be|until|once|when|says) )\b(verified|accepted)\b/gi, 'says $1')
    .replace(/已验证|已复核|(?:验证|复核)通过/g, says.verified)
    .replace(/已采纳|已验收/g, says.accepted);
}

/** Words that name a stage follow the evidence. Whatever else the cell holds stays. */
export function stageCell(cell: string, view: ThreadView, words: Vocabulary): string {
  const stage = provedStage(view);
  const [, main = '', remark = ''] = /^(.*?)(\s*[(（][^()（）]*[)）])?$/s.exec(cell) ?? [];
  const clauses = main.split(/[,;]\s+|[，；]\s*/).map((text) => ({ text, means: stagesMeant(plainText(text)) }));
  const named = clauses.flatMap(({ means }) => (means ? [means] : []));
  if (!view.overclaim && named.length > 0 && named.every((means) => means.includes(stage))) return cell;
  const own = clauses.filter(({ means }) => !means).map(({ text }) => text);
  const rest = [...own, remark].map((text) =>
    view.overclaim && !isProved(text, view) ? asHearsay(text, words) : text,
  );
  const tail = rest.pop();
  return [words.stages[stage], ...rest].join(words.comma) + tail;
}
