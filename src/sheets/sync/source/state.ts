import type { AppendLog } from '../../store/append-log.js';

/** The hidden sheet's column for staged pages. */
export const STAGED_COLUMN = 1;

/** Why a sync is being read a second time. */
export interface SecondRead {
  /** Origins that are read whole, whatever their marks: some by id, or all. */
  whole?: string[] | 'all';
  /** Hashes of the values that came with two different records the first time, and the key that they are values of. */
  repeats?: { key: string[]; hashes: string[] };
}

/** The checkpoint's part about one sync, from its first request until it is written. It is stored. */
export interface FetchState {
  /** A hash of the settings that decide the rows. */
  listing: string;
  /** `'publishing'` once all pages are staged. A sync that fits one run goes from `'staging'` to `'done'`. */
  phase: 'staging' | 'publishing' | 'done';
  startedAt: number;
  /** When it fell due by the schedule, which may be before it started. */
  dueAt?: number;
  advancedAt: number;
  /** Fetched so far, for the status. */
  rows: number;
  pages: number;
  /** The pages that are stored, and where in that log the last `StagingProgress` is. */
  staged: AppendLog;
  progressAt: number;
  /** New starts since a sync last finished. */
  restarts: number;
  secondRead?: SecondRead;
  /** The staged records may have been taken from a queue, and then cannot be fetched again. */
  mayBeQueue?: boolean;
}

const nothingStaged = (): AppendLog => ({ column: STAGED_COLUMN, length: 0 });

export function newFetch(listing: string, startedAt: number): FetchState {
  const counts = { rows: 0, pages: 0, restarts: 0 };
  return {
    listing,
    phase: 'staging',
    startedAt,
    advancedAt: startedAt,
    staged: nothingStaged(),
    progressAt: 0,
    mayBeQueue: undefined,
    ...counts,
  };
}

/** What changes once the rows are written. */
export function finishedFetch(): Partial<FetchState> {
  return { phase: 'done', staged: nothingStaged(), restarts: 0, secondRead: undefined };
}

export function hasStagedPages({ staged, progressAt }: FetchState): boolean {
  return staged.length > progressAt;
}
