import type { Report } from '../pacing/governor.js';
import { readAllowances } from '../retry/allowance.js';
import { type Failure, isGoogleThrottle, isRefusal } from '../retry/failure.js';
import type { Answer } from './send.js';

/** An answer, and the failure that it was judged to be. */
export interface Judged {
  answer: Answer;
  failure: Failure | undefined;
}

export function wasRefused({ failure }: Judged): boolean {
  return failure !== undefined && isRefusal(failure);
}

/** Sums up one origin's part of a wave. Answers that were lost say nothing about the origin, and must not be passed. */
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
    allowances: judged.flatMap(({ answer }) =>
      'reply' in answer
        ? readAllowances(answer.reply)
            .sort((a, b) => a.remaining - b.remaining || (b.resetMs ?? 0) - (a.resetMs ?? 0))
            .slice(0, 1)
        : [],
    ),
  };
}
