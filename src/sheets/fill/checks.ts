import { getOrCreate } from '../../data/values.js';
import { perExecution } from '../../platform/execution.js';
import { isBlank } from '../store/cells.js';
import { findHeadings, looseHeading } from '../store/headings.js';
import type { Fill } from './fill.js';
import { requestsOf } from './identity.js';
import type { FillState } from './state.js';
import { readStamp } from './status.js';
import type { FillTable } from './table.js';

const OWN_STATUS = "statusColumn: 'API status'";

/** The script that has used each status column in this execution, and where it sent a row. */
const scripts = /* @__PURE__ */ perExecution(() => new Map<string, unknown>());

/** Whether another script, or the same one with another address, has used the status column in this execution. */
function isTakenInThisExecution({ table, settings, builder }: Fill): boolean {
  const { sheet, id, statusColumn } = settings;
  const place = `${sheet.getParent().getId()} ${sheet.getSheetId()} ${looseHeading(statusColumn)}`;
  const differs = (key: string, value: unknown): boolean => getOrCreate(scripts(), key, () => value) !== value;
  if (differs(place, id)) return true;
  // One function may serve several webhooks.
  const write = table.rows.find((row) => table.rowRequest(row)?.isUnsafe);
  const address = write && builder.addressOf(table.inputsIn(write), table.layout);
  return write !== undefined && differs(`${place} ${table.rowRequest(write)?.key}`, address);
}

/** Whether a read with columns finds that a write without any has stamped the row. */
function wasSentByAnother(table: FillTable, row: number): boolean {
  const isRead = table.rowRequest(row)?.isUnsafe === false && table.layout.results.length > 0;
  return isRead && table.hasStaleStamp(row) && /^Sent /.test(table.statusText(row));
}

/** Two fills with one status column would take each other's rows for edited, or for sent. */
function checkNoOtherFill(fill: Fill, { history }: FillState): void {
  const { table, target, settings } = fill;
  const { snapshot, layout } = table;
  const refusal = (more = ''): Error =>
    target.error(
      `another fill uses the column "${settings.statusColumn}". Give this one its own, as in ${OWN_STATUS}.${more}`,
    );
  if (isTakenInThisExecution(fill)) throw refusal();
  if (!history) return;
  const [last, second, third] = history.scripts;
  const takeTurns = table.hasUnsafe && second === settings.id && last === third;
  if (takeTurns) throw refusal(' If it is the same fill, make any change to its "request".');
  const former = findHeadings(target, snapshot.row(1), history.headings);
  if (former.some((column) => column > 0 && layout.results.includes(column))) return;
  for (const row of table.rows.filter((one) => table.stamp(one))) {
    const filled = former.find((column) => !isBlank(snapshot.row(row)[column - 1]));
    if (filled) throw refusal(` If it is the same fill, first delete its old column "${layout.headingAt(filled)}".`);
    if (wasSentByAnother(table, row)) throw refusal();
  }
}

/** A new status column would have every row sent again. */
export function checkStatusIsNew({ table, target, settings }: Fill, { hasStatusColumn }: FillState): void {
  const { rows, snapshot, hasUnsafe } = table;
  if (hasStatusColumn && (hasUnsafe || snapshot.rows.some((row) => row.some(readStamp)))) {
    throw target.error(
      `the heading "${settings.statusColumn}" is gone from "${target.sheet.getName()}", and its column says which rows are done. Put it back. To send every row again, give an empty column that heading.`,
    );
  }
  for (const row of rows.filter((one) => table.rowRequest(one)?.isUnsafe)) {
    const requests = requestsOf(table.rowRequest(row));
    const column = snapshot.row(row).findIndex((cell) => requests.includes(readStamp(cell)?.request ?? '')) + 1;
    if (!column) continue;
    throw target.error(
      `${target.describe(row, column)} says that its row has been sent. Give that column the heading "${settings.statusColumn}". To send every row again, give an empty column that heading.`,
    );
  }
}

/** Throws the first error that the user's function threw for a row. */
export function checkRequests(fill: Fill): void {
  const name = fill.settings.batch ? '"request" or "batch.request"' : '"request"';
  for (const [row, error] of fill.table.errors) {
    // Not an error of the job's own, which the note would quote: the user's message may hold an API key.
    const message = `${name} failed for ${fill.placeOf(row)}. ${(error as Error)?.message ?? error}`;
    throw Object.assign(new Error(message), { cause: error });
  }
}

/** Finds what is wrong with the table before anything is written or sent. */
export function checkTable(fill: Fill, state: FillState): void {
  const { table, target, settings } = fill;
  if (table.hasUnsafe && fill.timing.schedule.isSet) {
    throw target.error(
      `"${settings.dailyAt ? 'dailyAt' : 'everySeconds'}" would repeat a write that is not known to be safe. If sending it again does no harm, pass idempotent: true.`,
    );
  }
  const typed = state.hasStatusColumn ? undefined : table.rows.find((row) => table.hasTypedStatus(row));
  if (typed && !table.rows.some((row) => table.stamp(row))) {
    throw target.error(
      `the column "${settings.statusColumn}" holds text of yours, as in ${target.describe(typed, table.layout.status)}. Clear it, or name another for fillSheet to use, as in ${OWN_STATUS}.`,
    );
  }
  checkNoOtherFill(fill, state);
}
