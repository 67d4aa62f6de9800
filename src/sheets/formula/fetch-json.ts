import { fetchMany } from '../../calls/batch.js';
import { formatUrl, parseUrl, type UrlParts } from '../../http/url.js';
import type { FetchResult } from '../../types/results.js';
import type { Cell } from '../../types/sheets.js';
import { readColumns, readPath, readRefresh, readSeconds, readUrls } from './arguments.js';
import { explain } from './explain.js';
import { select, shapeRows, shapeValue } from './shape.js';
import { readStoredKeys } from './stored-keys.js';

const DEFAULT_CACHE_SECONDS = 300;
// Sheets kills a custom function at 30 s.
const DEADLINE_SECONDS = 25;

export type FormulaArguments = Record<
  'url' | 'path' | 'columns' | 'refresh' | 'cacheSeconds' | 'staleIfErrorSeconds',
  unknown
>;

function bodyOf(result: FetchResult | undefined, url: UrlParts | undefined): unknown {
  if (!result) throw new Error('This is not a URL. It must start with https:// or http://, followed by a host name.');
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

  const urls = texts.map(parseUrl);
  const valid = urls.filter((url) => url !== undefined);
  // Properties have a daily quota, so a blank row reads none.
  const keysFor = valid.length > 0 ? readStoredKeys() : undefined;
  const requests = valid.map((url) => ({ url: formatUrl(url), ...keysFor?.(url) }));
  const results = fetchMany([], requests, { cache, expect: 'json', deadlineSeconds: DEADLINE_SECONDS });
  const resultByUrl = new Map<unknown, FetchResult | undefined>(valid.map((url, index) => [url, results[index]]));

  const getters = urls.map((url, index) =>
    texts[index] === '' ? undefined : () => select(bodyOf(resultByUrl.get(url), url), path),
  );
  return getters.length === 1 ? shapeValue(getters[0] ? getters[0]() : null, columns) : shapeRows(getters, columns);
}
