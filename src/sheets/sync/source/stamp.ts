import { DAY_MS } from '../../../platform/clock.js';
import { toDate } from '../../../table/to-date.js';
import type { Since } from '../../../types/sheets.js';

/** A record's time or counter, as the API writes it. */
export type RecordStamp = string | number;

/** Where stamps are found, and the options that say that they are times. */
type StampField = Pick<Since, 'from' | 'endParam' | 'lookBackDays'>;

/** What a stamp means. */
export interface Scale {
  /** Epoch milliseconds for a time. */
  order: number;
  /** The smallest step that its form can show. */
  step: number;
  /** A time without a zone may be in any. */
  kind: 'counter' | 'time' | 'local time';
  /** Another value in the same form. */
  write(order: number): RecordStamp;
}

export const FARTHEST_ZONE_MS = 14 * 3_600_000;
const YEAR_FIRST = /^(\d{4}[-/]?\d\d[-/]?\d\d)([T ]\d\d:?\d\d(:?\d\d)?)?([.,]\d+)?(.*)$/i;
const COUNTER_NAME = /(^|[^a-z])(id|seq|sequence|number|version|revision|offset|counter)$/i;
/** Such as 20260102093000, which only counts upward. */
const RUN_TOGETHER_DATE = /^20\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d([0-5]\d)?$/;

/** Unix seconds, milliseconds and microseconds from September 2001 on: the least value, and the milliseconds in a unit. */
const UNIX_UNITS = [
  [1e15, 0.001],
  [1e12, 1],
  [1e9, 1000],
] as const;

/** The answer does not depend on the clock, or one record that is dated ahead would turn times into a counter. */
function msPerUnitOf(stamp: RecordStamp, field: string): number | undefined {
  const isCounter =
    COUNTER_NAME.test(field.replace(/([a-z])([A-Z])/g, '$1_$2')) ||
    RUN_TOGETHER_DATE.test(String(stamp)) ||
    Number(stamp) > Number.MAX_SAFE_INTEGER;
  return isCounter ? undefined : UNIX_UNITS.find(([least]) => Number(stamp) >= least)?.[1];
}

function numberScale(stamp: RecordStamp, field: string): Scale {
  const value = Number(stamp);
  const decimals = String(stamp).split('.')[1]?.length ?? 0;
  const msPerUnit = msPerUnitOf(stamp, field);
  const write = (order: number): RecordStamp => {
    const exact = Math.max(order / (msPerUnit ?? 1), Math.min(value, 0));
    const text = decimals > 0 ? exact.toFixed(decimals) : String(Math.floor(exact));
    return typeof stamp === 'number' ? Number(text) : text;
  };
  return msPerUnit
    ? { order: value * msPerUnit, step: 1000, kind: 'time', write }
    : { order: value, step: 1, kind: 'counter', write };
}

function timeScale(stamp: string, order: number): Scale {
  const [, day = '', time = '', seconds, fraction = '', zone = ''] = YEAR_FIRST.exec(stamp) ?? [];
  if (!day) return { order, step: 1000, kind: 'time', write: (other) => new Date(other).toUTCString() };
  const offset = (toDate(day + time + fraction, 'UTC') as Date).getTime() - order;
  const write = (other: number): RecordStamp => {
    const digits = [...new Date(other + offset).toISOString().replace(/\D/g, '')];
    return (day + time).replace(/\d/g, () => digits.shift() as string) + fraction.replace(/\d/g, '0') + zone;
  };
  return { order, step: seconds ? 1000 : time ? 60_000 : DAY_MS, kind: zone ? 'time' : 'local time', write };
}

/** Such as 20260102 or 20260102093000. Only a job that counts in days shows that it is no counter. */
function runTogetherScale(stamp: RecordStamp, { endParam, lookBackDays }: StampField): Scale | undefined {
  const [, day, time] = /^((?:19|20)\d{6})(\d{6})?$/.exec(String(stamp)) ?? [];
  const text = time ? `${day}T${time}` : day;
  const date = text && (endParam || lookBackDays) ? toDate(text, 'UTC') : undefined;
  if (!date) return undefined;
  const scale = timeScale(text as string, date.getTime());
  const asGiven = typeof stamp === 'number' ? Number : String;
  return { ...scale, write: (order) => asGiven(String(scale.write(order)).replace('T', '')) };
}

/** Gives nothing for a value that is neither a time nor a number. */
export function scaleOf(stamp: unknown, field: StampField): Scale | undefined {
  if (typeof stamp !== 'string' && typeof stamp !== 'number') return undefined;
  if (/^-?\d+(\.\d+)?$/.test(String(stamp))) return runTogetherScale(stamp, field) ?? numberScale(stamp, field.from);
  const date = typeof stamp === 'string' ? toDate(stamp, 'UTC') : undefined;
  return date && timeScale(String(stamp).trim(), date.getTime());
}

/** For comparing stamps. A missing one comes before all others. */
export function orderOf(stamp: RecordStamp | undefined, field: StampField): number {
  return scaleOf(stamp, field)?.order ?? -Infinity;
}

/** Whether a stamp may have been given after a moment, in any zone. A counter does not tell. */
export function mayBeAfter(moment: number, stamp: RecordStamp | undefined, field: StampField): boolean {
  const scale = scaleOf(stamp, field);
  return !scale || scale.kind === 'counter' || scale.order + scale.step + FARTHEST_ZONE_MS >= moment;
}
