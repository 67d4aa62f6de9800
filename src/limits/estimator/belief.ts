// What is believed of the limit on one counter: a Kalman filter whose measurements are bounds. A wave shows that
//
//   used + accepted  ≤  limit  <  used + accepted + 1
//
// the left side if anything was accepted, and the right side if anything was refused.

import type { Usage } from './counter.js';

export interface Belief {
  /** Whether a refusal has shown where the limit is. */
  readonly isMet: boolean;
  /** Halfway from the last count that passes to the first that does not. Until it is met, the most that has passed. */
  readonly mean: number;
  readonly variance: number;
  /** How much the limit varies by itself from window to window, as a variance for each request of it. */
  readonly noise: number;
  /** A second lock-out has come at about this limit, so the first was no passing fault. */
  readonly isConfirmed?: boolean;
}

export interface Revision {
  /** How likely the wave was. */
  likelihood: number;
  belief: Belief;
}

/** Limits of every size are common: the chance that one is over n is n to the power of minus this. */
export const TAIL = 0.25;
// The chance that a limit has changed since the last wave. A change by a factor of two is a quarter as likely.
const CHANGE = 0.02;
// The chance of a refusal with nothing counted, which no limit explains.
const UNEXPLAINED = 0.0005;
// The variance of a count that is only known to lie in a range, for each square of its width.
const AMBIGUITY = 1 / 12;
// Even a limit that is well known can be off by one.
const LEAST_VARIANCE = 0.03;
// A noisy limit also wanders, by this much for each accepted request.
const DRIFT = 0.02;
// We stay so many standard deviations under a noisy limit, but give up no more than this share of it.
const MARGIN = 0.8;
const WIDEST_MARGIN = 0.15;
// The chance that a count is off by up to a factor of two, as where a sliding window stands in for a fixed one.
const SOMEWHAT_OFF = 0.1;
// With this scale the logistic curve is close to the normal one.
const LOGISTIC_SCALE = 1.7;

const logistic = (distance: number): number => 1 / (1 + Math.exp(-distance));

export const unmetBelief = (noise = 0, mean = 1): Belief => ({ isMet: false, mean, variance: 0, noise });

export function limitOf({ isMet, mean, noise }: Belief): number {
  return isMet
    ? Math.max(Math.floor(mean - Math.min(MARGIN * Math.sqrt(noise * mean), WIDEST_MARGIN * mean)), 1)
    : Infinity;
}

/** So many have passed, and no limit has been met yet. */
function reviseUnmet(belief: Belief, passed: number): Revision {
  if (passed <= belief.mean) return { likelihood: 1, belief };
  return { likelihood: (belief.mean / passed) ** TAIL, belief: unmetBelief(belief.noise, passed) };
}

/** A wave that fits even the highest count was sure to pass, however wide the range. */
const ambiguityOf = ({ least, most }: Usage, wasSure: boolean): number =>
  wasSure ? 0 : AMBIGUITY * (most - least) ** 2;

export function revise(belief: Belief, usage: Usage, accepted: number, refused: number): Revision {
  const { least, most } = usage;
  const { isMet, mean, variance, noise } = belief;
  const passed = least + accepted;
  if (!isMet && refused === 0) return reviseUnmet(belief, passed);
  const level = (least + most) / 2 + accepted;
  const blur = ambiguityOf(usage, refused === 0 && most + accepted < mean) + noise * mean;
  const scale = Math.sqrt(variance + blur + LEAST_VARIANCE) / LOGISTIC_SCALE;
  // The chances that the limit is under the last request that passed, and under the first that did not.
  const low = accepted > 0 ? logistic((level - mean) / scale) : 0;
  const high = refused > 0 ? logistic((level + 1 - mean) / scale) : 1;
  if (level === 0) return { likelihood: Math.max(isMet ? high : 0, UNEXPLAINED / mean), belief };

  const nearness = Math.min((level + 0.5) / mean, mean / (level + 0.5));
  const ifChanged = (CHANGE * nearness ** 2) / (refused > 0 ? level + 1 : 1);
  if (!isMet || high - low < ifChanged) {
    if (refused === 0) return { likelihood: ifChanged, belief: unmetBelief(noise, passed) };
    const likelihood = isMet ? ifChanged : TAIL * Math.max((nearness * high) / (level + 1), ifChanged);
    return { likelihood, belief: { isMet: true, mean: level + 0.5, variance: blur, noise } };
  }
  const information = (low * (1 - low) + high * (1 - high)) / scale ** 2;
  return {
    likelihood: high - low,
    belief: {
      isMet,
      mean: Math.max(mean + (variance * (low + high - 1)) / scale, 1),
      variance: variance / (1 + variance * information) + DRIFT * Math.sqrt(noise) * accepted,
      noise,
    },
  };
}

/**
 * For a limit that locks out. More than the limit may pass where a window ends, and to believe that would cost a lock-out.
 * So the belief only goes down, to below each count that is refused, and a count that is somewhat off is not taken for a change.
 */
export function reviseDownwards(belief: Belief, usage: Usage, accepted: number, refused: number): Revision {
  const { isMet, mean, isConfirmed } = belief;
  const revised = revise(belief, usage, accepted, refused);
  const [least, most] = [usage.least + accepted, usage.most + accepted];
  // It starts from the highest count that fits, or a limit that was set too low could never be put right.
  if (!isMet && refused > 0 && most > 0) return { ...revised, belief: { ...revised.belief, mean: most + 0.5 } };
  if (!isMet || least > 2 * mean || most === 0) return revised;
  // Doubt that grew with each pass at the limit would end in a test of it, and so in one lock-out after another.
  if (refused === 0 && isConfirmed && least <= mean) return { likelihood: 1, belief };
  const likelihood = Math.max(revised.likelihood, 2 * (most + 1) > mean ? SOMEWHAT_OFF : 0);
  if (refused === 0) return { likelihood, belief };
  return { likelihood, belief: { ...belief, isConfirmed: true, mean: Math.min(mean, most + 0.5) } };
}
