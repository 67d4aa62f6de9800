import type { Cell } from '../../../types/table.js';
import { hashCell } from '../../store/ownership.js';
import { hashIn } from '../ledger.js';
import type { Plan, SheetRow, SyncTable } from '../publish/table.js';
import { addBelow, type Mode } from './mode.js';

/** Whether the record differs from what the sync wrote in this row, before a person corrected it. */
function hasChanged(table: SyncTable, row: SheetRow, record: (Cell | undefined)[]): boolean {
  const versions = table.versionsOf(row);
  const differs = (entry: string): boolean =>
    record.some((cell, slot) => cell !== undefined && hashCell(cell) !== hashIn(entry, slot));
  return versions.length === 0 || versions.some(differs);
}

/** Known keys are updated in place, new ones are added below, and the rest are kept. */
export const merge: Mode = {
  isMirror: false,
  isRepeatable: true,
  isKeyedByDefault: true,
  plan(table, context) {
    const listed = new Map(table.records.map((record) => [table.keyOf(record), record]));
    const unplaced = new Map(listed);
    const plan: Plan = new Map();
    for (const row of table.rows) {
      // What is in the columns that the job no longer names stays.
      const record = listed
        .get(row.key)
        ?.map((cell, slot) => (context.areNamed && !table.placed.fields[slot] ? undefined : cell));
      if (!record) continue;
      unplaced.delete(row.key);
      if (row.isOwn) plan.set(row.number, record);
      else if (hasChanged(table, row, record)) throw table.inTheWay(row);
    }
    return { plan: addBelow(plan, table, context, [...unplaced.values()]) };
  },
};
