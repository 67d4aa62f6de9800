import { pausedUntil } from '../retry/failure.js';
import { type Governor, type Hold, latestHint, NO_HOLD, type Report, SHORT_HINT_MS } from './governor.js';
import { isVague } from './learned-rate.js';
import { PATHS_THAT_PROVE_A_SHARED_LIMIT } from './pauses.js';

/**
 * For an origin that only says when to come back. What it accepted between two such refusals is its likely allowance:
 * that many go at full speed, and then small waves feel for the limit.
 */
export class HintedWindow implements Governor {
  hold: Hold = NO_HOLD;
  private allowance = Infinity;
  private accepted = 0;
  private windowEnds = 0;

  room(now: number): number {
    const left = now < this.windowEnds ? 0 : this.allowance - this.accepted;
    // The further past the estimate, the less it is worth.
    return Math.max(left, Math.floor(-left / 4), now < this.windowEnds ? this.accepted : 0, this.smallestWave());
  }

  observe({ answered, refusals, repeatedRefusals, now }: Report): void {
    this.accepted += answered - refusals.length;
    const until = latestHint(refusals);
    const isOneStubbornRequest = repeatedRefusals === refusals.length && refusals.length < answered;
    if (until <= now || isOneStubbornRequest) return;
    if (until - now <= SHORT_HINT_MS) this.hold = { until, cause: pausedUntil(until) };
    if (refusals.every((refusal) => isVague(refusal, now))) return;
    this.allowance = this.accepted + (now < this.windowEnds ? this.allowance : 0);
    this.accepted = 0;
    this.windowEnds = until;
  }

  private smallestWave(): number {
    return Math.min(PATHS_THAT_PROVE_A_SHARED_LIMIT, Math.max(Math.ceil(this.allowance / 4), 1));
  }
}
