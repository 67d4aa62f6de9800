// A job runs again and again, and each run would pay anew for finding the limit. So the likeliest models are kept
// in the cache.

import { CacheStore, LONGEST_CACHE_SECONDS } from '../../platform/cache-store.js';
import { now } from '../../platform/clock.js';
import { createEstimate, hasMetLimit } from '../estimator/estimate.js';
import type { Model } from '../estimator/model.js';
import { pacelessModels } from '../estimator/priors.js';
import type { Stalls } from '../estimator/stall.js';
import type { Limiter } from '../limiter.js';
import { fromEntry, toEntry } from './stored.js';

interface Remembered {
  models: Model[];
  last: Stalls['last'];
}

const MOST_KEPT = 40;
// The chance that the limit has gone since the last run.
const LIFTED_SINCE = 0.002;

/** A write takes time, so this changes only with each refusal and each doubling of the requests sent. */
function gistOf(limiter: Limiter): string {
  const { estimate } = limiter;
  if (!estimate || !hasMetLimit(limiter)) return '';
  const { sent, accepted } = estimate.logs;
  const refused = sent.length - accepted.length;
  // A limit that no run has met for hours must expire, since it may have been raised.
  return refused > 0 ? `${refused} ${Math.round(Math.log2(sent.length))}` : 'unconfirmed';
}

/** Starts a limiter that has met no limit from what the last run knew. Gives a function that stores any change. */
export function recallLimit(limiter: Limiter, account: string): () => void {
  const store = new CacheStore(undefined);
  const key = `fwr:limit:${account}`;
  const stored = fromEntry<Remembered>(store.read([key])[key]);
  const known = stored?.models ?? [];
  if (known.length > 0) {
    const paceless = pacelessModels().map((model) => ({ ...model, weight: LIFTED_SINCE }));
    limiter.estimate ??= createEstimate(limiter.log, [...paceless, ...known], { last: stored?.last });
    limiter.estimate.answeredAt ||= now();
  }
  let saved = gistOf(limiter);
  return () => {
    const [gist, { estimate }] = [gistOf(limiter), limiter];
    if (gist === saved || !estimate) return;
    saved = gist;
    const models = estimate.models.filter(({ counter }) => gist && counter).sort((a, b) => b.weight - a.weight);
    const remembered: Remembered = { models: models.slice(0, MOST_KEPT), last: estimate.stalls.last };
    store.write({ [key]: toEntry(remembered) }, LONGEST_CACHE_SECONDS);
  };
}
