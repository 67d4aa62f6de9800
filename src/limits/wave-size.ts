// How many requests go together. While nothing is known of an API, each wave is twice what the last got through, as in
// TCP's slow start. A limit that is announced or estimated then takes the place of that.

import type { Wave } from './wave.js';

// A small batch goes at once, and a strict limit costs few refusals.
export const FIRST_WAVE = 10;
// Larger calls of fetchAll are reported to meet Google's short-time limit.
export const LARGEST_WAVE = 50;
// A long batch gets up to speed sooner, since a lost wave is a small part of it.
const SHARE_OF_A_BATCH_TO_RISK = 0.04;
// More than one, so that a broken URL is not taken for an outage.
const FIRST_PROBES = 4;
const LATER_PROBES = 2;
const ROUNDS_OF_FIRST_PROBES = 3;
const REGROWTH = 1.25;
// By then a refusal would be in the shared log, so a request counts as accepted.
const REFUSAL_KNOWN_MS = 450;

/** An account's wave size after one of its waves. A crowd's requests overlap and are answered one by one, so each adds one. */
export function sizeAfterWave(size: number, { accepted, refused }: Wave, isCrowd: boolean): number {
  if (refused > 0) return Math.max(2 * accepted, 2);
  return isCrowd ? size + accepted : Math.max(size, 2 * accepted);
}

/** The same for a batch with so many requests still queued, at an API that is answering. */
export function sizeForBatch(size: number, queued: number): number {
  return Math.max(size, Math.floor(queued * SHARE_OF_A_BATCH_TO_RISK));
}

/** Cells start thirty at a time, and a low limit would refuse most of them before any had heard of it. */
export function sizeForNewCrowd(waves: Wave[], now: number): number {
  if (waves.length === 0) return Infinity;
  return waves.reduce(
    (room, { sentAt, accepted }) => room + (now - sentAt < REFUSAL_KNOWN_MS ? -accepted : 2 * accepted),
    FIRST_WAVE,
  );
}

/** While the circuit breaker is open. */
export function sizeOfProbe({ rounds, isLasting }: { rounds: number; isLasting: boolean }): number {
  if (isLasting) return 1;
  return rounds < ROUNDS_OF_FIRST_PROBES ? FIRST_PROBES : LATER_PROBES;
}

/** A `fetchAll` that throws wastes the whole wave, so all waves shrink while that keeps happening. */
export function sizeAfterFetch(size: number, sent: number, thrown: number): number {
  if (thrown === 0) return Math.ceil(size * REGROWTH);
  return thrown > 1 ? Math.ceil(sent / 2) : size;
}

/** For the requests whose answers were thrown away. Ever smaller waves find the one to blame. */
export function sizeAfterLoss(sent: number): number {
  return Math.max(Math.floor(sent / 4), 1);
}
