import type { Outcome } from '../engine/results.js';
import { type Plan, runRequests } from '../engine/run.js';
import { prepareLoneRequest, type Request } from '../request/prepare.js';
import { checkOptions } from '../request/validate.js';
import type { FetchOptions } from '../types/options.js';
import type { FetchResponse } from '../types/results.js';

/** Runs one request, and tells `onGiveUp` if it finally fails. */
export function runOne(request: Request, plan: Plan): Outcome {
  const outcome = runRequests([request], plan)[0] as Outcome;
  if (outcome.gaveUp) request.options.onGiveUp?.(outcome.gaveUp);
  return outcome;
}

export function fetchOne(
  defaults: FetchOptions[],
  url: string,
  options?: FetchOptions | null,
  maxAttempts?: number,
): FetchResponse {
  const own = { ...checkOptions(options), ...checkOptions({ maxAttempts }) };
  const request = prepareLoneRequest(url, defaults, own);
  const { result, gaveUp } = runOne(request, { insistsOnFirstAttempt: true });
  if (result.ok) return result.response;
  const failingStatus = gaveUp?.kind === 'invalid-response' ? undefined : gaveUp?.response;
  if (request.options.muteHttpExceptions && failingStatus) return failingStatus;
  throw result.error;
}
