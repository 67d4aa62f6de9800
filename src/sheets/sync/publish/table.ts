import { isDate } from '../../../data/values.js';
import { Formula } from '../../../platform/grid.js';
import { instantOf, offsetAt } from '../../../platform/time-zone.js';
import type { Cell } from '../../../types/table.js';
import { readStamp } from '../../fill/status.js';
import { cellsAt, isBlank, type Row, rowText, runsOf, shownValue, span } from '../../store/cells.js';
import { findHeadings } from '../../store/headings.js';
import { hashCell } from '../../store/ownership.js';
import type { Area } from '../../store/snapshot.js';
import type { Target } from '../../store/target.js';
import { entryOf, hashIn, type LedgerSummary, MARKS, type SyncLedger } from '../ledger.js';
import type { FetchedListing, HeldTable } from '../listing.js';
import type { SheetColumns } from './columns.js';
import { cellInTheWay, statusInTheWay } from './conflicts.js';
import { KnownRows, type Recognition } from './known-rows.js';
import { type KeyOf, keyReader, keyText } from './row-key.js';

/** A row of the sheet below the header, and whose its cells are. */
export interface SheetRow extends Recognition {
  number: number;
  isEmpty: boolean;
  /** Whether all of its cells are the sync's, or empty. */
  isOwn: boolean;
  /** Whether it was empty, and has had only the first of the writes that fill it. */
  isBegun: boolean;
  /** Its record's key, or `''`. */
  key: string;
}

/** What rows are to hold, by number and slot. Other rows, and cells that are unset, stay as they are. */
export type Plan = Map<number, (Cell | undefined)[]>;

/** The sheet's rows at one moment, set against the listing and the ledger. */
export class SyncTable {
  /** The listing's rows, by slot. */
  readonly records: Cell[][];
  /** The slots that identify a record, if any do. */
  readonly key: number[];
  readonly rows: SheetRow[];
  readonly about: LedgerSummary;
  private readonly known: KnownRows;
  private readonly written: KnownRows;
  private keysByHash: Map<string, string> | undefined;

  constructor(
    readonly target: Target,
    ledger: SyncLedger,
    listing: FetchedListing,
    readonly placed: SheetColumns,
    readonly sheetRows: Row[],
  ) {
    const { slots, slotOf, columns } = placed;
    const places = slots.map((_, slot) => slotOf.indexOf(slot));
    this.about = ledger.about;
    this.records = listing.rows.map((row) => places.map((place) => row[place] ?? ''));
    this.key = this.slotsHeaded(listing);

    const allCells = sheetRows.slice(1).map((row) => cellsAt(row, columns));
    const filled = [...slots.keys()].filter((slot) => allCells.some((cells) => !isBlank(cells[slot])));
    const timeZone = (): string => target.timeZone;
    // A cell that already holds what it is to get is as good as the sync's own.
    const entries = new Set([
      ...ledger.entries,
      ...placed.strayHeaders,
      ...this.records.map((record) => entryOf(record)),
    ]);
    this.known = new KnownRows(entries, this.key, filled, timeZone);
    this.written = new KnownRows(ledger.entries, this.key, filled, timeZone);
    const keyOf =
      ledger.entries.size > 0
        ? keyReader(placed, this.key, this.about.key, this.records, timeZone)
        : (cells: Row) => this.keyOf(cells);
    this.rows = allCells.map((cells, index) => this.rowOf(index + 2, cells, entries, keyOf));
    if (this.about.timeZones?.some((zone) => zone !== target.timeZone)) this.preferShownKeys(allCells);
    this.findClearedKeys();
  }

  /** The last row with something in the sync's columns. */
  get lastRow(): number {
    return this.rows.reduce((last, { isEmpty, number }) => (isEmpty ? last : number), 1);
  }

  get held(): HeldTable {
    const rows = this.rows.filter(({ entries }) => entries.length > 0);
    const columns = this.about.slots.flatMap(({ heading, field }, slot) => {
      const filled = rows.reduce((count, { cells }) => count + Number(!isBlank(cells[slot])), 0);
      return heading && this.placed.columns[slot]
        ? [{ heading, field, filled, isKey: this.about.key.includes(slot) }]
        : [];
    });
    return { rows: rows.length, columns };
  }

  /** The parts of the sheet that hold every cell which is not known to be the sync's. */
  get doubtful(): Area[] {
    const [bottom, right] = [this.sheetRows.length, this.sheetRows[0]?.length ?? 0];
    const beside = runsOf(span(1, right).filter((column) => !this.placed.columns.includes(column)));
    const typed = this.rows.filter(({ isOwn }) => !isOwn).map(({ number }) => number);
    return [
      { top: 1, bottom: 1, left: 1, right },
      ...beside.map((run) => ({ top: 1, bottom, left: run[0] as number, right: run[run.length - 1] as number })),
      ...(typed.length > 0
        ? [{ top: typed[0] as number, bottom: typed[typed.length - 1] as number, left: 1, right }]
        : []),
    ];
  }

  keyOf(record: Row): string {
    return keyText(record, this.key);
  }

  /** The entries that the sync has written for a row's record. */
  versionsOf(row: SheetRow): string[] {
    return this.written.versionsOf(row.cells);
  }

  /** The stop that names a cell which a person typed in this row. */
  inTheWay({ number, cells, entries, typed }: SheetRow): Error {
    const { columns } = this.placed;
    const status = cells.findIndex((cell) => readStamp(cell));
    if (status >= 0)
      return statusInTheWay(this.target, number, columns[status] ?? 1, this.placed.slots[status]?.heading ?? '');
    const formula = cells.findIndex((cell) => cell instanceof Formula);
    const slot = entries.length > 0 ? typed[0] : this.known.likelyTyped(cells);
    return cellInTheWay(
      this.target,
      number,
      columns[formula >= 0 ? formula : (slot ?? 0)] ?? 1,
      columns,
      entries.length > 0,
    );
  }

  private slotsHeaded({ header, key }: FetchedListing): number[] {
    const { slots, slotOf } = this.placed;
    const former = findHeadings(
      this.target,
      slots.map(({ heading }) => heading),
      key,
    );
    const found = findHeadings(this.target, header, key).map(
      (place, index) => slotOf[place - 1] ?? (former[index] ?? 0) - 1,
    );
    return found.includes(-1) ? [] : found;
  }

  private rowOf(number: number, shown: Row, known: Set<string>, keyOf: KeyOf): SheetRow {
    const isEmpty = shown.every(isBlank);
    const { entries, cells, typed } = isEmpty ? { entries: [], cells: shown, typed: [] } : this.recognize(shown);
    const isWhole = entries.length === 1 && entries[0]?.startsWith(MARKS.whole);
    const isBegun = !isEmpty && !isWhole && known.has(entryOf(cells, MARKS.begun));
    const key = isEmpty || this.key.length === 0 ? '' : keyOf(cells.map(shownValue)) || this.emptiedKey(entries);
    return { number, entries, cells, typed, isEmpty, isOwn: typed.length === 0, isBegun, key };
  }

  /** A date with no zone of its own, such as a day, is read in the spreadsheet's new zone in the listing too. */
  private preferShownKeys(allCells: Row[]): void {
    const listed = new Set(this.records.map((record) => this.keyOf(record)));
    for (const [index, row] of this.rows.entries()) {
      const shown = this.keyOf(allCells[index] ?? []);
      if (row.key && !listed.has(row.key) && listed.has(shown)) row.key = shown;
    }
  }

  /** A row whose key someone has cleared is still its record's, if no other row is, and no other record is like it. */
  private findClearedKeys(): void {
    const unknown = this.rows.filter(({ isEmpty, key, entries }) => !isEmpty && key === '' && entries.length === 0);
    if (this.key.length === 0 || unknown.length === 0) return;
    const shown = new Set(this.rows.map(({ key }) => key));
    for (const row of unknown) {
      const recognition = this.written.recognize(row.cells, true);
      const [key, ...others] = new Set(recognition.entries.map((entry) => this.emptiedKey([entry])));
      if (!key || others.length > 0 || shown.has(key) || recognition.typed.length > 0) continue;
      shown.add(key);
      Object.assign(row, recognition, { key, isOwn: true });
    }
  }

  /** A date keeps its time on the clock when the spreadsheet gets another time zone, and so reads as another instant. */
  private recognize(shown: Row): Recognition {
    const recognition = this.known.recognize(shown);
    if (recognition.typed.length === 0 || !shown.some(isDate)) return recognition;
    const { timeZone } = this.target;
    const asReadIn = (zone: string): Row =>
      shown.map((cell) =>
        isDate(cell) ? new Date(instantOf(cell.getTime() + offsetAt(cell.getTime(), timeZone), zone)) : cell,
      );
    const others = (this.about.timeZones ?? [])
      .filter((zone) => zone !== timeZone)
      .map((zone) => this.known.recognize(asReadIn(zone)));
    return others.reduce((best, other) => (other.typed.length < best.typed.length ? other : best), recognition);
  }

  /** The key of a row whose key column was emptied, if the listing has its record. */
  private emptiedKey([entry]: string[]): string {
    if (entry === undefined) return '';
    const hashesOf = (record: Row): string => this.key.map((slot) => hashCell(record[slot])).join('');
    this.keysByHash ??= new Map(this.records.map((record) => [hashesOf(record), this.keyOf(record)]));
    const isEmptied = this.key.every((slot) => this.about.slots[slot]?.field?.path === this.placed.fields[slot]?.path);
    return (isEmptied && this.keysByHash.get(this.key.map((slot) => hashIn(entry, slot)).join(''))) || '';
  }
}

/** What tells a row from the others: its key, or without one, all of it. */
export function identityOf(table: SyncTable, cells: Row): string {
  return table.key.length > 0 ? table.keyOf(cells) : rowText(cells);
}
