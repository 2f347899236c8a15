import * as z from 'zod/mini';

export const UNITS = ['gpu_h', 'usd', 'hours', 'tokens', 'retries', 'tool_calls'] as const;
export type Unit = (typeof UNITS)[number];

export const amountsSchema = z.partialRecord(z.enum(UNITS), z.number());
export type Amounts = z.infer<typeof amountsSchema>;

export const UNIT_NAMES: Record<Unit, string> = {
  gpu_h: 'GPU-h',
  usd: 'USD',
  hours: 'hours',
  tokens: 'tokens',
  retries: 'retries',
  tool_calls: 'tool calls',
};

/** The units that are present, always in the same order. */
export function eachAmount(amounts: Amounts): [Unit, number][] {
  return UNITS.filter((unit) => amounts[unit] !== undefined).map((unit) => [unit, amounts[unit] as number]);
}

/** Drops the binary noise of decimal sums, so that 0.1 + 0.2 does not pass a cap of 0.3. */
export function exact(value: number): number {
  return Number(value.toPrecision(12));
}

// Not Intl.NumberFormat: loading its locale data costs more than a whole `status`.
function figure(unit: Unit, value: number): string {
  const rounded = Math.abs(value) < 0.01 ? Number(value.toPrecision(2)) : Number(value.toFixed(2));
  const cents = unit === 'usd' && !Number.isInteger(rounded) && Math.abs(value) >= 0.01;
  const [whole = '', fraction] = (cents ? rounded.toFixed(2) : String(rounded)).split('.');
  return `${unit === 'usd' ? '$' : ''}${whole.replace(/\B(?=(\d{3})+$)/g, ',')}${fraction ? `.${fraction}` : ''}`;
}

export function formatAmount(unit: Unit, value: number): string {
  return unit === 'usd' ? figure(unit, value) : `${figure(unit, value)} ${UNIT_NAMES[unit]}`;
}

export function formatAmounts(amounts: Amounts): string {
  return eachAmount(amounts)
    .map(([unit, value]) => formatAmount(unit, value))
    .join(' + ');
}

/** "72.5 / 60 GPU-h"; an unknown use is "?". */
export function formatUse(unit: Unit, used: number | null, cap: number | null): string {
  if (cap === null) return used === null ? '?' : formatAmount(unit, used);
  return `${used === null ? '?' : figure(unit, used)} / ${formatAmount(unit, cap)}`;
}
