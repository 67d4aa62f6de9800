import Papa from 'papaparse';
import { MOST_CELLS } from '../data/sheet-limits.js';
import { groupBy } from '../data/values.js';
import { Unreadable } from './unreadable.js';

// Of separators that fit equally well, the first wins.
const SEPARATORS = ['\t', ';', ',', '|'];
const NO_SEPARATOR = '\u001f';
const SAMPLE_CHARACTERS = 200_000;
const SAMPLE_ROWS = 200;
const QUOTED_SPACE = /(?:^|[,;\t|])" | "(?:$|[,;\t|])/m;
/** Excel's way to name the separator, on the first line. */
const SEP_LINE = /^"?sep=([^\n"])"?(?:\1*| *)$/i;
/** A `#` alone or before a space. A spreadsheet pads a lone one with separators, and banners repeat it. */
const COMMENT = /^#+( |[,;\t|]*$)/;

export interface CsvRow {
  fields: string[];
  /** Where it begins in the file, from 1. A quoted field may take several lines. */
  line: number;
  /** It starts like a comment. If it stands between records, it still counts as a record. */
  isComment: boolean;
}

export interface CsvFile {
  rows: CsvRow[];
  separator: string;
  /** The comment just above the first row, which may be a header such as `# of items,Price`. */
  lastComment?: CsvRow;
}

export const isBlankRow = ({ fields }: CsvRow): boolean => fields.every((field) => field.trim() === '');

export const hasContent = (row: CsvRow): boolean => !isBlankRow(row) && !row.isComment;

export const hasSameFields = (a: CsvRow, b: CsvRow): boolean =>
  a.fields[0] === b.fields[0] && a.fields.length === b.fields.length && a.fields.join('\n') === b.fields.join('\n');

/** The rows that have the table's own number of fields, unlike its titles and notes. */
export function typicalRows(rows: CsvRow[]): CsvRow[] {
  const filled = rows.filter(hasContent);
  const weight = (group: CsvRow[]): number => (group.length > 1 ? group.length * (group[0]?.fields.length ?? 0) : 0);
  return [...groupBy(filled, ({ fields }) => fields.length).values()].sort((a, b) => weight(b) - weight(a))[0] ?? [];
}

function occurrences(mark: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

/** `badQuoteAt` is the first line with a quote that is not closed. */
function parse(text: string, delimiter: string, firstLine = 1, preview = 0): { rows: CsvRow[]; badQuoteAt?: number } {
  const rows: CsvRow[] = [];
  let badQuoteAt: number | undefined;
  let line = firstLine;
  let start = 0;
  const step = ({ data: fields, errors, meta }: Papa.ParseStepResult<string[]>): void => {
    const written = text.slice(start, meta.cursor);
    rows.push({ fields, line, isComment: written.startsWith('#') && COMMENT.test(written.trimEnd()) });
    if (errors.length > 0) badQuoteAt ??= line;
    line += occurrences('\n', written);
    start = meta.cursor;
  };
  Papa.parse<string[]>(text, { delimiter, newline: '\n', preview, step });
  return { rows, badQuoteAt };
}

/** In plain TSV a quote is a character like any other. */
function parsePlainTsv(text: string, firstLine: number): CsvRow[] {
  return text
    .split('\n')
    .map((line, index) => ({ fields: line.split('\t'), line: firstLine + index, isComment: COMMENT.test(line) }));
}

/** One column whose texts hold the mark, such as "Home | Shop", rather than a table under a title. */
function isPunctuation(mark: string, all: CsvRow[], typical: CsvRow[]): boolean {
  const [first, second] = all;
  const hasOneHeading = first?.fields.length === 1 && second !== undefined && !isBlankRow(second);
  const isWords = typical.every(({ fields }) => fields.every((field) => !/^[\s\d.,/:-]+$/.test(field)));
  if (!/[;|]/.test(mark) || !hasOneHeading || !isWords) return false;
  const below = all.slice(all.indexOf(typical[0] as CsvRow)).filter(hasContent);
  const isSpaced = typical.every(({ fields }) => fields.slice(1).every((field) => field.startsWith(' ')));
  return isSpaced || below.slice(0, -1).some(({ fields }) => fields.length !== below[0]?.fields.length);
}

/** How many rows have several fields, and as many as a neighbour. Unlike the typical rows, these may be of two tables. */
function countRegularRows(rows: CsvRow[]): number {
  const widths = rows.filter(hasContent).map(({ fields }) => fields.length);
  return widths.filter((width, at) => width > 1 && (width === widths[at - 1] || width === widths[at + 1])).length;
}

function findSeparator(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  // A quote counts only at the very start of a field, so a space before it has to be part of the separator.
  const candidates = SEPARATORS.filter((mark) => sample.includes(mark)).flatMap((mark) =>
    sample.includes(`${mark} "`) && !sample.includes(`${mark}"`) ? [`${mark} `, mark] : mark,
  );
  const fits = candidates.map((delimiter) => {
    const all = parse(sample, delimiter, 1, SAMPLE_ROWS).rows;
    const rows = typicalRows(all);
    const width = rows[0]?.fields.length ?? 0;
    const fitting = width > 1 ? Math.max(rows.length, countRegularRows(all)) : 0;
    return { delimiter, width, rows: fitting, isPunctuation: isPunctuation(delimiter, all, rows) };
  });
  const [best] = fits.sort((a, b) => b.rows - a.rows || b.width - a.width);
  if (!best?.rows) return ',';
  return best.isPunctuation ? NO_SEPARATOR : best.delimiter;
}

/** A `#` before a tab is the heading of a TSV's first column, unless more comments follow it. */
function isTopComment(line: string, text: string, end: number): boolean {
  return COMMENT.test(line) || (line.startsWith('#\t') && /^#\s/.test(text.slice(end, end + 2)));
}

/** The text from the first line that may belong to the table. Lines above it are never parsed, so they may hold anything. */
function skipTop(
  text: string,
  headerRow = 0,
): { text: string; firstLine: number; declared?: string; comment?: string } {
  let declared: string | undefined;
  let comment: string | undefined;
  let firstLine = 1;
  let start = 0;
  for (; start < text.length; firstLine++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const line = text.slice(start, end).replace('\n', '');
    if (firstLine === 1) declared = SEP_LINE.exec(line)?.[1];
    const isAside = headerRow ? firstLine < headerRow : line.trim() === '' || isTopComment(line, text, end);
    if (!isAside && !(declared && firstLine === 1)) break;
    comment = COMMENT.test(line) ? line : undefined;
    start = end;
  }
  return { text: text.slice(start), firstLine, declared, comment };
}

/** Splits a file into rows of fields, by the separator that it declares or else by the one that fits it best. */
export function splitRows(body: string, headerRow: number | undefined): CsvFile {
  const { text, firstLine, declared, comment } = skipTop(body.replace(/\r\n?/g, '\n'), headerRow);
  const delimiter = declared ?? findSeparator(text);
  if (occurrences(delimiter, text) + occurrences('\n', text) > MOST_CELLS) {
    throw new Unreadable(`It has over ${MOST_CELLS} fields, more than a spreadsheet holds.`);
  }
  const { rows: parsed, badQuoteAt } = parse(text, delimiter, firstLine);
  if (badQuoteAt && delimiter !== '\t') {
    throw new Unreadable(`Line ${badQuoteAt} has a quote (") that is not closed, or the file is cut off there.`);
  }
  const rows = badQuoteAt ? parsePlainTsv(text, firstLine) : parsed;
  // Trim spaces around fields, unless the file has such spaces inside quotes, which shows that they matter.
  if (!QUOTED_SPACE.test(text)) for (const row of rows) row.fields = row.fields.map((field) => field.trim());
  const lastComment = comment === undefined ? undefined : parse(comment, delimiter, firstLine - 1).rows[0];
  return { rows, separator: delimiter.charAt(0), lastComment };
}
