import type { FetchOptions } from './options.js';
import type { FetchResponse } from './results.js';

// biome-ignore lint/suspicious/noExplicitAny: as with JSON.parse, the caller knows the shape
export type AnyRecord = any;

export interface Page<Item = AnyRecord> {
  response: FetchResponse;
  /** The page's records. */
  items: Item[];
  /** Pass it as `resumeFrom` to go on after this page, in a later execution too. `null` only at the end. */
  nextCursor: string | null;
}

/** What a paging function changes for the next request. `query` and `headers` merge over the first request's. */
export type NextRequest = Pick<FetchOptions, 'query' | 'json' | 'method' | 'contentType'> & {
  url?: string;
  headers?: Record<string, string>;
  payload?: string | Record<string, string>;
};

/**
 * How to reach the next page. A parameter goes into the query, or is a path into the `json` body where there is one.
 * `page` starts at 1 and `offset` at 0, unless the first request sets them.
 * A function returns the next request's options, or nothing at the end. It must keep no state of its own, since a
 * listing may resume in another execution: count with the page's `number`, from 1.
 */
export type Paging =
  | 'link'
  | 'none'
  | { nextUrl: string }
  | { cursor: string; param: string }
  | { page: string }
  | { offset: string }
  | ((page: Omit<Page, 'nextCursor'> & { number: number }) => NextRequest | null | undefined | false);

export interface PageOptions extends FetchOptions {
  /** Required, since a wrong guess would cut a listing silently. */
  paging: Paging;
  /** Path to the page's records, such as `data.items`. Default: the body. */
  items?: string;
  /** An earlier page's `nextCursor`. */
  resumeFrom?: string | null;
  /** Stops quietly after so many pages. */
  maxPages?: number;
}
