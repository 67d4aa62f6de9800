import { URL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { asBuffer } from '../common/bytes.js';
import { refuse } from '../common/errors.js';
import type { ResponseData } from '../common/protocol.js';
import type { Platform } from '../types/options.js';
import { splitUrl } from './address.js';
import { LARGEST_BODY_BYTES, type Outgoing } from './prepare.js';
import type { WireResponse } from './servers.js';

const EXCERPT_BYTES = 250;

// No rule is documented. These are read capitalised, and a custom header has been seen to arrive in lower case.
const CAPITALISED = new Map(
  [
    'Cache-Control',
    'Content-Encoding',
    'Content-Length',
    'Content-Type',
    'Date',
    'ETag',
    'Last-Modified',
    'Location',
    'Set-Cookie',
  ].map((name) => [name.toLowerCase(), name]),
);

export function headerOf({ headers }: WireResponse, lowerCaseName: string): string | undefined {
  return headers.find(([name]) => name.toLowerCase() === lowerCaseName)?.[1];
}

/** What the script is handed. A failing status throws unless it is muted. */
export function presentResponse(response: WireResponse, request: Outgoing, platform: Platform): ResponseData {
  const { status } = response;
  const bytes = decodeBody(response, request).subarray(0, LARGEST_BODY_BYTES);
  if (status >= 400 && !request.params.muteHttpExceptions) {
    const excerpt = asBuffer(bytes).toString('utf8', 0, EXCERPT_BYTES) + (bytes.length > EXCERPT_BYTES ? '...' : '');
    refuse(
      `Request failed for ${new URL(request.url).origin} returned code ${status}. Truncated server response: ` +
        `${excerpt} (use muteHttpExceptions option to examine full response)`,
    );
  }
  return {
    status,
    headers: groupHeaders(response, platform.headerCase),
    bytes,
    contentType: headerOf(response, 'content-type')?.replace(/\s*;.*/, '') ?? null,
    name: splitUrl(request.url).path.split('/').at(-1) || null,
    defaultCharset: platform.defaultCharset,
  };
}

/** A script that sets `Accept-Encoding` itself gets the raw bytes. */
function decodeBody(response: WireResponse, request: Outgoing): Uint8Array {
  const zipped = headerOf(response, 'content-encoding') === 'gzip' && response.body.length > 0;
  if (!zipped || 'accept-encoding' in request.headers) return response.body;
  try {
    return gunzipSync(response.body);
  } catch {
    return refuse(`Unexpected error: ${request.url}`);
  }
}

function groupHeaders({ headers }: WireResponse, headerCase: Platform['headerCase']): ResponseData['headers'] {
  const groups = new Map<string, [string, string[]]>();
  for (const [name, value] of headers) {
    const lower = name.toLowerCase();
    const shown = { preserved: name, lower, mixed: CAPITALISED.get(lower) ?? lower }[headerCase];
    const group = groups.get(lower) ?? [shown, []];
    group[1].push(value);
    groups.set(lower, group);
  }
  return [...groups.values()];
}
