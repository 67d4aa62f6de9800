// The same mechanisms under other limits, latencies and sizes. They have no targets: they show whether tuning holds.
const { rateLimited } = require('gas-fetch-with-retry/testing');
const { batch, cells, echo, failing, pathsOf } = require('./workloads.js');

/** The least time in which a limit lets `count` requests through. */
function floorOf(count, { requests, perSeconds, algorithm, burst = requests }) {
  if (algorithm === 'bucket') return ((count - burst) * perSeconds) / requests;
  return (Math.ceil(count / requests) - 1) * perSeconds;
}

function variation(kind, count, limit, { request } = {}) {
  const words = [
    `${kind} of ${count}`,
    `${limit.requests} per ${limit.perSeconds} s`,
    limit.algorithm && `bucket of ${limit.burst ?? limit.requests}`,
    { none: 'bare 429', ratelimit: 'announced' }[limit.headers] ?? 'Retry-After',
    request && `${request} ms`,
  ];
  return {
    name: words.filter(Boolean).join(', '),
    latency: request && { request },
    target: `floor ${floorOf(count, limit)} s`,
    run: (gas) =>
      kind === 'batch'
        ? batch(gas, count, rateLimited(limit, echo))
        : cells(gas, 'formula', pathsOf(count), rateLimited(limit, echo)),
  };
}

const per = (requests, perSeconds, headers, more) => ({ requests, perSeconds, headers, ...more });
const bucket = (burst) => ({ algorithm: 'bucket', burst });

module.exports = [
  variation('crowd', 200, per(5, 1)),
  variation('crowd', 100, per(2, 1)),
  variation('crowd', 400, per(30, 1)),
  variation('crowd', 200, per(50, 5)),
  variation('crowd', 200, per(10, 1, 'none')),
  variation('crowd', 200, per(10, 1, undefined, bucket(10))),
  variation('crowd', 200, per(10, 1), { request: 1000 }),
  variation('batch', 500, per(20, 1, 'ratelimit')),
  variation('batch', 300, per(60, 60, 'ratelimit')),
  variation('batch', 1000, per(10, 1, 'ratelimit', bucket(100))),
  variation('batch', 1000, per(100, 10, 'ratelimit'), { request: 1000 }),
  variation('batch', 1000, per(20, 1)),
  variation('batch', 1000, per(100, 10)),
  variation('batch', 1000, per(20, 1, undefined, bucket(20))),
  variation('batch', 300, per(3, 1, 'none')),
  variation('batch', 3000, per(80, 1, 'none')),
  variation('batch', 1000, per(100, 10, 'none')),
  variation('batch', 300, per(100, 60, 'none')),
  variation('batch', 1000, per(20, 1, 'none', bucket(20))),
  variation('batch', 1000, per(10, 1, 'none', bucket(200))),
  variation('batch', 1000, per(20, 1, 'none'), { request: 40 }),
  variation('batch', 1000, per(20, 1, 'none'), { request: 1000 }),
  {
    name: 'batch of 1000, one in ten gets a bare 429 at random',
    run: (gas, seed) => batch(gas, 1000, failing(0.1, seed, 429, echo)),
  },
  {
    name: 'batch of 1000, one in fifty throws',
    run: (gas, seed) => batch(gas, 1000, failing(0.02, seed, { throws: 'Address unavailable: <url>' }, echo)),
  },
];
