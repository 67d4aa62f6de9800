import { parsePath, valueAt } from '../data/path.js';
import { type Dictionary, describeValue, isDictionary } from '../data/values.js';
import { nextLink } from '../http/link.js';
import type { Reply } from '../http/reply.js';
import { isCredentialName } from '../http/secrets.js';
import { isHome, pairName, resolveUrl, type UrlParts } from '../http/url.js';
import { queryPairs, withDefaultPairs } from '../request/address.js';
import * as is from '../request/rules.js';
import { checkOptions, FETCH_RULES } from '../request/validate.js';
import type { FetchOptions } from '../types/options.js';
import type { NextRequest, Page } from '../types/pages.js';
import { type Position, sealUrl } from './cursor.js';
import type { Listing } from './listing.js';

/** A page as it arrived. */
export interface Arrival extends Omit<Page, 'nextCursor'> {
  reply: Reply;
  /** Where it came from, after any redirects that we followed. */
  url: UrlParts;
  position: Position;
  /** Throws the error for a listing that cannot be read. */
  fail(detail: string): never;
}

const isEnd = (value: unknown): boolean => value === undefined || value === null || value === '' || value === false;

function linkedPage({ reply, fail }: Arrival): string | undefined {
  const link = nextLink(reply.header('link') ?? '');
  return link === null ? fail('Its Link header is malformed.') : link;
}

function resolveLink(link: unknown, { url, fail }: Arrival): UrlParts {
  const resolved = typeof link === 'string' ? resolveUrl(link, url) : undefined;
  return resolved ?? fail(`The next page's address is ${describeValue(link)} that is no HTTP URL.`);
}

function byFunction(next: NextRequest, arrival: Arrival, { firstUrl }: Listing): Position {
  if (!isDictionary(next as unknown)) is.reject('paging', 'a function that returns options, or nothing', next);
  const { query: queryRule, json, payload, method, contentType, headers } = FETCH_RULES;
  const rules = { url: is.text, query: queryRule, json, payload, method, contentType, headers };
  const { url, query = {}, ...options } = checkOptions<FetchOptions & { url?: string }>(next, rules);
  if (typeof options.headers === 'function')
    is.reject('paging', 'a function that returns plain headers', options.headers);
  const target = url === undefined ? firstUrl : resolveLink(url, arrival);
  const inherited = isHome(target.origin, firstUrl.origin) ? withDefaultPairs(target, firstUrl.pairs) : target;
  const pairs = [...inherited.pairs.filter((pair) => !(pairName(pair) in query)), ...queryPairs(query)];
  return { url: sealUrl({ ...target, pairs }, firstUrl), options: options as Dictionary };
}

/** The position of the page after this one, or `undefined` at the end. */
export function advance(listing: Listing, arrival: Arrival): Position | undefined {
  const { paging } = listing;
  const { reply, response, items, position } = arrival;
  if (paging === 'none') return undefined;
  if (typeof paging === 'function') {
    const next = paging({ response, items });
    return next ? byFunction(next, arrival, listing) : undefined;
  }
  if (paging === 'link' || 'nextUrl' in paging) {
    const link = paging === 'link' ? linkedPage(arrival) : valueAt(reply.json(), parsePath(paging.nextUrl));
    return isEnd(link) ? undefined : { url: sealUrl(resolveLink(link, arrival), listing.firstUrl) };
  }
  if ('cursor' in paging) {
    const value = valueAt(reply.json(), parsePath(paging.cursor));
    return isEnd(value) ? undefined : { value };
  }
  if (items.length === 0) return undefined;
  const current = (position.value as number | undefined) ?? listing.startingNumber();
  return { value: 'page' in paging ? (current ?? 1) + 1 : (current ?? 0) + items.length };
}

/** A position as it may be stored: without credentials, or other headers that the first request has anyway. */
export function storable(position: Position, firstHeaders: Record<string, string>): Position {
  const headers = position.options?.headers as Record<string, string> | undefined;
  if (!headers) return position;
  const own = Object.values(firstHeaders);
  const kept = Object.entries(headers).filter(([name, value]) => !isCredentialName(name) && !own.includes(value));
  return { ...position, options: { ...position.options, headers: Object.fromEntries(kept) } };
}
