import { tryParseJson } from '../data/json.js';
import { isDictionary } from '../data/values.js';
import { decodeText, fromBase64 } from '../platform/bytes.js';
import { type HeaderMap, withoutHeaders } from './headers.js';
import type { Hop } from './redirect.js';
import { decodeComponent, encodeComponent, pairName, pairValue, type UrlParts } from './url.js';

const PLAIN_HEADER =
  /^(accept(-.*)?|content-.*|if-.*|range|prefer|cache-control|user-agent|idempotency-key|x-(request|correlation)-id|.*-version)$/i;
const CREDENTIAL_NAME =
  /key(?!word)|token|secret|auth(?!or(?!i[sz]))|pass|pwd|credential|cookie|jwt|^sig|app_?id|^code$/i;
const PAGING_NAME = /page|next|cursor|continuation|start/i;

export function isCredentialName(name: string): boolean {
  return CREDENTIAL_NAME.test(name) && !PAGING_NAME.test(name);
}

/** Any header may hold a key, so only those known not to are left out. */
export function credentialHeaders(headers: HeaderMap): HeaderMap {
  return withoutHeaders(headers, PLAIN_HEADER);
}

export function credentialPairs(pairs: string[]): string[] {
  return pairs.filter((pair) => isCredentialName(pairName(pair)));
}

/** A key under an innocent name still gives itself away: it is long, or mixes letters with digits or capitals. */
export function looksLikeKey(text: string): boolean {
  return text.length >= 8 || (text.length >= 6 && /\d|.[A-Z]/.test(text));
}

function urlSecrets({ userInfo, path, pairs }: UrlParts): string[] {
  // Under an innocent name, a word such as created_at is just that.
  const otherValues = pairs.map((pair) => pairValue(pair) || pair).filter((value) => !/^[a-z_.-]{1,19}$/.test(value));
  const written = [
    ...userInfo.split(':'),
    ...credentialPairs(pairs).map(pairValue),
    ...[...path.split('/'), ...otherValues].filter(looksLikeKey),
  ];
  return [...written, ...written.map(decodeComponent)];
}

function basicCredentials(value: string): string[] {
  const encoded = /^Basic +((?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?)$/i.exec(value)?.[1];
  return encoded ? decodeText(fromBase64(encoded)).split(':') : [];
}

function headerSecrets(headers: HeaderMap): string[] {
  return Object.values(credentialHeaders(headers)).flatMap((value) => [
    // Without "Bearer", so that the token is found on its own too.
    value.replace(/^[a-z]+ +/i, ''),
    ...value.split(/[;,] */).map((part) => pairValue(part).replace(/"/g, '')),
    ...basicCredentials(value),
  ]);
}

function fieldSecrets(value: unknown, name: string, depth: number): string[] {
  if (typeof value === 'string') return isCredentialName(name) ? [value] : [];
  if (depth === 0) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldSecrets(item, name, depth - 1));
  if (!isDictionary(value)) return [];
  return Object.entries(value).flatMap(([key, field]) => fieldSecrets(field, key, depth - 1));
}

export function bodySecrets(payload: unknown): string[] {
  const fields = typeof payload === 'string' ? tryParseJson(payload) : payload;
  if (fields !== undefined || typeof payload !== 'string') return fieldSecrets(fields, '', 6);
  return credentialPairs(payload.split('&').filter((pair) => /^[\w.%-]+=/.test(pair)))
    .map(pairValue)
    .flatMap((value) => [value, decodeComponent(value)]);
}

/** Every text in a request that may be a key: in its URL, body or headers, and in each way that it may be echoed. */
export function secretsOf({ url, payload }: Hop, headers: HeaderMap): string[] {
  const candidates = [...urlSecrets(url), ...bodySecrets(payload), ...headerSecrets(headers)];
  const spellings = candidates
    .filter(({ length }) => length >= 4)
    .flatMap((secret) => [
      secret,
      encodeComponent(secret),
      JSON.stringify(secret).slice(1, -1),
      secret.replace(/\//g, '\\/'),
    ]);
  return [...new Set(spellings)];
}
