// How one call's requests to an account have fared. It gathers the evidence for `faultOf`, and teaches the account's
// limiter and circuit breaker.

import type { Account } from '../limits/account.js';
import { hasMetLimit } from '../limits/estimator/estimate.js';
import { FEWEST_THAT_OVERLOAD, observe, permit } from '../limits/limiter.js';
import { countAfter } from '../limits/send-log.js';
import { SHORT_WAIT_MS } from '../limits/wave.js';
import { type Evidence, faultOf } from '../retry/fault.js';
import { hasAttemptsLeft, type Verdict } from '../retry/wait.js';
import type { Attempt } from './attempt.js';
import type { Task } from './task.js';
import { hasPassed, overloadsIn, scopeOfTask, summarizeWave } from './wave-summary.js';

// Fewer successes or failures than this say little about a server.
const FEW_ANSWERS = 5;
const MINUTE_MS = 60_000;

/** What the loop knows of a wave beside its attempts. */
export interface WaveFacts {
  sentAt: number;
  /** Tasks that are not queued yet may come. */
  hasBacklog: boolean;
  /** Whether another execution's request has passed while the task has been waiting. */
  crowdHasPassed: (task: Task) => boolean;
}

const isRetry = ({ task }: Attempt): boolean => task.history.length > 0;

export class Health {
  private passed = 0;
  private failed = 0;
  private lastPassedAt = -Infinity;
  private hasRetryPassed = false;

  constructor(private readonly account: Account) {}

  /** Many requests have failed and none of them has passed since, so it may be their URLs that are broken. */
  get suspectsUrls(): boolean {
    return this.failed >= FEW_ANSWERS && !this.hasRetryPassed;
  }

  /** Learns from a wave, and gives the verdict on each of its failures. `hasUnsent`: there are new requests to try. */
  observe(attempts: Attempt[], facts: WaveFacts, hasUnsent: boolean, now: number): Map<Task, Verdict> {
    const { limiter, breaker } = this.account;
    const wasFailing = breaker.failing !== undefined;
    const verdicts = this.findFaults(attempts, facts, hasUnsent, now);
    const wave = summarizeWave(attempts, verdicts, facts.sentAt, now);
    const isOwnPace = observe(limiter, wave);
    this.count(attempts, verdicts, isOwnPace, now);

    const isLimited = hasMetLimit(limiter);
    const isPaced = isOwnPace && (isLimited || !wave.isDoubtful);
    const failingCount = breaker.failing?.requests.size ?? 0;
    const isMostlyGood = this.passed > Math.max(this.failed, FEW_ANSWERS) && failingCount < FEW_ANSWERS;
    // One failed wave alone may be chance, unless a limit has been met.
    const failingSince = wasFailing || isLimited ? breaker.failing?.since : undefined;
    for (const [task, verdict] of verdicts) {
      const crowdPasses = task.history.length > 0 && facts.crowdHasPassed(task);
      verdict.isAmongSuccesses = isMostlyGood || crowdPasses;
      if (!crowdPasses) verdict.failingSince = failingSince;
      if (isPaced) verdict.limiterTurn = permit(limiter, now, () => wave.scope ?? '').until;
    }
    return verdicts;
  }

  private findFaults(attempts: Attempt[], facts: WaveFacts, hasUnsent: boolean, now: number): Map<Task, Verdict> {
    const verdicts = new Map<Task, Verdict>();
    const failures = attempts.flatMap(({ task, failure }) => (failure ? { task, failure } : []));
    this.account.hasSucceeded ||= attempts.some(({ transition }) => transition?.type === 'succeed');
    if (failures.length === 0) return verdicts;

    const { limiter, breaker, refusedPaths, hasSucceeded } = this.account;
    const firstAttempts = attempts.filter((attempt) => !isRetry(attempt));
    const passed = attempts.filter(hasPassed).length;
    const minuteBefore = (breaker.failing?.since ?? now) - MINUTE_MS;
    const common: Evidence = {
      hasSucceeded,
      onlyRetriesFail: (firstAttempts.length > 0 && firstAttempts.every(hasPassed)) || (this.suspectsUrls && hasUnsent),
      followsBusyMinute: countAfter(limiter.log, minuteBefore) >= FEWEST_THAT_OVERLOAD,
      hasMetLimit: hasMetLimit(limiter),
    };
    const newRequestsPass = firstAttempts.filter(hasPassed).length > failures.length;
    for (const { task, failure } of failures) {
      const othersPass = newRequestsPass || facts.crowdHasPassed(task);
      const isOnRefusedPath = failures.length < FEW_ANSWERS && refusedPaths.covers(() => scopeOfTask(task));
      const othersHavePassed = othersPass || passed > 0 || this.lastPassedAt > (task.waitingSince ?? now);
      const own = { earlierFailures: task.history.length, othersPass, othersHavePassed, isOnRefusedPath };
      verdicts.set(task, { fault: faultOf(failure, { ...common, ...own }), isOnRefusedPath });
    }
    return verdicts;
  }

  private count(attempts: Attempt[], verdicts: Map<Task, Verdict>, isOwnPace: boolean, now: number): void {
    const { breaker, refusedPaths } = this.account;
    const passed = attempts.filter(hasPassed);
    const overloads = overloadsIn(attempts);
    this.passed += passed.length;
    this.failed += overloads.size;
    const retryHasPassed = passed.some(isRetry);
    this.hasRetryPassed ||= retryHasPassed;
    const failingMs = now - (breaker.failing?.since ?? now);
    if (passed.length > 0) {
      refusedPaths.noteAnswer(retryHasPassed && failingMs > 2 * SHORT_WAIT_MS);
      breaker.noteAnswer();
      this.lastPassedAt = now;
    } else if (overloads.size > 0) {
      breaker.noteFailures(overloads, now, isOwnPace);
      for (const [task, { retryAt }] of overloads) {
        if (hasAttemptsLeft(task.attempts, task.request.options) || retryAt !== undefined) continue;
        refusedPaths.noteGivenUp(scopeOfTask(task), failingMs >= MINUTE_MS && verdicts.get(task)?.fault === 'pace');
      }
    }
  }
}
