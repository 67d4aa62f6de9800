// Whose fault a failure is. The limiter, the waits and the jobs all go by this one verdict.

import { type Failure, isGoogleThrottle, isOverload, isRefusal } from './failure.js';
import { reportedError } from './reported-error.js';

const SPEAKS_OF_A_KEY = /api.?key|access.?(key|token)|credential|unauthori[sz]ed|authenticat|invalid_auth/i;
const ERROR_LENGTH = 300;

/**
 * `pace`: the request came too soon, or too late. `request`: other requests are not affected. `server`: every request of the
 * account may meet the same.
 */
export type Fault = 'pace' | 'request' | 'server';

/** What the account's other requests show about a failure. What is left out is not known to be so. */
export interface Evidence {
  /** How often this request had failed before. */
  earlierFailures?: number;
  /** Some request has succeeded with these credentials. */
  hasSucceeded?: boolean;
  /** More new requests passed beside this attempt than requests failed, or another execution's did. */
  othersPass?: boolean;
  /** Another request has passed since this one was first sent. */
  othersHavePassed?: boolean;
  /** The new requests beside it all passed, or there are new ones to try and no retry has ever passed. */
  onlyRetriesFail?: boolean;
  /** The API had answered many requests in the minute before it began to fail. */
  followsBusyMinute?: boolean;
  /** The refusals so far fit a rate limit. */
  hasMetLimit?: boolean;
  /** Paths like this one have been refused however long they waited. */
  isOnRefusedPath?: boolean;
}

/** nginx and others answer 503 where a rate limit is met. */
function mayBeRateLimit(failure: Failure, { followsBusyMinute = false }: Evidence): boolean {
  return isRefusal(failure) || (failure.reply?.status === 503 && failure.retryAt === undefined && followsBusyMinute);
}

/** Some APIs reject an API key with status 400, or even 200. */
function speaksOfKey({ reply, retryable, reason }: Failure): boolean {
  if (!reply || retryable) return false;
  const error = reportedError(reply.report ?? reply.json());
  // Under a status of success, the rest of a body is data.
  const isBodyAnError = reply.status >= 300 || reason === 'reported-error';
  const text = error ? JSON.stringify(error) : isBodyAnError ? reply.body.getContentText('UTF-8') : '';
  return SPEAKS_OF_A_KEY.test(text.slice(0, ERROR_LENGTH).replace(/https?:\S*/g, ''));
}

/** For the failures that say nothing of how much the server can take. */
function faultByKind(failure: Failure, { hasSucceeded }: Evidence): Fault {
  const { kind, reason, reply, ends } = failure;
  const status = reason === 'status' ? reply?.status : undefined;
  if (kind === 'quota' || kind === 'deadline' || reason === 'paused' || isGoogleThrottle(failure)) return 'pace';
  if (ends || status === 401 || speaksOfKey(failure)) return 'server';
  const mayBeTheKey = status === 402 || status === 403 || reason === 'not-allowlisted';
  return mayBeTheKey && !hasSucceeded ? 'server' : 'request';
}

export function faultOf(failure: Failure, evidence: Evidence): Fault {
  if (!isOverload(failure)) return faultByKind(failure, evidence);
  const { earlierFailures = 0, othersPass, othersHavePassed, onlyRetriesFail, hasMetLimit, isOnRefusedPath } = evidence;
  if (earlierFailures > 0 && onlyRetriesFail) return 'request';
  if (!mayBeRateLimit(failure, evidence)) return earlierFailures > 0 && othersHavePassed ? 'request' : 'server';
  // Under a limit, any request can be unlucky several times.
  const failsAlone = earlierFailures > 1 && othersPass && !hasMetLimit;
  return failsAlone || (isOnRefusedPath && failure.retryAt === undefined) ? 'request' : 'pace';
}
