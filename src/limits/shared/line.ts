// Executions that share a limit wait in line, as in Lamport's bakery: each writes a place with the time at which it
// began to wait, and goes when the shared limiter has room for it and for all whose places are older.

import { executionId } from '../../platform/execution.js';
import { mayBeOwnPace } from '../limiter.js';
import { LONGEST_STALL_MS, type Wave } from '../wave.js';
import { SHARED_MEMORY_MS, type SharedLog, type SharedWave } from './log.js';
import { type Demand, type SharedPermit, sharedPermit } from './permit.js';
import { Replayer } from './replay.js';

// A place outlives its holder's next look by this, and is renewed when a quarter of that is left.
const PLACE_GRACE_MS = 2000;
// With more than this left, even a crowd will hear of an announced limit in time from a later answer.
const PLENTY = 200;
// So many executions, so close together, have probably overwritten one another's slots.
const CROWDED_SIZE = 8;
const CROWDED_MS = 100;
// While the line does not move, an execution looks less and less often.
const SLOWER_LOOK_MS = 150;
const SLOWEST_LOOK_MS = 600;

const isEarlier = (time: number, by: string, ownTime: number): boolean =>
  time < ownTime || (time === ownTime && by < executionId());
const hasPassed = ({ accepted, pending }: SharedWave): boolean => accepted > 0 && pending !== 'awaited';

/** One execution's dealings with the line of one account. */
export class Line {
  /** Its own wave, from when it is announced until it is answered. */
  private sending: SharedWave | undefined;
  private readonly replayer = new Replayer();
  private ahead = 0;
  private looksInPlace = 0;
  private last: SharedPermit | undefined;

  constructor(
    private readonly log: SharedLog,
    private readonly account: string,
  ) {}

  get wasCrowded(): boolean {
    const { sentAt = 0 } = this.sending ?? {};
    return (
      this.log.othersWaves(this.account).filter((wave) => Math.abs(wave.sentAt - sentAt) < CROWDED_MS).length >=
      CROWDED_SIZE
    );
  }

  hasOthersPassedSince(time: number): boolean {
    return this.log.othersWaves(this.account).some((wave) => hasPassed(wave) && wave.sentAt > time);
  }

  /** Says how many of the requests may go, and announces those or takes a place. */
  apply(demand: Demand, now: number): SharedPermit {
    const { log, account } = this;
    const { since } = demand;
    const places = log.othersPlaces(account).filter((place) => isEarlier(place.since, place.by, since));
    const ahead = places.reduce((total, { requests }) => total + requests, 0);
    const old = log.places.find((place) => place.account === account);
    this.withdraw();
    this.looksInPlace = ahead > 0 && ahead >= this.ahead ? this.looksInPlace + 1 : 0;
    this.ahead = ahead;
    const permit = sharedPermit(this.replayer, this.withOwn(log.othersWaves(account)), demand, ahead, now);
    if (permit.room === 0 && !permit.isTold)
      permit.until = Math.max(permit.until, now + Math.min(this.looksInPlace * SLOWER_LOOK_MS, SLOWEST_LOOK_MS));
    const { room, until, pauseEnds, isAwaited } = permit;
    const requests = pauseEnds.filter((end) => end <= now).length;
    const mark = { account, by: executionId() };
    if (requests > 0 && room > 0) {
      const wave = { sentAt: now, answeredAt: now, accepted: Math.min(requests, room), refused: 0 };
      this.sending = {
        ...wave,
        ...mark,
        pending: isAwaited ? 'awaited' : 'presumed',
        keepUntil: now + SHARED_MEMORY_MS,
      };
      log.waves.push(this.sending);
    } else if (requests > 0 && until - now < LONGEST_STALL_MS) {
      const isStillGood = old && old.keepUntil > until + PLACE_GRACE_MS / 4;
      log.places.push(isStillGood ? old : { ...mark, since, requests, keepUntil: until + PLACE_GRACE_MS });
    }
    this.last = permit;
    return permit;
  }

  /** After a new read: whether those who announced theirs at the same moment have left room for the announced wave. */
  isConfirmed(demand: Demand): boolean {
    const { sending } = this;
    if (!sending) return true;
    const earlier = this.log
      .othersWaves(this.account)
      .filter(({ sentAt, by }) => isEarlier(sentAt, by, sending.sentAt));
    const { room, pauseEnds } = sharedPermit(this.replayer, this.withOwn(earlier), demand, 0, sending.sentAt);
    return room >= sending.accepted && pauseEnds.every((end) => end <= sending.sentAt);
  }

  /** Fewer requests go than were announced, or none. */
  reduceTo(requests: number): void {
    if (this.sending && requests === 0) this.withdraw();
    else if (this.sending) this.sending.accepted = requests;
  }

  leave(): void {
    this.log.places = this.log.places.filter(({ account }) => account !== this.account);
  }

  /** Notes the outcome. Says whether the others need to hear of it, and whether the crowd's pace caused its refusals. */
  report(wave: Wave, now: number): { isNews: boolean; isOwnPace: boolean } {
    const { log, account } = this;
    const { sentAt = wave.sentAt, pending } = this.sending ?? {};
    this.withdraw();
    // What ends a pause must be kept for as long as what began it.
    const ends = [now + SHARED_MEMORY_MS, this.last?.heldUntil ?? 0, ...(wave.pauses ?? []).map(({ until }) => until)];
    const shared = { ...wave, sentAt, account, by: executionId(), keepUntil: Math.max(...ends) };
    if (wave.accepted + wave.refused > 0) log.waves.push(shared);
    const others = log.othersWaves(account);
    const hasOthers = others.some((other) => now - other.sentAt < LONGEST_STALL_MS);
    const runsLow = (wave.allowances ?? []).some(({ remaining }) => remaining < (hasOthers ? PLENTY : 1));
    const passedAt = others.filter(hasPassed).map((other) => other.sentAt);
    passedAt.sort((a, b) => a - b);
    return { isNews: wave.refused > 0 || pending === 'awaited' || runsLow, isOwnPace: mayBeOwnPace(wave, passedAt) };
  }

  private withdraw(): void {
    this.log.waves = this.log.waves.filter((wave) => wave !== this.sending);
    this.sending = undefined;
    this.leave();
  }

  /** Adds this execution's waves to the others'. One that is alone gets none, since its own limiter paces it. */
  private withOwn(others: SharedWave[]): SharedWave[] {
    const own = this.log.waves.filter((wave) => wave.account === this.account && wave !== this.sending);
    return others.length > 0 ? [...others, ...own] : [];
  }
}
