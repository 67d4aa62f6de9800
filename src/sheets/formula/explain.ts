import { factsOf } from '../../errors/fetch-error.js';
import { advise, type Facts, summarize } from '../../errors/message.js';
import type { UrlParts } from '../../http/url.js';
import { hostOf } from './stored-keys.js';

function adviceForCell(facts: Facts, url: UrlParts): string {
  const { reason, reply, retryAt, retryable } = facts.failure;
  if (reason === 'no-time') return 'A formula has 30 seconds: give each one fewer URLs.';
  if (reason === 'status' && (reply?.status === 401 || reply?.status === 403)) {
    if (url.origin.startsWith('http:')) return 'Stored keys are sent only to URLs that start with https://.';
    return `The API's key is missing or refused. It goes under Extensions > Apps Script > Project Settings > Script properties, named like "${hostOf(url)} header Authorization".`;
  }
  const again = retryable && (retryAt !== undefined || reason === 'status');
  return `${advise(facts)}${again ? ' To fetch again, change the refresh argument.' : ''}`;
}

/** An error's message for someone who sees only a formula. */
export function explain(error: unknown, url: UrlParts | undefined): string {
  const facts = factsOf(error);
  return facts && url ? `${summarize(facts)} ${adviceForCell(facts, url)}`.trim() : (error as Error).message;
}
