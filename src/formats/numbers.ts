import { markUntyped, setNumber, type Untyped } from '../data/as-written.js';
import {
  AMBIGUOUS,
  type DecimalMark,
  exactNumber,
  LONGEST_NUMBER,
  markShownBy,
  toDecimal,
  withPlainSign,
} from '../data/decimals.js';
import { isMissingMark } from '../data/missing-marks.js';
import type { Dictionary } from '../data/values.js';

/** Where a text stands: in an object or a list, under a key. */
export type TextPlace = [holder: object, key: string | number];

/** How a file writes its numbers. */
interface Notation {
  /** The decimal mark that the file shows, if it shows one and not the other. */
  mark?: DecimalMark;
  hasSemicolons?: boolean;
  /** What `::number` is told of the file. */
  untyped?: Untyped;
  /** The mark between thousands, where an amount such as 1,234.50 shows it beyond doubt. */
  grouping?: string;
}

// "1e5" without a point or a sign is more often a code than a number.
const PLAIN_NUMBER = /^-?(?:(?:0|[1-9]\d*)(?:[eE][+-]\d+)?|(?:0|[1-9]\d*)?\.\d+(?:[eE][+-]?\d+)?)$/;
/** 1,234.5 and 12,345,678 are amounts, while 912 345 678, 100,200,300 and 10.100.200.123 may be anything. */
const SURELY_GROUPED =
  /^-?[1-9]\d{0,2}([,.'’\s])[\d,.'’\s]*\d{3}(?!\1)[.,]\d+$|^-?[1-9]\d?((,\d{3}){2,}|(\.\d{3}){2})$/;
/** Under such a heading 1.10 is not 1.1. */
const NAMES_A_CODE = /(?<!\b(per|by).)(?<![a-z])(id|code|sku|version)$/i;

const isValue = (text: string): boolean => text !== '' && !isMissingMark(text);

function plainNumber(text: string): number | undefined {
  return PLAIN_NUMBER.test(text) ? exactNumber(text) : undefined;
}

/** Only columns of numbers count, since "1,2" may be a list. Beside semicolons, 2.5 may be a version or a day. */
export function notationOf(columns: string[][], hasSemicolons: boolean): Notation {
  const isNumber = (text: string): unknown => !isValue(text) || (text.length <= LONGEST_NUMBER && toDecimal(text, ','));
  const texts = columns.filter((column) => column.every(isNumber)).flatMap((column) => column.filter(isValue));
  const hasComma = (text: string): boolean => text.includes(',');
  const telling = hasSemicolons || !texts.some(hasComma) ? texts.filter(hasComma) : texts;
  const marks = [...new Set(telling.map(markShownBy))].filter(Boolean);
  const grouping = texts.find((text) => SURELY_GROUPED.test(text))?.match(/[^\d-]/)?.[0];
  if (marks.length === 1) return { hasSemicolons, mark: marks[0], untyped: marks[0], grouping };
  return { hasSemicolons, untyped: hasSemicolons && !texts.some(markShownBy) ? ';' : '' };
}

/** Counts on both sides of a thousand, such as 3 and 1,200. Codes such as 100.200 have one length. */
function areGroupedCounts(texts: string[], grouping: string | undefined): boolean {
  const shapes = new Set(texts.map((text) => text.replace(/^-?(0|[1-9]\d{0,2})/, '').replace(/\d/g, '0')));
  return shapes.size === 2 && shapes.has('') && shapes.has(`${grouping}000`);
}

/** Two digits after the comma in every row mean cents, rather than lists such as 1,2. */
const areCents = (texts: string[]): boolean => texts.length > 1 && texts.every((text) => /^-?\d+,\d\d$/.test(text));

/** The texts with a decimal point and no marks between thousands, unless the column leaves their meaning open. */
function asDecimals(texts: string[], { mark: inFile, hasSemicolons, grouping }: Notation): (string | undefined)[] {
  if (texts.every((text) => PLAIN_NUMBER.test(text) && !AMBIGUOUS.test(text))) return texts;
  if (areGroupedCounts(texts, grouping)) return texts.map((text) => toDecimal(text, inFile));
  const shown = [...new Set(texts.map(markShownBy))].filter(Boolean);
  const usual = hasSemicolons ? ',' : '.';
  const mark = shown[0] ?? usual;
  const isInDoubt = shown.length === 0 && inFile && inFile !== usual && texts.some((text) => AMBIGUOUS.test(text));
  if (shown.length > 1 || isInDoubt) return [undefined];
  const hasFractions =
    mark === ',' && hasSemicolons && texts.some((text) => /^-?\d+,\d+$/.test(text) && markShownBy(text));
  if (hasFractions || areCents(texts) || texts.some((text) => SURELY_GROUPED.test(text))) {
    return texts.map((text) => toDecimal(text, mark));
  }
  if (mark === '.' || !hasSemicolons) return texts;
  return texts.map((text) => (text.includes('.') ? undefined : text.replace(',', '.')));
}

/** Turns a column's texts into numbers, if each is blank, a mark for a missing value, or a number that has one meaning and loses nothing. */
export function typeColumn(column: TextPlace[], heading: string, notation: Notation = {}): void {
  const textAt = ([holder, key]: TextPlace): string => (holder as Dictionary)[key] as string;
  for (const [holder] of column) markUntyped(holder, notation.untyped);
  const places = column.filter((place) => isValue(textAt(place)));
  const texts = places.map(textAt);
  if (texts.some((text) => text.length > LONGEST_NUMBER || /[a-df-z]/i.test(text))) return;
  const isCode = NAMES_A_CODE.test(heading.replace(/([a-z])([A-Z])/g, '$1 $2'));
  if (isCode && texts.some((text) => /[.,]\d+0$/.test(text))) return;
  let signed = texts.map((text) => (/^[\d.,-]*\d$/.test(text) ? text : withPlainSign(text)));
  // Beside a minus, a plus is a sign. Elsewhere it may begin a phone number.
  if (signed.some((text) => text.startsWith('-'))) signed = signed.map((text) => text.replace(/^\+(?=\d)/, ''));
  const numbers = asDecimals(signed, notation).map((decimal) => plainNumber(decimal ?? ''));
  if (numbers.includes(undefined)) return;
  for (const [index, number] of numbers.entries()) setNumber(...(places[index] as TextPlace), number as number);
}
