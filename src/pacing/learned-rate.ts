import { secondHand } from '../retry/failure.js';
import { type Governor, type Hold, NO_HOLD, type Report } from './governor.js';

const SAFETY_MARGIN = 0.92;
const GROWTH_PER_SECOND = 0.01;
const FIRST_STALL_MS = 250;
const LONGEST_STALL_MS = 8000;
const SHORTEST_WAVE_MS = 250;
const SHORTEST_CALM_MS = 15_000;
const RARE_REFUSALS = 0.2;

/**
 * For an origin that refuses without a word. From one recovery to the next is one turn of its limit, so what it
 * accepted in that time is its rate. Requests are spaced to just under that, and the rate creeps up again.
 */
export class LearnedRate implements Governor {
  hold: Hold = NO_HOLD;
  /** Requests a millisecond. */
  private rate = Infinity;
  /** The last rate that was learned under heavy refusal, when the limit surely was the cause. */
  private provenRate = 0;
  private refusedShare = 0;
  private cycle: { start: number; accepted: number } | undefined;
  private stall: { start: number; waves: number } | undefined;
  private longestStallMs = 0;
  private waveMs = SHORTEST_WAVE_MS;
  private paidUntil = 0;

  room(now: number): number {
    if (this.stall) return 1;
    return Math.max(Math.floor(this.rateAt(now) * Math.min(now - this.paidUntil, this.waveMs * 1.5)), 1);
  }

  observe({ answered, refusals, repeatedRefusals, sentAt, now }: Report): void {
    const bare = refusals.filter(({ retryAt }) => retryAt === undefined);
    const accepted = answered - refusals.length;
    this.cycle ??= { start: sentAt, accepted: 0 };
    this.waveMs = Math.max(now - sentAt, SHORTEST_WAVE_MS);
    this.refusedShare += (bare.length / answered - this.refusedShare) * (1 - 0.97 ** answered);

    // A request that is refused again while others pass says nothing about the rate.
    if (bare[0] && (accepted === 0 || bare.length > repeatedRefusals)) {
      this.cycle.accepted += accepted;
      this.stall ??= { start: now, waves: 0 };
      const wait = Math.min(FIRST_STALL_MS * 2 ** this.stall.waves++, LONGEST_STALL_MS);
      this.hold = { until: now + wait, cause: secondHand(bare[0]) };
      return;
    }
    if (this.stall) this.learn(this.cycle.accepted, sentAt - this.cycle.start, sentAt - this.stall.start, sentAt);
    this.cycle.accepted += accepted;
    const rate = this.rateAt(now);
    this.paidUntil = Math.max(this.paidUntil, sentAt - this.waveMs * 1.5) + answered / rate;
    this.hold = rate === Infinity ? NO_HOLD : { until: this.paidUntil + 1 / rate };
  }

  private learn(accepted: number, cycleMs: number, stallMs: number, now: number): void {
    this.stall = undefined;
    this.cycle = { start: now, accepted: 0 };
    this.paidUntil = now;
    if (accepted === 0) return;
    this.longestStallMs = Math.max(this.longestStallMs, stallMs);
    const measured = (SAFETY_MARGIN * accepted) / Math.max(cycleMs, 1000);
    if (this.provenRate === 0 || this.refusedShare > RARE_REFUSALS) this.provenRate = measured;
    // Refusals that strike at random, whatever the rate, must not bring the batch to a crawl.
    this.rate = Math.max(measured, this.provenRate * 0.7);
  }

  /** Grows slowly at first, and fast once a whole turn of the limit has passed without a refusal. */
  private rateAt(now: number): number {
    const calmMs = now - (this.cycle?.start ?? now);
    const turns = calmMs / Math.max(SHORTEST_CALM_MS, this.longestStallMs * 4);
    return this.rate * (1 + (GROWTH_PER_SECOND * SHORTEST_CALM_MS * turns) / 1000 + turns ** 4);
  }
}
