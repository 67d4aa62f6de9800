import { parsePath, valueAt } from '../../data/path.js';
import { describeValue, isMissing } from '../../data/values.js';
import type { Failed } from '../../errors/outcome.js';
import { isHome, pairName, pairValue, resolveUrl, type UrlParts } from '../../http/url.js';
import { withDefaultPairs } from '../../request/address.js';
import { fail, type ParsedPage, statusOf } from '../answer/page.js';
import { hasEmptyPointer, isEnd, linkOf } from '../answer/pointers.js';
import { isFull, shortfall } from '../count.js';
import type { Fetcher, Waiting } from '../fetcher.js';
import type { Listing } from '../listing.js';
import { OFFSET, PAGE_NUMBER, plainName, wholeNumber } from '../names.js';
import { type Position, type Progress, placeOf } from '../progress.js';
import { type LatestPage, Paginator, type PositionCounter } from './paginator.js';

// The forms in which each answer points to the next page: by a link, by a cursor, or by its last record.

/** A link that only counts up never ends, so the listing stops after this many empty pages. */
const MOST_EMPTY_NUMBERS = 3;
const PAGE_TOKEN = /cursor|token|after|before|marker|pageinfo|since/;

/** The value at a path. Of what a filter picks, such as a link by its relation, the first. */
function pointerAt(path: string, { body }: ParsedPage): unknown {
  const steps = parsePath(path);
  const value = valueAt(body, steps);
  return steps.some((step) => typeof step === 'object') ? (value as unknown[] | undefined)?.[0] : value;
}

export function resolveLink(link: unknown, page: ParsedPage): UrlParts {
  const { url } = page.outcome;
  // Some APIs give only the parameters to change.
  if (typeof link === 'string' && link.startsWith('&')) {
    return withDefaultPairs({ ...url, pairs: link.slice(1).split('&') }, url.pairs);
  }
  const resolved = typeof link === 'string' ? resolveUrl(link, url) : undefined;
  if (!resolved) return fail(page, `The next page's address is ${describeValue(link)} that is no HTTP URL.`);
  // A server behind a proxy often links to itself with http://.
  return isHome(url.origin, resolved.origin) ? { ...resolved, origin: url.origin } : resolved;
}

/** The one page number or offset among these pairs, unless a token stands beside it. */
function countingPair(pairs: string[]): { index: number; value: number; isPage: boolean } | undefined {
  const names = pairs.map((pair) => plainName(pairName(pair)));
  const [name, ...others] = names.filter((it) => PAGE_NUMBER.test(it) || OFFSET.test(it));
  const hasToken = names.some((it) => PAGE_TOKEN.test(it) && !/^(access|api|auth|token$)/.test(it));
  if (name === undefined || others.length > 0 || hasToken) return undefined;
  const index = names.indexOf(name);
  const value = wholeNumber(pairValue(pairs[index] as string));
  return value === undefined ? undefined : { index, value, isPage: PAGE_NUMBER.test(name) };
}

abstract class PointedPaginator extends Paginator {
  next({ page, isEmpty, after }: LatestPage): Position | undefined {
    const isShort = shortfall(page, after, this.listing) !== undefined;
    if (page.flag && !isShort) return undefined;
    const at = this.positionAfter(page);
    if (!at) return isShort ? this.countOn(page, after) : undefined;
    if (isEmpty && placeOf(at) === placeOf(page.at)) return undefined;
    if (isShort || page.entries.length > 0 || !after.empties) return at;
    const onlyCountsUp = after.empties >= MOST_EMPTY_NUMBERS && this.counterAt(at, after);
    return after.previous?.ending === 'total' || onlyCountsUp ? undefined : at;
  }

  /** Some APIs describe the listing only on its first page. A pointer that was just a number is then counted on. */
  private countOn(page: ParsedPage, after: Progress): Position | undefined {
    if (page.total || page.pageCount || hasEmptyPointer(page) || !isFull(page, after, this.listing)) return undefined;
    return this.counterAt(page.at, { ...after, reached: (after.reached ?? 0) - page.entries.length })?.(1);
  }

  /** A link or a cursor may be just a number. */
  override counterAt(at: Position, { size = 0, count, reached = count * size }: Progress): PositionCounter | undefined {
    const { url } = at;
    const counting = countingPair(url?.pairs ?? [`${at.param}=${wholeNumber(at.value)}`]);
    // Some APIs put an id in a parameter named offset.
    if (!counting || (!counting.isPage && Math.abs(counting.value - reached) > 1)) return undefined;
    return (pages) => {
      const number = counting.value + (counting.isPage ? pages : Math.max(pages * size, -reached));
      if (!url) return { ...at, value: typeof at.value === 'string' ? `${number}` : number };
      const pairs = url.pairs.map((pair, index) =>
        index === counting.index ? pair.replace(/\d+$/, `${number}`) : pair,
      );
      return { url: { ...url, pairs } };
    };
  }

  /** DocuSign's links start at the API's root rather than the host's. */
  override *laterPage(fetcher: Fetcher, before: Progress): Waiting<ParsedPage | Failed> {
    const page = yield* fetcher.page(before.at, before);
    const { url } = before.at;
    const { origin, path } = this.listing.firstUrl;
    const mayLackRoot = url?.origin === origin && url.path !== path && path.endsWith(url.path);
    if (page.ok || statusOf(page) !== 404 || !mayLackRoot) return page;
    return yield* fetcher.page({ url: { ...url, path } }, before);
  }

  /** A repeated page that points somewhere new is going round in a circle. */
  protected override mayHaveStrayed(page: ParsedPage, before: Progress): boolean {
    const next = this.positionAfter(page);
    return next !== undefined && placeOf(next) !== placeOf(page.at) && !this.counterAt(page.at, before);
  }
}

export class LinkPaginator extends PointedPaginator {
  override pointerIn({ outcome }: ParsedPage): unknown {
    return outcome.reply.header('link');
  }

  positionAfter(page: ParsedPage): Position | undefined {
    const link = linkOf(page);
    if (link === null) fail(page, 'Its Link header is malformed.');
    return link ? { url: resolveLink(link, page) } : undefined;
  }
}

export class HeaderPaginator extends PointedPaginator {
  constructor(
    listing: Listing,
    private readonly form: { header: string; param?: string },
  ) {
    super(listing);
  }

  override pointerIn({ outcome }: ParsedPage): unknown {
    return outcome.reply.header(this.form.header)?.trim();
  }

  positionAfter(page: ParsedPage): Position | undefined {
    const { param } = this.form;
    const value = this.pointerIn(page);
    if (isEnd(value, page)) return undefined;
    return param ? { param, value } : { url: resolveLink(value, page) };
  }
}

export class NextUrlPaginator extends PointedPaginator {
  constructor(
    listing: Listing,
    private readonly path: string,
  ) {
    super(listing);
  }

  override pointerIn(page: ParsedPage): unknown {
    return pointerAt(this.path, page);
  }

  positionAfter(page: ParsedPage): Position | undefined {
    const link = this.pointerIn(page);
    if (isEnd(link, page)) return undefined;
    const url = resolveLink(link, page);
    // Confluence's links come with a base, and are relative to it although they start with a slash.
    const { path } = page.outcome.url;
    const hasBase = page.fields.some(({ name, parent }) => name === 'base' && parent === 'links');
    const isUnderBase = hasBase && /^\/[^/]/.test(`${link}`) && path.endsWith(url.path);
    return { url: isUnderBase ? { ...url, path } : url };
  }
}

export class CursorPaginator extends PointedPaginator {
  constructor(
    listing: Listing,
    protected readonly form: { cursor: string; param: string },
  ) {
    super(listing);
  }

  override pointerIn(page: ParsedPage): unknown {
    return pointerAt(this.form.cursor, page);
  }

  positionAfter(page: ParsedPage): Position | undefined {
    const value = this.pointerIn(page);
    return isEnd(value, page) ? undefined : { param: this.form.param, value };
  }
}

export class LastRecordPaginator extends CursorPaginator {
  override readonly sendsLastRecord = true;

  /** A cursor of 0 is the end, but an id of 0 is an id. */
  override positionAfter(page: ParsedPage): Position | undefined {
    const value = this.pointerIn(page);
    return isMissing(value) ? undefined : { param: this.form.param, value };
  }

  /** A guessed id that the API reads as a time gives other records once, and then the same again. */
  protected override mayHaveStrayed(page: ParsedPage, before: Progress): boolean {
    return (before.count === 2 && !this.listing.paging) || super.mayHaveStrayed(page, before);
  }
}
