import { tryParseJson } from '../data/json.js';

// A claim tells other executions that one of them is fetching a URL. The cache has no compare-and-set, so a claimant
// writes, waits out the writes of those who looked at the same moment, and reads back: the last writer fetches.

/** A fetching execution cannot renew its claim, so this is how long a dead one delays the others. */
export const CLAIM_SECONDS = 5;
export const CLAIM_SETTLE_MS = 100;

const FORMAT = 1;

export interface Claim {
  format: number;
  /** Absent when the claimant came back with nothing to share: then everyone fetches for themselves, not in turn. */
  holder?: string;
  at: number;
}

export function claimKey(copyKey: string): string {
  return `${copyKey}:claim`;
}

export function writeClaim(holder: string | undefined, at: number): string {
  const claim: Claim = { format: FORMAT, holder, at };
  return JSON.stringify(claim);
}

/** The claim in force. One that a copy has since answered is over, which saves its holder a call to remove it. */
export function readClaim(text: string | undefined, copyFetchedAt: number | undefined, now: number): Claim | undefined {
  const claim = tryParseJson(text) as Claim | null | undefined;
  const isInForce =
    claim?.format === FORMAT && now < claim.at + CLAIM_SECONDS * 1000 && claim.at > (copyFetchedAt ?? 0);
  return isInForce ? claim : undefined;
}

/** Waiters look often at first, and less often as the wait grows. */
export function pollDelayMs(claim: Claim, now: number): number {
  return Math.min(Math.max((now - claim.at) / 4, 200), 800);
}
