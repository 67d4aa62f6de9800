import { isDate } from '../../data/values.js';
import { DAY_MS, HOUR_MS } from '../../platform/clock.js';
import { type Content, Formula, Picture } from '../../platform/grid.js';
import { instantOf, offsetAt } from '../../platform/time-zone.js';
import type { Cell } from '../../types/table.js';

/** A row from column A on. Cells past its end are empty. */
export type Row = Content[];

const DAY_ZERO = -25_569 * DAY_MS;
const LAST_DAY = 2_958_465;
const SEPARATOR = '\u0001';
const FORMULA = '\u0002';
const PICTURE = '\u0003';
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what a sheet may drop
const MAY_BE_DROPPED = /[\0-\x08\x0b-\x1f]/g;

/**
 * What a cell is compared by. It leaves out what a sheet may change by itself: the type of a number that is formatted as
 * text, a date's milliseconds, a fraction's last digits, and everything about a formula, which changes as it moves.
 */
export function textOf(content: Content | undefined = ''): string {
  if (typeof content === 'string') return content.replace(MAY_BE_DROPPED, '');
  if (typeof content === 'number') return String(Number.isInteger(content) ? content : +content.toPrecision(15));
  if (typeof content === 'boolean') return String(content);
  // A spilled cell comes and goes with the rows that it is computed from, so it counts as empty.
  if (content instanceof Formula) return content.text && FORMULA;
  if (content instanceof Picture) return PICTURE;
  return `${FORMULA}${Math.floor(content.getTime() / 1000)}`;
}

export function isSame(a: Content | undefined, b: Content | undefined): boolean {
  return a === b || textOf(a) === textOf(b);
}

export function isBlank(content: Content | undefined): boolean {
  return content === '' || content === undefined;
}

/** Whether a person, or a job, put this value there, rather than a formula. */
export function isTyped(content: Content | undefined): content is Cell | Picture {
  return !isBlank(content) && !(content instanceof Formula);
}

export function shownValue(content: Content | undefined = ''): Cell {
  return content instanceof Formula || content instanceof Picture ? content.value : content;
}

export function rowText(row: Row): string {
  let end = row.length;
  while (end > 0 && textOf(row[end - 1]) === '') end--;
  return row.slice(0, end).map(textOf).join(SEPARATOR);
}

export function isSameRow(a: Row, b: Row): boolean {
  return (a.length > b.length ? a : b).every((_, index) => isSame(a[index], b[index]));
}

/** The cells in these columns, which count from 1. */
export function cellsAt(row: Row, columns: number[]): Row {
  return columns.map((column) => row[column - 1] ?? '');
}

export function withCellsAt(row: Row, columns: number[], cells: Row): Row {
  const changed = [...row];
  for (const [index, column] of columns.entries()) changed[column - 1] = cells[index] ?? '';
  return Array.from(changed, (content) => content ?? '');
}

const clockAt = (instant: number, timeZone: string): number => instant + offsetAt(instant, timeZone);

function numbersShownAs(date: Date, timeZone: string): number[] {
  const days = (clockAt(date.getTime(), timeZone) - DAY_ZERO) / DAY_MS;
  return span(0, 5)
    .map((decimals) => Number(days.toFixed(decimals)))
    .filter((number) => Math.abs(number - days) * DAY_MS <= 1000);
}

/** A sheet keeps the time on the clock, so it cannot tell apart the two hours that share one when summer time ends. */
function sameClockTimes(instant: number, timeZone: string): Date[] {
  const clock = clockAt(instant, timeZone);
  return [instant, instant - HOUR_MS, instant + HOUR_MS]
    .filter((other) => clockAt(other, timeZone) === clock)
    .map((other) => new Date(other));
}

/**
 * What else may have been written to a cell that reads as this. To a sheet a date is a number of days, and the format
 * decides which of them is read. A column formatted as text spells numbers and booleans in its own way.
 */
export function otherReadings(content: Content | undefined, timeZone: () => string): Cell[] {
  if (isDate(content))
    return [...sameClockTimes(content.getTime(), timeZone()), ...numbersShownAs(content, timeZone())];
  if (typeof content === 'number' && Math.abs(content) <= LAST_DAY)
    return sameClockTimes(instantOf(DAY_ZERO + Math.round(content * DAY_MS), timeZone()), timeZone());
  if (typeof content !== 'string') return [];
  if (content === 'TRUE' || content === 'FALSE') return [content === 'TRUE'];
  if (content.startsWith("'")) return [content.slice(1)];
  return /^-?\d+(\.\d+(e[+-]\d+)?|e[+-]\d+)$/i.test(content) ? [Number(content)] : [];
}

/** Whether a cell holds what was written to it, whatever its format. */
export function holds(content: Content | undefined, written: Content | undefined, timeZone: () => string): boolean {
  if (isSame(content, written)) return true;
  if (typeof written === 'string') return content === `'${written}`;
  if (isDate(content) && typeof written === 'number') return isDateOf(written, content, timeZone());
  if (typeof content === 'number' && !isDate(written)) return false;
  return otherReadings(content, timeZone).some((reading) => isSame(reading, written));
}

/** A cell that is formatted as text may keep the apostrophe. A text that could start a formula needs it even there. */
export function hasKeptApostrophe(content: Content | undefined, written: Content | undefined): boolean {
  return typeof written === 'string' && content === `'${written}` && !/^\s*[=+@-]/.test(written);
}

function isDateOf(days: number, date: Date, timeZone: string): boolean {
  return (
    Math.abs(days) <= LAST_DAY &&
    Math.abs(instantOf(DAY_ZERO + Math.round(days * DAY_MS), timeZone) - date.getTime()) < 1000
  );
}

/** Such as `C7`. */
export function addressOf(row: number, column: number): string {
  let letters = '';
  for (let rest = column; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return `${letters}${row || ''}`;
}

/** The whole numbers from `first` to `last`. */
export function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Splits ascending numbers wherever one does not follow the last. */
export function runsOf(numbers: number[]): number[][] {
  const runs: number[][] = [];
  for (const [index, number] of numbers.entries()) {
    if (numbers[index - 1] === number - 1) runs[runs.length - 1]?.push(number);
    else runs.push([number]);
  }
  return runs;
}
