import { refuse } from '../common/errors.js';
import type { Platform } from '../types/options.js';
import { wireUrl } from './address.js';
import { encodePayload, FORM_TYPE } from './payload.js';

type Params = Record<string, unknown>;

/** A request that the platform has accepted. */
export interface Outgoing {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: Uint8Array | undefined;
  timeoutMs: number;
  params: Params;
}

export const LARGEST_BODY_BYTES = 50 * 1024 * 1024;
const MOST_HEADERS = 100;
const LARGEST_HEADERS_BYTES = 8 * 1024;
const DEFAULT_TIMEOUT_SECONDS = 360;
const METHODS = ['GET', 'DELETE', 'PATCH', 'POST', 'PUT'];
const USER_AGENT =
  'Mozilla/5.0 (compatible; Google-Apps-Script; beanserver; +https://script.google.com; id: simulated)';

/** Throws what the platform throws before it sends. Unknown parameters are ignored, as they are there. */
export function prepareRequest(given: unknown, params: Params, platform: Platform): Outgoing {
  const url = wireUrl(given, params.escaping === false ? false : platform.escaping);
  const method = chooseMethod(params, platform);
  const headers = checkHeaders(params.headers ?? {});
  const payload = method !== 'GET' && isGiven(params.payload) ? encodePayload(params.payload) : undefined;
  if (payload && payload.bytes.length > LARGEST_BODY_BYTES) refuse('Limit Exceeded: URLFetch POST Size.');

  const typeInHeader = headers.has('content-type');
  const headerWins = typeInHeader && platform.contentTypeWinner === 'header';
  if (!headerWins && (payload || typeInHeader || isGiven(params.contentType))) {
    headers.set('content-type', String(params.contentType ?? payload?.contentType ?? FORM_TYPE));
  }
  headers.set('user-agent', USER_AGENT);
  const timeoutMs = timeoutSeconds(params, platform) * 1000;
  return { url, method, headers: Object.fromEntries(headers), body: payload?.bytes, timeoutMs, params };
}

function isGiven(value: unknown): value is NonNullable<unknown> {
  return value !== undefined && value !== null;
}

function refuseAttribute(name: string): never {
  refuse(`Attribute provided with invalid value: ${name}`);
}

function chooseMethod({ method, payload }: Params, platform: Platform): string {
  const name = String(method ?? 'get').toUpperCase();
  if (!METHODS.includes(name)) refuseAttribute('method');
  if (name !== 'GET' || !isGiven(payload)) return name;
  return isGiven(method) || platform.payloadWithoutMethod === 'post' ? 'POST' : 'GET';
}

function checkHeaders(given: NonNullable<unknown>): Map<string, string> {
  if (typeof given !== 'object' || Array.isArray(given)) refuseAttribute('headers');
  const entries = Object.entries(given);
  if (entries.length > MOST_HEADERS) refuse('Limit Exceeded: URLFetch Headers Per Call.');
  const headers = new Map<string, string>();
  let bytes = 0;
  for (const [name, value] of entries) {
    if (!isGiven(value)) refuseAttribute('Header:null');
    const text = String(value);
    const key = name.toLowerCase();
    const malformed = !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[\r\n\0]/.test(text);
    if (malformed || key === 'host' || key === 'content-length') refuseAttribute(`Header:${name}`);
    headers.set(key, headers.has(key) ? `${headers.get(key)}, ${text.trim()}` : text.trim());
    bytes += Buffer.byteLength(`${name}: ${text}\r\n`);
  }
  if (bytes > LARGEST_HEADERS_BYTES) refuse('Limit Exceeded: URLFetch Header Size.');
  return headers;
}

function timeoutSeconds(params: Params, platform: Platform): number {
  const seconds = params.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  if (typeof seconds !== 'number' || !Number.isInteger(seconds) || seconds < 1) refuseAttribute('timeoutSeconds');
  return platform.timeoutHonoured ? seconds : DEFAULT_TIMEOUT_SECONDS;
}
