import { getOrCreate, groupBy } from '../data/values.js';
import { statedRate } from '../limits/account.js';
import { Line } from '../limits/shared/line.js';
import { SharedLog } from '../limits/shared/log.js';
import type { Demand } from '../limits/shared/permit.js';
import type { Cache } from '../platform/cache-store.js';
import { now } from '../platform/clock.js';
import { perExecution } from '../platform/execution.js';
import { pausedUntil } from '../retry/failure.js';
import type { Verdict } from '../retry/wait.js';
import type { Attempt } from './attempt.js';
import type { Task } from './task.js';
import { type Transition, waitOrAbandon } from './transitions.js';
import { scopeOfTask, summarizeWave } from './wave-summary.js';

// Each call of CacheService.getScriptCache() gives a new object, so a caller's caches cannot be told apart for long.
const scriptCacheLog = /* @__PURE__ */ perExecution(() => new SharedLog());
const ownCacheLogs = /* @__PURE__ */ perExecution(() => new WeakMap<Cache, SharedLog>());

function sharedLogIn(cache: Cache | undefined): SharedLog {
  if (!cache) return scriptCacheLog();
  if (!ownCacheLogs().has(cache)) ownCacheLogs().set(cache, new SharedLog());
  return ownCacheLogs().get(cache) as SharedLog;
}

/**
 * A task that has failed twice stands back until another request has passed, so that a broken URL is not the only one to
 * test the API. Then it has its old place again: its cell would not outlast the whole line.
 */
function inLineSince({ waitingSince = now(), history, lastFailure }: Task, line: Line): number {
  const failedAt = history.length > 1 ? lastFailure?.reply?.receivedAt : undefined;
  return failedAt === undefined || line.hasOthersPassedSince(failedAt) ? waitingSince : failedAt;
}

function demandOf(tasks: Task[], line: Line): Demand {
  const [{ request, origin }] = tasks as [Task];
  const since = Math.min(...tasks.map((task) => inLineSince(task, line)));
  return { since, scopes: tasks.map(scopeOfTask), stated: statedRate(origin, request.options) };
}

/** Puts a call's tasks in line with those of the other executions that use one cache. It reads and writes nothing. */
export class SharedLimits {
  readonly log: SharedLog;
  private readonly lines = new Map<string, Line>();

  constructor(cache: Cache | undefined) {
    this.log = sharedLogIn(cache);
  }

  /** Announces the tasks that may go, and gives the others their transition. */
  apply(tasks: Task[], transitions: Map<Task, Transition>): void {
    const time = now();
    for (const [line, own] of this.byLine(tasks)) {
      const { room, until, isTold, pauseEnds } = line.apply(demandOf(own, line), time);
      let going = 0;
      for (const [index, task] of own.entries()) {
        const pauseEnd = pauseEnds[index] as number;
        const end = Math.max(pauseEnd, until);
        const cause = isTold || pauseEnd > time ? pausedUntil(end) : undefined;
        if (pauseEnd > time || going++ >= room) transitions.set(task, waitOrAbandon(task, { until: end, cause }, time));
      }
    }
  }

  /** After a new read. Applies again where those who came at the same moment have taken the room. */
  confirm(tasks: Task[], transitions: Map<Task, Transition>): void {
    for (const [line, own] of this.byLine(tasks))
      if (!line.isConfirmed(demandOf(own, line))) this.apply(own, transitions);
  }

  /** Takes back what was announced for tasks that do not go after all, and the places of those that have ended. */
  settle(tasks: Task[], transitions: Map<Task, Transition>): void {
    for (const [line, own] of this.byLine(tasks)) {
      line.reduceTo(own.filter((task) => !transitions.has(task)).length);
      if (!own.some((task) => transitions.get(task)?.type === 'queue')) line.leave();
    }
  }

  wereCrowded(tasks: Task[]): boolean {
    return [...this.byLine(tasks).keys()].some((line) => line.wasCrowded);
  }

  haveOthersPassed(task: Task): boolean {
    return this.lineOf(task).hasOthersPassedSince(task.waitingSince ?? now());
  }

  /** Gives whether the others need to hear of the wave, and the tasks that the crowd's own pace has had refused. */
  report(attempts: Attempt[], verdicts: Map<Task, Verdict>, sentAt: number): { isNews: boolean; paced: Task[] } {
    const reports = [...groupBy(attempts, ({ task }) => this.lineOf(task))].map(([line, own]) => ({
      ...line.report(summarizeWave(own, verdicts, sentAt, now()), now()),
      tasks: own.map(({ task }) => task),
    }));
    return {
      isNews: reports.some(({ isNews }) => isNews),
      paced: reports.flatMap(({ isOwnPace, tasks }) => (isOwnPace ? tasks : [])),
    };
  }

  private byLine(tasks: Task[]): Map<Line, Task[]> {
    return groupBy(tasks, (task) => this.lineOf(task));
  }

  private lineOf({ account }: Task): Line {
    return getOrCreate(this.lines, account, () => new Line(this.log, account));
  }
}
