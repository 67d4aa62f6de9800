import { CachedRead } from '../cache/cached-read.js';
import type { Outcome } from '../errors/outcome.js';
import { now, sleepUntil } from '../platform/clock.js';
import type { Request } from '../request/prepare.js';
import { permanent } from '../retry/failure.js';
import type { RetryEvent } from '../types/results.js';
import { type Attempt, classifyResult, retryOrFail } from './attempt.js';
import { Cooperation, cacheHit } from './cooperation.js';
import { Credentials } from './credentials.js';
import { Events } from './events.js';
import { OpenTasks } from './open-tasks.js';
import { EqualReads, Order } from './order.js';
import { Scheduler } from './scheduler.js';
import { ignoresLimits, type Task } from './task.js';
import { advance, createTask, type Transition } from './transitions.js';
import { send } from './transport.js';
import { noteRequest } from './watch.js';

export interface LoopSettings {
  concurrency?: number;
  /** For `fetchWithRetry`, whose first attempt is sent even past the deadline. */
  isSingleCall?: boolean;
  /** A job keeps what it learns of an API's limit for its next run, and starts no wave that cannot finish in time. */
  isJob?: boolean;
  /** Called just before each wave. If it throws, the wave is not sent. */
  beforeSend?: (requests: Request[]) => void;
  /** Called just before a sleep of so long. The time that it takes comes off the sleep. */
  beforeWait?: (ms: number) => void;
}

/** The one retry loop. A single call is a batch of one. Requests can be added while it runs. */
export class RequestLoop {
  private readonly open = new OpenTasks();
  private readonly order = new Order();
  private readonly equalReads = new EqualReads();
  private readonly cooperation = new Cooperation();
  private readonly events = new Events();
  private readonly scheduler: Scheduler;
  private readonly credentials = new Credentials(
    (request) => runRequests([request], { isSingleCall: true })[0] as Outcome,
    () => {
      for (const task of this.open.all()) task.headers.expire();
    },
  );
  /** New tasks that nothing holds back. */
  private readonly starting: Task[] = [];
  private readonly outcomes: Outcome[] = [];
  /** What a function of the caller's threw. Nothing is sent after that. */
  private thrown: { error: unknown } | undefined;

  private lastAdmissionMs = Infinity;

  constructor(private readonly settings: LoopSettings = {}) {
    this.scheduler = new Scheduler(settings.concurrency, settings.isJob === true);
  }

  /** How many outcomes are still to come. */
  get pending(): number {
    return this.open.size + this.outcomes.length;
  }

  add(requests: Request[]): void {
    for (const request of requests) {
      const task = createTask(request, this.settings.isSingleCall === true);
      this.open.add(task);
      this.events.subscribe(request);
      noteRequest(request);
      if (this.order.join(task)) this.starting.push(task);
    }
  }

  /** Unfinished requests among these are sent no more, and get no outcome. */
  cancel(requests: Request[]): void {
    for (const task of requests.map((request) => this.open.of(request))) if (task) this.apply(task, { type: 'drop' });
  }

  /** Runs until some requests have finished. What a caller's function threw comes after the outcomes so far. */
  next(): Outcome[] {
    try {
      while (!this.thrown && this.outcomes.length === 0 && this.open.size > 0) {
        if (this.starting.length > 0) this.start(this.starting.splice(0).filter(({ state }) => state === 'new'));
        else this.turn();
        if (this.open.size === 0) this.events.emit({ type: 'finished' });
        this.events.flush();
      }
    } catch (error) {
      this.thrown ??= { error };
    }
    if (this.thrown && this.outcomes.length === 0) throw this.thrown.error;
    return this.outcomes.splice(0);
  }

  private start(tasks: Task[]): void {
    for (const task of tasks) {
      const { request } = task;
      const { defect: detail, cache, isRead } = request;
      if (detail) this.apply(task, { type: 'abandon', cause: permanent('invalid-request', 'unsendable', { detail }) });
      else {
        const cached = cache && isRead ? new CachedRead(request, cache, task.headers.read()) : undefined;
        if (cache && !isRead) this.events.emit({ type: 'not-cached', request, reason: 'it is a write' });
        this.apply(task, { type: 'identify', account: this.open.findAccount(task), cached });
      }
    }
    const leaders = tasks.filter((task) => task.state === 'new' && !this.equalReads.follow(task));
    this.cooperation.look(leaders);
    for (const task of leaders) this.apply(task, cacheHit(task) ?? this.abandonIfClosed(task) ?? { type: 'queue' });
  }

  private turn(): void {
    const { wave, transitions, wakeAt } = this.scheduler.take(now());
    const unsigned = this.credentials.signIn([...wave, ...[...transitions.keys()].filter(ignoresLimits)]);
    const signed = wave.filter((task) => !unsigned.has(task));
    const takenAt = now();
    const held = this.cooperation.admit(signed);
    const going = signed.filter((task) => !held.has(task));
    for (const [task, transition] of new Map([...transitions, ...held, ...unsigned])) {
      const goesAnyway = transition.type === 'abandon' && ignoresLimits(task) && !task.cached?.stale();
      if (goesAnyway) going.push(task);
      else this.apply(task, transition);
    }
    if (going.length > 0) this.exchange(going, now() - takenAt);
    else if (wave.length === 0 && transitions.size === 0 && wakeAt > now()) this.wait(wakeAt);
  }

  private wait(until: number): void {
    this.events.emit({ type: 'wait', seconds: Math.ceil(until - now()) / 1000 });
    this.events.flush();
    this.settings.beforeWait?.(until - now());
    sleepUntil(until);
  }

  /** Sends a wave, learns from it, and moves each of its tasks on. */
  private exchange(wave: Task[], admissionMs: number): void {
    const { scheduler, cooperation } = this;
    for (const task of wave) task.headers.read();
    this.settings.beforeSend?.(wave.map(({ request }) => request));
    const sentAt = now();
    const attempts = this.send(wave, sentAt);

    // The next wave will be held up by the cache about as long, so the pace counts from before that.
    const leadMs = Math.min(admissionMs, this.lastAdmissionMs);
    this.lastAdmissionMs = admissionMs;
    const verdicts = scheduler.observe(attempts, {
      sentAt: sentAt - leadMs,
      hasBacklog: this.order.isHoldingAny || this.starting.length > 0,
      crowdHasPassed: (task) => cooperation.haveOthersPassed(task),
    });
    const pacedByCrowd = cooperation.report(attempts, verdicts, sentAt);
    for (const attempt of attempts) {
      const { task, failure } = attempt;
      const verdict = verdicts.get(task);
      if (!failure || !verdict) continue;
      // It need not wait here, since it will wait in line with the other executions.
      if (pacedByCrowd.has(task)) verdict.limiterTurn = now();
      attempt.transition ??= retryOrFail(attempt, failure, verdict);
    }

    cooperation.publish(attempts, sentAt, this.events);
    for (const { task, transition } of attempts) this.apply(task, cacheHit(task) ?? (transition as Transition));
    const ended = attempts.flatMap(({ task, failure }) => (failure ? this.open.close(task, failure) : []));
    for (const task of new Set(ended)) this.apply(task, this.abandonIfClosed(task) as Transition);
  }

  private send(wave: Task[], sentAt: number): Attempt[] {
    for (const task of wave) this.apply(task, { type: 'send' });
    const results = send(wave);
    const seconds = (now() - sentAt) / 1000;
    return results.flatMap((result) => {
      const { request, hop, attempts: attempt, headers } = result.task;
      const status = 'reply' in result ? { status: result.reply.status } : {};
      this.events.emit({ type: 'request', request, method: hop.method.toUpperCase(), attempt, ...status, seconds });
      headers.expire();
      try {
        return this.credentials.renewAfter(classifyResult(result, wave.length), wave);
      } catch (error) {
        // The whole wave has been sent, so a hook that throws for one answer must not cost the others theirs.
        this.thrown ??= { error };
        return [];
      }
    });
  }

  private abandonIfClosed(task: Task): Transition | undefined {
    const cause = this.open.whyClosed(task);
    return cause && { type: 'abandon', cause };
  }

  /** Makes a transition, and files the task where its new state belongs. */
  private apply(task: Task, transition: Transition): void {
    const outcome = advance(task, transition, now());
    const { request, state, history } = task;
    if (transition.type === 'retry')
      this.events.emit({ type: 'retry', request, retry: history[history.length - 1] as RetryEvent });
    if (state === 'queued') this.scheduler.put(task);
    if (state !== 'done') return;
    this.open.delete(task);
    this.scheduler.remove(task);
    for (const next of this.order.leave(task)) this.starting.push(next);
    if (outcome) this.finish(outcome);
    for (const follower of this.equalReads.leave(task)) {
      if (outcome) {
        this.apply(follower, { type: 'drop' });
        this.finish({ ...outcome, request: follower.request });
      } else this.starting.push(follower);
    }
  }

  private finish(outcome: Outcome): void {
    this.outcomes.push(outcome);
    if (!outcome.ok) this.events.emit({ type: 'failed' });
    else if (outcome.source === 'cache' || outcome.source === 'stale') {
      const { request, reply, source } = outcome;
      const ageSeconds = Math.round((now() - reply.receivedAt) / 1000);
      this.events.emit({ type: 'cache-hit', request, ageSeconds, isStale: source === 'stale' });
    }
  }
}

/** Hands each outcome to `receive` as it comes, until the loop has no more. */
export function drain(loop: RequestLoop, receive: (outcome: Outcome) => void): void {
  for (let outcomes = loop.next(); outcomes.length > 0; outcomes = loop.next()) outcomes.forEach(receive);
}

/** The outcomes of all the requests, in their order. */
export function runRequests(requests: Request[], settings?: LoopSettings): Outcome[] {
  const loop = new RequestLoop(settings);
  const outcomes = new Map<Request, Outcome>();
  loop.add(requests);
  drain(loop, (outcome) => outcomes.set(outcome.request, outcome));
  return requests.map((request) => outcomes.get(request) as Outcome);
}
