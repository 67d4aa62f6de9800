import { factsOf } from '../../errors/fetch-error.js';
import { now } from '../../platform/clock.js';
import type { FetchError } from '../../types/results.js';
import type { SyncJob, SyncStatus } from '../../types/sheets.js';
import { type Checkpoint, startCopy } from './checkpoint.js';
import { DamagedTape, HiddenSheet } from './hidden-sheet.js';
import { checkJob, type Job } from './job.js';
import { Lease, LeaseLost } from './lease.js';
import { Progress } from './progress.js';
import { Publisher } from './publish.js';
import { stage } from './stage.js';

const MOST_FRUITLESS_RUNS = 3;
// Longer than a spent daily quota holds a daily trigger up.
const STAGED_ROWS_KEEP_MS = 3 * 86_400_000;

function statusOf(state: SyncStatus['state'], checkpoint: Checkpoint | undefined): SyncStatus {
  return { state, rows: checkpoint?.rows ?? 0, pages: checkpoint?.pages ?? 0 };
}

function isFresh(job: Job, checkpoint: Checkpoint | undefined): boolean {
  return (
    checkpoint?.phase === 'done' && checkpoint.job === job.id && now() - checkpoint.advancedAt < job.everySeconds * 1000
  );
}

function publish(job: Job, progress: Progress, lease: Lease): void {
  if (now() >= job.deadline || progress.checkpoint.phase === 'staging') return;
  const publisher = new Publisher(job, progress, lease);
  if (progress.checkpoint.phase === 'checking') publisher.checkAll();
  if (progress.checkpoint.phase === 'publishing') publisher.writeAll();
}

/** Takes the copy as far as time and the API allow. */
function work(job: Job, progress: Progress, lease: Lease): void {
  // A half-replaced target is made whole first, even for a job that has since changed.
  if (progress.checkpoint.phase === 'publishing') {
    publish(job, progress, lease);
    if (progress.checkpoint.job === job.id) return;
  }
  const { phase, job: stagedJob, pages, advancedAt } = progress.checkpoint;
  if (phase === 'publishing') return;
  const isOutdated = pages > 0 && now() - advancedAt > STAGED_ROWS_KEEP_MS;
  if (phase === 'done' || stagedJob !== job.id || isOutdated) progress.restart(job.id);
  if (progress.checkpoint.phase === 'staging') stage(job, progress);
  publish(job, progress, lease);
}

/** Throws when pausing has become a habit, so that Google's failure mail goes out. */
function pause(progress: Progress, obstacle: FetchError | undefined): SyncStatus {
  if (!progress.hasAdvanced) progress.save({ idleRuns: progress.checkpoint.idleRuns + 1 });
  const { idleRuns, restarts } = progress.checkpoint;
  if (Math.max(idleRuns, progress.hasRestarted ? restarts : 0) < MOST_FRUITLESS_RUNS) {
    progress.log(`paused (${obstacle?.kind ?? 'deadline'})`);
    return statusOf('paused', progress.checkpoint);
  }
  const trouble =
    idleRuns >= MOST_FRUITLESS_RUNS
      ? `${idleRuns} runs in a row made no progress.`
      : `no progress: the listing started again ${restarts} times. Its cursor expires between runs, or the job changes with each run.`;
  const error = obstacle ?? new Error('No time was left.');
  error.message = `syncToSheet: ${trouble} ${error.message}`;
  throw error;
}

function runWithLease(job: Job, hidden: HiddenSheet, lease: Lease): SyncStatus {
  const stored = hidden.load();
  if (isFresh(job, stored)) return statusOf('fresh', stored);
  hidden.prepare();
  const progress = new Progress(hidden, stored ?? startCopy(job.id));
  try {
    work(job, progress, lease);
  } catch (error) {
    if (error instanceof DamagedTape) {
      const { owned } = progress.checkpoint;
      const ledger = { ...owned.ledger, length: hidden.isWhole(owned.ledger) ? owned.ledger.length : 0 };
      progress.save(startCopy(job.id, { ...progress.checkpoint, owned: { ...owned, ledger } }));
      throw new Error(`syncToSheet: the hidden sheet "${hidden.name}" was edited. The next run starts again.`);
    }
    if (!factsOf(error)?.failure.retryable) throw error;
    return pause(progress, error as FetchError);
  }
  if (progress.checkpoint.phase !== 'done') return pause(progress, undefined);
  progress.log('complete');
  return statusOf('complete', progress.checkpoint);
}

export function runSync(given: SyncJob): SyncStatus {
  const job = checkJob(given);
  const lease = new Lease(job.sheet);
  const hidden = new HiddenSheet(job.sheet, lease);
  // Most runs of a frequent trigger end here, without a write.
  const stored = hidden.load();
  if (isFresh(job, stored)) return statusOf('fresh', stored);
  try {
    return lease.acquire(job.deadline) ? runWithLease(job, hidden, lease) : statusOf('busy', stored);
  } catch (error) {
    if (error instanceof LeaseLost) return statusOf('busy', stored);
    if (factsOf(error)) job.onGiveUp?.(error as FetchError);
    throw error;
  } finally {
    lease.release();
  }
}
