import { fingerprint } from '../../data/fingerprint.js';
import { parseUrl } from '../../http/url.js';
import { CacheStore, type Entries, LONGEST_CACHE_SECONDS } from '../../platform/cache-store.js';
import { now } from '../../platform/clock.js';
import type { Layer } from '../../request/layers.js';
import { holdsKey, PropertiesUnreadable, StoredKeys } from '../../request/stored-keys.js';

// Reading the script properties has a daily quota, which a sheet of formulas soon spends. So the cache holds a note
// for each host that has no API key: the time when the properties last showed that.

const HAS_KEY = 'has key';
/** Long enough for cells that run together to share a read. Nobody stores a key and types a formula in less. */
const TRUSTED_MS = 2000;

export function noteKey(url: string): string {
  return `fwr:no-key:1:${fingerprint(parseUrl(url)?.origin ?? '')}`;
}

/** Whether the host had no API key a moment ago. That is enough to show a cached answer, but not to send. */
export function hadNoKeyJustNow(url: string, notes: Entries): boolean {
  return Math.abs(now() - Number(notes[noteKey(url)])) < TRUSTED_MS;
}

/**
 * The stored keys for each URL, with the notes brought up to date. While the properties cannot be read, a host goes on
 * without a key if it is known to have none, or if `isAnswered` says that nothing need be sent.
 */
export function keysFor(urls: string[], notes: Entries, isAnswered: boolean[] = []): Layer[] {
  const keys = new StoredKeys();
  try {
    const layers = urls.map((url) => keys.layerFor(url));
    const changes = urls.flatMap((url, index) => {
      const key = noteKey(url);
      if (holdsKey(layers[index])) return Number(notes[key]) ? [[key, HAS_KEY]] : [];
      return hadNoKeyJustNow(url, notes) ? [] : [[key, String(now())]];
    });
    new CacheStore(undefined).write(Object.fromEntries(changes), LONGEST_CACHE_SECONDS);
    return layers;
  } catch (error) {
    const needsNoKey = (url: string, index: number): boolean => {
      const note = notes[noteKey(url)];
      return note === undefined ? isAnswered[index] === true : note !== HAS_KEY;
    };
    if (error instanceof PropertiesUnreadable && urls.every(needsNoKey)) return urls.map(() => ({}));
    throw error;
  }
}
