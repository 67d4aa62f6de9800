// Each governor on its own, with exact numbers. test/batch/pacing.test.js has them working together.
const { AnnouncedAllowance, tightestOf } = require('../../dist/cjs/pacing/announced-allowance.js');
const { Breaker } = require('../../dist/cjs/pacing/breaker.js');
const { HintedWindow } = require('../../dist/cjs/pacing/hinted-window.js');
const { LearnedRate } = require('../../dist/cjs/pacing/learned-rate.js');
const { Pacer } = require('../../dist/cjs/pacing/pacer.js');
const { SlowStart } = require('../../dist/cjs/pacing/slow-start.js');
const { StatedLimit } = require('../../dist/cjs/pacing/stated-limit.js');

const refusal = (retryAt) => ({ kind: 'rate-limit', reason: 'refused', retryable: true, retryAt });
const error = (retryAt) => ({ kind: 'http', reason: 'status', retryable: true, retryAt });

/** Tells a governor of a wave that ended at `now`. */
function wave(governor, now, { ok = 0, refused = 0, failed = 0, retryAt, took = 200, ...more }) {
  const refusals = Array(refused).fill(refusal(retryAt));
  const setbacks = [...refusals, ...Array(failed).fill(error(retryAt))];
  const report = { sentAt: now - took, now, answered: ok + setbacks.length, setbacks, refusals };
  governor.observe({ ...report, repeatedRefusals: 0, allowances: [], hasUnsent: true, ...more });
  return governor;
}

test.each([
  [{ ok: 20, failed: 20 }, 80],
  [{ ok: 19, failed: 21 }, 20],
  [{ ok: 3 }, 40],
  [{ failed: 10 }, 10],
  [{ failed: 9 }, 40],
])('SlowStart goes from 40 after %j to %i', (answers, size) => {
  expect(wave(new SlowStart(40), 0, answers).room()).toBe(size);
});

describe('AnnouncedAllowance', () => {
  const announcing = (counts, resetMs, ok = counts.length) => ({
    ok,
    allowances: counts.map((remaining) => ({ remaining, resetMs })),
  });

  test.each([
    ['the least that is left', announcing([9, 7, 8], 5000), 7, 0],
    ['less what unannounced answers may have used', announcing([9, 8], 5000, 5), 5, 0],
    ['one request without waiting', announcing([2, 1], 5000), 1, 0],
    ['what there was before, after the reset', announcing([2, 1, 0], 5000), 3, 6000],
    ['one request a second later, without a reset', announcing([2, 1, 0]), 1, 2000],
    ['the new count, after a reset within the wave', announcing([0, 3, 4], 5000), 3, 0],
    ['the old count while it lasts', announcing([1, 50], 5000), 1, 0],
  ])('allows %s', (_, answers, room, until) => {
    const governor = wave(new AnnouncedAllowance(), 1000, answers);
    expect([governor.room(), governor.hold.until]).toEqual([room, until]);
  });

  test('expects of each reset what the last window had, and forgets an allowance that is no longer announced', () => {
    const governor = wave(new AnnouncedAllowance(), 0, announcing([9], 100));
    expect(wave(governor, 0, announcing([0], 100)).room()).toBe(10);
    expect(wave(governor, 200, announcing([1, 0], 100)).room()).toBe(2);
    expect(wave(governor, 400, { ok: 1 }).room()).toBe(Infinity);
  });

  test('of equally tight limits heeds the longest', () => {
    const limits = [
      { remaining: 0 },
      { remaining: 0, resetMs: 9 },
      { remaining: 0, resetMs: 5 },
      { remaining: 1, resetMs: 99 },
    ];
    expect([tightestOf(limits), tightestOf(limits.toReversed())]).toEqual([limits[1], limits[1]]);
  });
});

describe('HintedWindow', () => {
  const afterWindowOf = (ok) => wave(new HintedWindow(), 1000, { ok, refused: 3, retryAt: 11_000 });

  test.each([
    [{ refused: 1, retryAt: 6000 }, 6000],
    [{ refused: 1, retryAt: 6001 }, 0],
    [{ refused: 1, retryAt: 1000 }, 0],
    [{ ok: 1, refused: 1, retryAt: 4000, repeatedRefusals: 1 }, 0],
    [{ ok: 1, refused: 2, retryAt: 4000, repeatedRefusals: 1 }, 4000],
    [{ refused: 1, retryAt: 4000, repeatedRefusals: 1 }, 4000],
  ])('after %j holds the origin until %i', (answers, until) => {
    expect(wave(new HintedWindow(), 1000, answers).hold.until).toBe(until);
  });

  test('lets the last allowance go at full speed, then feels for the limit, ever more boldly', () => {
    const governor = afterWindowOf(100);
    expect(governor.room(11_000)).toBe(100);
    expect([60, 40, 80].map((ok) => wave(governor, 12_000, { ok }).room(12_000))).toEqual([40, 5, 20]);
    expect(wave(afterWindowOf(6), 12_000, { ok: 6 }).room(12_000)).toBe(2);
  });

  test('within the window probes other paths, and adds what they get to the allowance', () => {
    const governor = afterWindowOf(100);
    expect(governor.room(10_999)).toBe(5);
    expect(wave(governor, 2000, { ok: 8 }).room(2000)).toBe(8);
    expect(wave(governor, 3000, { refused: 1, retryAt: 11_000 }).room(11_000)).toBe(108);
    expect(wave(governor, 11_000, { ok: 30, refused: 1, retryAt: 21_000 }).room(21_000)).toBe(30);
  });

  test('what probes got within the window is no room once it has ended', () => {
    const governor = wave(afterWindowOf(10), 2000, { ok: 8 });
    expect([governor.room(10_999), governor.room(11_000)]).toEqual([8, 3]);
  });

  test('learns from one clear hint among vague ones', () => {
    const refusals = [refusal(), refusal(11_000)];
    expect(wave(new HintedWindow(), 1000, { ok: 9, refused: 2, refusals }).room(11_000)).toBe(9);
  });

  test('learns nothing from a hint of two seconds or less', () => {
    expect(wave(new HintedWindow(), 1000, { ok: 9, refused: 1, retryAt: 3000 }).room(3000)).toBe(Infinity);
    expect(wave(new HintedWindow(), 1000, { ok: 9, refused: 1, retryAt: 3001 }).room(3001)).toBe(9);
  });
});

describe('LearnedRate', () => {
  /** Requests a second, read from the spacing after a lone request. */
  const rateAfter = (governor, now) => (1000 / (wave(governor, now, { ok: 1, took: 0 }).hold.until - now)) * 2;
  const stalled = () => wave(new LearnedRate(), 200, { ok: 100, refused: 50 });

  test.each([
    [{ ok: 8, refused: 2 }, false],
    [{ ok: 7, refused: 3 }, true],
    [{ refused: 3, repeatedRefusals: 3 }, false],
    [{ refused: 3, retryAt: 60_000 }, false],
  ])('%j at full speed starts a stall: %s', (answers, isProbing) => {
    const governor = wave(new LearnedRate(), 200, answers);
    expect([governor.isProbing, governor.room(200)]).toEqual([isProbing, isProbing ? 1 : Infinity]);
  });

  test('probes ever more rarely, even with a request that was refused before', () => {
    const governor = stalled();
    const waits = Array.from({ length: 9 }, () =>
      Math.round(wave(governor, 0, { refused: 1, repeatedRefusals: 1 }).hold.until),
    );
    expect(waits).toEqual([375, 563, 844, 1266, 1898, 2848, 4271, 5000, 5000]);
  });

  test.each([
    [500, 92],
    [10_000, 9.2],
  ])('a recovery after %i ms teaches just under the accepted rate', (now, rate) => {
    expect(rateAfter(stalled(), now)).toBeCloseTo(rate);
  });

  test('once a rate is learned, even a stray refusal starts a stall', () => {
    expect(wave(wave(stalled(), 1000, { ok: 1 }), 2000, { ok: 9, refused: 1 }).isProbing).toBe(true);
  });

  test('the first lesson is the measured rate, and is proven, however late and light the refusals', () => {
    const lateStall = () => wave(wave(new LearnedRate(), 200, { ok: 1000 }), 9800, { refused: 3 });
    expect(rateAfter(lateStall(), 10_000)).toBeCloseTo(92);
    const governor = wave(wave(lateStall(), 10_000, { ok: 1, took: 0 }), 11_000, { refused: 1 });
    expect(rateAfter(governor, 20_000)).toBeCloseTo(64.4);
  });

  test('a stall in which nothing was ever accepted teaches no rate', () => {
    expect(wave(wave(new LearnedRate(), 200, { refused: 10 }), 900, { ok: 1 }).room(900)).toBe(Infinity);
  });

  test('waves are as large as the time since the last allows, up to a wave and a half', () => {
    const governor = wave(stalled(), 1400, { ok: 1, took: 400 });
    expect([1000, 1400, 2000].map((now) => governor.room(now))).toEqual([1, 35, 56]);
  });

  test('the rate grows slowly, and fast after a calm turn, which is longer for a longer limit', () => {
    const growth = (recovery, calmMs) => {
      const governor = wave(stalled(), recovery, { ok: 1, took: 0 });
      return (governor.room(recovery + calmMs) - 1) / 0.375 / (92_000 / Math.max(recovery, 1000));
    };
    expect(growth(1000, 4000)).toBeCloseTo(1.1, 1);
    expect(growth(1000, 16_000)).toBeCloseTo(17.2, 1);
    expect(growth(5200, 40_000)).toBeCloseTo(17.1, 0);
  });

  test.each([
    ['a brief stall costs 15%', 290, 1, 4000, 4300, 82.7],
    ['but leaves at most half as much again as was accepted', 160, 1, 4000, 4300, 67.3],
    ['a long stall brings the measured rate', 290, 1, 4000, 5000, 66.9],
    ['rare refusals keep most of the proven rate', 100, 1, 2000, 11_000, 64.4],
    ['heavy ones do not', 100, 60, 2000, 11_000, 9.3],
  ])('in a later cycle, %s', (_, ok, refused, stallAt, recovery, rate) => {
    const governor = wave(stalled(), 1000, { ok: 1, took: 0 });
    wave(governor, stallAt - 200, { ok });
    wave(governor, stallAt, { refused });
    expect(rateAfter(governor, recovery)).toBeCloseTo(rate, 0);
  });
});

describe('Breaker', () => {
  const opened = (answers = { failed: 5 }) => wave(new Breaker(), 1000, answers);

  test.each([
    [[{ failed: 4 }], false],
    [[{ failed: 4 }, { failed: 1 }], true],
    [[{ failed: 4 }, { ok: 1, failed: 9 }, { failed: 4 }], false],
    [[{ failed: 9, hasUnsent: false }], false],
    [[{ failed: 9 }, { ok: 1 }], false],
  ])('after %j is probing: %s', (waves, isProbing) => {
    const breaker = waves.reduce((governor, answers) => wave(governor, 0, answers), new Breaker());
    expect([breaker.isProbing, breaker.room()]).toEqual([isProbing, isProbing ? 4 : Infinity]);
  });

  test('probes at once, and then ever more rarely, also when nothing is left unsent', () => {
    const breaker = opened();
    const waits = [
      breaker.hold.until,
      ...Array.from({ length: 6 }, () => wave(breaker, 1000, { failed: 4, hasUnsent: false }).hold.until),
    ];
    expect(waits.map((until) => until - 1000)).toEqual([0, 500, 1000, 2000, 4000, 8000, 8000]);
  });

  test('heeds a long hint only once the first probes have failed too', () => {
    expect(opened({ failed: 5, retryAt: 6000 }).hold.until).toBe(6000);
    const breaker = opened({ failed: 5, retryAt: 6001 });
    expect(breaker.hold.until).toBe(1000);
    expect(wave(breaker, 1000, { failed: 4, retryAt: 6001 }).hold.until).toBe(6001);
    expect(wave(breaker, 6001, { failed: 4, retryAt: 6001 }).hold.until).toBe(7001);
  });

  test.each([
    ['failed', [2000, 3000, 40_999], undefined],
    ['failed', [2000, 3000, 41_000], 'outage'],
    ['failed', [2000, 99_000], undefined],
    ['refused', [2000, 3000, 130_999], undefined],
    ['refused', [2000, 3000, 131_000], 'refused'],
  ])('with probes %s at %j, the verdict is %s', (outcome, times, reason) => {
    const breaker = times.reduce((governor, now) => wave(governor, now, { [outcome]: 4 }), opened());
    expect(breaker.verdict?.reason).toBe(reason);
  });
});

test.each([
  [{ ok: 9 }, false],
  [{ failed: 9 }, true],
  [{ ok: 1, refused: 3 }, true],
])('after %j a Pacer is probing: %s', (answers, isProbing) => {
  expect(wave(new Pacer(), 1000, answers).isProbing).toBe(isProbing);
});

test('a Pacer whose governors all heed one hint calls it a pause', () => {
  const { hold } = wave(new Pacer(), 1000, { refused: 9, retryAt: 5000 });
  expect([hold.until, hold.cause.reason]).toEqual([5000, 'paused']);
});

test.each([
  ['a', [-Infinity, 2100, 2300, Infinity]],
  ['b', [-Infinity, -Infinity, -Infinity, Infinity]],
])('StatedLimit lets the next requests to origin %s go at %p', (origin, times) => {
  const limit = new StatedLimit();
  for (const answeredAt of [100, 300]) limit.record('a', answeredAt);
  expect([0, 1, 2, 3].map((ahead) => limit.readyAt(origin, { requests: 3, perSeconds: 2 }, ahead))).toEqual(times);
});
