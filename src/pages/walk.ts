import { runOne } from '../calls/single.js';
import { describeContents, follow, Miss, parsePath } from '../data/path.js';
import { isDictionary } from '../data/values.js';
import { errorOf } from '../engine/results.js';
import type { Reply } from '../http/reply.js';
import { sha256 } from '../platform/bytes.js';
import { text } from '../request/rules.js';
import { permanent } from '../retry/failure.js';
import type { FetchOptions } from '../types/options.js';
import type { Page, PageOptions } from '../types/pages.js';
import { type Arrival, advance } from './advance.js';
import { type Position, readCursor, writeCursor } from './cursor.js';
import { Listing } from './listing.js';
import { checkPageOptions, listingRules } from './options.js';

/** Google leaves an empty list out. Only a page that has nothing else to say, such as an error, is read that way. */
function isEmptyPage({ value }: Miss): boolean {
  const isSilent = ([key, field]: [string, unknown]): boolean => field === 0 || /^(kind|etag|next\w*)$/i.test(key);
  return isDictionary(value) && Object.entries(value).every(isSilent);
}

function recordsOf(reply: Reply, path: string, fail: Arrival['fail']): unknown[] {
  const found = reply.isBodiless() ? [] : follow(reply.json(), parsePath(path));
  if (Array.isArray(found)) return found;
  if (found instanceof Miss)
    return isEmptyPage(found) ? [] : fail(`The option "items" matches nothing. ${found.describe()}.`);
  return fail(`The records must be a list, and there is ${describeContents(found)}. Set "items" to the list's path.`);
}

function fetchPage(listing: Listing, position: Position, itemsPath: string): Arrival {
  const request = listing.requestAt(position);
  const { task, result, reply } = runOne(request, {});
  if (!result.ok) throw result.error;
  const fail = (detail: string): never => {
    const error = errorOf(task, permanent('invalid-response', 'bad-page', { reply, detail }));
    request.options.onGiveUp?.(error);
    throw error;
  };
  return {
    response: result.response,
    reply: reply as Reply,
    items: recordsOf(reply as Reply, itemsPath, fail),
    url: task.hop.url,
    position,
    fail,
  };
}

function* walk(listing: Listing, start: Position, itemsPath: string, maxPages: number): Generator<Page> {
  const placeOf = ({ value, url, options }: Position): string => JSON.stringify([value, url, options]);
  const seenPlaces = new Set([placeOf(start)]);
  const seenRecords = new Set([start.after]);
  let position: Position | undefined = start;
  for (let count = 0; position && count < maxPages; count++) {
    const page = fetchPage(listing, position, itemsPath);
    const { response, items } = page;
    const records = items.length > 0 ? sha256(JSON.stringify(items)) : undefined;
    if (records && seenRecords.has(records)) page.fail('The server repeated a page. Check the "paging" option.');
    seenRecords.add(records);

    const next = advance(listing, page);
    position = next && { ...next, count: (page.position.count ?? 0) + 1, after: records };
    if (next && seenPlaces.has(placeOf(next))) page.fail('The server repeated a cursor. Check the "paging" option.');
    if (next) seenPlaces.add(placeOf(next));
    yield { response, items, nextCursor: position ? writeCursor(listing.storable(position)) : null };
  }
}

/** Checks the options at once, and fetches only as the result is iterated. */
export function listPages(defaults: FetchOptions[], url: string, options: PageOptions): Iterable<Page> {
  const resumeRule = (value: unknown, name: string): unknown => value === '' || text(value, name);
  const checked = checkPageOptions(options, { ...listingRules(), resumeFrom: resumeRule });
  const { paging, items = '', resumeFrom, maxPages = Infinity, ...own } = checked;
  // A client's cache could mix pages of different ages.
  const listing = new Listing(url, defaults, { cache: false, ...own, expect: 'json' }, paging);
  const isNumbered = typeof paging === 'object' && 'page' in paging;
  const first = isNumbered ? { value: listing.startingNumber() ?? 1 } : {};
  const start = resumeFrom ? readCursor(resumeFrom) : first;
  return { [Symbol.iterator]: () => walk(listing, start, items, maxPages) };
}
