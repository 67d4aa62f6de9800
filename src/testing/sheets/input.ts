import { types } from 'node:util';
import { refuse } from '../common/errors.js';
import type { CellValue } from '../types/state.js';

/** An empty cell is `''`. */
export type Cell = CellValue | { formula: string };

const LONGEST_TEXT = 50_000;
const NUMBER = /^([+-]?)\$?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(e[+-]?\d+)?(%?)$/i;
const TIME = String.raw`(?<hour>\d{1,2}):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d(?:\.\d+)?))?`;
const DATE_FORMS = [
  new RegExp(String.raw`^(?<year>\d{4})[-/](?<month>\d{1,2})(?:[-/](?<day>\d{1,2})(?:[ T]${TIME})?)?$`),
  new RegExp(String.raw`^(?<month>\d{1,2})[-/](?<day>\d{1,2})(?:[-/](?<year>\d{4}|\d{2}))?(?: ${TIME})?$`),
];
const TIME_ALONE = new RegExp(`^${TIME}$`);
const DAY_ZERO = Date.UTC(1899, 11, 30);

/** What a cell holds once a value is written to it. Strings are read as if typed, in a US locale and UTC. */
export function parseInput(value: unknown, plainText: boolean, now: number): Cell {
  if (typeof value === 'string') return parseText(value, plainText, now);
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' && !Number.isFinite(value)) return '#NUM!';
  if (typeof value === 'number' || typeof value === 'boolean') return plainText ? String(value) : value;
  if (types.isDate(value)) return new Date(value.getTime());
  return Array.isArray(value) ? '[Ljava.lang.Object;@5f3a1c2e' : String(value);
}

function parseText(text: string, plainText: boolean, now: number): Cell {
  if (text.length > LONGEST_TEXT) {
    refuse(`Your input contains more than the maximum of ${LONGEST_TEXT} characters in a single cell.`);
  }
  if (text.startsWith("'")) return text.slice(1);
  const trimmed = text.trim();
  const number = parseNumber(trimmed);
  if (number === undefined && /^[=+@-]./s.test(text)) return { formula: text.startsWith('=') ? text : `=${text}` };
  if (plainText) return text;
  if (/^(true|false)$/i.test(trimmed)) return trimmed.toLowerCase() === 'true';
  return number ?? parseDate(trimmed, now) ?? text;
}

function parseNumber(text: string): number | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, digits = '', exponent = '', percent] = match;
  const number = Number(`${sign}${digits.replaceAll(',', '')}${exponent}`) / (percent ? 100 : 1);
  return Number.isFinite(number) ? number : undefined;
}

function parseDate(text: string, now: number): Date | undefined {
  if (!/^\d/.test(text)) return undefined;
  const time = TIME_ALONE.exec(text)?.groups;
  if (time) return new Date(DAY_ZERO + timeOfDayMs(time));
  const parts = DATE_FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
  if (!parts) return undefined;
  const year = Number(parts.year ?? new Date(now).getUTCFullYear());
  const month = Number(parts.month) - 1;
  const midnight = Date.UTC(year < 30 ? year + 2000 : year, month, Number(parts.day ?? 1));
  // A day or month out of range rolls over into another month.
  return new Date(midnight).getUTCMonth() === month ? new Date(midnight + timeOfDayMs(parts)) : undefined;
}

function timeOfDayMs({ hour = '0', minute = '0', second = '0' }: Record<string, string | undefined>): number {
  return Math.round(((Number(hour) * 60 + Number(minute)) * 60 + Number(second)) * 1000);
}

/** Formulas are not evaluated, so they read as empty. */
export function shownValue(cell: Cell): CellValue {
  if (typeof cell !== 'object') return cell;
  return 'formula' in cell ? '' : new Date(cell.getTime());
}

export function shownFormula(cell: Cell): string {
  return typeof cell === 'object' && 'formula' in cell ? cell.formula : '';
}
