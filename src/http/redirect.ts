import type { Reply } from './reply.js';
import { resolveUrl, type UrlParts } from './url.js';

export type Method = GoogleAppsScript.URL_Fetch.HttpMethod;

/** One request on the wire: the caller's own, or the one that redirects have led to. */
export interface Hop {
  url: UrlParts;
  method: Method;
  payload?: GoogleAppsScript.URL_Fetch.Payload;
  contentType?: string;
  /** How many redirects led here. */
  redirects: number;
}

export const MOST_REDIRECTS = 10;

export function isRedirect(reply: Reply): boolean {
  return [301, 302, 303, 307, 308].includes(reply.status) && Boolean(reply.header('location'));
}

/** The hop that a redirect asks for, or `undefined` if it is one too many or leads to no HTTP URL. */
export function nextHop(hop: Hop, redirect: Reply): Hop | undefined {
  const url = resolveUrl(redirect.header('location') ?? '', hop.url);
  if (!url || hop.redirects >= MOST_REDIRECTS) return undefined;
  const redirects = hop.redirects + 1;
  return redirect.status >= 307 ? { ...hop, url, redirects } : { url, method: 'get', redirects };
}
