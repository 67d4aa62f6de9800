import { type Dictionary, hasMethods } from '../data/values.js';
import { type HeaderMap, mergeHeaders } from '../http/headers.js';
import type { Secrets } from '../http/secrets.js';
import { decodeComponent } from '../http/url.js';
import { encodeBase64Text } from '../platform/bytes.js';
import { warn } from '../platform/log.js';
import type { Auth, FetchOptions, HeaderValues } from '../types/options.js';
import { reject } from './rules.js';
import { isSignInAuth, signInOf } from './sign-in.js';
import { cleanHeaders } from './validate.js';

type TokenSource = Extract<Auth, { getAccessToken: unknown }>;

/** Where some of a request's headers come from. Later sources win. */
export type HeaderSource = HeaderValues | (() => HeaderValues) | TokenSource;

export function isTokenSource(source: unknown): source is TokenSource {
  return hasMethods(source, 'getAccessToken');
}

/**
 * An apps-script-oauth2 service with client credentials or a service account has no refresh token, so its `refresh()`
 * throws. It gets a new token by itself once it is reset. Any other service would lose the person's consent by that.
 */
function signsInByItself(source: object): source is { reset(): void } {
  const { grantType_, privateKey_ } = source as Dictionary;
  return hasMethods(source, 'reset') && Boolean(grantType_ || privateKey_);
}

function refreshOrReset(source: TokenSource): void {
  try {
    source.refresh?.();
  } catch (error) {
    if (!signsInByItself(source)) throw error;
    source.reset();
    source.getAccessToken();
  }
}

/** Asks for a new token after a 401. Gives false if there is none, so that the 401 stands. */
export function renewToken(source: TokenSource, secrets: Secrets): boolean {
  try {
    refreshOrReset(source);
    return true;
  } catch (error) {
    // The token's own request failed, and its error tells a job whether to pause.
    if ((error as Error | undefined)?.name === 'FetchError') throw error;
    warn(`fetchWithRetry: "auth" gave no new token after a 401. ${secrets.scrub(String(error))}`);
    return false;
  }
}

export function isFixed(source: HeaderSource): boolean {
  return typeof source !== 'function' && !isTokenSource(source);
}

function sourceOf(auth: Auth): HeaderSource {
  if (isTokenSource(auth)) return auth;
  if (auth === 'stored') return {};
  if (isSignInAuth(auth)) return signInOf(auth).headers;
  // A pasted key often ends in a line break.
  const pair = [auth.user, auth.password ?? ''].map((part) => String(part).replace(/[\r\n]/g, '')).join(':');
  return { Authorization: `Basic ${encodeBase64Text(pair)}` };
}

function authOf(userInfo: string): Auth {
  const [user = '', ...password] = userInfo.replace(/\+/g, '%2B').split(':').map(decodeComponent);
  return { user, password: password.join(':') };
}

/** `user:password@` in the URL stands between the defaults and the request's own options. */
export function headerSources(defaults: FetchOptions[], userInfo: string, own: FetchOptions): HeaderSource[] {
  const layers: FetchOptions[] = [...defaults, userInfo ? { auth: authOf(userInfo) } : {}, own];
  const lastAuth = layers.filter(({ auth }) => auth).pop();
  return layers.flatMap((layer) => [
    ...(layer.headers ? [layer.headers] : []),
    ...(layer === lastAuth && layer.auth ? [sourceOf(layer.auth)] : []),
  ]);
}

function valuesOf(source: HeaderSource): unknown {
  if (typeof source === 'function') return source();
  if (!isTokenSource(source)) return source;
  const token: unknown = source.getAccessToken();
  if (typeof token !== 'string' || token.trim() === '') reject('auth.getAccessToken()', 'a token', token);
  return { Authorization: `Bearer ${token.trim()}` };
}

export function readHeaders(sources: HeaderSource[]): HeaderMap {
  return mergeHeaders(...sources.map((source) => cleanHeaders(valuesOf(source))));
}
