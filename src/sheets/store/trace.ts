import { groupBy } from '../../data/values.js';
import { type Content, Formula } from '../../platform/grid.js';
import { cellsAt, otherReadings, type Row, span, textOf, withCellsAt } from './cells.js';
import { columnOrigins, textsIn } from './column-origins.js';
import { type OldRow, RowOrigins, type TextRow } from './row-origins.js';
import type { Snapshot } from './snapshot.js';
import { type LoggedWrite, rowsAfter } from './write-log.js';

type Outcome = 'made' | 'unmade' | 'unknown';

/** What a cell is recognized by. For a formula that is its quoted strings, since its references change as it moves. */
export function identityOf(content: Content | undefined): string {
  return textOf(content) + (content instanceof Formula ? (content.text.match(/"[^"]*"/g) ?? []).join('') : '');
}

const joined = (texts: string[]): string => (texts.some(Boolean) ? texts.join('\u0001') : '');

/** Some cells as one text, in the form of a row's `inside`. */
export const identityOfAll = (cells: Row): string => joined(cells.map(identityOf));

/** A row that has only a note is past the data range. */
const notedHeight = (notes: string[] = []): number => notes.map(Boolean).lastIndexOf(true) + 1;

/**
 * Whether the written columns show one of two states of the sheet, in any order of the rows: each text in which the
 * states differ is there as often as in this one, and no row has another's written cells.
 */
function showsState(rows: TextRow[], state: TextRow[], other: TextRow[]): boolean {
  const counter = (list: TextRow[]): ((text: string) => number) => {
    const alike = groupBy(list, ({ inside }) => inside);
    return (text) => alike.get(text)?.length ?? 0;
  };
  const [shown, inState, inOther] = [counter(rows), counter(state), counter(other)];
  const telling = [...state, ...other].filter(({ inside }) => inside && inState(inside) !== inOther(inside));
  const known = groupBy(state, ({ outside }) => outside);
  const isUnmixed = ({ inside, outside }: TextRow): boolean =>
    outside === '' || (known.get(outside)?.some((row) => row.inside === inside) ?? true);
  return (
    telling.length > 0 && telling.every(({ inside }) => shown(inside) === inState(inside)) && rows.every(isUnmixed)
  );
}

/** A killed run's write was most often made whole or not at all, which can be seen however the rows have moved since. */
function outcomeOf({ before, rows }: RowOrigins): Outcome {
  const meant = before.map((old) => old.meant ?? old);
  if (showsState(rows, before, meant)) return 'unmade';
  return showsState(rows, meant, before) ? 'made' : 'unknown';
}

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
  /** Whether its run was killed before the write reached the sheet. */
  readonly wasNeverMade: boolean;

  constructor(
    private readonly write: LoggedWrite,
    private readonly snapshot: Snapshot,
    isRecent: boolean,
    private readonly timeZone: () => string,
  ) {
    const { before, columns, cells, gridRows } = write;
    const widthBefore = before.reduce((most, row) => Math.max(most, row.length), Math.max(...columns));
    this.width = Math.max(snapshot.width, widthBefore);
    // The columns of a sheet that was empty are known by what was written to them.
    this.origins = columnOrigins(before.length > 0 ? before : rowsAfter(write), snapshot.rows, this.width);
    this.sentTexts = new Set([...cells.values()].flatMap((row) => row.map(identityOf)));
    const intended = this.placesOf(columns);
    const areInPlace = String(intended) === String(columns);
    // Columns may have moved after the write or before it. Take whichever leaves the fewest rows unexplained.
    const landings = areInPlace || intended.includes(0) ? [columns] : [intended, columns];
    const trials = landings.map((landing) => {
      const found = this.traceRows(landing, 'unknown');
      return { landing, found, unexplained: found.unexplained.filter(({ kind }) => kind !== 'stray').length };
    });
    const best = trials.reduce((one, other) => (other.unexplained < one.unexplained ? other : one));
    const outcome = areInPlace && !isRecent && !write.hadGoneAstray ? outcomeOf(best.found) : 'unknown';
    this.wasNeverMade = outcome === 'unmade';
    this.landing = best.landing;
    this.found = outcome === 'unknown' ? best.found : this.traceRows(best.landing, outcome);

    const { landing, found } = this;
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
    return this.haveColumnsMoved || this.haveRowsMoved || Boolean(this.write.hadGoneAstray);
  }

  /** Where these columns of before are now, or 0 for one that is gone. */
  placesOf(columns: number[]): number[] {
    return columns.map((column) => this.origins.indexOf(column) + 1);
  }

  private traceRows(landing: number[], outcome: Outcome): RowOrigins {
    const { write, snapshot, origins } = this;
    const sentRows = outcome === 'unmade' ? new Map<number, Row>() : write.cells;
    const columns = span(1, this.width);
    const others = columns.filter((column) => !landing.includes(column) && !snapshot.spills.mayReach(column));
    const textRow = (number: number, texts: string[], notes = ''): TextRow => {
      const at = (places: number[]): string[] => places.map((column) => texts[column - 1] ?? '');
      return { number, cells: [...texts, notes], inside: joined(at(landing)), outside: joined([...at(others), notes]) };
    };
    const height = [...write.cells.keys()].reduce((most, number) => Math.max(most, number), 0);
    const isIntended = String(landing) === String(this.placesOf(write.columns));
    const before = span(1, Math.max(write.before.length, height, notedHeight(write.notes))).map((number): OldRow => {
      const [row = [], sent, notes] = [write.before[number - 1], sentRows.get(number), write.notes?.[number - 1]];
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
    const sent = new Map([...sentRows].map(([number, row]) => [number, identityOfAll(row)]));
    return new RowOrigins(before, after, sent, landing, outcome === 'made');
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
