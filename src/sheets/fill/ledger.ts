import { getOrCreate, groupBy } from '../../data/values.js';
import type { Run } from '../../jobs/run.js';
import { type Content, Formula } from '../../platform/grid.js';
import { appendTo, eraseLogs, readIfWhole } from '../store/append-log.js';
import { isBlank, isSame, isTyped, type Row, rowText, textOf, withCellsAt } from '../store/cells.js';
import { looseHeading } from '../store/headings.js';
import type { HiddenSheet } from '../store/hidden-sheet.js';
import { hasHash, hashCell } from '../store/ownership.js';
import { requestsOf } from './identity.js';
import type { FillState } from './state.js';
import { hashOf, type Stamp } from './status.js';
import type { FillTable } from './table.js';

/** The results that were written to one row: its stamp's `request` and `at`, and a hash of each cell that is not blank. */
type WrittenResults = [request: string, at: number, ...cells: string[]];
/** Format 1 has the row's number in front, and hashes cells in another way. */
export type Format1Results = [row: number, ...WrittenResults];

const cellsOf = ([, , ...cells]: WrittenResults): string[] => cells;
const timeOf = ([, at]: WrittenResults): number => at;

/** The stamp's hash of a row's results. It outlasts a renamed heading, a new column and the loss of the ledger. */
export function hashOfResults(cells: Row): string {
  const texts = cells.filter((cell) => !isBlank(cell)).map(textOf);
  return hashOf(texts.join('\0'), 4);
}

/**
 * Hashes of the results that the fill has written, by request, so that they are still known for its own once a status is
 * cleared. A cell that is not in it is a person's, so a damaged ledger loses nothing that was typed.
 */
export class FillLedger {
  private byRequest = new Map<string, WrittenResults[]>();
  private size = 0;
  /** Requests that rows have given up for others in this run. */
  private readonly replaced = new Set<string>();
  private unclaimed: { table: FillTable; byCells: Map<string, WrittenResults[]> } | undefined;
  isDamaged: boolean;

  constructor(
    private readonly hidden: HiddenSheet,
    private readonly run: Run<FillState>,
    private readonly headings: string[],
    private readonly timeZone: () => string,
  ) {
    const stored = readIfWhole<(WrittenResults | Format1Results)[]>(hidden, run.state.log);
    this.isDamaged = !stored;
    this.remember(
      (stored ?? []).flat().map((entry) => (typeof entry[0] === 'number' ? entry.slice(1) : entry) as WrittenResults),
    );
  }

  has(request: string): boolean {
    return this.byRequest.has(request);
  }

  /** For each of a row's result cells, whether the fill may write to it: it is empty, or holds what the fill put there. */
  writableIn(table: FillTable, row: number): boolean[] {
    const cells = table.results(row);
    const known = this.areIntact(table, row, cells) ? undefined : this.hashesFor(table, row);
    return cells.map((cell, index) => {
      if (cell instanceof Formula) return false;
      return !known || isBlank(cell) || this.isAmong(known, index, cell);
    });
  }

  /** Whether a row's results could be the fill's although it has no record of them. A stamp that does not match shows that one is typed. */
  isInDoubt(table: FillTable, row: number): boolean {
    const writable = this.writableIn(table, row);
    const kept = table.results(row).filter((cell, index) => !writable[index] && isTyped(cell));
    return kept.length > (table.stamp(row) ? 1 : 0);
  }

  /** The row's results, with the cells of people left blank. */
  ownCells(table: FillTable, row: number): Row {
    const writable = this.writableIn(table, row);
    return table.results(row).map((cell, index) => (writable[index] ? cell : ''));
  }

  /** For each of a row's result cells, whether it is among these of format 1, and was never written for this row. */
  straysIn(table: FillTable, row: number, hashes: string[]): boolean[] {
    const own = this.hashesFor(table, row);
    const strays = hashes.filter((hash) => !own.includes(hash));
    return table.results(row).map((cell, index) => strays.includes(this.format1HashOf(index, cell)));
  }

  /** Notes results that are about to be written. They are stored with the next checkpoint, which comes before the write. */
  add(writes: { stamp: Stamp; cells: Row; replaced: Stamp | undefined }[]): void {
    for (const { stamp, replaced } of writes) {
      if (replaced && replaced.request !== stamp.request) this.replaced.add(replaced.request);
    }
    this.store(writes.flatMap(({ stamp, cells }) => this.entriesOf(stamp.request, stamp.at, cells)));
  }

  /**
   * For after a write that the sheet's changes cut short. Results that lie apart from their status may have arrived
   * without it, and they stay the fill's in a row that had one cell edited meanwhile, wherever that row is now.
   */
  followEdits(before: Row[], after: FillTable, writes: { row: number; results: Row }[]): void {
    const { layout, snapshot, timing } = after;
    const inputsIn = (row: Row): Row => withCellsAt(row, layout.columns, []);
    const textsIn = (rows: Row[]): Set<string> => new Set(rows.map((row) => rowText(inputsIn(row))));
    const [old, present] = [textsIn(before), textsIn(snapshot.rows)];
    const written = writes.map(({ row, results }) => ({ inputs: inputsIn(before[row - 1] ?? []), results }));
    const gone = written.filter(({ inputs }) => !present.has(rowText(inputs)));
    const entries = after.rows.flatMap((row) => {
      const [inputs, request] = [inputsIn(snapshot.row(row)), after.rowRequest(row)?.request];
      if (!request || old.has(rowText(inputs))) return [];
      const source = gone.find((one) => inputs.filter((cell, at) => !isSame(cell, one.inputs[at])).length === 1);
      const arrived = source?.results.map((cell, at) => (isSame(cell, after.results(row)[at]) ? cell : ''));
      return this.entriesOf(request, timing.at, arrived ?? []);
    });
    this.store(entries);
  }

  /** Forgets the results that no row holds any more. */
  compact(table: FillTable): void {
    const live = table.rows.flatMap((row) => {
      const stamp = table.stamp(row);
      const request = (stamp ?? table.rowRequest(row))?.request;
      return request ? this.entriesOf(request, stamp?.at ?? 0, this.ownCells(table, row)) : [];
    });
    if (this.isDamaged || live.length !== this.size) this.replaceWith(live);
  }

  /** Each hash starts with one of the heading, so that a value is not taken for the fill's in another column. */
  private prefixOf(index: number): string {
    return `${hashOf(looseHeading(this.headings[index] ?? ''), 2)}:`;
  }

  private format1HashOf(index: number, cell: Content): string {
    return hashOf(`${looseHeading(this.headings[index] ?? '')}\0${textOf(cell)}`);
  }

  private isAmong(hashes: string[], index: number, cell: Content): boolean {
    const prefix = this.prefixOf(index);
    const ofColumn = hashes.flatMap((hash) => (hash.startsWith(prefix) ? hash.slice(prefix.length) : []));
    return hasHash(cell, ofColumn, this.timeZone) || hashes.includes(this.format1HashOf(index, cell));
  }

  private hashesOf(cells: Row): string[] {
    return cells.flatMap((cell, index) => (isBlank(cell) ? [] : this.prefixOf(index) + hashCell(cell)));
  }

  private entriesOf(request: string, at: number, cells: Row): WrittenResults[] {
    const hashes = this.hashesOf(cells);
    return hashes.length > 0 ? [[request, at, ...hashes]] : [];
  }

  private entriesFor(request: string | undefined): WrittenResults[] {
    return this.byRequest.get(request ?? '') ?? [];
  }

  /** The hashes of the cells that were written for this row's stamp or request. */
  private hashesFor(table: FillTable, row: number): string[] {
    const stamp = table.stamp(row);
    const stamped = this.entriesFor(stamp?.request).filter((entry) => timeOf(entry) === stamp?.at);
    // After a sort that left the statuses out, the stamp says nothing about the age of these results.
    const since = stamp && !table.hasStaleStamp(row) ? stamp.at : 0;
    const asked = requestsOf(table.rowRequest(row))
      .flatMap((request) => this.entriesFor(request))
      .filter((entry) => timeOf(entry) >= since);
    return [...new Set([...stamped, ...asked].flatMap(cellsOf))];
  }

  /** Whether the results as a whole are the fill's. */
  private areIntact(table: FillTable, row: number, cells: Row): boolean {
    const stamp = table.stamp(row);
    if (cells.every(isBlank) || stamp?.results === hashOfResults(cells)) return true;
    // The row was edited, and its status was cleared or had not yet been written.
    const inFormat1 = cells.flatMap((cell, index) => (isBlank(cell) ? [] : this.format1HashOf(index, cell)));
    const unclaimed = [this.hashesOf(cells), inFormat1].flatMap(
      (hashes) => this.unclaimedIn(table).get(hashes.join()) ?? [],
    );
    return unclaimed.some((entry) => !stamp || timeOf(entry) > stamp.at);
  }

  /** The entries for requests that no row has any more. */
  private unclaimedIn(table: FillTable): Map<string, WrittenResults[]> {
    if (this.unclaimed?.table !== table) {
      const present = new Set(
        table.rows.flatMap((row) => [table.stamp(row)?.request, ...requestsOf(table.rowRequest(row))]),
      );
      const gone = [...this.byRequest.keys()].filter((request) => !present.has(request) && !this.replaced.has(request));
      const entries = gone.flatMap((request) => this.entriesFor(request));
      this.unclaimed = { table, byCells: groupBy(entries, (entry) => cellsOf(entry).join()) };
    }
    return this.unclaimed.byCells;
  }

  private store(entries: WrittenResults[]): void {
    if (entries.length === 0) return;
    this.remember(entries);
    if (this.isDamaged) this.replaceWith([...this.byRequest.values()].flat());
    else this.run.assume({ log: appendTo(this.hidden, this.run.state.log, [entries]) });
  }

  /** The new ledger goes in the other column, so that a kill leaves the old one whole. */
  private replaceWith(entries: WrittenResults[]): void {
    const old = this.run.state.log.column;
    this.run.save({ log: appendTo(this.hidden, { column: 3 - old, length: 0 }, [entries]) });
    eraseLogs(this.hidden, old);
    [this.byRequest, this.size, this.isDamaged] = [new Map(), 0, false];
    this.remember(entries);
  }

  private remember(entries: WrittenResults[]): void {
    for (const entry of entries) getOrCreate(this.byRequest, entry[0], () => []).push(entry);
    this.size += entries.length;
  }
}
