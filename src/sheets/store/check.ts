import { isDate } from '../../data/values.js';
import { type Content, Formula, type Range, readCells } from '../../platform/grid.js';
import { holds, isBlank, isSame, type Row, runsOf, span, textOf, withCellsAt } from './cells.js';
import { type Area, CELLS_PER_CALL, hasAny, isSmall, rangeOf, readNotes, type Snapshot } from './snapshot.js';
import { type PartialRead, rowNumbersOf, type Write } from './write-log.js';

const ROWS_SAMPLED = 500;
/** A sort can bring any row under a write, so its columns are read from top to bottom if that adds no more than this. */
const MOST_CELLS_ADDED = 2 * CELLS_PER_CALL;
const TEXT_FORMAT = '@';
/** Of a write that is larger, only some columns are read back. */
const MOST_CELLS_READ_BACK = 4 * CELLS_PER_CALL;

export interface CellAt {
  row: number;
  column: number;
}

/** What the read after a write showed. */
export interface Arrival {
  /** Whether something is neither as it was nor as it was meant to be. */
  isDisturbed: boolean;
  /** The first cell that should have changed and did not. */
  skipped?: CellAt;
}

/** Rows that are near enough to be read in one call. */
type Band = Pick<Area, 'top' | 'bottom'>;

const heightOf = ({ top, bottom }: Band): number => bottom - top + 1;
const rowsIn = (bands: Band[]): number => bands.reduce((sum, band) => sum + heightOf(band), 0);

function bandsOf(rows: number[], width: number): Band[] {
  const bands: Band[] = [];
  for (const row of rows) {
    const last = bands[bands.length - 1];
    if (last && (row - last.bottom) * width <= CELLS_PER_CALL) last.bottom = row;
    else bands.push({ top: row, bottom: row });
  }
  return bands;
}

/** The column that best tells the rows apart, and so shows when they move. */
function mostDistinctColumn({ rows, spills }: Snapshot): number | undefined {
  const step = Math.ceil(rows.length / ROWS_SAMPLED);
  const sample = rows.filter((_, index) => index % step === 0);
  const counts = span(1, sample[0]?.length ?? 0).map((column) =>
    spills.mayReach(column) ? 0 : new Set(sample.map((row) => textOf(row[column - 1]))).size,
  );
  return counts.indexOf(Math.max(...counts)) + 1 || undefined;
}

/**
 * The reads just before and after a write. A small sheet is read whole. Of a large one they take the written cells, and
 * enough to see whether rows or columns have moved.
 */
export class WriteCheck {
  private readonly bands: Band[];
  /** The column that shows whether rows have moved. */
  private readonly marker: number;
  /** Whether the write replaces what its rows are known by, so that only other rows can show where it landed. */
  private readonly hidesMoves: boolean;
  /** All that is in use, and a row more, if that is little. */
  private readonly whole: Area | undefined;
  /** Otherwise the written columns from top to bottom, if that is little more than their written rows. */
  private readonly wholeColumns: Area | undefined;
  /** The bands, less the rows below the data. */
  private readonly inUse: Band[];
  private readonly end: number;
  private readonly left: number;
  private readonly right: number;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly write: Write,
    private readonly timeZone: () => string,
  ) {
    const { size } = snapshot;
    const numbers = rowNumbersOf(write);
    [this.left, this.right] = [Math.min(...write.columns), Math.max(...write.columns)];
    this.bands = bandsOf(numbers, write.columns.length);
    this.marker = mostDistinctColumn(snapshot) ?? this.left;
    const coversIdentity = [this.marker, ...(write.keyColumns ?? [])].some((column) => write.columns.includes(column));
    this.hidesMoves = coversIdentity || numbers.some((row) => isBlank(snapshot.row(row)[this.marker - 1]));
    this.end = Math.min(Math.max(numbers[numbers.length - 1] ?? 0, snapshot.rows.length) + 1, size.rows);
    this.whole = isSmall(this.end, size) ? { top: 1, bottom: this.end, left: 1, right: size.columns } : undefined;
    const height = snapshot.rows.length;
    this.inUse = this.bands
      .map(({ top, bottom }) => ({ top: Math.min(top, height || 1), bottom: Math.min(bottom, height) }))
      .filter((band) => heightOf(band) > 0);
    const isCheap = (size.rows - rowsIn(this.inUse)) * write.columns.length <= MOST_CELLS_ADDED;
    this.wholeColumns = isCheap ? { top: 1, bottom: size.rows, left: this.left, right: this.right } : undefined;
  }

  /** What `isCurrent` reads, unless that is everything. */
  get partialRead(): PartialRead | undefined {
    const { write, snapshot } = this;
    if (this.whole || snapshot.rows.length === 0) return undefined;
    // A row whose key is overwritten may have a note on a cell, which no read of values shows.
    const missesNotes = !snapshot.notes && write.keyColumns?.some((column) => write.columns.includes(column));
    return {
      hasWholeRows: this.hidesMoves || this.inUse.every((band) => this.isShort(band)),
      hasWholeColumns: this.wholeColumns !== undefined && !missesNotes,
    };
  }

  /** Whether the sheet is as in the snapshot. The values of the written cells are read last. */
  isCurrent(): boolean {
    const { snapshot, whole, wholeColumns, inUse, left, right } = this;
    const height = snapshot.rows.length;
    const unsure = inUse.map((band) => ({ ...band, left, right })).filter((area) => snapshot.mayHideFormulas(area));
    if (unsure.some((area) => hasAny(this.range(area).getFormulas()))) return false;
    const inBands = inUse.flatMap((band) => this.areasOf(band, wholeColumns ? [] : this.write.columns));
    const areas = whole ? [whole] : inBands.concat(wholeColumns ?? []);
    const isUnchanged = (area: Area): boolean =>
      readCells(this.range(area)).every((cells, down) =>
        cells.every((cell, across) => this.isAsBefore(cell, area.top + down, area.left + across)),
      );
    // One call shows that the rows below the data are still empty.
    const isBelowEmpty = (): boolean =>
      this.bands.every(({ bottom }) => bottom <= height) || snapshot.sheet.getLastRow() <= height;
    return areas.every(isUnchanged) && (Boolean(whole ?? wholeColumns) || isBelowEmpty());
  }

  /** Reads the write back. If it arrived whole, the snapshot takes it in. */
  readBack(): Arrival {
    const { snapshot, write } = this;
    // First, so that the values show any move that could have hidden it from this look.
    const arrival: Arrival = { isDisturbed: this.hasNewCellOutOfSight() };
    const shown = new Map(
      [...write.cells].map(([row, cells]) => [row, withCellsAt(snapshot.row(row), write.columns, cells)]),
    );
    for (const area of this.whole ? [this.whole] : this.areasAfter()) {
      for (const [down, cells] of readCells(this.range(area)).entries())
        this.compare({ row: area.top + down, column: area.left }, cells, arrival, shown);
    }
    if (!arrival.isDisturbed && !arrival.skipped) arrival.isDisturbed = this.hasOtherHeight();
    if (!arrival.isDisturbed && !arrival.skipped) for (const [row, cells] of shown) snapshot.setRow(row, cells);
    return arrival;
  }

  private range(area: Area): Range {
    return rangeOf(this.snapshot.sheet, area);
  }

  /** Whether its whole rows cost no more than a second call. */
  private isShort(band: Band): boolean {
    return heightOf(band) * this.snapshot.size.columns <= CELLS_PER_CALL;
  }

  /** What to read of a band: the `written` columns and the marker, or all other columns if the write hides moves. */
  private areasOf(band: Band, written: number[]): Area[] {
    const { snapshot, write } = this;
    const { size } = snapshot;
    if (this.isShort(band)) return [{ ...band, left: 1, right: size.columns }];
    // One more column, for a note that is being typed beside the rows.
    const width = Math.min(Math.max(snapshot.width, this.right) + 1, size.columns);
    const beside = this.hidesMoves ? span(1, width).filter((column) => !write.columns.includes(column)) : [this.marker];
    const areas = runsOf([...new Set([...beside, ...written])].sort((a, b) => a - b)).map((run) => ({
      ...band,
      left: run[0] as number,
      right: run[run.length - 1] as number,
    }));
    const isWritten = ({ left, right }: Area): number => Number(left <= this.right && right >= this.left);
    return areas.sort((a, b) => isWritten(a) - isWritten(b));
  }

  private areasAfter(): Area[] {
    const { snapshot, bands, marker } = this;
    const written = this.columnsToReadBack();
    // The header is first: columns that move back before it is read leave the write out of place for the other reads.
    const areas = [
      { top: 1, bottom: 1, left: 1, right: snapshot.size.columns },
      ...bands.flatMap((band) => this.areasOf(band, written)),
    ];
    const height = snapshot.rows.length;
    if (!this.hidesMoves || height === 0) return areas;
    // Only the last rows can be moved under a write below them.
    const isBelow = (bands[0]?.top ?? 0) > height;
    const top = isBelow ? Math.max(height - ROWS_SAMPLED, 1) : 1;
    return [...areas, { top, bottom: isBelow ? height : this.end, left: marker, right: marker }];
  }

  /**
   * Only a filter or merged cells make a write pass over cells without an error. Only dates, and columns that are
   * formatted as text, may read back otherwise than they were written.
   */
  private columnsToReadBack(): number[] {
    const { snapshot, write, bands, left, right } = this;
    const { columns, cells } = write;
    if (rowsIn(bands) * columns.length <= MOST_CELLS_READ_BACK) return columns;
    const all = { top: bands[0]?.top ?? 1, bottom: bands[bands.length - 1]?.bottom ?? 1, left, right };
    if (snapshot.sheet.getFilter() || this.range(all).getMergedRanges().length > 0) return columns;
    const rows = [...cells.values()];
    const [formats = []] = this.range({ ...all, top: all.bottom }).getNumberFormats();
    const mayDiffer = (index: number): boolean =>
      formats[index] === TEXT_FORMAT || rows.some((row) => isDate(row[index]));
    return columns.filter((column, index) => column === left || column === this.marker || mayDiffer(index));
  }

  /** These reads take values alone, so whatever a formula may have computed passes. */
  private isAsBefore(cell: Content, row: number, column: number): boolean {
    const { spills } = this.snapshot;
    const before = this.snapshot.row(row)[column - 1];
    if (isSame(cell, before) || before instanceof Formula || spills.isFilled(row, column)) return true;
    return spills.mayReach(column) && !this.write.columns.includes(column);
  }

  private compare({ row, column: first }: CellAt, cells: Row, arrival: Arrival, shown: Map<number, Row>): void {
    const sent = this.write.cells.get(row);
    for (const [across, cell] of cells.entries()) {
      const column = first + across;
      const meant = sent?.[column - this.left];
      if (meant instanceof Formula) continue;
      if (meant !== undefined && this.hasArrived(cell, meant)) (shown.get(row) as Row)[column - 1] = cell;
      else if (!this.isAsBefore(cell, row, column)) arrival.isDisturbed = true;
      else if (meant !== undefined) arrival.skipped ??= { row, column };
    }
  }

  private hasArrived(cell: Content, meant: Content): boolean {
    // A column that is formatted as text keeps a date in a wording of its own.
    const isDateAsText = isDate(meant) && typeof cell === 'string' && /\d/.test(cell);
    return isDateAsText || holds(cell, meant, this.timeZone);
  }

  /** Inserted rows push others past what was read, and deleted ones pull them under the write. */
  private hasOtherHeight(): boolean {
    const { sheet, size, rows } = this.snapshot;
    return this.hidesMoves && rows.length > 0 && sheet.getMaxRows() !== size.rows;
  }

  /** Whether something has been typed beside the rows that the values which are read back do not show. */
  private hasNewCellOutOfSight(): boolean {
    const { sheet, notes, size, rows } = this.snapshot;
    if (!this.hidesMoves || rows.length === 0) return false;
    // Something may have been typed to the right of all that was read, even in a column that is new.
    const { width } = this.snapshot;
    const hasReadToTheRight = this.whole !== undefined && width < size.columns;
    if (!hasReadToTheRight && sheet.getLastColumn() > Math.max(width, this.right)) return true;
    if (!notes) return false;
    const hasNewNote = ({ top, bottom }: Band): boolean =>
      readNotes(sheet, top, Math.min(bottom, rows.length)).some((note, down) => note !== (notes[top + down - 1] ?? ''));
    return (this.whole ? [this.whole] : this.bands).some((band) => band.top <= rows.length && hasNewNote(band));
  }
}
