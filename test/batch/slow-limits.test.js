// Limits that take long to clear, and say nothing of it.
const { createLimiter } = require('../../bench/grid/limiters.js');
const { fixedWindow, slidingLog } = require('../../bench/grid/meters.js');
const { API, range, seconds, simulate, urls } = require('../support');
const { seeds } = require('../support/seeds');

function fetchInCalls(size, count, seed, answer) {
  const gas = simulate({ seed });
  gas.serve(API, answer);
  const list = urls(count);
  let results;
  const took = seconds(gas, () => {
    results = gas.run(({ fetchAllWithRetry }) =>
      range(count / size).flatMap((call) => fetchAllWithRetry(list.slice(call * size, (call + 1) * size))),
    );
  });
  return { lost: results.filter(({ ok }) => !ok).length, took, sent: gas.requests.length };
}

function refusing(status, ...meters) {
  return ({ time }) => {
    if (meters.some((meter) => meter.waitMs(time, 1) > 0)) return status;
    for (const meter of meters) meter.take(time, 1);
    return 200;
  };
}

const METERS = {
  fixed: (limit, windowMs, seed) => fixedWindow(() => limit, windowMs, (seed * 7919) % windowMs),
  sliding: slidingLog,
};

describe.each(Object.keys(METERS))('%s windows', (kind) => {
  const meter = METERS[kind];

  test.each(seeds(2, 30))('of 10 a second and 200 a minute lose none of 600 URLs (seed %i)', (seed) => {
    expect(fetchInCalls(600, 600, seed, refusing(429, meter(10, 1000, seed), meter(200, 60_000, seed))).lost).toBe(0);
  });

  test.each(seeds(1, 8).flatMap((seed) => [200, 10, 1].map((size) => [size, seed])))(
    'of 60 a minute that answer 503 lose none of 200 URLs, in calls of %i (seed %i)',
    (size, seed) => {
      expect(fetchInCalls(size, 200, seed, refusing(503, meter(60, 60_000, seed))).lost).toBe(0);
    },
  );
});

test.each([1051, 1119])('a last attempt is not spent on a limit per second after a long stall (seed %i)', (seed) => {
  const answer = refusing(429, METERS.fixed(10, 1000, seed), METERS.fixed(200, 60_000, seed));
  expect(fetchInCalls(600, 600, seed, answer).lost).toBe(0);
});

test.each([503, 500, 429])('a lasting %i costs 1,000 URLs in batches of 10 under 200 requests', (status) => {
  expect(fetchInCalls(10, 1000, 1, status).sent).toBeLessThan(200);
});

test('a batch after a lasting outage goes on in full once the API is back', () => {
  let served = 0;
  const { lost } = fetchInCalls(10, 1000, 1, () => (served++ < 100 ? 503 : 200));
  expect(lost).toBeLessThan(600);
});

test.each(seeds(3, 20))('an announced limit that locks out is not met again and again (seed %i)', (seed) => {
  const row = { limiter: 'lock-out', signal: 'announced', limit: 2, windowMs: 1000, phase: (seed % 10) / 10 };
  const limiter = createLimiter(row);
  expect(fetchInCalls(10, 180, seed, ({ time }) => limiter.admit(time)).lost).toBe(0);
});

describe.each([1, 2, 3, 4])('a loop under a silent lock-out at %i a second', (limit) => {
  test.each(seeds(3, 25))('gets every answer (seed %i)', (seed) => {
    const phase = ((seed * 37) % 100) / 100;
    const limiter = createLimiter({ limiter: 'lock-out', signal: 'silent', limit, windowMs: 1000, phase });
    expect(fetchInCalls(1, 70 * limit, seed, ({ time }) => limiter.admit(time)).lost).toBe(0);
  });
});

test('a lock-out that comes again is not waited out for a whole minute again', () => {
  const gas = simulate();
  let [served, lockedUntil] = [0, 0];
  gas.serve(API, ({ time }) => {
    if (time >= lockedUntil && [4, 9].includes(++served)) lockedUntil = time + 30_000;
    return time < lockedUntil ? 429 : 200;
  });
  gas.run(({ fetchWithRetry }) => urls(8).map((url) => fetchWithRetry(url)));
  expect(gas.requests.at(-1).time - lockedUntil).toBeLessThan(15_000);
});
