import { parse } from 'node:querystring';
import { URL } from 'node:url';
import { asBuffer } from '../common/bytes.js';
import type { ServedRequest } from '../types/http.js';
import { splitUrl } from './address.js';
import type { Outgoing } from './prepare.js';

export function describeRequest(outgoing: Outgoing, now: number, startedAt: number): ServedRequest {
  const { url, method, headers, params } = outgoing;
  const { path, search } = splitUrl(url);
  const body = outgoing.body ? asBuffer(outgoing.body).toString() : '';
  return {
    url,
    method,
    origin: new URL(url).origin,
    path,
    query: { ...parse(search.slice(1)) } as ServedRequest['query'],
    headers: { ...headers },
    body,
    json: body === '' ? undefined : parseJson(body),
    params,
    time: now - startedAt,
    now,
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
