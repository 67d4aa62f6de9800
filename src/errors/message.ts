import { shorten } from '../data/values.js';
import { MOST_REDIRECTS } from '../http/redirect.js';
import { isHome } from '../http/url.js';
import { now } from '../platform/clock.js';
import type { Reason } from '../retry/failure.js';
import { reportedError } from '../retry/reported-error.js';
import { excerpt } from './excerpt.js';
import type { Failed } from './outcome.js';

const CAUSES: Record<Reason, string> = {
  status: '',
  refused: 'rate limit',
  paused: "the API's rate limit is used up",
  'spent-credit': "the API's credit or daily allowance is spent",
  'daily-quota': "Google's daily UrlFetchApp quota is spent",
  'short-time-limit': 'Google is limiting how fast this account calls out',
  'bandwidth-limit': 'Google is limiting how much this account transfers',
  unreachable: 'no answer',
  'timed-out': 'no answer in the time allowed',
  'cut-at-deadline': 'no answer before the deadline',
  'no-permission': 'the script may not call external services',
  'not-allowlisted': 'the URL is not on the allowlist',
  unsendable: 'the request is invalid',
  'sign-in': 'signing in failed',
  'no-time': 'no time is left',
  outage: 'the API fails every request',
  'check-retry': 'check asked for another attempt',
  'check-fail': 'check rejected the response',
  'not-json': 'the body is not JSON',
  'too-large': 'the body is over 50 MB, which Apps Script cannot receive whole',
  'bad-redirect': `more than ${MOST_REDIRECTS} redirects, or one to no HTTP URL`,
  'unsafe-redirect': 'a redirect was not followed',
  'reported-error': 'the API reports an error',
  'not-ready': 'the result is not ready',
  unreadable: 'the body cannot be read',
  'web-page': 'the answer is a web page or a redirect',
  'bad-page': 'the listing cannot be read',
};

/** Advice that fits a programmer and a spreadsheet user alike. */
const ADVICE: Partial<Record<Reason, string>> = {
  refused: "Call less often. The limit may count other people's scripts, which leave from Google's shared addresses.",
  'spent-credit': 'Wait until it is renewed, or check your plan and billing with the API.',
  'daily-quota': 'It covers the whole account, all scripts together, and resets within 24 hours.',
  unreachable: 'Check the host name, or try again later.',
  'timed-out': 'If the API needs longer, raise timeoutSeconds. Otherwise try again later.',
  'cut-at-deadline': 'The API is slow, or hangs. Ask for less at a time, or try again later.',
  'no-permission':
    'Authorize the scope script.external_request. Simple triggers (onEdit, onOpen) cannot: use an installable one.',
  'not-allowlisted': 'Add it to urlFetchWhitelist in appsscript.json.',
  'no-time': 'Go on in a later run, or raise deadlineSeconds.',
  'not-json': "Check that the URL is the API's, not a web or sign-in page.",
  'unsafe-redirect': 'If you trust that address, send the request straight to it.',
  'not-ready': 'Try again later.',
  'too-large': 'Ask for less at a time.',
};

function describeWait(ms: number): string {
  const seconds = Math.max(Math.ceil(ms / 1000), 1);
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.ceil(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.ceil(seconds / 3600)} h` : `${Math.ceil(seconds / 86_400)} days`;
}

/** The start of the body, or of the platform's message, without secrets. */
function quoteOf({ failure: { reply, exception, detail, reason }, request }: Failed): string {
  const error = reportedError(reply?.report ?? reply?.json());
  // Under status 200 the error may stand behind pages of data. A detail says what matters of any other body.
  if (error && reply && reply.status < 300) return excerpt(JSON.stringify(error), request.secrets);
  const body =
    !detail || error || reason === 'unreadable' || reason === 'web-page'
      ? reply?.body.getContentText('UTF-8')
      : undefined;
  return excerpt(exception ?? body ?? '', request.secrets);
}

function subjectOf({ request: { first }, url }: Failed): string {
  const { origin } = first.url;
  if (!origin) return 'The request';
  const place = isHome(url.origin, origin) ? origin : `${origin}, redirected without your headers to ${url.origin},`;
  return `${first.method.toUpperCase()} ${shorten(place, 120)}`;
}

/** What failed and why. */
export function summarize(failed: Failed): string {
  const { failure, attempts, request } = failed;
  const { reply, reason } = failure;
  const detail = failure.detail && reply ? request.secrets.scrub(failure.detail) : failure.detail;
  const subject = subjectOf(failed);
  const quote = quoteOf(failed);
  const outcome = attempts === 0 && !reply ? 'was not sent' : 'failed';
  const isUnreadable = reason === 'not-json';
  const type =
    isUnreadable &&
    reply?.header('content-type')?.match(/^[\w.+-]{1,20}\/[\w.+-]{1,30}(; ?charset=[\w-]{1,20})?/i)?.[0];
  const cause = [reply && `HTTP ${reply.status}`, type, CAUSES[reason]].filter(Boolean).join(', ');
  const times = attempts > 1 ? ` after ${attempts} attempts` : '';
  return [`${subject} ${outcome}${times}: ${cause}.`, detail, quote ? `"${quote}"` : isUnreadable && 'It is empty.']
    .filter(Boolean)
    .join(' ');
}

/** For a failure that will not clear by itself. */
function adviseOnRejection({ failure: { reason, reply }, request }: Failed): string {
  const withKeyHint = (advice: string): string => `${advice} ${request.options.keyHint ?? ''}`.trim();
  if (reason === 'sign-in') return withKeyHint('Check the sign-in settings.');
  if (reason !== 'status') return '';
  if (reply?.status === 401 || reply?.status === 403) return withKeyHint('Check the API key and what it may access.');
  return reply?.status === 404 ? 'Check the URL.' : "Check the request against the API's documentation.";
}

/** What to do about it. */
export function advise(failed: Failed): string {
  const { reason, retryAt, retryable, needsIdempotent } = failed.failure;
  if (failed.maybeApplied) {
    const toRetry = needsIdempotent ? ' If it is safe to send twice, pass idempotent: true to have it retried.' : '';
    return `The write may have been applied: look before you send it again.${toRetry}`;
  }
  if (retryAt !== undefined) return `Come back in ${describeWait(retryAt - now())}.`;
  if (reason === 'not-json' && /^[{[]/.test(quoteOf(failed)))
    return 'It starts like JSON, but is cut off or malformed further on.';
  return ADVICE[reason] ?? (retryable ? 'Try again later.' : adviseOnRejection(failed));
}
