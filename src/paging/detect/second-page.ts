import type { Dictionary } from '../../data/values.js';
import type { Failed } from '../../errors/outcome.js';
import { askForPaging, describeForm, hasOlderEntries, mayBeShort, orIgnoreTotal } from '../advice.js';
import { answerOf, fail, type ParsedPage, statusOf } from '../answer/page.js';
import { pointersIn } from '../answer/pointers.js';
import type { Fetcher, Waiting } from '../fetcher.js';
import type { Listing } from '../listing.js';
import { paginatorFor } from '../paginators/index.js';
import type { Progress, SignOfMore } from '../progress.js';
import { resembles, type Seen } from '../seen.js';
import { MOST_GUESSES } from './guesses.js';
import { signOfCut } from './plan-probes.js';
import { checkAnswered, Prober, type SecondPage } from './probe.js';

/** A round length from here up, at a server that refuses every guess, is a page size rather than chance. */
const LEAST_CAP = 100;

// Sent all at once, to a server that has ignored other names. None has brackets, on which many servers break.
const SIZE_NAMES = 'limit per_page perPage page_size pageSize maxResults max_results count size take $top';
const PAGE_NAMES = 'p _page pageNumber page_number pageNo page_no pageNum pageIndex currentPage';
const OFFSET_NAMES = 'skip $skip _skip start _start startAt startIndex start_index from filter_offset';

/** An answer that shows only that the page before was the last. */
export interface PastTheEnd {
  last: ParsedPage | Failed;
  /** It is the last page again, and what it states still holds. */
  isRepeat?: boolean;
  /** Why the listing may be short all the same. */
  warning?: string;
}

/** Looks for the page after a first one that seems not to be the only one. */
export class SecondPageSearch {
  private readonly listing: Listing;
  private readonly prober: Prober;
  private readonly sign: SignOfMore;
  private readonly size: number;

  constructor(
    private readonly fetcher: Fetcher,
    private readonly seen: Seen,
    private readonly progress: Progress,
  ) {
    this.listing = fetcher.listing;
    this.prober = new Prober(fetcher, seen, progress);
    this.sign = progress.sign as SignOfMore;
    this.size = progress.size ?? 0;
  }

  *run(): Waiting<SecondPage | PastTheEnd> {
    const { listing, sign } = this;
    const { paging } = listing;
    // If a shorter page has the pointer, its name is right, and the full page lacked it because it was the last.
    const shorter = paging && (yield* this.shorterPage());
    if (shorter && paginatorFor(paging, listing).positionAfter(shorter)) return { last: shorter };

    const probed = yield* this.prober.run();
    if ('form' in probed) return this.accepted(probed, sign.text);
    const { last, hasEnded, isRandom } = probed;
    if (hasEnded) return { last };
    if (!sign.isConclusive && !shorter) return yield* this.afterWeakSign(last, isRandom);
    const pointing = !paging && (yield* this.shorterPage());
    return pointing && pointersIn(pointing, listing).length > 0 ? { last } : this.fail(last, sign.text);
  }

  /** After a mere hint, the first page is the listing, unless the API shows that it has more. */
  private *afterWeakSign(last: ParsedPage | Failed, isRandom = false): Waiting<SecondPage | PastTheEnd> {
    const { listing, sign, size } = this;
    const text = `asking for more than ${size} records gave more`;
    const known = this.seen.firstPage?.conventions.find(({ advice }) => advice);
    if (known?.size && (yield* this.givesLongerPage(known.size))) this.fail(last, text, known.advice);
    if (!isRandom) {
      const hasMore = yield* this.findsMore();
      const reason = hasMore ? text : this.doubtInFormula;
      if (reason) return yield* this.afterRemainingGuesses(last, reason, hasMore);
    }
    const isUnexplained = !listing.paging && !listing.size && this.progress.leastTotal === undefined;
    const isCapped = statusOf(last) === 400 && size >= LEAST_CAP && size % 50 === 0 && isUnexplained;
    return isCapped
      ? this.fail(last, sign.text)
      : { last, warning: sign.isUsualSize ? mayBeShort(listing, size) : undefined };
  }

  /** Nobody sees a formula's warning, so there a usual page size is an error if a second sign agrees with it. */
  private get doubtInFormula(): string | undefined {
    const { listing, sign, seen } = this;
    const first = listing.settings.inFormula && sign.isUsualSize ? seen.firstPage : undefined;
    return first && signOfCut(first, listing);
  }

  private *afterRemainingGuesses(
    last: ParsedPage | Failed,
    reason: string,
    hasMore: boolean,
  ): Waiting<SecondPage | PastTheEnd> {
    const further = yield* this.prober.run(true);
    if ('form' in further) return this.accepted(further, reason);
    return further.hasEnded && !hasMore ? { last } : this.fail(last, reason);
  }

  private accepted(found: SecondPage, reason: string): SecondPage | PastTheEnd {
    const { listing } = this;
    const { page, form } = found;
    if (listing.paging) fail(page, `The option "paging" finds no next page, but ${reason}. Try ${describeForm(form)}.`);
    if (listing.namesPage || !page.conventions.some(({ isArchive }) => isArchive)) return found;
    // Nobody sees a formula's warning.
    const warning = hasOlderEntries(listing, page.at.param);
    return listing.settings.inFormula ? fail(page, warning) : { last: page, warning };
  }

  private fail(last: ParsedPage | Failed, reason: string, advice = askForPaging(this.listing)): never {
    const { listing, prober, sign } = this;
    return fail(
      { outcome: answerOf(last) },
      `No next page was found, but ${reason}. These parameters were tried: ${prober.tried.join(', ')}. ${advice}${orIgnoreTotal(sign, listing)}`,
    );
  }

  /** The first page with one record fewer, if the server gives that. */
  private *shorterPage(): Waiting<ParsedPage | undefined> {
    const { size, listing } = this;
    const page = listing.size && size > 1 ? yield* this.vary({ [listing.size.param]: size - 1 }) : undefined;
    return page && page.entries.length < size ? page : undefined;
  }

  private *givesLongerPage(param: string): Waiting<boolean> {
    const page = yield* this.vary({ [param]: this.size + 1 });
    return page !== undefined && page.entries.length > this.size;
  }

  /** Whether the server gives further records for any of many names, sent at once. That shows no way to them. */
  private *findsMore(): Waiting<boolean> {
    const { size, listing, prober } = this;
    const longer = (names: string): Dictionary =>
      listing.size ? { [listing.size.param]: size + 1 } : this.each(names, size + 1);
    const later = prober.isStable && { ...this.each(PAGE_NAMES, 2), ...this.each(OFFSET_NAMES, size) };
    let page = yield* this.vary({ ...longer(prober.ignoresNames ? SIZE_NAMES : 'limit'), ...later });
    if (later && !page?.entries.length && prober.tried.length + 1 < MOST_GUESSES) {
      page = yield* this.vary(longer(page ? SIZE_NAMES : 'limit'));
    }
    if (!page?.entries.length) return false;
    if (resembles(page, yield* prober.firstPage())) return page.entries.length > size;
    return prober.isStable && this.seen.countIn(page) <= Math.min(1, page.entries.length - 1);
  }

  private each(names: string, value: number): Dictionary {
    const free = names.split(' ').filter((name) => !this.listing.sends(name));
    return Object.fromEntries(free.map((name) => [name, value]));
  }

  /** The first request with other parameters. A failure says nothing. */
  private *vary(parameters: Dictionary): Waiting<ParsedPage | undefined> {
    const { guesses = [] } = this.progress;
    if (!this.sign.isByLength || !this.listing.isSafe || guesses.length >= MOST_GUESSES) return undefined;
    const page = yield* this.fetcher.page({ param: '*', value: parameters }, this.progress, { isProbe: true });
    checkAnswered(page);
    return page.ok ? page : undefined;
  }
}
