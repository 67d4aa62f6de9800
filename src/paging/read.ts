import { type LoopSettings, RequestLoop } from '../engine/loop.js';
import type { Failed, Outcome } from '../errors/outcome.js';
import { inform } from '../platform/log.js';
import type { Request } from '../request/prepare.js';
import { readCursor } from './cursors/cursor.js';
import { Fetcher } from './fetcher.js';
import { Listing, type ListingSettings, type ListingSource } from './listing.js';
import type { Progress } from './progress.js';
import { Walk, type WalkedPage } from './walk/walk.js';

export type { ListingSource } from './listing.js';
export { hasLostPlace } from './walk/moved.js';

/** `source` is the index of the page's listing. */
export type ListedPage = WalkedPage & { source: number };
/** That listing is over. The others go on. */
export type FailedPage = Failed & { source: number };

type ReadSettings = ListingSettings & Pick<LoopSettings, 'beforeSend' | 'isJob'>;

/** The most pages that are asked for and not yet given. It bounds the memory. */
const MOST_PAGES_AHEAD = 100;

function startOf(source: ListingSource, settings: ListingSettings): { listing: Listing; progress: Progress } {
  const listing = new Listing(source, settings);
  const { resumeFrom } = source;
  return resumeFrom
    ? readCursor(resumeFrom, listing)
    : { listing, progress: { at: {}, count: 0, reached: 0, counted: 0 } };
}

/** Throws the `TypeError` that reading this listing would, and fetches nothing. */
export function checkSource(source: ListingSource): void {
  startOf(source, {});
}

/**
 * The pages of several listings, as they are asked for. Each listing's come in order. With `sideBySide` the listings
 * are read together, and otherwise one after the other.
 */
export function* readListings(
  sources: ListingSource[],
  settings: ReadSettings = {},
): Generator<ListedPage | FailedPage> {
  const loop = new RequestLoop({ ...settings, concurrency: sources[0]?.options.concurrency });
  const outcomes = new WeakMap<Request, Outcome>();
  const logged = new Set<string>();
  const open = new Map<number, ReturnType<Walk['pages']>>();
  const room = (): number => Math.ceil(MOST_PAGES_AHEAD / open.size);
  const log = (line: string | undefined): void => {
    if (line && logged.size < logged.add(line).size) inform(line);
  };

  let started = 0;
  const startMore = (): void => {
    for (; started < sources.length && open.size < (settings.sideBySide ? MOST_PAGES_AHEAD : 1); started++) {
      const { listing, progress } = startOf(sources[started] as ListingSource, settings);
      open.set(started, new Walk(new Fetcher(listing, loop, outcomes), progress, { room, log }).pages());
    }
  };
  for (startMore(); open.size > 0; ) {
    // A listing that starts meanwhile is reached by this same pass, so its first request joins the next wave.
    for (const [source, pages] of open) {
      let next = pages.next();
      for (; next.value; next = pages.next()) yield { ...next.value, source };
      if (!next.done) continue;
      open.delete(source);
      startMore();
    }
    for (const outcome of loop.next()) outcomes.set(outcome.request, outcome);
  }
}
