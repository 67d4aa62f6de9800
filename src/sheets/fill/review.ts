import { groupBy } from '../../data/values.js';
import type { RowUpdate, Saver } from './saver.js';
import { NO_REQUEST, STAMP_FORMAT, type Stamp, unknownBecause, withChanged, withStamp, wordsIn } from './status.js';
import type { FillTable } from './table.js';

// Keeps statuses true after what has happened to the sheet between runs. Nothing here makes a request.

const CUT_OFF = unknownBecause('The run was cut off while it was sending this.');
const PARTED = unknownBecause('The status of another row says that this was sent, as if only some cells were moved.');

const idOf = ({ request, inputs, at }: Stamp): string => `${request}${inputs}${at}`;

/** The writes of which nobody can say whether they were sent. */
function doubts(table: FillTable): Map<number, RowUpdate> {
  const updates = new Map<number, RowUpdate>();
  for (const row of table.rows) {
    const [stamp, rowRequest] = [table.stamp(row), table.rowRequest(row)];
    if (stamp?.state === 'sending') updates.set(row, { identity: stamp, status: CUT_OFF });
    else if (rowRequest && table.heldBack.has(row)) updates.set(row, { identity: rowRequest, status: PARTED });
  }
  return updates;
}

/** A stamp of format 1 that is about its row gets today's identity, which sees more changes. */
function presentStamp(table: FillTable, row: number, stamp: Stamp): Stamp {
  const rowRequest = table.rowRequest(row);
  if (stamp.format === STAMP_FORMAT || !rowRequest || table.hasStaleStamp(row)) return stamp;
  return { ...stamp, format: STAMP_FORMAT, request: rowRequest.request, inputs: rowRequest.inputs };
}

/**
 * The rows with these stamps, each of which has held back another row. That row's status now tells of the write, and if
 * this one did too, clearing the other would not send it.
 */
function rowsWith(table: FillTable, reported: Stamp[]): Set<number | undefined> {
  const stale = table.rows.filter((row) => table.hasStaleStamp(row));
  const byId = groupBy(stale, (row) => idOf(table.stamp(row) as Stamp));
  return new Set(reported.map((stamp) => byId.get(idOf(stamp))?.pop()));
}

/** Statuses that stay as they are but for a word or their stamp. */
function rewordings(table: FillTable, reported: Stamp[] = []): Map<number, RowUpdate> {
  const updates = new Map<number, RowUpdate>();
  const spent = rowsWith(table, reported);
  for (const row of table.rows) {
    const old = table.stamp(row);
    if (!old) continue;
    const stamp = spent.has(row) ? { ...old, ...NO_REQUEST } : presentStamp(table, row, old);
    const before = wordsIn(table.statusText(row));
    const rowRequest = table.rowRequest(row);
    const change = [rowRequest?.inputs, rowRequest?.release2?.inputs].includes(old.inputs) ? 'script' : 'row';
    const words = rowRequest ? withChanged(before, table.isChanged(row) ? change : undefined) : before;
    if (stamp !== old || words !== before) updates.set(row, { stamp, text: withStamp(words, stamp) });
  }
  return updates;
}

export function needsReview(table: FillTable): boolean {
  return doubts(table).size > 0 || rewordings(table).size > 0;
}

/** Only for when none of this run's marks is in the sheet. */
export function review(saver: Saver): void {
  let reported: Stamp[] = [];
  saver.save((table) => {
    reported = [...table.heldBack.values()];
    return doubts(table);
  });
  // Only the first try counts them off, or one write could take two stamps with it.
  saver.saveUnlessFiltered((table) => rewordings(table, reported.splice(0)));
}
