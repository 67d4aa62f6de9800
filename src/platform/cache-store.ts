export type Cache = GoogleAppsScript.Cache.Cache;
export type Entries = Record<string, string>;

export const LONGEST_CACHE_SECONDS = 21_600;

// The platform states no size limit for one call, so calls stay modest.
const KEYS_PER_READ = 1000;
const CHARACTERS_PER_WRITE = 1_000_000;

/** A cache that never throws: a faulty one reads as empty and forgets what it is given. */
export class CacheStore {
  private cache: Cache | undefined;

  /** Without a cache of the caller's, the script cache is used. */
  constructor(cache: Cache | undefined) {
    this.cache = cache;
  }

  read(keys: string[]): Entries {
    const found: Entries = {};
    for (let from = 0; from < keys.length; from += KEYS_PER_READ) {
      this.attempt((cache) => Object.assign(found, cache.getAll(keys.slice(from, from + KEYS_PER_READ))));
    }
    return found;
  }

  /** Returns whether the cache took everything without complaint. */
  write(entries: Entries, seconds: number): boolean {
    const lifetime = Math.min(Math.max(Math.ceil(seconds), 1), LONGEST_CACHE_SECONDS);
    return inGroups(entries).every((group) => this.attempt((cache) => cache.putAll(group, lifetime)));
  }

  private attempt(operation: (cache: Cache) => unknown): boolean {
    try {
      this.cache ??= CacheService.getScriptCache();
      operation(this.cache);
      return true;
    } catch {
      return false;
    }
  }
}

function inGroups(entries: Entries): Entries[] {
  const groups: Entries[] = [];
  let group: Entries = {};
  let room = 0;
  for (const [key, value] of Object.entries(entries)) {
    if (value.length >= room) {
      group = {};
      groups.push(group);
      room = CHARACTERS_PER_WRITE;
    }
    group[key] = value;
    room -= value.length;
  }
  return groups;
}
