const { API, URL, range, seconds, serving, simulate, sum, urls } = require('../support');

const NOW = '2026-11-06T08:49:17Z';
const EPOCH = Date.parse(NOW) / 1000;

function secondsWaited(answer) {
  const gas = simulate({ now: NOW });
  gas.serve(API, { status: 429, ...answer }, 200);
  gas.fetch(URL, { jitter: 'none' });
  return sum(gas.sleeps) / 1000;
}
const BACKOFF = secondsWaited({});

test.each([
  [{ 'X-RateLimit-Reset': `${EPOCH + 60}` }, 61],
  [{ 'X-RateLimit-Reset': '12' }, 12],
  [{ 'X-RateLimit-Retry-After': '20' }, 20],
  [{ 'Retry-After': `${EPOCH + 10}` }, 10],
  [{ 'Retry-After': `${(EPOCH + 10) * 1000}` }, 10],
  [{ 'Retry-After': '7s' }, 7],
  [{ 'Retry-After': `${EPOCH - 10}` }, BACKOFF],
  [{ 'Retry-After': 'Sun, 32 Dec 2030 25:99:99 GMT' }, BACKOFF],
  [{ 'Retry-After': 'Sun, 30 Feb 2030 10:00:00 GMT' }, BACKOFF],
  [{ 'Retry-After': 'Fri, 06 Nov 2026 08:60:00 GMT' }, BACKOFF],
  [{ 'Retry-After': '1'.repeat(50_000).concat('x') }, BACKOFF],
  [{ 'X-Business-Use-Case-Usage': '{"1":[{"estimated_time_to_regain_access":2}]}' }, 120],
])('a 429 with these headers is waited out as told (%#)', (headers, seconds) => {
  expect(secondsWaited({ headers })).toBe(seconds);
});

test('a silent limit per minute is outlasted within five attempts, and the first retries come early', () => {
  for (const seed of range(40)) {
    const gas = simulate({ seed });
    gas.serve(API, ({ time }) => (time < 60_000 ? 429 : 200));
    expect(gas.fetch(URL).attempts).toBeLessThanOrEqual(5);
    expect(gas.requests[2].time).toBeLessThan(15_000);
  }
});

describe.each([413, 418])('a %i', (status) => {
  test('with Retry-After is a rate limit, for a write too', () => {
    const gas = serving({ status, headers: { 'Retry-After': '20' } }, 200);
    expect(gas.fetch(URL, { json: {} }).attempts).toBe(2);
    expect(sum(gas.sleeps)).toBeGreaterThanOrEqual(20_000);
    expect(serving(status).failure(URL)).toMatchObject({ kind: 'http', attempts: 1 });
  });

  test('with Retry-After holds a batch back meanwhile', () => {
    const gas = serving(({ time }) => (time < 20_000 ? { status, headers: { 'Retry-After': '20' } } : 200));
    expect(gas.fetchAll(urls(100)).filter(({ ok }) => ok)).toHaveLength(100);
    expect(gas.requests.filter(({ time }) => time > 1000 && time < 20_000)).toEqual([]);
  });
});

test.each([
  ['rate-limit', 400, { error: { code: 17, type: 'OAuthException', message: '(#17) User request limit reached' } }],
  ['rate-limit', 403, { error: { code: 4 } }],
  ['rate-limit', 400, { error: { code: 80004, message: 'There have been too many calls' } }],
  ['rate-limit', 400, { error: { code: 1, is_transient: true } }],
  ['rate-limit', 403, [{ errorCode: 'REQUEST_LIMIT_EXCEEDED', message: 'ConcurrentPerOrgLongTxn Limit exceeded' }]],
  ['rate-limit', 429, { error: { details: [{ violations: [{ quotaId: 'GenerateRequestsPerMinutePerProject' }] }] } }],
  ['quota', 429, { error: { details: [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] }] } }],
  ['quota', 429, { errors: [{ error: 'PUBLIC_API_BILLING_LIMIT_EXCEEDED' }] }],
  ['quota', 429, { error: { type: 'PUBLIC_API_BILLING_LIMIT_EXCEEDED' } }],
  ['quota', 429, { error: { details: { error_code: 'enforced_spend_limit_reached' } } }],
  ['http', 400, { error: { code: 4, message: 'Unknown currency' } }],
  ['http', 400, { error: { code: 100, type: 'OAuthException', is_transient: false } }],
])('%s is what a %i with %j is', (kind, status, json) => {
  const { attempts, ...error } = serving({ status, json }).failure(URL);
  expect([error.kind, attempts > 1]).toEqual([kind, kind === 'rate-limit']);
});

test.each([
  ['quota', 429, 'Daily API request limit exceeded. Please try again tomorrow'],
  ['quota', 429, '{"message":"You have exceeded the MONTHLY quota for Requests on your current plan"}'],
  ['quota', 429, '{"error":"Limit of 100 requests/day reached"}'],
  ['quota', 403, '{"error":"Monthly API usage limit reached"}'],
  ['rate-limit', 429, 'Too many requests. Upgrade your plan today, from $9/month or €90 a month'],
  ['rate-limit', 429, 'Our limits are 5 calls per minute and 500 calls per day'],
  ['rate-limit', 429, `<html>${'<p>Slow down.</p>'.repeat(200)}Our daily newsletter</html>`],
  ['http', 403, 'Daily reports are for administrators'],
  ['http', 400, 'Daily spending limit exceeded'],
])('%s is what a %i with these words is (%#)', (kind, status, body) => {
  const { attempts, ...error } = serving({ status, body }).failure(URL);
  expect([error.kind, attempts]).toEqual([kind, kind === 'rate-limit' ? 5 : 1]);
});

test('a daily limit that names a short wait is waited out', () => {
  const gas = serving({ status: 429, headers: { 'Retry-After': '90' }, body: 'Tokens per day used up' }, 200);
  expect(gas.fetch(URL).attempts).toBe(2);
});

test.each([1, 2, 3])("Airtable's published limit is kept to from the first request (seed %i)", (seed) => {
  const gas = simulate({ seed });
  const host = 'https://api.airtable.com';
  const times = [];
  gas.serve(host, ({ time }) => (times.push(time) > 5 && time - times.at(-6) < 1000 ? 429 : 200));
  expect(seconds(gas, () => gas.fetchAll(urls(20, host)))).toBeLessThan(6);
  expect(gas.requests.map(({ status }) => status)).toEqual(Array(20).fill(200));
});
