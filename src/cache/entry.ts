import { tryParseJson } from '../data/json.js';
import { type Body, Reply, type ReplyHeaders } from '../http/reply.js';
import { blobOf, decodeText, latin1Bytes, pack, unpack, utf8Bytes } from '../platform/bytes.js';
import type { Entries } from '../platform/cache-store.js';
import { masker, unmasker } from './mask.js';

// An entry is `<label as JSON>\n<data>`, and the data goes on under `<key>:1`, `<key>:2`... as `<write id>\n<data>`.
// The data is `<description>.<body>`, each as gzip in base64. All of it is ASCII, so a character is a byte.

const FORMAT = 1;
const PIECE_LENGTH = 99_000;
const LARGEST_BODY_BYTES = 5 * 1024 * 1024;

/** What can be known of a copy without unpacking it. */
export interface Label {
  format: number;
  /** Names one write, so that pieces of two are never joined. */
  id: string;
  pieces: number;
  fetchedAt: number;
  /** A fingerprint of the `refresh` value that the copy was fetched for. */
  refresh?: string;
  canRevalidate: boolean;
}

interface Description {
  status: number;
  headers: ReplyHeaders;
  blobType: string | null;
  blobName: string | null;
  bodyIsMasked: boolean;
}

function splitLine(value: string | undefined = ''): [string, string] {
  const end = value.indexOf('\n');
  return [value.slice(0, end), value.slice(end + 1)];
}

export function readLabel(head: string | undefined): Label | undefined {
  const label = tryParseJson(splitLine(head)[0]) as Label | null | undefined;
  return label?.format === FORMAT && label.pieces < 1000 && Number.isFinite(label.fetchedAt) ? label : undefined;
}

export function furtherKeys(key: string, { pieces }: Label): string[] {
  return Array.from({ length: pieces - 1 }, (_, index) => `${key}:${index + 1}`);
}

/** The cache entries for a reply, or `undefined` if it is too large. */
export function encodeCopy(
  key: string,
  reply: Reply,
  marks: Pick<Label, 'id' | 'refresh' | 'canRevalidate'>,
  secrets: string[],
): Entries | undefined {
  const { id } = marks;
  const blob = reply.body.getBlob();
  const bytes = blob.getBytes();
  if (bytes.length > LARGEST_BODY_BYTES) return undefined;
  const mask = masker(secrets, id);
  // In this charset each byte is one character, so any body survives being masked as text.
  const text = reply.body.getContentText('ISO-8859-1');
  const masked = mask(text);
  const bodyIsMasked = masked !== text;

  const headers = Object.fromEntries(Object.entries(reply.headers).filter(([name]) => !/^set-cookie2?$/i.test(name)));
  const description: Description = {
    status: reply.status,
    headers,
    blobType: blob.getContentType(),
    blobName: blob.getName(),
    bodyIsMasked,
  };
  const json = JSON.stringify(description, (_, value) => (typeof value === 'string' ? mask(value) : value));
  const data = `${pack(utf8Bytes(json))}.${pack(bodyIsMasked ? utf8Bytes(masked) : bytes)}`;
  const pieces = Math.ceil(data.length / PIECE_LENGTH);
  const label: Label = { format: FORMAT, ...marks, pieces, fetchedAt: reply.receivedAt };
  const piece = (index: number): string => data.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH);
  // The head goes last, so that a reader who finds it finds the rest.
  return Object.fromEntries([
    ...furtherKeys(key, label).map((further, index) => [further, `${id}\n${piece(index + 1)}`]),
    [key, `${JSON.stringify(label)}\n${piece(0)}`],
  ]);
}

/** Throws on a missing, mixed or damaged piece. Gzip's checksum catches what the ids do not. */
export function decodeCopy(key: string, label: Label, entries: Entries, secrets: () => string[]): Reply {
  const further = furtherKeys(key, label).map((name) => splitLine(entries[name]));
  if (further.some(([id]) => id !== label.id)) throw new Error('A piece is missing or from another write.');
  const data = [splitLine(entries[key]), ...further].map(([, piece]) => piece).join('');
  const [description = [], stored = []] = data.split('.').map(unpack);
  const restore = unmasker(secrets, label.id);
  const { status, headers, blobType, blobName, bodyIsMasked }: Description = JSON.parse(
    decodeText(description),
    (_, value) => (typeof value === 'string' ? restore(value) : value),
  );
  const bytes = bodyIsMasked ? latin1Bytes(restore(decodeText(stored))) : stored;
  const body: Body = {
    getContent: () => bytes.slice(),
    getContentText: (charset) => decodeText(bytes, charset),
    getBlob: () => blobOf(bytes, blobType, blobName),
  };
  return new Reply(status, headers, body, label.fetchedAt);
}
