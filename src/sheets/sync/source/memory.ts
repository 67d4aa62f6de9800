import { groupBy } from '../../../data/values.js';
import type { Sync } from '../sync.js';
import { type FetchedPages, hashKey, type Identified, NeedsSecondRead } from './key.js';
import type { Memories, Memory, Origin } from './source.js';

/** So many origins' ids fit the checkpoint. */
const MOST_NAMED_ORIGINS = 1000;

const keysIn = (memory: Memory | undefined): string[] => memory?.keys?.split(' ').filter(Boolean) ?? [];

/** Hashes of the keys that each origin gave in this sync. */
function keysByOrigin({ header, pages, origins }: FetchedPages, key: string[]): Set<string>[] {
  const places = key.map((heading) => header.indexOf(heading));
  const keys = origins.map(() => new Set<string>());
  for (const { source, rows } of pages) for (const row of rows) keys[source]?.add(hashKey(row, places));
  return keys;
}

/**
 * With `since`, one origin can bring a key that another gave in an earlier sync and has no reason to give again. The
 * record may have moved, or be a namesake that would overwrite it. Reading the other origin whole shows which.
 */
function withDoubtedKeys({ memories }: Sync, { origins }: FetchedPages, given: Set<string>[]): Origin[] {
  const arrivals = new Set(
    origins.flatMap(({ id }, index) => {
      const known = new Set(keysIn(memories[id]));
      return [...(given[index] ?? [])].filter((hash) => !known.has(hash));
    }),
  );
  const hasNewOrigin = origins.some(({ id }, index) => !memories[id] && given[index]?.size);
  return origins.filter(({ id, isChangesOnly }, index) => {
    if (!isChangesOnly) return false;
    // No keys are remembered while there is only one origin.
    if (memories[id]?.keys === undefined) return hasNewOrigin;
    return keysIn(memories[id]).some((hash) => arrivals.has(hash) && !given[index]?.has(hash));
  });
}

function readWhole({ state }: Sync, doubted: Origin[]): void {
  if (doubted.length === 0) return;
  const whole = [...(state.secondRead?.whole ?? []), ...doubted.map(({ id }) => id)];
  throw new NeedsSecondRead({ whole: whole.length > MOST_NAMED_ORIGINS ? 'all' : whole });
}

/** What to remember of each origin once the rows are written. Throws if what is remembered casts doubt on the key or a mark. */
export function remember(sync: Sync, fetched: FetchedPages, identified: Identified): Memories {
  const { origins, pages } = fetched;
  const given = sync.settings.since && origins.length > 1 ? keysByOrigin(fetched, identified.key) : undefined;
  const ofOtherAccounts = origins.filter(({ mayBeOtherAccount }) => mayBeOtherAccount);
  readWhole(sync, [...ofOtherAccounts, ...(given ? withDoubtedKeys(sync, fetched, given) : [])]);
  const [pagesOf, outdatedOf] = [pages, identified.outdated].map((list) => groupBy(list, ({ source }) => source));
  return Object.fromEntries(
    origins.map(({ id, isChangesOnly, nextMark }, index): [string, Memory] => {
      const own = pagesOf?.get(index) ?? [];
      const earlier = sync.memories[id];
      const keys = given && new Set([...(isChangesOnly ? keysIn(earlier) : []), ...(given[index] ?? [])]);
      const memory = {
        hadRows: own.some(({ rows }) => rows.length > 0),
        mark: nextMark(own, outdatedOf?.get(index) ?? []),
        hasRepeatedIds: identified.hasRepeatedIds ?? earlier?.hasRepeatedIds,
        keys: keys && [...keys].join(' '),
      };
      return [id, memory];
    }),
  );
}
