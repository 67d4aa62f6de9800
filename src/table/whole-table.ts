import { type Found, selectRecords } from '../data/path.js';
import { describeValue, isDictionary } from '../data/values.js';
import type { Cell, Columns } from '../types/table.js';
import { withColumnNames } from './column-names.js';
import { columnWarnings } from './column-report.js';
import { type Column, chooseColumns } from './columns.js';
import { columnsRule } from './rules.js';
import { type RowContext, Table } from './table.js';

export interface WholeTable {
  header: string[];
  rows: Cell[][];
  /** Whether the headings are the records' own keys. */
  hasNames: boolean;
  warnings: string[];
}

interface WholeTableSettings extends Pick<RowContext, 'hide'> {
  /** Throws if the table is too large. It is asked as columns turn up, so that it can refuse early. */
  checkSize?(rows: number, columns: number): void;
}

/** The columns, once the records show which commas belong to keys such as `Price, USD`. */
export function columnsFor(records: Found[], columns: Columns): Column[] | undefined {
  const keys = records
    .slice(0, 100)
    .map(withColumnNames)
    .flatMap(({ value }) => (isDictionary(value) ? Object.keys(value) : []));
  const held = [...new Set(keys)].filter((key) => /[,;\n]/.test(key) && columns.includes(key));
  return chooseColumns(
    columns,
    held.sort((a, b) => b.length - a.length),
  );
}

/** The table for records that are all at hand. */
export function wholeTable(
  records: Found[],
  columns: Column[] | undefined,
  { hide, checkSize }: WholeTableSettings = {},
): WholeTable {
  const table = new Table(columns);
  table.checkColumns(records, { hide });
  table.noteKeysIn(records);
  const rows = records.flatMap((record, index) => {
    checkSize?.(records.length, columns?.length ?? table.state.found.length);
    // Many APIs wrap their one record in a list, and its lists are parallel all the same.
    return records.length === 1
      ? table.rowsOfLone(record, { hide })
      : [table.add(record, { firstNumber: index + 1, hide })];
  });
  const { header, cellsOf } = table.layout();
  checkSize?.(rows.length, header.length);
  return { header, rows: rows.map(cellsOf), hasNames: table.hasNames, warnings: columnWarnings(table.report()) };
}

/** A header row, and a row for each record. */
export function toRows(records: unknown, columns?: unknown): Cell[][] {
  if (!Array.isArray(records) && !isDictionary(records)) {
    throw new TypeError(
      `recordsToRows takes a list of records, such as response.json().data; got ${describeValue(records)}.`,
    );
  }
  // A custom function may hand on a range of headings, which comes as rows and may hold numbers.
  const listed = Array.isArray(columns)
    ? columns.flat().map((cell) => (typeof cell === 'number' ? String(cell) : cell))
    : (columns ?? '');
  columnsRule(listed, 'columns');
  const selected = selectRecords(records, []) as { records: Found[] };
  const { header, rows } = wholeTable(selected.records, columnsFor(selected.records, listed as Columns));
  // Sheets shows an empty array as a reference error.
  return header.length > 0 ? [header, ...rows] : [['']];
}
