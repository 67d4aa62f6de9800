import { validators } from '../cache/freshness.js';
import { type HeaderMap, headerValue, withoutHeaders } from '../http/headers.js';
import { formatUrl } from '../http/url.js';
import type { WireRequest } from '../platform/url-fetch.js';
import type { Task } from './task.js';

const LONGEST_TIMEOUT_SECONDS = 360;
const SMALLEST_RATION_SECONDS = 15;
// Cutting a write off leaves its outcome unknown.
const SHORTEST_WRITE_TIMEOUT_SECONDS = 10;

/**
 * The platform is reported to carry `Authorization` to other hosts, and a refusal behind a redirect would make a retry
 * repeat the write. So only a plain GET is left to it.
 */
export function followsRedirectsItself({ request, headers, hop }: Task): boolean {
  const isPlainGet = request.first.method === 'get' && !request.isUnsafe && Object.keys(headers).length === 0;
  return request.options.followRedirects !== false && (!isPlainGet || hop.redirects > 0);
}

/** Whether a 304 is an answer to our own question. A caller who asks gets the 304 itself. */
export function isRevalidating({ copy, headers, hop }: Task): boolean {
  const callerAsks = Object.keys(headers).some((name) => /^if-/i.test(name));
  return copy !== undefined && hop.method === 'get' && !callerAsks;
}

function timeoutSeconds(task: Task, now: number, hasCompany: boolean): number | undefined {
  const secondsLeft = (task.request.deadline - now) / 1000;
  if (secondsLeft <= 0 && task.ignoresDeadline) return undefined;
  // A request that hangs must leave time for the rest of its batch, and not keep a stale copy waiting.
  const isRationed = task.isSafeToRepeat && (hasCompany || task.staleCopy());
  const ration = isRationed ? Math.max(secondsLeft / 4, SMALLEST_RATION_SECONDS) : LONGEST_TIMEOUT_SECONDS;
  const shortest = task.isUnsafe ? SHORTEST_WRITE_TIMEOUT_SECONDS : 1;
  return Math.max(Math.floor(Math.min(secondsLeft, ration, LONGEST_TIMEOUT_SECONDS)), shortest);
}

function headersFor(task: Task): HeaderMap {
  const own = task.isAtHome ? task.headers : {};
  const lostItsBody = task.hop.method !== task.request.first.method;
  return {
    ...(lostItsBody ? withoutHeaders(own, /^content-/i) : own),
    ...(task.copy && isRevalidating(task) && validators(task.copy)),
  };
}

/** The task's current hop as `UrlFetchApp` takes it. */
export function toWire(task: Task, now: number, hasCompany: boolean): WireRequest {
  const { hop, request } = task;
  const { options } = request;
  const url = formatUrl(hop.url);
  const headers = headersFor(task);
  const hasBody = hop.payload !== undefined;
  const jsonType = options.json === undefined ? undefined : 'application/json';
  const wire: WireRequest = {
    url,
    method: hop.method,
    payload: hop.payload,
    // It is not known whether the header or the parameter wins, so a body's type travels as the parameter alone.
    contentType: hop.contentType ?? (hasBody ? (headerValue(task.headers, 'content-type') ?? jsonType) : undefined),
    headers: hasBody ? withoutHeaders(headers, /^content-type$/i) : headers,
    muteHttpExceptions: true,
    followRedirects: followsRedirectsItself(task) ? false : options.followRedirects,
    // The URL is encoded already, and it is not known what the platform's escaping does to a "%".
    escaping: options.escaping ?? (url.includes('%') ? false : undefined),
    timeoutSeconds: options.timeoutSeconds ?? timeoutSeconds(task, now, hasCompany),
    validateHttpsCertificates: options.validateHttpsCertificates,
    useIntranet: options.useIntranet,
  };
  return Object.fromEntries(Object.entries(wire).filter(([, value]) => value !== undefined)) as unknown as WireRequest;
}
