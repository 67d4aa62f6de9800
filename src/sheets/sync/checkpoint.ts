import { tryParseJson } from '../../data/json.js';
import { isDictionary } from '../../data/values.js';
import type { Cell } from '../../types/sheets.js';
import type { FoundColumn } from '../table.js';

// Everything here is stored in users' spreadsheets. A change needs a new format number and a migration.
const FORMAT = 1;

/** A list of entries down one column of the hidden sheet, and how many cells of it count. */
export interface Tape {
  column: number;
  length: number;
}

/** An entry of the `staged` tape. */
export interface Batch {
  rows: Cell[][];
  /** The columns as of this batch: the names that the job chose, or else those found so far. */
  chosen?: string[];
  found: FoundColumn[];
}

/** An entry of a ledger: the fingerprints of a block of published rows. The first also has the header. */
export interface LedgerEntry {
  rows: string[];
  header?: string[];
}

export interface Checkpoint {
  format: number;
  /** A hash of what decides the rows. */
  job: string;
  /** `checking` looks for cells that are not ours; `publishing` has begun to replace the target's rows. */
  phase: 'staging' | 'checking' | 'publishing' | 'done';
  cursor: string | null;
  rows: number;
  pages: number;
  staged: Tape;
  /** Where on the `staged` tape the last batch starts. */
  lastBatch: number;
  /** The next target row to check or publish, and where on the `staged` tape its batch starts. */
  next: { row: number; batch: number };
  /** The block that the last finished copy fills, and its rows' fingerprints. */
  owned: { height: number; width: number; ledger: Tape; job?: string };
  /** The fingerprints of the rows published so far for this copy. */
  ledger: Tape;
  /** When the copy last moved on, or finished. */
  advancedAt: number;
  /** Runs in a row that achieved nothing, and new starts since the last finished copy. */
  idleRuns: number;
  restarts: number;
}

export const TAPE_COLUMNS = 3;
export const CELLS_PER_BATCH = 50_000;

/** The start of a new copy. What the previous one owns in the target carries over. */
export function startCopy(job: string, previous?: Checkpoint): Checkpoint {
  const owned = previous?.owned ?? { height: 0, width: 0, ledger: { column: 3, length: 0 } };
  const interrupted = previous?.phase === 'done' ? undefined : previous;
  return {
    format: FORMAT,
    job,
    phase: 'staging',
    cursor: null,
    rows: 0,
    pages: 0,
    staged: { column: 1, length: 0 },
    lastBatch: 0,
    next: { row: 1, batch: 0 },
    owned,
    // The two ledgers take turns in columns 2 and 3.
    ledger: { column: 5 - owned.ledger.column, length: 0 },
    advancedAt: 0,
    idleRuns: interrupted?.idleRuns ?? 0,
    restarts: interrupted ? interrupted.restarts + Math.min(interrupted.pages, 1) : 0,
  };
}

export function readCheckpoint(text: string, sheetName: string): Checkpoint | undefined {
  if (text === '') return undefined;
  const checkpoint = tryParseJson(text);
  if (isDictionary(checkpoint) && checkpoint.format === FORMAT) return checkpoint as unknown as Checkpoint;
  const isNewer = isDictionary(checkpoint) && Number(checkpoint.format) > FORMAT;
  throw new Error(
    isNewer
      ? `syncToSheet: the hidden sheet "${sheetName}" was written by a newer release. Update FetchWithRetry.`
      : `syncToSheet: the hidden sheet "${sheetName}" holds no checkpoint in A1. Delete it and clear the target sheet.`,
  );
}
