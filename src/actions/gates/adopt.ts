import { formatAmounts } from '../../model/amounts.ts';
import { pinOf } from '../../model/change.ts';
import type { SignedDraft } from '../../model/decisions.ts';
import { digest } from '../../model/digest.ts';
import { shortId } from '../../model/ids.ts';
import { isClosed, type Overview, type TaskView, threadView } from '../../model/overview.ts';
import { missingPins } from '../../model/pins.ts';
import { approvalDraft } from './approve.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** Something already under way that the overseer can sign on day one. */
export interface Adoptable {
  /** Changes whenever what it signs does. */
  key: string;
  group: 'CHARTER AND CAPS' | 'UNDER WAY' | 'SAID TO BE ACCEPTED';
  title: string;
  remark: string;
  /** Those that signing it lets run. */
  commands: string[];
  /** It starts unticked. */
  doubtful: boolean;
  draft: SignedDraft;
}

function adoptable(
  draft: SignedDraft,
  shown: Pick<Adoptable, 'group' | 'title' | 'remark'> & Partial<Adoptable>,
): Adoptable {
  const key = digest([draft.kind, draft.task, draft.hash, draft.kind === 'accept' ? draft.result : '']);
  return { key, commands: [], doubtful: false, draft, ...shown };
}

function pins(overview: Overview): Adoptable[] {
  const { charter, threads } = overview.project;
  return missingPins(charter, threads, overview.record).map((draft) => {
    const [title, limits] =
      draft.kind === 'cap'
        ? [`${draft.task} ${threadView(overview, draft.task)?.thread.name}`, draft.caps]
        : ['The charter', charter.budget];
    return adoptable(draft, { group: 'CHARTER AND CAPS', title, remark: formatAmounts(limits) });
  });
}

function underWay(view: TaskView): Adoptable[] {
  const { task, standing, run, lease, stage } = view;
  const begun = task.result !== null || run !== null || lease?.live === true;
  if (!begun || isClosed(view) || view.saysAccepted || standing.approval === 'signed' || standing.approved) return [];
  const commands = [...task.terms.setup, ...task.terms.criteria.flatMap(({ command }) => command ?? [])];
  const borrows = task.terms.uses.length > 0 ? `, borrows ${task.terms.uses.join(', ')}` : '';
  return [
    adoptable(approvalDraft(task), {
      group: 'UNDER WAY',
      title: `${shortId(task.id)} ${task.title}`,
      remark: stage + borrows,
      commands,
    }),
  ];
}

/** It signs no approval, so the commands of an adopted acceptance still do not run. */
function pastAcceptance({ task, change, saysAccepted }: TaskView): Adoptable[] {
  if (!saysAccepted || !task.result || !task.saysAccepted) return [];
  const { file, line, minuted } = task.saysAccepted;
  const pin = { hash: approvalDraft(task).hash, result: task.result.digest, change: change && pinOf(change) };
  const draft: SignedDraft = {
    kind: 'accept',
    task: task.id,
    why: `as in ${file}:${line}`,
    against: [],
    judged: [],
    merge: null,
    adopted: true,
    ...pin,
  };
  const unticked = task.declared?.checklist.filter((item) => !item.ticked).length ?? 0;
  const declared = task.declared && `says ${task.declared.status}${unticked > 0 ? `, ${unticked} unticked` : ''}`;
  const remark = minuted ? `${file}:${line}` : (declared ?? 'not in DECISIONS.md');
  return [
    adoptable(draft, {
      group: 'SAID TO BE ACCEPTED',
      title: `${shortId(task.id)} ${task.title}`,
      remark,
      doubtful: !minuted,
    }),
  ];
}

export function adoptables(overview: Overview): Adoptable[] {
  const readable = [...overview.tasks.values()].filter((view) => !view.task.unreadable);
  return [...pins(overview), ...readable.flatMap(pastAcceptance), ...readable.flatMap(underWay)];
}

/** Signs the ticked items together, in one commit. */
export function adopt(seat: Seat, ticked: Adoptable[]): Promise<Decided> {
  return decide(seat, (overview) => {
    const present = new Map(adoptables(overview).map((item) => [item.key, item.draft]));
    const drafts = ticked.map(({ key, title }) => {
      const draft = present.get(key);
      if (!draft) throw new ChangedMeanwhile(title);
      return draft;
    });
    return { drafts };
  });
}
