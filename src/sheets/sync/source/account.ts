import { fingerprint } from '../../../data/fingerprint.js';
import { isDictionary } from '../../../data/values.js';
import { type FailedPage, type ListedPage, type ListingSource, readListings } from '../../../paging/read.js';
import { prepareLoneRequest } from '../../../request/prepare.js';
import type { Mark } from './source.js';

/** A token that is new at each sync must not fetch everything each time, and some records never come again unchanged. */
const MOST_REREADS = 2;
const RECORDS_PER_SAMPLE = 20;
const LATEST_RECORDS = 3;
/** Short ids, such as 1, 2 and 3, come again in every account. */
const SHORTEST_TELLING_ID = 8;
const TIME_OF_CREATION = /^(date_?)?creat(ed|ion)_?(at|on|date|time)?$/i;

/** Enough of a page to know it again. */
export interface Sample {
  /** The index of its listing. */
  source: number;
  /** What fetches it. */
  cursor: string | null;
  records: string[];
}

export function accountIdOf({ url, defaults = [], options }: ListingSource): string {
  return prepareLoneRequest(url, defaults, options).account();
}

export function fingerprintsOf({ records, outcome }: ListedPage): string[] {
  return records.map(({ value }) => {
    const id = isDictionary(value) ? String(value.id ?? '') : '';
    if (id.length >= SHORTEST_TELLING_ID) return fingerprint(id);
    // With its time of creation a short id tells too, and an edit changes neither.
    const [, created] = (id && Object.entries(value as object).find(([name]) => TIME_OF_CREATION.test(name))) || [];
    return fingerprint(JSON.stringify(created ? [id, created] : (outcome.request.secrets.hideIn(value) ?? null)));
  });
}

/**
 * The next sync asks for these again, since a mark stays a step back, and by them it knows the account under a new key.
 * One would not do: today's figures change all day.
 */
export function latestOf<Item extends { order: number }>(items: Item[]): Item[] {
  return items.sort((a, b) => b.order - a.order).slice(0, LATEST_RECORDS);
}

/** Whether a mark was reached with other credentials than these, which are not known to rotate. */
export function isOfOtherCredentials(mark: Mark | undefined, account: string): boolean {
  return (mark?.account ?? account) !== account && (mark?.rereads ?? 0) < MOST_REREADS;
}

/** `cursor` is the one that fetched the page. */
export function sampleOf(page: ListedPage, cursor: string | null): Sample {
  const records = fingerprintsOf({ ...page, records: page.records.slice(0, RECORDS_PER_SAMPLE) });
  return { source: page.source, cursor, records };
}

/**
 * A new credential may be a token that has rotated, or another account's key. Only the data can tell: it is the same
 * account if a page that was staged still shows most of its records. Gives the failure if that cannot be seen now.
 */
export function isSameAccount(samples: Sample[], listingAt: (index: number) => ListingSource): boolean | FailedPage {
  for (const { source, cursor, records } of samples) {
    const listing = listingAt(source);
    const [page] = readListings([{ ...listing, options: { ...listing.options, maxPages: 1 }, resumeFrom: cursor }]);
    if (page && !page.ok && (page.failure.retryable || cursor === null)) return { ...page, source };
    const present = new Set(page?.ok ? fingerprintsOf(page) : []);
    if (records.filter((record) => present.has(record)).length * 2 >= records.length) return true;
  }
  return false;
}
