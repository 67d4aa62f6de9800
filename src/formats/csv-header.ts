import { type CsvRow, hasContent, hasSameFields, isBlankRow, typicalRows } from './csv-rows.js';
import {
  countFilled,
  hasValues,
  hasWordAmongValues,
  isNumeric,
  kindOf,
  kindOfColumn,
  lookOf,
  reachOf,
} from './csv-values.js';

const ROWS_SEARCHED = 200;
export const ROWS_COMPARED = 20;

/** The first records from `start` on, which show what the columns hold. */
export function recordsFrom(rows: CsvRow[], start: number): CsvRow[] {
  return rows.slice(start, start + ROWS_COMPARED).filter(hasContent);
}

/** Whole numbers such as sizes or months are headings where several follow a label in order, or where they count the columns. */
function areNumberedHeadings({ fields }: CsvRow): boolean {
  const numbers = fields.filter((field) => isNumeric(lookOf(field))).map(Number);
  const areCounting = numbers.every((number, index) => number === (numbers[0] as number) + index);
  const directions = new Set(numbers.slice(1).map((number, index) => Math.sign(number - (numbers[index] as number))));
  const areInOrder = directions.size === 1 && !directions.has(0);
  return areInOrder && (!isNumeric(lookOf(fields[0])) || areCounting);
}

/** With no rows to compare it with, dates after a label are more likely the headings of an empty table. */
function isLoneRecord(row: CsvRow): boolean {
  const looks = row.fields.map(lookOf);
  return looks.includes('decimal') || looks[0] === 'date' || (looks[0] === 'whole' && !areNumberedHeadings(row));
}

/** Whether a word of `row` is a usual value of its column. One match is not enough: a column "name" may hold "name". */
function hasUsualWord(row: CsvRow, below: CsvRow[]): boolean {
  const others = below.filter((other) => other !== row && !hasSameFields(other, row));
  return row.fields.some(
    (field, index) => lookOf(field) === 'word' && others.filter(({ fields }) => fields[index] === field).length > 1,
  );
}

/** Whether the first row of a table is a record: it has values of the kind that the rows `below` have there. */
export function isRecord(row: CsvRow, below: CsvRow[]): boolean {
  if (below.length === 0) return isLoneRecord(row);
  const alike = row.fields.map(lookOf).filter((look, index) => kindOfColumn(below, index) === kindOf(look));
  if (alike.includes('date') || alike.includes('decimal')) return true;
  if (hasWordAmongValues(row, below)) return false;
  if (alike.includes('address') || alike.includes('percentage') || hasUsualWord(row, below)) return true;
  return alike.includes('whole') && !areNumberedHeadings(row);
}

/** Skipping the real header would lose a record, so a row above `full` counts as a title only where it is plainly one. */
function isTitle(row: CsvRow, full: CsvRow, standsApart: boolean): boolean {
  if (!hasContent(row)) return true;
  const reach = reachOf(row);
  if (standsApart) return reach < reachOf(full);
  const isAllNumbers = full.fields.map(lookOf).every((look) => look === 'none' || isNumeric(look));
  if (isAllNumbers || (reach > 1 && hasValues(full))) return false;
  // One cell, or a label and its value, above a table that is much wider.
  return reach <= 2 && (reach < reachOf(full) / 2 || (row.fields.length === 1 && reachOf(full) > 1));
}

/** The first of the table's rows that fills as many of its `width` columns as any does. */
function firstFullRow(top: CsvRow[], typical: CsvRow): CsvRow | undefined {
  const width = typical.fields.length;
  const start = top.slice(0, top.indexOf(typical)).map(isBlankRow).lastIndexOf(true) + 1;
  const regular = top.slice(start).filter((row) => row.fields.length <= width + 1 && !row.isComment);
  const most = Math.max(...regular.map(({ fields }) => countFilled(fields.slice(0, width))));
  return regular.find(({ fields }) => countFilled(fields) >= most);
}

/** The index of the first row that is no title or comment. -1 if there is none. */
function skipTitles(rows: CsvRow[]): number {
  const top = rows.slice(0, ROWS_SEARCHED);
  const [typical] = typicalRows(top);
  const full = typical && firstFullRow(top, typical);
  if (!typical || !full) return rows.findIndex(hasContent);
  const above = top.slice(0, top.indexOf(full));
  const lastBlank = above.map(isBlankRow).lastIndexOf(true);
  // A row of words right above numbers is the header, whatever titles come before it.
  const isAllWords = full.fields.every((field) => field === '' || lookOf(field) === 'word');
  const isAboveNumbers = isAllWords && top[above.length + 1]?.fields.map(lookOf).some(isNumeric);
  const isAside = ({ fields, isComment }: CsvRow, index: number): boolean =>
    isComment ||
    countFilled(fields.slice(1)) < countFilled(full.fields) - 1 ||
    (index < lastBlank && fields.length > typical.fields.length);
  if (isAboveNumbers && above.every(isAside)) return above.length;
  const header = above.findIndex((row, index) => !isTitle(row, full, index < lastBlank));
  return header < 0 ? above.length : header;
}

const isAsWide = (row: CsvRow | undefined, top: CsvRow): boolean =>
  row?.fields.length === top.fields.length && hasContent(row);

/** The index of the table's first row, or -1. Above a record, a row with few values may be a record too, and no title. */
export function findTop(rows: CsvRow[]): number {
  const at = skipTitles(rows);
  const records = recordsFrom(rows, Math.max(at, 0));
  const [top, ...below] = records;
  if (!top || !isRecord(top, below)) return at;
  const isOneOfThem = (row: CsvRow): boolean =>
    isAsWide(row, top) && isRecord(row, records) && !hasWordAmongValues(row, records);
  const first = rows.slice(0, at).findIndex(isOneOfThem);
  if (first < 0) return at;
  return isAsWide(rows[first - 1], top) ? first - 1 : first;
}

/** Whether a row shows that it is a header: by words above numbers or dates, or by years side by side. */
export function isPlainlyHeader(row: CsvRow, below: CsvRow[]): boolean {
  if (isRecord(row, below)) return false;
  return hasWordAmongValues(row, below) || row.fields.filter((field) => lookOf(field) === 'year').length > 1;
}

/**
 * The first of the rows right above `topAt` that are as wide as it. They were taken for titles, and may as well be a
 * header with blank headings and records with blank fields. Only a top row that is plainly the header settles that.
 */
export function doubtfulTitleAbove(rows: CsvRow[], topAt: number): CsvRow | undefined {
  const top = rows[topAt] as CsvRow;
  let first = topAt;
  while (isAsWide(rows[first - 1], top)) first--;
  return first < topAt && !isPlainlyHeader(top, recordsFrom(rows, topAt + 1)) ? rows[first] : undefined;
}

/**
 * The row above `topAt` that may as well be the header, of rows that have too many fields. It is one unless the top row
 * shows itself to be the header, or the row is one of several labels with their values.
 */
export function narrowHeaderAbove(rows: CsvRow[], topAt: number): CsvRow | undefined {
  const above = rows.slice(0, topAt).filter(hasContent);
  const [last, beforeLast] = above.reverse();
  const top = rows[topAt];
  if (!last || !top || hasValues(last) || last.fields[0]?.endsWith(':')) return undefined;
  const isOneOfSeveral = beforeLast !== undefined && countFilled(beforeLast.fields) > 1;
  if (isOneOfSeveral || reachOf(last) >= reachOf(top)) return undefined;
  const below = recordsFrom(rows, topAt + 1);
  if (isRecord(top, below)) return last;
  return countFilled(last.fields) > 1 && !isPlainlyHeader(top, below) ? last : undefined;
}
