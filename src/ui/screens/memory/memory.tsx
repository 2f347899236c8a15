import { type ReactElement, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { commitLine } from '../../../model/findings/stale-doc.ts';
import { MEMORY_KINDS, type Remembered } from '../../../model/memory.ts';
import { highlight, useList } from '../../components/use-list.ts';
import { useSession } from '../../shell/context.ts';
import { type Line, line, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { heading } from '../../text/marks.ts';
import { table } from '../../text/table.ts';
import { commandLines, wrap } from '../../text/wrap.ts';
import { useCloseReview } from '../breaks/live-review.ts';
import { listHeight, split } from '../breaks/split.ts';
import { beside, textBeside } from '../gates/terms-lines.ts';
import type { ScreenProps } from '../registry.ts';
import { TabPage, useTabBody } from '../task/tabs.tsx';
import { useDocumentKeys } from './document-keys.tsx';

const MEANINGS = {
  stale: 'do not build on these until somebody rechecks them',
  current: 'offered as true today',
  history: 'true of their time, and kept for good',
  disposable: 'nothing may rest on these',
};

function detailLines({ doc: { file, title, care }, why, freshness }: Remembered, width: number): Line[] {
  const checked = care.verifiedAt && `${care.verifiedAt}${care.verifier && ` by ${care.verifier}`}`;
  return [
    ...wrap(line(span(file, 'strong'), title && '  ', inline(title, 'dim')), width),
    ...textBeside('WHY', [inline(why)], width),
    ...textBeside('CHECKED', [checked], width),
    ...textBeside('COVERS', [care.covers.join(', ')], width),
    ...textBeside('NUMBERS', [care.numbersFrom.join(', ')], width),
    ...beside('HOOK', (room) => (care.hook ? commandLines(care.hook, room) : []), width),
    ...textBeside('COMMITS', freshness.commits.slice(0, 30).map(commitLine), width),
  ];
}

function drawRows(rows: Remembered[], selected: Remembered | undefined, width: number): Line[] {
  const cells = rows.map((each) => [
    highlight(line(each.doc.file.replace(/^threads\//, '')), each === selected),
    inline(each.why, each.freshness.state === 'unknown' ? 'warn' : 'dim'),
  ]);
  return table(cells, [{ min: 30 }, { min: 16, drop: 1 }], width - 2);
}

export default function Memory({ file }: ScreenProps): ReactElement {
  const { isRecord } = useSession().live.workspace.format;
  const { review, error } = useCloseReview();
  const { width, height } = useTabBody();
  // The documents that somebody has to look after come before the record, which looks after itself.
  const tabs = useMemo(() => {
    const sorted = (review?.memory ?? []).toSorted(
      (a, b) => Number(isRecord(a.doc.file)) - Number(isRecord(b.doc.file)),
    );
    return MEMORY_KINDS.map((kind) => ({ kind, rows: sorted.filter((each) => each.kind === kind) }));
  }, [review, isRecord]);
  const [chosen, choose] = useState<number | null>(null);
  const index =
    chosen ??
    Math.max(
      0,
      tabs.findIndex((tab) => tab.rows.length > 0),
    );
  const { kind, rows } = tabs[index] as (typeof tabs)[number];
  const list = useList(
    rows,
    ({ doc }) => doc.file,
    listHeight(rows.length, height),
    (visible, selected) => drawRows(visible, selected, width),
  );
  const selectAsked = useEffectEvent(() => list.select(rows.findIndex(({ doc }) => doc.file === file)));
  useEffect(() => selectAsked(), []);

  const names = tabs.map((tab) => `${tab.kind.charAt(0).toUpperCase()}${tab.kind.slice(1)} ${tab.rows.length}`);
  const show = (name: string): void => {
    choose(names.indexOf(name));
    list.select(0);
  };
  const frame = {
    title: heading('MEMORY', MEANINGS[kind]),
    aside: '',
    names,
    current: names[index] ?? '',
    show,
    keys: [],
  };
  const keys = useDocumentKeys(list.item?.doc);
  const nothing = span(error ?? (review ? `No document is ${kind}.` : 'Reading the history…'), 'dim');
  const lines = list.item ? split(list.lines, detailLines(list.item, width), width, height) : [[nothing]];
  return <TabPage frame={frame} lines={lines} keys={[...list.keys, ...keys]} position={list.range} />;
}
