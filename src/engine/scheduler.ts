import { groupBy } from '../data/values.js';
import { now, sleepUntil } from '../platform/clock.js';
import { isGoogleThrottle, noTimeLeft, secondHand } from '../retry/failure.js';
import { Lane } from './lane.js';
import { type Judged, reportOn, wasRefused } from './report.js';
import type { Task } from './task.js';

// Larger calls of fetchAll are reported to meet Google's short-time limit.
const LARGEST_WAVE = 50;
const GOOGLE_THROTTLE_HOLD_MS = 1000;

export interface Plan {
  concurrency?: number;
  /** A single call's first attempt is sent even past the deadline. */
  insistsOnFirstAttempt?: boolean;
}

/** Decides which tasks go out together, and when. All waiting for a turn or a retry happens here. */
export class Scheduler {
  private readonly lanes = new Map<string, Lane>();
  /** Lanes with tasks in them, the one that was served longest ago first. */
  private readonly active = new Set<Lane>();
  /** Unsafe writes go one at a time and in order: only the last of this list is ever in a lane. */
  private readonly writes: Task[];
  private waveSize: number;
  private holdUntil = 0;

  constructor(
    tasks: Task[],
    private readonly plan: Plan,
  ) {
    const goesAlone = ({ request: { isUnsafe, options } }: Task): boolean =>
      isUnsafe && options.idempotent !== true && (options.concurrency ?? 1) === 1;
    for (const [origin, own] of groupBy(tasks, (task) => task.origin)) {
      const ready = own.filter((task) => !goesAlone(task));
      const lane = new Lane(own, ready, plan.concurrency);
      this.lanes.set(origin, lane);
      this.active.add(lane);
    }
    this.writes = tasks.filter(goesAlone).reverse();
    for (const write of this.writes) write.company = 1;
    this.takeBack(this.writes.slice(-1));
    this.waveSize = plan.concurrency ?? LARGEST_WAVE;
  }

  /** Waits for the next tasks that may go. None means that all have ended. */
  nextWave(): Task[] {
    for (;;) {
      this.advanceWrites();
      if (this.active.size === 0) return [];
      const { wave, wakeAt } = this.gather(now());
      if (wave.length > 0) return wave;
      sleepUntil(wakeAt);
    }
  }

  takeBack(tasks: Task[]): void {
    for (const task of tasks) {
      const lane = this.laneOf(task);
      lane.put(task);
      this.active.add(lane);
    }
  }

  /** Learns from a wave whose tasks have been taken back. */
  observe(judged: Judged[], sentAt: number): void {
    for (const [lane, own] of groupBy(judged, ({ answer }) => this.laneOf(answer.task))) {
      for (const { answer } of own) lane.recordSend(answer.task, now());
      const answered = own.filter(({ answer }) => !('lostTo' in answer));
      const refused = answered.filter(wasRefused).map(({ answer }) => answer.task);
      const context = { sentAt, now: now(), hasUnsent: lane.unsent.size > 0 };
      if (answered.length > 0) lane.observe(reportOn(answered, context), refused);
      const ending = own.find(({ failure }) => failure?.ends === 'origin')?.failure;
      const cause = ending ? secondHand(ending) : lane.verdict;
      if (cause) lane.close(cause);
    }
    const ending = judged.find(({ failure }) => failure?.ends === 'batch')?.failure;
    if (ending) for (const lane of this.lanes.values()) lane.close(secondHand(ending));
    this.adaptToExceptions(judged);
  }

  /** A `fetchAll` that throws wastes the whole wave, so waves shrink while that keeps happening. */
  private adaptToExceptions(judged: Judged[]): void {
    const thrown = judged.flatMap(({ answer }) => {
      if ('reply' in answer) return [];
      return 'lostTo' in answer ? answer.lostTo : answer.failure;
    });
    const largest = this.plan.concurrency ?? LARGEST_WAVE;
    if (thrown.length > 1) this.waveSize = Math.ceil(judged.length / 2);
    else if (thrown.length === 0) this.waveSize = Math.min(Math.ceil(this.waveSize * 1.25), largest);
    if (thrown.some(isGoogleThrottle)) this.holdUntil = now() + GOOGLE_THROTTLE_HOLD_MS;
  }

  private gather(time: number): { wave: Task[]; wakeAt: number } {
    const wave: Task[] = [];
    const served: Lane[] = [];
    let limit = this.waveSize;
    let wakeAt = Infinity;
    const accept = (task: Task): boolean => {
      if (this.isTooLate(task, Math.max(time, this.holdUntil))) task.abandon(noTimeLeft());
      if (task.ending) return true;
      if (this.holdUntil > time || wave.length >= Math.min(limit, task.company)) return false;
      limit = Math.min(limit, task.company);
      wave.push(task);
      return true;
    };
    for (const lane of this.active) {
      if (wave.length >= limit) break;
      const readyAt = lane.readyAt(time);
      const before = wave.length;
      if (readyAt <= time) lane.offer(time, accept);
      if (wave.length > before) served.push(lane);
      // An empty lane may have held the write that others wait for, so the search goes on at once.
      wakeAt = Math.min(wakeAt, lane.isEmpty || this.hasWriteEnded() ? time : Math.max(readyAt, this.holdUntil));
      if (lane.isEmpty) this.active.delete(lane);
    }
    for (const lane of served) if (this.active.delete(lane)) this.active.add(lane);
    return { wave, wakeAt };
  }

  private isTooLate(task: Task, time: number): boolean {
    const isFirstAttempt = task.history.length === 0;
    return time >= task.request.deadline && !(this.plan.insistsOnFirstAttempt && isFirstAttempt);
  }

  private hasWriteEnded(): boolean {
    return this.writes[this.writes.length - 1]?.ending !== undefined;
  }

  private advanceWrites(): void {
    while (this.hasWriteEnded()) {
      this.writes.pop();
      this.takeBack(this.writes.slice(-1));
    }
  }

  private laneOf(task: Task): Lane {
    return this.lanes.get(task.origin) as Lane;
  }
}
