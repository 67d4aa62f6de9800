import { fingerprint } from '../../data/fingerprint.js';
import type { Checkpoint, Formats } from '../../jobs/checkpoint.js';
import type { Release2History } from '../release-2/fill-stamps.js';
import type { AppendLog } from '../store/append-log.js';
import type { Logged } from '../store/write-log.js';
import type { FillSettings } from './settings.js';

/** In the hidden sheet, the ledger takes turns between the first two columns, and the writer has the third. */
export const WRITER_COLUMN = 3;

/** What a fill remembers of the scripts that have run it. Times are as in a stamp. */
export interface ScriptHistory {
  /** The last three of the settings' `id`s, the newest first. */
  scripts: string[];
  /** The result columns' headings, and a hash of each one's path. Rows filled before `columnsAt` lack one of them. */
  headings: string[];
  paths: string[];
  columnsAt: number;
  /** The headings of the cells that `map` has read. A run adds to them. */
  mapHeadings?: string[];
  /** What the stamps of format 1 are judged by. */
  release2?: Release2History;
}

/** What a fill keeps in its checkpoint. The state of each row is in the row. */
export interface FillState extends Logged {
  /** Where the ledger is. */
  log: AppendLog;
  /** Whether the job has taken the status column for its own. */
  hasStatusColumn?: boolean;
  /** The `columnsId` that answers have been seen to fit. */
  fittingColumns?: string;
  /** Whether a filter has made a write pass over a row. */
  isFilterInTheWay?: boolean;
  history?: ScriptHistory;
  finished?: { at: number; filled: number; failed: number };
  /**
   * The ledger's entries for a write that release 2.0.0 never checked. `lacksStamps`: it was of results alone.
   * `hit`: the rows that it went astray into, once they are known.
   */
  format1Write?: { log: AppendLog; lacksStamps: boolean; hit?: number[] };
}

export function firstState(): FillState {
  return { log: { column: 1, length: 0 } };
}

/** Format 1 also has some fields that are no longer needed. */
interface Format1State extends FillState {
  history?: ScriptHistory & Release2History;
  writingFrom?: number;
  isWritingResults?: boolean;
}

function fromFormat1(stored: Record<string, unknown>): Checkpoint<FillState> {
  const checkpoint = stored as unknown as Checkpoint<Format1State>;
  const { log, hasStatusColumn, fittingColumns, isFilterInTheWay, history, finished } = checkpoint.state;
  const state: FillState = { log, hasStatusColumn, fittingColumns, isFilterInTheWay, finished };
  const { writingFrom: start, isWritingResults: lacksStamps = false } = checkpoint.state;
  if (start !== undefined) state.format1Write = { log: { ...log, start }, lacksStamps };
  if (history) {
    const { scripts, headings, paths, columnsAt, scriptAt, inputHeadings } = history;
    state.history = { scripts, headings, paths, columnsAt, release2: { scriptAt, inputHeadings } };
  }
  return { ...checkpoint, format: 2, state };
}

export const FORMATS: Formats<FillState> = { current: 2, migrate: fromFormat1 };

/** The stored history, brought up to date for a run that begins `at`. */
export function historyOf(
  stored: ScriptHistory | undefined,
  { id, columns, items, reading }: FillSettings,
  at: number,
): ScriptHistory {
  const headings = columns.map(({ name }) => name);
  const paths = columns.map(({ pathText, type }) => fingerprint(JSON.stringify([items, pathText, type, ...reading])));
  if (!stored) return { scripts: [id], headings, paths, columnsAt: 0 };
  return {
    ...stored,
    scripts: stored.scripts[0] === id ? stored.scripts : [id, ...stored.scripts.slice(0, 2)],
    headings,
    paths,
    columnsAt: paths.every((path) => stored.paths.includes(path)) ? stored.columnsAt : at,
  };
}
