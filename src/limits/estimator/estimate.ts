// Finds a limit that is not announced, by multiple-model estimation. Some 165 models (priors.ts) each
// explain the refusals in their own way, and after each wave Bayes' rule weighs them (evidence.ts):
//
//   weight ← weight × the chance of the wave's outcome, if the model is right

import { getOrCreate } from '../../data/values.js';
import type { SendLog } from '../send-log.js';
import { LONGEST_STALL_MS, type Wave } from '../wave.js';
import { type Counter, countAccepted } from './counter.js';
import { passByChance, weighHint, weighOutcome } from './evidence.js';
import type { Model } from './model.js';
import { limitModels, pacelessModels } from './priors.js';
import { type Estimate, noteIdleness } from './schedule.js';
import { isProbe, type Stalls, stallsAfter } from './stall.js';

// A 503 is far less likely than a 429 to come from a limit.
const DOUBT = 0.02;
// Lighter models are dropped.
const LIGHTEST_KEPT = 1e-8;
const LIGHTEST_KEPT_BY_A_CROWD = 1e-4;
// After a refusal as unlikely as this, the API may have changed, and every limit is a model again at this weight.
const SURPRISE = 1e-4;
const NEWCOMERS_WEIGHT = 0.003;
// A limit is expected to last so long. Without an end to it, one that was raised would go unnoticed.
const MS_UNTIL_LIFTED = 10_000_000;
// How much of the usual time of a wave the last one makes up.
const LAST_WAVE_SHARE = 0.2;

const totalWeight = (models: Model[]): number => models.reduce((total, { weight }) => total + weight, 0);

function scaled(models: Model[], factor: number): Model[] {
  for (const model of models) model.weight *= factor;
  return models;
}

export function createEstimate(accepted: SendLog, models: Model[], stalls: Stalls = {}): Estimate {
  return { logs: { accepted: [...accepted], sent: [...accepted] }, models, stalls, answeredAt: 0, waveMs: 0 };
}

/** For the first wave with a refusal, which is still to be learned from. */
export function firstEstimate(accepted: SendLog, { sentAt, isDoubtful }: Wave, isShared: boolean): Estimate {
  const paceless = pacelessModels();
  for (const each of paceless) if (!each.locksOut) each.weight *= passByChance(accepted.length);
  const limits = scaled(limitModels(accepted, sentAt), isDoubtful ? DOUBT : 1);
  return { ...createEstimate(accepted, [...paceless, ...limits]), isShared };
}

/** Counts a wave against the limits, without taking it for evidence. */
export function countWave(estimate: Estimate, { sentAt, accepted, refused }: Wave): void {
  const { logs, models } = estimate;
  let counted: Counter | undefined;
  for (const { counter } of models) {
    if (counter && counter !== counted) countAccepted(counter, accepted, sentAt);
    counted = counter;
  }
  for (let at = 0; at < accepted + refused; at++) logs.sent.push(sentAt);
  for (let at = 0; at < accepted; at++) logs.accepted.push(sentAt);
  estimate.schedule = undefined;
}

export function learn(estimate: Estimate, wave: Wave): void {
  const { logs, models, stalls, waveMs, isShared } = estimate;
  const { sentAt, answeredAt, accepted, refused } = wave;
  const wasPaced = hasMetLimit({ estimate });
  noteIdleness(estimate, wave);
  weighOutcome(models, logs, stalls, wave);
  // The first wave has met every model already.
  const isFirst = waveMs === 0;
  const startsStall = refused > 0 && (accepted > 0 || !isProbe(stalls, wave));
  // Chance explains any share of refusals, and may have pushed out the right limit while that was still ill fitted.
  const isBeyondChance = accepted > 0 && refused >= accepted && !wasPaced;
  if (startsStall && !isFirst && (totalWeight(models) < SURPRISE || isBeyondChance)) {
    const newcomers = scaled(limitModels(logs.accepted, sentAt), NEWCOMERS_WEIGHT);
    weighOutcome(newcomers, logs, stalls, wave);
    models.push(...newcomers);
  }

  countWave(estimate, wave);
  estimate.stalls = stallsAfter(stalls, wave);
  if (refused > 0) weighHint(models, logs, estimate.stalls);

  scaled(models, 1 / (totalWeight(models) || 1));
  const lifted = isFirst ? 0 : Math.min(answeredAt - estimate.answeredAt, LONGEST_STALL_MS) / MS_UNTIL_LIFTED;
  for (const model of models) if (!model.counter) model.weight += lifted;
  const lightest = isShared ? LIGHTEST_KEPT_BY_A_CROWD : LIGHTEST_KEPT;
  estimate.models = models.filter(({ counter, weight }) => !counter || weight > lightest);
  estimate.answeredAt = answeredAt;
  estimate.waveMs += (Math.max(answeredAt - sentAt, 1) + (wave.lagMs ?? 0) - waveMs) * (isFirst ? 1 : LAST_WAVE_SHARE);
}

/** Whether the refusals have shown a limit: the pace is more likely than not to be their cause. */
export function hasMetLimit({ estimate }: { estimate?: Estimate }): boolean {
  return totalWeight(estimate?.models.filter(({ counter }) => counter) ?? []) > 0.5;
}

export function copyOf(estimate: Estimate): Estimate {
  const counters = new Map<Counter, Counter>();
  const models = estimate.models.map((model) => {
    const { counter } = model;
    return { ...model, counter: counter && getOrCreate(counters, counter, () => ({ ...counter })) };
  });
  const { accepted, sent } = estimate.logs;
  return { ...estimate, models, logs: { accepted: [...accepted], sent: [...sent] }, schedule: undefined };
}
