import { describeContents, type Found, Miss } from '../../../data/path.js';
import { describeValue, isMissing } from '../../../data/values.js';
import { now } from '../../../platform/clock.js';
import { findColumn } from '../../../table/column-value.js';
import { type Column, columnAt } from '../../../table/columns.js';
import type { Since } from '../../../types/sheets.js';
import type { Mark, StagedPage } from './source.js';
import { FARTHEST_ZONE_MS, orderOf, type RecordStamp, type Scale, scaleOf } from './stamp.js';

/** A change can take this long to show in a listing. */
export const SETTLING_MS = 60_000;
/** So many records with one time come from an import, and are not worth fetching again and again. */
const ROWS_OF_AN_IMPORT = 1000;

/** `since.from` is read as a column's path is. */
function stampOf(record: Found, column: Column): unknown {
  const found = findColumn(record, column);
  if (found instanceof Miss) return undefined;
  return Array.isArray(found) ? found : found.value;
}

/** The records that have a stamp, the earliest first. */
export function byStamp(records: Found[], since: Since): { record: Found; stamp: RecordStamp; order: number }[] {
  const { from, lookBackDays, endParam } = since;
  const column = columnAt(from);
  const stamped = records.flatMap((record) => {
    const stamp = stampOf(record, column);
    if (isMissing(stamp) || stamp === '') return [];
    const scale = scaleOf(stamp, since);
    if (scale) return { record, stamp: stamp as RecordStamp, ...scale };
    throw new Error(
      `since.from must lead to a time or a number, and "${from}" holds ${describeValue(stamp)} that is neither.`,
    );
  });
  if ((lookBackDays || endParam) && stamped.length > 0 && stamped.every(({ kind }) => kind === 'counter')) {
    throw new Error(`since.${endParam ? 'endParam' : 'lookBackDays'} needs a time, and "${from}" holds a counter.`);
  }
  return stamped.sort((a, b) => a.order - b.order);
}

/** A record that has never changed may have `null` there, so only a field that none has is a slip. */
export function checkHasStamps(records: Found[], from: string, hide: (value: unknown) => unknown): void {
  const [first] = records;
  if (!first || records.some((record) => stampOf(record, columnAt(from)) !== undefined)) return;
  throw new Error(
    `no record has "${from}", which since.from names. A record is ${describeContents(hide(first.value))}.`,
  );
}

/** Version 2.0.0 could let one record lead a mark into the future. The changes since then were missed. */
export function isAheadOfTime({ value }: Mark, since: Since): boolean {
  const scale = scaleOf(value, since);
  return scale !== undefined && scale.kind !== 'counter' && scale.order > now() + FARTHEST_ZONE_MS;
}

/**
 * The form to write a mark in. One record in milliseconds among seconds would send the mark far ahead, so a Unix time
 * takes the unit of the first of `earlier` that is one.
 */
function usualScale(since: Since, highest: RecordStamp, earlier: (RecordStamp | undefined)[]): Scale {
  const isUnixTime = (stamp: RecordStamp | undefined): boolean =>
    Number(stamp) > 0 && scaleOf(stamp, since)?.kind === 'time';
  return scaleOf((isUnixTime(highest) && earlier.find(isUnixTime)) || highest, since) as Scale;
}

/** One listing's pages, and when it began by the server's clock. */
interface Read {
  pages: StagedPage[];
  /** Those that hold a record which came again later, changed. */
  outdated: StagedPage[];
  startedAt: number;
}

/**
 * The mark after a listing is written. A record can change just after its page was read, and so with an earlier stamp
 * than a later page shows. The mark therefore stays before the moment at which the listing began. It also stays a step
 * back, for a change that gets the same stamp as the last one seen.
 */
export function nextMark(since: Since, mark: Mark | undefined, { pages, outdated, startedAt }: Read): Mark | undefined {
  const latest = (stamps: (RecordStamp | undefined)[]): RecordStamp | undefined =>
    stamps.reduce((most, stamp) => (orderOf(stamp, since) > orderOf(most, since) ? stamp : most), undefined);
  const highest = latest([mark?.highest, ...pages.map(({ stamps }) => stamps?.[1])]);
  if (highest === undefined) return undefined;
  const { order, step, kind } = scaleOf(highest, since) as Scale;
  const { write } = usualScale(since, highest, [mark?.value, ...pages.map(({ stamps }) => stamps?.[0])]);
  const settledAt = startedAt - SETTLING_MS - (kind === 'local time' ? FARTHEST_ZONE_MS + step : 0);
  const rowsAtHighest = pages.reduce((sum, { stamps, rows }) => sum + (stamps?.[0] === highest ? rows.length : 0), 0);
  const isImport = rowsAtHighest >= ROWS_OF_AN_IMPORT && order + step < settledAt;
  const settled = Math.min(order, settledAt) + (isImport ? 2 * step : 0);
  // A counter says nothing of time, but what the first page or an earlier sync showed was there before the listing.
  const early = latest([mark?.highest, pages[0]?.stamps?.[1]]);
  // Where a changed record moves to the end of numbered pages, the one after it slips back into a page already read.
  const safe = outdated.reduce(
    (least, { stamps }) => Math.min(least, orderOf(stamps?.[0], since)),
    kind === 'counter' ? orderOf(early, since) : settled,
  );
  if (safe - step <= orderOf(mark?.value, since)) return mark && { value: mark.value, highest };
  // Arithmetic on an integer of more than 15 digits could round it up, past a record.
  if (safe > Number.MAX_SAFE_INTEGER) return outdated.length > 0 ? mark : { value: early as RecordStamp, highest };
  return { value: write(safe - step), highest };
}
