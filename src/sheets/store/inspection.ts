import { groupBy } from '../../data/values.js';
import { Picture } from '../../platform/grid.js';
import { cellsAt, isBlank, type Row, rowText, runsOf, span, textOf, withCellsAt } from './cells.js';
import type { Doubt } from './hand-back.js';
import { isEmpty, type NewRow, type OldRow } from './row-origins.js';
import type { Snapshot } from './snapshot.js';
import { identityOf, identityOfAll, Trace } from './trace.js';
import type { LoggedWrite, Trouble } from './write-log.js';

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

export function doubtAbout({ before, notes }: LoggedWrite, number: number, trouble: Trouble): Doubt {
  return { number, cells: before[number - 1] ?? [], notes: notes?.[number - 1] ?? '', trouble };
}

/** Decides what to put back after a write, and what to hand back. It reads nothing and writes nothing. */
export class Inspection {
  private readonly trace: Trace;
  private readonly irreplaceable: Set<number> | undefined;
  /** What the write sent to each of its rows, in the form of a row's `inside`. */
  private readonly sentRows: Set<string>;
  /** Whether each row of the write holds what it was meant to. */
  private readonly hasArrived: boolean;
  /** Columns that move and move back leave no trace, but for a write that is not where it belongs. */
  private readonly mayHaveHitAnyColumn: boolean;

  /** `isRecent`: the write was made moments ago, so nobody has had time to type what it sent. */
  constructor(
    private readonly write: LoggedWrite,
    private readonly snapshot: Snapshot,
    private readonly isRecent: boolean,
    timeZone: () => string,
  ) {
    this.trace = new Trace(write, snapshot, isRecent, timeZone);
    this.irreplaceable = write.irreplaceable && new Set(write.irreplaceable);
    this.sentRows = new Set([...write.cells.values()].map(identityOfAll));
    const { found, haveColumnsMoved } = this.trace;
    this.hasArrived =
      found.rows.filter(({ inside, origin }) => inside === origin?.meant?.inside).length === write.cells.size;
    this.mayHaveHitAnyColumn = haveColumnsMoved || ((isRecent || Boolean(write.hadGoneAstray)) && !this.hasArrived);
  }

  findings(): Findings {
    const { trace, write, sentRows } = this;
    const unsure = this.unsureStrays();
    const cleared = this.clearedByHand();
    const lost = this.claimMissing(cleared);
    const strays = trace.found.rows.filter(({ kind }) => kind === 'stray');
    const torn = new Set(trace.found.rows.filter((row) => this.isTorn(row)));
    const restored = new Set([...strays, ...torn]);
    // A row that was sent again as it was can be overwritten without a trace, but for notes that were never read.
    const isSentAgain = ({ inside }: OldRow): boolean => inside !== '' && sentRows.has(inside);
    const mayHaveHitRows =
      trace.found.missing.size + strays.length + unsure.length > 0 ||
      (!write.notes && trace.hasAnythingMoved && trace.found.before.some(isSentAgain));
    const noted = this.notedInPassing(restored, mayHaveHitRows);
    const mixed = this.mixedRows(torn, new Set(noted), strays.length > 0);
    // A note that was typed during the write was most likely meant for the record that the row had.
    for (const row of noted) if (this.isRecent && row.origin && !isEmpty(row.origin)) restored.add(row);
    const { repairs, owed, withPictures } = this.repairsFor(restored);
    const isBesideEither = (row: NewRow): boolean =>
      restored.has(row) || (sentRows.has(row.inside) && strays.length === 0 && !trace.haveColumnsMoved);
    return {
      columns: trace.landing,
      repairs,
      owed,
      doubts: [
        ...[...lost, ...withPictures].map(({ number }) => doubtAbout(write, number, 'damaged')),
        ...[...unsure, ...mixed].map((row) => this.doubtAboutPresent(row, 'damaged')),
        ...noted.map((row) => this.doubtAboutPresent(row, isBesideEither(row) ? 'noted' : 'damaged')),
        ...(this.mayHaveHitUnread ? this.rowsHit(strays, new Set([...cleared, ...lost])) : []),
      ],
      isInPlace: !trace.hasAnythingMoved,
      keyColumns: trace.placesOf(write.keyColumns ?? []).filter(Boolean),
    };
  }

  /**
   * After a kill, a person may have typed by hand what the write was to send. So a row that holds it, away from where the
   * write went, is only a stray if all of the write is there. Takes the others out, and gives those that are in doubt.
   */
  private unsureStrays(): NewRow[] {
    const { found, hasAnythingMoved } = this.trace;
    const away = found.rows.filter((row) => row.kind === 'stray' && !found.isUnderWrite(row));
    if (this.isRecent || away.length === 0) return [];
    const sent = [...this.write.cells.values()];
    const present = new Set(
      found.rows.flatMap(({ kind, inside }) => (kind === 'stray' || kind === 'written' ? inside : [])),
    );
    const isAllThere = [...this.sentRows].every((inside) => present.has(inside));
    if (isAllThere && hasAnythingMoved && sent.flat().filter(identityOf).length > 1) return [];
    const missing = groupBy([...found.missing], ({ outside }) => outside);
    for (const row of away) found.pair(row, row.origin ?? missing.get(row.outside)?.shift(), 'edited');
    const isChanged = ({ kind, origin }: NewRow): boolean =>
      kind === 'written' && origin?.inside !== origin?.meant?.inside;
    const hasLandedWell = isAllThere && !hasAnythingMoved && found.rows.some(isChanged);
    // Nobody retypes several cells of a row to be just what the write sent to another.
    return hasLandedWell ? away.filter(({ origin }) => this.write.columns.length > 1 && origin?.inside) : away;
  }

  /** The missing rows that were plainly cleared: their places are empty, and all others are where they were. */
  private clearedByHand(): Set<OldRow> {
    const { found, hasAnythingMoved } = this.trace;
    // Rows that have nothing beside the write may have been sorted unseen.
    const mayHaveMoved = hasAnythingMoved || found.rows.some(({ kind, outside }) => kind === 'written' && !outside);
    const isCleared = ({ number }: OldRow): boolean => this.snapshot.row(number).every(isBlank);
    return new Set(mayHaveMoved ? [] : [...found.missing].filter(isCleared));
  }

  /** Gives each stray one of the missing rows that it may be, and returns those that may have been overwritten too. */
  private claimMissing(cleared: Set<OldRow>): OldRow[] {
    const { found, haveColumnsMoved } = this.trace;
    const byOutside = <Item extends OldRow | NewRow>(rows: Item[]): Map<string, Item[]> =>
      groupBy(rows, ({ outside }) => outside);
    const written = byOutside(found.rows.filter((row) => row.kind === 'written' && found.isUnderWrite(row)));
    const strays = byOutside(found.rows.filter(({ kind, origin }) => kind === 'stray' && !origin));
    const mayHaveHitAny = haveColumnsMoved || found.unexplained.some((row) => this.mayBeAnyRow(row));
    const hasShrunk = this.snapshot.size.rows < this.write.gridRows;
    return [...byOutside([...found.missing])].flatMap(([outside, missing]) => {
      const own = strays.get(outside) ?? [];
      const wanted = missing.filter((old) => this.isIrreplaceable(old) && !cleared.has(old));
      // Where no row was deleted, one that looks written may as well have been pushed under the write.
      const pushed = hasShrunk || !this.isRecent ? 0 : Math.max(wanted.length - own.length, 0);
      const rows = [...own, ...(written.get(outside) ?? []).slice(0, pushed)].sort((a, b) => a.number - b.number);
      // Moved columns explain a stray by themselves, so it need not be a row that may as well have been deleted.
      const possible = haveColumnsMoved && hasShrunk && outside === '' ? [] : [...new Set([...wanted, ...missing])];
      const origins = possible.slice(0, rows.length).sort((a, b) => a.number - b.number);
      for (const [index, row] of rows.entries()) found.pair(row, origins[index], 'stray');
      // A write leaves the cells beside it, so if no row has those, a person has deleted it.
      const mayBeOverwritten = outside === '' || own.length > 0 || written.has(outside) || mayHaveHitAny;
      return mayBeOverwritten ? wanted.slice(origins.length) : [];
    });
  }

  /** A row that holds what was sent, and was edited beside it, is known only by a likeness. */
  private mayBeAnyRow(row: NewRow): boolean {
    const isKnownByOutside = row.origin ? row.outside === row.origin.outside : row.kind === 'stray';
    return !isKnownByOutside && (this.hasSentCell(row) || row.inside === row.origin?.meant?.inside);
  }

  /**
   * A write that fails may have stored the first cells of a row, and one that met moved columns any of them. And where a
   * column has come between those that it landed in, a row is put back in several writes, of which only some may be made.
   */
  private isTorn({ kind, cells, origin, outside }: NewRow): boolean {
    if (kind !== 'edited' || !origin || outside !== origin.outside) return false;
    const { landing, haveColumnsMoved } = this.trace;
    const isAsBefore = (column: number): boolean => cells[column - 1] === origin.cells[column - 1];
    const isAsMeant = (column: number): boolean => cells[column - 1] === origin.meant?.cells[column - 1];
    if (haveColumnsMoved && landing.every((column) => isAsBefore(column) || isAsMeant(column))) return true;
    const end = landing.findIndex((column) => !isAsMeant(column));
    if (end > 0 && landing.slice(end).every(isAsBefore)) return true;
    const runs = runsOf([...landing].sort((a, b) => a - b));
    const isAsSent = (run: number[]): boolean =>
      [...this.write.cells.values()].some((sent) =>
        run.every((column) => cells[column - 1] === identityOf(sent[landing.indexOf(column)])),
      );
    return runs.some((run) => run.every(isAsBefore)) && runs.every((run) => run.every(isAsBefore) || isAsSent(run));
  }

  /**
   * Rows that got a note while their key may have changed, by the write or by its repair. Nothing shows which record the
   * note was typed for.
   */
  private notedInPassing(restored: Set<NewRow>, mayHaveHitRows: boolean): NewRow[] {
    if (this.trace.wasNeverMade || !this.mayHaveChangedKeys(mayHaveHitRows)) return [];
    const { found, landing, sentTexts } = this.trace;
    const hasNewNote = ({ number, cells, origin }: NewRow): boolean =>
      cells.some((text, place) => text && text !== origin?.cells[place] && !landing.includes(place + 1)) ||
      (!this.write.notes && Boolean(this.snapshot.notes?.[number - 1]));
    const isWrittenTo = (row: NewRow): boolean =>
      restored.has(row) ||
      (row.kind !== 'untouched' && landing.some((column) => sentTexts.has(row.cells[column - 1] ?? '')));
    return found.rows.filter((row) => row.number > 1 && hasNewNote(row) && isWrittenTo(row));
  }

  private mayHaveChangedKeys(mayHaveHitRows: boolean): boolean {
    const { cells, columns, keyColumns = [], before } = this.write;
    const keys = keyColumns.filter((column) => columns.includes(column));
    const hasLandedOnKeys = this.trace.placesOf(keyColumns).some((column) => this.trace.landing.includes(column));
    const keyIn = (row: Row): string => rowText(cellsAt(row, keys));
    const givesOtherKey = ([number, sent]: [number, Row]): boolean => {
      const row = before[number - 1] ?? [];
      return number > 1 && ![keyIn(withCellsAt(row, columns, sent)), ''].includes(keyIn(row));
    };
    return (mayHaveHitRows && (keys.length > 0 || hasLandedOnKeys)) || [...cells].some(givesOtherKey);
  }

  /** Rows in which the write's doing cannot be told from a person's. */
  private mixedRows(torn: Set<NewRow>, noted: Set<NewRow>, hasStrays: boolean): NewRow[] {
    const { found, hasAnythingMoved } = this.trace;
    const mayHaveGoneAstray = hasStrays || this.mayHaveHitAnyColumn || (this.isRecent && hasAnythingMoved);
    const isMixed = (row: NewRow): boolean =>
      this.holdsItsWriteBeside(row) ||
      (mayHaveGoneAstray && this.hasLostCell(row)) ||
      (row.kind !== 'stray' && !noted.has(row) && this.hasSentCell(row));
    const rows = found.unexplained.filter((row) => !torn.has(row) && isMixed(row));
    // In the time since a kill, a person may well have corrected one row.
    const mayBeCorrected = rows.length === 1 && !hasAnythingMoved && !this.isRecent;
    return mayBeCorrected ? rows.filter((row) => this.holdsItsWriteBeside(row)) : rows;
  }

  /** Whether a row has changed where the write may have hit it, in a way that no repair undoes. */
  private hasLostCell({ cells, origin, kind }: NewRow): boolean {
    if (!origin) return false;
    const { landing, width } = this.trace;
    const hasChanged = (place: number): boolean =>
      cells[place] !== origin.cells[place] && cells[place] !== origin.meant?.cells[place];
    const mayBeLost = (place: number): boolean =>
      landing.includes(place + 1) ? kind !== 'stray' : this.mayHaveHitAnyColumn && origin.cells[place] !== '';
    return span(0, width - 1).some((place) => hasChanged(place) && mayBeLost(place));
  }

  /** Whether a row holds something of the write's that it neither had nor was to get. */
  private hasSentCell({ cells, origin }: NewRow): boolean {
    const { sentTexts, landing, hasAnythingMoved } = this.trace;
    const isSent = (text: string): boolean => sentTexts.has(text) && (text !== '' || hasAnythingMoved);
    const isNew = (text: string, place: number): boolean =>
      text !== (origin?.cells[place] ?? '') && text !== origin?.meant?.cells[place];
    const mayBeHit = (place: number): boolean => landing.includes(place + 1) || this.mayHaveHitAnyColumn;
    return cells.some((text, place) => isSent(text) && isNew(text, place) && mayBeHit(place));
  }

  /** Whether what was sent to a row has replaced other cells of it than those that it was meant for. */
  private holdsItsWriteBeside({ number, cells, origin }: NewRow): boolean {
    const sent = this.write.cells.get(number)?.map(identityOf);
    if (!sent || (this.hasArrived && !this.isRecent)) return false;
    const isNewBeside = (text: string, place: number): boolean =>
      text !== (origin?.cells[place] ?? '') && !this.trace.landing.includes(place + 1);
    return cells.some(
      (text, place) => isNewBeside(text, place) && sent.every((cell, index) => cells[place + index] === cell),
    );
  }

  /** What to write so that these rows are as they were. A picture cannot be written. */
  private repairsFor(rows: Set<NewRow>): Pick<Findings, 'repairs' | 'owed'> & { withPictures: OldRow[] } {
    const { landing, origins } = this.trace;
    const columns = landing.map((column) => origins[column - 1] ?? 0);
    const repairs = new Map<number, Row>();
    const owed: number[] = [];
    const withPictures: OldRow[] = [];
    for (const { number, origin, inside } of rows) {
      const cells = cellsAt(this.original(origin), columns);
      if (origin && cells.some((cell) => cell instanceof Picture)) withPictures.push(origin);
      const writable = cells.map((cell) => (cell instanceof Picture ? '' : cell));
      if (identityOfAll(writable) === inside) continue;
      repairs.set(number, writable);
      if (origin && !isEmpty(origin) && this.isIrreplaceable(origin)) owed.push(origin.number);
    }
    return { repairs, owed, withPictures };
  }

  /** Whether a move can have brought cells under the write that the read just before it left out. */
  private get mayHaveHitUnread(): boolean {
    const { partialRead } = this.write;
    const { haveRowsMoved, haveColumnsMoved } = this.trace;
    if (!partialRead || this.trace.wasNeverMade) return false;
    if (haveRowsMoved) return haveColumnsMoved || !partialRead.hasWholeColumns;
    return haveColumnsMoved && !partialRead.hasWholeRows;
  }

  /** The rows that the write hit by mistake, or may have. `settled` are missing rows that are accounted for. */
  private rowsHit(strays: NewRow[], settled: Set<OldRow>): Doubt[] {
    const { write, trace } = this;
    // Before a write below the data, all rows there were seen to be empty.
    const isBelowData = [...write.cells.keys()].every((number) => number > write.before.length);
    const vanished = [...trace.found.missing].filter((old) => old.outside === '' && !settled.has(old));
    const known = [...strays.flatMap(({ origin }) => (origin && !isEmpty(origin) ? origin : [])), ...vanished];
    const empty = isBelowData ? [] : strays.filter(({ origin }) => !origin || isEmpty(origin));
    return [
      ...known.map(({ number }) => doubtAbout(write, number, 'stale')),
      ...empty.map(({ number }): Doubt => ({ number, cells: [], notes: '', trouble: 'stale' })),
    ];
  }

  private isIrreplaceable({ number }: OldRow): boolean {
    return this.irreplaceable?.has(number) ?? true;
  }

  private original(old: OldRow | undefined): Row {
    return this.write.before[(old?.number ?? 0) - 1] ?? [];
  }

  /** The row as it was, with whatever has been typed in it since. */
  private doubtAboutPresent({ number, origin, cells }: NewRow, trouble: Trouble): Doubt {
    const { origins, sentTexts, width } = this.trace;
    const row = [...this.original(origin)];
    let extra = width;
    for (const [place, cell] of this.snapshot.row(number).entries()) {
      const text = cells[place] ?? '';
      if (text === '' || (origin && (sentTexts.has(text) || text === origin.cells[place]))) continue;
      const own = origins[place] ?? 0;
      row[own && textOf(row[own - 1]) === '' ? own - 1 : extra++] = cell;
    }
    const notes = this.snapshot.notes?.[number - 1] ?? '';
    return { number, cells: Array.from(row, (cell) => cell ?? ''), notes, trouble };
  }
}
