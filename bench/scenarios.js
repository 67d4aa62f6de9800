const { randomBytes } = require('node:crypto');
const { createSimulator, rateLimited } = require('gas-fetch-with-retry/testing');
const { API, batch, cells, echo, failing, pathsOf, singles, sync } = require('./workloads.js');

const limit = (requests, perSeconds, more) => rateLimited({ requests, perSeconds, ...more }, echo);
const sameUrl = Array(500).fill('/prices');

function bareSeconds(seed) {
  const gas = createSimulator({ seed, library: false });
  gas.serve(API, echo);
  const start = gas.now;
  gas.run(({ UrlFetchApp }) => pathsOf(100).map((path) => UrlFetchApp.fetch(API + path)));
  return (gas.now - start) / 1000;
}

/** `meets` judges the medians of our side, and may look at the baseline's. */
module.exports = [
  {
    name: 'healthy',
    run(gas, seed) {
      const figures = singles(gas, 100, echo);
      return { ...figures, ratio: figures.seconds / bareSeconds(seed) };
    },
    shows: ['sleeps', 'ratio'],
    target: '100 requests, no sleep, 1.01 times bare UrlFetchApp',
    meets: ({ requests, sleeps, ratio }) => requests === 100 && sleeps === 0 && ratio <= 1.01,
  },
  {
    name: 'warm',
    run(gas) {
      const answer = ({ path }) => ({ json: { path, padding: randomBytes(10_000).toString('hex') } });
      cells(gas, 'cell', sameUrl.slice(0, 1), answer);
      return cells(gas, 'cell', sameUrl, answer);
    },
    shows: ['locks', 'cacheReads'],
    target: 'no request, no lock, one cache read a cell',
    meets: ({ right, requests, locks, cacheReads }) => right === 500 && requests + locks === 0 && cacheReads === 500,
  },
  {
    name: 'stampede',
    run: (gas) => cells(gas, 'cell', sameUrl, (request) => ({ ...echo(request), latencyMs: 800 })),
    target: '500 right, 2 requests',
    meets: ({ right, requests }) => right === 500 && requests <= 2,
  },
  {
    name: 'crowd',
    run: (gas) => cells(gas, 'formula', pathsOf(200), limit(10, 1)),
    target: '200 right, 300 requests, 28.5 s',
    meets: ({ right, requests, seconds }) => right === 200 && requests <= 300 && seconds <= 28.5,
  },
  {
    name: 'locked-out',
    run: (gas) => cells(gas, 'cell', pathsOf(500), limit(30, 60)),
    shows: ['told'],
    target: '30 right, the rest told when to come back, none killed, 90 requests',
    meets: ({ right, told, killed, requests }) => right >= 30 && right + told === 500 && !killed && requests <= 90,
  },
  {
    name: 'announced',
    run: (gas) => batch(gas, 1000, limit(100, 10, { headers: 'ratelimit' })),
    target: '1,000 right, 10 refused, 99 s',
    meets: ({ right, refused, seconds }) => right === 1000 && refused <= 10 && seconds <= 99,
  },
  {
    name: 'silent',
    run: (gas) => batch(gas, 1000, limit(20, 1, { headers: 'none' })),
    target: '1,000 right, 75 refused, 73.5 s',
    meets: ({ right, refused, seconds }) => right === 1000 && refused <= 75 && seconds <= 73.5,
  },
  {
    name: 'flaky',
    run: (gas, seed) => batch(gas, 1000, failing(0.1, seed, 503, echo)),
    target: '1,000 right, 25 times as fast as the baseline',
    meets: ({ right, seconds }, baseline) => right === 1000 && seconds * 25 <= baseline.seconds,
  },
  {
    name: 'blip',
    run: (gas) => batch(gas, 1000, (request) => (request.time < 5000 ? 503 : echo(request))),
    target: '1,000 right, 1,100 requests, 30 s',
    meets: ({ right, requests, seconds }) => right === 1000 && requests <= 1100 && seconds <= 30,
  },
  {
    name: 'outage',
    run: (gas) => batch(gas, 1000, 503),
    target: '1,000 errors, 100 requests, 60 s',
    meets: ({ right, killed, requests, seconds }) => right + killed === 0 && requests <= 100 && seconds <= 60,
  },
  {
    name: 'sync',
    run: sync,
    shows: ['runs'],
    target: 'every row once, 3 runs, no kill',
    meets: ({ right, runs, killed }) => right === 50_000 && runs <= 3 && !killed,
  },
];
