import { groupBy } from '../data/values.js';
import { now, sleepUntil } from '../platform/clock.js';
import { type Failure, isGoogleThrottle, noTimeLeft, secondHand } from '../retry/failure.js';
import { Lane } from './lane.js';
import { type Judged, suspectsAmong } from './report.js';
import type { Task } from './task.js';

// Larger calls of fetchAll are reported to meet Google's short-time limit.
const LARGEST_WAVE = 50;
const GOOGLE_THROTTLE_HOLD_MS = 1000;
const SLOW_EXCEPTION_MS = 5000;

/** Decides which tasks go out together, and when. All waiting for a turn or a retry happens here. */
export class Scheduler {
  private readonly lanes = new Map<string, Lane>();
  /** Lanes with tasks in them, the one that was served longest ago first. */
  private readonly active = new Set<Lane>();
  /** Unsafe writes go one at a time and in order: only the last of this list is ever in a lane. */
  private readonly writes: Task[];
  /** Tasks that may hang again. They go last, so that they use up nobody else's time. */
  private stragglers: Task[] = [];
  private waveSize: number;
  private holdUntil = 0;

  constructor(
    tasks: Task[],
    private readonly concurrency: number | undefined,
  ) {
    const goesAlone = ({ request: { isUnsafe, options } }: Task): boolean =>
      isUnsafe && options.idempotent !== true && (options.concurrency ?? 1) === 1;
    for (const [origin, own] of groupBy(tasks, (task) => task.origin)) {
      const ready = own.filter((task) => !goesAlone(task));
      const lane = new Lane(own, ready, concurrency);
      this.lanes.set(origin, lane);
      this.active.add(lane);
    }
    this.writes = tasks.filter(goesAlone).reverse();
    for (const write of this.writes) write.company = 1;
    this.takeBack(this.writes.slice(-1));
    this.waveSize = concurrency ?? LARGEST_WAVE;
  }

  /** Waits for the next tasks that may go. None means that all have ended. */
  nextWave(): Task[] {
    for (;;) {
      this.advanceWrites();
      if (this.active.size === 0) this.takeBack(this.stragglers.splice(0));
      if (this.active.size === 0) return [];
      const { wave, wakeAt } = this.gather(now());
      if (wave.length > 0) return wave;
      sleepUntil(wakeAt);
    }
  }

  /** Takes a wave's tasks back, and learns from the answers of those that were sent. */
  review(wave: Task[], judged: Judged[], sentAt: number): void {
    const slow = now() - sentAt >= SLOW_EXCEPTION_MS ? suspectsAmong(judged) : [];
    this.stragglers.push(...slow);
    this.takeBack(wave.filter((task) => !slow.includes(task)));
    for (const [lane, own] of groupBy(judged, ({ answer }) => this.laneOf(answer.task))) {
      lane.observe(own, sentAt, now());
      if (lane.verdict) this.close([lane], lane.verdict);
    }
    for (const { answer, failure } of judged) {
      if (!failure?.ends) continue;
      if (failure.ends === 'batch') this.close([...this.lanes.values()], secondHand(failure));
      else this.close([this.laneOf(answer.task)], secondHand(failure), answer.task.request.credentials);
    }
    this.adaptToExceptions(judged);
  }

  private takeBack(tasks: Task[]): void {
    for (const task of tasks) {
      const lane = this.laneOf(task);
      lane.put(task);
      this.active.add(lane);
    }
  }

  /** Ends the lanes' tasks: all of them, or those with the given credentials. */
  private close(lanes: Lane[], cause: Failure, credentials?: string): void {
    const end = (task: Task): void => {
      if (credentials === undefined || task.request.credentials === credentials) task.abandon(cause);
    };
    for (const lane of lanes) lane.visit(end);
    for (const task of this.stragglers) if (lanes.includes(this.laneOf(task))) end(task);
  }

  /** A `fetchAll` that throws wastes the whole wave, so waves shrink while that keeps happening. */
  private adaptToExceptions(judged: Judged[]): void {
    const thrown = judged.flatMap(({ answer }) => {
      if ('reply' in answer) return [];
      return 'lostTo' in answer ? answer.lostTo : answer.failure;
    });
    const largest = this.concurrency ?? LARGEST_WAVE;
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
      const isTooLate = Math.max(time, this.holdUntil) >= task.request.deadline && !task.ignoresDeadline;
      if (isTooLate) task.abandon(noTimeLeft());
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
