import { parsePath, valueAt } from '../data/path.js';
import { type Dictionary, describeValue, isDictionary } from '../data/values.js';
import { nextLink } from '../http/link.js';
import type { Reply } from '../http/reply.js';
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

const SAYS_MORE = /^(has_?(more|next(_?page)?)|(@odata\.)?next_?(page_?)?(cursor|token|url|link)?)$/i;

const isEnd = (value: unknown): boolean => value === undefined || value === null || value === '' || value === false;

function linkedPage({ reply, fail }: Arrival): string | undefined {
  const link = nextLink(reply.header('link') ?? '');
  return link === null ? fail('Its Link header is malformed.') : link;
}

function resolveLink(link: unknown, { url, fail }: Arrival): UrlParts {
  const resolved = typeof link === 'string' ? resolveUrl(link, url) : undefined;
  if (!resolved) return fail(`The next page's address is ${describeValue(link)} that is no HTTP URL.`);
  // A server behind a proxy often links to itself with http://.
  return isHome(url.origin, resolved.origin) ? { ...resolved, origin: url.origin } : resolved;
}

/** The path to a field that announces more pages. */
function signOfMore(value: unknown, depth = 3): string | undefined {
  for (const [key, field] of isDictionary(value) && depth > 0 ? Object.entries(value) : []) {
    if (SAYS_MORE.test(key) && field && typeof field !== 'object') return key;
    const inner = signOfMore(field, depth - 1);
    if (inner) return `${key}.${inner}`;
  }
  return undefined;
}

/** A missing pointer ends a listing, so a mistyped path would end it after one page without a word. */
function pointerAt(path: string | undefined, arrival: Arrival): unknown {
  const body = arrival.reply.json();
  const pointer = path === undefined ? linkedPage(arrival) : valueAt(body, parsePath(path));
  const sign = pointer === undefined && !arrival.position.count && signOfMore(body);
  if (sign) arrival.fail(`The option "paging" finds no next page, but "${sign}" in the body says that there is one.`);
  return pointer;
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
  const { response, items, position } = arrival;
  if (paging === 'none') return undefined;
  if (typeof paging === 'function') {
    const next = paging({ response, items, number: (position.count ?? 0) + 1 });
    return next ? byFunction(next, arrival, listing) : undefined;
  }
  if (paging === 'link' || 'nextUrl' in paging) {
    const link = pointerAt(paging === 'link' ? undefined : paging.nextUrl, arrival);
    return isEnd(link) ? undefined : { url: sealUrl(resolveLink(link, arrival), listing.firstUrl) };
  }
  if ('cursor' in paging) {
    const value = pointerAt(paging.cursor, arrival);
    return isEnd(value) ? undefined : { value };
  }
  if (items.length === 0) return undefined;
  const current = (position.value as number | undefined) ?? listing.startingNumber();
  return { value: 'page' in paging ? (current ?? 1) + 1 : (current ?? 0) + items.length };
}
