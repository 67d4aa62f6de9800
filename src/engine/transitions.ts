import type { CachedRead } from '../cache/cached-read.js';
import type { Outcome, Success } from '../errors/outcome.js';
import type { Hop } from '../http/redirect.js';
import type { Request } from '../request/prepare.js';
import { allowsStaleAnswer, type Failure, noTimeLeft } from '../retry/failure.js';
import { type Fault, faultOf } from '../retry/fault.js';
import type { RetryEvent } from '../types/results.js';
import { isSerialWrite } from './order.js';
import { AttemptHeaders, isUnsafe, type Task, trailOf, waitLimit } from './task.js';

/** What can happen to a task. Other parts of the engine only propose one. */
export type Transition =
  | { type: 'identify'; account: string; cached: CachedRead | undefined }
  | { type: 'queue'; notBefore?: number }
  | { type: 'send' }
  | { type: 'redirect'; hop: Hop }
  /** Its `fetchAll` threw, perhaps on account of another request. That is not an attempt. */
  | { type: 'resend'; largestWave: number }
  | { type: 'retry'; failure: Failure; waitMs: number; largestWave?: number }
  | ({ type: 'succeed' } & Success)
  | { type: 'fail'; failure: Failure; fault: Fault }
  /** It ends without being sent again. */
  | { type: 'abandon'; cause: Failure }
  /** It ends with no outcome of its own. */
  | { type: 'drop' };

/** A time before which nothing goes, and what to tell a request that cannot wait so long. Mere pacing has no `cause`. */
export interface Hold {
  until: number;
  cause?: Failure;
}

/** `since` is when the trouble began. Mere pacing is no failure, so it is no reason to fall back on a stale answer. */
export function waitOrAbandon(task: Task, { until, cause }: Hold, since: number): Transition {
  const canWait = until < (cause ? waitLimit(task, since) : task.request.deadline);
  return canWait ? { type: 'queue', notBefore: until } : { type: 'abandon', cause: cause ?? noTimeLeft() };
}

type Writable = { -readonly [Field in keyof Task]: Task[Field] };

export function createTask(request: Request, isSingleCall: boolean): Task {
  return {
    request,
    origin: request.first.url.origin,
    headers: new AttemptHeaders(request),
    isSingleCall,
    state: 'new',
    account: '',
    notBefore: 0,
    hop: request.first,
    attempts: 0,
    history: [],
    isMidAttempt: false,
    largestWave: isSerialWrite(request) ? 1 : Infinity,
    hasThrown: false,
    mayHaveActed: false,
    maybeApplied: false,
  };
}

function noteSend(task: Writable, mayHaveActed: boolean): void {
  task.mayHaveActed ||= mayHaveActed;
  task.maybeApplied ||= isUnsafe(task) && mayHaveActed;
}

function noteFailure(task: Writable, failure: Failure, waitMs = 0): void {
  const { kind, reply } = failure;
  const event: RetryEvent = { origin: task.origin, attempt: task.attempts, kind, waitSeconds: waitMs / 1000 };
  if (reply) event.status = reply.status;
  task.history.push(event);
  task.lastFailure = failure;
  if (reply) task.lastAnswered = failure;
  task.hasThrown ||= failure.exception !== undefined;
  noteSend(task, failure.mayHaveActed);
  // What a repeated DELETE cannot find, an earlier one may have removed.
  task.maybeApplied ||= task.mayHaveActed && task.hop.method === 'delete' && [404, 410].includes(event.status ?? 0);
}

function endWith(task: Writable, failure: Failure, fault: Fault): Outcome {
  task.state = 'done';
  const stale = allowsStaleAnswer(failure) ? task.cached?.stale() : undefined;
  const failed = { ...trailOf(task), failure, fault, lastAnswered: task.lastAnswered };
  return stale ? { ...failed, ...stale, ok: true, source: 'stale' } : { ...failed, ok: false };
}

function abandon(task: Writable, cause: Failure): Outcome {
  if (task.history.length < task.attempts) noteFailure(task, cause);
  // Its own last failure says more than the reason for stopping.
  const own = task.lastFailure;
  return endWith(task, own ? { ...own, retryAt: cause.retryAt ?? own.retryAt } : cause, faultOf(cause, {}));
}

/** The only code that changes a task. Gives the outcome, if the transition makes one. */
export function advance(task: Writable, transition: Transition, now: number): Outcome | undefined {
  switch (transition.type) {
    case 'identify':
      Object.assign(task, { account: transition.account, cached: transition.cached });
      return undefined;
    case 'queue':
      if (transition.notBefore) task.waitingSince ??= now;
      Object.assign(task, { state: 'queued', notBefore: transition.notBefore ?? 0 });
      return undefined;
    case 'send':
      if (!task.isMidAttempt) task.attempts++;
      task.waitingSince ??= now;
      Object.assign(task, { state: 'sent', isMidAttempt: false });
      return undefined;
    case 'redirect':
      // A redirect to a GET may be how the server reports a write that it has applied.
      noteSend(task, transition.hop.method === 'get');
      Object.assign(task, { state: 'queued', isMidAttempt: true, hop: transition.hop });
      return undefined;
    case 'resend':
      noteSend(task, true);
      task.largestWave = transition.largestWave;
      Object.assign(task, { state: 'queued', isMidAttempt: true, hasThrown: true });
      return undefined;
    case 'retry':
      noteFailure(task, transition.failure, transition.waitMs);
      task.largestWave = transition.largestWave ?? task.largestWave;
      Object.assign(task, { state: 'queued', notBefore: now + transition.waitMs });
      return undefined;
    case 'succeed': {
      const { reply, source, isAccepted } = transition;
      task.state = 'done';
      return { ...trailOf(task), ok: true, reply, source, isAccepted };
    }
    case 'fail':
      noteFailure(task, transition.failure);
      return endWith(task, transition.failure, transition.fault);
    case 'abandon':
      return abandon(task, transition.cause);
    case 'drop':
      task.state = 'done';
      return undefined;
  }
}
