import { hasMethods, isDictionary } from '../data/values.js';
import { type HeaderMap, headerLines, withoutHeaders } from '../http/headers.js';
import { credentialHeaders, credentialPairs } from '../http/secrets.js';
import { formatUrl } from '../http/url.js';
import { type Blob, sha256, toBase64 } from '../platform/bytes.js';
import type { Request } from '../request/prepare.js';

/** These belong to a write, and must not keep it from finding the copy that a read of the same URL left. */
const WRITE_HEADER = /^(content-type|idempotency-key|if-match|if-unmodified-since)$/i;

function identifyingLines(headers: HeaderMap, identity: string | undefined): unknown {
  return [identity, headerLines(identity === undefined ? headers : withoutHeaders(headers, /^authorization$/i))];
}

function bodyContents(payload: unknown): unknown {
  if (hasMethods(payload, 'getBytes')) return { bytes: toBase64((payload as Blob).getBytes()) };
  return isDictionary(payload) ? Object.entries(payload).map(([name, value]) => [name, bodyContents(value)]) : payload;
}

/** The key of a read's copy. For a write, it is the key of the GET that the write outdates. */
export function copyKey({ first, isRead, cache, options }: Request, headers: HeaderMap): string {
  const read = isRead && first.method === 'post' ? ['post', first.contentType, bodyContents(first.payload)] : ['get'];
  const identity = identifyingLines(withoutHeaders(headers, WRITE_HEADER), cache?.identity);
  return `fwr:copy:${sha256(JSON.stringify([read, formatUrl(first.url), identity, options.followRedirects === false]))}`;
}

/** The same for all requests that an API would count against one limit: those of one origin and account. */
export function accountOf({ first: { url }, cache }: Request, headers: HeaderMap): string {
  const identity = identifyingLines(credentialHeaders(headers), cache?.identity);
  return JSON.stringify([url.origin, url.userInfo, credentialPairs(url.pairs).sort(), identity]);
}
