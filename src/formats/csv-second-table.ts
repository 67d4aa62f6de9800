import { ROWS_COMPARED, recordsFrom } from './csv-header.js';
import { type CsvRow, hasSameFields, isBlankRow } from './csv-rows.js';
import {
  countFilled,
  hasValues,
  hasWordAmongValues,
  kindOfColumn,
  lookOf,
  reachOf,
  wordsAmongValues,
} from './csv-values.js';

/** An export's details, such as "Account, 123", take no more lines than this. */
const MOST_DETAILS = 20;

const mayBeHeader = (row: CsvRow): boolean =>
  !row.isComment && countFilled(row.fields) > 1 && !hasValues(row) && !row.fields[0]?.endsWith(':');

/** Whether the row at `at` is the header of two or more records, rather than the first of some labels with their values. */
function headsRecords(rows: CsvRow[], at: number): boolean {
  const [header, ...records] = rows.slice(at, at + 3);
  if (!header || !mayBeHeader(header)) return false;
  if (records.filter((row) => !row.isComment && reachOf(row) === reachOf(header)).length < 2) return false;
  const isValue = (row: CsvRow, index: number): boolean => /whole|decimal|year/.test(lookOf(row.fields[index]));
  const startsBlock = at === 0 || countFilled(rows[at - 1]?.fields ?? []) < 2;
  return reachOf(header) > 2 || (startsBlock && [0, 1].some((index) => records.every((row) => isValue(row, index))));
}

/** Whether the rows end with a header and a record, a blank line, and a title that can only be the next table's. */
function areTableAndNextTitle(rows: CsvRow[]): boolean {
  const [title, gap] = rows.slice(-2).reverse();
  if (!title || !gap || title.isComment || countFilled(title.fields) !== 1 || !isBlankRow(gap)) return false;
  const [header, record] = rows.filter((row) => !row.isComment && countFilled(row.fields) > 1);
  return header !== undefined && mayBeHeader(header) && record?.line === header.line + 1;
}

/** Whether the rows above a header are a table of their own, rather than titles and details. */
export function areTable(above: CsvRow[]): boolean {
  const filled = above.filter((row) => !row.isComment && countFilled(row.fields) > 1);
  const records = filled.filter((row) => hasValues(row) && (reachOf(row) > 2 || /^\d/.test(row.fields[0] ?? '')));
  if (filled.length > MOST_DETAILS || records.length > 2) return true;
  return areTableAndNextTitle(above) || above.some((_, at) => headsRecords(above, at));
}

/** A row that follows a blank line or a comment, and perhaps a title. */
interface AfterGap {
  row: CsvRow;
  title?: CsvRow;
  /** The last records above the gap, and the first below the row. */
  before: CsvRow[];
  after: CsvRow[];
}

function headsAnotherTable({ row, title, before, after }: AfterGap, header: CsvRow): boolean {
  if (before.length === 0 || (!title && hasSameFields(row, header))) return false;
  if (hasWordAmongValues(row, after)) return true;
  // "Footnotes:" and "Symbols:" stand above notes, which are rows like any other.
  if (title?.fields[0]?.endsWith(':')) return false;
  const { length } = row.fields;
  const isNarrower = [header, ...before].every(({ fields }) => fields.length > length);
  const hasOtherWidth = (isNarrower || reachOf(row) > header.fields.length) && after[0]?.fields.length === length;
  if (hasOtherWidth || hasWordAmongValues(row, before)) return true;
  // If the table has only words, nothing but a title can show that another one begins.
  const isAllWords = header.fields.every((_, index) => kindOfColumn(before, index) === undefined);
  return title !== undefined && (isAllWords || row.fields[0] === header.fields[0]);
}

/**
 * With no gap above it, a row needs two signs to be a header, since one word among numbers may be "unknown". Each
 * different word among values is a sign, and so is a heading of the first table in its own column. Another is a width
 * that the next row has and the one before has not.
 */
function interruptsRecords(row: CsvRow, header: CsvRow, before: CsvRow[], after: CsvRow[]): boolean {
  const words = new Set([...wordsAmongValues(row, before), ...wordsAmongValues(row, after)]);
  const repeatsHeading = row.fields.some((field, at) => field && field === header.fields[at] && !words.has(field));
  const { length } = row.fields;
  const hasNewWidth = length === after[0]?.fields.length && length !== before[before.length - 1]?.fields.length;
  return words.size >= (hasNewWidth || repeatsHeading ? 1 : 2);
}

/** The header of a second table among the rows below `header`. It has a row right under it. */
export function secondHeaderIn(rows: CsvRow[], header: CsvRow): CsvRow | undefined {
  const records: CsvRow[] = [];
  let gap: { title?: CsvRow } | undefined;
  const startsTable = (row: CsvRow, at: number): boolean => {
    const next = rows[at + 1];
    if (!next || reachOf(next) < 2 || !mayBeHeader(row) || !(gap || hasValues(next))) return false;
    const before = records.slice(-ROWS_COMPARED);
    const after = recordsFrom(rows, at + 1);
    if (gap) return headsAnotherTable({ row, title: gap.title, before, after }, header);
    // Rows of words right under the header are more headings, or units.
    return !hasSameFields(row, header) && before.some(hasValues) && interruptsRecords(row, header, before, after);
  };
  for (const [at, row] of rows.entries()) {
    if (isBlankRow(row) || row.isComment) gap ??= {};
    else if (gap && countFilled(row.fields) === 1 && reachOf(header) > 1) gap.title = row;
    else if (startsTable(row, at)) return row;
    else {
      records.push(row);
      gap = undefined;
    }
  }
  return undefined;
}
