const { API, URL, echoPath, range, rateLimited, refusals, simulate, urls } = require('../support');
const { crowd, files } = require('../support/crowd');

const cells = (addresses, options) => addresses.map((url) => ({ call: 'READ', args: [url, options] }));
const sameCell = (count) => cells(Array(count).fill(URL));
const valuesOf = (outcomes) => outcomes.map(({ value, error }) => value ?? error.message);
const refusedFor = (wait) => ({ status: 429, headers: { 'Retry-After': `${wait}` } });
const slowest = (outcomes) => Math.max(...outcomes.map(({ seconds }) => seconds));

describe('a cold URL', () => {
  test.each([true, false])('is fetched once for all cells (putAll atomic: %s)', (putAllAtomic) => {
    const gas = simulate({ files, platform: { putAllAtomic } });
    gas.serve(API, { body: 'price', latencyMs: 800 });
    const outcomes = gas.together(sameCell(36));
    expect(valuesOf(outcomes)).toEqual(Array(36).fill('price'));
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

  test('that is slow reaches the cells that tired of waiting for it', () => {
    const gas = simulate({ files, latency: { variation: 0 } });
    gas.serve(API, { body: 'price', latencyMs: 16_000 });
    expect(valuesOf(gas.together(sameCell(20)))).toEqual(Array(20).fill('price'));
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
  const addresses = range(40).map((index) => `${API}/${index % 7}`);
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

describe('a sheet full of cells', () => {
  test.each([
    ['paths', urls(50)],
    ['queries', range(50).map((index) => `${URL}?id=${index}`)],
  ])('with different %s all get through a limit of 10 a second', (_, addresses) => {
    const gas = crowd(rateLimited({ requests: 10, perSeconds: 1 }, 'fine'));
    expect(valuesOf(gas.together(cells(addresses)))).toEqual(Array(50).fill('fine'));
    expect(refusals(gas)).toBeLessThan(30);
  });

  test('does not send a cell that was refused twice to the back of the line', () => {
    const limit = rateLimited({ requests: 3, perSeconds: 1 }, 'fine');
    let unlucky;
    let refused = 0;
    const gas = crowd((request) => {
      if (gas.requests.length > 20) unlucky ??= request.url;
      return request.url === unlucky && refused++ < 2 ? refusedFor(1) : limit(request);
    });
    gas.together(cells(urls(45)));
    const [, second, third] = gas.requests.filter(({ url }) => url === unlucky);
    expect(third.time - second.time).toBeLessThan(4000);
  });

  test('gets back up to speed after a block, where answers are slow', () => {
    const gas = crowd(({ time }) => {
      const isBlocked = gas.requests.length > 40 && time - gas.requests[0].time < 8000;
      return isBlocked ? 429 : { body: 'fine', latencyMs: 2000 };
    });
    expect(valuesOf(gas.together(cells(urls(75))))).toEqual(Array(75).fill('fine'));
  });

  test('stops asking once a long limit is used up', () => {
    const gas = crowd(rateLimited({ requests: 30, perSeconds: 60 }, 'fine'));
    const outcomes = gas.together(cells(urls(90)));
    expect(outcomes.filter(({ value }) => value)).toHaveLength(30);
    expect(outcomes.filter(({ error }) => /Come back in \d+ s/.test(error?.message))).toHaveLength(60);
    expect(gas.requests.length).toBeLessThanOrEqual(65);
  });
});
