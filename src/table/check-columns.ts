import { type Found, formatPath, Miss, type Step } from '../data/path.js';
import { isDictionary, isMissing, shorten } from '../data/values.js';
import { withColumnNames } from './column-names.js';
import { findAsWritten, findColumn } from './column-value.js';
import type { Column } from './columns.js';

const RECORDS_SEARCHED = 100;
const LEVELS_SEARCHED = 8;
const TYPE_WITH_ONE_COLON = /^([^:]+):\s*((?:number|date|text|boolean|join)(?:\(.*\))?)$/i;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The shortest path in the records that ends in what was typed, whatever its letter case and punctuation. */
export function pathMeantBy({ pathText, up }: Pick<Column, 'pathText' | 'up'>, records: Found[]): string | undefined {
  const typed = lettersOf(pathText);
  // `$.name` insists on that very place.
  if (!typed || up || /^[$[]/.test(pathText)) return undefined;
  // A list of columns is split at a key's own comma too.
  const isTyped = (name: string): boolean =>
    [name, ...name.split(/[,;\n]/, 1)].some((part) => lettersOf(part) === typed);
  let level = records
    .slice(0, RECORDS_SEARCHED)
    .map((record) => ({ value: withColumnNames(record).value, path: [] as Step[] }));
  for (let depth = 0; depth < LEVELS_SEARCHED; depth++) {
    level = level.flatMap(({ value, path }) =>
      Object.entries(isDictionary(value) ? value : {}).map(([key, field]) => ({ value: field, path: [...path, key] })),
    );
    const meant = level.find(({ path }) => path.some((_, from) => isTyped(path.slice(from).join(''))));
    if (meant) return formatPath(meant.path);
  }
  const [, field = '', type] = TYPE_WITH_ONE_COLON.exec(pathText) ?? [];
  const untyped = type && pathMeantBy({ pathText: field }, records);
  return untyped && `${untyped}::${type}`;
}

export function offerOf(meant: string | undefined, hide: (value: unknown) => unknown): string {
  return meant ? ` Did you mean ${shorten(hide(meant) as string, 120)}?` : '';
}

/** Where the column runs out, if it does so in every record. */
function missIn(records: Found[], column: Column): Miss | undefined {
  let first: Miss | undefined;
  for (const record of records) {
    const found = findAsWritten(record, column.text) ?? findColumn(record, column);
    if (!(found instanceof Miss)) return undefined;
    first ??= found;
  }
  return first;
}

/** Throws if no record has any of the columns, or if one that no record has looks like a slip. */
export function checkColumns(columns: Column[], records: Found[], hide = (value: unknown): unknown => value): void {
  const present = records.filter(({ value }) => !isMissing(value));
  const absent = columns.flatMap((column) => {
    const miss = missIn(present, column);
    return miss ? { column, miss, meant: pathMeantBy(column, present) } : [];
  });
  const wrong =
    absent.length === columns.length
      ? absent[0]
      : absent.find(({ column, miss, meant }) => meant || miss.isSlip || column.fault);
  if (!wrong) return;
  const { column, miss, meant } = wrong;
  throw new Error(
    `The column ${shorten(column.pathText, 80)} ${column.fault ?? 'matches nothing'}.${offerOf(meant, hide)} ${miss.describe(hide)}.`,
  );
}
