// How the model's values look. Colour only ever repeats what a word or a mark already says.

import { formatAmount } from '../../model/amounts.ts';
import { type Gauge, isOver } from '../../model/budget.ts';
import type { Verdict } from '../../model/decisions.ts';
import type { DeclaredRow } from '../../model/declared.ts';
import type { Fact } from '../../model/facts.ts';
import { shortId } from '../../model/ids.ts';
import type { InboxItem } from '../../model/inbox.ts';
import type { TaskView } from '../../model/overview.ts';
import { askedText, gaugeText, taskStageText, waitingText } from '../../model/row-text.ts';
import type { Stage } from '../../model/stage.ts';
import { hasClock, type Stamp, timeOf } from '../../model/time.ts';
import { cell, joined, type Line, line, type Part, type Span, span, spread, type Tone } from './line.ts';

const STAGE_TONES: Partial<Record<Stage, Tone>> = {
  blocked: 'bad',
  failed: 'bad',
  verified: 'good',
  accepted: 'good',
  launched: 'accent',
  running: 'accent',
  draft: 'dim',
  killed: 'dim',
};

export function stageTone(stage: Stage, view?: TaskView | null): Tone | undefined {
  return stage === 'launched' && view?.run?.state !== 'launched' ? 'warn' : STAGE_TONES[stage];
}

export const stageSpan = (view: TaskView): Span => span(taskStageText(view), stageTone(view.stage, view));

/** What a task waits for; `items` are its own, from the inbox. */
export function waitingSpan(items: InboxItem[], view: TaskView): Span {
  return items.length > 0 ? span(askedText(items), 'warn') : span(waitingText(items, view), 'dim');
}

const VERDICT_MARKS: Record<Verdict, Span> = {
  pass: span('✓', 'good'),
  fail: span('✗', 'bad'),
  unknown: span('?', 'dim'),
};

export const verdictMark = (verdict: Verdict): Span => VERDICT_MARKS[verdict];
export const factMark = ({ value }: Fact): Span =>
  VERDICT_MARKS[({ yes: 'pass', no: 'fail', unknown: 'unknown' } as const)[value]];

/** `size` columns, and one more that holds "!" past the cap. Blank where there is no cap to measure against. */
export function bar(gauge: Gauge, size: number): Line {
  if (gauge.cap === null) return [];
  const share = (gauge.used ?? 0) / (gauge.cap || Number.MIN_VALUE);
  const filled =
    share >= 1 ? size : Math.max(0, Math.min(size - 1, Math.max(Math.ceil(share), Math.round(share * size))));
  if (isOver(gauge)) return [span(`${'█'.repeat(size)}!`, 'bad')];
  return [span('█'.repeat(filled), share >= 0.9 ? 'warn' : 'accent'), span(`${'░'.repeat(size - filled)} `, 'dim')];
}

export function gaugeSpan(gauge: Gauge): Span {
  if (gauge.used === null && gauge.cap !== null) return span(`cap ${formatAmount(gauge.unit, gauge.cap)}`, 'dim');
  return span(gaugeText(gauge), isOver(gauge) ? 'bad' : undefined);
}

const isSlug = (id: string): boolean => /^[a-z][a-z\d-]*$/.test(id) && !/^t\d/.test(id);

/** An id with its name, which is how every screen names a task or thread. A slug comes last, so it is cut first. */
export function named(id: string, name: string, idTone: Tone | null = 'strong'): Line {
  const plain = name.replaceAll('`', '');
  if (name !== id && isSlug(id)) return line(plain, span(` ${id}`, 'dim'));
  return line(span(shortId(id), idTone ?? undefined), name !== id && ` ${plain}`);
}

/** What a format's own fields say, on one line. */
export const declaredText = (rows: DeclaredRow[]): Line =>
  joined(
    rows.map(([label, value]) => line(span(`${label.toLowerCase()} `, 'dim'), value.replace(/\w+/g, shortId))),
    span(' · ', 'dim'),
  );

export function heading(text: string, remark: Part = '', width?: number, aside: Part = ''): Line {
  const left = line(span(text, 'heading'), remark && '  ', typeof remark === 'string' ? span(remark, 'dim') : remark);
  return width === undefined ? left : spread(left, line(aside), width);
}

/** A heading in the margin, with the text to its right. */
export const marginLabel = (text: string, size = 10): Line => cell([span(text, 'heading')], size);

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';

/** "Dec 28 13:15" in local time, or with the year in place of the clock once that would be unclear. */
export function shortTime(at: Stamp | null, now: number): string {
  const time = at ? timeOf(at, now) : Number.NaN;
  if (!at || Number.isNaN(time)) return '';
  const date = new Date(time);
  const day = `${MONTHS.slice(date.getMonth() * 3, date.getMonth() * 3 + 3)} ${String(date.getDate()).padStart(2)}`;
  if (Math.abs(now - time) > 300 * 86_400_000) return `${day} ${date.getFullYear()}`;
  return hasClock(at) ? `${day} ${date.toTimeString().slice(0, 5)}` : day;
}
