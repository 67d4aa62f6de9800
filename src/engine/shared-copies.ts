import { claimKey, readClaim } from '../cache/claim.js';
import { decodeCopy, encodeCopy, furtherKeys, readLabel } from '../cache/entry.js';
import { isFresh, refreshMark, validators } from '../cache/freshness.js';
import { copyKey, lastWriteKey } from '../cache/keys.js';
import type { Reply } from '../http/reply.js';
import { type CacheStore, type Entries, LONGEST_CACHE_SECONDS } from '../platform/cache-store.js';
import { now, randomId } from '../platform/clock.js';
import { meetsExpectation } from '../retry/classify.js';
import type { Task } from './task.js';
import type { Ticket } from './ticket.js';

/** Serves cached reads from their copies, and stores what they fetch. */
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

  /** Stores what the tasks fetched and marks what writes have outdated. Gives the reads that ended without a copy. */
  publish(tasks: Task[]): Ticket[] {
    const ended = tasks.flatMap((task) => (task.ending && this.tickets.get(task)) || []);
    const copies: Entries = Object.assign({}, ...ended.map((ticket) => orMiss(() => encode(ticket))));
    // Copies stay as long as the platform allows, since each reader's own lifetime judges them.
    const isStored = this.store.write(copies, LONGEST_CACHE_SECONDS);

    const writes = tasks.filter(({ request, attempts }) => request.cache && !request.isRead && attempts > 0);
    const marks = writes.map(({ request }) => [lastWriteKey(request), String(now())]);
    this.store.write(Object.fromEntries(marks), LONGEST_CACHE_SECONDS);
    return ended.filter(({ key }) => !(isStored && key in copies));
  }

  openTickets(tasks: Task[]): Ticket[] {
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

function encode({ task, settings, label }: Ticket): Entries | undefined {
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
  return encodeCopy(copyKey(request, task.headers), reply, marks, task.secrets());
}
