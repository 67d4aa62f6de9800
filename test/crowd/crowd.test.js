const { API, URL, echoPath, range, rateLimited, refusals, simulate, sum, urls } = require('../support');

const files = [
  {
    source: `function READ(url, options) {
      return fetchWithRetry(url, { cache: 300, deadlineSeconds: 25, ...options }).getContentText();
    }`,
  },
];
const cells = (addresses, options) => addresses.map((url) => ({ call: 'READ', args: [url, options] }));
const sameCell = (count) => cells(Array(count).fill(URL));
const valuesOf = (outcomes) => outcomes.map(({ value, error }) => value ?? error.message);
const slowest = (outcomes) => Math.max(...outcomes.map(({ seconds }) => seconds));
const refusedFor = (seconds) => ({ status: 429, headers: { 'Retry-After': `${seconds}` } });

function crowd(...answers) {
  const gas = simulate({ files });
  gas.serve(API, ...answers);
  return gas;
}

describe('a cold URL', () => {
  test.each([true, false])('is fetched once for all cells (putAll atomic: %s)', (putAllAtomic) => {
    const gas = simulate({ files, platform: { putAllAtomic } });
    gas.serve(API, { body: 'price', latencyMs: 800 });
    const outcomes = gas.together(sameCell(60));
    expect(valuesOf(outcomes)).toEqual(Array(60).fill('price'));
    expect([gas.requests.length, slowest(outcomes) < 2.5]).toEqual([1, true]);
  });

  test('is fetched by another when the first is killed, seconds later', () => {
    const gas = crowd({ latencyMs: 20_000 }, 'price');
    const doomed = { ...sameCell(1)[0], killAfterSeconds: 1 };
    const [first, ...others] = gas.together([doomed, ...sameCell(20).map((cell) => ({ ...cell, startSeconds: 0.5 }))]);
    expect(first.killed).toBe(true);
    expect(valuesOf(others)).toEqual(Array(20).fill('price'));
    expect([gas.requests.length, slowest(others) < 7]).toEqual([2, true]);
  });

  test('that fails for good does not make the cells queue up', () => {
    const outcomes = crowd(404).together(sameCell(30));
    expect(outcomes.map(({ error }) => error.status)).toEqual(Array(30).fill(404));
    expect(slowest(outcomes)).toBeLessThan(2);
  });

  test('is retried by one cell while the others wait', () => {
    const gas = crowd(503, 503, 'price');
    expect(valuesOf(gas.together(sameCell(30)))).toEqual(Array(30).fill('price'));
    expect(gas.requests).toHaveLength(3);
  });
});

describe('a troubled platform costs speed and never correctness', () => {
  const addresses = range(100).map((index) => `${API}/${index % 7}`);
  const expected = addresses.map((url) => JSON.stringify({ path: url.slice(API.length) }));

  test('while locks throw', () => {
    const gas = crowd(echoPath);
    gas.intercept(
      ({ name }) =>
        /^Lock/.test(name) && { throws: 'There are too many LockService operations against the same script.' },
    );
    expect(valuesOf(gas.together(cells(addresses)))).toEqual(expected);
    expect(gas.calls.filter((name) => /^Lock/.test(name))).toEqual([]);
  });

  test.each([1, 3])('while every %i. cache call throws', (every) => {
    const gas = crowd(echoPath);
    let calls = 0;
    gas.intercept(({ name }) => /^Cache\./.test(name) && ++calls % every === 0 && { throws: 'Service error' });
    expect(valuesOf(gas.together(cells(addresses)))).toEqual(expected);
  });

  test('while the cache is full', () => {
    const gas = crowd(echoPath);
    for (const index of range(1000)) gas.cache.set(`other-${index}`, 'x', 21_600);
    expect(valuesOf(gas.together(cells(addresses)))).toEqual(expected);
  });

  test('while copies are evicted as soon as they are written', () => {
    const gas = crowd(echoPath);
    gas.intercept(() => {
      for (const key of gas.cache.keys()) if (!key.endsWith(':claim')) gas.cache.delete(key);
    });
    expect(valuesOf(gas.together(cells(addresses)))).toEqual(expected);
  });
});

describe('a pause', () => {
  const read = (gas, path, options) => {
    try {
      return gas.cell('READ', API + path, options);
    } catch (error) {
      return error;
    }
  };
  const afterRefusals = (paths, waitFor = () => 3600) => {
    const gas = crowd(({ path }) => (paths.includes(path) ? refusedFor(waitFor(path)) : 'sent'));
    for (const path of paths) read(gas, path);
    return gas;
  };
  const fivePaths = range(5).map((index) => `/v1/users/${index}`);

  test('that outlasts the deadline fails the others without a request', () => {
    const gas = afterRefusals(['/v1/search']);
    const error = read(gas, '/v1/search?q=other');
    expect(error).toMatchObject({ kind: 'rate-limit', attempts: 0, retryable: true });
    expect((error.retryAt - gas.now) / 1000).toBeCloseTo(3600, -1);
    expect(gas.requests).toHaveLength(1);
  });

  test('that fits is waited out', () => {
    const gas = crowd(refusedFor(10), 'sent');
    read(gas, '/v1/search', { maxAttempts: 1 });
    expect(read(gas, '/v1/search?q=other')).toBe('sent');
    expect(gas.requests[1].time - gas.requests[0].time).toBeGreaterThan(10_000);
    expect(gas.requests[1].time - gas.requests[0].time).toBeLessThan(12_000);
  });

  test('follows a bare 429 too', () => {
    const gas = crowd(429, 'sent');
    read(gas, '/v1/search', { maxAttempts: 1 });
    read(gas, '/v1/search?q=other');
    expect(gas.requests[1].time - gas.requests[0].time).toBeGreaterThan(1000);
  });

  test('covers only the refused paths', () => {
    const gas = afterRefusals(['/v1/search', '/v1/export']);
    expect(['/v1/users/1', '/v1/search/deeper'].map((path) => read(gas, path))).toEqual(['sent', 'sent']);
    expect(read(afterRefusals(fivePaths.slice(1)), '/v1/users/9')).toBe('sent');
  });

  test('widens to the common prefix of five paths that are refused until the same time', () => {
    let start;
    const gas = crowd(({ path, time }) => {
      start ??= time;
      return fivePaths.includes(path) ? refusedFor(Math.ceil(3600 - (time - start) / 1000)) : 'sent';
    });
    for (const path of fivePaths) read(gas, path);
    expect(read(gas, '/v1/users/9').attempts).toBe(0);
    expect(['/v1/orders/1', '/v1/users9'].map((path) => read(gas, path))).toEqual(['sent', 'sent']);
  });

  test('does not widen for five paths with limits of their own', () => {
    const gas = afterRefusals(fivePaths, (path) => 600 + 60 * Number(path.slice(-1)));
    expect(read(gas, '/v1/users/9')).toBe('sent');
  });

  test('is for one account, and stores nothing of it', () => {
    const gas = crowd(refusedFor(3600), 'sent');
    const mine = { headers: { Authorization: 'SECRET1' }, query: { apikey: 'SECRET2' } };
    read(gas, '/botSECRET3', mine);
    expect(JSON.stringify(gas.cache.keys().map((key) => [key, gas.cache.get(key)]))).not.toContain('SECRET');
    expect(read(gas, '/botSECRET3', { ...mine, headers: { Authorization: 'other' } })).toBe('sent');
    expect(read(gas, '/botSECRET3', { ...mine, query: { apikey: 'other' } })).toBe('sent');
    expect(read(gas, '/botSECRET3', { ...mine, headers: { ...mine.headers, Accept: 'a/b' } }).attempts).toBe(0);
  });

  test('binds calls with rateLimit, and no call without it or a cache', () => {
    const gas = afterRefusals(['/v1/search']);
    expect(read(gas, '/v1/search', { cache: false, rateLimit: { requests: 1, perSeconds: 1 } }).attempts).toBe(0);
    expect(read(gas, '/v1/search', { cache: false }).attempts).toBe(1);
  });

  test('holds up no cache hit, and lets a stale copy stand in', () => {
    const gas = crowd('old', refusedFor(20));
    read(gas, '/v1/search?q=1');
    read(gas, '/v1/search?q=2', { maxAttempts: 1 });
    gas.sleeps.length = 0;
    expect(read(gas, '/v1/search?q=1')).toBe('old');
    expect(read(gas, '/v1/search?q=1', { cache: { ttlSeconds: 0, staleIfErrorSeconds: 60 } })).toBe('old');
    expect([gas.requests.length, gas.sleeps]).toEqual([2, []]);
  });

  test('adds no spread for an execution that is alone', () => {
    const gas = crowd(refusedFor(2), refusedFor(2), refusedFor(2), 'sent');
    expect(read(gas, '/v1/search', { jitter: 'none' })).toBe('sent');
    expect(sum(gas.sleeps)).toBeLessThan(6200);
  });
});

describe('a sheet full of cells', () => {
  test.each([
    ['paths', urls(120)],
    ['queries', range(120).map((index) => `${URL}?id=${index}`)],
  ])('with different %s all get through a limit of 10 a second', (_, addresses) => {
    const gas = crowd(rateLimited({ requests: 10, perSeconds: 1 }, 'fine'));
    expect(valuesOf(gas.together(cells(addresses)))).toEqual(Array(120).fill('fine'));
    expect(refusals(gas)).toBeLessThan(70);
  });

  test('stops asking once a long limit is used up', () => {
    const gas = crowd(rateLimited({ requests: 30, perSeconds: 60 }, 'fine'));
    const outcomes = gas.together(cells(urls(200)));
    expect(outcomes.filter(({ value }) => value)).toHaveLength(30);
    expect(outcomes.filter(({ error }) => /Come back in \d+ s/.test(error?.message))).toHaveLength(170);
    expect(gas.requests.length).toBeLessThanOrEqual(90);
  });
});
