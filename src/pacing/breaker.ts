import { type Failure, isRefusal, secondHand } from '../retry/failure.js';
import { type Governor, type Hold, latestHint, NO_HOLD, type Report, SHORT_HINT_MS } from './governor.js';

const FAILURES_THAT_OPEN = 5;
const PROBES = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;
const LASTING_OUTAGE_MS = 40_000;
// Long enough for a limit per minute to turn over twice.
const LASTING_REFUSAL_MS = 130_000;
const FEWEST_ROUNDS = 3;

/** When everything fails, only a few probes go out, ever more rarely, until one passes or the outage has lasted. */
export class Breaker implements Governor {
  hold: Hold = NO_HOLD;
  /** Set once the origin is given up. */
  verdict: Failure | undefined;
  private failuresInARow = 0;
  private outage: { since: number; rounds: number } | undefined;

  get isProbing(): boolean {
    return this.outage !== undefined;
  }

  room(): number {
    return this.outage ? PROBES : Infinity;
  }

  observe({ answered, setbacks, hasUnsent, now }: Report): void {
    const [failure] = setbacks;
    if (!failure || setbacks.length < answered) {
      this.failuresInARow = 0;
      this.outage = undefined;
      return;
    }
    this.failuresInARow += answered;
    // With nothing unsent there is nothing to spare, and each request just uses up its own attempts.
    if (!this.outage && (this.failuresInARow < FAILURES_THAT_OPEN || !hasUnsent)) return;
    this.outage ??= { since: now, rounds: 0 };
    const { since, rounds } = this.outage;
    this.outage.rounds++;

    const refused = isRefusal(failure);
    const cause: Failure = { ...secondHand(failure), reason: refused ? 'refused' : 'outage' };
    if (rounds >= FEWEST_ROUNDS && now - since >= (refused ? LASTING_REFUSAL_MS : LASTING_OUTAGE_MS)) {
      this.verdict = cause;
    }
    // The first probes go at once: the requests so far may be the only broken ones.
    const hint = latestHint(setbacks);
    const backoff = rounds === 0 ? 0 : Math.min(FIRST_WAIT_MS * 2 ** (rounds - 1), LONGEST_WAIT_MS);
    const heedsHint = rounds > 0 || hint - now <= SHORT_HINT_MS;
    this.hold = { until: heedsHint && hint > now ? hint : now + backoff, cause };
  }
}
