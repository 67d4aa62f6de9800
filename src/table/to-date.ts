import { instantOf, instantOfDay } from '../platform/time-zone.js';
import type { ColumnType } from '../types/table.js';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec';
const NAMED_ZONES = 'pst -8 pdt -7 mst -7 mdt -6 cst -6 cdt -5 est -5 edt -4';
// XML gives a day a zone too, as in 2026-01-02Z, and it is that day all the same.
const YEAR_FIRST = /^(\d{4})([-/]?)(\d\d)\2(\d\d)(?:[T ](.+)|Z|[+-]\d\d:\d\d)?$/i;
/** 20260102093000 would be the year 2612 as Unix time. Ten digits are Unix seconds whatever they look like. */
const DAY_AND_TIME = /^((?:19|20)\d\d[01]\d[0-3]\d)([0-2]\d[0-5]\d(?:[0-5]\d)?)$/;
/** 202601, 260102, 02012026 and 20260231 are not meant as times in 1970. */
const NO_UNIX_TIME = /^(0\d+|\d{6}|(19|20)\d{6}|\d{3,4}(19|20)\d\d)$/;
const DAY_FIRST = /^(?:[a-z]{3,9},? )?(\d\d?)[ -]([a-z]{3})[a-z]*[ -](\d{4}|\d\d)(?: (.+))?$/i;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d),?([\sT].*)?$/;
/** As .NET, SAP and Xero write it. The milliseconds are in UTC, whatever offset follows. */
const MICROSOFT_DATE = /^\\?\/Date\((-?\d{1,15})(?:[+-]\d{4})?\)\\?\/$/;
const TIME =
  /^(\d\d?)(?::?(\d\d))?(?::?(\d\d)(?:[.,](\d+))?)? ?(?:(?:GMT|UTC)?([+-])(\d\d):?(\d\d)?|([a-z]{1,3}))?(?: \(.*\)|\[.*\])?$/i;

// Below this, a number is rather a year, a spreadsheet's own date, or a 0 that means "never".
const LEAST_UNIX_SECONDS = 100_000;
// As seconds this is the year 5138, and as milliseconds 1973.
const LEAST_UNIX_MS = 1e11;

function fromUnixTime(time: number): number | undefined {
  const size = Math.abs(time);
  if (size < LEAST_UNIX_SECONDS || size >= LEAST_UNIX_MS * 1000) return undefined;
  return size < LEAST_UNIX_MS ? Math.round(time * 1000) : time;
}

/** Midnight of a day in UTC, if the calendar has that day. */
function midnightOf(year: number, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 ? date.getTime() : undefined;
}

/** Two digits are a year from 1950 to 2049, as in RFC 2822. */
const fullYear = (year: string): string => (year.length > 2 ? year : `${Number(year) < 50 ? 20 : 19}${year}`);

function splitDate(text: string): [midnight: number | undefined, time?: string] {
  const iso = YEAR_FIRST.exec(text.replace(DAY_AND_TIME, '$1T$2'));
  if (iso) return [midnightOf(Number(iso[1]), Number(iso[3]), Number(iso[4])), iso[5]];
  const [, day, month = '?', year = '', time] = DAY_FIRST.exec(text) ?? [];
  return [midnightOf(Number(fullYear(year)), MONTHS.split(' ').indexOf(month.toLowerCase()) + 1, Number(day)), time];
}

function hoursAheadIn(zone: string): number {
  if (/^(z|ut|utc|gmt)$/i.test(zone)) return 0;
  const words = NAMED_ZONES.split(' ');
  return Number(words[words.indexOf(zone.toLowerCase()) + 1]);
}

function withTime(midnight: number, time: string, timeZone: string | undefined): number | undefined {
  const [, hour, minute = 0, second = 0, fraction = '', sign, zoneHours, zoneMinutes = 0, zone] = TIME.exec(time) ?? [];
  const seconds = (Number(hour) * 60 + Number(minute)) * 60 + Number(second);
  const isTime = seconds <= 86_400 && Number(minute) < 60 && Number(second) <= 60;
  // Without an offset, nothing here can tell the time in a zone such as [Europe/Oslo].
  if (!isTime || Number(zoneHours) > 18 || (time.endsWith(']') && !sign && !zone)) return undefined;
  const clock = midnight + seconds * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3));
  if (sign) return clock - Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * 60_000;
  return zone ? clock - hoursAheadIn(zone) * 3_600_000 : instantOf(clock, timeZone);
}

/** Reads ISO 8601, RFC 2822, and Unix seconds or milliseconds. `timeZone` is the spreadsheet's, where it is known. */
export function toDate(value: string | number, timeZone: string | undefined): Date | undefined {
  const text = String(value).trim().replace(/\s+/g, ' ');
  const [midnight, time] = splitDate(text);
  let instant: number | undefined;
  if (midnight !== undefined) instant = time ? withTime(midnight, time, timeZone) : instantOfDay(midnight, timeZone);
  else if (/^-?\d+(\.\d+(E\d+)?)?$/.test(text) && !NO_UNIX_TIME.test(text)) instant = fromUnixTime(Number(text));
  return instant === undefined || Number.isNaN(instant) ? undefined : new Date(instant);
}

/** Whether a text starts like 01/02/2026, which countries read differently. */
export const needsOrder = (text: string): boolean => YEAR_LAST.test(text.trim());

function withYearFirst(text: string, type: ColumnType): string {
  const isOrdered = type !== 'date';
  const match = YEAR_LAST.exec(isOrdered ? text.replace(/^(\d\d)(\d\d)((?:19|20)\d\d)$/, '$1/$2/$3') : text);
  const [, first = '', separator, second = '', year = '', rest] = match ?? [];
  // Countries that write dots put the day first. With slashes they differ.
  if (!match || !(isOrdered || (separator === '.' && year.length === 4))) return text;
  const [month, day] = type === 'date(mdy)' ? [first, second] : [second, first];
  return `${fullYear(year)}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${rest ?? ''}`;
}

/** Rewrites for `toDate` the spellings that have one meaning under a date type, such as Jan 31, 2026 9:30 PM. */
export function inStandardForm(text: string, type: ColumnType): string {
  return withYearFirst(text, type)
    .replace(MICROSOFT_DATE, (_, ms) => new Date(Number(ms)).toISOString())
    .replace(/^(?:[a-z]+,? )?([a-z]{3,9})\.? (\d\d?),? (\d{4}),?(?= |$)/i, '$2 $1 $3')
    .replace(
      /\s(0?[1-9]|1[0-2])(:[\d:.]+|)\s?([ap])\.?m\b\.?/i,
      (_, hour, rest, half) => ` ${(hour % 12) + (/p/i.test(half) ? 12 : 0)}${rest}`,
    );
}
