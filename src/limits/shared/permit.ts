import { likeliest, turnOf } from '../estimator/model.js';
import { chanceToPass } from '../estimator/schedule.js';
import { type Limiter, type Permit, pathPermit, permit } from '../limiter.js';
import { commonScope, pauseEnd } from '../pauses.js';
import { type Rate, roomUnder, type SendLog, turnUnder } from '../send-log.js';
import { sizeForNewCrowd } from '../wave-size.js';
import type { SharedWave } from './log.js';
import type { Replayer } from './replay.js';

// An API may relent, or a plan be raised, long before the time that it named.
const RETEST_PAUSE_MS = 300_000;
// How often to look while the turn hangs on another execution's answer, and how much less often further back.
const POLL_MS = 120;
const POLL_MS_PER_PLACE = 60;
// Those ahead may leave, or find that the limit is higher, so the front of the line never sleeps for long.
const UNCHECKED_MS_PER_PLACE = 250;
// A request that is less likely to pass must not be taken for accepted before its answer has come.
const SAFE_TO_PRESUME = 0.8;
// From when a request is announced until it has surely reached the server.
const ARRIVES_WITHIN_MS = 300;

/** Requests for one account that are ready to go. */
export interface Demand {
  /** When they began to wait. */
  since: number;
  /** The path of each. */
  scopes: string[];
  stated?: Rate;
}

/** With no room, `until` is when to look again. */
export interface SharedPermit extends Permit {
  /** For each request, when its path's pause ends. */
  pauseEnds: number[];
  /** The others will wait to hear how the requests fare. */
  isAwaited: boolean;
  /** Until when the account is held, in whole or on these paths. */
  heldUntil: number;
}

function arrivalsOf(waves: SharedWave[]): SendLog {
  const times = waves.flatMap(({ accepted, refused, sentAt }) =>
    Array(accepted + refused).fill(sentAt + ARRIVES_WITHIN_MS),
  );
  return times.sort((a, b) => a - b);
}

function isLongUntested(waves: SharedWave[], now: number): boolean {
  const refusalTimes = waves.filter(({ refused }) => refused > 0).map(({ sentAt }) => sentAt);
  return refusalTimes.length > 0 && now - Math.max(...refusalTimes) > RETEST_PAUSE_MS;
}

/** When the likeliest limit lets a request through that has so many `ahead` of it. */
function likelyTurn({ estimate, isStalled }: Limiter, now: number, ahead: number): number {
  return estimate && !isStalled ? turnOf(likeliest(estimate.models), estimate.logs, now, ahead) : now;
}

/** What the shared log allows a demand with so many requests `ahead` of it in line. */
export function sharedPermit(
  replayer: Replayer,
  waves: SharedWave[],
  { scopes, stated }: Demand,
  ahead: number,
  now: number,
): SharedPermit {
  // Nearly always nobody has met a limit, and there is nothing to learn.
  const hasNews = waves.some(({ refused, allowances }) => refused > 0 || allowances?.length);
  const { limiter, awaited } = replayer.replay(hasNews ? waves : [], now);
  const { estimate, isStalled } = limiter;
  const allowed = permit(limiter, now, () => commonScope(scopes), estimate ? limiter.waveSize : Infinity);
  // A limit that holds all the requests is waited for in line.
  const pauseEnds = scopes.map((scope) =>
    allowed.room > 0 ? pathPermit(limiter, now, () => scope).until : pauseEnd(limiter.pauses, scope),
  );
  const heldUntil = Math.max(allowed.until, ...pauseEnds);
  const isInDoubt =
    estimate !== undefined && chanceToPass(estimate, now, ahead + awaited + scopes.length) < SAFE_TO_PRESUME;
  const isAwaited = isStalled || isInDoubt || limiter.announced.length > 0;
  const facts = { pauseEnds, isAwaited, heldUntil };

  if (heldUntil > now && awaited === 0 && isLongUntested(waves, now)) {
    return { ...facts, room: 1, until: now, pauseEnds: scopes.map(() => 0), isAwaited: true };
  }

  const arrivals = stated ? arrivalsOf(waves) : [];
  const room = Math.min(
    hasNews ? allowed.room - awaited : sizeForNewCrowd(waves, now),
    stated ? roomUnder(arrivals, stated, now) : Infinity,
  );
  if (room > ahead) return { ...facts, room: room - ahead, until: now };

  const turn = Math.max(
    likelyTurn(limiter, now, ahead + awaited),
    stated ? turnUnder(arrivals, stated, now, ahead) : now,
  );
  const checkAt = Math.max(Math.min(turn, now + (ahead + 1) * UNCHECKED_MS_PER_PLACE), allowed.until);
  const until = checkAt > now ? checkAt : now + POLL_MS + POLL_MS_PER_PLACE * Math.max(ahead - limiter.waveSize, 0);
  return { ...facts, room: 0, until, isTold: (allowed.isTold || isStalled) && until === allowed.until };
}
