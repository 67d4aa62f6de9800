import { hasMethods, isDictionary } from '../data/values.js';
import { type HeaderMap, headerLines, withoutHeaders } from '../http/headers.js';
import { bodySecrets, credentialHeaders, credentialPairs } from '../http/secrets.js';
import { formatUrl } from '../http/url.js';
import { type Blob, sha256, toBase64 } from '../platform/bytes.js';
import type { Request } from '../request/prepare.js';

function identifyingLines(headers: HeaderMap, identity: string | undefined): unknown {
  return [identity, headerLines(identity === undefined ? headers : withoutHeaders(headers, /^authorization$/i))];
}

function bodyContents(payload: unknown): unknown {
  if (hasMethods(payload, 'getBytes')) return { bytes: toBase64((payload as Blob).getBytes()) };
  return isDictionary(payload) ? Object.entries(payload).map(([name, value]) => [name, bodyContents(value)]) : payload;
}

export function copyKey({ first, cache, options }: Request, headers: HeaderMap): string {
  const { method, url, contentType, payload } = first;
  const parts = [method, formatUrl(url), contentType, bodyContents(payload), options.followRedirects === false];
  return `fwr:copy:${sha256(JSON.stringify([parts, identifyingLines(headers, cache?.identity)]))}`;
}

/** Holds the time of the last write to a URL. A writer cannot name the copies: they differ by their readers' headers. */
export function lastWriteKey({ first }: Request): string {
  return `fwr:write:${sha256(formatUrl(first.url))}`;
}

/** The same for all requests that an API would count against one limit: those of one origin and account. */
export function accountOf({ first: { url, payload }, cache }: Request, headers: HeaderMap): string {
  const identity = identifyingLines(credentialHeaders(headers), cache?.identity);
  return JSON.stringify([url.origin, url.userInfo, credentialPairs(url.pairs).sort(), bodySecrets(payload), identity]);
}
