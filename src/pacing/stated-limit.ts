import type { FetchOptions } from '../types/options.js';

type RateLimit = NonNullable<FetchOptions['rateLimit']>;

/**
 * Keeps to the caller's `rateLimit`. A request counts from when its answer came, since it may have reached the server
 * at any time until then.
 */
export class StatedLimit {
  private readonly answerTimes = new Map<string, number[]>();

  /** When one more request may go to the origin, after `ahead` others in the same wave. */
  readyAt(origin: string, { requests, perSeconds }: RateLimit, ahead: number): number {
    if (ahead >= requests) return Infinity;
    const times = this.answerTimes.get(origin) ?? [];
    return (times[times.length + ahead - requests] ?? -Infinity) + perSeconds * 1000;
  }

  record(origin: string, now: number): void {
    const times = this.answerTimes.get(origin) ?? [];
    times.push(now);
    this.answerTimes.set(origin, times);
  }
}
