import { URL } from 'node:url';
import { encodeText } from '../common/bytes.js';
import { refuse } from '../common/errors.js';
import type { Platform } from '../types/options.js';

// Google's pages say both 2 KB and 2,082 characters.
const LONGEST_URL = 2048;
const ILLEGAL_IN_URL = /["<>|{}^`\\\s\p{Cc}]|%(?![0-9a-f]{2})/iu;

/** The URL as it goes on the wire. */
export function wireUrl(given: unknown, escaping: Platform['escaping'] | false): string {
  const text = String(given ?? '');
  if (text === '') refuse('Attribute provided with no value: url');
  const url = escaping ? escapeUrl(text, escaping) : text;
  if (url.length > LONGEST_URL) refuse('Limit Exceeded: URLFetch URL Length.');
  if (ILLEGAL_IN_URL.test(url) || !/^https?:\/\/[^/?#]/i.test(url) || !URL.canParse(url)) {
    refuse(`Invalid argument: ${text}`);
  }
  if (/^[^/]*\/\/[^/?#]*@/.test(url)) refuse(`Login information disallowed: ${text}`);
  return escapeNonAscii(url.replace(/#.*/, ''));
}

function escapeUrl(url: string, escaping: Platform['escaping']): string {
  if (escaping === 'double') return escapeUrl(url.replace(/%/g, '%25'), 'keep');
  if (escaping === 'decode') return escapeUrl(url.replace(/%2F/gi, '/'), 'keep');
  return escapeNonAscii(url).replace(/ /g, '%20');
}

function escapeNonAscii(url: string): string {
  return url.replace(/\P{ASCII}+/gu, (run) => encodeURIComponent(encodeText(run, 'UTF-8').toString()));
}

/** Split by hand, since `URL` would resolve dot segments and escape characters that the script left alone. */
export function splitUrl(url: string): { path: string; search: string } {
  const [, path, search] = /^[^/]*\/\/[^/?]*([^?]*)(.*)$/.exec(url) ?? [];
  return { path: path || '/', search: search ?? '' };
}

/** Google's servers reach no private address. Live mode allows loopback, for a test's own server. */
export function isReachable(url: string, live: boolean): boolean {
  const { hostname } = new URL(url);
  if (/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) return live;
  return !/^((0|10)\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}$|^\[(::|f[c-e])/.test(hostname);
}
