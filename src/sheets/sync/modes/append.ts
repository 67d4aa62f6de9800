import { groupBy } from '../../../data/values.js';
import type { Cell } from '../../../types/table.js';
import { entryOf } from '../ledger.js';
import type { Plan, SyncTable } from '../publish/table.js';
import { addBelow, isPartOf, type Mode, type PlanContext, type Planned } from './mode.js';

function planByKey(table: SyncTable, context: PlanContext): Plan {
  const listed = new Map(table.records.map((record) => [table.keyOf(record), record]));
  const unplaced = new Map(listed);
  const plan: Plan = new Map();
  for (const row of table.rows) {
    const record = row.isBegun ? undefined : listed.get(row.key);
    if (!record) continue;
    unplaced.delete(row.key);
    // A record stays as it first came, but its row must show a key that is new.
    const onlyKey = record.map((cell, slot) => (table.key.includes(slot) ? cell : undefined));
    // What is left of a row after a write went astray is finished.
    if (context.isResumed && isPartOf(row, record)) plan.set(row.number, record);
    else if (row.isOwn && table.keyOf(row.cells) !== row.key) plan.set(row.number, onlyKey);
  }
  return addBelow(plan, table, context, [...unplaced.values()]);
}

/** Equal rows may come again, so it counts them: the sheet is to have those that it had at first, and the listing's. */
function planByCount(table: SyncTable, context: PlanContext): Planned {
  const entries = table.records.map((record) => entryOf(record));
  const rows = table.rows.filter(({ isOwn, isEmpty, isBegun }) => isOwn && !isEmpty && !isBegun);
  const present = groupBy(rows, ({ cells }) => entryOf(cells));
  const copies: Record<string, number> = {};
  const missing = new Map<string, number>();
  for (const [entry, listed] of groupBy(entries, (one) => one)) {
    const count = present.get(entry)?.length ?? 0;
    const wanted = context.isResumed ? (table.about.writing?.copies?.[entry] ?? 1) : count + listed.length;
    if (wanted > 1) copies[entry] = wanted;
    missing.set(entry, wanted - count);
  }
  // Rows are written in order, so of equal ones it is the last that are missing.
  const records: Cell[][] = [];
  for (const [index, entry] of [...entries.entries()].reverse()) {
    const left = missing.get(entry) ?? 0;
    missing.set(entry, left - 1);
    if (left > 0) records.push(table.records[index] as Cell[]);
  }
  return { plan: addBelow(new Map(), table, context, records.reverse()), copies };
}

/** Each listing is added below, once. With a key, only records whose key is not in the sheet. */
export const append: Mode = {
  isMirror: false,
  isRepeatable: false,
  isKeyedByDefault: false,
  plan: (table, context) => (table.key.length > 0 ? { plan: planByKey(table, context) } : planByCount(table, context)),
};
