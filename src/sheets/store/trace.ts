import { type Content, Formula } from '../../platform/grid.js';
import { cellsAt, otherReadings, type Row, span, textOf, withCellsAt } from './cells.js';
import { columnOrigins, textsIn } from './column-origins.js';
import { type OldRow, RowOrigins, type TextRow } from './row-origins.js';
import type { Snapshot } from './snapshot.js';
import { type LoggedWrite, rowsAfter } from './write-log.js';

/** What a cell is recognized by. For a formula that is its quoted strings, since its references change as it moves. */
export function identityOf(content: Content | undefined): string {
  return textOf(content) + (content instanceof Formula ? (content.text.match(/"[^"]*"/g) ?? []).join('') : '');
}

const joined = (texts: string[]): string => (texts.some(Boolean) ? texts.join('\u0001') : '');

/** Some cells as one text, in the form of a row's `inside`. */
export const identityOfAll = (cells: Row): string => joined(cells.map(identityOf));

/** A row that has only a note is past the data range. */
const notedHeight = (notes: string[] = []): number => notes.map(Boolean).lastIndexOf(true) + 1;

/** Works out where a logged write landed, and which column and row of before each present one is. */
export class Trace {
  readonly width: number;
  /** For each column, from index 0, the one that it was. */
  readonly origins: number[];
  readonly sentTexts: Set<string>;
  /** The present columns that hold what the write sent. */
  readonly landing: number[];
  readonly found: RowOrigins;
  readonly haveColumnsMoved: boolean;
  readonly haveRowsMoved: boolean;

  constructor(
    private readonly write: LoggedWrite,
    private readonly snapshot: Snapshot,
    private readonly timeZone: () => string,
  ) {
    const { before, columns, cells, gridRows } = write;
    const widthBefore = before.reduce((most, row) => Math.max(most, row.length), Math.max(...columns));
    this.width = Math.max(snapshot.width, widthBefore);
    // The columns of a sheet that was empty are known by what was written to them.
    this.origins = columnOrigins(before.length > 0 ? before : rowsAfter(write), snapshot.rows, this.width);
    this.sentTexts = new Set([...cells.values()].flatMap((row) => row.map(identityOf)));
    // Take the write to have landed in the columns that leave the fewest rows unexplained.
    const trials = this.possibleLandings().map((landing) => {
      const found = this.traceRows(landing);
      return { landing, found, unexplained: found.unexplained.filter(({ kind }) => kind !== 'stray').length };
    });
    const { landing, found } = trials.reduce((best, trial) => (trial.unexplained < best.unexplained ? trial : best));
    this.landing = landing;
    this.found = found;

    const isUsed = (column: number): boolean => columns.includes(column) || textsIn(before, column).length > 0;
    this.haveColumnsMoved =
      String(landing) !== String(columns) ||
      this.origins.some((origin, index) => origin !== index + 1 && isUsed(index + 1));
    this.haveRowsMoved =
      snapshot.size.rows !== gridRows ||
      found.rows.some((row) =>
        row.origin ? row.origin.number !== row.number : row.kind === 'stray' && found.isUnderWrite(row),
      );
  }

  /** Columns that move and move back, or move among empty ones, leave no trace but for the rows that moved too. */
  get hasAnythingMoved(): boolean {
    return this.haveColumnsMoved || this.haveRowsMoved;
  }

  /** Where these columns of before are now, or 0 for one that is gone. */
  placesOf(columns: number[]): number[] {
    return columns.map((column) => this.origins.indexOf(column) + 1);
  }

  /** Columns may have moved after the write, before it, or both. */
  private possibleLandings(): number[][] {
    const { columns, cells, before } = this.write;
    const intended = this.placesOf(columns);
    const gainIn = (column: number, texts: Set<string>): number => {
      const count = (rows: Row[], at: number): number => textsIn(rows, at).filter((text) => texts.has(text)).length;
      return count(this.snapshot.rows, column) - count(before, this.origins[column - 1] ?? 0);
    };
    const byValues = intended.map((own, index) => {
      const texts = new Set(textsIn([...cells.values()], index + 1));
      const gains = span(1, this.width).map((column) => (texts.size > 0 ? gainIn(column, texts) : 0));
      const most = Math.max(...gains);
      return most > Math.max(gains[own - 1] ?? 0, 0) ? gains.indexOf(most) + 1 : own;
    });
    // A write that only clears cells leaves no values to go by, so the neighbouring columns are tried too.
    const isClearing = [...this.sentTexts].every((text) => text === '');
    const hasShifted = this.origins.some((origin, index) => origin !== index + 1);
    const shifted = isClearing && hasShifted ? [1, -1].map((by) => columns.map((column) => column + by)) : [];
    const whole = [intended, columns, byValues, ...shifted].filter(
      (landing) => new Set(landing.filter((column) => column > 0 && column <= this.width)).size === columns.length,
    );
    return [...new Map(whole.map((landing) => [String(landing), landing])).values()];
  }

  private traceRows(landing: number[]): RowOrigins {
    const { write, snapshot, origins } = this;
    const columns = span(1, this.width);
    const others = columns.filter((column) => !landing.includes(column) && !snapshot.spills.mayReach(column));
    const textRow = (number: number, texts: string[], notes = ''): TextRow => {
      const at = (places: number[]): string[] => places.map((column) => texts[column - 1] ?? '');
      return { number, cells: [...texts, notes], inside: joined(at(landing)), outside: joined([...at(others), notes]) };
    };
    const height = [...write.cells.keys()].reduce((most, number) => Math.max(most, number), 0);
    const isIntended = String(landing) === String(this.placesOf(write.columns));
    const before = span(1, Math.max(write.before.length, height, notedHeight(write.notes))).map((number): OldRow => {
      const [row = [], sent, notes] = [write.before[number - 1], write.cells.get(number), write.notes?.[number - 1]];
      const textsOf = (cells: Row): TextRow => textRow(number, cellsAt(cells, origins).map(identityOf), notes);
      return {
        ...textsOf(row),
        meant: sent && isIntended ? textsOf(withCellsAt(row, write.columns, sent)) : undefined,
      };
    });
    const known = new Set(write.before.flatMap((row) => row.map(identityOf)));
    const after = span(1, Math.max(snapshot.rows.length, height, notedHeight(snapshot.notes))).map((number) => {
      const texts = cellsAt(snapshot.row(number), columns).map((cell) => this.textAsSent(cell, known));
      return textRow(number, texts, write.notes && snapshot.notes?.[number - 1]);
    });
    const sent = new Map([...write.cells].map(([number, row]) => [number, identityOfAll(row)]));
    return new RowOrigins(before, after, sent, landing);
  }

  /** A format can make a cell read as something else than was sent. */
  private textAsSent(cell: Content, known: Set<string>): string {
    const text = identityOf(cell);
    if (this.sentTexts.has(text) || known.has(text)) return text;
    return (
      otherReadings(cell, this.timeZone)
        .map(identityOf)
        .find((other) => this.sentTexts.has(other)) ?? text
    );
  }
}
