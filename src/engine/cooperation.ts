import { groupBy } from '../data/values.js';
import { CacheStore } from '../platform/cache-store.js';
import { now } from '../platform/clock.js';
import { SharedClaims } from './shared-claims.js';
import { SharedCopies } from './shared-copies.js';
import { SharedPauses } from './shared-pauses.js';
import type { Task } from './task.js';

const LOOK_STAYS_FRESH_MS = 50;

/** Those tasks of a call that share one cache with other executions. It takes no lock. */
class Circle {
  private readonly copies: SharedCopies;
  private readonly claims: SharedClaims;
  private readonly pauses: SharedPauses;
  /** When all tasks were looked up, until the first wave has made use of that. */
  private openedAt: number;

  constructor(
    private readonly store: CacheStore,
    tasks: Task[],
  ) {
    for (const task of tasks) task.readHeaders();
    this.copies = new SharedCopies(store, tasks);
    this.pauses = new SharedPauses(store, tasks);
    this.claims = new SharedClaims(store, (claimants) => this.lookAndGate(claimants));
    this.look(tasks);
    this.openedAt = now();
    this.copies.mergeRepeats();
  }

  admit(tasks: Task[]): void {
    if (now() - this.openedAt > LOOK_STAYS_FRESH_MS) this.look(tasks);
    this.pauses.gate(tasks.filter(isDue));
    this.claims.claim(this.copies.openTickets(tasks.filter(isDue)));
  }

  publish(sent: Task[], refused: Task[]): void {
    this.openedAt = -Infinity;
    this.pauses.publish(refused);
    this.claims.release(this.copies.publish(sent));
  }

  private lookAndGate(tasks: Task[]): void {
    this.look(tasks);
    this.pauses.gate(tasks.filter(isDue));
  }

  /** One read finds the copies, the claims and the pauses. */
  private look(tasks: Task[]): void {
    const entries = this.store.read([...new Set([...this.copies.keysFor(tasks), ...this.pauses.keysFor(tasks)])]);
    this.pauses.absorb(tasks, entries);
    this.copies.absorb(tasks, entries);
  }
}

function isDue({ ending, notBefore }: Task): boolean {
  return !ending && notBefore <= now();
}

/** A call's dealings with other executions. Only tasks with `cache` or `rateLimit` ever touch a cache. */
export class Cooperation {
  private readonly circles = new Map<Task, Circle>();

  /** Ends the tasks that the cache can answer. */
  constructor(tasks: Task[]) {
    const members = tasks.filter(({ request }) => request.cache || request.options.rateLimit);
    for (const [cache, own] of groupBy(members, ({ request }) => request.cache?.store)) {
      const circle = new Circle(new CacheStore(cache), own);
      for (const task of own) this.circles.set(task, circle);
    }
  }

  /** Gives the tasks that may be sent now. The others have been answered, put off or ended. */
  admit(wave: Task[]): Task[] {
    for (const [circle, own] of this.byCircle(wave)) circle?.admit(own);
    return wave.filter(isDue);
  }

  publish(sent: Task[], refused: Set<Task>): void {
    for (const [circle, own] of this.byCircle(sent)) {
      circle?.publish(
        own,
        own.filter((task) => refused.has(task)),
      );
    }
  }

  private byCircle(tasks: Task[]): Map<Circle | undefined, Task[]> {
    return groupBy(tasks, (task) => this.circles.get(task));
  }
}
