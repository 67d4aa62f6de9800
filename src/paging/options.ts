import { parsePath } from '../data/path.js';
import { isDictionary, isMissing } from '../data/values.js';
import type { Layer } from '../request/prepare.js';
import * as is from '../request/rules.js';
import { FETCH_RULES } from '../request/validate.js';
import { formatRules } from '../table/rules.js';
import type { PageOptions } from '../types/pages.js';
import type { FormatOptions } from '../types/table.js';

export type ListingOptions = Layer & Omit<PageOptions, 'resumeFrom'>;

const FORMS = "'link', 'none', { nextUrl }, { cursor, param }, { header, param }, { page }, { offset } or a function";
const FORM_KEYS = /^(nextUrl|cursor,param|header(,param)?|page|offset)$/;

function path(value: unknown, name: string): void {
  if (typeof value !== 'string') is.reject(name, 'a path such as data.items', value);
  parsePath(value);
}

function paging(value: unknown, name: string): void {
  if (value === 'link' || value === 'none' || typeof value === 'function') return;
  if (!isDictionary(value)) is.reject(name, FORMS, value);
  const { more, ...form } = value;
  const keys = Object.keys(form).sort().join();
  if (keys ? !FORM_KEYS.test(keys) : isMissing(more)) is.reject(name, FORMS, value);
  for (const [key, setting] of Object.entries(isMissing(more) ? form : value)) {
    is.text(setting, `${name}.${key}`);
    if (/nextUrl|cursor|more/.test(key)) path(setting, `${name}.${key}`);
  }
}

/** The options that describe a listing, wherever it is read from. */
export function listingRules(): is.Rules {
  return { ...FETCH_RULES, ...formatRules(), paging, items: path, maxPages: is.count, total: is.flag };
}

export interface UrlOptions extends FormatOptions {
  total?: 'false';
  partial?: 'accept';
  paging?: 'none';
}

const URL_OPTIONS = [
  { name: 'format', takes: /^(jsonl?|csv|xml)$/, expected: 'json, jsonl, csv or xml' },
  { name: 'charset', takes: /^[\w.:-]+$/, expected: 'the name of an encoding, such as UTF-8' },
  { name: 'headerRow', takes: /^\d{1,9}$/, expected: 'a line number, or 0 for no header', read: Number },
  { name: 'total', takes: /^false$/, expected: 'false' },
  { name: 'partial', takes: /^accept$/, expected: 'accept' },
  { name: 'paging', takes: /^none$/, expected: 'none' },
];

/** A formula has no options, so a URL may end with some, as in `#format=csv&total=false`. That part is never sent. */
export function splitUrlOptions(text: string): { url: string; options: UrlOptions } {
  const hash = text.lastIndexOf('#');
  const pairs = text.slice(hash + 1).split('&');
  const given = pairs.flatMap((pair) => {
    const [typed, value = ''] = pair.split('=').map((part) => part.trim().toLowerCase());
    const option = pair.includes('=') && URL_OPTIONS.find(({ name }) => name.toLowerCase() === typed);
    return option ? { ...option, value } : [];
  });
  if (hash < 0 || given.length < pairs.length) return { url: text, options: {} };
  const wrong = given.find(({ takes, value }) => !takes.test(value));
  if (wrong) throw new TypeError(`At the end of the URL, ${wrong.name} must be ${wrong.expected}.`);
  // People also add each option with a # of its own.
  const { url, options } = splitUrlOptions(text.slice(0, hash));
  const values = given.map(({ name, value, read = String }) => [name, read(value)]);
  return { url, options: { ...options, ...Object.fromEntries(values) } };
}
