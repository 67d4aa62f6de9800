const { createSimulator } = require('gas-fetch-with-retry/testing');

const simulator = (platform = {}) => createSimulator({ library: false, latency: { variation: 0 }, platform });
const withCache = (gas, use) => gas.run(({ CacheService }) => use(CacheService.getScriptCache()));

describe('the cache', () => {
  test('keeps strings between executions, until they expire', () => {
    const gas = simulator();
    withCache(gas, (cache) => cache.putAll({ a: 1, b: {}, c: 'gone' }, 10));
    withCache(gas, (cache) => cache.remove('c'));
    expect(withCache(gas, (cache) => cache.getAll(['a', 'b', 'c']))).toEqual({ a: '1', b: '[object Object]' });
    expect(gas.run(({ CacheService }) => CacheService.getUserCache().get('a'))).toBeNull();
    gas.advance(10);
    expect([withCache(gas, (cache) => cache.get('a')), gas.cache.keys()]).toEqual([null, []]);
  });

  test.each([
    ['Invalid argument: key', ['', 'v']],
    ['Argument too large: key', ['k'.repeat(251), 'v']],
    ['Argument too large: value', ['k', 'v'.repeat(102_401)]],
    ['Argument too large: value', ['k', '語'.repeat(40_000)]],
    ['expirationInSeconds', ['k', 'v', 0]],
    ['expirationInSeconds', ['k', 'v', 21_601]],
    ['Cannot convert', ['k', 'v', 1.5]],
  ])('refuses a put with "%s"', (message, args) => {
    expect(() => withCache(simulator(), (cache) => cache.put(...args))).toThrow(message);
  });

  test('can count characters', () => {
    const gas = simulator({ cacheSizeUnit: 'characters' });
    withCache(gas, (cache) => cache.put('k', '語'.repeat(102_400)));
    expect(gas.cache.get('k')).toHaveLength(102_400);
  });

  test('keeps the 900 entries farthest from expiry when it passes 1,000', () => {
    const { cache } = simulator();
    cache.set('lasting', 'v', 21_600);
    for (let n = 1; n < 1050; n++) cache.set(`k${n}`, 'v');
    expect(cache.keys()).toHaveLength(949);
    expect(['lasting', 'k101', 'k102'].map((key) => cache.get(key))).toEqual(['v', null, 'v']);
  });

  test.each([
    [false, ['a']],
    [true, []],
  ])('with putAllAtomic %s, a kill during putAll leaves %j', (putAllAtomic, keys) => {
    const gas = simulator({ putAllAtomic, triggerLimitSeconds: 0.025 });
    expect(() => withCache(gas, (cache) => cache.putAll({ a: '1', b: '2' }))).toThrow('Exceeded');
    expect(gas.cache.keys()).toEqual(keys);
  });
});

describe('a lock', () => {
  test('has no count', () => {
    const held = simulator().run(({ LockService }) => {
      const lock = LockService.getScriptLock();
      const states = [lock.hasLock(), lock.tryLock(-1), lock.tryLock(0), lock.tryLock(0)];
      lock.releaseLock();
      return [...states, lock.hasLock()];
    });
    expect(held).toEqual([false, false, true, true, false]);
  });

  test('blocks a second object of the same execution if ownership is not shared', () => {
    const twice = ({ LockService }) => [1, 2].map(() => LockService.getScriptLock().waitLock(1000));
    expect(() => simulator().run(twice)).not.toThrow();
    expect(() => simulator({ locksShareOwnership: false }).run(twice)).toThrow(
      'Lock timeout: another process was holding the lock for too long.',
    );
  });
});

describe('properties', () => {
  const withProperties = (gas, use) => gas.run(({ PropertiesService }) => use(PropertiesService.getScriptProperties()));

  test('are shared with the test', () => {
    const gas = simulator();
    gas.properties.a = 'set by the test';
    expect(withProperties(gas, (store) => [store.getProperty('a'), store.getProperty('toString')])).toEqual([
      'set by the test',
      null,
    ]);
    withProperties(gas, (store) => store.setProperty('b', 2).deleteProperty('a'));
    expect(gas.properties).toEqual({ b: '2' });
  });

  test('hold 9 KB a value and 500 KB in all', () => {
    const gas = simulator();
    const many = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [n, 'x'.repeat(9000)]));
    expect(() => withProperties(gas, (store) => store.setProperty('a', 'x'.repeat(9217)))).toThrow('too large');
    expect(() => withProperties(gas, (store) => store.setProperties(many))).toThrow('property storage quota');
    expect(gas.properties).toEqual({});
  });
});
