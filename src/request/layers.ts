import { isMissing } from '../data/values.js';
import { type HeaderMap, mergeHeaders } from '../http/headers.js';
import { parseUrl } from '../http/url.js';
import type { CacheOptions, FetchOptions } from '../types/options.js';
import type { Query } from './address.js';
import { reject } from './rules.js';
import { cleanHeaders } from './validate.js';

// Options come in layers, each over the one before: a client's, a batch's, and last the request's own.

export type CacheSettings = CacheOptions & { ttlSeconds: number };

export function mergeOptions(layers: FetchOptions[]): FetchOptions {
  const merged: FetchOptions = {};
  for (const layer of layers) {
    if ('json' in layer || 'payload' in layer) Object.assign(merged, { json: undefined, payload: undefined });
    if (Object.keys(layer.headers ?? {}).some((name) => /^content-type$/i.test(name))) merged.contentType = undefined;
    Object.assign(merged, layer);
  }
  return merged;
}

/** The default layers whose headers and query may go to `origin`: those under a `baseUrl` stay with it. */
export function defaultsFor(origin: string, defaults: FetchOptions[]): FetchOptions[] {
  let home: string | undefined;
  return defaults.filter(({ baseUrl }) => {
    if (baseUrl !== undefined) home = parseUrl(baseUrl)?.origin;
    return home === undefined || home === origin;
  });
}

export function mergeQueries(layers: FetchOptions[]): Query {
  return Object.assign({}, ...layers.map((layer) => layer.query));
}

/** Gives a function that calls the layers' header functions anew each time. */
export function headerSource(layers: FetchOptions[]): () => HeaderMap {
  const sources = layers.map((layer) => layer.headers).filter((headers) => headers !== undefined);
  return () => mergeHeaders(...sources.map((source) => cleanHeaders(typeof source === 'function' ? source() : source)));
}

export function mergeCache(layers: FetchOptions[]): CacheSettings | undefined {
  let merged: CacheOptions | undefined;
  for (const { cache } of layers) {
    if (cache === false) merged = undefined;
    else if (cache !== undefined) {
      const given = Object.entries(typeof cache === 'number' ? { ttlSeconds: cache } : cache);
      merged = { ...merged, ...Object.fromEntries(given.filter(([, value]) => !isMissing(value))) };
    }
  }
  if (!merged) return undefined;
  if (merged.ttlSeconds === undefined) reject('cache.ttlSeconds', 'set', undefined);
  if (merged.identity !== undefined && !merged.store) {
    reject('cache.store', 'set along with "cache.identity", such as to CacheService.getUserCache()', undefined);
  }
  return merged as CacheSettings;
}
