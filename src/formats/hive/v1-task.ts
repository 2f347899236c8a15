import type { Declared, LooseLink } from '../../model/declared.ts';
import type { Task } from '../../model/project.ts';
import type { Agency } from './agency.ts';
import type { Home } from './home.ts';
import { agencyRows, ownerName } from './rows.ts';

export const PROJECT_STATUSES = ['active', 'pending', 'blocked', 'completed'];

function objections({ status, blocked, blockingReason, unreadable, file }: Agency): string[] {
  if (unreadable) return [`${file} cannot be read`];
  const ofStatus = status === 'active' ? [] : [status ? `its status is ${status}` : 'it has no status'];
  return blocked ? [...ofStatus, `blocked: ${blockingReason ?? 'no reason given'}`] : ofStatus;
}

function declaredOf(agency: Agency, hasNeeds: boolean, looseLinks: LooseLink[]): Declared {
  const status = agency.status ?? 'none';
  const done = status === 'completed';
  const owner = ownerName(agency.owner);
  // To wait for other projects is ordinary, and needs nobody's attention.
  const stuck = agency.blocked || (status === 'blocked' && (agency.blockingReason !== null || !hasNeeds));
  const times = [agency.updatedAt, ...agency.notes.map((note) => note.at)];
  return {
    status,
    done,
    dropped: false,
    blockedReason: stuck && !done ? (agency.blockingReason ?? 'no reason given') : null,
    claim: owner === null || done ? null : { owner, until: null },
    listedWhileClaimed: false,
    notReady: objections(agency),
    rank: -agency.priority,
    tags: agency.tags,
    checklist: agency.checklist,
    activeAt: times.reduce((latest, time) => (time !== null && time > (latest ?? 0) ? time : latest), null),
    looseLinks,
    rows: agencyRows(agency, status),
  };
}

/** In v1 a project, with its checklist, is one task. */
export function v1Task(agency: Agency, home: Home, needs: string[], looseLinks: LooseLink[]): Task {
  const { id, file, title, checklist } = agency;
  const declared = declaredOf(agency, needs.length > 0, looseLinks);
  const stated = agency.criteria.length > 0 ? agency.criteria : checklist;
  const toJudge = stated.length + home.checkCount > 0 ? stated : [{ text: title, line: 1 }];
  const latestNote = agency.notes.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0)).at(-1);
  const atRest = agency.owner === null ? 'resting' : 'in hand';
  return {
    id,
    threadId: id,
    title,
    file,
    terms: home.termsOf(
      agency.goal,
      toJudge.map((item) => item.text),
      needs,
    ),
    criterionLines: [...Array<number>(home.checkCount).fill(1), ...toJudge.map((item) => item.line)],
    unreadable: agency.unreadable ?? home.program?.unreadable ?? null,
    owner: agency.owner,
    priority: agency.priority,
    branch: null,
    references: agency.relevantFiles,
    result: home.resultOf({
      id,
      file,
      reached: latestNote?.text ?? '',
      digest: () => agency.digest,
      state: declared.done ? 'offered' : atRest,
    }),
    saysAccepted: declared.done ? { file, line: agency.lines.status, minuted: false } : null,
    declared,
  };
}
