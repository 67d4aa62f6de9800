import type { Answer, AnswerFunction, RateLimit } from '../types/http.js';
import { resolveAnswer } from './servers.js';

interface Verdict {
  allowed: boolean;
  remaining: number;
  /** Until more requests are allowed. */
  resetMs: number;
}

type Limiter = (time: number) => Verdict;

/** An answer for `serve` that gives `answer` within the limit, and 429 beyond it. Refusals use up no allowance. */
export function rateLimited(limit: RateLimit, answer: Answer = 200): AnswerFunction {
  const { requests, perSeconds, algorithm = 'window', headers: style = 'retry-after' } = limit;
  if (!(requests > 0 && perSeconds > 0)) throw new TypeError('rateLimited needs "requests" and "perSeconds" above 0.');
  const admit = algorithm === 'bucket' ? tokenBucket(limit) : fixedWindow(limit);
  return (request) => {
    const { allowed, remaining, resetMs } = admit(request.time);
    const seconds = Math.ceil(resetMs / 1000);
    const announced = style === 'ratelimit' && {
      RateLimit: `"default";r=${remaining};t=${seconds}`,
      'RateLimit-Policy': `"default";q=${requests};w=${perSeconds}`,
    };
    if (!allowed) {
      return { status: 429, headers: { ...announced, 'Retry-After': style === 'none' ? null : String(seconds) } };
    }
    const resolved = resolveAnswer(answer, request);
    return 'throws' in resolved ? resolved : { ...resolved, headers: { ...announced, ...resolved.headers } };
  };
}

function fixedWindow({ requests, perSeconds }: RateLimit): Limiter {
  const windowMs = perSeconds * 1000;
  let closesAt = 0;
  let used = 0;
  return (time) => {
    if (time >= closesAt) {
      closesAt = (Math.floor(time / windowMs) + 1) * windowMs;
      used = 0;
    }
    const allowed = used < requests;
    if (allowed) used++;
    return { allowed, remaining: requests - used, resetMs: closesAt - time };
  };
}

function tokenBucket({ requests, perSeconds, burst = requests }: RateLimit): Limiter {
  // Counted in units of which each millisecond adds `requests`, so that no rounding builds up.
  const token = perSeconds * 1000;
  let level = burst * token;
  let filledAt = 0;
  return (time) => {
    level = Math.min(burst * token, level + (time - filledAt) * requests);
    filledAt = time;
    const allowed = level >= token;
    if (allowed) level -= token;
    return { allowed, remaining: Math.floor(level / token), resetMs: (token - (level % token)) / requests };
  };
}
