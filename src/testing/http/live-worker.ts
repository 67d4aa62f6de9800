import { type IncomingMessage, request as requestHttp } from 'node:http';
import { request as requestHttps } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { parentPort } from 'node:worker_threads';
import { splitUrl } from './address.js';
import type { LiveRequest } from './live.js';
import type { Arrival, WireResponse } from './servers.js';

// Later than the caller gives up, so that it is always the caller that reports a timeout.
const CLEANUP_DELAY_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

parentPort?.on('message', async (request: LiveRequest) => {
  const arrival: Arrival = await send(request).catch((error) => ({ throws: `${describeFailure(error)} <url>` }));
  request.replyPort.postMessage(arrival);
});

async function send({
  url,
  method,
  headers,
  body,
  timeoutMs,
  validateCertificates,
}: LiveRequest): Promise<WireResponse> {
  const { path, search } = splitUrl(url);
  const options = {
    method,
    path: path + search,
    headers: { 'accept-encoding': 'gzip', ...headers, ...(body && { 'content-length': body.length }) },
    // A new connection each time: a kept one that the server has closed would fail at random.
    agent: false,
    rejectUnauthorized: validateCertificates,
    signal: AbortSignal.timeout(Math.min(timeoutMs + CLEANUP_DELAY_MS, LONGEST_TIMER_MS)),
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    (/^https:/i.test(url) ? requestHttps : requestHttp)(url, options, resolve).on('error', reject).end(body);
  });
  const { rawHeaders, statusCode } = response;
  return {
    status: statusCode as number,
    headers: rawHeaders.flatMap((name, index) => (index % 2 === 0 ? [[name, rawHeaders[index + 1] as string]] : [])),
    body: await buffer(response),
  };
}

function describeFailure({ code = '' }: NodeJS.ErrnoException): string {
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'DNS error:';
  return /CERT|SSL|TLS|EPROTO/.test(code) ? 'SSL Error' : 'Address unavailable:';
}
