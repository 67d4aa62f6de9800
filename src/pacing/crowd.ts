import { tryParseJson } from '../data/json.js';
import type { Pause } from './pauses.js';

// Executions that are refused leave notices in the cache. There are several slots for one account, because with one
// entry and no lock, simultaneous writers would erase each other's evidence.

export const NOTICE_SLOTS = 16;
/** How long a notice still says something about the crowd after its pause has ended. */
export const CROWD_MEMORY_SECONDS = 30;

const FORMAT = 1;
const SMALLEST_CROWD = 3;
const SPREAD_PER_MEMBER_MS = 350;
const SMALLEST_SPREAD_MS = 1000;
const LARGEST_SPREAD_MS = 30_000;
const SPREAD_GROWTH = 1.15;
const SPREAD_FADE_MS = 8000;

export interface Notice extends Pause {
  /** The execution that was refused, and when. */
  by: string;
  at: number;
  /** Over how long the crowd should spread its requests, as that execution saw it. */
  spreadMs: number;
}

export function writeNotice(notice: Notice): string {
  return JSON.stringify({ format: FORMAT, ...notice });
}

export function readNotice(text: string | undefined): Notice | undefined {
  const notice = tryParseJson(text) as (Notice & { format: number }) | null | undefined;
  const isWhole = notice?.format === FORMAT && [notice.until, notice.at, notice.spreadMs].every(Number.isFinite);
  return isWhole && String(notice.path).startsWith('/') ? notice : undefined;
}

/**
 * Over how long executions should spread their requests. It starts from the number that were refused, grows with each
 * refusal that follows, and fades while there is none. An execution that is alone gets no spread.
 */
export function crowdSpreadMs(notices: Notice[], self: string, now: number): number {
  const fade = ({ at }: Notice): number => Math.exp(-Math.max(now - at, 0) / SPREAD_FADE_MS);
  const others = [...new Map(notices.filter(({ by }) => by !== self).map((notice) => [notice.by, notice])).values()];
  const surprised = others.filter(({ spreadMs }) => spreadMs === 0);
  const fromCount = surprised.length < SMALLEST_CROWD ? [] : surprised.map((one) => SPREAD_PER_MEMBER_MS * fade(one));
  return Math.max(
    fromCount.reduce((sum, share) => sum + share, 0),
    ...others.map((notice) => notice.spreadMs * fade(notice)),
  );
}

/** The spread to pass on after being refused in spite of `spreadMs`. A repeated refusal shows a worse overload. */
export function widenSpread(spreadMs: number, refusals: number): number {
  return Math.round(Math.min(spreadMs * SPREAD_GROWTH ** refusals, LARGEST_SPREAD_MS));
}

/** The spread for those who wait out the pause of another execution. However long it lasts, the crowd is still there. */
export function wakingSpreadMs(notices: Notice[], self: string): number {
  const others = notices.filter(({ by }) => by !== self);
  if (others.length === 0) return 0;
  return Math.max(crowdSpreadMs(others, self, Math.max(...others.map(({ at }) => at))), SMALLEST_SPREAD_MS);
}
