// What a hand-written entry states: spending, a launch, an escalation.
import type { Amounts } from '../../model/amounts.ts';
import type { Entry, Handoff } from '../../model/project.ts';
import type { Stamp } from '../../model/time.ts';
import { maskCode } from '../markdown/inline.ts';
import { CAP_WORDS, clausesOf, quantitiesIn } from '../values/amounts.ts';
import { commandSpans } from '../values/commands.ts';
import { findDate, isAmbiguousDate, spanIn } from '../values/dates.ts';
import { pathsIn } from '../values/paths.ts';

const TOTAL =
  /\b(?:so far|in all|total(?:s|led)?|to date|cumulative|altogether|stands? at|(?:now|thread(?: is)?) at|up to now|overall)\b|累计|总计|合计|共计|总共|一共|目前/i;
const SPENT =
  /\b(?:spen[dt]|spending|used|usage|burn(?:ed|t)|consumed|cost|metered|billed)\b|已用|用了|用掉|用量|花了|花费|已花|消耗/i;
const NOT_YET =
  /\b(?:would|will|should|may|might|could|needs?|plan(?:ned)?|estimated?|expect(?:ed|s)?|projected|left|remain(?:s|ing)?|more|another|each|per|raise|request(?:ed|ing)?)\b|预计|还需|剩余|还剩|计划|将|每/i;

function spendingIn(text: string): Pick<NonNullable<Entry['states']>, 'total' | 'spent'> {
  const total: Amounts = {};
  const spent: Amounts = {};
  for (const clause of clausesOf(text)) {
    if (NOT_YET.test(clause) || !(TOTAL.test(clause) || SPENT.test(clause) || CAP_WORDS.test(clause))) continue;
    for (const { unit, value, outOf } of quantitiesIn(clause)) {
      // "Used 3 attempts" and "took 2 hours in total" describe a step far more often than a budget.
      if ((unit === 'retries' || unit === 'hours') && outOf === null && !(SPENT.test(clause) && TOTAL.test(clause)))
        continue;
      if (outOf !== null || (TOTAL.test(clause) && (SPENT.test(clause) || !CAP_WORDS.test(clause))))
        total[unit] ??= value;
      else if (SPENT.test(clause)) spent[unit] ??= value;
    }
  }
  return { ...(Object.keys(total).length > 0 && { total }), ...(Object.keys(spent).length > 0 && { spent }) };
}

const HANDS_OFF = /\bhand(?:ed|ing)?[ -]?off\b|交接/i;
const LAUNCHES =
  /(?<!\b(?:not|never|be|before) )\b(?:(?:re)?launched|launch:|kicked off|(?:submitted|started|queued) (?:\S+ ){0,3}(?:job|run|training|sweep)s?)|已启动|启动了|已提交(?:作业|任务)/i;
const MARKER_NAME =
  /(?:^|[/._])(?:DONE|done|COMPLETED?|complete|FINISHED|finished|SUCCESS|EXIT(?:_?CODE)?|exit(?:_?code)?)(?:\.\w+)?$/;
const DUE =
  /\b(?:expect(?:ed|s)?|due|eta|should (?:be|finish|end)|(?:done|ready|finish(?:ed|es)?) by|deadline)\b|预计|预期|截止/gi;

function dueIn(text: string, at: Stamp | null): Stamp | null {
  for (const cue of text.matchAll(DUE)) {
    const after = text.slice(cue.index, cue.index + 70);
    const date = findDate(after);
    if (date) return isAmbiguousDate(after) ? null : date.stamp;
    const span = spanIn(clausesOf(after)[0] ?? '');
    if (span !== null && at) return later(at, span);
  }
  return null;
}

/** Keeps the stamp's own zone, and its lack of a year. */
function later(at: Stamp, span: number): Stamp {
  const [, year = '', time = '', zone = ''] = /^(-|\d{4})(-\d\d-\d\d(?:T\d\d:\d\d)?)(?::[\d.]+)?(.*)$/.exec(at) ?? [];
  const sum = new Date(
    Date.parse(`${year === '-' ? 2023 : year}${time}${time.includes('T') ? '' : 'T23:59'}Z`) + span,
  ).toISOString();
  return `${year === '-' ? year : sum.slice(0, 4)}${sum.slice(4, 16)}${zone}`;
}

function handoffIn(text: string, at: Stamp | null): Handoff | null {
  const handsOff = HANDS_OFF.test(text);
  if (!handsOff && !LAUNCHES.test(text)) return null;
  const paths = pathsIn(text).filter((path) => !/\.md$|^T\d+\/TASK/i.test(path));
  const folder = paths.find((path) => path.endsWith('/'));
  const bare = /(?<![\w/])(DONE|_SUCCESS|COMPLETE|FINISHED)\b/.exec(text)?.[1];
  const labelled = pathsIn(/(?:marker|sentinel|标记)(.{0,120})/is.exec(text)?.[1] ?? '')[0];
  const marker = paths.find((path) => MARKER_NAME.test(path)) ?? (folder && bare ? folder + bare : labelled) ?? null;
  const due = dueIn(text, at);
  // "Handing off to the verifier" launches nothing.
  if (!marker && !due && !(LAUNCHES.test(text) && (handsOff || paths.length > 0))) return null;
  const check = commandSpans(text, false).at(-1)?.code ?? null;
  return { marker, outputs: paths.filter((path) => path !== marker), check, due };
}

const ESCALATES = /(?:^|\n|[.:] )\W{0,4}(?:ESCALAT(?:ION|ED|ING|E)\b|[Ee]scalat(?:ion|ed|ing)\W{0,2}:|上报[:：])/;
const WORTH_A_LOOK =
  /\d ?(?:[kmb] )?(?:gpu|usd|tok|dollar|h\b|hour|[美卡机小])|[$＄]|usd|hand|launch|kicked|submitted|started|queued|escalat|交接|启动|提交|上报/i;

export function statesOf(text: string, at: Stamp | null): Entry['states'] {
  if (!WORTH_A_LOOK.test(text)) return undefined;
  const handoff = handoffIn(text, at);
  const states = {
    ...spendingIn(maskCode(text)),
    ...(handoff && { handoff }),
    ...(ESCALATES.test(text) && { escalates: true as const }),
  };
  return Object.keys(states).length > 0 ? states : undefined;
}
