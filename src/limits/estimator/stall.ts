// A stall is the time from a refusal until a request is accepted again. Where it is a penalty or a fault, no counter
// says when it will end: it lasts about as long as the last one, or else as long again as it has so far.

import { comeBackAt, type Wave } from '../wave.js';

export interface Stall {
  /** When the first refused request was sent, and the last. */
  startedAt: number;
  refusingAt: number;
  /** When the first refusal came back. What was sent before that was sent in ignorance, and is no probe. */
  knownAt: number;
  /** When the server said to come back, or 0. */
  toldAt: number;
}

export interface Stalls {
  current?: Stall;
  /** Bounds on the length of the last long one. */
  last?: { overMs: number; underMs: number };
}

/** A shorter stall is not taken for a lock-out. */
export const SHORTEST_LOCK_OUT_MS = 4000;
const SHORTEST_PROBE_GAP_MS = 1100;
const LONGEST_PROBE_GAP_MS = 7500;
// The chance that a lock-out is unlike the last one, or unlike what the server said.
const IRREGULAR = 0.1;
const ENDS_AT_ONCE = 0.001;

export const isProbe = ({ current }: Stalls, { sentAt }: Wave): boolean => sentAt >= (current?.knownAt ?? Infinity);

export function stallsAfter(stalls: Stalls, wave: Wave): Stalls {
  const { sentAt, answeredAt, accepted, refused } = wave;
  let { current, last } = stalls;
  if (current && accepted > 0 && isProbe(stalls, wave)) {
    const underMs = (current.toldAt || sentAt) - current.startedAt;
    if (underMs > SHORTEST_LOCK_OUT_MS)
      last = { overMs: Math.min(current.refusingAt - current.startedAt, underMs - 1), underMs };
    current = undefined;
  }
  if (refused === 0) return { current, last };
  const { startedAt = sentAt, knownAt = answeredAt } = current ?? {};
  return { current: { startedAt, knownAt, refusingAt: sentAt, toldAt: comeBackAt(wave) }, last };
}

/** The chance that a lock-out lasts longer than this. */
function outlasts({ last }: Stalls, ms: number): number {
  const ofAny = Math.min(SHORTEST_LOCK_OUT_MS / ms, 1);
  if (!last) return ofAny;
  const ofTheLast = Math.min(Math.max((last.underMs - ms) / (last.underMs - last.overMs), 0), 1);
  return IRREGULAR * ofAny + (1 - IRREGULAR) * ofTheLast;
}

/** If the stall is a lock-out, the chance that it is still on. */
export function staysLocked(stalls: Stalls, time: number): number {
  if (!stalls.current) return 0;
  const { startedAt, refusingAt, toldAt } = stalls.current;
  if (toldAt) return time < toldAt ? 1 - IRREGULAR : IRREGULAR;
  return (
    (1 - ENDS_AT_ONCE) * Math.min(outlasts(stalls, time - startedAt) / outlasts(stalls, refusingAt - startedAt), 1)
  );
}

/** If the stall is a lock-out, when to see whether it is over. */
export function unlockTime({ current, last }: Stalls): number {
  if (!current) return 0;
  const { startedAt, refusingAt, toldAt } = current;
  if (toldAt) return toldAt;
  // One early probe comes first. Without it, a short stall would be waited out as a lock-out, and seem to confirm that.
  const isProbed = refusingAt - startedAt >= SHORTEST_PROBE_GAP_MS;
  // The last one may have ended long before a request showed it, so the next probe comes halfway between its bounds.
  const lengths = isProbed && last ? [(last.overMs + last.underMs) / 2, last.underMs] : [];
  const length = lengths.find((ms) => startedAt + ms > refusingAt);
  if (length) return startedAt + length;
  return refusingAt + Math.min(Math.max(refusingAt - startedAt, SHORTEST_PROBE_GAP_MS), LONGEST_PROBE_GAP_MS);
}
