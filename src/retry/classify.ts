import type { Reply } from '../http/reply.js';
import type { CheckVerdict, FetchOptions } from '../types/options.js';
import { usedUpAllowances } from './allowance.js';
import { saysCreditIsSpent, saysRateLimit } from './error-bodies.js';
import { type Failure, permanent } from './failure.js';
import { hintedRetryAt } from './hints.js';

const LARGEST_RESPONSE_BYTES = 50 * 1024 * 1024;

export interface Circumstances extends Pick<FetchOptions, 'retryStatuses' | 'expect'> {
  origin: string;
  hasIdempotencyKey: boolean;
}

function isRateLimit(reply: Reply): boolean {
  if (reply.status !== 403) return reply.status === 429 || reply.status === 529;
  return reply.header('retry-after') !== undefined || usedUpAllowances(reply).length > 0 || saysRateLimit(reply);
}

function isTransient(status: number): boolean {
  return status === 408 || status >= 500;
}

function serverSaysRetry(reply: Reply): boolean | undefined {
  const word = (reply.header('x-should-retry') ?? reply.header('stripe-should-retry'))?.trim().toLowerCase();
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
}

function classifyStatus(reply: Reply, { origin, retryStatuses, hasIdempotencyKey }: Circumstances): Failure {
  const { status } = reply;
  if (status < 500 && saysCreditIsSpent(reply)) {
    return permanent('quota', 'spent-credit', { reply, retryable: true, ends: 'account' });
  }
  const refused = isRateLimit(reply);
  const stillRunning = status === 409 && hasIdempotencyKey;
  const usuallyClears = refused || isTransient(status);
  // Whoever lists 429 means rate limits, whichever status they come with.
  const listed = retryStatuses?.some((code) => code === status || (refused && code === 429)) ?? usuallyClears;
  // The server turned these away without acting, so even a write may go again.
  const turnedAway = refused || status === 408;
  const worthRetrying = listed || stillRunning;
  return {
    kind: refused ? 'rate-limit' : 'http',
    reason: refused ? 'refused' : 'status',
    retryable: usuallyClears || worthRetrying,
    resend: worthRetrying ? (turnedAway ? 'any' : 'safe') : 'none',
    mayHaveActed: stillRunning || (status >= 500 && !refused),
    retryAt: usuallyClears || worthRetrying ? hintedRetryAt(reply, origin) : undefined,
    reply,
  };
}

/** Someone who knows better than the status says that the request may go again. */
function retryOnTheirWord(failure: Failure, reply: Reply, origin: string, seconds?: number): Failure {
  return {
    ...failure,
    retryable: true,
    resend: 'any',
    ends: undefined,
    retryAt: hintedRetryAt(reply, origin, seconds),
  };
}

/** Judges a response. `undefined` is success. */
export function classifyReply(reply: Reply, verdict: CheckVerdict, circumstances: Circumstances): Failure | undefined {
  const { origin } = circumstances;
  const failing = reply.status >= 400 ? classifyStatus(reply, circumstances) : undefined;
  const invalid = { reply, mayHaveActed: failing?.mayHaveActed ?? true };
  if (verdict === 'fail' || verdict === 'stop') {
    return permanent('invalid-response', 'check-fail', { ...invalid, ends: verdict === 'stop' ? 'batch' : undefined });
  }
  if (verdict && verdict !== 'accept') {
    const failure = failing ?? permanent('invalid-response', 'check-retry', { reply });
    return retryOnTheirWord(failure, reply, origin, verdict === 'retry' ? undefined : verdict.retryAfterSeconds);
  }
  if (failing && verdict !== 'accept') {
    const word = serverSaysRetry(reply);
    if (word === undefined) return failing;
    return word ? retryOnTheirWord(failing, reply, origin) : { ...failing, retryable: false, resend: 'none' };
  }
  // The platform may cut such a body without a word.
  if (Number(reply.header('content-length')) > LARGEST_RESPONSE_BYTES) {
    return permanent('invalid-response', 'too-large', invalid);
  }
  return meetsExpectation(reply, circumstances.expect) ? undefined : permanent('invalid-response', 'not-json', invalid);
}

export function meetsExpectation(reply: Reply, expect: FetchOptions['expect']): boolean {
  return expect !== 'json' || reply.isBodiless() || reply.json() !== undefined;
}
