import { parsePath, valueAt, withValueAt } from '../data/path.js';
import { type Dictionary, isDictionary, isMissing } from '../data/values.js';
import { headerValue } from '../http/headers.js';
import { credentialPairs, isCredentialName } from '../http/secrets.js';
import { decodeComponent, formatUrl, isHome, pairName, pairValue, type UrlParts } from '../http/url.js';
import { type Query, queryPairs, withDefaultPairs } from '../request/address.js';
import { defaultsFor, mergeQueries } from '../request/layers.js';
import { prepareLoneRequest, type Request } from '../request/prepare.js';
import { reject } from '../request/rules.js';
import type { FetchOptions } from '../types/options.js';
import type { Paging } from '../types/pages.js';
import { type Position, unsealUrl } from './cursor.js';

const BODIES = ['json', 'payload'] as const;

function without(fields: unknown, isDropped: (name: string, value: unknown) => boolean): unknown {
  return isDictionary(fields)
    ? Object.fromEntries(Object.entries(fields).filter((field) => !isDropped(...field)))
    : fields;
}

/** The parameter that a form of paging sets, if it sets one. */
function parameterOf(paging: Paging): string | undefined {
  if (typeof paging !== 'object' || 'nextUrl' in paging) return undefined;
  if ('param' in paging) return paging.param;
  return 'page' in paging ? paging.page : paging.offset;
}

/** Turns positions in a paged listing into requests. */
export class Listing {
  readonly first: Request;
  private readonly parameter: string | undefined;
  /** What a next link gets even if it lacks it: the `query` option, and keys that were written into the URL. */
  private readonly carried: string[];

  constructor(
    private readonly url: string,
    private readonly defaults: FetchOptions[],
    private readonly own: FetchOptions,
    readonly paging: Paging,
  ) {
    this.first = prepareLoneRequest(url, defaults, own);
    this.parameter = parameterOf(paging);
    const { origin, pairs } = this.firstUrl;
    const fromOptions = queryPairs(mergeQueries([...defaultsFor(origin, defaults), own])).map(pairName);
    const keys = credentialPairs(pairs);
    this.carried = pairs.filter((pair) => fromOptions.includes(pairName(pair)) || keys.includes(pair));
  }

  get firstUrl(): UrlParts {
    return this.first.first.url;
  }

  /** The page number or offset that the first request holds, if any. */
  startingNumber(): number | undefined {
    const { parameter = '' } = this;
    const { json } = this.first.options;
    const pair = this.firstUrl.pairs.find((candidate) => pairName(candidate) === parameter);
    const value = json === undefined ? pair && decodeComponent(pairValue(pair)) : valueAt(json, parsePath(parameter));
    if (isMissing(value) || value === '') return undefined;
    return /^\d+$/.test(String(value)) ? Number(value) : reject(parameter, 'a whole number, to page by it', value);
  }

  requestAt({ value, url, options = {} }: Position): Request {
    if (value !== undefined) return prepareLoneRequest(this.url, this.defaults, this.withParameter(value));
    if (!url) return this.first;

    const next = unsealUrl(url, this.firstUrl);
    const atHome = isHome(next.origin, this.firstUrl.origin);
    const isComplete = !atHome || typeof this.paging === 'function';
    const address = isComplete ? next : withDefaultPairs(next, this.carried);
    // The query is in the address by now, and headers go only where the first request's went.
    const inherited = { ...this.first.options, baseUrl: undefined, query: undefined, cache: this.first.cache };
    const headers = atHome ? this.first.headers : undefined;
    const own = { ...options };
    for (const body of BODIES) {
      if (!atHome) inherited[body] = without(inherited[body], isCredentialName) as Dictionary;
      else if (isDictionary(own[body])) own[body] = { ...this.bodyKeys(body), ...own[body] };
    }
    return prepareLoneRequest(formatUrl(address), [{ ...inherited, headers }], own);
  }

  /** A position without the credentials that a paging function repeated. `requestAt` takes them from the first request. */
  storable(position: Position): Position {
    if (!position.options) return position;
    const options = { ...position.options };
    const firstHeaders = this.first.headers();
    const isRepeated = (name: string, value: unknown): boolean => {
      const first = headerValue(firstHeaders, name.toLowerCase());
      return (
        /^(authorization|cookie)$/i.test(name) || first === value || (first !== undefined && isCredentialName(name))
      );
    };
    options.headers &&= without(options.headers, isRepeated);
    for (const body of BODIES) {
      options[body] &&= without(options[body], (name, value) => this.bodyKeys(body)[name] === value);
    }
    return { ...position, options };
  }

  private bodyKeys(body: (typeof BODIES)[number]): Dictionary {
    const keys = without(this.first.options[body], (name) => !isCredentialName(name));
    return isDictionary(keys) ? keys : {};
  }

  private withParameter(value: unknown): FetchOptions {
    const { parameter = '', own } = this;
    const { json } = this.first.options;
    if (json !== undefined) return { ...own, json: withValueAt(json, parsePath(parameter), value) };
    const written = typeof value === 'object' ? JSON.stringify(value) : value;
    return { ...own, query: { ...own.query, [parameter]: written } as Query };
  }
}
