// Over many limiters, drawn as the benchmark draws them, from seeds that it does not use.
const { KINDS } = require('../../bench/grid/limiters.js');
const { describeRow, drawRows } = require('../../bench/grid/rows.js');
const { serverFor } = require('../../bench/grid/server.js');
const { API, range, simulate } = require('../support');
const { seeds } = require('../support/seeds');

const CALL_SIZES = { 'small batch': Infinity, 'batches of 10': 10, loop: 1 };
const LOCK_OUT_SECONDS = 30;
// With no word on when a lock-out ends, the attempt that outlasts it is the fifth.
const FIFTH_ATTEMPT_SECONDS = 61;
const rows = seeds(1, 3)
  .flatMap((seed) => drawRows(2026 + seed, (name) => name in CALL_SIZES))
  .filter((row) => row.count <= 200);

function run(row) {
  const gas = simulate({ seed: row.seed });
  const answer = serverFor(row);
  const comeBackAt = new Map();
  const undercut = [];
  gas.serve(API, (request) => {
    const { path, time } = request;
    const answered = answer(request);
    if (time < comeBackAt.get(path)) undercut.push(path);
    comeBackAt.set(path, time + (answered.headers['Retry-After'] ?? 0) * 1000);
    return answered;
  });
  const paths = range(row.count).map((index) => `/items/${index}`);
  const start = gas.now;
  const answers = gas.run(({ fetchWithRetry, fetchAllWithRetry }) => {
    const size = Math.min(CALL_SIZES[row.interface], row.count);
    if (size === 1) return paths.map((path) => fetchWithRetry(API + path).json().path);
    return range(Math.ceil(row.count / size))
      .flatMap((call) => fetchAllWithRetry(paths.slice(call * size, (call + 1) * size).map((path) => API + path)))
      .map(({ response }) => response?.json().path);
  });
  return { paths, answers, undercut, seconds: (gas.now - start) / 1000, sent: gas.requests.length };
}

test('the rows cover every kind of limiter and signal', () => {
  expect(new Set(rows.map(({ limiter }) => limiter)).size).toBeGreaterThanOrEqual(11);
  expect(new Set(rows.map(({ signal }) => signal)).size).toBe(3);
});

test.each(rows.map((row) => [describeRow(row), row]))('%s: complete, in time, and no wait cut short', (_, row) => {
  const { paths, answers, undercut, seconds, sent } = run(row);
  expect(answers).toEqual(paths);
  expect(undercut).toEqual([]);
  // The floor may just catch a window that any real client just misses, and a lock-out must be met to be found.
  const lockOutSeconds = row.signal === 'silent' ? FIFTH_ATTEMPT_SECONDS : LOCK_OUT_SECONDS;
  const allowance = row.windowMs / 1000 + (KINDS[row.limiter].locksOut ? lockOutSeconds : 0);
  expect(seconds).toBeLessThan(2.5 * row.floorSeconds + allowance);
  expect(sent).toBeLessThan(1.3 * row.count + 60);
});

test.each([
  [103, 'small batch of 69, stranger, 1 per 1 s, silent'],
  [104, 'batches of 10 of 71, stranger, 1 per 1 s, silent'],
  [103, 'small batch of 62, nginx, 8 per 10 s, silent'],
])('requests with few attempts left do not compete for a slow limit (seed %i, %s)', (seed, name) => {
  const row = drawRows(seed, (_, limiter) => name.includes(limiter)).find((one) => describeRow(one).startsWith(name));
  const { paths, answers } = run(row);
  expect(answers).toEqual(paths);
});

test('a lock-out whose first count is uncertain does not leave a loop at one request a window', () => {
  const row = [102027, 102028, 102029]
    .flatMap((seed) => drawRows(seed, (name, limiter) => name === 'loop' && limiter === 'lock-out'))
    .find((one) => describeRow(one).startsWith('loop of 48, lock-out, 7 per 10 s, silent'));
  expect(run(row).seconds).toBeLessThan(row.floorSeconds + 2 * FIFTH_ATTEMPT_SECONDS);
});
