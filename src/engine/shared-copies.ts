import {
  CLAIM_SECONDS,
  CLAIM_SETTLE_MS,
  type Claim,
  claimKey,
  pollDelayMs,
  readClaim,
  writeClaim,
} from '../cache/claim.js';
import { decodeCopy, encodeCopy, furtherKeys, type Label, readLabel } from '../cache/entry.js';
import { isFresh, refreshMark, validators } from '../cache/freshness.js';
import { copyKey, lastWriteKey } from '../cache/keys.js';
import type { HeaderMap } from '../http/headers.js';
import type { Reply } from '../http/reply.js';
import { type CacheStore, type Entries, LONGEST_CACHE_SECONDS } from '../platform/cache-store.js';
import { now, randomId, sleepUntil } from '../platform/clock.js';
import { executionId } from '../platform/execution.js';
import type { CacheSettings } from '../request/layers.js';
import { meetsExpectation } from '../retry/classify.js';
import type { Task } from './task.js';

// Enough to outlast one claimant that died and the one that took over.
const LONGEST_WAIT_FOR_OTHERS_MS = (2 * CLAIM_SECONDS + 1) * 1000;

/** What a cached read knows of its place in the cache. */
interface Ticket {
  task: Task;
  settings: CacheSettings;
  key: string;
  writeKey: string;
  /** The headers that the key was made from. */
  headers: HeaderMap;
  label?: Label;
  claim?: Claim;
  hasClaimed?: boolean;
  waitsForOthersUntil?: number;
}

/** Serves cached reads from their copies, lets one execution fetch for all, and stores what it fetched. */
export class SharedCopies {
  private readonly tickets = new Map<Task, Ticket>();
  private readonly calledAt = now();

  constructor(
    private readonly store: CacheStore,
    tasks: Task[],
  ) {
    for (const task of tasks) {
      const { request, headers } = task;
      if (!request.cache || !request.isRead) continue;
      this.tickets.set(task, {
        task,
        settings: request.cache,
        key: copyKey(request, headers),
        writeKey: lastWriteKey(request),
        headers,
      });
    }
  }

  keysFor(tasks: Task[]): string[] {
    return this.openTickets(tasks).flatMap(({ key, writeKey }) => [key, claimKey(key), writeKey]);
  }

  /** Ends the tasks that have a fresh copy among `entries`, and hands the others an expired one if it is of use. */
  absorb(tasks: Task[], entries: Entries): void {
    const wanted = this.openTickets(tasks).flatMap((ticket) => {
      const { task, key, settings } = ticket;
      const label = readLabel(entries[key]);
      ticket.label = label;
      ticket.claim = readClaim(entries[claimKey(key)], label?.fetchedAt, now());
      if (!label || label.fetchedAt <= Number(entries[ticket.writeKey])) return [];
      const fresh = isFresh(label, settings, now(), this.calledAt);
      const isOfUse =
        (label.canRevalidate || settings.staleIfErrorSeconds) && task.copy?.receivedAt !== label.fetchedAt;
      return fresh || isOfUse ? [{ task, key, label, fresh }] : [];
    });
    const pieces = { ...entries, ...this.store.read(wanted.flatMap(({ key, label }) => furtherKeys(key, label))) };
    for (const { task, key, label, fresh } of wanted) {
      const reply = orMiss(() => decodeCopy(key, label, pieces, () => task.secrets()));
      if (!reply || !meetsExpectation(reply, task.request.options.expect)) continue;
      if (fresh) task.ending = { reply, source: 'cache' };
      else task.copy = reply;
    }
  }

  /** Lets the first of several equal requests answer for the rest. */
  mergeRepeats(): void {
    const firsts = new Map<string, Ticket>();
    for (const ticket of this.openTickets([...this.tickets.keys()])) {
      const first = firsts.get(ticket.key);
      if (!first) firsts.set(ticket.key, ticket);
      else if (judgesAlike(first, ticket)) ticket.task.ending = { sameAs: first.task };
    }
  }

  /** Claims the tasks' URLs, and puts off the tasks whose URL another execution is fetching. */
  claim(tasks: Task[], lookAgain: (tasks: Task[]) => void): void {
    const tickets = this.openTickets(tasks).filter(({ task }) => task.attempts === 0 && now() < task.request.deadline);
    const unclaimed = tickets.filter(({ claim }) => !claim);
    if (this.writeClaims(unclaimed, executionId())) {
      sleepUntil(now() + CLAIM_SETTLE_MS);
      lookAgain(unclaimed.map(({ task }) => task));
    }
    for (const ticket of tickets) {
      const { task, claim } = ticket;
      ticket.hasClaimed = claim?.holder === executionId();
      if (task.ending || claim?.holder === undefined || ticket.hasClaimed) continue;
      // Half of the time is kept for fetching it after all.
      ticket.waitsForOthersUntil ??= now() + Math.min(LONGEST_WAIT_FOR_OTHERS_MS, (task.waitLimit() - now()) / 2);
      task.notBefore = Math.max(
        task.notBefore,
        Math.min(now() + pollDelayMs(claim, now()), ticket.waitsForOthersUntil),
      );
    }
  }

  /** Stores what the tasks fetched, frees the claims that brought no copy, and marks what writes have outdated. */
  publish(tasks: Task[]): void {
    const ended = tasks.flatMap((task) => (task.ending && this.tickets.get(task)) || []);
    const copies: Entries = Object.assign({}, ...ended.map((ticket) => orMiss(() => encode(ticket))));
    // Copies stay as long as the platform allows, since each reader's own lifetime judges them.
    const isStored = this.store.write(copies, LONGEST_CACHE_SECONDS);
    this.writeClaims(
      ended.filter(({ key, hasClaimed }) => hasClaimed && !(isStored && key in copies)),
      undefined,
    );

    const writes = tasks.filter(({ request, attempts }) => request.cache && !request.isRead && attempts > 0);
    const marks = writes.map(({ request }) => [lastWriteKey(request), String(now())]);
    this.store.write(Object.fromEntries(marks), LONGEST_CACHE_SECONDS);
  }

  /** A task that tired of waiting for another execution, and then failed, may find that one's copy by now. */
  rescue(tasks: Task[], lookAgain: (tasks: Task[]) => void): void {
    for (const task of tasks) {
      const { ending } = task;
      if (!ending || !('failure' in ending) || !this.tickets.get(task)?.waitsForOthersUntil) continue;
      task.ending = undefined;
      lookAgain([task]);
      task.ending ??= ending;
    }
  }

  private writeClaims(tickets: Ticket[], holder: string | undefined): boolean {
    const claims = Object.fromEntries(tickets.map(({ key }) => [claimKey(key), writeClaim(holder, now())]));
    return tickets.length > 0 && this.store.write(claims, CLAIM_SECONDS);
  }

  private openTickets(tasks: Task[]): Ticket[] {
    return tasks.flatMap((task) => (!task.ending && this.tickets.get(task)) || []);
  }
}

/** A cache fault never fails a request. */
function orMiss<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

function judgesAlike(a: Ticket, b: Ticket): boolean {
  const [first, second] = [a.task.request.options, b.task.request.options];
  const isAsPatient = a.settings.staleIfErrorSeconds === b.settings.staleIfErrorSeconds;
  return isAsPatient && first.check === second.check && first.expect === second.expect;
}

function encode({ task, settings, key, headers, label }: Ticket): Entries | undefined {
  const { ending, request } = task;
  const reply: Reply | undefined = ending && 'reply' in ending && ending.source !== 'cache' ? ending.reply : undefined;
  if (!reply || reply.status < 200 || reply.status >= 300) return undefined;
  const marks = {
    id: randomId(),
    // A caller without `refresh` leaves the value of those who use it alone.
    refresh: refreshMark(settings) ?? label?.refresh,
    canRevalidate: Object.keys(validators(reply)).length > 0,
  };
  // The answer belongs to the headers that were sent, which a function may have changed since the lookup.
  return encodeCopy(task.headers === headers ? key : copyKey(request, task.headers), reply, marks, task.secrets());
}
