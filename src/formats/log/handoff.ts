// The launch that a hand-written entry describes.
import type { Handoff } from '../../model/project.ts';
import { DAY, type Stamp } from '../../model/time.ts';
import { oneLine } from '../../model/words.ts';
import { anyOf, pattern } from '../patterns.ts';
import { clausesOf } from '../values/amounts.ts';
import { commandSpans } from '../values/commands.ts';
import { clockAt, findDate, spanIn } from '../values/dates.ts';
import { pathsIn } from '../values/paths.ts';

const HANDS_OFF = /\bhand(?:ed|ing)?[ -]?off\b|交接/i;
const A_RUN = /\b(?:jobs?|runs?|training|sweeps?|batch|seeds?|backfill|crawl|fine-?tune)\b|作业|训练/i;
const NOT_DONE_YET = /(?<!\b(?:not|never|be|before|once|if) (?:yet )?)/;
const LAUNCH_VERB = anyOf(
  /(?:re)?launched|launch:|kicked off|fired off|left (?:\S+ ){0,3}running|running in the background/,
  pattern('')`(?:submitted|started|queued|dispatched) (?:\S{1,40} ){0,3}${A_RUN}`,
);
const LAUNCHES = pattern(
  'i',
)`${NOT_DONE_YET}\b${LAUNCH_VERB}|已[^，。；未]{0,6}(?:启动|开跑)|启动了|已提交(?:作业|任务)`;
/** Said of many things, so these count only beside a completion marker. */
const SETS_GOING = pattern(
  'i',
)`${NOT_DONE_YET}\b(?:submitted|started|queued|dispatched|running|nohup|sbatch)\b|(?<![未将再待要]|准备|计划)(?:启动|提交|开跑|后台)`;
const HAS_ENDED = /\b(?:appeared|wrote|written|is there|exists)\b|已(?:完成|结束|出现)/i;
const MARKER_NAME = /(?:^|[/._])(?:done|completed?|finished|success|exit(?:_?code)?)(?:\.(?:txt|json|flag|marker))?$/i;
const BARE_MARKER = /(?<![\w/])(?:DONE|_SUCCESS|COMPLETE|FINISHED)\b/;
const MARKER_LABEL = /(?:marker|sentinel|标记)(.{0,120})/i;
const DUE_WORDS = anyOf(
  /\b(?:expect(?:ed|s)?|due|eta|deadline|should (?:be|finish|end|take|land))\b/,
  /\b(?:(?:done|ready|back|finish(?:ed|es)?) (?:by|around|in)|check back|allow (?:about|around|up to)|takes (?:about|around))\b|预计|预期|截止|估计|约需|大概[需要]/,
);
const DUE = pattern('gi')`${DUE_WORDS}(?=(.{0,70}))`;
const STAMP = /^(?<year>-|\d{4})(?<day>-\d\d-\d\d)(?<clock>T\d\d:\d\d)?(?::[\d.]+)?(?<zone>.*)$/;
const LONGEST_RUN = 3650 * DAY;

/** Keeps the stamp's own zone, and its lack of a year. A stamp without a clock counts from the end of its day. */
function later(at: Stamp, span: number): Stamp | null {
  const { year = '', day = '', clock = 'T23:59', zone = '' } = STAMP.exec(at)?.groups ?? {};
  const start = Date.parse(`${year === '-' ? 2023 : year}${day}${clock}Z`);
  if (Number.isNaN(start) || span > LONGEST_RUN) return null;
  const sum = new Date(start + span).toISOString();
  return `${year === '-' ? year : sum.slice(0, 4)}${sum.slice(4, 16)}${zone}`;
}

/** "in 6 h", "tomorrow" or "by 18:00", counted from the entry's own time. */
function dueRelativeTo(at: Stamp, words: string): Stamp | null {
  const clock = clockAt(words, Math.max(0, words.search(/\d{1,2}(?::\d\d| ?[ap]m\b)/i)))?.clock ?? '';
  const span = clock ? null : spanIn(words);
  if (span !== null) return later(at, span);
  const [today = '', now = ''] = at.split('T');
  const isTomorrow = /tomorrow|明[天早晚]/i.test(words) || (clock !== '' && clock < `T${now}`);
  const day = isTomorrow ? later(today, DAY)?.split('T')[0] : clock && today;
  const zone = clock && !/[Z+-]/.test(clock) ? (STAMP.exec(at)?.groups?.zone ?? '') : '';
  return day ? day + clock + zone : null;
}

function dueIn(text: string, at: Stamp | null): Stamp | null {
  for (const [, words = ''] of text.matchAll(DUE)) {
    const date = findDate(words.split(/[;；。]|\. (?=[A-Z])/)[0] ?? '');
    // A deadline that can be read two ways is no ground for calling a run overdue.
    if (date) return date.dayFirst ? null : date.stamp;
    const due = at && dueRelativeTo(at, clausesOf(words)[0] ?? '');
    if (due) return due;
  }
  return null;
}

/** A path named like one, a folder and the word DONE, or whatever the entry calls its marker. */
function markerIn(text: string, paths: string[]): string | null {
  const named = paths.find((path) => MARKER_NAME.test(path));
  const folder = paths.find((path) => path.endsWith('/'));
  const bare = BARE_MARKER.exec(text)?.[0];
  return named ?? (folder && bare ? folder + bare : (pathsIn(MARKER_LABEL.exec(text)?.[1] ?? '')[0] ?? null));
}

export function handoffIn(written: string, at: Stamp | null): Handoff | null {
  const text = oneLine(written);
  const [handsOff, launches] = [HANDS_OFF.test(text), LAUNCHES.test(text)];
  if (!handsOff && !launches && !SETS_GOING.test(text)) return null;
  const paths = pathsIn(text).filter((path) => !/\.md$|^T\d+\/TASK/i.test(path));
  const marker = markerIn(text, paths);
  if (!handsOff && !launches && (!marker || HAS_ENDED.test(text))) return null;
  const due = dueIn(text, at);
  // Neither "handing off to the verifier" nor "launched the editor" leaves anything running.
  if (!marker && !due && !(launches && (handsOff || (paths.length > 0 && A_RUN.test(text))))) return null;
  const checking = text.slice(Math.max(0, text.search(/\b(?:check|verify|status|progress)\b|检查|查看/i)));
  const check = checking === text ? null : (commandSpans(checking, true)[0]?.code ?? null);
  return { marker, outputs: paths.filter((path) => path !== marker), check, due };
}
