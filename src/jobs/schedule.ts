import { DAY_MS, HOUR_MS, MINUTE_MS, now } from '../platform/clock.js';
import { offsetAt } from '../platform/time-zone.js';
import type { Scheduled } from '../types/sheets.js';

/** Runs that are this far apart come from a daily or weekly trigger. */
export const RARE_RUNS_MS = 12 * HOUR_MS;

// A trigger fires a little early or late, so a run that is early by this much counts as on time. The slack stays below
// the gap between runs, or each day's work would start one run earlier than the day before.
const DAILY_TRIGGER_SLACK_MS = HOUR_MS;
const LONGEST_SLACK_MS = 45_000;
const SLACK_SHARE = 0.1;

/** Milliseconds after midnight, for a time such as `03:00`. */
export function parseTimeOfDay(text: unknown): number | undefined {
  const [, hours, minutes] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(typeof text === 'string' ? text.trim() : '') ?? [];
  return hours === undefined ? undefined : Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS;
}

/** When work that has been done is due again: by `everySeconds`, by `dailyAt`, or never. */
export class Schedule {
  private readonly everyMs: number | undefined;
  private readonly dailyAtMs: number | undefined;

  constructor(
    { everySeconds, dailyAt }: Scheduled,
    private readonly timeZone: () => string,
  ) {
    this.everyMs = everySeconds === undefined ? undefined : everySeconds * 1000;
    this.dailyAtMs = parseTimeOfDay(dailyAt);
  }

  get isSet(): boolean {
    return this.everyMs !== undefined || this.dailyAtMs !== undefined;
  }

  /** Whether work that began at `startedAt` is due again at the time `at`. */
  isDue(startedAt: number, sinceLastRunMs: number, at = now()): boolean {
    if (this.dailyAtMs !== undefined) return this.dayOf(at, this.dailyAtMs) > this.dayOf(startedAt, this.dailyAtMs);
    if (this.everyMs === undefined) return false;
    return at < startedAt || at - startedAt >= this.everyMs - slackOf(this.everyMs, sinceLastRunMs);
  }

  /**
   * When work that begins now fell due, given when the work before it did. Counting the next period from there keeps a
   * late start from making every later one late.
   */
  dueTimeAfter(previous: number | undefined, sinceLastRunMs: number): number {
    const { everyMs } = this;
    if (!everyMs || previous === undefined) return now();
    const periods = Math.floor((now() - previous + slackOf(everyMs, sinceLastRunMs)) / everyMs);
    return Math.min(previous + periods * everyMs, now());
  }

  /** Numbers the days, each of which begins at `dailyAt` on the spreadsheet's clock. */
  private dayOf(instant: number, dailyAtMs: number): number {
    return Math.floor((instant + offsetAt(instant, this.timeZone()) - dailyAtMs) / DAY_MS);
  }
}

function slackOf(everyMs: number, sinceLastRunMs: number): number {
  return sinceLastRunMs >= RARE_RUNS_MS ? DAILY_TRIGGER_SLACK_MS : Math.min(everyMs * SLACK_SHARE, LONGEST_SLACK_MS);
}
