import { shorten } from '../../../data/values.js';
import { addressOf } from '../../store/cells.js';
import type { Target } from '../../store/target.js';

// Each of these stops a sync before it has changed anything, and the staged rows wait until it is put right.

/** The API's data may be the cause, and may have been put right since it was fetched. */
export class UnfitRecords extends Error {}

/** Only what changed was fetched, and the rows that it was to be merged into are gone. */
export class RowsCleared extends Error {}

export function unfitRecords(target: Target, text: string): Error {
  return new UnfitRecords(target.error(text).message);
}

export function headingLost(target: Target, heading: string): Error {
  return target.error(
    `the heading "${shorten(heading, 80)}" is no longer in row 1 of "${target.sheet.getName()}". Type it again above its column, or above an empty one. To rename it or leave it out, use the option "columns".`,
  );
}

export function headerMoved(target: Target, row: number): Error {
  return target.error(
    `the headings have moved to ${target.describe(row, 1)}. Move that row back to row 1, and freeze it so that sorting leaves it there.`,
  );
}

export function headerInTheWay(target: Target, column: number): Error {
  return target.error(
    `${target.describe(1, column)} holds something that the sync did not write. Move it out of the way, or type the sync's headings in row 1 where you want its columns.`,
  );
}

export function cellInTheWay(target: Target, row: number, column: number, columns: number[], isRecord: boolean): Error {
  const used = columns.filter(Boolean);
  const cells = `${addressOf(row, Math.min(...used))}:${addressOf(row, Math.max(...used))}`;
  const action = isRecord ? 'clear the cell' : `clear the synced cells in ${cells}`;
  return target.error(
    `${target.describe(row, column)} holds something that the sync did not write. Undo that edit, move it to a column of your own, or ${action}, and the next run goes on.`,
  );
}

export function statusInTheWay(target: Target, row: number, column: number, heading: string): Error {
  return target.error(
    `${target.describe(row, column)} holds a fill's status, in a column of the sync's. Do not clear it, or that row is sent again. Give the column a new heading, pass that to the fill as statusColumn, and type "${shorten(heading, 80)}" above an empty column.`,
  );
}

export function noteWithoutKey(target: Target, row: number, column: number): Error {
  return unfitRecords(
    target,
    `${target.describe(row, column)} would end up beside another record. Pass key with the heading that identifies a record, such as key: 'email', or key: false if nothing beside the rows belongs to a record.`,
  );
}

export function noteOfUnknownRecord(target: Target, row: number, column: number, headings: string[]): Error {
  return target.error(
    `${target.describe(row, column)} is beside a record whose new key is not known. Clear the synced cells of that row, and type its ${headings.join(' and ')} there, under that heading. The next run goes on.`,
  );
}

const rowsText = (count: number): string => `${count} row${count === 1 ? '' : 's'}`;

export function rowsOfNobody(target: Target, count: number): Error {
  return target.error(
    `"${target.sheet.getName()}" has ${rowsText(count)} under the sync's headings, and no record of who wrote them: the tab is a copy, or its hidden sheet was deleted. If they are the sync's, pass adopt: true, with the mode that wrote them: 'replace' removes those that the API no longer lists. Otherwise move them to another sheet.`,
  );
}

/** `mode` is unset where another sync of this execution wrote them. */
export function rowsOfAnother(target: Target, count: number, mode: string | undefined): Error {
  const [writer, advice] = mode
    ? [`mode '${mode}'`, `Pass mode: '${mode}' to keep them`]
    : ['another sync of this execution', 'Give each sync its own sheet, or give one sync a list of URLs'];
  return unfitRecords(
    target,
    `mode 'replace' would erase ${rowsText(count)} that ${writer} wrote in "${target.sheet.getName()}". ${advice}. If you mean to replace them, delete the rows.`,
  );
}
