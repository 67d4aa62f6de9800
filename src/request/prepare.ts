import { fingerprint } from '../data/fingerprint.js';
import type { HeaderMap } from '../http/headers.js';
import type { Hop, Method } from '../http/redirect.js';
import { credentialPairs, isCredentialName } from '../http/secrets.js';
import { formatUrl, type UrlParts } from '../http/url.js';
import { executionStart } from '../platform/execution.js';
import type { FetchOptions } from '../types/options.js';
import { BAD_URL, checkUrlArgument, locate, queryPairs, withDefaultPairs, withPairs } from './address.js';
import { type CacheSettings, defaultsFor, headerSource, mergeCache, mergeOptions, mergeQueries } from './layers.js';
import { reject } from './rules.js';

const DEFAULT_DEADLINE_SECONDS = 330;
const LONGEST_URL = 2082;
const NOWHERE: UrlParts = { origin: '', userInfo: '', path: '', pairs: [] };

/** A request with its options checked and merged. */
export interface Request {
  first: Hop;
  headers: () => HeaderMap;
  /** Tells apart the requests of one batch that bring different keys of their own. */
  credentials: string;
  options: FetchOptions;
  cache: CacheSettings | undefined;
  /** A GET, or a POST that the caller declared to be a read. */
  isRead: boolean;
  /** Sending it twice may do harm, unless the caller or the server says otherwise. */
  isUnsafe: boolean;
  /** Epoch milliseconds. */
  deadline: number;
  /** Why it cannot be sent. In a batch that costs only this request. */
  defect: string | undefined;
}

export function deadlineOf({ deadlineSeconds = DEFAULT_DEADLINE_SECONDS }: FetchOptions): number {
  return executionStart() + deadlineSeconds * 1000;
}

function serialize(json: unknown): string {
  let text: string | undefined;
  try {
    text = JSON.stringify(json);
  } catch {
    // Circular, or holding a BigInt: rejected below.
  }
  return text ?? reject('json', 'a value that JSON.stringify can write', json);
}

function firstHop(url: UrlParts, { method = 'get', json, payload, contentType }: FetchOptions): Hop {
  const body = json === undefined ? payload : serialize(json);
  const hop: Hop = { url, method: method.toLowerCase() as Method, payload: body, contentType, redirects: 0 };
  if (hop.method !== 'get') return hop;
  // The platform sends a GET with a body as a POST, so it has to be treated as one.
  return body ? { ...hop, method: 'post' } : { ...hop, payload: undefined };
}

function defectOf(url: UrlParts): string | undefined {
  if (url === NOWHERE) return BAD_URL;
  const { length } = formatUrl(url);
  if (length <= LONGEST_URL) return undefined;
  return `The URL has ${length} characters, and Apps Script allows ${LONGEST_URL}. Send fewer values at a time.`;
}

/** Applies checked layers of options to a URL. */
export function prepareRequest(url: unknown, defaults: FetchOptions[], own: FetchOptions): Request {
  checkUrlArgument(url);
  const options = mergeOptions([...defaults, own]);
  const cache = mergeCache([...defaults, own]);
  const written = locate(url, options.baseUrl);
  const trusted = [...defaultsFor(written?.origin ?? '', defaults), own];
  const address = written
    ? withDefaultPairs(withPairs(written, queryPairs(own.query ?? {})), queryPairs(mergeQueries(trusted)))
    : NOWHERE;
  const first = firstHop(address, options);
  const ownKeys = Object.entries(own.headers ?? {}).filter(([name]) => isCredentialName(name));
  const isRead = first.method === 'get' || (first.method === 'post' && cache?.post === true);
  return {
    first,
    headers: headerSource(trusted),
    credentials: fingerprint(JSON.stringify([ownKeys, credentialPairs(address.pairs)])),
    options,
    cache,
    isRead,
    isUnsafe: options.idempotent === false || (!isRead && ['post', 'patch'].includes(first.method)),
    deadline: deadlineOf(options),
    defect: defectOf(address),
  };
}

/** For a call with one URL, where a URL that is none is the caller's mistake rather than a result. */
export function prepareLoneRequest(url: unknown, defaults: FetchOptions[], own: FetchOptions): Request {
  const request = prepareRequest(url, defaults, own);
  if (request.defect === BAD_URL) throw new TypeError(BAD_URL);
  return request;
}
