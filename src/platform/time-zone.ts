import { HOUR_MS } from './clock.js';

/** Sheets names a zone that it does not know by its offset, and `Intl` refuses such names. */
const FIXED_ZONE = /^GMT([+-])(\d\d?):?(\d\d)?$/;

const formats = new Map<string, Intl.DateTimeFormat>();

/** How far a zone's clocks are ahead of UTC at an instant. Without a zone, the script's own. */
export function offsetAt(instant: number, timeZone: string | undefined): number {
  if (!timeZone) return -new Date(instant).getTimezoneOffset() * 60_000;
  const [, sign, hours, minutes = 0] = FIXED_ZONE.exec(timeZone) ?? [];
  if (sign) return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  const fields = { day: 'numeric', hour: 'numeric', minute: 'numeric', second: 'numeric' } as const;
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone, hour12: false, ...fields });
  formats.set(timeZone, format);
  const [day = 0, hour = 0, minute = 0, second = 0] = (format.format(instant).match(/\d+/g) ?? []).map(Number);
  const utc = new Date(instant);
  const ahead =
    (((hour % 24) - utc.getUTCHours()) * 60 + minute - utc.getUTCMinutes()) * 60 + second - utc.getUTCSeconds();
  return ahead * 1000 - (day === utc.getUTCDate() ? 0 : Math.sign(ahead) * 24 * HOUR_MS);
}

/** The instant at which a zone's clocks show what UTC's show at `clock`. A time that is skipped moves forward. */
export function instantOf(clock: number, timeZone: string | undefined): number {
  const before = clock - offsetAt(clock - 24 * HOUR_MS, timeZone);
  const after = clock - offsetAt(before, timeZone);
  return after + offsetAt(after, timeZone) === clock ? after : before;
}

/**
 * An instant that shows as the day that starts at `midnight` in UTC. Where the spreadsheet's zone is unknown, 10:00 UTC
 * is that day from Hawaii to New Zealand in summer. Only for the few islands beyond is the script's zone trusted.
 */
export function instantOfDay(midnight: number, timeZone: string | undefined): number {
  if (timeZone) return instantOf(midnight, timeZone);
  const instant = midnight + 10 * HOUR_MS;
  const shown = new Date(instant).getDate() === new Date(midnight).getUTCDate();
  return shown ? instant : instantOf(midnight + 12 * HOUR_MS, undefined);
}
