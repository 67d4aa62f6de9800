import type { Untyped } from '../data/as-written.js';
import { DEEPEST_BODY, inWrittenOrder, parseJson, tryParseJson } from '../data/json.js';
import { nestsDeeperThan } from '../data/values.js';
import { bodyOfBlob, Reply } from '../http/reply.js';
import type { Format, FormatOptions } from '../types/table.js';
import { notATable, type Packed, packedIn } from './archive.js';
import { readCsv } from './csv.js';
import { formatNamedBy, formatOf, isTable, isWebPage } from './detect.js';
import { errorFieldsIn } from './error-fields.js';
import { decode, textToParse } from './text.js';
import { type Garbled, howToSet, tooDeep, Unreadable } from './unreadable.js';
import { readXml } from './xml.js';

/** CSV and XML take many times their size in memory. JSON is limited only by what the platform can receive. */
const LONGEST_CSV_OR_XML = 20_000_000;
/** As much as the platform can receive. */
const LARGEST_UNPACKED_BYTES = 50 * 1024 * 1024;
/** How an .xls file starts. */
const OLD_WORKBOOK = '\xd0\xcf\x11\xe0';
const TAR_MARK_AT = 257;

/** What a body holds. It is shared by all who read the same reply. */
export interface Contents {
  format: Format;
  value: unknown;
  /** Where a feed has its records. */
  recordsPath?: string;
  /** A CSV's headings, which it has even with no rows. */
  headings?: string[];
  untyped?: Untyped;
}

/** Why a body cannot be read. It may quote the body, so it is scrubbed before it is shown. */
export interface BodyProblem {
  problem: string;
  /** If the problem is the encoding: matches the texts that it has spoiled. */
  spoiled?: RegExp;
}

const readByReply = new WeakMap<Reply, { options: string; read: Contents | BodyProblem }>();

const isLimitedAsText = (format: Format | undefined): boolean => format === 'csv' || format === 'xml';

/** The file in an archive, as if the server had sent it plain. */
function unpacked(reply: Reply, packed: Packed, format: Format | undefined): Reply {
  const label = reply.header('content-type') ?? '';
  const extension = /\.(csv|tsv|xml|jsonl?|ndjson)$/i.exec(packed.name)?.[1];
  const type = extension ? label.replace(/^[^;]*/, `text/${extension}`) : label;
  const limit = isLimitedAsText(format ?? formatNamedBy(type)) ? LONGEST_CSV_OR_XML : LARGEST_UNPACKED_BYTES;
  if (packed.size > limit) {
    throw new Unreadable(
      `It is an archive that says it holds ${packed.size} bytes, and the most is ${limit}. Ask for less at a time. An archive that is cut off may say this too.`,
    );
  }
  return new Reply(reply.status, { 'content-type': type }, bodyOfBlob(packed.unpack()), reply.receivedAt);
}

/** The body's text, and the reply that it is the text of: the same one, unless that was an archive. */
function open(reply: Reply, options: FormatOptions, isUnpacked = false): { file: Reply; text: string } {
  const decoded = decode(reply, options.charset);
  // The bytes are a second copy of the body, so they are asked for only if it does not start as text does.
  const bytes = /^(PK|[^\t\n\r -~])/.test(decoded) ? reply.bytesAsText() : '';
  if (decoded.startsWith('%PDF-') || bytes.startsWith(OLD_WORKBOOK)) throw notATable();
  const packed = packedIn(bytes, () => reply.body.getBlob());
  if (packed && isUnpacked) throw new Unreadable('It is an archive inside an archive. Only one is unpacked.');
  if (packed) return open(unpacked(reply, packed, options.format), options, true);
  if (isUnpacked && decoded.startsWith('ustar', TAR_MARK_AT)) {
    throw new Unreadable('It is a tar archive, which is not unpacked. Ask for a zip, or for the file itself.');
  }
  return { file: reply, text: textToParse(reply, decoded, options.charset, bytes) };
}

function parseOrExplain(text: string, subject: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    // The parser may go on to quote a few characters, which could be a piece of an API key.
    const cause = (error as Error).message.replace(/, (\.\.\.)?".*/s, '');
    const start = /^\s*[{[]/.test(text) ? 'starts like JSON, but is cut off or malformed' : 'is not valid JSON';
    throw new Unreadable(`${subject} ${start} (${cause}).`);
  }
}

function withKeyOrder(text: string, value: unknown): unknown {
  if (nestsDeeperThan(value, DEEPEST_BODY)) throw tooDeep();
  return inWrittenOrder(text, value);
}

/** `parsed` is the text's value, where that is known already. */
function readJson(text: string, parsed?: unknown): unknown {
  return withKeyOrder(text, parsed === undefined ? parseOrExplain(text, 'It') : parsed);
}

function readJsonLines(text: string): unknown[] {
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [withKeyOrder(line, parseOrExplain(line, `Line ${index + 1}`))] : []));
}

function readAs(format: Format, text: string, headerRow: number | undefined): Contents {
  if (format === 'json') return { format, value: readJson(text) };
  if (format === 'jsonl') return { format, value: readJsonLines(text) };
  if (text.length > LONGEST_CSV_OR_XML) {
    throw new Unreadable(
      `It has over ${LONGEST_CSV_OR_XML} characters, the most for CSV and XML. Ask for less at a time.`,
    );
  }
  return { format, untyped: '', ...(format === 'csv' ? readCsv(text, headerRow) : readXml(text)) };
}

function checkIsData(text: string, named: Format | undefined): void {
  if (named !== 'jsonl' && text.trim() === '') throw new Unreadable('It is empty.');
  if (isWebPage(text)) {
    throw new Unreadable("It is a web page. Check that the URL is the API's, not a web or sign-in page.");
  }
  if (text.startsWith('```')) throw new Unreadable('It starts with ```, a code fence. Remove that line and its twin.');
}

/** The contents of a text that is one JSON value. Whatever was asked for, an API may answer with an error in JSON. */
function asJson(
  text: string,
  json: unknown,
  named: Format | undefined,
  asked: Format | undefined,
): Contents | undefined {
  if (json === undefined || (named === 'csv' && typeof json !== 'object')) return undefined;
  const isOneLine = named === 'jsonl' && (asked !== undefined || !Array.isArray(json));
  return isOneLine ? { format: named, value: [readJson(text, json)] } : { format: 'json', value: readJson(text, json) };
}

function checkIsTable({ headings, value }: Contents, text: string, named: Format | undefined): void {
  if (!headings) return;
  const rows = (value as unknown[]).length;
  if (isTable(headings, rows, text, named === 'csv')) return;
  const advice = !named && rows > 2 ? ` To read it as CSV, ${howToSet('format', 'csv')}.` : '';
  throw new Unreadable(`It is plain text, not JSON, XML or a table with a header row.${advice}`);
}

function read(reply: Reply, options: FormatOptions): Contents {
  const { format, charset, headerRow } = options;
  if (reply.isBodiless()) return { format: format ?? 'json', value: null };
  const { file, text } = open(reply, options);
  const named = format ?? formatNamedBy(file.header('content-type') ?? '');
  checkIsData(text, named);
  const json = asJson(text, (charset ? undefined : file.json()) ?? tryParseJson(text), named, format);
  if (json) return json;
  // RFC 4180's way to say that a CSV has no header.
  const lacksHeader = /;\s*header="?absent/i.test(file.header('content-type') ?? '');
  const contents = readAs(format ?? formatOf(text, named), text, headerRow ?? (lacksHeader ? 0 : undefined));
  checkIsTable(contents, text, named);
  return contents;
}

/** Reads a reply's body, once. */
export function readBody(reply: Reply, { format, charset, headerRow }: FormatOptions = {}): Contents | BodyProblem {
  const options = `${format} ${charset} ${headerRow}`;
  let known = readByReply.get(reply);
  if (known?.options !== options) {
    try {
      const contents = read(reply, { format, charset, headerRow: headerRow ?? undefined });
      reply.report = errorFieldsIn(contents.format, contents.value);
      known = { options, read: contents };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      known = { options, read: { problem: error.message, spoiled: (error as Garbled).spoiled } };
    }
    readByReply.set(reply, known);
  }
  return known.read;
}
