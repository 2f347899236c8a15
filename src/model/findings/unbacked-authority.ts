// A permission that an agent says the overseer gave, where the record holds no such decision.
import { lineAt } from '../documents.ts';
import { idKey, mentionsIn } from '../ids.ts';
import { sentencesOf } from '../keywords.ts';
import type { Overview, TaskView, ThreadView } from '../overview.ts';
import type { Entry } from '../project.ts';
import { signedOn } from '../signed-record.ts';
import { DAY, timeOf } from '../time.ts';
import { type Break, type Grounds, quoted, type Rule } from './finding.ts';

const BASIS = /^\W*(?:authori[sz]ation(?: basis)?|authority|授权依据)[*_]*[:：][*_]*(.+)/imu;
const HEARSAY =
  /\b(?:chat|slack|call|verbal(?:ly)?|in person|said|says|told|ok(?:'d|ed|ayed)|go-ahead|planner|assum\w+|implied|no objection)\b|口头|群里|聊天|说过?|默认同意/i;
const ON_RECORD = /SPEC|CHARTER|DECISIONS/;
const NO_CLAIM = /^\W*(?:none|not yet|pending|tbd|n\/a)\b|^\s*(?:暂?无|待)/i;
const GRANTED =
  /\b(?:overseer|human|boss)(?: has| had)? (?:verbally )?(?:approved|authori[sz]ed|agreed|ok(?:'d|ed|ayed)|allowed|said (?:yes|ok|to go|go|we can|it's fine)|gave (?:the|a|me|us) (?:go|green|ok|permission)|raised the cap)|\b(?:approved|authori[sz]ed|ok(?:'d|ed|ayed)|allowed) by the (?:overseer|human)|\b(?:got|received|have) (?:an? |the )?(?:verbal )?(?:ok|go-ahead|approval|permission|green light) from the (?:overseer|human)|(?:负责人|老板|监督者|overseer ?)(?:在[^，。未没不]{1,6})?已?经?(?:口头)?(?:同意|批准|授权|点头|答应|允许|说可以)/i;
const NOT_YET = /\b(?:not|no|never|if|until|once|unless|when|whether|before)\b|[未等待]|如果|是否|同意后|批准后/i;
/** How long before an agent's mention of it a decision may have been made. */
const RECENT = 7 * DAY;

const fix = 'Ask the overseer to decide it, or take the claim back.';

function citedBasis({ task, standing }: TaskView, { docs, overview }: Grounds): Break[] {
  const prose =
    standing.approval === 'signed' || standing.accepted || standing.killed ? '' : docs.get(task.file)?.prose;
  const match = prose ? BASIS.exec(prose) : null;
  const basis = match?.[1] ?? '';
  if (!prose || !match || NO_CLAIM.test(basis) || task.saysAccepted?.minuted) return [];
  const [, month, day] = /DECISIONS[^;；]*?(?:\d{4}[-/年])(\d{1,2})[-/月](\d{1,2})/.exec(basis) ?? [];
  const cited = `-${month?.padStart(2, '0')}-${day?.padStart(2, '0')}`;
  const absent = day !== undefined && !overview.project.decisions.entries.some(({ at }) => at?.includes(cited));
  if (!absent && (ON_RECORD.test(basis) || !HEARSAY.test(basis))) return [];
  const lack = absent ? 'DECISIONS.md has no entry of that day' : 'the record holds no such decision';
  const line = lineAt(prose, match.index + match[0].length - 1);
  const detail = `${task.id} rests on ${quoted(basis)}, but ${lack}.`;
  return [{ kind: 'unbacked-acceptance', file: task.file, line, task: task.id, detail, fix }];
}

function isDecided(said: Entry, { thread, tasks }: ThreadView, { project, record, now }: Overview): boolean {
  const key = idKey(thread.id);
  const minutes = project.decisions.entries.filter(
    ({ text, signed }) =>
      !signed &&
      (project.threads.length === 1 || mentionsIn(text).some((each) => `${each.key}.`.startsWith(`${key}.`))),
  );
  const signed = [...signedOn(record, thread.id), ...tasks.flatMap(({ standing }) => standing.entries)];
  const from = said.at ? timeOf(said.at, now) - RECENT : 0;
  const aboutMoney = /\b(?:cap|budget)\b|\$|GPU|上限|预算|超支/i;
  const fitting = aboutMoney.test(said.text) ? minutes.filter(({ text }) => aboutMoney.test(text)) : minutes;
  return [...fitting, ...signed.filter(({ kind }) => kind !== 'verify')].some(
    ({ at }) => !at || timeOf(at, now) >= from,
  );
}

function reportedGrants(view: ThreadView, overview: Overview): Break[] {
  const { id, log, row } = view.thread;
  const inRow = row
    ? [{ ...row, endLine: row.line, at: null, text: [row.stageText, row.next, row.blocked].join('; ') }]
    : [];
  return [...log.entries, ...inRow].flatMap((entry: Entry) => {
    if (entry.signed || !GRANTED.test(entry.text)) return [];
    const claim = sentencesOf(entry.text).find(
      (each) => GRANTED.test(each) && !NOT_YET.test(each.split(GRANTED)[0] ?? ''),
    );
    if (!claim || isDecided(entry, view, overview)) return [];
    const detail = `${id} reports ${quoted(claim)}, with no signature and no entry in DECISIONS.md.`;
    return { kind: 'unbacked-acceptance', file: entry.file, line: entry.line, task: id, detail, fix };
  });
}

export const unbackedAuthority: Rule = (grounds) =>
  grounds.overview.threads.flatMap((view) => [
    ...reportedGrants(view, grounds.overview),
    ...view.tasks.flatMap((task) => citedBasis(task, grounds)),
  ]);
