import { follow, Miss, type Step } from '../../data/path.js';
import { shorten } from '../../data/values.js';
import { excerpt } from '../../errors/scrub.js';
import { reportedError } from '../../retry/error-bodies.js';
import type { Cell } from '../../types/sheets.js';
import type { ChosenColumn } from '../columns.js';
import { Table } from '../table.js';

const MOST_CELLS = 2_000_000;

export function select(body: unknown, { text, steps }: { text: string; steps: Step[] }, secrets: string[]): unknown {
  const value = follow(body, steps);
  const error = (value === null || value instanceof Miss) && reportedError(body);
  if (error) throw new Error(`The API reports an error: ${excerpt(JSON.stringify(error), secrets)}`);
  if (value instanceof Miss) throw new Error(`The path ${shorten(text, 80)} matches nothing. ${value.describe()}.`);
  return value;
}

function checkSize(rows: number, columns: number): void {
  if (rows * columns <= MOST_CELLS) return;
  throw new Error(
    `The result has more than ${MOST_CELLS} cells, too many for a formula. Choose fewer columns or records.`,
  );
}

/** The cells for one URL's value. */
export function shapeValue(value: unknown, columns: ChosenColumn[] | undefined): Cell | Cell[][] {
  if (value === null) return '';
  const records = Array.isArray(value) ? value : [value];
  const table = new Table(columns);
  table.checkChoice(records);
  const rows = records.map((record, index) => {
    checkSize(records.length, columns?.length ?? table.found.length);
    return table.rowOf(record, index + 1);
  });
  const { header, cellsOf } = table.layout();
  // An empty array would show as a reference error.
  if (rows.length === 0 || header.length === 0) return '';
  if (typeof value !== 'object') return rows[0]?.[0] ?? '';
  checkSize(rows.length, header.length);
  return (table.hasNames ? [header] : []).concat(rows.map(cellsOf) as string[][]);
}

/** The one record that fills a URL's row. Many APIs wrap it in a list, and a list of plain values is a row as it is. */
function onlyRecord(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  if (value.length === 0) return null;
  if (value.every((item) => item === null || typeof item !== 'object')) return value;
  if (value.length === 1) return value[0];
  throw new Error(`This URL gives ${value.length} records, and has one row. End the path with [0] to take the first.`);
}

/** One row for each of a range of URLs. A getter that throws fills its row with the error. */
export function shapeRows(getters: (() => unknown)[], columns: ChosenColumn[] | undefined): Cell[][] {
  const table = new Table(columns);
  const rows = getters.map((get, index): Cell[] | string => {
    try {
      const record = onlyRecord(get());
      table.checkChoice([record]);
      return table.rowOf(record, index + 1);
    } catch (error) {
      return `#ERROR ${(error as Error).message}`;
    }
  });
  const { header, cellsOf } = table.layout();
  checkSize(rows.length, header.length);
  const blanks = Array<Cell>(Math.max(header.length - 1, 0)).fill('');
  return rows.map((row) => (typeof row === 'string' ? [row, ...blanks] : header.length > 0 ? cellsOf(row) : ['']));
}
