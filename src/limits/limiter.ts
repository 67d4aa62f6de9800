// All that is known of one account's rate limits. It is plain data, and reads no clock. `observe` learns from a wave, and
// `permit` gives the strictest of:
//
//   announced.ts    what the headers say is left
//   estimator/      what the refusals show, where the headers do not explain them
//   pauses.ts       the waits that the server has named
//   wave-size.ts    slow start, where none of these sets a pace

import { type Announced, announcedRoom, announcedTurn, explainsRefusal, withAnnouncements } from './announced.js';
import { countWave, firstEstimate, hasMetLimit, learn } from './estimator/estimate.js';
import { type Estimate, roomAt, scheduleOf } from './estimator/schedule.js';
import { type PathPause, pauseEnd, withoutPausesOver, withPauses } from './pauses.js';
import { median, type SendLog } from './send-log.js';
import { comeBackAt, LONGEST_STALL_MS, SHORT_WAIT_MS, type Wave, waitMsOf } from './wave.js';
import { FIRST_WAVE, sizeAfterWave } from './wave-size.js';

export interface Limiter {
  log: SendLog;
  announced: Announced[];
  /** Made at the first refusal, so that a healthy API costs nothing. */
  estimate?: Estimate;
  pauses: PathPause[];
  /** The server has said to send nothing before this. */
  heldUntil: number;
  /** The whole of the last wave was refused, and no header said why. */
  isStalled: boolean;
  waveSize: number;
  /** It is built from the log that executions share. */
  isShared: boolean;
}

/** Either room for some requests now, or none until a time. */
export interface Permit {
  room: number;
  until: number;
  /** The wait is the server's word, not our estimate. */
  isTold?: boolean;
}

// Errors that go on for longer are an outage, which no slower pace would end.
const LONGEST_DOUBTFUL_STALL_MS = 3000;
/** Fewer requests than this are too few to have caused a server error. */
export const FEWEST_THAT_OVERLOAD = 5;

// The usual gap between two accepted requests is the median of the last so many, which a stall does not raise.
const RECENT_GAPS = 100;
const LONGEST_QUIET_MS = 5000;
// At a faster pace, one request more or less makes no difference.
const SHORTEST_QUIET_MS = 200;
// A long stall can make the estimate forget a limit per second. This is enough to empty one.
const QUIET_BEFORE_LAST_ATTEMPT_MS = 1100;

export function createLimiter(isShared = false): Limiter {
  return { log: [], announced: [], pauses: [], heldUntil: 0, isStalled: false, waveSize: FIRST_WAVE, isShared };
}

/** Our own pace can only be the cause of refusals that follow something accepted. */
export function mayBeOwnPace({ sentAt, refused, isDoubtful }: Wave, accepted: SendLog): boolean {
  const quietMs = sentAt - (accepted[accepted.length - 1] ?? -Infinity);
  if (!isDoubtful) return refused > 0 && quietMs < LONGEST_STALL_MS;
  return quietMs < LONGEST_DOUBTFUL_STALL_MS && accepted.length + refused >= FEWEST_THAT_OVERLOAD;
}

/** Takes in the limits that the wave's answers announced, and the waits that they named. */
function applyHeaders(limiter: Limiter, wave: Wave): { isAnnounced: boolean; holdsAll: boolean } {
  const { sentAt, answeredAt, accepted, refused, isDoubtful, scope } = wave;
  limiter.announced = withAnnouncements(limiter.announced, wave, limiter.log);
  if (accepted > 0 && scope) limiter.pauses = withoutPausesOver(limiter.pauses, scope, sentAt);
  limiter.pauses = withPauses(limiter.pauses, wave.pauses ?? [], answeredAt);

  const isAnnounced = refused > 0 && explainsRefusal(limiter.announced, wave);
  // A longer wait holds the other paths only where a limit that they share has been seen.
  const isCommon = !isDoubtful && (isAnnounced || hasMetLimit(limiter));
  const holdsAll = waitMsOf(wave) <= (isCommon ? LONGEST_STALL_MS : SHORT_WAIT_MS);
  if (holdsAll) limiter.heldUntil = Math.max(limiter.heldUntil, comeBackAt(wave));
  return { isAnnounced, holdsAll };
}

function updateEstimate(limiter: Limiter, wave: Wave, isEvidence: boolean): void {
  const { log, isShared } = limiter;
  if (isEvidence) limiter.estimate ??= firstEstimate(log.slice(0, log.length - wave.accepted), wave, isShared);
  const { estimate } = limiter;
  if (!estimate) return;
  if (wave.isPresumed) countWave(estimate, wave);
  else if (isEvidence) learn(estimate, wave);
  else if (wave.accepted > 0) learn(estimate, { ...wave, refused: 0 });
}

/** Learns from a wave. Gives whether our own pace may be the cause of its refusals. */
export function observe(limiter: Limiter, wave: Wave): boolean {
  const { sentAt, accepted, refused, isDoubtful } = wave;
  limiter.waveSize = sizeAfterWave(limiter.waveSize, wave, limiter.isShared);
  for (let at = 0; at < accepted; at++) limiter.log.push(sentAt);
  const { isAnnounced, holdsAll } = applyHeaders(limiter, wave);

  const isOwnPace = mayBeOwnPace(wave, limiter.log);
  // A request that is refused for reasons unknown has its own backoff, but a crowd must not all probe at once.
  const holdsCrowd = limiter.isShared && refused > 0 && !isDoubtful && holdsAll;
  // No model explains a longer wait. It becomes a pause.
  const isEvidence = !isAnnounced && (isOwnPace ? waitMsOf(wave) <= LONGEST_STALL_MS : holdsCrowd);
  updateEstimate(limiter, wave, isEvidence);
  limiter.isStalled = isEvidence && accepted === 0;
  return isOwnPace;
}

/** Refusals that no answer has followed may have been their URLs' own, and must not slow the next call. */
export function forgetStall(limiter: Limiter): void {
  if (limiter.isStalled) Object.assign(limiter, { estimate: undefined, waveSize: FIRST_WAVE, isStalled: false });
}

/** `scope` gives what the requests' paths have in common. `waveSize` is the room where no limit has been announced or met. */
export function permit(limiter: Limiter, now: number, scope: () => string, waveSize = Infinity): Permit {
  const { log, estimate } = limiter;
  let [room, toldUntil] = [Infinity, limiter.heldUntil];
  for (const announced of limiter.announced) {
    const coversAll = scope().startsWith(announced.scope);
    if (announced.isLocal && !coversAll) continue;
    const left = announcedRoom(announced, log, now);
    const turn = left > 0 ? 0 : announcedTurn(announced, log, now);
    if (coversAll || turn - now <= SHORT_WAIT_MS) toldUntil = Math.max(toldUntil, turn);
    room = Math.min(room, Math.max(left, 1));
  }
  const until = Math.max(toldUntil, estimate ? scheduleOf(estimate).at : 0);
  if (until > now) return { room: 0, until, isTold: until === toldUntil };
  if (estimate) room = Math.min(room, roomAt(estimate, now, waveSize));
  return { room: room === Infinity ? waveSize : room, until: now };
}

/**
 * The time that is safest for one request, whichever model is right: when nothing has been sent for twice the usual gap between
 * accepted requests. Once there has been a long stall, a last attempt waits at least a second. Unset if no limit is being
 * estimated, or the pace is too fast for that to help.
 */
export function quietUntil({ log, estimate }: Limiter, isLastAttempt: boolean): number | undefined {
  if (!estimate) return undefined;
  const { sent } = estimate.logs;
  const recent = log.slice(-RECENT_GAPS - 1);
  const gaps = recent.slice(1).map((time, index) => time - (recent[index] as number));
  const leastMs = isLastAttempt && estimate.stalls.last ? QUIET_BEFORE_LAST_ATTEMPT_MS : 0;
  const quietMs = Math.max(Math.min(2 * (median(gaps) ?? 0), LONGEST_QUIET_MS), leastMs);
  return quietMs > SHORTEST_QUIET_MS ? Math.ceil((sent[sent.length - 1] ?? 0) + quietMs) : undefined;
}

/** What concerns one path, and perhaps not the others: a pause, or a limit that it has announced. */
export function pathPermit({ announced, pauses, log }: Limiter, now: number, scope: () => string): Permit {
  let [room, until] = [Infinity, pauses.length > 0 ? pauseEnd(pauses, scope()) : 0];
  for (const each of announced) {
    if (!scope().startsWith(each.scope)) continue;
    const left = announcedRoom(each, log, now);
    room = Math.min(room, Math.max(left, 1));
    if (left <= 0) until = Math.max(until, announcedTurn(each, log, now));
  }
  return { room: until > now ? 0 : room, until };
}
