import { type Dictionary, isDictionary, isMissing } from '../data/values.js';
import { isSecretName } from '../http/secret-names.js';
import { decodedValue, formatUrl, isHome, pairName, type UrlParts } from '../http/url.js';
import { withDefaultPairs } from '../request/address.js';
import { type Layer, prepareLoneRequest, type Request } from '../request/prepare.js';
import { reject } from '../request/rules.js';
import type { Paging } from '../types/pages.js';
import type { FormatOptions } from '../types/table.js';
import { ASKED_SIZE, isOffset, PAGE_NUMBER, plainName, wholeNumber } from './names.js';
import { type ListingOptions, splitUrlOptions } from './options.js';
import { type Parameter, parametersOf, withParameter } from './parameter.js';
import type { Form, PageSize, Position } from './progress.js';

export const BODIES = ['json', 'payload'] as const;

/** No secrets, but an API that wants one of these on the first page wants it on all. */
const NAMES_THE_CALLER = /^(k|sid|app|login|user(name|_?id)?|client_?id)$/i;

export interface ListingSource {
  url: string;
  defaults?: Layer[];
  options: ListingOptions;
  resumeFrom?: string | null;
}

export interface ListingSettings {
  /** Numbered pages and offsets are fetched ahead, several at a time. */
  sideBySide?: boolean;
  /** A list of lists whose first row is names becomes records with those names. */
  findsHeader?: boolean;
  /** Errors name the formula's arguments, since it has no options. */
  inFormula?: boolean;
}

export function without(fields: unknown, isDropped: (name: string) => boolean): unknown {
  return isDictionary(fields)
    ? Object.fromEntries(Object.entries(fields).filter(([name]) => !isDropped(name)))
    : fields;
}

function sizeAmong(parameters: Parameter[]): Listing['size'] {
  const sizes = parameters.filter(({ name, value }) => ASKED_SIZE.test(name) && wholeNumber(value));
  const size = sizes.find(({ name }) => /limit|page/.test(name)) ?? sizes[0];
  return size && { ...size, value: Number(size.value) };
}

function isCursor({ name, value }: Parameter): boolean {
  if (/^(\*|-1|0|null|undefined|true|\d{4}-\d\d.*|)$/.test(`${value}`)) return false;
  if (name === 'offset') return wholeNumber(value) === undefined;
  return /cursor(mark)?$|^(page|next|skip|continuation)token$|^((starting)?after|marker)$/.test(name);
}

/** A listing as the caller described it. It turns positions into requests. */
export class Listing {
  readonly first: Request;
  readonly parameters: Parameter[];
  /** Unset when it is to be found. */
  readonly paging: Exclude<Paging, object> | Form | Extract<Paging, CallableFunction> | undefined;
  readonly more: string | undefined;
  readonly items: string | undefined;
  readonly maxPages: number;
  readonly formats: FormatOptions;
  readonly ignoresTotals: boolean;
  /** An answer that admits trouble still gives its records. */
  readonly acceptsPartial: boolean;
  /** The page size that the first request asks for. */
  readonly size: (Parameter & PageSize) | undefined;
  private readonly own: Layer;
  /** The API keys in the first URL's query. */
  private readonly keys: string[];

  constructor(
    private readonly source: ListingSource,
    readonly settings: ListingSettings,
    /** A larger page size than the caller's request would get. */
    readonly enlargedTo?: PageSize,
  ) {
    const { paging, items, maxPages = Infinity, total, format, charset, headerRow, ...own } = source.options;
    const inUrl = splitUrlOptions(`${source.url}`).options;
    const isOnlyFlag = typeof paging === 'object' && Object.keys(paging).join() === 'more';
    const form = isOnlyFlag ? undefined : (paging as Listing['paging']);
    this.paging = form ?? inUrl.paging;
    this.more = (typeof paging === 'object' && paging.more) || undefined;
    this.items = items;
    this.maxPages = maxPages;
    this.formats = {
      format: format ?? inUrl.format,
      charset: charset ?? inUrl.charset,
      headerRow: headerRow ?? inUrl.headerRow,
    };
    this.ignoresTotals = total === false || inUrl.total === 'false';
    this.acceptsPartial = inUrl.partial === 'accept';
    // A client's cache could mix pages of different ages.
    this.own = { cache: false, ...own };
    if (enlargedTo) {
      const given = prepareLoneRequest(source.url, source.defaults ?? [], this.own);
      this.own = withParameter(given, this.own, enlargedTo.param, enlargedTo.value);
    }
    this.first = prepareLoneRequest(source.url, source.defaults ?? [], this.own);
    this.parameters = parametersOf(this.first);
    this.size = sizeAmong(this.parameters);
    const namingCaller = this.firstUrl.pairs.filter((pair) => NAMES_THE_CALLER.test(pairName(pair)));
    this.keys = [...new Set([...this.first.secrets.pairs, ...namingCaller])];
  }

  get firstUrl(): UrlParts {
    return this.first.first.url;
  }

  /** The words that end the URL's path, which often name the records. */
  get nouns(): string[] {
    const segments = this.firstUrl.path.split('/').map((segment) => segment.replace(/\.(json|xml)$/, ''));
    const last = segments.filter((segment) => !/^(search|list|all|query|get|\d*)$/i.test(segment)).pop() ?? '';
    return [last, ...last.split(/[.:_-]/)].map(plainName);
  }

  /** Whether a request that the caller did not ask for can do no harm. */
  get isSafe(): boolean {
    const { isUnsafe, first, options } = this.first;
    return options.idempotent === true || !(isUnsafe || /put|delete/.test(first.method));
  }

  /** Whether the first request holds a page number or an offset. */
  get namesPage(): boolean {
    return this.parameters.some(
      (given) => wholeNumber(given.value) !== undefined && (PAGE_NUMBER.test(given.name) || isOffset(given)),
    );
  }

  /** How many records the first request passes over, with pages of this size. Unknown if it starts from a cursor. */
  skipped(size: number): number | undefined {
    const { parameters } = this;
    if (parameters.some(isCursor)) return undefined;
    const page = wholeNumber(parameters.find(({ name }) => PAGE_NUMBER.test(name))?.value) ?? 0;
    const offset = wholeNumber(parameters.find(isOffset)?.value) ?? 0;
    return offset > 1 ? offset : Math.max(page - 1, 0) * size;
  }

  withPageSize(size: PageSize | undefined): Listing {
    return size ? new Listing(this.source, this.settings, size) : this;
  }

  sends(param: string): boolean {
    return this.parameters.some((given) => given.param === param);
  }

  /** The page number or offset that the first request holds, if any. */
  startingNumber(param: string): number | undefined {
    const { value } = this.parameters.find((given) => given.param === param) ?? {};
    if (isMissing(value) || value === '') return undefined;
    return wholeNumber(value) ?? reject(param, 'a whole number, to page by it', value);
  }

  /** `reading` checks the body. A position with `options` is a whole request of the caller's, so nothing is added to its URL. */
  requestAt({ param, value, url, options }: Position, reading: Layer): Request {
    const later = { ...reading, firstPage: this.first.secrets };
    if (url) return this.requestFor(options ? url : this.withKeys(url), { ...options, ...later });
    const own = param === undefined ? this.own : withParameter(this.first, this.own, param, value);
    return prepareLoneRequest(this.source.url, this.source.defaults ?? [], { ...own, ...later });
  }

  private requestFor(url: UrlParts, own: Layer): Request {
    const { options, cache, headers } = this.first;
    const atHome = isHome(url.origin, this.firstUrl.origin);
    // The query is in the address by now, and headers go only where the first request's went.
    const { auth, baseUrl, query, headers: _, ...rest } = options;
    const inherited: Layer = { ...rest, cache };
    for (const body of atHome ? [] : BODIES) inherited[body] = without(inherited[body], isSecretName) as Dictionary;
    const layers = atHome ? [{ auth }, { headers }, inherited] : [inherited];
    return prepareLoneRequest(formatUrl(atHome ? url : this.withoutKeys(url)), layers, own);
  }

  /** A link to the API's own origin gets back the API keys that it lacks. */
  private withKeys(url: UrlParts): UrlParts {
    return isHome(url.origin, this.firstUrl.origin) ? withDefaultPairs(url, this.keys) : url;
  }

  /** Another origin gets no API keys, even if the link echoed them. */
  private withoutKeys(url: UrlParts): UrlParts {
    const withheld = this.first.secrets.pairs.map(decodedValue);
    return { ...url, pairs: url.pairs.filter((pair) => !withheld.includes(decodedValue(pair))) };
  }
}
