// What is read from headers, bodies and exceptions, and what only looks like it. test/single has the usual forms.
const { readAllowances } = require('../../dist/cjs/retry/allowance.js');
const { durationAsMs, msUntil, readNumber, secondsAsMs } = require('../../dist/cjs/retry/durations.js');
const {
  reportedError,
  saysCreditIsSpent,
  saysRateLimit,
  waitsInBody,
} = require('../../dist/cjs/retry/error-bodies.js');
const { classifyException } = require('../../dist/cjs/retry/exceptions.js');
const { hintedRetryAt } = require('../../dist/cjs/retry/hints.js');
const { API, DAILY_QUOTA } = require('../support');
const { RECEIVED_AT, reply } = require('../support/reply');

test.each([
  [0, 0],
  [-1, undefined],
  [' 12.25  ', 12.25],
  ['x1', undefined],
  ['1x', undefined],
  ['1.', undefined],
  [['1'], undefined],
])('the number in %j is %s', (value, number) => {
  expect([readNumber(value), secondsAsMs(value)]).toEqual([number, number && number * 1000]);
});

test.each([
  ['1d2h3m4.25s5ms', 93_784_255],
  ['1m 30s', 90_000],
  ['', undefined],
  ['5', undefined],
  [5, undefined],
])('the duration %j is %s ms', (value, ms) => {
  expect(durationAsMs(value)).toBe(ms);
});

test('without a Date header, a moment is read on our clock', () => {
  expect([msUntil(RECEIVED_AT + 5, reply()), msUntil(undefined, reply())]).toEqual([5, undefined]);
});

describe('allowances', () => {
  const resetting = (reset) => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset });

  test.each([
    [resetting('999999999'), [[0, 999_999_999_000]]],
    [resetting('1000000000'), [[0, undefined]]],
    [resetting('1000000000000'), [[0, undefined]]],
    [{ 'x-ratelimit-remaining': 'many', 'x-ratelimit-reset': '5' }, []],
    [{ 'x-ratelimit-remaining-day': '3', 'ratelimit-reset': '5' }, [[3, undefined]]],
    [{ RateLimit: 'r=3;t=5' }, [[3, 5000]]],
    [{ RateLimit: 't=5;r=3' }, [[3, 5000]]],
    [{ RateLimit: 'limit=9, reset=5, remaining=3' }, [[3, 5000]]],
    [{ RateLimit: '"a";user=7;limit=9;r=3' }, [[3, undefined]]],
    [{ RateLimit: '"a;r=0;t=9";r=3;t=5, "b";t=7' }, [[3, 5000]]],
    [{ 'RateLimit-Policy': 'r=3', 'X-RateLimit': 'r=3', 'X-Zendesk-RateLimit-a': 'r=3', Ratio: '1/2' }, []],
    [{ 'X-Shopify-Shop-Api-Call-Limit': '32/40' }, [[8, undefined]]],
    [{ 'X-Shopify-Shop-Api-Call-Limit': '41/40' }, [[0, undefined]]],
    [{ 'X-Shopify-Shop-Api-Call-Limit': '32' }, []],
    [{ 'X-Shopify-Shop-Api-Call-Limit': '/40' }, []],
  ])('%j announces %j', (headers, allowances) => {
    expect(readAllowances(reply({ headers }))).toEqual(
      allowances.map(([remaining, resetMs]) => ({ remaining, resetMs })),
    );
  });
});

describe('error bodies', () => {
  const google = (reason) => ({ error: { errors: [{ reason: 'other' }, { reason }] } });

  test.each([
    [saysCreditIsSpent, 'insufficient_quota', (code) => ({ error: { code } })],
    [saysCreditIsSpent, 'insufficient_quota', (type) => ({ error: { type } })],
    [saysCreditIsSpent, 'quotaExceeded', google],
    [saysCreditIsSpent, 'REQUEST_LIMIT_EXCEEDED', (errorCode) => ({ errorCode })],
    [saysCreditIsSpent, 'DAILY', (policyName) => ({ policyName })],
    [saysRateLimit, 'rateLimitExceeded', google],
  ])('%p takes %s only as the whole code', (says, code, body) => {
    const codes = [code, `x${code}`, `${code}x`, [[code]]];
    expect(codes.map((written) => says(reply({ json: body(written) })))).toEqual([true, false, false, false]);
  });

  test('a bucket that is never restored names no wait', () => {
    const cost = { requestedQueryCost: 9, throttleStatus: { currentlyAvailable: 0, restoreRate: 0 } };
    expect(waitsInBody(reply({ json: { extensions: { cost } } }))).toEqual([undefined]);
  });

  test.each([
    [{ errors: ['first', 'second'], error: 'other' }, 'first'],
    [{ errors: [], error: 'only' }, 'only'],
    [{ errors: [] }, undefined],
  ])('%j reports %s', (body, error) => {
    expect(reportedError(body)).toBe(error);
  });
});

test.each([
  ['12.5, 12.5', 12_500],
  ['x1, 2', undefined],
  ['1e3', undefined],
  ['9'.repeat(30), 1e14],
])('Retry-After: %s is a wait of %s ms', (value, wait) => {
  expect(hintedRetryAt(reply({ headers: { 'Retry-After': value } }), API)).toBe(wait && RECEIVED_AT + wait);
});

describe('exceptions', () => {
  const final = { retryable: false, resend: 'none', mayHaveActed: false };
  const unknownOutcome = { retryable: true, resend: 'safe', mayHaveActed: true };
  const throttled = {
    kind: 'rate-limit',
    reason: 'short-time-limit',
    retryable: true,
    resend: 'any',
    mayHaveActed: false,
  };
  const forbidden = { ...final, kind: 'invalid-request', reason: 'no-permission', ends: 'batch' };
  const unreachable = { ...unknownOutcome, kind: 'network', reason: 'unreachable' };

  test.each([
    ['Bitte Utilities.sleep(1000) zwischen den Aufrufen verwenden.', throttled],
    ['Erforderlich: https://www.googleapis.com/auth/script.external_request', forbidden],
    ['You do not have permission to call UrlFetchApp.fetchAll', forbidden],
    ['Specified permissions are not sufficient to call UrlFetchApp.fetch.', forbidden],
    ['UrlFetchApp.fetchAll を呼び出す権限がありません。', forbidden],
    [DAILY_QUOTA, { ...final, kind: 'quota', reason: 'daily-quota', retryable: true, ends: 'batch' }],
    ['The URL has not been allowlisted', { ...final, kind: 'invalid-request', reason: 'not-allowlisted' }],
    ['URLFetch Header Size', { ...final, kind: 'invalid-request', reason: 'unsendable' }],
    ['Bandwidth quota exceeded', { ...unknownOutcome, kind: 'rate-limit', reason: 'bandwidth-limit' }],
    ['Timeout: http://a.test/whitelisted', unreachable],
    ['Timeout: HTTPS://a.test/script.external_request', unreachable],
    ['Unavailable for a day', unreachable],
  ])('"%s"', (exception, failure) => {
    expect(classifyException(exception)).toEqual({ ...failure, exception });
  });
});
