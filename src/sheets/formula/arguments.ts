import { parsePath, type Step } from '../../data/path.js';
import { isDate, isMissing } from '../../data/values.js';
import { LONGEST_CACHE_SECONDS } from '../../platform/cache-store.js';
import { type ChosenColumn, chooseColumns } from '../columns.js';

// Sheets passes a blank as '', a range as an array of rows, and whatever was typed as the type it took it for.

function cellsOf(argument: unknown): unknown[] {
  return [argument].flat(2);
}

/** Without the spaces and zero-width characters that come along with pasted text. */
function textOf(cell: unknown): string {
  return isMissing(cell) ? '' : String(cell).replace(/^[\s\u200b]+|[\s\u200b]+$/g, '');
}

function oneCell(argument: unknown, name: string): unknown {
  const cells = cellsOf(argument);
  if (cells.length > 1) throw new Error(`The ${name} must be one value or cell, not a range of ${cells.length} cells.`);
  return cells[0];
}

export function readUrls(url: unknown): string[] {
  if (url === undefined) throw new Error('FETCHJSON needs a URL, as in =FETCHJSON("https://api.example.com/items").');
  return cellsOf(url).map(textOf);
}

export function readPath(path: unknown): { text: string; steps: Step[] } {
  const text = textOf(oneCell(path, 'path'));
  return { text, steps: parsePath(text) };
}

export function readColumns(columns: unknown): ChosenColumn[] | undefined {
  const cells = cellsOf(columns);
  if (cells.some(isDate)) throw new Error('Sheets took a column name for a date. Put an apostrophe in front of it.');
  return chooseColumns(cells.length === 1 ? textOf(cells[0]) : cells.map(textOf));
}

/** A blank gives `undefined`: no opinion on when to refresh. */
export function readRefresh(refresh: unknown): unknown {
  const cells = cellsOf(refresh);
  if (cells.every((cell) => textOf(cell) === '')) return undefined;
  return cells.length === 1 ? cells[0] : cells;
}

export function readSeconds(argument: unknown, name: string, whenBlank: number): number {
  const cell = oneCell(argument, name);
  const text = textOf(cell);
  if (text === '') return whenBlank;
  // "3,600" and "3.600" each mean two things, depending on the country.
  const seconds = typeof cell === 'number' || /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (seconds >= 0 && seconds <= LONGEST_CACHE_SECONDS) return seconds;
  throw new Error(
    `The ${name} must be a plain number of seconds from 0 to ${LONGEST_CACHE_SECONDS} (6 hours), such as 300.`,
  );
}
