import { type Failure, secondHand } from '../retry/failure.js';
import { type Governor, type Hold, NO_HOLD, type Report } from './governor.js';

// Retry-After comes in whole seconds, so one as short as this says little about the limit.
const VAGUE_HINT_MS = 2000;
const SAFETY_MARGIN = 0.92;
const CUT_AFTER_A_BRIEF_STALL = 0.85;
const GROWTH_PER_TURN = 0.1;
const FIRST_STALL_MS = 250;
const LONGEST_STALL_MS = 5000;
const SHORTEST_WAVE_MS = 250;
const TURN_PER_LESSON_MS = 4000;
const USUAL_TURN_MS = 20_000;
const RARE_REFUSALS = 0.2;

export function isVague({ retryAt }: Failure, now: number): boolean {
  return retryAt === undefined || retryAt - now <= VAGUE_HINT_MS;
}

/**
 * For an origin that refuses without a useful word. From one recovery to the next is a cycle of its limit, so what it
 * accepted in that time is its rate. Requests are spaced to just under that, and the rate creeps up again.
 */
export class LearnedRate implements Governor {
  hold: Hold = NO_HOLD;
  /** Requests a millisecond, at the start of the cycle. */
  private rate = Infinity;
  /** The last rate that was learned under heavy refusal, when the limit surely was the cause. */
  private provenRate = 0;
  private refusedShare = 0;
  private cycle: { start: number; accepted: number } | undefined;
  private stall: { start: number; waves: number } | undefined;
  private lessons = 0;
  private longestStallMs = 0;
  private waveMs = SHORTEST_WAVE_MS;
  private paidUntil = 0;

  get isProbing(): boolean {
    return this.stall !== undefined;
  }

  room(now: number): number {
    if (this.stall) return 1;
    const rate = this.rateAt(now);
    return Math.max(Math.floor(rate * Math.min(now - this.paidUntil, this.savedUpMs(rate))), 1);
  }

  observe({ answered, refusals, repeatedRefusals, sentAt, now }: Report): void {
    const vague = refusals.filter((refusal) => isVague(refusal, now));
    const accepted = answered - refusals.length;
    this.cycle ??= { start: sentAt, accepted: 0 };
    this.waveMs = Math.max(now - sentAt, SHORTEST_WAVE_MS);
    this.refusedShare += (vague.length / answered - this.refusedShare) * (1 - 0.985 ** answered);

    // A request that is refused again may be the only one, and a stray refusal at full speed may be chance.
    const tolerated = repeatedRefusals + (this.rate === Infinity ? answered * RARE_REFUSALS : 0);
    if (vague[0] && (this.stall || vague.length > tolerated)) {
      this.cycle.accepted += accepted;
      this.stall ??= { start: now, waves: 0 };
      const wait = Math.min(FIRST_STALL_MS * 1.5 ** this.stall.waves++, LONGEST_STALL_MS);
      this.hold = { until: now + wait, cause: secondHand(vague[0]) };
      return;
    }
    if (this.stall) this.learn(this.cycle, this.stall.start, sentAt);
    this.cycle.accepted += accepted;
    const rate = this.rateAt(now);
    this.paidUntil = Math.max(this.paidUntil, sentAt - this.savedUpMs(rate)) + answered / rate;
    this.hold = rate === Infinity ? NO_HOLD : { until: this.paidUntil + 1 / rate };
  }

  /** How much unused time may be spent at once: enough to make up for a slow wave, and for one request at least. */
  private savedUpMs(rate: number): number {
    return this.waveMs * 1.5 + 1 / rate;
  }

  private learn({ start, accepted }: { start: number; accepted: number }, stalledAt: number, now: number): void {
    const refusedRate = this.rateAt(stalledAt);
    this.stall = undefined;
    this.cycle = { start: now, accepted: 0 };
    this.paidUntil = now;
    if (accepted === 0) return;
    this.lessons++;
    this.longestStallMs = Math.max(this.longestStallMs, now - stalledAt);
    const measured = (SAFETY_MARGIN * accepted) / Math.max(now - start, 1000);
    if (this.provenRate === 0 || this.refusedShare > RARE_REFUSALS) this.provenRate = measured;
    // If the rate held for most of the cycle, it was nearly right, and the cycle's average is too low.
    const wasNearlyRight = refusedRate < Infinity && stalledAt - start > 3 * (now - stalledAt);
    const cut = wasNearlyRight ? Math.min(refusedRate * CUT_AFTER_A_BRIEF_STALL, measured * 1.5) : 0;
    // Refusals that strike at random, whatever the rate, must not bring the batch to a crawl.
    this.rate = Math.max(measured, cut, this.provenRate * 0.7);
  }

  /** Grows slowly at first, and fast once a whole turn has passed without a refusal. Early lessons fade sooner. */
  private rateAt(now: number): number {
    const turnMs = Math.max(Math.min((this.lessons + 1) * TURN_PER_LESSON_MS, USUAL_TURN_MS), this.longestStallMs * 4);
    const turns = (now - (this.cycle?.start ?? now)) / turnMs;
    return this.rate * (1 + GROWTH_PER_TURN * turns + turns ** 4);
  }
}
