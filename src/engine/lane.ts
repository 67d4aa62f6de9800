import type { Hold } from '../pacing/governor.js';
import { Pacer } from '../pacing/pacer.js';
import { PauseMap, pausePath } from '../pacing/pauses.js';
import { StatedLimit } from '../pacing/stated-limit.js';
import { random } from '../platform/clock.js';
import { perExecution } from '../platform/execution.js';
import { type Failure, noTimeLeft, pausedUntil } from '../retry/failure.js';
import { type Judged, reportOn, wasRefused } from './report.js';
import type { Task } from './task.js';

const statedLimit = /* @__PURE__ */ perExecution(() => new StatedLimit());
const NOTICEABLE_HOLD_MS = 1000;

/** With the credentials as its first segment, a pause reaches other accounts only on evidence that they share it. */
function scopeOf({ request }: Task): string {
  return pausePath(`/${request.credentials}/${request.first.url.path}`);
}

/** The tasks of one call that go to one origin, and the pace at which they may. */
export class Lane {
  /** Tasks that have never been on the wire, wherever they wait. */
  private readonly unsent: Set<Task>;
  /** In reverse order, so that the next one pops off. */
  private fresh: Task[];
  /** Put off, the earliest first. */
  private waiting: Task[] = [];
  /** A lone request has no need of one: its own backoff paces it. */
  private readonly pacer: Pacer | undefined;
  private readonly pauses = new PauseMap();
  private readonly earliestDeadline: number;
  private sweptUntil = 0;

  /** `ready` are those of `tasks` that need not wait for their turn in a line of writes. */
  constructor(tasks: Task[], ready: Task[], concurrency: number | undefined) {
    this.unsent = new Set(tasks);
    this.fresh = [...ready].reverse();
    this.pacer = tasks.length > 1 ? new Pacer(concurrency) : undefined;
    this.earliestDeadline = tasks.reduce((earliest, { request }) => Math.min(earliest, request.deadline), Infinity);
  }

  get isEmpty(): boolean {
    return this.fresh.length === 0 && this.waiting.length === 0;
  }

  get verdict(): Failure | undefined {
    return this.pacer?.verdict;
  }

  /** Takes a task in, or back, unless it has ended. */
  put(task: Task): void {
    if (task.ending) {
      this.unsent.delete(task);
      return;
    }
    let index = this.waiting.length;
    while (index > 0 && (this.waiting[index - 1] as Task).notBefore > task.notBefore) index--;
    this.waiting.splice(index, 0, task);
    this.sweptUntil = 0;
  }

  /** When the next task may go. Tasks that cannot wait so long are ended on the way. */
  readyAt(now: number): number {
    const hold = this.hold(now);
    const mayEndSome = hold.until - now > NOTICEABLE_HOLD_MS || hold.until >= this.earliestDeadline;
    if (hold.until > Math.max(now, this.sweptUntil) && mayEndSome) this.sweep(hold);
    return Math.max(hold.until, this.fresh.length > 0 ? now : (this.waiting[0]?.notBefore ?? now));
  }

  /** Hands due tasks to `accept` for as long as the pace allows and it takes them. */
  offer(now: number, accept: (task: Task) => boolean): void {
    const room = this.pacer?.room(now) ?? 1;
    for (let taken = 0; taken < room; ) {
      const [queue, index] = this.next(now);
      const task = queue[index];
      if (!task || this.statedReadyAt(task, taken) > now) return;
      const pauseEnd = this.pauses.isEmpty ? 0 : this.pauses.endFor(scopeOf(task));
      if (pauseEnd <= now && !accept(task)) return;
      queue.splice(index, 1);
      if (pauseEnd > now) task.postpone(pauseEnd, pausedUntil(pauseEnd));
      if (pauseEnd > now || task.ending) this.put(task);
      else taken++;
    }
  }

  /** Learns from the lane's part of a wave. */
  observe(judged: Judged[], sentAt: number, now: number): void {
    for (const {
      answer: { task },
    } of judged) {
      this.unsent.delete(task);
      if (task.request.options.rateLimit) statedLimit().record(task.origin, now);
    }
    // An answer that was lost says nothing about the origin.
    const answered = judged.filter(({ answer }) => !('lostTo' in answer));
    if (!this.pacer || answered.length === 0) return;
    this.pacer.observe(reportOn(answered, { sentAt, now, hasUnsent: this.unsent.size > 0 }));
    const pauses = answered
      .filter(wasRefused)
      .map(({ answer, failure }) => ({ path: scopeOf(answer.task), until: failure?.retryAt ?? 0 }));
    if (pauses.length > 0) this.pauses.add(pauses, now);
  }

  /** Calls `action` with every task that is in the lane or yet to come to it, and drops those that it ends. */
  visit(action: (task: Task) => void): void {
    for (const task of [...this.waiting, ...this.fresh, ...this.unsent]) action(task);
    this.fresh = this.fresh.filter(({ ending }) => !ending);
    this.waiting = this.waiting.filter(({ ending }) => !ending);
    for (const task of this.unsent) if (task.ending) this.unsent.delete(task);
  }

  /** Retries go first, so that they do not trail behind the batch. Probes are drawn from all over it. */
  private next(now: number): [Task[], number] {
    const isProbing = this.pacer?.isProbing && this.fresh.length > 0;
    if (isProbing) return [this.fresh, Math.floor(random() * this.fresh.length)];
    return (this.waiting[0]?.notBefore ?? Infinity) <= now ? [this.waiting, 0] : [this.fresh, this.fresh.length - 1];
  }

  private statedReadyAt({ origin, request }: Task, ahead: number): number {
    return request.options.rateLimit ? statedLimit().readyAt(origin, request.options.rateLimit, ahead) : 0;
  }

  private hold(now: number): Hold {
    const [queue, index] = this.next(now);
    const task = queue[index] ?? this.waiting[0];
    const stated: Hold = { until: task ? this.statedReadyAt(task, 0) : 0 };
    const paced = this.pacer?.hold ?? stated;
    return paced.until > stated.until ? paced : stated;
  }

  private sweep({ until, cause }: Hold): void {
    this.visit((task) => {
      // Mere pacing is no failure, so it is no reason to fall back on a stale copy early.
      if (until >= (cause ? task.waitLimit() : task.request.deadline)) task.abandon(cause ?? noTimeLeft());
    });
    this.sweptUntil = until;
  }
}
