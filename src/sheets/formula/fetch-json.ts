import { fetchMany } from '../../calls/batch.js';
import { formatUrl, parseUrl, type UrlParts } from '../../http/url.js';
import { scriptProperties } from '../../platform/properties.js';
import type { FetchResult } from '../../types/results.js';
import type { Cell } from '../../types/sheets.js';
import { readColumns, readPath, readRefresh, readSeconds, readUrls } from './arguments.js';
import { explain } from './explain.js';
import { select, shapeRows, shapeValue } from './shape.js';
import { StoredKeys } from './stored-keys.js';

const DEFAULT_CACHE_SECONDS = 300;
// Sheets kills a custom function at 30 s.
const DEADLINE_SECONDS = 25;

export type FormulaArguments = Record<
  'url' | 'path' | 'columns' | 'refresh' | 'cacheSeconds' | 'staleIfErrorSeconds',
  unknown
>;

/** A "#" in a query value would cut the URL short without a word. */
function readUrl(text: string): UrlParts | undefined {
  return /\?.*#(.*&|$)/.test(text) ? undefined : parseUrl(text);
}

function bodyOf(result: FetchResult | undefined, url: UrlParts | undefined): unknown {
  if (!result)
    throw new Error('This is not a URL. It must start with https:// and a host name, and have %23 for a # in a value.');
  if (!result.ok) throw new Error(explain(result.error, url));
  return [204, 205].includes(result.response.getResponseCode()) ? null : result.response.json();
}

export function fetchJson(given: FormulaArguments): Cell | Cell[][] {
  const texts = readUrls(given.url);
  const path = readPath(given.path);
  const columns = readColumns(given.columns);
  const cache = {
    refresh: readRefresh(given.refresh),
    ttlSeconds: readSeconds(given.cacheSeconds, 'cache time', DEFAULT_CACHE_SECONDS),
    staleIfErrorSeconds: readSeconds(given.staleIfErrorSeconds, 'time to show old data', 0),
  };

  const urls = texts.map(readUrl);
  const valid = urls.filter((url) => url !== undefined);
  // Properties have a daily quota, so a blank row reads none.
  const keys = new StoredKeys(valid.length > 0 ? scriptProperties().getProperties() : {});
  const requests = valid.map((url) => ({ url: formatUrl(url), ...keys.for(url) }));
  const results = fetchMany([], requests, { cache, expect: 'json', deadlineSeconds: DEADLINE_SECONDS });
  const resultByUrl = new Map<unknown, FetchResult | undefined>(valid.map((url, index) => [url, results[index]]));

  const getters = urls.map(
    (url, index) => () =>
      texts[index] === '' ? null : select(bodyOf(resultByUrl.get(url), url), path, [...keys.used]),
  );
  const cells = getters.length === 1 ? shapeValue(getters[0]?.(), columns) : shapeRows(getters, columns);
  return Array.isArray(cells) ? cells.map((row) => row.map((cell) => keys.hide(cell))) : keys.hide(cells);
}
