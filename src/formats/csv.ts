import { objectOf, type Untyped } from '../data/as-written.js';
import { uniqueHeadings } from '../data/headings.js';
import { MOST_CELLS, MOST_COLUMNS } from '../data/sheet-limits.js';
import type { Dictionary } from '../data/values.js';
import {
  doubtfulTitleAbove,
  findTop,
  isPlainlyHeader,
  isRecord,
  narrowHeaderAbove,
  recordsFrom,
} from './csv-header.js';
import { type CsvFile, type CsvRow, hasSameFields, isBlankRow, splitRows } from './csv-rows.js';
import { areTable, secondHeaderIn } from './csv-second-table.js';
import { hasValues, reachOf } from './csv-values.js';
import { notationOf, type TextPlace, typeColumn } from './numbers.js';
import { howToSet, Unreadable } from './unreadable.js';

/** A file's header, unless it has none, and the rows below it. */
interface CsvParts {
  header?: CsvRow;
  below: CsvRow[];
}

const startAt = ({ line }: CsvRow): string => `${howToSet('headerRow', `${line}`)}. With 0 there, every line is a row.`;

function tooManyFields(row: CsvRow, header: CsvRow, isFirstRow: boolean): Unreadable {
  const advice =
    isFirstRow && !hasValues(row)
      ? `If line ${row.line} is the header, ${startAt(row)}`
      : `To read every line as a row, ${howToSet('headerRow', '0')}.`;
  return new Unreadable(
    `Line ${row.line} has ${reachOf(row)} fields, and the header in line ${header.line} has ${header.fields.length}. A value that holds the separator must be in quotes. ${advice}`,
  );
}

function secondTable(row: CsvRow): Unreadable {
  return new Unreadable(
    `It holds more than one table: another begins in line ${row.line}. Ask for one at a time. To read from that line on, ${startAt(row)}`,
  );
}

function unclearHeader(first: CsvRow, top: CsvRow): Unreadable {
  return new Unreadable(
    `It is not clear whether line ${first.line} or line ${top.line} holds the headings. If it is line ${top.line}, ${startAt(top)}`,
  );
}

/** `# of items,Price` and numpy's `# x,y` have a field for each column, and no space after a separator as prose has. */
function mayHead(comment: CsvRow | undefined, first: CsvRow): boolean {
  if (comment?.line !== first.line - 1 || comment.fields.length !== first.fields.length) return false;
  return comment.fields.length > 1 && comment.fields.every((field) => /^\S/.test(field));
}

function findParts({ rows, lastComment }: CsvFile): CsvParts {
  const topAt = findTop(rows);
  const top = rows[topAt];
  if (!top) return { below: [] };
  if (areTable(rows.slice(0, topAt))) throw secondTable(top);
  const narrow = narrowHeaderAbove(rows, topAt);
  if (narrow) throw tooManyFields(top, { ...narrow, fields: narrow.fields.slice(0, reachOf(narrow)) }, true);
  const doubtful = doubtfulTitleAbove(rows, topAt);
  if (doubtful) throw unclearHeader(doubtful, top);
  const below = recordsFrom(rows, topAt + 1);
  if (mayHead(lastComment, top) && !isPlainlyHeader(top, below))
    return { header: lastComment, below: rows.slice(topAt) };
  return isRecord(top, below) ? { below: rows.slice(topAt) } : { header: top, below: rows.slice(topAt + 1) };
}

function partsAt({ rows }: CsvFile, headerRow: number): CsvParts {
  if (headerRow === 0) return { below: rows };
  const [header] = rows;
  if (header?.line === headerRow && !isBlankRow(header)) return { header, below: rows.slice(1) };
  throw new Unreadable(`headerRow names line ${headerRow}, which has no headings. Lines count from 1, blank ones too.`);
}

/** The rows that are records. Where files were joined, the header comes again. */
function recordsIn({ header, below }: CsvParts): CsvRow[] {
  const isHeaderAgain = (row: CsvRow): boolean =>
    header !== undefined && reachOf(header) > 1 && hasSameFields(row, header);
  const rows = below.filter((row) => !isBlankRow(row) && !isHeaderAgain(row));
  // `# of users,120` has a value under each heading, and is a record wherever it stands.
  const isFooter = (row: CsvRow | undefined): boolean =>
    row?.isComment === true && !(row.fields.length === header?.fields.length && hasValues(row));
  while (isFooter(rows[rows.length - 1])) rows.pop();
  return rows;
}

function checkShape({ header, below }: CsvParts, records: CsvRow[], headerRow: number | undefined): void {
  const top = header ?? records[0];
  const second = top && headerRow !== 0 && secondHeaderIn(below, top);
  if (second) throw secondTable(second);
  const tooLong = header && records.find((row) => reachOf(row) > header.fields.length);
  if (tooLong) throw tooManyFields(tooLong, header, tooLong === records[0]);
}

/** Reads CSV or TSV as one record a row, with the header's names as keys. */
export function readCsv(
  text: string,
  headerRow: number | undefined,
): { value: Dictionary[]; headings: string[]; untyped: Untyped } {
  const file = splitRows(text, headerRow);
  const parts = headerRow === undefined ? findParts(file) : partsAt(file, headerRow);
  const body = recordsIn(parts);
  const width = parts.header?.fields.length ?? body.reduce((most, row) => Math.max(most, reachOf(row)), 0);
  if (width > MOST_COLUMNS) throw new Unreadable(`It has more than the ${MOST_COLUMNS} columns of a sheet.`);
  if (body.length * width > MOST_CELLS) {
    throw new Unreadable(`It has over ${MOST_CELLS} cells, more than a spreadsheet holds.`);
  }
  checkShape(parts, body, headerRow);

  const header = parts.header?.fields ?? Array<string>(width).fill('');
  const columns = [...uniqueHeadings(header).entries()].filter(
    ([index]) => !parts.header || header[index]?.trim() || body.some(({ fields }) => fields[index]?.trim()),
  );
  const records = body.map(({ fields }) => objectOf(columns.map(([index, heading]) => [heading, fields[index] ?? ''])));
  const headings = columns.map(([, heading]) => heading);
  const texts = columns.map(([index]) => body.map(({ fields }) => fields[index] ?? ''));
  const notation = notationOf(texts, file.separator === ';');
  for (const heading of headings) {
    const places = records.map((record): TextPlace => [record, heading]);
    typeColumn(places, heading, notation);
  }
  return { value: records, headings, untyped: notation.untyped ?? '' };
}
