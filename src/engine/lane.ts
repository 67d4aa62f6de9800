import { type Account, statedRate } from '../limits/account.js';
import type { Outage } from '../limits/breaker.js';
import { forgetStall, pathPermit, permit, quietUntil } from '../limits/limiter.js';
import { commonScope, pauseEnd } from '../limits/pauses.js';
import { roomUnder, turnUnder } from '../limits/send-log.js';
import { sizeForBatch, sizeOfProbe } from '../limits/wave-size.js';
import { pausedUntil } from '../retry/failure.js';
import { hasAttemptsLeft, type Verdict } from '../retry/wait.js';
import type { Attempt } from './attempt.js';
import { Health, type WaveFacts } from './health.js';
import { LaneQueue } from './lane-queue.js';
import { ignoresDeadline, type Task } from './task.js';
import { type Hold, type Transition, waitOrAbandon } from './transitions.js';
import { scopeOfTask } from './wave-summary.js';

// Mere spacing is no reason to fall back on a stale answer.
const NOTICEABLE_HOLD_MS = 1000;
// A request that has failed so often has few attempts left, and must not spend them on testing a faster pace.
const FAILURES_BEFORE_CAUTION = 3;

/** The queued tasks of one call that share an account. It asks the limits which of them go, and when. */
export class Lane {
  private readonly queue = new LaneQueue();
  private readonly health: Health;
  /** Set while the open breaker holds this call. It does so only if some requests were still unsent when it opened. */
  private outage: Outage | undefined;
  /** What the paths of its tasks have in common, and whether they are all the same. Unset until a limit needs it. */
  private paths: { scope: string; isOne: boolean } | undefined;
  private earliestDeadline = Infinity;
  private hasStaleAnswers = false;
  private sweptUntil = 0;
  private hasSent = false;

  constructor(
    private readonly account: Account,
    private readonly concurrency: number | undefined,
    now: number,
  ) {
    this.health = new Health(account);
    forgetStall(account.limiter);
    account.breaker.expire(now);
    this.outage = account.breaker.outage;
  }

  get isEmpty(): boolean {
    return this.queue.members.size === 0;
  }

  put(task: Task): void {
    this.queue.put(task);
    if (this.paths) this.notePath(task);
    this.earliestDeadline = Math.min(this.earliestDeadline, task.request.deadline);
    this.hasStaleAnswers ||= task.cached?.expired !== undefined;
    this.sweptUntil = 0;
  }

  remove(task: Task): void {
    this.queue.delete(task);
  }

  /** When the next task may go. Those that cannot wait so long are abandoned in `transitions`. */
  readyAt(now: number, transitions: Map<Task, Transition>): number {
    const hold = this.hold(now);
    const mayEndSome =
      hold.until >= this.earliestDeadline || (this.hasStaleAnswers && hold.until - now > NOTICEABLE_HOLD_MS);
    if (hold.until > Math.max(now, this.sweptUntil) && mayEndSome) this.sweep(hold, now, transitions);
    return Math.max(hold.until, this.queue.next(now)?.notBefore ?? now);
  }

  /** Hands due tasks to `accept` for as long as the pace allows and it takes them. */
  offer(now: number, transitions: Map<Task, Transition>, accept: (task: Task) => boolean): void {
    let room = this.room(now);
    for (let taken = 0; taken < room; ) {
      const task = this.pick(now, taken);
      if (!task || task.notBefore > now) return;
      const own = this.permitOf(task, now);
      if (own.until > now) transitions.set(task, waitOrAbandon(task, own, now));
      else if (own.room <= taken++ || !accept(task)) return;
      else if (own.goesAlone) room = 1;
      this.queue.delete(task);
    }
  }

  /** Learns from the lane's part of a wave, and gives the verdict on each of its failures. */
  observe(attempts: Attempt[], facts: WaveFacts, now: number): Map<Task, Verdict> {
    const { host, breaker } = this.account;
    for (const { task } of attempts) if (statedRate(task.origin, task.request.options)) host.statedLog.push(now);
    const verdicts = this.health.observe(attempts, facts, this.queue.hasFresh, now);
    if (this.outage || facts.hasBacklog || this.queue.hasFresh) this.outage = breaker.outage;
    this.hasSent = true;
    return verdicts;
  }

  /** The task for a place in the wave. A wave of retries alone could not tell a limit from URLs that always fail. */
  private pick(now: number, place: number): Task | undefined {
    const { queue } = this;
    const { limiter, breaker } = this.account;
    // Where there may be a limit, a request that has failed twice waits until the pace is better known.
    const mostFailures = limiter.estimate || limiter.announced.length > 0 ? 1 : Infinity;
    const isProbing = this.outage !== undefined || limiter.isStalled || this.health.suspectsUrls;
    if (!isProbing) return queue.next(now, limiter.estimate && place % 2 === 1 ? -1 : mostFailures);
    const first = queue.next(now, mostFailures);
    return !breaker.failing && place === 0 && first?.attempts ? first : queue.nextProbe(now);
  }

  /** What limits this task, and perhaps not the others: its path, its stated limit, and its own failures. */
  private permitOf(task: Task, now: number): Hold & { room: number; goesAlone?: boolean } {
    const { limiter, host } = this.account;
    const path = pathPermit(limiter, now, () => scopeOfTask(task));
    if (path.until > now) return { ...path, cause: pausedUntil(path.until) };
    const isLastAttempt = !hasAttemptsLeft(task.attempts + 1, task.request.options);
    const quietAt = task.attempts >= FAILURES_BEFORE_CAUTION ? quietUntil(limiter, isLastAttempt) : undefined;
    const stated = statedRate(task.origin, task.request.options);
    const room = Math.min(path.room, stated ? roomUnder(host.statedLog, stated, now) : Infinity);
    const goesAlone = quietAt !== undefined && quietAt < task.request.deadline;
    return goesAlone ? { room: Math.min(room, 1), until: quietAt, goesAlone } : { room, until: now };
  }

  private room(now: number): number {
    const { concurrency, outage } = this;
    const { limiter } = this.account;
    const isWorking = limiter.log.length > 0 && !limiter.isStalled;
    const slowStart = sizeForBatch(limiter.waveSize, isWorking ? this.queue.members.size : 0);
    const { room } = permit(limiter, now, () => this.commonPath().scope, concurrency ?? slowStart);
    return Math.min(concurrency ?? Infinity, Math.max(room, 1), outage ? sizeOfProbe(outage) : Infinity);
  }

  /** The longest of the waits that concern all the lane's tasks. */
  private hold(now: number): Hold {
    const { limiter, host } = this.account;
    const task = this.queue.next(now);
    if (!task) return { until: 0 };
    const stated = statedRate(task.origin, task.request.options);
    const pausedTo = limiter.pauses.length > 0 ? this.pauseOfAll() : 0;
    const holds: Hold[] = [
      this.holdOfLimiter(task, now),
      { until: pausedTo, cause: pausedUntil(pausedTo) },
      { until: stated ? turnUnder(host.statedLog, stated, now) : 0 },
      this.holdOfBreaker(),
    ];
    return holds.reduce((a, b) => (b.until > a.until ? b : a));
  }

  private holdOfLimiter(task: Task, now: number): Hold {
    const { limiter } = this.account;
    const { until, isTold } = permit(limiter, now, () => this.commonPath().scope);
    // An estimate is no reason to fail a single call without trying it.
    if (!isTold && ignoresDeadline(task) && until >= task.request.deadline) return { until: 0 };
    const isRefusing = isTold || limiter.isStalled || until - now > NOTICEABLE_HOLD_MS * 2;
    return { until, cause: isRefusing ? pausedUntil(until) : undefined };
  }

  /** Every call sends one probe at once, since its URLs may be others than those that failed. */
  private holdOfBreaker(): Hold {
    const { outage } = this;
    if (!outage || !this.hasSent) return { until: 0 };
    return { until: outage.isLasting ? Infinity : outage.until, cause: outage.cause };
  }

  /** A pause that covers every task holds the lane as a whole, which saves putting them off one by one. */
  private pauseOfAll(): number {
    const { scope, isOne } = this.commonPath();
    return pauseEnd(this.account.limiter.pauses, scope, !isOne);
  }

  private commonPath(): { scope: string; isOne: boolean } {
    if (!this.paths) for (const task of this.queue.members) this.notePath(task);
    return this.paths ?? { scope: '/', isOne: false };
  }

  private notePath(task: Task): void {
    const own = scopeOfTask(task);
    const { scope = own, isOne = true } = this.paths ?? {};
    this.paths = { scope: commonScope([scope, own]), isOne: isOne && scope === own };
  }

  private sweep(hold: Hold, now: number, transitions: Map<Task, Transition>): void {
    for (const task of this.queue.members) {
      const transition = waitOrAbandon(task, hold, this.account.breaker.failing?.since ?? now);
      if (transition.type === 'queue') continue;
      transitions.set(task, transition);
      this.queue.delete(task);
    }
    this.sweptUntil = hold.until;
  }
}
