import type { Allowance } from '../retry/allowance.js';
import type { Failure } from '../retry/failure.js';

/** How one origin answered one wave of requests. */
export interface Report {
  sentAt: number;
  now: number;
  /** How many requests got an answer, or failed on their own. */
  answered: number;
  /** The failures that may clear. A 404 is not among them: it shows a server at work. */
  setbacks: Failure[];
  /** The setbacks that are rate limits. */
  refusals: Failure[];
  /** How many of the refusals met a request that had been refused before. */
  repeatedRefusals: number;
  /** The tightest allowance that each response announced. */
  allowances: Allowance[];
  /** Whether requests remain that were never sent. */
  hasUnsent: boolean;
}

/** A time before which nothing goes to an origin. */
export interface Hold {
  until: number;
  /** What to tell a request that cannot wait so long. Mere pacing has no cause. */
  cause?: Failure;
}

/** One reason to go slower. Governors are told the time; they neither read the clock nor wait. */
export interface Governor {
  hold: Hold;
  /** How many requests the next wave may have, once the hold is over. At least 1. */
  room(now: number): number;
  observe(report: Report): void;
}

export const NO_HOLD: Hold = { until: 0 };

/** A longer hint may concern one path only, so it does not hold the whole origin without more evidence. */
export const SHORT_HINT_MS = 5000;

export function latestHint(failures: Failure[]): number {
  return Math.max(0, ...failures.map(({ retryAt }) => retryAt ?? 0));
}
