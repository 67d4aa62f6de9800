import type { Dictionary } from '../data/values.js';
import type { BodyChecks, Reply } from '../http/reply.js';
import type { CheckVerdict, FetchOptions } from '../types/options.js';
import { usedUpAllowances } from './allowance.js';
import { type Failure, permanent } from './failure.js';
import { hintedRetryAt } from './hints.js';
import { holdsOnlyError, isGraphQlError, reportedError, speaksOfRateLimit } from './reported-error.js';
import { vendorsAt } from './vendors.js';

// Google says 50 MB, and not which megabyte it means.
const LARGEST_RESPONSE_BYTES = 50 * 1024 * 1024;
const SMALLEST_CUT_BYTES = 50_000_000;

// Not the offer that often comes with a refusal: "Upgrade today, from $9/month".
const LONG_PERIOD =
  /daily|monthly|(?<![$\u20ac\xa3][\d.,]{1,9} ?)(per|a|\/|this)[ _-]?(day|month)\b|(?<!upgrade[^.!]{0,30})today|tomorrow|next month|24[ -]hour/i;
const SHORT_PERIOD = /second|minute|hourly|(per|an|\/)[ _-]?(hour|sec|min)\b/i;
const ABOUT_REQUESTS = /request|call|quota|rate.?limit|api|usage/i;
const USED_UP = /exceed|reached|exhausted|used up/i;
// A longer body is a web page, which may hold any word.
const LONGEST_QUOTA_MESSAGE = 2000;
// An allowance that comes back sooner can be waited for, whatever it is called.
const SHORTEST_QUOTA_WAIT_MS = 360_000;

/** What the caller asks of a body. */
export interface Expectation extends BodyChecks, Pick<FetchOptions, 'expect'> {
  failureIn?: (reply: Reply, isAccepted: boolean) => Failure | undefined;
}

export interface ReplyContext extends Expectation, Pick<FetchOptions, 'retryStatuses'> {
  origin: string;
  hasIdempotencyKey: boolean;
}

function isRateLimit(reply: Reply, origin: string): boolean {
  const { status } = reply;
  if (status === 429 || status === 529) return true;
  if ([403, 413, 418, 420].includes(status) && reply.header('retry-after') !== undefined) return true;
  if (status === 403 && usedUpAllowances(reply).length > 0) return true;
  return (status === 400 || status === 403) && vendorsAt(origin).some((vendor) => vendor.isRateLimit?.(reply));
}

/** A text that also names a shorter period may mean either limit. */
const speaksOfDayOrMonth = (text: string): boolean => LONG_PERIOD.test(text) && !SHORT_PERIOD.test(text);

function spentAllowance(facts: Partial<Failure>): Failure {
  return permanent('quota', 'spent-credit', { ...facts, retryable: true, ends: 'account' });
}

/** Such as "Daily API request limit exceeded". */
function saysAllowanceIsSpent(reply: Reply, retryAt = Infinity): boolean {
  if (![402, 403, 429].includes(reply.status) || retryAt - reply.receivedAt < SHORTEST_QUOTA_WAIT_MS) return false;
  const text = reply.body.getContentText('UTF-8');
  if (text.length > LONGEST_QUOTA_MESSAGE || !speaksOfDayOrMonth(text)) return false;
  return reply.status === 429 || (ABOUT_REQUESTS.test(text) && USED_UP.test(text));
}

function shouldRetryHeader(reply: Reply): boolean | undefined {
  const word = (reply.header('x-should-retry') ?? reply.header('stripe-should-retry'))?.trim().toLowerCase();
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
}

function classifyStatus(reply: Reply, { origin, retryStatuses, hasIdempotencyKey }: ReplyContext): Failure {
  const { status } = reply;
  const retryAt = hintedRetryAt(reply, origin);
  if (status < 500 && vendorsAt(origin).some((vendor) => vendor.isSpent?.(reply))) return spentAllowance({ reply });
  if (saysAllowanceIsSpent(reply, retryAt)) return spentAllowance({ reply, retryAt });

  const refused = isRateLimit(reply, origin);
  // The server turned these away without acting, so even a write may go again.
  const turnedAway = refused || status === 408;
  const stillRunning = status === 409 && hasIdempotencyKey;
  const usuallyClears = turnedAway || status >= 500 || reply.header('retry-after') !== undefined;
  // Whoever lists 429 means rate limits, whichever status they come with.
  const listed = retryStatuses?.some((code) => code === status || (refused && code === 429)) ?? usuallyClears;
  const worthRetrying = listed || stillRunning;
  const retryable = usuallyClears || worthRetrying;
  const resend = turnedAway ? 'any' : 'safe';
  return {
    ...(refused ? { kind: 'rate-limit', reason: 'refused' } : { kind: 'http', reason: 'status' }),
    retryable,
    resend: worthRetrying ? resend : 'none',
    mayHaveActed: stillRunning || (status >= 500 && !refused),
    retryAt: retryable ? retryAt : undefined,
    reply,
  };
}

/** `check`, or a header of the server's, says that the request may go again whatever its status. */
function asRetryable(failure: Failure, reply: Reply, origin: string, seconds?: number): Failure {
  return {
    ...failure,
    retryable: true,
    resend: 'any',
    ends: undefined,
    retryAt: hintedRetryAt(reply, origin, seconds),
  };
}

/** A should-retry header overrides what a failing status usually means. */
function withShouldRetryHeader(failure: Failure, reply: Reply, origin: string): Failure {
  const word = shouldRetryHeader(reply);
  if (word === undefined) return failure;
  return word ? asRetryable(failure, reply, origin) : { ...failure, retryable: false, resend: 'none' };
}

/** For a status that is no failure, or that `check` has accepted. */
function classifyContent(reply: Reply, context: ReplyContext, isAccepted: boolean): Failure | undefined {
  const { origin, retryStatuses } = context;
  if (!isAccepted && retryStatuses?.includes(reply.status)) {
    const retryAt = hintedRetryAt(reply, origin);
    return { kind: 'http', reason: 'not-ready', retryable: true, resend: 'safe', mayHaveActed: true, retryAt, reply };
  }
  if (isCutOff(reply)) return permanent('invalid-response', 'too-large', { reply, mayHaveActed: true });
  const failure = classifyBody(reply, context, isAccepted);
  return failure?.kind === 'rate-limit' ? { ...failure, retryAt: hintedRetryAt(reply, origin) } : failure;
}

/** Classifies a response, given what the caller's `check` said of it. `undefined` is success. */
export function classifyReply(reply: Reply, verdict: CheckVerdict, context: ReplyContext): Failure | undefined {
  if (verdict === 'accept') return classifyContent(reply, context, true);
  const { origin } = context;
  const failing = reply.status >= 400 ? classifyStatus(reply, context) : undefined;
  if (!verdict) return failing ? withShouldRetryHeader(failing, reply, origin) : classifyContent(reply, context, false);
  if (verdict === 'fail' || verdict === 'stop') {
    const ends = verdict === 'stop' ? 'batch' : undefined;
    return permanent('invalid-response', 'check-fail', { reply, mayHaveActed: failing?.mayHaveActed ?? true, ends });
  }
  const failure = failing ?? permanent('invalid-response', 'check-retry', { reply });
  return asRetryable(failure, reply, origin, verdict === 'retry' ? undefined : verdict.retryAfterSeconds);
}

/** The platform may cut a body at its limit without a word. Content-Length is of no help if the body was compressed. */
function isCutOff(reply: Reply): boolean {
  const declared = Number(reply.header('content-length'));
  if (declared > LARGEST_RESPONSE_BYTES) return true;
  if (declared < SMALLEST_CUT_BYTES && !reply.header('content-encoding')) return false;
  const { length } = reply.bytesAsText();
  return length >= SMALLEST_CUT_BYTES && length !== declared;
}

/** Such as a health check's `"ok": false`, which is data to a caller who asks for it by name. */
function isLoneFlag(body: unknown): boolean {
  return /^(ok|success|status|errors)$/.test(Object.keys(body as object).join());
}

/** The failure for an error in the body of a successful response. */
export function failureReported(reply: Reply, error: Dictionary, mayHaveActed: boolean): Failure {
  const facts = { reply, mayHaveActed };
  if (!speaksOfRateLimit(error)) return permanent('invalid-response', 'reported-error', facts);
  if (speaksOfDayOrMonth(JSON.stringify(error))) return spentAllowance(facts);
  return { kind: 'rate-limit', reason: 'refused', retryable: true, resend: mayHaveActed ? 'safe' : 'any', ...facts };
}

/** For a caller who reads records: the body holds an error in their place, or a 202 holds nothing yet. */
function failureInPlaceOfData(reply: Reply, { lacksData, namesItsData }: Expectation): Failure | undefined {
  if (!lacksData) return undefined;
  const body = reply.report ?? reply.json();
  const error = reportedError(body);
  if (error) {
    const isOnlyError = holdsOnlyError(body);
    const isAskedFor = isOnlyError && namesItsData && isLoneFlag(body);
    // Data beside the error shows that a part of the request was carried out.
    const isPartial = !isOnlyError && isGraphQlError(body);
    const failsRequest = (isOnlyError && !isAskedFor) || isGraphQlError(body) || lacksData(reply);
    if (failsRequest) return failureReported(reply, error, isPartial || !speaksOfRateLimit(error));
  }
  const isNotReady = reply.status === 202 && lacksData(reply);
  return isNotReady ? permanent('invalid-response', 'not-ready', { reply, mayHaveActed: true }) : undefined;
}

/** Classifies the body of a successful response, from the network or the cache. */
export function classifyBody(reply: Reply, expectation: Expectation, isAccepted: boolean): Failure | undefined {
  const { expect, problemIn, failureIn } = expectation;
  const objection = failureIn?.(reply, isAccepted);
  if (objection) return objection;
  // Reading the body comes first, since it sets the reply's `report`.
  const detail = problemIn?.(reply);
  const failure = isAccepted ? undefined : failureInPlaceOfData(reply, expectation);
  if (failure) return failure;
  if (detail) return permanent('invalid-response', 'unreadable', { reply, mayHaveActed: true, detail });
  const isUnreadable = expect === 'json' && !reply.isBodiless() && reply.json() === undefined;
  return isUnreadable ? notJson(reply) : undefined;
}

export function notJson(reply: Reply): Failure {
  return permanent('invalid-response', 'not-json', { reply, mayHaveActed: reply.status < 400 || reply.status >= 500 });
}

// The platform translates its messages, so these patterns are only shortcuts: an unknown text is retried as usual.
const PERMISSION = /script\.external_request|permission.* to call UrlFetchApp|UrlFetchApp\.fetch\w* を呼び出す権限/;
const A_DAY = /\b(?:day|d[ií]a|dag|dnia|ngày|hari|Tag|giorno|aujourd.hui)\b|日|天|하루|день|روز/;
const INVALID =
  /Invalid argument|Login information disallowed|Attribute provided with|Limit Exceeded|Límite excedido|Limite dépassée|超過上限|URLFetch (?:URL|POST|Header)/;

/** Classifies an exception from `UrlFetchApp`, as if it had been thrown for one request alone. */
export function classifyException(exception: string): Failure {
  // The caller's URL may hold any word.
  const words = exception.replace(/https?:\/\/(?!www\.googleapis\.com\/auth\/)\S*/gi, '');
  const transient = { exception, retryable: true };
  if (/Utilities\.sleep|in a short time/.test(words)) {
    return { kind: 'rate-limit', reason: 'short-time-limit', resend: 'any', mayHaveActed: false, ...transient };
  }
  if (words.includes('urlfetch') && A_DAY.test(words)) {
    return permanent('quota', 'daily-quota', { ...transient, ends: 'batch' });
  }
  if (PERMISSION.test(words)) return permanent('invalid-request', 'no-permission', { exception, ends: 'batch' });
  if (/whitelisted|allowlisted/.test(words)) return permanent('invalid-request', 'not-allowlisted', { exception });
  if (INVALID.test(words)) return permanent('invalid-request', 'unsendable', { exception });

  // Nothing says whether such a request reached the server.
  const unknownOutcome = { resend: 'safe', mayHaveActed: true, ...transient } as const;
  return /Bandwidth quota|帯域幅/.test(words)
    ? { kind: 'rate-limit', reason: 'bandwidth-limit', ...unknownOutcome }
    : { kind: 'network', reason: 'unreachable', ...unknownOutcome };
}
