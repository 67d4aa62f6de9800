import type { Failed } from '../../errors/outcome.js';
import { isNoSuchPage, isRefused, type ParsedPage, statusOf } from '../answer/page.js';
import type { Fetcher, Waiting } from '../fetcher.js';
import type { Listing } from '../listing.js';
import type { Position, Progress } from '../progress.js';
import type { Seen } from '../seen.js';

/** Gives the position so many pages on, or back, from a page number or an offset. */
export type PositionCounter = (pages: number) => Position;

/** What is known of a page that has come, with it counted in. */
export interface LatestPage {
  page: ParsedPage;
  /** The records that it gave. */
  items: unknown[];
  /** It brought no new entry. */
  isEmpty: boolean;
  after: Progress;
}

/** A form of paging: how to reach the next page, and how it shows the end. `before` is the progress without a page. */
export abstract class Paginator {
  /** The caller decides where the listing ends, so neither its count nor its overlaps are checked. */
  readonly isTrusted: boolean = false;
  /** It sends a value of the last record. The API may count that record in, or take the value for something else. */
  readonly sendsLastRecord: boolean = false;
  /** Set if it counts in a parameter. It then needs no pointer, so pages can be asked for ahead even with no total. */
  readonly counts?: 'pages' | 'records';
  /** The parameter that it counts in. */
  readonly countingParam?: string;

  constructor(protected readonly listing: Listing) {}

  /** Where this form leads from a page, whether or not the listing has ended there. */
  abstract positionAfter(page: ParsedPage): Position | undefined;

  /** Where to go after a page. Nothing at the end. */
  abstract next(latest: LatestPage): Position | undefined;

  /** The header or field that points on, as it is. */
  pointerIn(_page: ParsedPage): unknown {
    return undefined;
  }

  /** Set where `at` is a page number or an offset, so that other positions can be worked out from it. */
  counterAt(_at: Position, _before: Progress): PositionCounter | undefined {
    return undefined;
  }

  /** The listing's first page, given the answer to the caller's own request. */
  // biome-ignore lint/correctness/useYield: most forms need no further request
  *firstPage(answer: ParsedPage | Failed, _fetcher: Fetcher, _start: Progress): Waiting<ParsedPage | Failed> {
    return answer;
  }

  /** The page that `before` leads to. */
  *laterPage(fetcher: Fetcher, before: Progress): Waiting<ParsedPage | Failed> {
    return yield* fetcher.page(before.at, before);
  }

  /** Another position for the second page, where this one shows that the API counts in another way. */
  // biome-ignore lint/correctness/useYield: most forms need no further request
  *correction(_page: ParsedPage, _fetcher: Fetcher, _seen: Seen, _before: Progress): Waiting<Position | undefined> {
    return undefined;
  }

  /** Whether a failure is only the API's way to say that the page before was the last. */
  endsAtFailure(failed: Failed, before: Progress): 'surely' | 'probably' | undefined {
    const ending = before.previous?.ending;
    // The request only tested a total that was reached. Some servers break on a page past their last.
    if (ending === 'total' && this.counts && statusOf(failed) === 500) return 'probably';
    if (!ending || !isRefused(failed)) return undefined;
    // A position that we worked out may well be past the end. One that the API gave should exist.
    const isOurs = this.sendsLastRecord || this.counterAt(before.at, before) !== undefined;
    const isEnd =
      ending === 'short' ? isOurs && isNoSuchPage(failed) : isOurs || isNoSuchPage(failed) || statusOf(failed) < 300;
    return isEnd ? 'surely' : undefined;
  }

  /** Whether a page that came before shows the end. Many APIs answer any higher number with their last page. */
  endsAtRepeat(page: ParsedPage, before: Progress, repeated: 'previous' | 'earlier'): boolean {
    const { previous, count } = before;
    if (this.isTrusted) return false;
    // The same ids with other values may be other records.
    const isLastAgain = repeated === 'previous' && count > 1 && (!previous || previous.digest === page.digest);
    return previous?.ending !== undefined || (isLastAgain && !this.mayHaveStrayed(page, before));
  }

  /** Whether the page before may have come again because this form went wrong, and not because it was the last. */
  protected mayHaveStrayed(_page: ParsedPage, _before: Progress): boolean {
    return false;
  }
}
