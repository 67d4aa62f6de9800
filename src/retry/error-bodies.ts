import { EVERY, type Step, valueAt } from '../data/path.js';
import type { Reply } from '../http/reply.js';
import { durationAsMs, readNumber, secondsAsMs } from './durations.js';

// What well-known APIs say in the body of a failure.

function valuesAt(reply: Reply, ...path: Step[]): unknown[] {
  const body = reply.json();
  // Google's streaming endpoints wrap the error in an array.
  return [valueAt(Array.isArray(body) ? body[0] : body, path) ?? []].flat();
}

function says(reply: Reply, words: RegExp, ...path: Step[]): boolean {
  return valuesAt(reply, ...path).some((value) => typeof value === 'string' && words.test(value));
}

/** Waiting does not help today: OpenAI's credit, or the daily allowance at Google, Salesforce or HubSpot. */
export function saysCreditIsSpent(reply: Reply): boolean {
  return (
    says(reply, /^insufficient_quota$/, 'error', 'code') ||
    says(reply, /^insufficient_quota$/, 'error', 'type') ||
    says(reply, /^(dailyLimit|quota)Exceeded$/, 'error', 'errors', EVERY, 'reason') ||
    says(reply, /^REQUEST_LIMIT_EXCEEDED$/, 'errorCode') ||
    says(reply, /^DAILY$/, 'policyName')
  );
}

/** Google's and GitHub's rate limits, which come with status 403. */
export function saysRateLimit(reply: Reply): boolean {
  return (
    says(reply, /^(userR|r)ateLimitExceeded$/, 'error', 'errors', EVERY, 'reason') ||
    says(reply, /rate limit exceeded|secondary rate limit/i, 'message')
  );
}

function shopifyWaitMs(reply: Reply): number | undefined {
  const cost = (...path: Step[]): number => readNumber(valuesAt(reply, 'extensions', 'cost', ...path)[0]) ?? Number.NaN;
  const missingPoints = cost('requestedQueryCost') - cost('throttleStatus', 'currentlyAvailable');
  const seconds = missingPoints / cost('throttleStatus', 'restoreRate');
  return Number.isFinite(seconds) ? seconds * 1000 : undefined;
}

/** The waits that Google, Discord, Telegram and Shopify put in the body. */
export function waitsInBody(reply: Reply): (number | undefined)[] {
  return [
    ...valuesAt(reply, 'error', 'details', EVERY, 'retryDelay').map(durationAsMs),
    ...valuesAt(reply, 'retry_after').map(secondsAsMs),
    ...valuesAt(reply, 'parameters', 'retry_after').map(secondsAsMs),
    shopifyWaitMs(reply),
  ];
}

/** The waits that GitHub and Airtable give only in their manuals. */
export function documentedWaitMs(reply: Reply, origin: string): number | undefined {
  if (says(reply, /secondary rate limit/i, 'message')) return 60_000;
  return origin === 'https://api.airtable.com' && reply.status === 429 ? 30_000 : undefined;
}

/** What an API, GraphQL for one, says went wrong in spite of status 200. */
export function reportedError(body: unknown): unknown {
  return valueAt(body, ['errors', 0]) || valueAt(body, ['error']);
}
