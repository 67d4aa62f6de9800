import { describeValue, isDictionary } from '../data/values.js';
import { drain, RequestLoop } from '../engine/loop.js';
import { errorOf, responseOf } from '../errors/fetch-error.js';
import { summarize } from '../errors/message.js';
import { failedAs, type Outcome } from '../errors/outcome.js';
import { warn } from '../platform/log.js';
import { type Layer, prepareRequest, type Request } from '../request/prepare.js';
import { StoredKeys } from '../request/stored-keys.js';
import { checkOptions } from '../request/validate.js';
import type { FetchOptions, FetchRequest } from '../types/options.js';
import type { FetchError, FetchResult } from '../types/results.js';

function prepareMember(member: unknown, index: number, defaults: Layer[]): Request {
  try {
    if (typeof member === 'string') return { ...prepareRequest(member, defaults, {}), index };
    if (!isDictionary(member) || typeof member.url !== 'string') {
      throw new TypeError(`A request is a URL or { url, ...options }; got ${describeValue(member)} without a URL.`);
    }
    if (member.concurrency !== undefined) throw new TypeError('The option "concurrency" belongs to the whole batch.');
    return { ...prepareRequest(member.url, defaults, checkOptions(member)), index };
  } catch (error) {
    throw new TypeError(`requests[${index}]: ${(error as Error).message}`);
  }
}

/**
 * Each `onGiveUp` hears once, of the first failure among its requests, and of one that was sent if there is one.
 * Failures that nobody listens for get one line in the log, since a batch does not throw.
 */
function reportFailures(outcomes: (Outcome | undefined)[]): void {
  const failed = outcomes.flatMap((outcome) => (outcome?.failure ? failedAs(outcome, outcome.failure) : []));
  failed.sort((a, b) => Math.sign(b.attempts) - Math.sign(a.attempts));
  const told = new Set<unknown>();
  for (const one of failed) {
    const { options, secrets } = one.request;
    if (!options.onGiveUp || told.has(options.onGiveUp)) continue;
    told.add(options.onGiveUp);
    try {
      options.onGiveUp(errorOf(one));
    } catch (error) {
      // Every result is finished by now, and throwing would lose them all.
      warn(`fetchAllWithRetry: onGiveUp threw ${secrets.scrub(String(error))}`);
    }
  }
  const unheard = failed.filter(({ request }) => !request.options.onGiveUp);
  const [first] = unheard;
  if (!first) return;
  warn(
    `fetchAllWithRetry: ${unheard.length} of ${outcomes.length} requests failed. requests[${first.request.index}]: ${summarize(first)}`,
  );
}

export function fetchMany(
  defaults: FetchOptions[],
  requests: readonly FetchRequest[],
  options?: FetchOptions,
): FetchResult[] {
  if (!Array.isArray(requests)) {
    throw new TypeError(
      `The requests must be an array of URLs or { url, ...options }; got ${describeValue(requests)}.`,
    );
  }
  const layers = [{ storedKeys: new StoredKeys() }, ...defaults, checkOptions(options)];
  const prepared = Array.from(requests, (member, index) => prepareMember(member, index, layers));
  const loop = new RequestLoop({ concurrency: prepared[0]?.options.concurrency });
  const outcomes = new Map<Request, Outcome>();
  let thrown: unknown;
  loop.add(prepared);
  try {
    drain(loop, (outcome) => outcomes.set(outcome.request, outcome));
  } catch (error) {
    // It came from a function of the caller's, and becomes the error of all that are unfinished.
    thrown = error;
    // Its message may quote any request's key, so only the results hold it.
    warn(
      `fetchAllWithRetry: a function of yours threw. The results of ${prepared.length - outcomes.size} unfinished requests hold its error.`,
    );
  }
  const inOrder = prepared.map((request) => outcomes.get(request));
  reportFailures(inOrder);
  return inOrder.map((outcome) => {
    if (outcome?.ok) return { ok: true, response: responseOf(outcome) };
    return { ok: false, error: outcome ? errorOf(outcome) : (thrown as FetchError) };
  });
}
