// From an answer to a failure, and from a failure to a wait, with exact values.
const { classifyReply } = require('../../dist/cjs/retry/classify.js');
const { isGoogleThrottle, isRefusal, noTimeLeft, pausedUntil, secondHand } = require('../../dist/cjs/retry/failure.js');
const { planRetry } = require('../../dist/cjs/retry/plan.js');
const { API } = require('../support');
const { RECEIVED_AT, reply } = require('../support/reply');

describe('an answer', () => {
  const judge = (answer, { verdict, ...circumstances } = {}) =>
    classifyReply(reply(answer), verdict, { origin: API, hasIdempotencyKey: false, ...circumstances });
  const hinted = (status) => ({ status, headers: { 'Retry-After': '2' } });
  const spent = (status) => ({ status, json: { error: { code: 'insufficient_quota' } } });
  const told = (status, word) => ({ status, headers: { 'X-Should-Retry': word } });
  const sized = (bytes) => ({ status: 200, headers: { 'Content-Length': `${bytes}` } });
  const retryAt = RECEIVED_AT + 2000;

  test.each([
    [hinted(404), {}, ['http', 'status', false, 'none', false]],
    [hinted(404), { retryStatuses: [1, 404] }, ['http', 'status', true, 'safe', false, { retryAt }]],
    [hinted(500), { retryStatuses: [] }, ['http', 'status', true, 'none', true, { retryAt }]],
    [{ status: 408 }, {}, ['http', 'status', true, 'any', false]],
    [{ status: 409 }, { hasIdempotencyKey: true }, ['http', 'status', true, 'safe', true]],
    [{ status: 400 }, { hasIdempotencyKey: true }, ['http', 'status', false, 'none', false]],
    [{ status: 529 }, {}, ['rate-limit', 'refused', true, 'any', false]],
    [spent(429), {}, ['quota', 'spent-credit', true, 'none', false, { ends: 'account' }]],
    [spent(500), {}, ['http', 'status', true, 'safe', true]],
    [spent(429), { verdict: 'retry' }, ['quota', 'spent-credit', true, 'any', false]],
    [told(400, ' true '), {}, ['http', 'status', true, 'any', false]],
    [told(503, 'false'), {}, ['http', 'status', false, 'none', true]],
    [{ status: 200 }, { verdict: 'fail' }, ['invalid-response', 'check-fail', false, 'none', true]],
    [{ status: 400 }, { verdict: 'stop' }, ['invalid-response', 'check-fail', false, 'none', false, { ends: 'batch' }]],
    [hinted(200), { verdict: 'retry' }, ['invalid-response', 'check-retry', true, 'any', false, { retryAt }]],
    [sized(50 * 1024 * 1024 + 1), {}, ['invalid-response', 'too-large', false, 'none', true]],
    [{ status: 200, text: '<p>' }, { expect: 'json' }, ['invalid-response', 'not-json', false, 'none', true]],
  ])('%j with %j is %j', (answer, circumstances, [kind, reason, retryable, resend, mayHaveActed, more]) => {
    const { reply: kept, ...failure } = judge(answer, circumstances);
    expect(failure).toEqual({ kind, reason, retryable, resend, mayHaveActed, ...more });
    expect(kept.status).toBe(answer.status);
  });

  test.each([
    [sized(50 * 1024 * 1024), {}],
    [{ status: 204 }, { expect: 'json' }],
    [{ status: 200, json: null }, { expect: 'json' }],
    [told(500, 'true'), { verdict: 'accept' }],
  ])('%j with %j is a success', (answer, circumstances) => {
    expect(judge(answer, circumstances)).toBeUndefined();
  });

  test.each([
    [429, undefined, true],
    [200, { retryAfterSeconds: 10 }, true],
    [200, { retryAfterSeconds: 10.001 }, false],
    [200, 'retry', false],
    [503, { retryAfterSeconds: 1 }, false],
  ])('%i with the verdict %j is a refusal: %s', (status, verdict, refused) => {
    expect(isRefusal(judge({ status }, { verdict }))).toBe(refused);
  });
});

test('a request that was never sent is not resent now, and may succeed later', () => {
  const unsent = { retryable: true, resend: 'none', mayHaveActed: false };
  const met = { kind: 'http', reason: 'status', retryable: true, retryAt: 7 };
  expect([noTimeLeft(), pausedUntil(7), secondHand({ ...met, resend: 'any', mayHaveActed: true, reply: {} })]).toEqual([
    { ...unsent, kind: 'deadline', reason: 'no-time' },
    { ...unsent, kind: 'rate-limit', reason: 'paused', retryAt: 7 },
    { ...unsent, ...met, detail: 'An earlier request of the batch met this.' },
  ]);
});

test("only Google's own limits are its throttles", () => {
  const reasons = ['short-time-limit', 'bandwidth-limit', 'refused'];
  expect(reasons.map((reason) => isGoogleThrottle({ reason }))).toEqual([true, true, false]);
});

test.each([
  [{}, {}, {}, 750],
  [{}, { jitter: 'full' }, {}, 250],
  [{}, {}, { waitLimit: 1751 }, 750],
  [{}, {}, { waitLimit: 1750 }, undefined],
  [{}, { baseDelaySeconds: 0, maxAttempts: 5000 }, { attempts: 2000 }, 0],
  [{ resend: 'none' }, {}, {}, undefined],
  [{ retryAt: 5000 }, {}, {}, 4200],
  [{ retryAt: 51_000 }, {}, {}, 50_500],
  [{ retryAt: 5000 }, {}, { waitLimit: 6100 }, 4050],
  [{ retryAt: 5000 }, {}, { waitLimit: 5001 }, 4000],
  [{ retryAt: 500 }, {}, {}, 0],
])('the wait after %j with %j in %j is %s', (failure, options, change, wait) => {
  const situation = { attempts: 1, safeToRepeat: true, now: 1000, waitLimit: 99_000, draw: 0.5, ...change };
  expect(planRetry({ kind: 'http', reason: 'status', resend: 'safe', ...failure }, options, situation)).toBe(wait);
});
