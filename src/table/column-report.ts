import { shorten } from '../data/values.js';
import type { ColumnType } from '../types/table.js';
import { needsMark } from './column-types.js';
import { needsOrder } from './to-date.js';

/** What became of one named column. */
interface ColumnCounts {
  /** The heading. */
  name: string;
  /** The path as it was typed. */
  path: string;
  /** It was typed as `$.name`, which says that records may lack it. */
  isOptional: boolean;
  type?: ColumnType;
  /** How many records had it. `null` counts. */
  present: number;
  /** In how many its path met text that is not JSON. */
  notJson: number;
  /** How many values its type could not convert, and one of them. */
  leftAsText: number;
  example?: string;
}

/** What became of the named columns in so many records, as plain data. */
export interface ColumnReport {
  records: number;
  columns: ColumnCounts[];
}

/** One report for two tables that have the same columns. */
export function addReports(earlier: ColumnReport | undefined, later: ColumnReport): ColumnReport {
  const columns = later.columns.map((column, index) => {
    const { present = 0, notJson = 0, leftAsText = 0, example = column.example } = earlier?.columns[index] ?? {};
    return {
      ...column,
      present: present + column.present,
      notJson: notJson + column.notJson,
      leftAsText: leftAsText + column.leftAsText,
      example,
    };
  });
  return { records: (earlier?.records ?? 0) + later.records, columns };
}

function absenceWarning({ path }: ColumnCounts): string {
  const looksLikeArithmetic = /[/*+-]\s*\d+(\.\d+)?$|\s[/*+-]\s/.test(path);
  const advice = looksLikeArithmetic
    ? 'A column names a field and cannot calculate: use a formula beside it, or map.'
    : 'Check its spelling.';
  return `No record has the column ${shorten(path, 80)}, so it is blank. ${advice}`;
}

function jsonWarning({ name, notJson }: ColumnCounts): string {
  const records = notJson === 1 ? '1 record' : `${notJson} records`;
  return `The column ${shorten(name, 80)} is blank for ${records}, where its path meets text that is not JSON.`;
}

function adviceOn(example: string, type: ColumnType | undefined): string {
  if (/^\[.*[\]…]$/.test(example)) return ' A cell holds one value: take one item, as with [0], or all with ::join.';
  if (type === 'date' && needsOrder(example))
    return ' Name the order: ::date(mdy) if the month is first, or ::date(dmy).';
  return type === 'number' && needsMark(example) ? ' Name the decimal mark: ::number(.) or ::number(,).' : '';
}

function textWarning({ name, type, leftAsText, example = '' }: ColumnCounts): string {
  const values = leftAsText === 1 ? '1 value as text:' : `${leftAsText} values as text, such as`;
  return `In the column ${shorten(name, 80)}, ::${type} left ${values} "${example}".${adviceOn(example, type)}`;
}

/** A sentence for each column that no record has, whose path met text that is not JSON, or whose type left values as text. */
export function columnWarnings({ records, columns }: ColumnReport): string[] {
  return columns.flatMap((column) => {
    // A blank cell amid a range of headings asks for a blank column.
    if (records === 0 || column.path.trim() === '') return [];
    if (column.present + column.notJson === 0) return absenceWarning(column);
    return [column.notJson > 0 ? jsonWarning(column) : [], column.leftAsText > 0 ? textWarning(column) : []].flat();
  });
}
