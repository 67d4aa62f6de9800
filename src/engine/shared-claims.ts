import { CLAIM_SECONDS, CLAIM_SETTLE_MS, claimKey, pollDelayMs, writeClaim } from '../cache/claim.js';
import type { CacheStore } from '../platform/cache-store.js';
import { now, sleepUntil } from '../platform/clock.js';
import { executionId } from '../platform/execution.js';
import type { Task } from './task.js';
import type { Ticket } from './ticket.js';

// Enough to outlast one claimant that died and the one that took over.
const LONGEST_WAIT_FOR_OTHERS_MS = (2 * CLAIM_SECONDS + 1) * 1000;

/** Lets one execution fetch a URL for all. */
export class SharedClaims {
  /** `lookAgain` reads the tasks' copies and claims anew. */
  constructor(
    private readonly store: CacheStore,
    private readonly lookAgain: (tasks: Task[]) => void,
  ) {}

  /** Claims the URLs, and puts off the tasks whose URL another execution is fetching. */
  claim(due: Ticket[]): void {
    const tickets = due.filter(({ task }) => task.attempts === 0 && now() < task.request.deadline);
    const unclaimed = tickets.filter(({ claim }) => !claim);
    if (this.write(unclaimed, executionId())) {
      sleepUntil(now() + CLAIM_SETTLE_MS);
      this.lookAgain(unclaimed.map(({ task }) => task));
    }
    for (const ticket of tickets) {
      const { task, claim } = ticket;
      ticket.hasClaimed = claim?.holder === executionId();
      if (task.ending || claim?.holder === undefined || ticket.hasClaimed) continue;
      // Half of the time is kept for fetching it after all.
      ticket.waitsForOthersUntil ??= now() + Math.min(LONGEST_WAIT_FOR_OTHERS_MS, (task.waitLimit() - now()) / 2);
      const nextLook = Math.min(now() + pollDelayMs(claim, now()), ticket.waitsForOthersUntil);
      task.notBefore = Math.max(task.notBefore, nextLook);
    }
  }

  /** For tasks that have ended without storing a copy. */
  release(tickets: Ticket[]): void {
    this.write(tickets.filter(({ hasClaimed }) => hasClaimed));
    for (const { task, waitsForOthersUntil } of tickets) {
      const { ending } = task;
      if (!waitsForOthersUntil || !ending || !('failure' in ending)) continue;
      // It tired of waiting for another execution, whose copy may be there by now.
      task.ending = undefined;
      this.lookAgain([task]);
      if (!('reply' in (task.ending ?? {}))) task.ending = ending;
    }
  }

  private write(tickets: Ticket[], holder?: string): boolean {
    const claims = Object.fromEntries(tickets.map(({ key }) => [claimKey(key), writeClaim(holder, now())]));
    return tickets.length > 0 && this.store.write(claims, CLAIM_SECONDS);
  }
}
