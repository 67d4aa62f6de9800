import { validators } from '../cache/freshness.js';
import { type HeaderMap, headerValue, mergeHeaders, withoutHeaders } from '../http/headers.js';
import { mergeCookies } from '../http/redirect.js';
import type { Reply } from '../http/reply.js';
import { encodeComponent, formatUrl } from '../http/url.js';
import { isFormWithFile } from '../platform/bytes.js';
import type { WireRequest } from '../platform/url-fetch.js';
import { ignoresDeadline, ignoresLimits, isAtHome, isSafeToRepeat, isUnsafe, type Task } from './task.js';

const LONGEST_TIMEOUT_SECONDS = 360;
// One request that hangs must not use up the time of those that go with it.
const LONGEST_SHARED_TIMEOUT_SECONDS = 150;
// Cutting a write off leaves its outcome unknown.
const SHORTEST_WRITE_TIMEOUT_SECONDS = 10;

/**
 * The platform follows redirects for one request of the quota. But it is reported to carry `Authorization` to other
 * hosts, and a refusal behind a redirect would make a retry repeat the write. So only a plain GET is left to it, and
 * only until it throws: it drops cookies, and may have gone round in circles for lack of one.
 */
function leavesRedirectsToPlatform({ request, headers, hop, hasThrown }: Task): boolean {
  const isPlainGet = request.first.method === 'get' && !request.isUnsafe && Object.keys(headers.current).length === 0;
  return isPlainGet && hop.redirects === 0 && !hasThrown;
}

/** The cached answer that the request asks the server to confirm. A caller who asks gets the 304 itself. */
export function answerToConfirm({ cached, headers, hop }: Task): Reply | undefined {
  const callerAsks = Object.keys(headers.current).some((name) => /^if-/i.test(name));
  return hop.method === 'get' && !callerAsks ? cached?.expired?.reply : undefined;
}

/** An attempt may take all the time that is left. */
function timeoutSeconds(task: Task, now: number, sharesWave: boolean): number | undefined {
  const { deadline, options } = task.request;
  const secondsLeft = Math.ceil((deadline - now) / 1000);
  // Our default deadline must not cost a muted call a response that `UrlFetchApp` would have waited for.
  const isExempt = ignoresLimits(task) && options.deadlineSeconds === undefined;
  if (isExempt || (secondsLeft <= 0 && ignoresDeadline(task))) return options.timeoutSeconds;
  const allowed = Math.max(secondsLeft, isUnsafe(task) ? SHORTEST_WRITE_TIMEOUT_SECONDS : 1);
  const longest = sharesWave && isSafeToRepeat(task) ? LONGEST_SHARED_TIMEOUT_SECONDS : LONGEST_TIMEOUT_SECONDS;
  return Math.min(allowed, options.timeoutSeconds ?? longest);
}

/** Puts the token of a sign-in where its placeholder is. */
function withToken(text: string, task: Task, spell = (token: string): string => token): string {
  const { signIn } = task.request;
  return signIn?.token && isAtHome(task) ? text.split(signIn.placeholder).join(spell(signIn.token.value)) : text;
}

function headersFor(task: Task): HeaderMap {
  const { hop, request } = task;
  const given = Object.entries(isAtHome(task) ? task.headers.current : {});
  const own = Object.fromEntries(given.map(([name, value]) => [name, withToken(value, task)]));
  const confirming = answerToConfirm(task);
  const setOnTheWay = hop.cookies?.[hop.url.origin] ?? [];
  const cookies = mergeCookies([...(headerValue(own, 'cookie')?.split(/; */) ?? []), ...setOnTheWay]);
  return mergeHeaders(
    hop.method === request.first.method ? own : withoutHeaders(own, /^content-/i),
    confirming ? validators(confirming) : {},
    setOnTheWay.length > 0 ? { Cookie: cookies.join('; ') } : {},
  );
}

function contentTypeOf({ hop, headers, request }: Task): string | undefined {
  const { payload } = hop;
  if (payload === undefined) return hop.contentType;
  const jsonType = request.options.json === undefined ? undefined : 'application/json';
  const type = hop.contentType ?? headerValue(headers.current, 'content-type') ?? jsonType;
  // The platform writes this type for a form with a file, and adds the boundary that only it knows.
  return isFormWithFile(payload) && /^multipart\/form-data(?!.*boundary)/i.test(type ?? '') ? undefined : type;
}

/** The task's current hop as `UrlFetchApp` takes it. */
export function toWire(task: Task, now: number, sharesWave: boolean): WireRequest {
  const { hop, request } = task;
  const { options } = request;
  // A link that repeated the token has the placeholder once it has been stored.
  const url = withToken(formatUrl(hop.url), task, encodeComponent);
  const headers = headersFor(task);
  const wire: WireRequest = {
    url,
    method: hop.method,
    payload: hop.payload,
    // It is not known whether the header or the parameter wins, so a body's type travels as the parameter alone.
    contentType: contentTypeOf(task),
    headers: hop.payload === undefined ? headers : withoutHeaders(headers, /^content-type$/i),
    muteHttpExceptions: true,
    followRedirects: leavesRedirectsToPlatform(task) ? options.followRedirects : false,
    // The URL is encoded already, and it is not known what the platform's escaping does to a "%".
    escaping: options.escaping ?? (url.includes('%') ? false : undefined),
    timeoutSeconds: timeoutSeconds(task, now, sharesWave),
    validateHttpsCertificates: options.validateHttpsCertificates,
    useIntranet: options.useIntranet,
  };
  return Object.fromEntries(Object.entries(wire).filter(([, value]) => value !== undefined)) as unknown as WireRequest;
}
