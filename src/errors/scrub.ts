import { shorten } from '../data/values.js';
import { looksLikeKey } from '../http/secrets.js';
import { parseUrl } from '../http/url.js';

const HIDDEN = '[hidden]';
const EXCERPT_LENGTH = 160;
const MARKUP_READ = 100_000;
const TEXT_READ = 2000;

/** Cuts every URL down to its origin, and hides the secrets and any recognisable piece of one. */
export function scrub(text: string, secrets: string[]): string {
  const haystack = secrets.join('\n').toLowerCase();
  const withoutUrls = text
    .replace(/\\\//g, '/')
    // An OAuth scope is public, and it is what the reader needs.
    .replace(/https?:\/\/(?!www\.googleapis\.com\/auth\/)[^\s"<>]+/gi, (url) => parseUrl(url)?.origin ?? HIDDEN);
  return [...secrets]
    .sort((a, b) => b.length - a.length)
    .reduce((result, secret) => result.split(secret).join('\0'), withoutUrls)
    .replace(/[a-z\d]{6,}/gi, (word) => (looksLikeKey(word) && haystack.includes(word.toLowerCase()) ? '\0' : word))
    .replace(/\0+/g, HIDDEN);
}

/** The start of a body on one line, without markup or secrets. */
export function excerpt(body: string, secrets: string[]): string {
  const start = body.slice(0, MARKUP_READ).replace(/\0/g, '');
  const visible = /^\s*</.test(start) ? start.replace(/<(script|style)\b[\s\S]*?(<\/\1>|$)|<[^<>]*>/gi, ' ') : start;
  const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  // Scrubbed before it is cut, so that the cut leaves no half of a secret behind.
  return shorten(oneLine(scrub((oneLine(visible) || oneLine(start)).slice(0, TEXT_READ), secrets)), EXCERPT_LENGTH);
}
