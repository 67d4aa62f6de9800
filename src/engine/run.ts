import { now } from '../platform/clock.js';
import type { Request } from '../request/prepare.js';
import { permanent } from '../retry/failure.js';
import { Cooperation } from './cooperation.js';
import { Judge } from './judge.js';
import { type Judged, wasRefused } from './report.js';
import { type Outcome, outcomeOf } from './results.js';
import { Scheduler } from './scheduler.js';
import { send } from './send.js';
import { Task } from './task.js';

export interface Plan {
  concurrency?: number;
  /** A single call's first attempt is sent even past the deadline. */
  insistsOnFirstAttempt?: boolean;
}

const isOpen = (task: Task): boolean => !task.ending;

/** The one retry loop: a single call is a batch of one. */
function drive(tasks: Task[], plan: Plan): void {
  const cooperation = new Cooperation(tasks.filter(isOpen));
  const scheduler = new Scheduler(tasks.filter(isOpen), plan.concurrency);
  const judge = new Judge(() => {
    for (const task of tasks) task.expireHeaders();
  });
  for (let wave = scheduler.nextWave(); wave.length > 0; wave = scheduler.nextWave()) {
    const admitted = cooperation.admit(wave);
    const sentAt = now();
    const judged = judgeAll(judge, admitted);
    cooperation.publish(admitted, new Set(judged.filter(wasRefused).map(({ answer }) => answer.task)));
    for (const { ending } of admitted) if (ending && 'thrown' in ending) throw ending.thrown;
    scheduler.review(wave, judged, sentAt);
  }
}

/** The whole wave has been sent, so a hook that throws for one answer must not cost the others theirs. */
function judgeAll(judge: Judge, tasks: Task[]): Judged[] {
  const answers = send(tasks);
  return answers.flatMap((answer) => {
    try {
      return { answer, failure: judge.settle(answer, answers) };
    } catch (thrown) {
      answer.task.ending = { thrown };
      return [];
    }
  });
}

/** Sends the requests until each has an outcome. An error from a caller's function becomes that of all unfinished. */
export function runRequests(requests: Request[], plan: Plan): Outcome[] {
  const tasks = requests.map((request) => new Task(request, plan.insistsOnFirstAttempt));
  for (const task of tasks) {
    const { defect } = task.request;
    if (defect) task.abandon(permanent('invalid-request', 'unsendable', { detail: defect }));
  }
  try {
    drive(tasks, plan);
  } catch (thrown) {
    for (const task of tasks) task.ending ??= { thrown };
  }
  return tasks.map(outcomeOf);
}
