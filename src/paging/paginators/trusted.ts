import { type Dictionary, isDictionary } from '../../data/values.js';
import { responseOf } from '../../errors/fetch-error.js';
import { isHome, pairName } from '../../http/url.js';
import { queryPairs, withDefaultPairs } from '../../request/address.js';
import * as is from '../../request/rules.js';
import { checkOptions, FETCH_RULES } from '../../request/validate.js';
import type { FetchOptions } from '../../types/options.js';
import type { PagingFunction } from '../../types/pages.js';
import type { ParsedPage } from '../answer/page.js';
import type { Listing } from '../listing.js';
import { type Position, placeOf } from '../progress.js';
import { type LatestPage, Paginator } from './paginator.js';
import { resolveLink } from './pointed.js';

// The forms in which the caller decides where the listing ends.

export class SinglePage extends Paginator {
  override readonly isTrusted = true;

  positionAfter(): undefined {
    return undefined;
  }

  next(_latest: LatestPage): Position | undefined {
    return undefined;
  }

  override endsAtFailure(): undefined {
    return undefined;
  }
}

export class FunctionPaginator extends SinglePage {
  constructor(
    listing: Listing,
    private readonly paging: PagingFunction,
  ) {
    super(listing);
  }

  override next({ page, items, isEmpty, after }: LatestPage): Position | undefined {
    const { paging } = this;
    const given = paging({ response: responseOf(page.outcome), items, number: after.count });
    if (!given) return undefined;
    const at = this.positionOf(given, page);
    return isEmpty && placeOf(at) === placeOf(page.at) ? undefined : at;
  }

  private positionOf(given: unknown, page: ParsedPage): Position {
    if (!isDictionary(given)) is.reject('paging', 'a function that returns options, or nothing', given);
    const { query: queryRule, json, payload, method, contentType, headers } = FETCH_RULES;
    const rules = { url: is.text, query: queryRule, json, payload, method, contentType, headers };
    const { url, query = {}, ...options } = checkOptions<FetchOptions & { url?: string }>(given, rules);
    if (typeof options.headers === 'function') {
      is.reject('paging', 'a function that returns plain headers', options.headers);
    }
    const { firstUrl } = this.listing;
    const target = url === undefined ? firstUrl : resolveLink(url, page);
    const inherited = isHome(target.origin, firstUrl.origin) ? withDefaultPairs(target, firstUrl.pairs) : target;
    const pairs = [...inherited.pairs.filter((pair) => !(pairName(pair) in query)), ...queryPairs(query)];
    return { url: { ...target, pairs }, options: options as Dictionary };
  }
}
