import { groupBy } from '../../data/values.js';
import type { Run } from '../../jobs/run.js';
import { now } from '../../platform/clock.js';
import { formatTime } from '../../platform/grid.js';
import { type Block, blocksOf } from '../store/blocks.js';
import { cellsAt, isSame, type Row, runsOf, span, withCellsAt } from '../store/cells.js';
import { RefusedWrite } from '../store/write-errors.js';
import type { SheetWriter } from '../store/writer.js';
import { checkStatusIsNew } from './checks.js';
import type { Fill } from './fill.js';
import { type FillLedger, hashOfResults } from './ledger.js';
import type { FillState } from './state.js';
import { type Identity, STAMP_FORMAT, type Stamp, type Status, unfilledBecause, withStamp, wordsOf } from './status.js';
import type { FillTable } from './table.js';

const MOST_TRIES = 50;
/** A validation rule that refuses more answers than this in a run is taken to refuse them all. */
const MOST_REFUSED = 10;
const MOST_REFUSED_AT_FIRST = 3;
const REFUSED = 'Sheets refused the answer. Check the data validation rules of its cells.';

/** A new status for a row. */
interface NewStatus {
  /** Either what the row asks, or the stamp that it has, which keeps its format. */
  identity: Identity & { format?: number };
  status: Status;
  /** Default: the row keeps its results. */
  cells?: Row;
  /** The results that another row's write has left here, and that may be written over. */
  strays?: boolean[];
}

/** What to write to one row: a new status, or the whole text of its status with the stamp that it ends in. */
export type RowUpdate = NewStatus | { text: string; stamp: Stamp };

/** Gives the updates that are still to be made, by row number. It is asked again whenever the sheet has changed. */
type UpdatesFor = (table: FillTable) => Map<number, RowUpdate>;

interface RowWrite {
  row: number;
  stamp: Stamp;
  /** The row's results afterwards, with the cells of people left blank. */
  results: Row;
  /** The columns to write to, and their cells. The status is the last. */
  columns: number[];
  cells: Row;
}

/** Turns updates of rows into writes, around the cells that people typed. */
export class Saver {
  /** The requests whose answers Sheets has refused. */
  private readonly refused = new Set<string>();

  constructor(
    private readonly fill: Fill,
    private readonly run: Run<FillState>,
    private readonly writer: SheetWriter,
    private readonly ledger: FillLedger,
  ) {}

  save(plan: UpdatesFor): void {
    for (let tries = 0; tries < MOST_TRIES; tries++) if (this.addHeadings() && this.trySaving(plan)) return;
    const { target } = this.fill;
    throw target.error(`"${target.sheet.getName()}" keeps changing while it is being written to.`);
  }

  /** For updates that can wait, since people often hide the rows that are done. */
  saveUnlessFiltered(plan: UpdatesFor): void {
    try {
      this.save(plan);
    } catch (error) {
      if (!(error instanceof RefusedWrite && error.why === 'filter')) throw error;
      this.run.warn('A filter hides rows whose statuses are out of date. They are put right once it is removed.');
    }
  }

  /** Gives whether the table had all the job's headings. */
  private addHeadings(): boolean {
    const { fill, run } = this;
    const { table, target, timing } = fill;
    const { snapshot, layout } = table;
    const missing = layout.headings.filter((_, index) => layout.columns[index] === 0);
    if (missing.length === 0) return true;
    if (layout.status === 0) checkStatusIsNew(fill, run.state);
    else if (table.rows.some((row) => table.stamp(row))) {
      // The new column is empty in the rows that are filled, those of this run too.
      timing.history.columnsAt = run.hasAdvanced ? timing.at + 1 : timing.at;
      run.save({ history: timing.history });
    }
    const used = snapshot.width;
    if (used === 0) throw target.error(`"${target.sheet.getName()}" is empty. Put headings in row 1.`);
    this.writer.write([{ top: 1, columns: span(used + 1, used + missing.length), rows: [missing] }]);
    fill.forgetTable();
    return false;
  }

  /** Gives false if it is worth planning again. */
  private trySaving(plan: UpdatesFor): boolean {
    const { table, target } = this.fill;
    const updates = [...plan(table)];
    if (updates.length === 0) return true;
    const time = formatTime(now(), target.timeZone);
    const writes = updates.map(([row, update]) =>
      'text' in update ? this.rewording(table, row, update) : this.writeOf(table, row, update, time),
    );
    const blocks = this.blocksFor(table, writes);
    this.ledger.add(writes.map(({ row, stamp, results }) => ({ stamp, cells: results, replaced: table.stamp(row) })));
    const before = [...table.snapshot.rows];
    if (!this.arrive(blocks, table, writes)) {
      const isSplit = blocks.some(({ columns }) => !columns.includes(table.layout.status));
      if (isSplit) this.ledger.followEdits(before, this.fill.table, writes);
      return false;
    }
    table.noteWritten(writes.map(({ row }) => row));
    const isSettled = ([, update]: [number, RowUpdate]): boolean =>
      'status' in update && ['done', 'failed'].includes(update.status.state);
    if (updates.some(isSettled)) this.run.advance({}, true);
    return true;
  }

  private arrive(blocks: Block[], table: FillTable, writes: RowWrite[]): boolean {
    try {
      return this.writer.write(blocks);
    } catch (error) {
      if (error instanceof RefusedWrite && this.canGoOnAfter(error, table, writes)) return false;
      throw error;
    }
  }

  /** An answer that a rule refuses fails its row, and the rows that a filter hides are left out. */
  private canGoOnAfter(refusal: RefusedWrite, table: FillTable, writes: RowWrite[]): boolean {
    if (refusal.why === 'filter' && !this.run.state.isFilterInTheWay) {
      this.run.assume({ isFilterInTheWay: true });
      return true;
    }
    if (refusal.why !== 'validation' || refusal.column === table.layout.status) return false;
    const request = writes.find(({ row }) => row === refusal.row)?.stamp.request;
    const most = table.rows.some((row) => table.isFilled(row)) ? MOST_REFUSED : MOST_REFUSED_AT_FIRST;
    if (!request || this.refused.has(request) || this.refused.size >= most) return false;
    this.refused.add(request);
    return true;
  }

  private rewording(table: FillTable, row: number, { text, stamp }: Exclude<RowUpdate, NewStatus>): RowWrite {
    return { row, stamp, results: this.ledger.ownCells(table, row), columns: [table.layout.status], cells: [text] };
  }

  private withoutRefusedCells(table: FillTable, row: number, update: NewStatus): NewStatus {
    const { identity, cells } = update;
    if (!cells || !this.refused.has(identity.request)) return update;
    const isUnsafe = table.rowRequest(row)?.isUnsafe !== false;
    return { identity, status: isUnsafe ? unfilledBecause(REFUSED) : { state: 'failed', detail: REFUSED } };
  }

  /** A failure keeps the row's old results, unless they answer something that it no longer asks. */
  private resultsAfter(table: FillTable, row: number, { identity, status, cells }: NewStatus): Row {
    if (cells) return cells;
    const stamp = table.stamp(row);
    const isEdited = stamp
      ? stamp.inputs !== identity.inputs && stamp.request !== identity.request
      : !this.ledger.has(identity.request);
    const isFailure = status.state === 'failed' || status.state === 'waiting';
    return table.results(row).map((cell) => (isEdited && isFailure ? '' : cell));
  }

  private writeOf(table: FillTable, row: number, given: NewStatus, time: string): RowWrite {
    const { layout, timing } = table;
    const update = this.withoutRefusedCells(table, row, given);
    const { identity, status } = update;
    const writable = this.ledger.writableIn(table, row).map((isOwn, index) => isOwn || given.strays?.[index] === true);
    const present = table.results(row);
    const results = this.resultsAfter(table, row, update).map((cell, index) => (writable[index] ? cell : ''));
    const kept = layout.headings.filter(
      (_, index) => writable[index] === false && !isSame(present[index], (update.cells ?? present)[index]),
    );
    const details = [status.detail, kept.length > 0 && `Kept what was typed under ${kept.join(', ')}.`];
    const { request, inputs, format = STAMP_FORMAT } = identity;
    const stamp = { format, state: status.state, request, inputs, results: hashOfResults(results), at: timing.at };
    const text = withStamp(wordsOf({ ...status, detail: details.filter(Boolean).join(' ') }, time), stamp);
    const ours = <Item>(items: Item[]): Item[] => items.filter((_, index) => writable[index]);
    return { row, stamp, results, columns: [...ours(layout.results), layout.status], cells: [...ours(results), text] };
  }

  /** A status is written with its results or after them, so that it never speaks of cells that are not there. */
  private blocksFor(table: FillTable, writes: RowWrite[]): Block[] {
    const { snapshot, layout } = table;
    const changed = new Set(writes.map(({ row }) => row));
    const blocksIn = (alike: RowWrite[], columns: number[]): Block[] => {
      const present = (row: number): Row => cellsAt(snapshot.row(row), columns);
      const newCells = alike
        .map((write): [number, Row] => [write.row, cellsAt(withCellsAt([], write.columns, write.cells), columns)])
        .filter(([row, cells]) => present(row).some((cell, index) => cell !== cells[index]));
      // Scattered rows share a write with those between them, but a status that tells of a write is never put at risk.
      const mayRewrite = (row: number): boolean =>
        !changed.has(row) &&
        table.rowRequest(row)?.isUnsafe === false &&
        !this.ledger.writableIn(table, row).includes(false);
      return blocksOf(new Map(newCells), columns, (row) => (mayRewrite(row) ? present(row) : undefined));
    };
    const blocks = [...groupBy(writes, ({ columns }) => columns.join()).values()].flatMap((alike) =>
      runsOf([...(alike[0] as RowWrite).columns].sort((a, b) => a - b)).flatMap((columns) => blocksIn(alike, columns)),
    );
    const hasStatus = ({ columns }: Block): boolean => columns.includes(layout.status);
    return [...blocks.filter((block) => !hasStatus(block)), ...blocks.filter(hasStatus)];
  }
}
