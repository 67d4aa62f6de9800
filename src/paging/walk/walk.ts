import type { Found } from '../../data/path.js';
import { type Failed, failedAs, type Succeeded } from '../../errors/outcome.js';
import { isHome } from '../../http/url.js';
import { noTimeLeft } from '../../retry/failure.js';
import { describeFinding, mayBeShort, orIgnoreTotal } from '../advice.js';
import { answerOf, BadPage, fail, type ParsedPage } from '../answer/page.js';
import { hasEmptyPointer, pointersIn } from '../answer/pointers.js';
import { checkIsWhole, recordsOf } from '../answer/read-page.js';
import { checkInnerLists } from '../answer/trouble.js';
import { isFull, pagesLeft, type Shortfall, shortfall } from '../count.js';
import { writeCursor } from '../cursors/cursor.js';
import { largerFirstPage } from '../detect/larger-pages.js';
import { failAtFirstPage, planProbes } from '../detect/plan-probes.js';
import type { PastTheEnd } from '../detect/second-page.js';
import type { Fetcher, Waiting } from '../fetcher.js';
import type { Listing } from '../listing.js';
import { isEndedByCaller, paginatorFor, paginatorOf } from '../paginators/index.js';
import type { LatestPage } from '../paginators/paginator.js';
import type { Progress } from '../progress.js';
import { Seen } from '../seen.js';
import { progressAfter } from './advance.js';
import { Recovery } from './moved.js';
import { type ArrivedPage, arrivalOf, NextPage } from './next-page.js';

/** A filter can leave many pages in a row empty. */
const MOST_EMPTY_PAGES = 30;
/** With no total, this many requests may land past the end. */
const MOST_WITHOUT_TOTAL = 50;

/** A page of a listing. */
export interface WalkedPage {
  ok: true;
  outcome: Succeeded;
  /** API keys in them are not hidden yet. */
  records: Found[];
  /** Resumes after this page. `null` only at the end. */
  cursor: string | null;
  /** From 1, counted across resumes. */
  number: number;
  total?: number;
  /** Where a total shows it. */
  pagesLeft?: number;
  /** The pages that are left come several at a time. */
  isSideBySide: boolean;
  /** False for an answer that holds nothing but a status, or nothing at all. */
  hasList: boolean;
  /** On the last page: a sentence on why the listing may be short. Whoever reads the listing logs it. */
  warning?: string;
}

interface WalkContext {
  /** How many pages this listing may ask for ahead. */
  room(): number;
  log(line: string | undefined): void;
}

/** How a listing goes on after a page, or how it ends there. */
interface Continuation {
  next?: Pick<Progress, 'at' | 'form' | 'guesses' | 'sign'>;
  recovered?: Found[];
  warning?: string;
}

/** One listing being read. It gives requests to its fetcher, and pauses until they are answered. */
export class Walk {
  private readonly seen: Seen;

  constructor(
    private fetcher: Fetcher,
    private progress: Progress,
    private readonly context: WalkContext,
  ) {
    this.seen = new Seen(progress);
  }

  private get listing(): Listing {
    return this.fetcher.listing;
  }

  /** The pages in order, then perhaps a failure. It yields nothing while it waits for an answer. */
  *pages(): Generator<WalkedPage | Failed | undefined> {
    try {
      for (let wanted = this.listing.maxPages - 1; wanted >= 0; wanted--) {
        const { fetcher, seen, progress } = this;
        const arrival = yield* progress.count === 0 ? this.firstPage() : new NextPage(fetcher, seen).after(progress);
        const page = yield* 'last' in arrival ? this.pastTheEnd(arrival) : this.take(arrival, wanted);
        yield page;
        if (page.cursor === null) return;
      }
    } catch (error) {
      if (!(error instanceof BadPage)) throw error;
      yield this.withPageNumber(error.failed);
    } finally {
      this.fetcher.discard();
    }
  }

  private *firstPage(): Waiting<ArrivedPage> {
    const { progress } = this;
    const answer = yield* this.fetcher.page({}, progress);
    const larger = answer.ok ? yield* largerFirstPage(answer, this.fetcher, progress) : undefined;
    if (larger) this.fetcher = this.fetcher.for(larger.listing);
    const { fetcher, listing } = this;
    const page = yield* paginatorOf(listing).firstPage(larger?.page ?? answer, fetcher, progress);
    if (!page.ok) throw new BadPage(page);
    checkIsWhole(page, listing);
    return arrivalOf(page, progress);
  }

  private *pastTheEnd({ last, isRepeat, warning }: PastTheEnd): Waiting<WalkedPage> {
    const { progress, listing } = this;
    const outcome = answerOf(last);
    if (progress.guesses) this.context.log(describeFinding(listing, undefined, progress.items));
    const isStated = last.ok && isRepeat && progress.previous?.ending !== 'total';
    const records = yield* this.finish(outcome, isStated ? last : undefined, progress);
    const number = progress.count + 1;
    return { ok: true, outcome, records, cursor: null, number, isSideBySide: false, hasList: true, warning };
  }

  /** `wanted` is how many pages the caller may ask for after this one. */
  private *take(arrival: ArrivedPage, wanted: number): Waiting<WalkedPage> {
    const { listing, seen, progress: before } = this;
    const { page, entries } = arrival;
    const records = recordsOf(page, entries, listing, before.count === 0);
    const after = progressAfter(arrival, seen, listing);
    seen.add(page, arrival.ids);
    const { next, recovered, warning } = yield* this.continuationOf(page, records, entries.length === 0, after, wanted);
    if (!next?.guesses && (before.count === 0 || before.guesses)) {
      this.context.log(describeFinding(listing, next?.form ?? after.form, after.items));
    }
    this.progress = { ...after, ...next };
    return {
      ok: true,
      outcome: page.outcome,
      records: recovered?.length ? [...records, ...recovered] : records,
      cursor: next ? writeCursor(this.progress, listing) : null,
      number: after.count,
      total: page.total?.value,
      pagesLeft: next ? pagesLeft(page, after, listing) : 0,
      isSideBySide: next !== undefined && this.fetchAhead(page, Math.min(this.context.room(), wanted)),
      hasList: page.hasList || after.count > 1,
      warning,
    };
  }

  private *continuationOf(
    page: ParsedPage,
    records: Found[],
    isEmpty: boolean,
    after: Progress,
    wanted: number,
  ): Waiting<Continuation> {
    const { listing } = this;
    const latest = { page, items: records.map(({ value }) => value), isEmpty, after };
    if (isEndedByCaller(listing)) {
      const at = paginatorOf(listing).next(latest);
      return { next: at && { at } };
    }
    checkInnerLists(page, records);
    try {
      return yield* this.checkedContinuation(latest);
    } catch (error) {
      // A caller who stops here by `maxPages` has not asked for the rest, so the error waits until they resume.
      const isStopping = wanted === 0 && after.count > 1 && !isEmpty;
      if (error instanceof BadPage && isStopping) return { next: { at: page.at } };
      throw error;
    }
  }

  private *checkedContinuation(latest: LatestPage): Waiting<Continuation> {
    const { listing } = this;
    const { page, after } = latest;
    const form = listing.paging ? undefined : (after.form ?? pointersIn(page, listing)[0]?.link);
    const paginator = paginatorOf(listing, form);
    const at = paginator.next(latest);
    if (at && (after.empties ?? 0) >= MOST_EMPTY_PAGES) {
      const advice = 'If a field tells the end, name it as "more" in "paging".';
      fail(page, `${after.empties} pages in a row were empty, and each led to another. ${advice}`);
    }
    if (at) return { next: { at, form } };
    if (after.count > 1 || paginator.counts) return { recovered: yield* this.finish(page.outcome, page, after) };
    const { sign, guesses } = planProbes(page, after, listing);
    if (guesses.length > 0) return { next: { at: {}, guesses, sign } };
    return { warning: sign?.isUsualSize ? mayBeShort(listing, page.entries.length) : undefined };
  }

  /** Every ending comes here. Gives the records that had moved out of sight, and throws if any are still missing. */
  private *finish(outcome: Succeeded, page: ParsedPage | undefined, progress: Progress): Waiting<Found[]> {
    const { listing } = this;
    const recovery = new Recovery(this.fetcher, this.seen, progress);
    yield* recovery.run(outcome);
    const short = shortfall(page ?? {}, recovery.progress, listing) ?? (page && this.otherPointerIn(page, progress));
    if (!short) return recovery.records;
    if (page && progress.count <= 1) failAtFirstPage(page, short, listing);
    const advice = 'The API may cap its listings: ask for fewer records at a time.';
    return fail(
      { outcome },
      `No next page can be reached, but ${short.text}. ${advice}${orIgnoreTotal(short, listing)}`,
    );
  }

  /** A full page that lacks the pointer that was followed, and has another. */
  private otherPointerIn(page: ParsedPage, after: Progress): Shortfall | undefined {
    const { listing } = this;
    const statesEnd = page.flag || hasEmptyPointer(page) || pagesLeft(page, after, listing) === 0;
    if (statesEnd || !isFull(page, after, listing)) return undefined;
    const isStuck = paginatorOf(listing, after.form).positionAfter(page) === undefined;
    const other = isStuck && pointersIn(page, listing).find(({ saysNext }) => saysNext);
    return other ? { text: `${other.where} points to a next page` } : undefined;
  }

  /**
   * Asks for up to `most` numbered pages ahead: as far as a total shows, or else as many again as have come. Gives
   * whether the rest of the listing can be fetched that way.
   */
  private fetchAhead(page: ParsedPage, most: number): boolean {
    const { listing, progress } = this;
    const { at, size, count, guesses, form } = progress;
    if (!listing.settings.sideBySide || !listing.isSafe) return false;
    if (guesses) return guesses.some((guess) => paginatorFor(guess.form, listing).counterAt(guess.at, progress));
    const paginator = paginatorOf(listing, form);
    const left = pagesLeft(page, progress, listing);
    const counter = paginator.counterAt(at, progress);
    if (!counter || (left === undefined && !paginator.counts)) return false;
    if (page.entries.length !== size) return true;
    // A last page that is full will be tested with one more request.
    const willTest = !!paginator.counts && !page.flag && page.total !== undefined && page.total.value % size === 0;
    const length = left === undefined ? Math.min(count, MOST_WITHOUT_TOTAL) : left + Number(willTest);
    this.fetcher.prefetch(counter, Math.min(length, most), progress);
    return true;
  }

  /** Adds where in the listing a failure came. */
  private withPageNumber(failed: Failed): Failed {
    const { request } = failed;
    const { count, reached } = this.progress;
    if (count === 0) return failed;
    // The server has answered earlier pages, so an only attempt that the deadline cut short means that time ran out.
    const wasCut = failed.failure.reason === 'cut-at-deadline' && failed.attempts === 1;
    const failure = wasCut ? { ...noTimeLeft(), mayHaveActed: failed.failure.mayHaveActed } : failed.failure;
    const { origin } = this.listing.firstUrl;
    const isKeyless = !isHome(request.first.url.origin, origin) && [400, 401, 403].includes(failure.reply?.status ?? 0);
    const records = reached === 1 ? '1 record' : `${reached} records`;
    const sentences = [
      failure.detail,
      `This was page ${count + 1}${reached === undefined ? '' : `, after ${records}`}.`,
      isKeyless && `The API key was withheld, since the link to it leads away from ${origin}.`,
    ];
    return failedAs(failed, { ...failure, detail: sentences.filter(Boolean).join(' ') });
  }
}
