import { join } from 'node:path';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { Clock, Steps } from '../world/clock.js';
import type { Outgoing } from './prepare.js';
import type { Arrival } from './servers.js';

export interface LiveRequest extends Pick<Outgoing, 'url' | 'method' | 'headers' | 'body' | 'timeoutMs'> {
  validateCertificates: boolean;
  replyPort: MessagePort;
}

const POLL_MS = 1;

// The test's thread is blocked while a script runs, so another one does the waiting for sockets.
let sender: Worker | undefined;

/** Returns nothing if the time runs out. It polls, so that the requests of a `fetchAll` can overlap. */
export function* sendLive(clock: Clock, outgoing: Outgoing, timeoutAt: number): Steps<Arrival | undefined> {
  sender ??= new Worker(join(__dirname, 'live-worker.js'), { execArgv: [] });
  sender.unref();
  const { port1: replies, port2: replyPort } = new MessageChannel();
  const { params, ...wire } = outgoing;
  const request: LiveRequest = { ...wire, validateCertificates: params.validateHttpsCertificates !== false, replyPort };
  sender.postMessage(request, [replyPort]);
  try {
    while (clock.now < timeoutAt) {
      yield clock.now + POLL_MS;
      const reply = receiveMessageOnPort(replies);
      if (reply) return reply.message;
    }
    return undefined;
  } finally {
    replies.close();
  }
}
