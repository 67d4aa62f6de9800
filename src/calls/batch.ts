import { describeValue, isDictionary } from '../data/values.js';
import type { Outcome } from '../engine/results.js';
import { runRequests } from '../engine/run.js';
import { scrub } from '../errors/scrub.js';
import { warn } from '../platform/log.js';
import { prepareRequest, type Request } from '../request/prepare.js';
import { checkOptions } from '../request/validate.js';
import type { FetchOptions, FetchRequest } from '../types/options.js';
import type { FetchResult } from '../types/results.js';

function prepareMember(member: unknown, index: number, defaults: FetchOptions[]): Request {
  try {
    if (typeof member === 'string') return prepareRequest(member, defaults, {});
    if (!isDictionary(member) || typeof member.url !== 'string') {
      throw new TypeError(`A request is a URL or { url, ...options }; got ${describeValue(member)} without a URL.`);
    }
    const { url, ...own } = member;
    if (own.concurrency !== undefined) throw new TypeError('The option "concurrency" belongs to the whole batch.');
    return prepareRequest(url, defaults, checkOptions(own));
  } catch (error) {
    throw new TypeError(`requests[${index}]: ${(error as Error).message}`);
  }
}

/** Each `onGiveUp` hears once, of the first failure among its requests, and of one that was sent if there is one. */
function reportGiveUps(outcomes: Outcome[]): void {
  const told = new Set<unknown>();
  const failed = outcomes.filter(({ gaveUp }) => gaveUp);
  for (const { task, gaveUp } of [...failed.filter(({ task }) => task.attempts > 0), ...failed]) {
    const { onGiveUp } = task.request.options;
    if (!onGiveUp || !gaveUp || told.has(onGiveUp)) continue;
    told.add(onGiveUp);
    try {
      onGiveUp(gaveUp);
    } catch (error) {
      // Every result is finished by now, and throwing would lose them all.
      warn(`fetchAllWithRetry: onGiveUp threw ${scrub(String(error), task.secrets())}`);
    }
  }
}

export function fetchMany(defaults: FetchOptions[], requests: FetchRequest[], options?: FetchOptions): FetchResult[] {
  if (!Array.isArray(requests)) {
    throw new TypeError(
      `The requests must be an array of URLs or { url, ...options }; got ${describeValue(requests)}.`,
    );
  }
  const layers = [...defaults, checkOptions(options)];
  const prepared = Array.from(requests, (member, index) => prepareMember(member, index, layers));
  const outcomes = runRequests(prepared, { concurrency: prepared[0]?.options.concurrency });
  reportGiveUps(outcomes);
  return outcomes.map(({ result }) => result);
}
