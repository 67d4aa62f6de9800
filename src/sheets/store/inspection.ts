import { groupBy } from '../../data/values.js';
import { type Content, Formula, Picture } from '../../platform/grid.js';
import { cellsAt, isBlank, otherReadings, type Row, runsOf, span, textOf, withCellsAt } from './cells.js';
import { columnOrigins, textsIn } from './column-origins.js';
import type { Doubt } from './hand-back.js';
import { isEmpty, type NewRow, type OldRow, RowOrigins, type TextRow } from './row-origins.js';
import type { Snapshot } from './snapshot.js';
import { type LoggedWrite, rowsAfter, type Trouble } from './write-log.js';

interface Findings {
  /** The columns in which the write landed, and what to put back there, by row. */
  columns: number[];
  repairs: Map<number, Row>;
  /** The rows of before that those repairs bring back, but for any that the job can write again. */
  owed: number[];
  doubts: Doubt[];
  /** Where the write's key columns are now. */
  keyColumns: number[];
  /** Whether the rows and columns are still where the write expected them. */
  isInPlace: boolean;
}

const joined = (texts: string[]): string => (texts.some(Boolean) ? texts.join('\u0001') : '');

/** What a cell is recognized by. For a formula that is its quoted strings, since its references change as it moves. */
function identityOf(content: Content | undefined): string {
  return textOf(content) + (content instanceof Formula ? (content.text.match(/"[^"]*"/g) ?? []).join('') : '');
}

/** A row that has only a note is past the data range. */
const notedHeight = (notes: string[] = []): number => notes.map(Boolean).lastIndexOf(true) + 1;

export function doubtAbout({ before, notes }: LoggedWrite, number: number, trouble: Trouble): Doubt {
  return { number, cells: before[number - 1] ?? [], notes: notes?.[number - 1] ?? '', trouble };
}

/** Compares the sheet with a write's entry in the log. It reads nothing and writes nothing. */
export class Inspection {
  private readonly width: number;
  /** For each column, from index 0, the one that it was. */
  private readonly origins: number[];
  private readonly sentTexts: Set<string>;
  private readonly irreplaceable: Set<number> | undefined;
  /** The present columns that hold what the write sent. */
  private readonly landing: number[];
  private readonly found: RowOrigins;
  private wasDisturbed: boolean | undefined;

  /** `isRecent`: the write was made moments ago, so nobody has had time to type what it sent. */
  constructor(
    private readonly write: LoggedWrite,
    private readonly snapshot: Snapshot,
    private readonly isRecent: boolean,
    private readonly timeZone: () => string,
  ) {
    const { before, columns, cells } = write;
    const widthBefore = before.reduce((most, row) => Math.max(most, row.length), Math.max(...columns));
    this.width = Math.max(snapshot.width, widthBefore);
    // The columns of a sheet that was empty are known by what was written to them.
    this.origins = columnOrigins(before.length > 0 ? before : rowsAfter(write), snapshot.rows, this.width);
    this.sentTexts = new Set([...cells.values()].flatMap((row) => row.map(identityOf)));
    this.irreplaceable = write.irreplaceable && new Set(write.irreplaceable);
    // Take the write to have landed in the columns that leave the fewest rows unexplained.
    const trials = this.possibleLandings().map((landing) => {
      const found = this.traceRows(landing);
      return { landing, found, unexplained: found.unexplained.filter(({ kind }) => kind !== 'stray').length };
    });
    ({ landing: this.landing, found: this.found } = trials.reduce((best, trial) =>
      trial.unexplained < best.unexplained ? trial : best,
    ));
  }

  findings(): Findings {
    const { found, write } = this;
    const hasMoved = { rows: this.haveRowsMoved, columns: this.haveColumnsMoved };
    const isInPlace = !hasMoved.rows && !hasMoved.columns;
    const unsure = this.unsureStrays(isInPlace);
    const cleared = this.clearedByHand();
    const lost = this.claimMissing(cleared);
    const strays = found.rows.filter(({ kind }) => kind === 'stray');
    const torn = found.rows.filter((row) => this.isTorn(row));
    const noted = this.notedInPassing([...strays, ...torn], lost.length + strays.length + unsure.length > 0);
    const mayBeAstray = hasMoved.columns || strays.length > 0 || (hasMoved.rows && this.isRecent);
    const odd = found.unexplained.filter(
      (row) =>
        !torn.includes(row) &&
        (this.hasLostCell(row, mayBeAstray) || (row.kind !== 'stray' && !noted.includes(row) && this.hasSentCell(row))),
    );
    // In the time since a kill, a person may well have typed one such cell.
    const mixed = isInPlace && !this.isRecent && odd.length === 1 ? [] : odd;
    const restored = [
      ...strays,
      ...torn,
      ...(this.isRecent ? noted.filter(({ origin }) => origin && !isEmpty(origin)) : []),
    ];
    const { repairs, owed, withPictures } = this.repairsFor(restored);
    const isBesideEither = (row: NewRow): boolean => restored.includes(row) || row.inside === row.origin?.meant?.inside;
    const stale = this.mayHaveHitUnread(hasMoved) ? this.rowsHit(strays, new Set([...cleared, ...lost])) : [];
    return {
      columns: this.landing,
      repairs,
      owed,
      doubts: [
        ...[...lost, ...withPictures].map(({ number }) => doubtAbout(write, number, 'damaged')),
        ...[...unsure, ...mixed].map((row) => this.doubtAboutPresent(row, 'damaged')),
        ...noted.map((row) => this.doubtAboutPresent(row, isBesideEither(row) ? 'noted' : 'damaged')),
        ...stale,
      ],
      isInPlace,
      keyColumns: this.placesOf(write.keyColumns ?? []).filter(Boolean),
    };
  }

  /** What to write so that these rows are as they were. A picture cannot be written. */
  private repairsFor(rows: NewRow[]): Pick<Findings, 'repairs' | 'owed'> & { withPictures: OldRow[] } {
    const columns = this.landing.map((column) => this.origins[column - 1] ?? 0);
    const repairs = new Map<number, Row>();
    const owed: number[] = [];
    const withPictures: OldRow[] = [];
    for (const { number, origin, inside } of rows) {
      const cells = cellsAt(this.original(origin), columns);
      if (origin && cells.some((cell) => cell instanceof Picture)) withPictures.push(origin);
      const writable = cells.map((cell) => (cell instanceof Picture ? '' : cell));
      if (joined(writable.map(identityOf)) === inside) continue;
      repairs.set(number, writable);
      if (origin && !isEmpty(origin) && this.isIrreplaceable(origin)) owed.push(origin.number);
    }
    return { repairs, owed, withPictures };
  }

  /** Whether a move can have brought cells under the write that the read just before it left out. */
  private mayHaveHitUnread(hasMoved: { rows: boolean; columns: boolean }): boolean {
    const { partialRead } = this.write;
    if (!partialRead) return false;
    if (hasMoved.rows) return hasMoved.columns || !partialRead.hasWholeColumns;
    return hasMoved.columns && !partialRead.hasWholeRows;
  }

  /** The rows that the write hit by mistake, or may have. `settled` are missing rows that are accounted for. */
  private rowsHit(strays: NewRow[], settled: Set<OldRow>): Doubt[] {
    const { write, found } = this;
    // Before a write below the data, all rows there were seen to be empty.
    const isBelowData = [...write.cells.keys()].every((number) => number > write.before.length);
    const vanished = [...found.missing].filter((old) => old.outside === '' && !settled.has(old));
    const known = [...strays.flatMap(({ origin }) => (origin && !isEmpty(origin) ? origin : [])), ...vanished];
    const empty = isBelowData ? [] : strays.filter(({ origin }) => !origin || isEmpty(origin));
    return [
      ...known.map(({ number }) => doubtAbout(write, number, 'stale')),
      ...empty.map(({ number }): Doubt => ({ number, cells: [], notes: '', trouble: 'stale' })),
    ];
  }

  private placesOf(columns: number[]): number[] {
    return columns.map((column) => this.origins.indexOf(column) + 1);
  }

  private isIrreplaceable({ number }: OldRow): boolean {
    return this.irreplaceable?.has(number) ?? true;
  }

  private original(old: OldRow | undefined): Row {
    return this.write.before[(old?.number ?? 0) - 1] ?? [];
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
    const sent = new Map([...write.cells].map(([number, row]) => [number, joined(row.map(identityOf))]));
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

  /** Columns that move and move back, or move among empty ones, leave no trace but for the rows that moved too. */
  private get hasAnythingMoved(): boolean {
    this.wasDisturbed ??= this.haveColumnsMoved || this.haveRowsMoved;
    return this.wasDisturbed;
  }

  private get haveColumnsMoved(): boolean {
    const isUsed = (column: number): boolean =>
      this.write.columns.includes(column) || textsIn(this.write.before, column).length > 0;
    return (
      String(this.landing) !== String(this.write.columns) ||
      this.origins.some((origin, index) => origin !== index + 1 && isUsed(index + 1))
    );
  }

  private get haveRowsMoved(): boolean {
    const { rows } = this.found;
    return (
      this.snapshot.size.rows !== this.write.gridRows ||
      rows.some((row) =>
        row.origin ? row.origin.number !== row.number : row.kind === 'stray' && this.found.isUnderWrite(row),
      )
    );
  }

  /**
   * After a kill, a person may have typed by hand what the write was to send. So a row that holds it, away from where the
   * write went, is only a stray if all of the write is there. Takes the others out, and gives those that are in doubt.
   */
  private unsureStrays(isInPlace: boolean): NewRow[] {
    const { found } = this;
    const away = found.rows.filter((row) => row.kind === 'stray' && !found.isUnderWrite(row));
    if (this.isRecent || away.length === 0) return [];
    const sent = [...this.write.cells.values()].map((row) => row.map(identityOf));
    const present = new Set(
      found.rows.flatMap(({ kind, inside }) => (kind === 'stray' || kind === 'written' ? inside : [])),
    );
    const isAllThere = sent.every((texts) => present.has(joined(texts)));
    if (isAllThere && !isInPlace && sent.flat().filter(Boolean).length > 1) return [];
    const missing = groupBy([...found.missing], ({ outside }) => outside);
    for (const row of away) found.pair(row, row.origin ?? missing.get(row.outside)?.shift(), 'edited');
    return isAllThere &&
      isInPlace &&
      found.rows.some(({ kind, origin }) => kind === 'written' && origin?.inside !== origin?.meant?.inside)
      ? []
      : away;
  }

  /** Gives each stray one of the missing rows that it may be, and returns those that may have been overwritten too. */
  private claimMissing(cleared: Set<OldRow>): OldRow[] {
    const { found, write, haveColumnsMoved } = this;
    const written = groupBy(
      found.rows.filter((row) => row.kind === 'written' && found.isUnderWrite(row)),
      ({ outside }) => outside,
    );
    const strays = groupBy(
      found.rows.filter(({ kind, origin }) => kind === 'stray' && !origin),
      ({ outside }) => outside,
    );
    const hasGoneAstray =
      haveColumnsMoved || found.unexplained.some((row) => row.kind === 'stray' || this.hasSentCell(row));
    const hasShrunk = this.snapshot.size.rows < write.gridRows;
    return [...groupBy([...found.missing], ({ outside }) => outside)].flatMap(([outside, missing]) => {
      const own = strays.get(outside) ?? [];
      const wanted = missing.filter((old) => this.isIrreplaceable(old) && !cleared.has(old));
      // Where no row was deleted, one that looks written may as well have been pushed under the write.
      const pushed =
        hasShrunk || !this.isRecent
          ? []
          : (written.get(outside) ?? []).slice(0, Math.max(wanted.length - own.length, 0));
      const rows = [...own, ...pushed].sort((a, b) => a.number - b.number);
      // Moved columns explain a stray by themselves, so it need not be a row that may as well have been deleted.
      const possible = haveColumnsMoved && hasShrunk && outside === '' ? [] : [...new Set([...wanted, ...missing])];
      const origins = possible.slice(0, rows.length).sort((a, b) => a.number - b.number);
      for (const [index, row] of rows.entries()) found.pair(row, origins[index], 'stray');
      // A row with cells beside a write that landed well can only be gone if a person deleted it.
      const mayBeOverwritten = outside === '' || hasGoneAstray || written.has(outside);
      return mayBeOverwritten ? wanted.slice(origins.length) : [];
    });
  }

  /** The missing rows that were plainly cleared: their places are empty, and all others are where they were. */
  private clearedByHand(): Set<OldRow> {
    const { rows, missing } = this.found;
    // Rows that have nothing beside the write may have been sorted unseen.
    if (this.hasAnythingMoved || rows.some(({ kind, outside }) => kind === 'written' && outside === ''))
      return new Set();
    return new Set([...missing].filter(({ number }) => this.snapshot.row(number).every(isBlank)));
  }

  /**
   * Rows that got a note while their key may have changed, by the write or by its repair. Nothing shows which record the
   * note was typed for.
   */
  private notedInPassing(restored: NewRow[], wereRowsHit: boolean): NewRow[] {
    const { cells, columns, keyColumns = [], before, notes } = this.write;
    const keys = keyColumns.filter((column) => columns.includes(column));
    const keyIn = (row: Row): string => joined(cellsAt(row, keys).map(textOf));
    const givesOtherKey = [...cells].some(([number, sent]) => {
      const row = before[number - 1] ?? [];
      return number > 1 && ![keyIn(withCellsAt(row, columns, sent)), ''].includes(keyIn(row));
    });
    const hasHitKeys = this.placesOf(keyColumns).some((column) => this.landing.includes(column));
    if (!(givesOtherKey || (wereRowsHit && (hasHitKeys || keys.length > 0)))) return [];

    const hasNewNote = ({ number, cells: texts, origin }: NewRow): boolean =>
      texts.some((text, place) => text && text !== origin?.cells[place] && !this.landing.includes(place + 1)) ||
      (!notes && Boolean(this.snapshot.notes?.[number - 1]));
    const holdsSent = (row: NewRow): boolean =>
      this.landing.some((column) => this.sentTexts.has(row.cells[column - 1] ?? ''));
    const rows = this.found.unexplained.filter((row) => row.number > 1 && hasNewNote(row));
    return rows.filter((row) => restored.includes(row) || holdsSent(row));
  }

  /** Whether a row lacks a cell that it had, in a column that a write which went astray may have hit. */
  private hasLostCell({ cells, origin, kind }: NewRow, hasGoneAstray: boolean): boolean {
    if (!origin || !hasGoneAstray) return false;
    const isWritten = (place: number): boolean => this.landing.includes(place + 1);
    // What a stray had in the written columns is put back.
    const mayBeHit = (place: number): boolean => (isWritten(place) ? kind !== 'stray' : this.haveColumnsMoved);
    return span(0, this.width - 1).some(
      (place) =>
        mayBeHit(place) &&
        cells[place] !== origin.cells[place] &&
        cells[place] !== origin.meant?.cells[place] &&
        (isWritten(place) || origin.cells[place] !== ''),
    );
  }

  /** Whether a row holds something of the write's that it neither had nor was to get. */
  private hasSentCell({ cells, origin }: NewRow): boolean {
    const isSent = (text: string): boolean => this.sentTexts.has(text) && (text !== '' || this.hasAnythingMoved);
    return cells.some(
      (text, place) => isSent(text) && text !== (origin?.cells[place] ?? '') && text !== origin?.meant?.cells[place],
    );
  }

  /**
   * A write that fails may have stored the first cells of a row. And where a column has come between those that it landed
   * in, a row is put back in several writes, of which only some may have been made.
   */
  private isTorn({ kind, cells, origin, outside }: NewRow): boolean {
    if (kind !== 'edited' || !origin || outside !== origin.outside) return false;
    const { landing } = this;
    const isAsBefore = (column: number): boolean => cells[column - 1] === origin.cells[column - 1];
    const end = landing.findIndex((column) => cells[column - 1] !== origin.meant?.cells[column - 1]);
    if (end > 0 && landing.slice(end).every(isAsBefore)) return true;
    const runs = runsOf([...landing].sort((a, b) => a - b));
    const isAsSent = (run: number[]): boolean =>
      [...this.write.cells.values()].some((sent) =>
        run.every((column) => cells[column - 1] === identityOf(sent[landing.indexOf(column)])),
      );
    return runs.some((run) => run.every(isAsBefore)) && runs.every((run) => run.every(isAsBefore) || isAsSent(run));
  }

  /** The row as it was, with whatever has been typed in it since. */
  private doubtAboutPresent({ number, origin, cells }: NewRow, trouble: Trouble): Doubt {
    const row = [...this.original(origin)];
    let extra = this.width;
    for (const [place, cell] of this.snapshot.row(number).entries()) {
      const text = cells[place] ?? '';
      if (text === '' || (origin && (this.sentTexts.has(text) || text === origin.cells[place]))) continue;
      const own = this.origins[place] ?? 0;
      row[own && textOf(row[own - 1]) === '' ? own - 1 : extra++] = cell;
    }
    const notes = this.snapshot.notes?.[number - 1] ?? '';
    return { number, cells: Array.from(row, (cell) => cell ?? ''), notes, trouble };
  }
}
