// Runs jobs one after another, under one lock and one deadline.
import { troubleWith } from './errors.js';
import type { History, LastRun } from './history.js';
import type { JobRow } from './job.js';
import { JobBoard } from './job-board.js';
import { beginRun, finishRun, recordKilledRuns } from './run-job.js';
import { logNewRuns } from './run-log.js';
import { nextTime } from './schedule.js';
import { JOBS_TAB, readOwnTab, type Spreadsheet } from './tabs.js';

/** The library stops waiting 330 s into an execution. A job that started later than this would get little done. */
const LATEST_START_MS = 300_000;
const LOCK_WAIT_MS = 3000;

// Apps Script loads this file anew for each execution.
const executionStart = Date.now();

/** Gives the job to run next, from those that this execution has not run. */
type Chooser = (jobs: JobRow[], board: JobBoard) => JobRow | undefined;

export function openBoard(spreadsheet: Spreadsheet, history?: History): JobBoard {
  const table = readOwnTab(spreadsheet, JOBS_TAB);
  if (table) return new JobBoard(spreadsheet, table, history);
  throw new Error(
    `There is no tab named "${JOBS_TAB.name}". If it was renamed, give it that name back. Otherwise choose API > New import.`,
  );
}

/** Gives nothing if another execution is running jobs. Google frees the lock of one that it kills. */
export function whileLocked<Result>(work: () => Result): Result | undefined {
  const lock = LockService.getDocumentLock();
  if (!lock.tryLock(LOCK_WAIT_MS)) return undefined;
  try {
    return work();
  } finally {
    // No write is pending: each is read back or flushed where it is made.
    lock.releaseLock();
  }
}

/**
 * Call it while locked. The tab is read again before each choice, since people edit it meanwhile. Both tabs are written
 * from the history, so a write that fails stops no job, and the next one makes up for it. `troubles` holds what lasted.
 */
export function runJobs(board: JobBoard, choose: Chooser): { runs: LastRun[]; troubles: string[] } {
  const runs = recordKilledRuns(board.history);
  const started: JobRow[] = [];
  const troubles = troubleWith(() => board.recover());
  const log = (): void => logNewRuns(board.spreadsheet, board.history);
  const draw = (): void => board.draw();
  while (troubles.length === 0 && Date.now() - executionStart < LATEST_START_MS) {
    const waiting = board.jobs.filter((job) => !started.some(({ id }) => id === job.id));
    const job = choose(waiting, board);
    if (!job) break;
    started.push(job);
    troubleWith(log);
    const run = beginRun(job, board);
    troubleWith(draw);
    runs.push(finishRun(job, run, board));
    troubles.push(...troubleWith(() => board.reread()));
  }
  // With no fresh reading, nobody knows where the statuses go.
  if (troubles.length === 0) troubles.push(...troubleWith(draw));
  troubles.push(...troubleWith(log));
  const refilledTabs = started.filter(({ problem }) => !problem).map(({ tab }) => tab);
  board.history.forgetUnlistedJobs(
    [...board.jobs, ...started].map(({ id }) => id),
    refilledTabs,
  );
  return { runs, troubles };
}

function dueAt({ id, isOn, schedule, problem }: JobRow, { history, clock }: JobBoard): number {
  const lastRun = history.lastRuns.get(id);
  if (!isOn) return Number.POSITIVE_INFINITY;
  if (lastRun?.resumeAt !== undefined) return lastRun.resumeAt;
  // A row with a wrong cell fails once, so that the mail goes out, even if that cell is its schedule.
  if (!lastRun && (schedule || problem)) return 0;
  return lastRun && schedule ? nextTime(schedule, lastRun.begunAt, clock) : Number.POSITIVE_INFINITY;
}

/** A job that ran out of time has waited only since then, so it goes behind those that it held up. */
export const longestWaiting: Chooser = (jobs, board) =>
  jobs
    .map((job) => ({ job, since: dueAt(job, board) }))
    .filter(({ since }) => since <= Date.now())
    .sort((one, other) => one.since - other.since)[0]?.job;
