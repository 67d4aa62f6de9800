import { createFetchError } from '../errors/fetch-error.js';
import type { Reply } from '../http/reply.js';
import { now } from '../platform/clock.js';
import { type Failure, permanent } from '../retry/failure.js';
import type { FetchError, FetchResponse, FetchResult } from '../types/results.js';
import type { Task } from './task.js';

function copyHeaders<Value>(reply: Reply, convert: (values: string[]) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(reply.headers).map(([name, value]) => [name, convert([value].flat())]));
}

/** Built from closures, so that logging a response shows nothing of the request. */
export function responseOf(task: Task, reply: Reply, source: FetchResponse['source']): FetchResponse {
  const last = (values: string[]): string => values[values.length - 1] ?? '';
  return {
    getResponseCode: () => reply.status,
    getHeaders: () => copyHeaders(reply, last),
    getAllHeaders: () => copyHeaders(reply, (values) => (values.length > 1 ? values : last(values))),
    getContent: () => reply.body.getContent(),
    getContentText: (charset) => reply.text(charset),
    getBlob: () => reply.body.getBlob(),
    getAs: (contentType) => reply.body.getBlob().getAs(contentType),
    header: (name) => reply.header(name),
    json: <T>() => {
      const value = reply.freshJson();
      if (value !== undefined) return value as T;
      task.noteSend(reply.status < 400 || reply.status >= 500);
      throw errorOf(task, permanent('invalid-response', 'not-json', { reply }));
    },
    attempts: task.attempts,
    fetchedAt: new Date(reply.receivedAt),
    source,
  };
}

export function errorOf(task: Task, failure: Failure): FetchError {
  return createFetchError({
    failure,
    method: task.request.first.method,
    origin: task.isAtHome ? task.origin : `${task.origin}, redirected without your headers to ${task.hop.url.origin},`,
    attempts: task.attempts,
    history: task.history,
    maybeApplied: task.maybeApplied,
    secrets: failure.reply || failure.exception ? task.secrets() : [],
    response: failure.reply && responseOf(task, failure.reply, 'network'),
    now: now(),
  });
}

/** How a task came out. */
export interface Outcome {
  task: Task;
  result: FetchResult;
  /** What a successful result was made from. */
  reply?: Reply;
  /** The final failure, even if a stale copy hides it. */
  gaveUp?: FetchError;
}

export function outcomeOf(task: Task): Outcome {
  const { ending } = task;
  if (!ending) throw new Error('A request was left unfinished.');
  if ('sameAs' in ending) return outcomeOf(ending.sameAs);
  if ('thrown' in ending) return { task, result: { ok: false, error: ending.thrown as FetchError } };
  const succeed = (reply: Reply, source: FetchResponse['source']): Outcome => ({
    task,
    reply,
    result: { ok: true, response: responseOf(task, reply, source) },
  });
  if ('reply' in ending) return succeed(ending.reply, ending.source);

  const gaveUp = errorOf(task, ending.failure);
  const stale = ending.failure.retryable ? task.staleCopy() : undefined;
  return stale ? { ...succeed(stale, 'stale'), gaveUp } : { task, result: { ok: false, error: gaveUp }, gaveUp };
}
