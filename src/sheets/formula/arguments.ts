import { parsePath, type Step } from '../../data/path.js';
import { isDate, isMissing } from '../../data/values.js';
import { parseUrl } from '../../http/url.js';
import { LONGEST_CACHE_SECONDS } from '../../platform/cache-store.js';
import type { CacheSettings } from '../../request/layers.js';
import { type Column, chooseColumns, TYPE_SUFFIX } from '../../table/columns.js';
import type { Columns } from '../../types/table.js';

// Sheets passes a blank as '', a range as an array of rows, and whatever was typed as the type it took it for.

const DEFAULT_CACHE_SECONDS = 300;
/** Sheets kills a custom function at 30 s. */
export const DEADLINE_SECONDS = 25;

export type FormulaName = 'FETCHJSON' | 'FETCHTABLE';

export type FormulaArguments = Record<
  'url' | 'path' | 'columns' | 'refresh' | 'cacheSeconds' | 'staleIfErrorSeconds',
  unknown
>;

export interface Path {
  text: string;
  steps: Step[];
  /** It ends with `::join`, so its list is one value. */
  isJoined: boolean;
}

/** A formula's arguments, checked. */
export interface FormulaCall {
  urls: string[];
  path: Path;
  columns: Column[] | undefined;
  /** The columns as they were typed. */
  typed: Columns;
  cache: CacheSettings;
}

function cellsOf(argument: unknown): unknown[] {
  return [argument].flat(2);
}

/** Without the spaces and zero-width characters that come along with pasted text. */
function textOf(cell: unknown): string {
  return /[^\s\u200b](.*[^\s\u200b])?/s.exec(String(cell ?? ''))?.[0] ?? '';
}

function oneCell(argument: unknown, name: string): unknown {
  const cells = cellsOf(argument);
  if (cells.length > 1) throw new Error(`The ${name} must be one value or cell, not a range of ${cells.length} cells.`);
  return cells[0];
}

function readColumns(columns: unknown): Columns {
  const cells = cellsOf(columns);
  if (cells.some(isDate)) throw new Error('Sheets took a column name for a date. Put an apostrophe in front of it.');
  if (cells.length === 1) return textOf(cells[0]);
  // A heading keeps its spaces, since the key may have them too.
  return cells.map((cell) => (isMissing(cell) ? '' : String(cell).replace(/\u200b/g, '')));
}

/** A blank gives `undefined`, which never forces a refresh. */
function readRefresh(refresh: unknown): unknown {
  const cells = cellsOf(refresh);
  if (cells.every((cell) => textOf(cell) === '')) return undefined;
  return cells.length === 1 ? cells[0] : cells;
}

function readSeconds(argument: unknown, name: string, whenBlank: number): number {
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

export function readArguments(given: FormulaArguments, name: FormulaName): FormulaCall {
  if (given.url === undefined) throw new Error(`${name} needs a URL, as in =${name}("https://api.example.com/items").`);
  const written = textOf(oneCell(given.path, 'path'));
  const chosen = readColumns(given.columns);
  // A type at the end of the path is that of the plain values there, whose column is `value`.
  const [type = ''] = (chosen === '' && TYPE_SUFFIX.exec(written)) || [];
  const path = written.slice(0, written.length - type.length).trim();
  const typed = type ? `value${type}` : chosen;
  return {
    urls: cellsOf(given.url).map(textOf),
    path: { text: path, steps: parsePath(path), isJoined: /join/i.test(type) },
    columns: chooseColumns(typed),
    typed,
    cache: {
      refresh: readRefresh(given.refresh),
      ttlSeconds: readSeconds(given.cacheSeconds, 'cache time', DEFAULT_CACHE_SECONDS),
      staleIfErrorSeconds: readSeconds(given.staleIfErrorSeconds, 'time to show old data', 0),
    },
  };
}

/** A "#" in a query value would cut the URL short without a word. */
export function isUrl(text: string): boolean {
  const hash = text.indexOf('#', text.indexOf('?'));
  const isCut = text.includes('?') && hash >= 0 && (text.includes('&', hash) || text.endsWith('#'));
  return !isCut && parseUrl(text) !== undefined;
}

export function notAUrl(text: string): Error {
  return new Error(
    parseUrl(text)
      ? 'A # cuts this URL short. Write %23 for it.'
      : 'This is not a URL. It must start with https:// and a host name.',
  );
}
