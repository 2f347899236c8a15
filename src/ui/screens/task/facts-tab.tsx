import type { ReactElement } from 'react';
import { FACT_NAMES, type FactName, factsOf } from '../../../model/facts.ts';
import { shortId } from '../../../model/ids.ts';
import type { TaskView } from '../../../model/overview.ts';
import { minuteStamp } from '../../../model/time.ts';
import { useEdit } from '../../components/use-edit.ts';
import { highlight, useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useFollow, useOverview, useSession } from '../../shell/context.ts';
import { type Line, line, type Part, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { declaredText, factMark, heading, marginLabel, verdictMark } from '../../text/marks.ts';
import { table } from '../../text/table.ts';
import { hang, labelled } from '../../text/wrap.ts';
import { budgetLines } from './budget-lines.ts';
import { type Frame, TabPage, useTabBody } from './tabs.tsx';

const NAMES = [...FACT_NAMES];

function approvalText({ standing: { approval, approved } }: TaskView): Part {
  if (approval === 'signed' && approved) return `signed by ${approved.by}, ${minuteStamp(approved.at)}`;
  if (approval === 'none') return span('none, so its commands do not run', 'dim');
  return span(
    approval === 'stale' ? 'stale: the contract was edited since' : 'signed by a key that is not trusted here',
    'warn',
  );
}

function criteriaLines({ task, standing }: TaskView, width: number): Line[] {
  const rows = task.terms.criteria.map(({ text, command }, index) => {
    const check = standing.rerun?.checks[index];
    const outcome = check?.observed || (command ? 'not rerun' : 'needs your read');
    return [line(verdictMark(check?.verdict ?? 'unknown'), ' ', inline(text)), span(outcome, 'dim')];
  });
  const lines = table(rows, [{ min: 20 }, { min: 15, drop: 1 }], width - 2).map((each) => line('  ', each));
  const objections = (standing.rerun?.objections ?? [])
    .slice(0, 3)
    .flatMap(({ detail }) => labelled(line('  ', verdictMark('fail'), ' '), span(detail, 'bad'), width, 2));
  return [heading('CRITERIA', rows.length > 0 ? '' : 'none, so no result can be acceptable'), ...lines, ...objections];
}

/** Open items first: the whole list is on the Contract tab. */
function checklistLines({ task }: TaskView): Line[] {
  const items = task.declared?.checklist.toSorted((a, b) => Number(a.ticked) - Number(b.ticked)) ?? [];
  const lines = items.slice(0, 50).map(({ text, ticked }) => line(span(ticked ? '  ● ' : '  ○ ', 'dim'), inline(text)));
  return items.length > 0 ? [[], heading('CHECKLIST', 'as its workers ticked it'), ...lines] : [];
}

function standingLines(view: TaskView, width: number): Line[] {
  const { task, standing, escalation, lease, limits } = view;
  const row = (label: string, text: Part, maxLines = 2): Line[] =>
    text ? labelled(marginLabel(label), text, width, maxLines) : [];
  const note = standing.killed ?? standing.paused ?? standing.sentBack;
  return [
    ...row('PROBLEM', task.unreadable && span(`line ${task.unreadable.line}: ${task.unreadable.message}`, 'bad')),
    ...row('YOU SAID', note?.why),
    ...row('IT ASKS', escalation && inline(escalation.question)),
    ...row('APPROVAL', approvalText(view)),
    ...row('OWNER', !task.declared && (lease?.live ? `${lease.owner}, with a live claim` : task.owner)),
    ...row('WAITS FOR', task.terms.dependsOn.map(shortId).join(', ')),
    ...hang(
      marginLabel('BUDGET'),
      (room) =>
        budgetLines(
          limits.filter((gauge) => gauge.used !== null || gauge.unit !== 'retries'),
          room,
          view.gauges,
        ),
      width,
    ),
  ];
}

export function FactsTab({ frame, view }: { frame: Frame; view: TaskView }): ReactElement {
  const session = useSession();
  const { git } = useOverview();
  const { width, height } = useTabBody();
  // An uncommitted edit to its files changes two of the facts.
  useFollow(view.task.terms.may.slice(0, 50).map((path) => (path.endsWith('/') ? `${path}*` : path)));
  const facts = factsOf(view, git);
  const { terms, declared } = view.task;
  const states = declared ? labelled('', declaredText(declared.rows), width, 2) : [];
  const goal = height >= 12 ? [...labelled('', inline(terms.goal), width, 2), ...states, []] : [];
  const draw = (names: FactName[], selected?: FactName): Line[] =>
    table(
      names.map((name) => [
        highlight(line(name), name === selected),
        line(factMark(facts[name]), ` ${facts[name].value}`),
        inline(facts[name].because, 'dim'),
      ]),
      [{}, {}, { min: 8, drop: 1 }],
      width - 2,
    );
  const list = useList(NAMES, String, Math.min(NAMES.length, height), draw);
  const { place, because } = facts[list.item ?? 'edited'];
  const open = (): unknown => {
    if (place) return session.open('file', place);
    return list.index < 2 ? frame.show('Diff') : session.say(`There is no evidence to open: ${because}.`);
  };
  // The table may cut a reason short, so the selected one is given whole.
  const cut = list.lines[list.index]?.at(-1)?.text.endsWith('…');
  const whole = cut ? labelled('  ', inline(because, 'dim'), width, 3) : [];
  const lines = [
    ...goal,
    ...list.lines,
    ...whole,
    [],
    ...criteriaLines(view, width),
    [],
    ...standingLines(view, width),
    ...checklistLines(view),
  ];
  return (
    <TabPage
      frame={frame}
      lines={lines}
      keys={[...list.keys, bind(KEYS.open, open, { label: 'evidence' }), useEdit(view.task, { label: undefined })]}
    />
  );
}
