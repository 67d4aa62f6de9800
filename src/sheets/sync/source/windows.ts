import { isDate } from '../../../data/values.js';
import { DAY_MS, now } from '../../../platform/clock.js';
import type { Since } from '../../../types/sheets.js';
import { SETTLING_MS } from './since.js';
import type { Mark } from './source.js';
import { FARTHEST_ZONE_MS, orderOf, type RecordStamp, type Scale, scaleOf } from './stamp.js';

/** What one listing asks for. It is stored. */
export interface Window {
  since?: RecordStamp;
  until?: RecordStamp;
}

export function startOf({ start }: Since): RecordStamp | undefined {
  return isDate(start) ? start.toISOString() : (start ?? undefined);
}

/** A mark may have passed nothing but empty windows, so there are no rows to delete: an earlier `start` must undo it. */
export function coversStart(mark: Mark, since: Since): boolean {
  const [covered, wanted] = [mark.start, startOf(since)].map((stamp) => scaleOf(stamp, since)?.order);
  return covered === undefined || wanted === undefined || covered <= wanted;
}

/** The earliest time to ask for, after a sync that left this mark. `form` is the one that it is sent in. */
function timeAfter(since: Since, mark: Scale, form: Scale): number {
  // An API that filters by day may count its days in any zone.
  const margin = form.kind === 'local time' && mark.kind === 'time' ? FARTHEST_ZONE_MS : 0;
  return mark.order - margin - (since.lookBackDays ?? 0) * DAY_MS;
}

function openWindow(since: Since, mark: Mark | undefined): Window {
  const start = startOf(since);
  const scale = mark && scaleOf(mark.value, since);
  if (!scale || scale.kind === 'counter' || !since.lookBackDays) return { since: mark?.value ?? start };
  const time = timeAfter(since, scale, scale);
  return { since: time < orderOf(start, since) ? start : scale.write(time) };
}

/** What to ask one origin for: everything from its mark on, in windows if the API wants an end too. */
export function windowsFrom(since: Since | undefined, mark: Mark | undefined): Window[] {
  if (!since?.endParam) return [since ? openWindow(since, mark) : {}];
  const form = scaleOf(startOf(since), since) as Scale;
  const scale = mark && scaleOf(mark.value, since);
  const rounded = (time: number): number => (scaleOf(form.write(time), since) as Scale).order;
  const first = Math.max(scale ? rounded(timeAfter(since, scale, form)) : form.order, form.order);
  const last = Math.max(rounded(now()), first);
  // Both ends count, so 31 days reach from the 1st to the 31st.
  const length = (since.windowDays ?? Infinity) * DAY_MS - form.step;
  const windows: Window[] = [];
  // Windows of a single day cannot share their ends.
  for (let from = first; ; from += length || DAY_MS) {
    windows.push({ since: form.write(from), until: form.write(Math.min(from + length, last)) });
    if (from + length >= last) return windows;
  }
}

/** Moves a mark up to an origin's last window if its records all came before that, so empty ones are asked for once. */
export function pastEmptyWindows(
  since: Since,
  mark: Mark | undefined,
  last: RecordStamp,
  startedAt: number,
): Mark | undefined {
  const { order, kind, write } = scaleOf(last, since) as Scale;
  const settledAt = startedAt - SETTLING_MS - (kind === 'local time' ? FARTHEST_ZONE_MS : 0);
  const value = write(Math.min(order, settledAt));
  return orderOf(value, since) > Math.max(orderOf(mark?.value, since), orderOf(mark?.highest, since))
    ? { ...mark, value }
    : mark;
}
