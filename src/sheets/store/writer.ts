import { getOrCreate } from '../../data/values.js';
import { isPassing, type Sheet, waitToRetry, withRetries, writeCells } from '../../platform/grid.js';
import type { Block } from './blocks.js';
import { makeRoom } from './capacity.js';
import { cellsAt, hasKeptApostrophe, holds, isSame, type Row, runsOf, span, withCellsAt } from './cells.js';
import { type CellAt, WriteCheck } from './check.js';
import { type Doubt, handBack, handedBackError, isWaiting, recoveredSheetName, worstOf } from './hand-back.js';
import { doubtAbout, Inspection } from './inspection.js';
import { Snapshot } from './snapshot.js';
import type { Target } from './target.js';
import { knownRefusal, RefusedWrite, unknownRefusal } from './write-errors.js';
import { type Hints, type LoggedWrite, type LogPlace, rowNumbersOf, type Write, WriteLog } from './write-log.js';

/** Room for rows that someone has inserted since the notes were last read. */
const ROWS_INSERTED = 10;
const MOST_REPAIRS = 30;
const MOST_UNEXPLAINED_SKIPS = 3;

/** One write for each run of adjacent columns, in the order in which the blocks list their columns. */
function writesOf(blocks: Block[], hints: Hints): Write[] {
  const writes = new Map<string, Write>();
  for (const { top, columns, rows } of blocks) {
    const lastPlace = (run: number[]): number => Math.max(...run.map((column) => columns.indexOf(column)));
    for (const run of runsOf([...columns].sort((a, b) => a - b)).sort((a, b) => lastPlace(a) - lastPlace(b))) {
      const write = getOrCreate(writes, String(run), () => ({ ...hints, columns: run, cells: new Map() }));
      for (const [down, row] of rows.entries())
        write.cells.set(
          top + down,
          run.map((column) => row[columns.indexOf(column)] ?? ''),
        );
      // A map keeps the order of insertion, so this moves the write to the end.
      writes.delete(String(run));
      writes.set(String(run), write);
    }
  }
  return [...writes.values()];
}

function send(sheet: Sheet, write: Write): void {
  const { columns, cells, isBare } = write;
  for (const run of runsOf(rowNumbersOf(write))) {
    const rows = run.map((number) => cells.get(number) as Row);
    writeCells(sheet.getRange(run[0] as number, columns[0] as number, run.length, columns.length), rows, isBare);
  }
}

/** The writes that take the apostrophe off the texts of a write, in the cells that have kept it. */
function withoutApostrophes({ columns, cells, ...hints }: Write, snapshot: Snapshot): Write[] {
  return columns.flatMap((column, index) => {
    const texts = new Map<number, Row>();
    for (const [number, sent] of cells) {
      if (hasKeptApostrophe(snapshot.row(number)[column - 1], sent[index])) texts.set(number, [sent[index] ?? '']);
    }
    return texts.size > 0 ? [{ ...hints, columns: [column], cells: texts, isBare: true }] : [];
  });
}

/** How many rows' notes to read before a write is inspected. They matter wherever a row can lose its key. */
function notedRowsOf({ notes, keyColumns, before }: LoggedWrite): number | undefined {
  return notes?.length || (keyColumns?.length ? before.length + 1 : undefined);
}

const blocksByRow = (columns: number[], cells: Map<number, Row>): Block[] =>
  [...cells].map(([top, row]) => ({ top, columns, rows: [row] }));

/**
 * Writes to a sheet that people are using. Sheets has no transactions, so each write is logged, made straight after a
 * read that shows its rows as they are in `snapshot`, and read back. Whatever else happens, `reconcile` deals with.
 */
export class SheetWriter {
  private readonly log: WriteLog;
  private current: Snapshot | undefined;
  private failures = 0;
  private repairs = 0;
  private readonly handedBack = new Set<string>();
  private readonly timeZone = (): string => this.target.timeZone;

  constructor(
    private readonly target: Target,
    private readonly place: LogPlace,
    snapshot?: Snapshot,
  ) {
    this.log = new WriteLog(place);
    this.current = snapshot;
  }

  /** A new object whenever the sheet has been read anew. */
  get snapshot(): Snapshot {
    return this.current ?? this.refresh();
  }

  set snapshot(snapshot: Snapshot) {
    this.current = snapshot;
  }

  refresh(notedRows = this.current?.notes?.length): Snapshot {
    this.current = Snapshot.read(this.target.sheet, notedRows && notedRows + ROWS_INSERTED);
    return this.current;
  }

  /** Deals with the writes that an earlier run left open. Throws while rows that were handed back wait for a person. */
  recover(): void {
    const { run } = this.place;
    const { handedBack } = run.state;
    if (handedBack && !isWaiting(this.target, handedBack)) run.assume({ handedBack: undefined });
    for (let write = this.log.last; write; write = this.log.last) {
      if (notedRowsOf(write) && !this.current?.notes) this.refresh(notedRowsOf(write));
      this.reconcile(write, false);
    }
    this.stopIfHandedBack();
  }

  /**
   * Gives false if the sheet was no longer as in `snapshot`, or a write failed. Plan again then, since any of the blocks
   * may have been written. Throws `RefusedWrite`, with the rows as they were, if something in the sheet is in the way.
   */
  write(blocks: Block[], hints: Hints = {}): boolean {
    if (this.log.last) {
      this.recover();
      return false;
    }
    const writes = writesOf(blocks, hints);
    const before = { rows: [...this.snapshot.rows], notes: this.snapshot.notes };
    this.repairs = 0;
    try {
      const isWritten =
        writes.every((write) => this.attempt(write)) &&
        writes.flatMap((write) => withoutApostrophes(write, this.snapshot)).every((write) => this.attempt(write));
      if (isWritten) this.failures = 0;
      this.stopIfHandedBack();
      return isWritten;
    } catch (error) {
      if (error instanceof RefusedWrite && !this.log.last) this.rollBack(writes, before, hints);
      throw error;
    }
  }

  /** Grows the grid, if it must. Throws, with what to do, if the spreadsheet has no room. */
  reserve(rows: number, columns: number): void {
    const { snapshot } = this;
    const { size } = snapshot;
    if (rows <= size.rows && columns <= size.columns) return;
    const added = makeRoom(this.target, { rows, columns });
    // Not the new size itself, which would hide what someone has inserted or deleted since the snapshot.
    snapshot.size = { rows: size.rows + added.rows, columns: size.columns + added.columns };
  }

  /** Drops the log, unless a write is open. Call it as the run ends. `save` is a save that the job makes anyway. */
  close(save?: () => void): void {
    this.log.erase(save);
  }

  private attempt(write: Write): boolean {
    this.reserve(rowNumbersOf(write).pop() ?? 1, Math.max(...write.columns));
    const { snapshot } = this;
    const check = new WriteCheck(snapshot, write, this.timeZone);
    const logged = this.log.begin(snapshot, write, check.partialRead);
    if (!this.isCurrent(check)) {
      this.log.end(logged);
      this.refresh();
      return false;
    }
    let skipped: CellAt | undefined;
    let error: unknown;
    try {
      send(snapshot.sheet, write);
      const arrival = check.readBack();
      if (!arrival.isDisturbed && !arrival.skipped) {
        this.log.end(logged);
        return true;
      }
      skipped = arrival.skipped;
    } catch (thrown) {
      error = thrown;
    }
    const unwritten = this.firstUnwritten(write, this.refresh(notedRowsOf(logged)));
    const isInPlace = this.reconcile(logged, true);
    const cell = error ? unwritten : skipped;
    if (cell && isInPlace) this.afterFailure(cell, error);
    return false;
  }

  private isCurrent(check: WriteCheck): boolean {
    return withRetries(() => {
      try {
        return check.isCurrent();
      } catch (error) {
        // A range throws once rows or columns of it are deleted.
        if (isPassing(error)) throw error;
        return false;
      }
    });
  }

  private firstUnwritten({ columns, cells }: Write, snapshot: Snapshot): CellAt | undefined {
    for (const [row, sent] of [...cells].sort(([a], [b]) => a - b)) {
      const column = columns.find((at, index) => !holds(snapshot.row(row)[at - 1], sent[index], this.timeZone));
      if (column) return { row, column };
    }
    return undefined;
  }

  /** Returns if the write is worth another try. */
  private afterFailure(cell: CellAt, error: unknown): void {
    const refusal = knownRefusal(this.target, cell, error);
    if (refusal) throw refusal;
    this.failures++;
    const isWorthRetry = error ? waitToRetry(error, this.failures) : this.failures < MOST_UNEXPLAINED_SKIPS;
    if (!isWorthRetry) throw unknownRefusal(this.target, cell, error);
  }

  /**
   * Closes the latest open write: it confirms it, or restores what is certain, and hands back the rest. A repair is a
   * write like any other, and this one stays open until none is needed. Gives whether nothing had moved.
   */
  private reconcile(write: LoggedWrite, isRecent: boolean): boolean {
    for (let isFirst = true; ; isFirst = false) {
      const { columns, repairs, owed, doubts, keyColumns, isInPlace } = new Inspection(
        write,
        this.snapshot,
        isRecent,
        this.timeZone,
      ).findings();
      this.handBack(write.before[0] ?? [], doubts);
      const hasGoneAstray = !isInPlace || repairs.size > 0 || doubts.some(({ trouble }) => trouble === 'damaged');
      if (isFirst && hasGoneAstray) this.giveUpRepaired(write);
      const isRepaired = writesOf(blocksByRow(columns, repairs), { keyColumns, owed }).every((repair) =>
        this.attempt(repair),
      );
      if (isRepaired || !this.log.isOpen(write)) {
        this.log.end(write);
        return isRepaired && isFirst && isInPlace;
      }
      if (++this.repairs > MOST_REPAIRS)
        throw this.target.error(
          `"${this.target.sheet.getName()}" keeps changing while a write is being put right. The next run goes on.`,
        );
    }
  }

  /** If the sheet moves under a repair too, the rows that it was to restore are handed back instead. */
  private giveUpRepaired({ owed = [] }: LoggedWrite): void {
    const repaired = this.log.lastButOne;
    if (!repaired || owed.length === 0) return;
    this.handBack(
      repaired.before[0] ?? [],
      owed.map((number) => doubtAbout(repaired, number, 'damaged')),
    );
    this.log.end(repaired);
  }

  /** Copies rows to the recovered sheet. The job stops at its next `recover` or `write`. */
  handBack(header: Row, doubts: Doubt[]): void {
    const fresh = doubts.filter((doubt) => !this.handedBack.has(JSON.stringify(doubt)));
    if (fresh.length === 0) return;
    const { run } = this.place;
    const worst = worstOf([run.state.handedBack?.worst, ...fresh.map(({ trouble }) => trouble)]);
    const sheet = recoveredSheetName(this.target);
    // Saved first: after a kill, the sheet may have changed so that the same doubts do not come again.
    run.save({ handedBack: { sheet, worst } });
    handBack(this.target, sheet, header, fresh);
    for (const doubt of fresh) this.handedBack.add(JSON.stringify(doubt));
  }

  private stopIfHandedBack(): void {
    const { run } = this.place;
    const { handedBack } = run.state;
    if (!handedBack) return;
    run.save({ handedBack: handedBack.worst === 'damaged' ? handedBack : undefined });
    throw handedBackError(this.target, handedBack);
  }

  /** Half of a refused write could leave rows that show parts of two records. Rows that have changed since stay as they are. */
  private rollBack(
    writes: Write[],
    { rows: before, notes }: Pick<Snapshot, 'rows' | 'notes'>,
    { keyColumns }: Hints,
  ): void {
    const meantFor = (number: number): Row =>
      writes.reduce(
        (row, { columns, cells }) => (cells.has(number) ? withCellsAt(row, columns, cells.get(number) as Row) : row),
        before[number - 1] ?? [],
      );
    const isOurs = (number: number): boolean => {
      const [present, original = [], meant] = [this.snapshot.row(number), before[number - 1], meantFor(number)];
      if ((this.snapshot.notes?.[number - 1] ?? '') !== (notes?.[number - 1] ?? '')) return false;
      return span(0, Math.max(present.length, meant.length) - 1).every(
        (at) => isSame(present[at], original[at]) || holds(present[at], meant[at], this.timeZone),
      );
    };
    const blocks = [...writes].reverse().flatMap(({ columns, cells }) => {
      const originalOf = (number: number): Row => cellsAt(before[number - 1] ?? [], columns);
      const hasChanged = (number: number): boolean =>
        originalOf(number).some(
          (cell, index) => !isSame(cell, this.snapshot.row(number)[(columns[index] as number) - 1]),
        );
      return [...cells.keys()]
        .filter((number) => hasChanged(number) && isOurs(number))
        .map((top) => ({ top, columns, rows: [originalOf(top)] }));
    });
    try {
      // The sheet has been read anew, so the job's row numbers may no longer hold.
      writesOf(blocks, { keyColumns }).every((write) => this.attempt(write));
    } catch (error) {
      // The first refusal is the one to report.
      if (!(error instanceof RefusedWrite)) throw error;
    }
    this.stopIfHandedBack();
  }
}
