import { endOfBracket, LONGEST_PATH, parsePath, type Step } from '../data/path-syntax.js';
import { isMissing, shorten } from '../data/values.js';
import type { ColumnOptions, Columns, ColumnType } from '../types/table.js';

export const COLUMN_TYPES: ColumnType[] = [
  'number',
  'number(,)',
  'number(.)',
  'date',
  'date(mdy)',
  'date(dmy)',
  'text',
  'boolean',
  'join',
];
const UNKNOWN_TYPE = `has an unknown type. The types are ::${COLUMN_TYPES.join(', ::')}`;

/** An ending that is surely meant as a type: one of ours, or one from another language. `Orders::total` may be a key. */
export const TYPE_SUFFIX =
  /::\s*(number|date|text|boolean|join|int|integer|float|decimal|numeric|money|bool|string|datetime)\s*(\([^()]*\)?)?$/i;
/** An ending that may be a misspelt type, such as `::dat(dmy)` or `::number Total`. */
const ANY_SUFFIX = /::\s*[a-z][\w -]*(\([^()]*\)?)?$/i;
const TYPE_WITH_ARGUMENT = /^::\s*[a-z]+\s*\([^()]*\)/i;

/** A column that the user asked for, as plain data. */
export interface Column {
  /** The heading. */
  name: string;
  path: Step[];
  /** The path as it was typed, and all of the column as it was typed. Either may be a key. */
  pathText: string;
  text: string;
  type?: ColumnType;
  /** How many times `^` leads up from the record first. */
  up?: number;
  /** `~`: the key rather than the value. */
  isKey?: boolean;
  /** What is wrong with the column, unless it turns out to be a key. */
  fault?: string;
}

/** Splits at commas, semicolons and line breaks that stand outside brackets, a type's argument and any of `keys`. */
function splitList(text: string, keys: string[]): string[] {
  const parts: string[] = [];
  let start = 0;
  let hasOpenBracket = false;
  for (let at = 0; at < text.length; at++) {
    const key = keys.find((key) => text.startsWith(key, at) && text.slice(start, at).trim() === '');
    const whole = key ?? TYPE_WITH_ARGUMENT.exec(text.slice(at, at + 40))?.[0];
    if (whole) at += whole.length - 1;
    else if (text[at] === '[' && !hasOpenBracket) {
      const end = endOfBracket(text, at);
      // Searching again from each later bracket would take quadratic time.
      hasOpenBracket = text[end - 1] !== ']';
      if (!hasOpenBracket) at = end - 1;
    } else if (',;\n'.includes(text.charAt(at))) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

function readPath(pathText: string): Pick<Column, 'path' | 'up' | 'isKey' | 'fault'> {
  const [carets = ''] = /^(\^(\.|$|(?=\[)))*/.exec(pathText) ?? [];
  const rest = pathText.slice(carets.length);
  const up = carets ? { up: carets.replace(/\./g, '').length } : {};
  if (rest === '~') return { path: [], ...up, isKey: true };
  try {
    return { path: pathText === '' ? [''] : parsePath(rest), ...up };
  } catch {
    // A heading such as "price [usd]" is no path, but may well be a key.
    return { path: [pathText], fault: 'cannot be read as a path' };
  }
}

/** The position of the first ` as ` outside brackets, or -1. */
function headingAt(text: string): number {
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '[') at = endOfBracket(text, at) - 1;
    else if (/^\sas\s$/i.test(text.slice(at, at + 4))) return at;
  }
  return -1;
}

function typeNamedBy(suffix: string, column: string): ColumnType {
  const written = suffix.toLowerCase().replace(/::|[\s"“”'‘’]/g, '');
  const type = COLUMN_TYPES.find((known) => known === written);
  if (!type) throw new TypeError(`The column ${shorten(column, 80)} ${UNKNOWN_TYPE}.`);
  return type;
}

function fromText(text: string): Column {
  const trimmed = text.trim();
  const at = headingAt(trimmed);
  const afterAs = at < 0 ? '' : trimmed.slice(at + 4);
  // People also put the type last, as in `total as Total::number`.
  const typed = (at < 0 ? trimmed : trimmed.slice(0, at).trim()) + (TYPE_SUFFIX.exec(afterAs)?.[0] ?? '');
  const heading = afterAs.replace(TYPE_SUFFIX, '').trim();
  const [suffix] = TYPE_SUFFIX.exec(typed) ?? [];
  const type = suffix ? typeNamedBy(suffix, typed) : undefined;
  const pathText = suffix ? typed.slice(0, -suffix.length).trim() : typed;
  const name = heading.replace(/^["“'‘](.+)["”'’]$/, '$1') || pathText;
  const fault = !type && ANY_SUFFIX.test(typed) ? { fault: UNKNOWN_TYPE } : {};
  return { name, ...readPath(pathText), pathText, text, ...(type && { type }), ...fault };
}

/** The column that is nothing but this path. */
export function columnAt(path: string): Column {
  return toColumn({ path });
}

function toColumn(given: string | ColumnOptions): Column {
  const text = typeof given === 'string' ? given : given.path;
  if (text.length > LONGEST_PATH) {
    throw new TypeError(`The column ${shorten(text, 40)} is too long: one may have ${LONGEST_PATH} characters.`);
  }
  if (typeof given === 'string') return fromText(given);
  const { type, name } = given;
  return { name: name ?? text, ...readPath(text.trim()), pathText: text, text, ...(type && { type }) };
}

/** A job may order a report or send a write before it sees a record, so there a key with `::` needs brackets. */
export function chooseJobColumns(columns: Columns | null | undefined): Column[] | undefined {
  const chosen = chooseColumns(columns);
  const wrong = chosen?.find(({ fault }) => fault === UNKNOWN_TYPE);
  if (!wrong) return chosen;
  throw new TypeError(
    `The column ${shorten(wrong.pathText, 80)} ${UNKNOWN_TYPE}. A key with :: in it goes in brackets, as in ['Orders::total'].`,
  );
}

/** Reads `id, name` or `id; name`, or a list of columns. Nothing but blanks means that none were chosen. */
export function chooseColumns(columns: Columns | null | undefined, keys: string[] = []): Column[] | undefined {
  if (isMissing(columns)) return undefined;
  const listed = (typeof columns === 'string' ? splitList(columns, keys) : columns).map(toColumn);
  // A blank cell amid a range keeps its column, so that the values stay under their headings.
  while (listed[listed.length - 1]?.text.trim() === '') listed.pop();
  return listed.length > 0 ? listed : undefined;
}
