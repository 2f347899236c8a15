import type { Gauge } from '../../../model/budget.ts';
import { type Line, span } from '../../text/line.ts';
import { bar, gaugeSpan } from '../../text/marks.ts';
import { table } from '../../text/table.ts';

const SOURCES = { STATE: 'by STATE.md', LOG: "by the LOG's running total", ledger: 'by the ledger' };

/** Each gauge with where its figure comes from. For a task, `own` tells its gauges from its thread's. */
export function budgetLines(gauges: Gauge[], width: number, own?: Gauge[]): Line[] {
  const rows = gauges.map((gauge) => [
    bar(gauge, 12),
    gaugeSpan(gauge),
    own && (own.includes(gauge) ? 'this task' : 'its thread'),
    span(gauge.source ? SOURCES[gauge.source.kind] : 'no use is recorded', 'dim'),
  ]);
  return table(rows, [{ drop: 2 }, {}, {}, { drop: 1 }], width);
}
