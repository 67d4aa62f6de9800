import type { Cell } from '../../../types/table.js';
import { isBlank, isSame, rowText, span } from '../../store/cells.js';
import type { NoteFinder } from '../publish/notes.js';
import type { Plan, SheetRow, SyncTable } from '../publish/table.js';

/** What a mode's plan depends on, besides the table. */
export interface PlanContext {
  noteIn: NoteFinder;
  /** Whether the job names its columns. */
  areNamed: boolean;
  /** Whether this is the listing that an earlier run or pass has begun to write. */
  isResumed: boolean;
  /** Whether another sync of this execution keeps its rows in the same sheet. */
  hasRival: boolean;
  /** The last row that an earlier sync gave a record. */
  formerLastRow: number;
}

export interface Planned {
  plan: Plan;
  /** Stored before the first write, and found in `about.writing` when the listing is resumed. */
  copies?: Record<string, number>;
}

/** What a sync does with its listing. */
export interface Mode {
  /** Whether the sheet is to hold the listing and no more, so that any of its rows can be fetched again. */
  isMirror: boolean;
  /** Whether fetching and writing the listing a second time does no harm. If not, it is staged before the first write. */
  isRepeatable: boolean;
  /** Whether `id` is the key where the job names none. */
  isKeyedByDefault: boolean;
  /** Throws if something of a person's is in the way. */
  plan(table: SyncTable, context: PlanContext): Planned;
}

/** Whether writing the record to this row would only fill empty cells. */
export function isPartOf({ cells }: SheetRow, record: Cell[]): boolean {
  return cells.every((cell, slot) => isBlank(cell) || isSame(cell, record[slot]));
}

function takeBegun(begun: Set<SheetRow>, record: Cell[]): number | undefined {
  for (const row of begun) {
    if (!isPartOf(row, record)) continue;
    begun.delete(row);
    return row.number;
  }
  return undefined;
}

/** Rows with a note and no record: someone has inserted them for a remark, or cleared their records. They get no other. */
export function notedEmptyRows(table: SyncTable, { noteIn, formerLastRow }: PlanContext, lastRow: number): number[] {
  const end = table.lastRow;
  const textOf = (number: number): string => rowText(table.sheetRows[number - 1] ?? []);
  // Defaults that are filled in below the records move up when rows are deleted.
  const defaults = textOf(Math.max(end, formerLastRow) + 1);
  const isDefault = (number: number): boolean => number > end && defaults !== '' && textOf(number) === defaults;
  return span(2, Math.max(lastRow, formerLastRow)).filter(
    (number) => table.rows[number - 2]?.isEmpty !== false && noteIn(number) && !isDefault(number),
  );
}

/** Puts records below all others. One whose row was begun is finished there. */
export function addBelow(plan: Plan, table: SyncTable, context: PlanContext, records: Cell[][]): Plan {
  const begun = new Set(table.rows.filter(({ isBegun, number }) => isBegun && !plan.has(number)));
  let last = Math.max(table.lastRow, notedEmptyRows(table, context, 1).pop() ?? 1);
  for (const record of records) plan.set(takeBegun(begun, record) ?? ++last, record);
  return plan;
}
