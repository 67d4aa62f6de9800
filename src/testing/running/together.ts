import type { Outcome, PlannedExecution } from '../types/executions.js';
import type { World } from '../world/world.js';
import { type Queue, runSideBySide } from './scheduler.js';
import { reserveThreads } from './threads.js';

export function runTogether(world: World, executions: PlannedExecution[], atOnce: number): Outcome[] {
  if (!(atOnce >= 1)) throw new TypeError(`"atOnce" must be at least 1, not ${atOnce}.`);
  const outcomes = new Array<Outcome>(executions.length);
  const lastFirst = executions
    .map((planned, index) => ({
      ...planned,
      startAt: world.clock.now + Math.round((planned.startSeconds ?? 0) * 1000),
      finish(outcome: Outcome): void {
        outcomes[index] = outcome;
      },
    }))
    .sort((a, b) => a.startAt - b.startAt)
    .reverse();
  const queue: Queue = {
    nextTime: () => lastFirst.at(-1)?.startAt ?? Number.POSITIVE_INFINITY,
    take: () => lastFirst.pop(),
  };
  reserveThreads(Math.min(atOnce, executions.filter(({ startSeconds }) => !startSeconds).length));
  runSideBySide(world, queue, atOnce);
  return outcomes;
}
