import { isValidSegment } from './path-query.js';
import { shorten } from './values.js';

/** The step `[*]`. */
export const EVERY = null;

/** An RFC 9535 segment that picks by a rule: a filter, a slice, a union or a search of descendants. */
interface QueryStep {
  query: string;
}

export type Step = string | number | typeof EVERY | QueryStep;

/** `.*` is a wildcard, but MediaWiki and others also have keys named `*`. */
export const STAR = '.*';
export const LONGEST_PATH = 2000;

// Curly quotes count as quotes: formulas are often pasted from documents.
const PLAIN_STEP =
  /\.?\s*\[\s*(?:(\d+|-[1-9]\d*)|(\*)|"((?:\\.|[^\\"])*)"|'((?:\\.|[^\\'])*)'|["“”]([^"“”]*)["“”]|['‘’]([^'‘’]*)['‘’])\s*\]|(?:^|\s*\.)([^.[\]]+)/y;
const QUERY_START = /\s*(?:\.\.([^.[\]]+)|(\.\.|\.?)\[)/y;
const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

export function isQuery(step: Step | undefined): step is QueryStep {
  return typeof step === 'object' && step !== null;
}

function unescapeKey(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (_, hex: string | undefined, other: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPED[other] ?? other),
  );
}

/** The quotes that may close a text, by the one that opens it. */
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '"“”', '”': '"“”', '‘': "'‘’", '’': "'‘’" };

/** The position of the quote that closes the one at `start`, or past the text's end. */
function closingQuoteOf(text: string, start: number, closers: string): number {
  let at = start + 1;
  while (at < text.length && !closers.includes(text.charAt(at))) at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** The position after the bracket that closes the one at `start`, or the text's length. */
export function endOfBracket(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    const closers = CLOSING_QUOTES[character];
    if (closers) at = closingQuoteOf(text, at, closers);
    else if (character === '[') depth++;
    else if (character === ']' && --depth === 0) return at + 1;
  }
  return text.length;
}

function plainStepAt(text: string, at: number): [Step, number] | undefined {
  PLAIN_STEP.lastIndex = at;
  const match = PLAIN_STEP.exec(text);
  if (!match) return undefined;
  const [, index, every, double, single, curlyDouble, curlySingle, bare] = match;
  const quoted = double ?? single ?? curlyDouble ?? curlySingle;
  const end = PLAIN_STEP.lastIndex;
  if (quoted !== undefined) return [unescapeKey(quoted), end];
  if (bare === undefined) return [every ? EVERY : Number(index), end];
  return [bare.trim() === '*' ? { query: STAR } : bare.trim(), end];
}

function queryAt(text: string, at: number): [Step, number] | undefined {
  QUERY_START.lastIndex = at;
  const [start, name, dots] = QUERY_START.exec(text) ?? [];
  if (!start) return undefined;
  const after = at + start.length;
  if (name) return [{ query: name.trim() === '*' ? '..*' : `..[${JSON.stringify(name.trim())}]` }, after];
  const end = endOfBracket(text, after - 1);
  const written = (dots === '..' ? dots : '') + text.slice(after - 1, end);
  if (!/^\.\.|[?:,]/.test(written)) return undefined;
  const query = [written, written.replace(/[“”]/g, '"').replace(/[‘’]/g, "'")].find(isValidSegment);
  return query === undefined ? undefined : [{ query }, end];
}

/** Reads an RFC 9535 JSONPath. The `$` may be left out, and a key may be written as it is, spaces and all. */
export function parsePath(path: string): Step[] {
  if (path.length > LONGEST_PATH) throw new TypeError(`A path may have ${LONGEST_PATH} characters at most.`);
  const text = path.trim().replace(/^\$(?:$|\s*(?=[.[]))/, '');
  const steps: Step[] = [];
  for (let at = 0; at < text.length; ) {
    const next = plainStepAt(text, at) ?? queryAt(text, at);
    if (!next) {
      throw new TypeError(
        `The path ${shorten(path, 80)} cannot be read. Write it like data.items, items[0].name, items[*].name, items[?@.kind=='a'] or ['key.with.dots'].`,
      );
    }
    steps.push(next[0]);
    at = next[1];
  }
  return steps;
}

/** Writes steps in the form that `parsePath` reads. */
export function formatPath(steps: Step[]): string {
  const parts = steps.map((step) => {
    if (isQuery(step)) return step.query;
    if (typeof step !== 'string') return `[${step ?? '*'}]`;
    return /^[$*]?$|^\s|\s$|[.,;\n[\]]/.test(step) ? `[${JSON.stringify(step)}]` : `.${step}`;
  });
  return parts.join('').replace(/^\.(?!\.)/, '');
}
