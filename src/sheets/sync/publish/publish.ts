import { getOrCreate, isDate } from '../../../data/values.js';
import { now } from '../../../platform/clock.js';
import { perExecution } from '../../../platform/execution.js';
import type { Block } from '../../store/blocks.js';
import { cellsAt, isBlank, isTyped, type Row, shownValue, span, textOf } from '../../store/cells.js';
import { findHeadings } from '../../store/headings.js';
import { CELLS_PER_CALL, isSmall, Snapshot } from '../../store/snapshot.js';
import type { Target } from '../../store/target.js';
import { RefusedWrite } from '../../store/write-errors.js';
import type { SheetWriter } from '../../store/writer.js';
import { HEADINGS_LOOKED_AT } from '../cleared.js';
import { entryOf, type LedgerSummary, MARKS, type Writing } from '../ledger.js';
import type { FetchedListing, HeldTable } from '../listing.js';
import type { Mode } from '../modes/mode.js';
import { MODES } from '../modes/modes.js';
import { finishedFetch } from '../source/state.js';
import type { Sync } from '../sync.js';
import { Changes } from './changes.js';
import { SheetColumns } from './columns.js';
import { RowsCleared, rowsOfNobody } from './conflicts.js';
import { NO_NOTES, type NoteFinder, noteFinder } from './notes.js';
import { identityOf, SyncTable } from './table.js';
import { upgradeFromFormat2 } from './upgrade.js';

/** A few small writes are finished rather than left half done. */
const LEAST_WRITTEN = 10 * CELLS_PER_CALL;

const syncsBySheet = perExecution(() => new Map<string, Set<string>>());

/** The ids of the syncs that this execution has run on a sheet. */
export function syncsOn({ sheet }: Target): Set<string> {
  return getOrCreate(syncsBySheet(), `${sheet.getParent().getId()} ${sheet.getSheetId()}`, () => new Set());
}

/** Brings the sheet in line with a listing. Gives false if the time ran out first. */
export function publish(sync: Sync, listing: FetchedListing): boolean {
  // Closing the writer erases format 2's journal.
  upgradeFromFormat2(sync);
  try {
    return new Publisher(sync, listing).publish();
  } finally {
    closeQuietly(sync.writer);
  }
}

/** A failure to drop the log must not hide how the writing ended. */
function closeQuietly(writer: SheetWriter): void {
  try {
    writer.close();
  } catch {
    // The next run looks at those writes again.
  }
}

/** Reads the sheet, plans, and writes what differs. Whenever someone has changed the sheet, it plans again. */
class Publisher {
  private readonly mode: Mode;
  private readonly areNamed: boolean;
  private isChecked = false;
  /** What this run's writes have cost, in cells. */
  private written = 0;
  private copies: Writing['copies'];

  constructor(
    private readonly sync: Sync,
    private readonly listing: FetchedListing,
  ) {
    this.mode = MODES[listing.mode];
    this.areNamed = sync.settings.columns !== undefined;
  }

  publish(): boolean {
    const { writer, target, ledger, run } = this.sync;
    const values = Snapshot.readValues(target.sheet);
    let table = ledger.about.slots.length > 0 ? this.tableOf(values) : undefined;
    if (table && this.finishIfUpToDate(table)) return true;
    writer.snapshot =
      values.length > 0 && !table
        ? Snapshot.read(target.sheet)
        : Snapshot.fromValues(target.sheet, values, table?.doubtful ?? []);
    for (;;) {
      if (table?.sheetRows !== writer.snapshot.rows) table = this.tableOf(writer.snapshot.rows);
      if (this.pass(table)) return true;
      if (run.isOutOfTime || this.mustPause) return false;
      table = undefined;
    }
  }

  /** Each run writes something, however little time it has. After that it keeps enough to read the sheet again. */
  private get mustPause(): boolean {
    const { sync } = this;
    return (
      this.written >= LEAST_WRITTEN && (sync.run.isOutOfTime || !sync.hasTimeToRead(sync.writer.snapshot.rows.length))
    );
  }

  private get writing(): Writing | undefined {
    const { writing } = this.sync.ledger.about;
    return writing?.startedAt === this.sync.state.startedAt ? writing : undefined;
  }

  private get formerLastRow(): number {
    const { rows = 0, lastRow = rows + 1 } = this.sync.state.finished ?? {};
    return lastRow;
  }

  private get authorship(): Pick<LedgerSummary, 'keptBy' | 'timeZones'> {
    const { ledger, target } = this.sync;
    const timeZones = [...new Set([...(ledger.about.timeZones ?? []), target.timeZone])];
    return { keptBy: this.mode.isMirror ? undefined : this.listing.mode, timeZones };
  }

  private tableOf(rows: Row[]): SyncTable {
    const { target, ledger, state } = this.sync;
    const placed = new SheetColumns(
      target,
      ledger,
      this.listing,
      { areNamed: this.areNamed, isMirror: this.mode.isMirror },
      rows,
    );
    const adopted = ledger.about.slots.length === 0 ? this.adopt(placed, rows) : undefined;
    const table = new SyncTable(target, ledger, this.listing, placed, rows);
    if (this.isChecked) return table;
    const held = adopted ?? table.held;
    if (this.listing.isChangesOnly && held.rows === 0 && state.finished?.rows) throw new RowsCleared();
    if (!this.writing) this.listing.check(held);
    this.isChecked = true;
    return table;
  }

  /** Rows under the sync's headings, in a sheet of which it has no record: a copy, or one whose hidden sheet is gone. */
  private adopt({ columns, headings }: SheetColumns, rows: Row[]): HeldTable {
    const { header, fields, key } = this.listing;
    const { ledger, settings, target } = this.sync;
    const headed = columns.map((column) => (headings.has(column) ? 0 : column));
    const found = rows
      .slice(1)
      .map((row) => cellsAt(row, headed))
      .filter((cells) => cells.some(isTyped));
    if (found.length > 0 && !settings.adopt) throw rowsOfNobody(target, found.length);
    for (const cells of found) ledger.entries.add(entryOf(cells));
    const shown = rows[0] ?? [];
    const places = findHeadings(target, shown, header);
    const held = span(1, shown.length).map((column) => {
      const index = places.indexOf(column);
      const heading = header[index] ?? textOf(shownValue(shown[column - 1]));
      const filled = rows.slice(1).filter((row) => isTyped(row[column - 1])).length;
      return { heading, field: fields[index], filled, isKey: key.includes(heading) };
    });
    return { rows: found.length, columns: held.filter(({ heading }) => heading !== '') };
  }

  /** Most runs change nothing, and need neither the sheet's formulas nor its notes to see that. */
  private finishIfUpToDate(table: SyncTable): boolean {
    let changes: Changes;
    try {
      changes = this.changesFor(table, NO_NOTES);
    } catch {
      // It comes again, if it holds once the formulas and notes are known.
      return false;
    }
    if (changes.isEmpty) this.finish(table, changes);
    return changes.isEmpty;
  }

  private changesFor(table: SyncTable, noteIn: NoteFinder): Changes {
    const { settings, state, target } = this.sync;
    const owner = settings.currentId(state.finished?.job ?? '');
    const hasRival = owner !== settings.id && syncsOn(target).has(owner);
    const { plan, copies } = this.mode.plan(table, {
      noteIn,
      areNamed: this.areNamed,
      isResumed: Boolean(this.writing),
      hasRival,
      formerLastRow: this.formerLastRow,
    });
    this.copies = copies;
    return new Changes(table, plan);
  }

  /** Gives whether the sync is finished. */
  private pass(table: SyncTable): boolean {
    const { writer, settings } = this.sync;
    const { snapshot } = writer;
    const mindsNotes = settings.key !== false;
    const changes = this.changesFor(table, mindsNotes ? noteFinder(snapshot, table) : NO_NOTES);
    // They also show which row is which if a write goes astray, where that costs only a call.
    const needsNotes =
      changes.movesRecords ||
      changes.fillsEmptyRow(Math.max(table.lastRow, this.formerLastRow)) ||
      (!changes.isEmpty && table.rows.length > 0 && isSmall(snapshot.rows.length, snapshot.size));
    if (mindsNotes && needsNotes && !snapshot.notes && !snapshot.lacksNotes(this.formerLastRow)) {
      writer.refresh(this.formerLastRow);
      return false;
    }
    try {
      if (!changes.isEmpty && !this.write(table, changes)) return false;
    } catch (error) {
      if (error instanceof RefusedWrite && changes.movesRecords) this.keepDisplaced(table);
      throw error;
    }
    this.finish(table, changes);
    return true;
  }

  private write(table: SyncTable, changes: Changes): boolean {
    const { sync, mode } = this;
    const { writer, ledger, settings } = sync;
    const { columns, slots, strayHeaders } = table.placed;
    const steps = changes.steps();
    writer.reserve([...changes.rows.keys()].pop() ?? 1, Math.max(...columns));
    if (!mode.isRepeatable) this.listing.keep();

    const writing = this.writing ?? { startedAt: sync.state.startedAt, counts: changes.counts(), copies: this.copies };
    Object.assign(ledger.about, { slots, writing, ...this.authorship });
    const present = table.rows.flatMap(({ entries, isOwn }) => (isOwn ? entries : []));
    for (const entry of [...present, ...strayHeaders, ...changes.entries()]) ledger.entries.add(entry);
    // The writer saves the checkpoint ahead of each write.
    sync.run.assume({ ledger: ledger.save() });

    const keyColumns =
      table.key.length > 0 ? table.key.map((slot) => columns[slot] as number) : columns.filter(Boolean);
    const noteIn = noteFinder(writer.snapshot, table);
    const irreplaceable = mode.isMirror
      ? [1, ...table.rows.flatMap(({ isOwn, number }) => (isOwn && !noteIn(number) ? [] : number))]
      : undefined;
    return steps.every((blocks) => {
      if (
        this.mustPause ||
        !writer.write(blocks, { keyColumns: settings.key === false ? [] : keyColumns, irreplaceable })
      )
        return false;
      this.afterStep(blocks, table, changes);
      return true;
    });
  }

  /** Records that were written over, and not yet in their new rows, go below, so that none is missing while the sync waits. */
  private keepDisplaced(before: SyncTable): void {
    try {
      const table = this.tableOf(this.sync.writer.snapshot.rows);
      const identitiesIn = ({ rows }: SyncTable): Set<string> =>
        new Set(rows.map(({ cells }) => identityOf(table, cells)));
      const [had, has] = [identitiesIn(before), identitiesIn(table)];
      const displaced = table.records.filter(
        (record) => had.has(identityOf(table, record)) && !has.has(identityOf(table, record)),
      );
      const top = Math.max(table.lastRow, table.sheetRows.length) + 1;
      if (displaced.length > 0)
        this.write(table, new Changes(table, new Map(displaced.map((record, down) => [top + down, record]))));
    } catch {
      // The refusal is the error to report, and the next run writes those records anyway.
    }
  }

  private afterStep(blocks: Block[], table: SyncTable, changes: Changes): void {
    const { sync } = this;
    const numbers = blocks.flatMap(({ top, rows }) => rows.map((_, down) => top + down));
    for (const number of numbers)
      for (const entry of this.alteredEntries(number, table, changes)) sync.ledger.entries.add(entry);
    if (numbers.every((number) => number === 1)) return;
    for (const { rows, columns } of blocks) this.written += CELLS_PER_CALL + rows.length * columns.length;
    sync.advance({ ledger: sync.ledger.save() }, true);
  }

  /** A column that is formatted as text turns a date into text, which is the sync's all the same. */
  private alteredEntries(number: number, { placed }: SyncTable, changes: Changes): string[] {
    const cells = changes.rows.get(number)?.cells;
    if (!cells?.some(isDate)) return [];
    const shown = cellsAt(this.sync.writer.snapshot.row(number), placed.columns);
    const isAltered = (slot: number): boolean => isDate(cells[slot]) && typeof shown[slot] === 'string';
    return cells.some((_, slot) => isAltered(slot))
      ? [
          entryOf(
            cells.map((cell, slot) => (isAltered(slot) ? (shown[slot] ?? '') : cell)),
            MARKS.mixed,
          ),
        ]
      : [];
  }

  /** Records that the sheet is as planned. Only now do the marks of `since` move. */
  private finish(table: SyncTable, changes: Changes): void {
    const { sync } = this;
    const { ledger, settings } = sync;
    const kept = table.rows.filter(({ number, entries }) => entries.length > 0 && !changes.rows.has(number));
    const written = [...changes.rows.values()].filter(({ cells }) => !cells.every(isBlank));
    const counts = this.writing?.counts ?? changes.counts();
    ledger.entries = new Set([
      // A corrected row keeps only what was written to it, so that it still shows when its record changes.
      ...kept.flatMap((row) => (row.isOwn ? row.entries : row.entries.filter((entry) => ledger.entries.has(entry)))),
      ...written.flatMap(({ number, cells }) => [entryOf(cells), ...this.alteredEntries(number, table, changes)]),
    ]);
    const slots = table.placed.settled();
    const key = table.key.length > 0 || table.records.length > 0 ? table.key : ledger.about.key;
    ledger.about = { slots, key, listings: this.listing.memory, ...this.authorship };

    const columns = slots.map(({ column }) => column).filter(Boolean);
    const headings = slots.flatMap(({ heading }, slot) =>
      heading && (key.length === 0 || key.includes(slot)) ? heading : [],
    );
    const lastOf = (rows: { number: number }[]): number => rows[rows.length - 1]?.number ?? 1;
    const finished = {
      job: settings.id,
      at: now(),
      rows: kept.length + written.length,
      lastRow: Math.max(lastOf(kept), lastOf(written), Math.min(this.formerLastRow, table.sheetRows.length)),
      firstColumn: columns.length > 0 ? Math.min(...columns) : 1,
      headings: headings.slice(0, HEADINGS_LOOKED_AT),
      counts,
    };
    ledger.finish((log) => sync.writer.close(() => sync.advance({ ...finishedFetch(), finished, ledger: log })));
  }
}
