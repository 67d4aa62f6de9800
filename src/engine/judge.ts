import { revalidate } from '../cache/freshness.js';
import { describeValue, isDictionary } from '../data/values.js';
import { isRedirect, nextHop } from '../http/redirect.js';
import type { Reply } from '../http/reply.js';
import { now, random } from '../platform/clock.js';
import { warn } from '../platform/log.js';
import { classifyReply } from '../retry/classify.js';
import { type Failure, permanent } from '../retry/failure.js';
import { hasAttemptsLeft, planRetry } from '../retry/plan.js';
import type { CheckVerdict } from '../types/options.js';
import type { FetchResponse, RetryEvent } from '../types/results.js';
import { responseOf } from './results.js';
import type { Answer } from './send.js';
import type { Task } from './task.js';
import { followsRedirectsItself, isRevalidating } from './wire.js';

function logRetry({ origin, attempt, kind, status, waitSeconds }: RetryEvent): void {
  const cause = status === undefined ? kind : `${kind}, HTTP ${status}`;
  warn(`fetchWithRetry: attempt ${attempt} at ${origin} failed (${cause}). Retrying in ${waitSeconds} s.`);
}

function askCheck(task: Task, reply: Reply, source: FetchResponse['source']): CheckVerdict {
  const verdict: unknown = task.request.options.check?.(responseOf(task, reply, source));
  // `condition && 'retry'` gives false, null, 0 or '' when it has nothing to say.
  if (!verdict) return undefined;
  const isWord = ['accept', 'retry', 'fail', 'stop'].includes(verdict as string);
  if (isWord || (isDictionary(verdict) && 'retryAfterSeconds' in verdict)) return verdict as CheckVerdict;
  throw new TypeError(
    `"check" must return 'accept', 'retry', 'fail', 'stop', { retryAfterSeconds } or nothing; got ${describeValue(verdict)}.`,
  );
}

/** Moves tasks on by their answers: to their end, to the next hop, or to a wait. One judge serves one call or batch. */
export class Judge {
  /** For each `onUnauthorized` that has been called, the wave in which it was. */
  private readonly renewals = new Map<() => void, Answer[]>();

  constructor(private readonly onRenewal: () => void) {}

  /** Gives the answer's failure, if it is one. */
  settle(answer: Answer, wave: Answer[]): Failure | undefined {
    const { task } = answer;
    task.wasLost = 'lostTo' in answer;
    if ('lostTo' in answer) {
      // Not an attempt: the request must not pay for another's fault. Ever smaller groups find the one to blame.
      task.company = Math.max(Math.floor(wave.length / 4), 1);
      task.noteSend(true);
      return undefined;
    }
    if (!task.isMidAttempt) task.attempts++;
    task.isMidAttempt = false;
    const failure = 'reply' in answer ? this.weigh(task, answer.reply) : answer.failure;
    if (failure) this.retryOrFail(task, failure, wave);
    return failure;
  }

  private weigh(task: Task, received: Reply): Failure | undefined {
    if (isRedirect(received) && followsRedirectsItself(task)) return this.redirect(task, received);
    const confirmed = received.status === 304 && isRevalidating(task) ? task.copy : undefined;
    const reply = confirmed ? revalidate(confirmed, received) : received;
    const source = confirmed ? 'revalidated' : 'network';
    const failure = classifyReply(reply, askCheck(task, reply, source), {
      ...task.request.options,
      origin: task.hop.url.origin,
      hasIdempotencyKey: task.hasIdempotencyKey,
    });
    if (!failure) task.ending = { reply, source };
    return failure;
  }

  private redirect(task: Task, reply: Reply): Failure | undefined {
    // 301 to 303 may be how the server reports a write that it has applied.
    task.noteSend(reply.status < 307);
    const hop = nextHop(task.hop, reply);
    if (!hop) return permanent('invalid-response', 'bad-redirect', { reply });
    task.hop = hop;
    task.isMidAttempt = true;
    return undefined;
  }

  private retryOrFail(task: Task, failure: Failure, wave: Answer[]): void {
    const { options } = task.request;
    const event = task.record(failure);
    const wait = this.renewsCredentials(task, failure, wave) ? 0 : this.planWait(task, failure);
    if (wait === undefined) {
      task.ending = { failure };
      return;
    }
    task.notBefore = now() + wait;
    event.waitSeconds = wait / 1000;
    (options.onRetry ?? logRetry)({ ...event });
  }

  private planWait(task: Task, failure: Failure): number | undefined {
    return planRetry(failure, task.request.options, {
      attempts: task.attempts,
      safeToRepeat: task.isSafeToRepeat,
      now: now(),
      waitLimit: task.waitLimit(),
      draw: random(),
    });
  }

  /** Only the requests that left with the old credentials, in the same wave, get another try. */
  private renewsCredentials(task: Task, { reason, reply }: Failure, wave: Answer[]): boolean {
    const { options } = task.request;
    const { onUnauthorized } = options;
    const isUnauthorized = reason === 'status' && reply?.status === 401 && task.isAtHome;
    if (!onUnauthorized || !isUnauthorized || !hasAttemptsLeft(task.attempts, options)) return false;
    if (!this.renewals.has(onUnauthorized)) {
      this.renewals.set(onUnauthorized, wave);
      onUnauthorized();
      this.onRenewal();
    }
    return this.renewals.get(onUnauthorized) === wave;
  }
}
