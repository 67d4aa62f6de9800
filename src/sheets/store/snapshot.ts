import {
  type Content,
  Formula,
  type GridSize,
  gridSize,
  type Range,
  readCells,
  type Sheet,
  withRetries,
} from '../../platform/grid.js';
import { isBlank, isSameRow, type Row, shownValue } from './cells.js';
import { Spills } from './spills.js';

const MOST_READS = 20;
/** A call costs about as much as this many cells. */
export const CELLS_PER_CALL = 5000;

/** Rows and columns count from 1, and both ends are included. */
export interface Area {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export function rangeOf(sheet: Sheet, { top, bottom, left, right }: Area): Range {
  return sheet.getRange(top, left, bottom - top + 1, right - left + 1);
}

export const hasAny = (texts: string[][]): boolean => texts.some((row) => row.some(Boolean));
const placesOf = (texts: string[][]): string => texts.map((row) => row.map((text) => (text ? 1 : '')).join()).join();

/** Reads until no edit comes between the calls that one read takes. */
function steadily<Result>(sheet: Sheet, read: () => Result | undefined): Result {
  for (let reads = 0; reads < MOST_READS; reads++) {
    const result = withRetries(read);
    if (result) return result;
  }
  throw new Error(`"${sheet.getName()}" keeps changing while it is being read.`);
}

/** An insertion pushes the last rows or columns out of a range that was made before it. */
function coversAll(sheet: Sheet, range: Range): boolean {
  const used = sheet.getDataRange();
  return used.getNumRows() <= range.getNumRows() && used.getNumColumns() <= range.getNumColumns();
}

/** A sheet without content still has a data range, of one cell. */
const usedRows = (rows: Row[]): Row[] => (rows.length === 1 && rows[0]?.every(isBlank) ? [] : rows);

/**
 * The notes of each row, as one text. Rows are read whole, since a note on an empty cell does not widen the data range.
 * The header's are left out, since the jobs keep their status there.
 */
export function readNotes(sheet: Sheet, top: number, bottom: number): string[] {
  return sheet
    .getRange(`${top}:${bottom}`)
    .getNotes()
    .map((notes, down) => (top + down === 1 ? '' : notes.filter(Boolean).sort().join('\n')));
}

/** What a sheet held at one moment. */
export class Snapshot {
  /** The first is row 1. */
  readonly rows: Row[];
  readonly spills: Spills;
  /** Where the formulas were read, if not everywhere. */
  private formulaAreas: Area[] | undefined;

  private constructor(
    readonly sheet: Sheet,
    public size: GridSize,
    values: Row[],
    formulas: string[][],
    /** The notes on each row's cells, if they were asked for. */
    public notes?: string[],
  ) {
    this.spills = new Spills(formulas);
    const contentAt = (value: Content, down: number, across: number): Content => {
      const formula = formulas[down]?.[across] ?? '';
      const isSpilled = this.spills.isFilled(down + 1, across + 1) && !isBlank(value);
      return formula || isSpilled ? new Formula(formula, shownValue(value)) : value;
    };
    this.rows = usedRows(
      hasAny(formulas) ? values.map((row, down) => row.map((value, across) => contentAt(value, down, across))) : values,
    );
  }

  /** `notedRows` asks for the notes too, of so many rows at least: a row that has only a note is past the data range. */
  static read(sheet: Sheet, notedRows = 0): Snapshot {
    return steadily(sheet, () => {
      const size = gridSize(sheet);
      const range = sheet.getDataRange();
      const height = Math.min(Math.max(range.getNumRows(), notedRows), size.rows);
      const notesNow = (): string[] | undefined => (notedRows > 0 ? readNotes(sheet, 1, height) : undefined);
      const [notes, formulas] = [notesNow(), range.getFormulas()];
      const values = readCells(range);
      if (hasAny(formulas) && placesOf(formulas) !== placesOf(range.getFormulas())) return undefined;
      if (notes?.some(Boolean) && JSON.stringify(notes) !== JSON.stringify(notesNow())) return undefined;
      return coversAll(sheet, range) ? new Snapshot(sheet, size, values, formulas, notes) : undefined;
    });
  }

  /** The values alone, in which a formula looks typed. That is enough to see that there is nothing to write. */
  static readValues(sheet: Sheet): Row[] {
    return steadily(sheet, () => {
      const range = sheet.getDataRange();
      const values = readCells(range);
      return coversAll(sheet, range) ? usedRows(values) : undefined;
    });
  }

  /**
   * Saves reading the values again: the read before a write shows if they are stale. `doubtful` holds all cells that a job
   * does not know for its own, and of a large sheet only their formulas are read.
   */
  static fromValues(sheet: Sheet, values: Row[], doubtful: Area[]): Snapshot {
    const snapshot = withRetries(() => {
      const size = gridSize(sheet);
      const all = { top: 1, bottom: values.length, left: 1, right: values[0]?.length ?? 0 };
      if (all.bottom > size.rows || all.right > size.columns) return undefined;
      if (values.length === 0) return new Snapshot(sheet, size, [], []);
      if (isSmall(all.bottom, size))
        return hasAny(rangeOf(sheet, all).getFormulas()) ? undefined : new Snapshot(sheet, size, values, []);
      return Object.assign(new Snapshot(sheet, size, values, formulasIn(sheet, doubtful)), { formulaAreas: doubtful });
    });
    return snapshot ?? Snapshot.read(sheet);
  }

  /** How many columns are in use. */
  get width(): number {
    return this.rows.reduce((most, row) => {
      let end = row.length;
      while (end > most && isBlank(row[end - 1])) end--;
      return Math.max(most, end);
    }, 0);
  }

  /** Whether a cell there that looks like a job's own may be a formula which shows the same. */
  mayHideFormulas({ top, bottom, left, right }: Area): boolean {
    const covers = (area: Area): boolean =>
      area.top <= top && area.bottom >= bottom && area.left <= left && area.right >= right;
    return this.formulaAreas !== undefined && !this.formulaAreas.some(covers);
  }

  row(number: number): Row {
    return this.rows[number - 1] ?? [];
  }

  setRow(number: number, row: Row): void {
    while (this.rows.length < number) this.rows.push([]);
    this.rows[number - 1] = row;
  }

  /** Whether a sheet without formulas still shows what it did. */
  isCurrent(): boolean {
    const rows = withRetries(() => usedRows(readCells(this.sheet.getDataRange())));
    return (rows.length > this.rows.length ? rows : this.rows).every((_, index) =>
      isSameRow(rows[index] ?? [], this.row(index + 1)),
    );
  }

  /**
   * Reads the cells' notes, which cost as much as the values. Gives false if there may be any: the rows may have moved
   * since the values were read, so the sheet must then be read anew, with its notes.
   */
  lacksNotes(notedRows: number): boolean {
    try {
      const notes = readNotes(this.sheet, 1, Math.min(Math.max(this.rows.length, notedRows), this.size.rows));
      if (!notes.some(Boolean)) this.notes = notes;
    } catch {
      // Rows were deleted meanwhile. Any other fault comes again with the next read.
    }
    return this.notes !== undefined;
  }
}

function formulasIn(sheet: Sheet, areas: Area[]): string[][] {
  const formulas: string[][] = [];
  for (const area of areas) {
    for (const [down, row] of rangeOf(sheet, area).getFormulas().entries()) {
      const own = formulas[area.top - 1 + down] ?? [];
      for (const [across, formula] of row.entries()) if (formula) own[area.left - 1 + across] = formula;
      formulas[area.top - 1 + down] = own;
    }
  }
  return Array.from(formulas, (row) => row ?? []);
}

/** Whether reading so many whole rows, empty columns included, costs little more than reading one. */
export const isSmall = (height: number, size: GridSize): boolean => height * size.columns <= 2 * CELLS_PER_CALL;
