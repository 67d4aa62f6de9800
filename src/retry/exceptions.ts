import { type Failure, permanent } from './failure.js';

// The platform translates its messages, so these patterns are only shortcuts: an unknown text is retried as usual.
const PERMISSION = /script\.external_request|permission.* to call UrlFetchApp|UrlFetchApp\.fetch\w* を呼び出す権限/;
const A_DAY = /\b(?:day|d[ií]a|dag|dnia|ngày|hari|Tag|giorno|aujourd.hui)\b|日|天|하루|день|روز/;
const INVALID =
  /Invalid argument|Login information disallowed|Attribute provided with|Limit Exceeded|Límite excedido|Limite dépassée|超過上限|URLFetch (?:URL|POST|Header)/;

/** Classifies an exception from `UrlFetchApp`, as if it had been thrown for one request alone. */
export function classifyException(exception: string): Failure {
  // The caller's URL may hold any word.
  const words = exception.replace(/https?:\/\/(?!www\.googleapis\.com\/auth\/)\S*/gi, '');
  const transient = { exception, retryable: true };
  if (/Utilities\.sleep|in a short time/.test(words)) {
    return { kind: 'rate-limit', reason: 'short-time-limit', resend: 'any', mayHaveActed: false, ...transient };
  }
  if (words.includes('urlfetch') && A_DAY.test(words)) {
    return permanent('quota', 'daily-quota', { ...transient, ends: 'batch' });
  }
  if (PERMISSION.test(words)) return permanent('invalid-request', 'no-permission', { exception, ends: 'batch' });
  if (/whitelisted|allowlisted/.test(words)) return permanent('invalid-request', 'not-allowlisted', { exception });
  if (INVALID.test(words)) return permanent('invalid-request', 'unsendable', { exception });

  // Nothing says whether such a request reached the server.
  const unknownOutcome = { resend: 'safe', mayHaveActed: true, ...transient } as const;
  return /Bandwidth quota|帯域幅/.test(words)
    ? { kind: 'rate-limit', reason: 'bandwidth-limit', ...unknownOutcome }
    : { kind: 'network', reason: 'unreachable', ...unknownOutcome };
}
