import { tightestOf } from '../pacing/announced-allowance.js';
import type { Report } from '../pacing/governor.js';
import { readAllowances } from '../retry/allowance.js';
import { type Failure, isGoogleThrottle, isRefusal } from '../retry/failure.js';
import type { Answer } from './send.js';
import type { Task } from './task.js';

/** An answer, and the failure that it was judged to be. */
export interface Judged {
  answer: Answer;
  failure: Failure | undefined;
}

export function wasRefused({ failure }: Judged): boolean {
  return failure !== undefined && isRefusal(failure);
}

/** Sums up one origin's part of a wave. */
export function reportOn(judged: Judged[], context: Pick<Report, 'sentAt' | 'now' | 'hasUnsent'>): Report {
  const setbacks = judged.flatMap(({ failure }) => {
    // `check` may just be polling for a result, and Google's own limits are not the origin's doing.
    const isSetback = failure?.retryable && !isGoogleThrottle(failure) && failure.kind !== 'invalid-response';
    return failure && (isSetback || isRefusal(failure)) ? [failure] : [];
  });
  const refusedTasks = judged.filter(wasRefused).map(({ answer }) => answer.task);
  return {
    ...context,
    answered: judged.length,
    setbacks,
    refusals: setbacks.filter(isRefusal),
    repeatedRefusals: refusedTasks.filter(({ history }) => history[history.length - 2]?.kind === 'rate-limit').length,
    allowances: judged.flatMap(({ answer }) => {
      const announced = 'reply' in answer ? readAllowances(answer.reply) : [];
      return announced.length > 0 ? [tightestOf(announced)] : [];
    }),
  };
}

/** The unfinished tasks that may have caused a wave's exception: those that it was pinned on, or else all. */
export function suspectsAmong(judged: Judged[]): Task[] {
  const thrown = judged.map(({ answer }) => answer).filter((answer) => !('reply' in answer));
  const blamed = thrown.filter((answer) => 'failure' in answer);
  return (blamed.length > 0 ? blamed : thrown).map(({ task }) => task).filter(({ ending }) => !ending);
}
