import { reportedError } from '../retry/error-bodies.js';
import type { FetchError, FetchResponse, RetryEvent } from '../types/results.js';
import { advise, type Facts, summarize } from './message.js';
import { excerpt, scrub } from './scrub.js';

export interface ErrorSource extends Omit<Facts, 'quote'> {
  history: RetryEvent[];
  secrets: string[];
  response: FetchResponse | undefined;
}

const factsByError = new WeakMap<object, Facts>();

/** What one of our errors was made from. Any other thrown value gives `undefined`. */
export function factsOf(error: unknown): Facts | undefined {
  return factsByError.get(error as object);
}

export function createFetchError(source: ErrorSource): FetchError {
  const { failure, attempts, history, maybeApplied, secrets, response } = source;
  const { kind, retryable, retryAt, reply, exception } = failure;
  // A detail says what matters of the body, unless the body has an error of its own to tell.
  const body = !failure.detail || reportedError(reply?.json()) ? reply?.body.getContentText('UTF-8') : undefined;
  const facts: Facts = {
    ...source,
    failure: { ...failure, detail: failure.detail && scrub(failure.detail, reply ? secrets : []) },
    quote: excerpt(exception ?? body ?? '', secrets),
  };
  const error = new Error(`${summarize(facts)} ${advise(facts)}`.trim()) as FetchError;
  Object.assign(error, { name: 'FetchError', kind, attempts, history, retryable, maybeApplied });
  if (reply) error.status = reply.status;
  if (retryAt !== undefined) error.retryAt = new Date(retryAt);
  if (exception !== undefined) error.cause = scrub(exception, secrets);
  Object.defineProperty(error, 'message', { enumerable: true });
  Object.defineProperty(error, 'response', { value: response, writable: true, configurable: true });
  factsByError.set(error, facts);
  return error;
}
