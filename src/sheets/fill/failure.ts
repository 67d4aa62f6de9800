import { groupBy } from '../../data/values.js';
import { errorOf } from '../../errors/fetch-error.js';
import { advise, summarize } from '../../errors/message.js';
import type { Failed } from '../../errors/outcome.js';
import type { Pause } from '../../jobs/runner.js';
import type { RowRequest } from './row-request.js';
import { type Status, waitingBecause } from './status.js';

/**
 * What a failure means for a fill, by the engine's verdict.
 * - `halt`: the engine sends nothing more in this run.
 * - `passing`: a later run may do better.
 * - `key`: the API key was turned down, perhaps only for this row.
 * - `no-data`: the answer has nothing for the columns, as every answer may.
 * - `rejected`: the API does not take this request.
 */
type Cause = 'halt' | 'passing' | 'key' | 'no-data' | 'rejected';

/** Why rows got no answer. */
export interface RowFailure {
  rowRequests: RowRequest[];
  cause: Cause;
  /** For the rows' statuses. */
  detail: string;
  /** Absent if the request succeeded, and its answer gave no cells. */
  failed?: Failed;
}

/** How a pass over the table ended. */
export interface PassEnding {
  /** The failure that stopped the pass, or else the last one that left a row for a later run. */
  failure?: RowFailure;
  isStopped?: boolean;
}

function causeOf({ failure, fault, attempts, request }: Failed): Cause {
  const { retryable, ends, retryAt = 0, reason, kind } = failure;
  const isWithheld = attempts === 0 && fault !== 'request';
  if (ends || isWithheld || kind === 'deadline' || retryAt >= request.deadline) return 'halt';
  if (retryable || reason === 'not-ready') return 'passing';
  if (fault === 'server') return 'key';
  return reason === 'unreadable' ? 'no-data' : 'rejected';
}

export function rowFailureOf(rowRequests: RowRequest[], failed: Failed): RowFailure {
  const summary = summarize(failed);
  const detail = failed.maybeApplied ? summary : `${summary} ${advise(failed)}`.trim();
  return { rowRequests, cause: causeOf(failed), detail, failed };
}

/** The failure's rows, grouped by equal request. Only a batch has more than one group. */
export function itemsOf({ rowRequests }: RowFailure): RowRequest[][] {
  return [...groupBy(rowRequests, ({ group }) => group).values()];
}

/** Whether a row that failed in this way is asked again without a person's help. */
export function mayPass({ cause, failed }: RowFailure): boolean {
  return cause === 'halt' || cause === 'passing' || failed?.failure.reply?.status === 401;
}

export function statusAfter(failure: RowFailure): Status {
  return mayPass(failure) ? waitingBecause(failure.detail) : { state: 'failed', detail: failure.detail };
}

/** The pause that a failure calls for. Throws if no later run would do better. */
export function pauseFor({ cause, detail, failed }: RowFailure, place: string): Pause {
  const error: Error = failed ? errorOf(failed) : new Error(detail);
  if (cause === 'halt' && failed?.failure.retryable) {
    return { reason: failed.failure.kind, retryAt: failed.failure.retryAt, error };
  }
  if (cause === 'passing') {
    error.message = `${place}: ${error.message}`;
    return { reason: failed?.failure.kind ?? 'invalid-response', error };
  }
  error.message = `fillSheet: stopped at ${place}. ${error.message}`;
  throw error;
}
