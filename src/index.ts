/// <reference types="google-apps-script" preserve="true" />
import { fetchMany } from './calls/batch.js';
import { fetchOne } from './calls/single.js';
import { listPages } from './pages/walk.js';
import { checkOptions } from './request/validate.js';
import { fetchJson } from './sheets/formula/fetch-json.js';
import { runSync } from './sheets/sync/run.js';
import type { FetchClient } from './types/client.js';
import type { FetchOptions, FetchRequest } from './types/options.js';
import type { AnyRecord, Page, PageOptions } from './types/pages.js';
import type { FetchResponse, FetchResult } from './types/results.js';
import type { Cell, SyncJob, SyncStatus } from './types/sheets.js';

export type { FetchClient } from './types/client.js';
export type { CacheOptions, CheckVerdict, FetchOptions, FetchRequest } from './types/options.js';
export type { NextRequest, Page, PageOptions, Paging } from './types/pages.js';
export type { FailureKind, FetchError, FetchResponse, FetchResult, RetryEvent } from './types/results.js';
export type { Cell, SyncJob, SyncStatus } from './types/sheets.js';

// The build copies each function's JSDoc into the Apps Script file, whose editor needs the types in braces.

/**
 * Fetches a URL like UrlFetchApp.fetch, and retries rate limits, outages and network errors within the time limit.
 * A write is repeated only when that is safe. Throws a FetchError when it finally fails.
 *
 * @param {string} url The URL.
 * @param {Object} [options] Any UrlFetchApp parameter, and query, json, headers, cache, deadlineSeconds and more.
 * @param {number} [maxAttempts] Attempts, the first included. Default 5.
 * @return {Object} An HTTPResponse that also has json(), header(name), attempts, fetchedAt and source.
 */
export function fetchWithRetry(url: string, options?: FetchOptions | null, maxAttempts?: number): FetchResponse {
  return fetchOne([], url, options, maxAttempts);
}

/**
 * Fetches many URLs side by side, as fast as the API allows. Only what failed is sent again, and one failure does not
 * cost the others their results.
 *
 * @param {Array<string|Object>} requests URLs, or objects with a url and options of their own.
 * @param {Object} [options] Options for all requests, as for fetchWithRetry, and concurrency.
 * @return {Array<Object>} For each request, in order, { ok: true, response } or { ok: false, error }.
 */
export function fetchAllWithRetry(requests: FetchRequest[], options?: FetchOptions): FetchResult[] {
  return fetchMany([], requests, options);
}

/**
 * Walks a paged listing, fetching each page, with retries, as the loop asks for it.
 *
 * @param {string} url The first page.
 * @param {Object} options paging ('link', 'none', { nextUrl }, { cursor, param }, { page }, { offset } or a function),
 *     items, resumeFrom, maxPages, and those of fetchWithRetry.
 * @return {Iterable<Object>} Pages, each { response, items, nextCursor }.
 */
export function fetchPages<Item = AnyRecord>(url: string, options: PageOptions): Iterable<Page<Item>> {
  return listPages([], url, options);
}

/**
 * Makes a client with defaults, such as a baseUrl and a key. With a baseUrl, its headers and query go nowhere else.
 *
 * @param {Object} defaults Options as for fetchWithRetry.
 * @return {Object} { fetch, fetchAll, pages }: fetchWithRetry, fetchAllWithRetry and fetchPages with the defaults.
 */
export function createFetchClient(defaults: FetchOptions): FetchClient {
  const layers = [checkOptions(defaults)];
  return {
    fetch: (url, options, maxAttempts) => fetchOne(layers, url, options, maxAttempts),
    fetchAll: (requests, options) => fetchMany(layers, requests, options),
    pages: (url, options) => listPages(layers, url, options),
  };
}

/**
 * Copies a paged API into a sheet. Call it from a recurring trigger: it stops before the time limit, and the next run
 * goes on. The sheet keeps its old rows until all new ones are fetched.
 *
 * @param {Object} job sheet, url, paging, items, columns, everySeconds, and the options of fetchWithRetry.
 * @return {Object} { state, rows, pages }, where state is 'complete', 'paused', 'fresh' or 'busy'.
 */
export function syncToSheet(job: SyncJob): SyncStatus {
  return runSync(job);
}

/**
 * Fetches JSON from an API into cells, with retries and caching.
 *
 * @param {string} url The API's URL, or a range of URLs for one row each.
 * @param {string} [path] The part to show, such as "data.items" or "items[0].name". Blank: everything.
 * @param {string} [columns] The columns to show, such as "id, address.city", or a range of them. Blank: all, with a header row.
 * @param {boolean} [refresh] A cell, such as a checkbox. Changing it fetches again.
 * @param {number} [cacheSeconds] How long an answer is reused, in seconds. Blank: 300. At most 21600.
 * @param {number} [staleIfErrorSeconds] How much longer an old answer is shown while the API fails, in seconds. Blank: 0.
 * @return The value, or a table of records.
 * @customfunction
 */
export function FETCHJSON(
  url: unknown,
  path?: unknown,
  columns?: unknown,
  refresh?: unknown,
  cacheSeconds?: unknown,
  staleIfErrorSeconds?: unknown,
): Cell | Cell[][] {
  return fetchJson({ url, path, columns, refresh, cacheSeconds, staleIfErrorSeconds });
}
