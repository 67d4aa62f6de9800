import type { Run } from '../../jobs/run.js';
import { type Content, Formula, Picture } from '../../platform/grid.js';
import {
  type AppendLog,
  appendTo,
  eraseLogs,
  readIfWhole,
  restoreCells,
  type StoredCell,
  storeCells,
} from './append-log.js';
import { type Row, span, withCellsAt } from './cells.js';
import type { HiddenSheet } from './hidden-sheet.js';
import type { Snapshot } from './snapshot.js';

/** What a job knows about a write that helps to put it right. */
export interface Hints {
  /** The columns that say which record a row shows, if a write may give a row another one. */
  keyColumns?: number[];
  /** The only rows that the job could not write again by itself. Default: all. */
  irreplaceable?: number[];
  /** For a repair: the rows that it brings back, as numbered before the write that it repairs. */
  owed?: number[];
}

/** New cells for adjacent columns of some rows, by row number. They are sent together, and checked together. */
export interface Write extends Hints {
  columns: number[];
  cells: Map<number, Row>;
  /** Sends texts without the apostrophe that keeps them texts. Only for cells that are formatted as text. */
  isBare?: boolean;
}

/** In ascending order. */
export const rowNumbersOf = ({ cells }: Write): number[] => [...cells.keys()].sort((a, b) => a - b);

/** What the read just before a write takes of a sheet that is too large to read whole. */
export interface PartialRead {
  /** Every column of the written rows. */
  hasWholeRows: boolean;
  /** Every row of the written columns. */
  hasWholeColumns: boolean;
}

/** A write, with the sheet as it was just before. */
export interface LoggedWrite extends Write {
  partialRead: PartialRead | undefined;
  before: Row[];
  notes: string[] | undefined;
  /** How many rows the grid had. */
  gridRows: number;
  /** Set if a run had begun to repair it before it was killed. */
  hadGoneAstray?: boolean;
}

/** What a checkpoint holds of the log. `open` counts entries, and lists the writes whose outcome is not yet known. */
interface LogPointer extends AppendLog {
  open: number[];
}

/**
 * Why a row is handed back. `'damaged'`: it could not be put back, so the job waits for a person. `'stale'`: it was put
 * back from an earlier read. `'noted'`: something was typed beside it as it got another record. `'unwritten'`: it was
 * taken from a queue, and the sync had to start again. Those three stop it once.
 */
export type Trouble = 'damaged' | 'unwritten' | 'stale' | 'noted';

/** Rows that were put on a sheet of their own, for a person to look at. */
export interface HandedBack {
  sheet: string;
  worst: Trouble;
}

/** The writer's part of a job's state. A job is not fresh while either is set. */
export interface Logged {
  writeLog?: LogPointer;
  handedBack?: HandedBack;
}

/** Where a job keeps the log. */
export interface LogPlace {
  hidden: HiddenSheet;
  column: number;
  run: Pick<Run<Logged>, 'state' | 'assume' | 'save'>;
}

/** A formula is stored as its text, and a picture as an object without one. */
type StoredContent = StoredCell | { formula?: string };
type StoredRows = [number, StoredContent[]][];

/** `changed` has the rows that differ from what the entry before this one left. */
interface LogEntry extends Omit<LoggedWrite, 'cells' | 'before' | 'notes'> {
  cells: StoredRows;
  height: number;
  changed: StoredRows;
  notes?: [number, string][];
}

function store(content: Content): StoredContent {
  if (content instanceof Formula) return { formula: content.text };
  return content instanceof Picture ? {} : (storeCells([content])[0] as StoredCell);
}

function restore(stored: StoredContent): Content {
  if (typeof stored !== 'object' || Array.isArray(stored)) return restoreCells([stored])[0] as Content;
  return stored.formula === undefined ? new Picture() : new Formula(stored.formula, '');
}

function storeRow(row: Row): StoredContent[] {
  let end = row.length;
  while (row[end - 1] === '') end--;
  return row.slice(0, end).map(store);
}

/** The sheet as a write was meant to leave it. */
export function rowsAfter({ before, columns, cells }: LoggedWrite): Row[] {
  const rows = [...before];
  for (const [number, row] of cells) rows[number - 1] = withCellsAt(before[number - 1] ?? [], columns, row);
  return rows;
}

function writeOf({ cells, height, changed, notes, ...rest }: LogEntry, earlier: Row[]): LoggedWrite {
  const before = span(1, height).map((number) => earlier[number - 1] ?? []);
  for (const [number, row] of changed) before[number - 1] = row.map(restore);
  const noted: string[] = before.map(() => '');
  for (const [index, note] of notes ?? []) noted[index] = note;
  return {
    ...rest,
    before,
    cells: new Map(cells.map(([number, row]) => [number, row.map(restore)])),
    notes: notes && Array.from(noted, (note) => note ?? ''),
  };
}

/**
 * The write-ahead log, a rollback journal. A sort can bring any row under a write, so the first entry holds the whole
 * sheet, and later ones what has changed. It is erased as soon as no write is open.
 */
export class WriteLog {
  /** A write that repairs another comes after it. */
  private open: { entry: number; write: LoggedWrite }[] = [];
  private log: AppendLog;
  private entries = 0;
  /** The sheet as the last entry leaves it. */
  private rows: Row[] = [];

  constructor(private readonly place: LogPlace) {
    const { writeLog } = place.run.state;
    this.log = { column: place.column, length: 0 };
    // Someone who edits the hidden sheet leaves nothing to go by.
    const entries = writeLog?.open.length ? readIfWhole<LogEntry>(place.hidden, writeLog) : undefined;
    if (!writeLog || !entries) return;
    this.log.length = writeLog.length;
    for (const entry of entries) {
      // Only its repairs can follow a write that is open.
      const write = { ...writeOf(entry, this.rows), hadGoneAstray: this.entries < entries.length - 1 };
      if (writeLog.open.includes(this.entries)) this.open.push({ entry: this.entries, write });
      this.rows = rowsAfter(write);
      this.entries++;
    }
  }

  /** The latest write that is open. */
  get last(): LoggedWrite | undefined {
    return this.open[this.open.length - 1]?.write;
  }

  /** The write that the latest one repairs. */
  get lastButOne(): LoggedWrite | undefined {
    return this.open[this.open.length - 2]?.write;
  }

  isOpen(write: LoggedWrite): boolean {
    return this.open.some((one) => one.write === write);
  }

  /** Stores a write that is about to be made, and saves the checkpoint. */
  begin(snapshot: Snapshot, write: Write, partialRead: PartialRead | undefined): LoggedWrite {
    const { rows, notes, size } = snapshot;
    const logged = { ...write, partialRead, before: [...rows], notes, gridRows: size.rows };
    const log = appendTo(this.place.hidden, this.log, [this.entryOf(logged)]);
    const open = [...this.open.map(({ entry }) => entry), this.entries];
    this.place.run.save({ writeLog: { ...log, open } });
    this.log = log;
    this.open.push({ entry: this.entries++, write: logged });
    this.rows = rowsAfter(logged);
    return logged;
  }

  /** Closes a write, with the next save. A kill before that only has it looked at again. */
  end(write: LoggedWrite): void {
    this.open = this.open.filter((one) => one.write !== write);
    this.place.run.assume({ writeLog: { ...this.log, open: this.open.map(({ entry }) => entry) } });
  }

  erase(save?: () => void): void {
    const { hidden, run, column } = this.place;
    const isDropped = run.state.writeLog && !this.last;
    if (isDropped) run.assume({ writeLog: undefined });
    if (save) save();
    else if (isDropped) run.save({});
    if (!isDropped) return;
    eraseLogs(hidden, column);
    [this.log, this.entries, this.rows] = [{ column, length: 0 }, 0, []];
  }

  private entryOf({ before, cells, notes, ...rest }: LoggedWrite): LogEntry {
    const changed: StoredRows = [];
    for (const [index, row] of before.entries()) {
      const earlier = this.rows[index] ?? [];
      if (row === earlier) continue;
      const stored = storeRow(row);
      if (JSON.stringify(stored) !== JSON.stringify(storeRow(earlier))) changed.push([index + 1, stored]);
    }
    return {
      ...rest,
      cells: [...cells].map(([number, row]) => [number, row.map(store)]),
      height: before.length,
      changed,
      notes: notes && [...notes.entries()].filter(([, note]) => note),
    };
  }
}
