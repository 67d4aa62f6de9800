import type { AppendLog } from '../store/append-log.js';
import type { Logged } from '../store/write-log.js';
import { type FetchState, newFetch } from './source/state.js';

// Everything here is stored in users' spreadsheets. A change needs a new format number and a migration.
export const FORMAT = 3;

/** The hidden sheet's columns. The ledger moves between its two whenever it is written anew. */
export const LEDGER_COLUMNS = [2, 3] as const;
export const WRITE_LOG_COLUMN = 4;

/** What a sync did to the records in the sheet. */
export interface ChangeCounts {
  added: number;
  changed: number;
  removed: number;
}

export const NO_COUNTS: ChangeCounts = { added: 0, changed: 0, removed: 0 };

/** The last sync that finished. */
export interface Finished {
  job: string;
  at: number;
  /** How many of the sync's rows the sheet had then, and some of their headings, to notice that it has been cleared. */
  rows: number;
  headings: string[];
  /** The last row that has had a record and is still in use. Earlier releases did not store it. */
  lastRow?: number;
  /** Where the status note goes. */
  firstColumn: number;
  /** Earlier releases did not count. */
  counts?: ChangeCounts;
}

export interface LedgerLog extends AppendLog {
  /** The other column holds an earlier log, which has yet to be erased. */
  hasMoved?: boolean;
  /** The log is still in format 2. `writingSince` is the start of a sync that was cut short while it wrote. */
  format2?: { writingSince?: number };
}

export interface SyncState extends FetchState, Logged {
  finished?: Finished;
  ledger: LedgerLog;
  /** A checkpoint of format 1, whose logs have yet to be converted. */
  format1?: unknown;
  /** The journal of a run of format 2 that was cut short, which has yet to be compared with the sheet. */
  format2Journal?: AppendLog;
}

export function firstState(): SyncState {
  return { ...newFetch('', 0), phase: 'done', ledger: { column: LEDGER_COLUMNS[0], length: 0 } };
}
