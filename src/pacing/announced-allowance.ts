import type { Allowance } from '../retry/allowance.js';
import { pausedUntil } from '../retry/failure.js';
import { type Governor, type Hold, NO_HOLD, type Report } from './governor.js';

const WAIT_WITHOUT_RESET_MS = 1000;

/** Of equally tight ones, the one that lasts longest. */
export function tightestOf(allowances: Allowance[]): Allowance {
  return allowances.reduce((a, b) => ((b.remaining - a.remaining || (a.resetMs ?? 0) - (b.resetMs ?? 0)) < 0 ? b : a));
}

/** Sends no more than the response headers say is left, and waits for the reset when nothing is. */
export class AnnouncedAllowance implements Governor {
  hold: Hold = NO_HOLD;
  private remaining = Infinity;
  /** The most that was left at any time since the last reset: what the next one should bring. */
  private replenishment = 1;

  room(): number {
    return Math.max(Math.floor(this.remaining), 1);
  }

  observe({ allowances, answered, now }: Report): void {
    if (allowances.length === 0) {
      this.remaining = Infinity;
      return;
    }
    const lowest = tightestOf(allowances);
    // Far higher counts come from after a reset that fell within the wave, or from another limit of the same origin.
    const elsewhere = allowances.filter(({ remaining }) => remaining >= lowest.remaining + answered);
    const tightest = lowest.remaining < 1 && elsewhere.length > 0 ? tightestOf(elsewhere) : lowest;
    this.replenishment = Math.max(this.replenishment, ...allowances.map(({ remaining }) => remaining + 1));
    // A request that was answered without the headers may still have been counted.
    this.remaining = tightest.remaining - (answered - allowances.length);
    if (tightest.remaining >= 1) return;

    const until = now + (tightest.resetMs ?? WAIT_WITHOUT_RESET_MS);
    this.hold = { until, cause: pausedUntil(until) };
    this.remaining = tightest.resetMs === undefined ? 1 : this.replenishment;
    this.replenishment = 1;
  }
}
