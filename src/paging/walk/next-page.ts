import { askForPaging, mayBeShort } from '../advice.js';
import { BadPage, fail, type ParsedPage } from '../answer/page.js';
import { checkHasList, checkIsWhole } from '../answer/read-page.js';
import { hasTotalChanged } from '../count.js';
import { formToOffer, guessesFor } from '../detect/guesses.js';
import { type PastTheEnd, SecondPageSearch } from '../detect/second-page.js';
import type { Fetcher, Waiting } from '../fetcher.js';
import type { Listing } from '../listing.js';
import { paginatorOf } from '../paginators/index.js';
import type { Paginator, PositionCounter } from '../paginators/paginator.js';
import { type Progress, placeOf } from '../progress.js';
import { identitiesOf } from '../records/identity.js';
import { overlapOf, type Seen } from '../seen.js';
import { Realignment, sharesIds, unseenIn } from './moved.js';

/** A page, and those of its entries that the listing has not given yet. */
export interface ArrivedPage {
  page: ParsedPage;
  entries: unknown[];
  /** Their identities. */
  ids: string[];
  /** How many places further the listing is. */
  advance: number;
  /** The progress before the page, with what fetching it has shown. */
  before: Progress;
}

export function arrivalOf(page: ParsedPage, before: Progress): ArrivedPage {
  return { page, entries: page.entries, ids: page.ids, advance: page.entries.length, before };
}

/** Fetches a page after the first, and sorts out which of its records are new. */
export class NextPage {
  private readonly listing: Listing;

  constructor(
    private readonly fetcher: Fetcher,
    private readonly seen: Seen,
  ) {
    this.listing = fetcher.listing;
  }

  *after(before: Progress): Waiting<ArrivedPage | PastTheEnd> {
    const { fetcher, listing } = this;
    if (before.guesses) {
      const found = yield* new SecondPageSearch(fetcher, this.seen, before).run();
      if ('last' in found) return found;
      return yield* this.take(found.page, { ...before, form: found.form, at: found.page.at });
    }
    const paginator = paginatorOf(this.listing, before.form);
    const page = yield* paginator.laterPage(fetcher, before);
    if (page.ok) return yield* this.insteadOfLink(page, before) ?? this.take(page, before);
    const ends = paginator.endsAtFailure(page, before);
    if (!ends) throw new BadPage(page);
    return { last: page, warning: ends === 'surely' ? undefined : mayBeShort(listing, before.counted ?? 0) };
  }

  /** Beside an offset, WordPress's link leads to the first page again. The request's own number is then counted on. */
  private insteadOfLink(page: ParsedPage, before: Progress): Waiting<ArrivedPage | PastTheEnd> | undefined {
    const { listing, seen } = this;
    const first = !listing.paging && !before.previous?.ending && seen.firstPage;
    if (!first || !page.at.url || !seen.repeatedBy(page, before, true)) return undefined;
    const guesses = guessesFor(first, [], listing).filter(({ isStated }) => isStated);
    const sign = { text: 'its next link leads to the first page again', isConclusive: true };
    return guesses.length > 0 ? this.after({ ...before, form: undefined, guesses, sign }) : undefined;
  }

  private *take(page: ParsedPage, before: Progress): Waiting<ArrivedPage | PastTheEnd> {
    const { fetcher, seen } = this;
    const paginator = paginatorOf(this.listing, before.form);
    const counter = paginator.counterAt(page.at, before);
    checkIsWhole(page, this.listing);
    if (counter && hasTotalChanged(page, before)) return yield* this.realigned(page, counter, before);
    if (this.endsByRepeat(page, paginator, before)) return { last: page, isRepeat: true };
    if (paginator.isTrusted) return arrivalOf(page, before);
    checkHasList(page, before);
    const at = yield* paginator.correction(page, fetcher, seen, before);
    if (at) return yield* this.after({ ...before, at, guesses: undefined });
    const overlap = overlapOf(page, before, paginator.sendsLastRecord);
    if (counter) return yield* this.numbered(page, overlap, before);
    const [entries, ids] = [page.entries.slice(overlap), page.ids.slice(overlap)];
    const repeats = (before.repeats ?? 0) + (page.hasIds ? ids.filter((id) => seen.ids.has(id)).length : 0);
    const arrival = arrivalOf(page, { ...before, repeats: repeats || undefined });
    return overlap === 0 ? arrival : { ...arrival, entries, ids, advance: entries.length };
  }

  /** Whether this is a page that came before, and so shows the end. Throws if it came before and does not. */
  private endsByRepeat(page: ParsedPage, paginator: Paginator, before: Progress): boolean {
    const { count, shifted } = before;
    const next = paginator.positionAfter(page);
    const mayBeIgnored = !!paginator.counterAt(page.at, before) || (!!next && placeOf(next) === placeOf(page.at));
    const repeated = this.seen.repeatedBy(page, before, mayBeIgnored);
    if (!repeated || (shifted && repeated === 'earlier')) return false;
    if (paginator.endsAtRepeat(page, before, repeated)) return true;
    const offer = count === 1 ? formToOffer(page, this.listing, before.form) : undefined;
    return fail(page, `The server repeated a page. ${askForPaging(this.listing, offer)}`);
  }

  private *realigned(page: ParsedPage, counter: PositionCounter, before: Progress): Waiting<ArrivedPage> {
    const { seen } = this;
    seen.hasShrunk ||= (page.total?.value ?? 0) < (before.previous?.total ?? 0);
    const { pages, reached } = yield* new Realignment(counter, this.fetcher, seen, before).from(page);
    return this.withoutKnown(pages, page, { ...before, reached });
  }

  /** A record that comes again on a numbered page shows that records have moved. */
  private *numbered(page: ParsedPage, overlap: number, before: Progress): Waiting<ArrivedPage | PastTheEnd> {
    const { seen } = this;
    const known = seen.countIn(page);
    if (known === 0 || !(page.hasIds || overlap > 0 || before.shifted)) return arrivalOf(page, before);
    if (page.hasIds && (yield* sharesIds(page, this.fetcher, seen, before))) {
      return arrivalOf({ ...page, ...identitiesOf(page.entries, true) }, { ...before, sharesIds: true });
    }
    // Some APIs answer a place past the end with their last records.
    const isPastTheEnd = overlap === page.entries.length && before.previous?.ending && !before.shifted;
    return isPastTheEnd ? { last: page } : this.withoutKnown([page], page, before);
  }

  /** Arrives at the last of these pages, with those of their records that are not known. */
  private withoutKnown(pages: ParsedPage[], received: ParsedPage, before: Progress): ArrivedPage {
    const { seen } = this;
    const repeats = (before.repeats ?? 0) + (received.hasIds ? seen.countIn(received) : 0);
    const last = pages[pages.length - 1] as ParsedPage;
    const arrival = arrivalOf(last, { ...before, shifted: true, repeats: repeats || undefined });
    if (pages.length === 1 && seen.countIn(last) === 0) return arrival;
    const unseen = unseenIn(pages, seen);
    return { ...arrival, entries: [...unseen.values()], ids: [...unseen.keys()] };
  }
}
