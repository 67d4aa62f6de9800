/** A request as the server sees it. Each redirect that the platform follows is a request of its own. */
export interface ServedRequest {
  url: string;
  /** In upper case. */
  method: string;
  origin: string;
  path: string;
  /** Decoded. A repeated name gives an array. */
  query: Record<string, string | string[]>;
  /** With lower-case names. */
  headers: Record<string, string>;
  /** As UTF-8 text; empty when there is none. */
  body: string;
  /** The parsed body, if it is JSON. */
  json: unknown;
  /** What the script passed to `UrlFetchApp`. */
  params: Record<string, unknown>;
  /** When it arrived, in milliseconds since the simulator's start. */
  time: number;
  /** When it arrived, in epoch milliseconds. */
  now: number;
  /** Set once the server has answered. */
  status?: number;
}

export interface ResponseAnswer {
  /** Default 200. */
  status?: number;
  /** An array repeats the header. `Date` is added from the clock unless given; `null` leaves a header out. */
  headers?: Record<string, string | string[] | null>;
  body?: string | Uint8Array | number[];
  /** Sent as the body, with the type `application/json`. */
  json?: unknown;
  /** Replaces `latency.request`, and varies as it does. */
  latencyMs?: number;
}

export interface ThrowingAnswer {
  /** The message that `UrlFetchApp` throws. `<url>` in it becomes the request's URL. */
  throws: string;
  /** Replaces `latency.request`, and varies as it does. */
  latencyMs?: number;
}

/** An error thrown here stops the script and fails the test: the script never sees it. */
export type AnswerFunction = (request: ServedRequest) => Answer;

/** A number is a status with no body, and a string is a 200 with that text. */
export type Answer = number | string | ResponseAnswer | ThrowingAnswer | AnswerFunction;

export interface RateLimit {
  requests: number;
  perSeconds: number;
  /** `'window'` (default): fixed windows that open at the simulator's start. `'bucket'`: a token bucket. */
  algorithm?: 'window' | 'bucket';
  /** The size of the bucket. Default `requests`. */
  burst?: number;
  /**
   * `'retry-after'` (default): whole seconds, on a 429 only. `'ratelimit'`: that, and the IETF `RateLimit` and
   * `RateLimit-Policy` on every response. `'none'`: a bare 429.
   */
  headers?: 'retry-after' | 'ratelimit' | 'none';
}
