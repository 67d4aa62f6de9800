const { pollDelayMs, readClaim, writeClaim } = require('../../dist/cjs/cache/claim.js');
const {
  crowdSpreadMs,
  readNotice,
  wakingSpreadMs,
  widenSpread,
  writeNotice,
} = require('../../dist/cjs/pacing/crowd.js');
const { PauseMap, pausePath } = require('../../dist/cjs/pacing/pauses.js');

describe('a claim', () => {
  const claim = writeClaim('other', 1000);

  test.each([
    ['before five seconds are over', claim, undefined, 5999, true],
    ['after them', claim, undefined, 6000, false],
    ['beside an older copy', claim, 999, 2000, true],
    ['once a copy has answered it', claim, 1000, 2000, false],
    ['in another format', claim.replace('"format":1', '"format":2'), undefined, 2000, false],
    ['when it is null', 'null', undefined, 2000, false],
  ])('%s', (_, text, copyFetchedAt, now, isInForce) => {
    expect(readClaim(text, copyFetchedAt, now)?.holder).toBe(isInForce ? 'other' : undefined);
  });

  test('is polled less often as it ages', () => {
    expect([1000, 3000, 5900].map((now) => pollDelayMs({ at: 1000 }, now))).toEqual([200, 500, 800]);
  });
});

describe('the crowd', () => {
  const notice = (by, spreadMs = 0, at = 1000) => ({ path: '/', until: 9000, by, at, spreadMs });
  const surprised = (...names) => names.map((name) => notice(name));

  test.each([
    ['nobody', [], 1000, 0, 0],
    ['only this execution', [notice('me', 5000)], 1000, 0, 0],
    ['two others', surprised('a', 'a', 'b', 'me'), 1000, 0, 1000],
    ['three others', surprised('a', 'b', 'c'), 1000, 1050, 1050],
    ['three others, long ago', surprised('a', 'b', 'c'), 9000, 386, 1050],
    ['a spread that was passed on', [...surprised('a', 'b', 'c'), notice('d', 4000)], 1000, 4000, 4000],
    ['those who already spread out', [notice('a', 100), notice('b', 100), notice('c', 100)], 1000, 100, 1000],
    ['an old spread and a newer notice', [notice('a', 4000), notice('b', 0, 9000)], 9000, 1472, 1472],
    ['a notice from a clock that is ahead', [notice('a', 4000, 9000)], 1000, 4000, 4000],
  ])('of %s', (_, notices, now, spread, waking) => {
    expect([crowdSpreadMs(notices, 'me', now), wakingSpreadMs(notices, 'me')].map(Math.round)).toEqual([
      spread,
      waking,
    ]);
  });

  test('spreads further with each refusal, up to a limit', () => {
    expect([widenSpread(2000, 1), widenSpread(2000, 2), widenSpread(29_000, 1)]).toEqual([2300, 2645, 30_000]);
  });

  test.each([{ format: 2 }, { until: 'soon' }, { at: null }, { path: 'x' }, { path: 'x/' }])(
    'ignores a notice with %j',
    (change) => {
      expect(readNotice(writeNotice(notice('a')))).toMatchObject(notice('a'));
      expect(readNotice(writeNotice({ ...notice('a'), ...change }))).toBeUndefined();
    },
  );
});

describe('pauses', () => {
  const pausing = (untilByPath, now = 0) => {
    const pauses = new PauseMap();
    pauses.add(
      untilByPath.map(([path, until]) => ({ path: pausePath(path), until })),
      now,
    );
    return (path) => pauses.endFor(pausePath(path));
  };
  const items = (...untils) => untils.map((until, index) => [`/v1/items/${index}`, until]);

  test('a path keeps its latest end, however its slashes are written', () => {
    const endFor = pausing([
      ['/a/b', 9],
      ['/a//b/', 5],
      ['', 3],
    ]);
    expect(['/a/b/', '/', '/a', '/ab'].map(endFor)).toEqual([9, 3, 0, 0]);
  });

  test.each([
    [items(5000, 6000, 7000, 5500, 5100), 0, 5000],
    [items(5000, 6000, 7001, 5500, 5100), 0, 0],
    [items(5000, 6000, 7000, 5500, 5100), 5000, 0],
    [items(99_000, 5000, 6000, 7000, 5500, 5100, 5200, 1), 0, 5100],
  ])('%j at %i cover their siblings until %i', (pauses, now, until) => {
    expect(['/v1/items/x', '/v1/other'].map(pausing(pauses, now))).toEqual([until, 0]);
  });

  test('a shared limit covers whole segments, also where fingerprints start alike', () => {
    const endFor = pausing([...'abcde'].map((id) => [`/v1/${id}`, 7]));
    expect(['/v1', '/v1/z', '/v2'].map(endFor)).toEqual([7, 7, 0]);
  });

  test('stored paths that lack their closing slash still have a common prefix', () => {
    const pauses = new PauseMap();
    pauses.add(
      [...'abcde'].map((id) => ({ path: `/v1/${id}`, until: 7 })),
      0,
    );
    expect(pauses.endFor('/v1/')).toBe(7);
  });

  test('five paths with nothing in common cover the origin', () => {
    expect(pausing(['/a/1', '/a/2', '/b', '/c', '/d'].map((path) => [path, 7]))('/e')).toBe(7);
  });
});
