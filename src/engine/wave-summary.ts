import { commonScope, scopeOf } from '../limits/pauses.js';
import { SHORT_WAIT_MS, type Wave } from '../limits/wave.js';
import { readAllowances } from '../retry/allowance.js';
import { type Failure, isOverload, isRefusal } from '../retry/failure.js';
import type { Verdict } from '../retry/wait.js';
import type { Attempt } from './attempt.js';
import type { Task } from './task.js';

/** With the account as its first segment, a pause reaches other accounts only on evidence that they share it. */
export function scopeOfTask({ account, request }: Task): string {
  return scopeOf(`${account}/${request.first.url.path}`);
}

export function overloadsIn(attempts: Attempt[]): Map<Task, Failure> {
  return new Map(attempts.flatMap(({ task, failure }) => (failure && isOverload(failure) ? [[task, failure]] : [])));
}

/** Any response that shows a server at work has passed, a 404 too. */
export function hasPassed({ reply, failure }: Attempt): boolean {
  return reply !== undefined && !(failure && (isOverload(failure) || failure.kind === 'quota'));
}

/** Sums up one account's part of a wave for a limiter. A failure that is its request's own does not count as refused. */
export function summarizeWave(
  attempts: Attempt[],
  verdicts: Map<Task, Verdict>,
  sentAt: number,
  answeredAt: number,
): Wave {
  const answered = attempts.flatMap(({ task, reply }) => (reply ? { reply, scope: scopeOfTask(task) } : []));
  const overloads = [...overloadsIn(attempts)].flatMap(([task, failure]) =>
    failure.reply ? { ...failure, task } : [],
  );
  const refusals = overloads.filter(({ task }) => verdicts.get(task)?.fault !== 'request');
  const certain = refusals.filter(isRefusal);
  const retryAt = Math.max(0, ...(certain.length > 0 ? certain : refusals).map((refusal) => refusal.retryAt ?? 0));
  const pauses = overloads
    .filter(isRefusal)
    .flatMap(({ task, retryAt: until = 0 }) =>
      until - answeredAt > SHORT_WAIT_MS ? { scope: scopeOfTask(task), since: answeredAt, until } : [],
    );
  return {
    sentAt,
    answeredAt,
    accepted: attempts.filter(hasPassed).length,
    refused: refusals.length,
    isDoubtful: refusals.length > 0 && certain.length === 0 ? true : undefined,
    retryAt: retryAt || undefined,
    pauses,
    allowances: answered.flatMap(({ reply, scope }) => readAllowances(reply).map((each) => ({ ...each, scope }))),
    scope: answered.length > 0 ? commonScope(answered.map(({ scope }) => scope)) : undefined,
  };
}
