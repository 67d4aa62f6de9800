import { groupBy } from '../../../data/values.js';
import type { Cell } from '../../../types/table.js';
import { isSameRow, type Row, rowText, shownValue } from '../../store/cells.js';
import { MARKS } from '../ledger.js';
import { noteOfUnknownRecord, noteWithoutKey, rowsOfAnother } from '../publish/conflicts.js';
import type { NoteFinder } from '../publish/notes.js';
import type { Plan, SheetRow, SyncTable } from '../publish/table.js';
import { type Mode, notedEmptyRows } from './mode.js';

const isRecord = ({ entries }: SheetRow): boolean => entries.length > 0;

const isWhole = ({ entries }: SheetRow): boolean => entries.some((entry) => entry.startsWith(MARKS.whole));

/** Rows that another mode or another sync wrote cannot be fetched again by this one. */
function checkNothingIsDropped(table: SyncTable, hasRival: boolean): void {
  const { keptBy, slots } = table.about;
  if (!keptBy && !hasRival) return;
  // A merge would have updated its rows too. Any other row is only safe if the listing has all of it.
  const isByKey = keptBy === 'merge' && !hasRival && table.key.length > 0;
  const textOf = (cells: Row): string => rowText(cells.slice(0, slots.length));
  const listed = groupBy(table.records, (record) => (isByKey ? table.keyOf(record) : textOf(record)));
  const dropped = table.rows.filter(
    (row) => isRecord(row) && !listed.get(isByKey ? row.key : textOf(row.cells))?.pop(),
  );
  if (dropped.length > 0) throw rowsOfAnother(table.target, dropped.length, hasRival ? undefined : keptBy);
}

/** Keeps the records that have notes in their rows, and gives the others. */
function holdNoted(plan: Plan, table: SyncTable, noteIn: NoteFinder): Cell[][] {
  const { key, records, placed } = table;
  const empty = placed.slots.map(() => '');
  const listed = new Map(key.length > 0 ? records.map((record) => [table.keyOf(record), record]) : []);
  const headings = key.map((slot) => placed.slots[slot]?.heading ?? '');
  const held = new Set<Cell[] | undefined>();
  // A header that was sorted in among the rows has brought the status note along.
  const isHeader = ({ entries }: SheetRow): boolean => entries.some((entry) => placed.strayHeaders.includes(entry));
  for (const row of table.rows.filter((one) => noteIn(one.number) && !isHeader(one))) {
    const isHalfWithoutKey = key.length > 0 && row.key === '' && isRecord(row) && !isWhole(row);
    if (isHalfWithoutKey) plan.set(row.number, empty);
    if (!isRecord(row) || key.length === 0 || isHalfWithoutKey) continue;
    if (row.key === '') throw noteOfUnknownRecord(table.target, row.number, noteIn(row.number), headings);
    const record = listed.get(row.key);
    plan.set(row.number, record ?? row.cells.map((cell, slot) => (key.includes(slot) ? shownValue(cell) : '')));
    held.add(record);
  }
  return records.filter((record) => !held.has(record));
}

/** Without a key, a row with a note must keep just the cells that it has. */
function wouldPartNote(table: SyncTable, row: SheetRow, record: Cell[]): boolean {
  return table.key.length === 0 && isWhole(row) && !isSameRow(row.cells, record);
}

/** The sheet mirrors the listing. A record with notes keeps its row, and the others fill the rest in order. */
export const replace: Mode = {
  isMirror: true,
  isRepeatable: true,
  isKeyedByDefault: true,
  plan(table, context) {
    const { noteIn, isResumed, hasRival } = context;
    const { rows } = table;
    if (!isResumed) checkNothingIsDropped(table, hasRival);
    const corrected = rows.find((row) => isRecord(row) && !row.isOwn);
    if (corrected) throw table.inTheWay(corrected);

    const lastRecord = rows.reduce((last, row) => (isRecord(row) ? row.number : last), 0);
    const empty = table.placed.slots.map(() => '');
    const plan: Plan = new Map(notedEmptyRows(table, context, lastRecord).map((number) => [number, empty]));
    const queue = holdNoted(plan, table, noteIn).reverse();
    for (let number = 2; queue.length > 0 || number <= lastRecord; number++) {
      const row = rows[number - 2];
      const isPersons = row?.isOwn === false;
      if (plan.has(number) || (isPersons && queue.length === 0)) continue;
      if (isPersons) throw table.inTheWay(row);
      const record = queue.pop() ?? empty;
      if (row && noteIn(number) && wouldPartNote(table, row, record))
        throw noteWithoutKey(table.target, number, noteIn(number));
      plan.set(number, record);
    }
    return { plan };
  },
};
