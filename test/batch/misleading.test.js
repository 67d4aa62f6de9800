// Signs of a limit that must not cost the requests that they do not concern.
const { API, echoPath, range, rateLimited, refusals, simulate, urls, whole } = require('../support');

const countRight = (results) => results.filter(({ ok }) => ok).length;
const inOneBatch = (gas, list, options) => countRight(gas.fetchAll(list, options));
const oneByOne = (gas, list) =>
  gas.run(({ fetchWithRetry }) => list.filter((url) => fetchWithRetry(url).getResponseCode() === 200).length);

describe('a limit that only one path announces', () => {
  const list = range(100).map((index) => `${API}/${index % 10 === 0 ? 'search' : 'items'}/${index}`);
  function serve(requests, perSeconds) {
    const gas = simulate();
    gas.serve(API, 200);
    gas.serve(`${API}/search`, rateLimited({ requests, perSeconds, headers: 'ratelimit' }));
    return gas;
  }

  test.each([undefined, { cache: 60 }])('ends only the requests to that path, with options %j', (options) => {
    const gas = serve(3, 3600);
    expect(inOneBatch(gas, list, options)).toBe(93);
    expect(refusals(gas)).toBeLessThanOrEqual(1);
  });

  test('is kept to, while the other paths go ahead', () => {
    const gas = serve(4, 60);
    const start = gas.now;
    expect([inOneBatch(gas, list), refusals(gas)]).toEqual([100, 0]);
    expect(gas.requests.filter(({ path, now }) => path.startsWith('/items') && now - start > 10_000)).toEqual([]);
  });
});

describe.each([inOneBatch, oneByOne])('headers of an API that refuses nothing, %p', (send) => {
  test.each([
    ['nothing remains, all day', () => 0],
    ['each of several servers has its own count', (index) => [5000, 3000, 400][index % 3] - index],
  ])('%s', (_, remainingAt) => {
    const gas = simulate();
    let index = 0;
    gas.serve(API, () => ({
      headers: { 'X-RateLimit-Remaining': `${remainingAt(index++)}`, 'X-RateLimit-Reset': '86400' },
    }));
    expect(send(gas, urls(100))).toBe(100);
  });
});

describe('an API that refuses some URLs for good, and names no wait', () => {
  function fetchInGroups(size, count, isBroken, healthy = echoPath, options) {
    const gas = simulate();
    const list = range(count).map((index) => `${API}/items/${index}${isBroken(index) ? '?broken' : ''}`);
    gas.serve(API, (request) => (request.url.endsWith('?broken') ? 429 : healthy(request)));
    const results = gas.run(({ fetchAllWithRetry }) =>
      range(count / size).flatMap((group) => fetchAllWithRetry(list.slice(group * size, (group + 1) * size), options)),
    );
    return { results, lost: range(count).filter((index) => !results[index].ok && !isBroken(index)) };
  }

  test.each([1, 10])('does not use up the time of the others, in calls of %d', (size) => {
    expect(fetchInGroups(size, 300, (index) => index % 20 === 7).lost).toEqual([]);
  });

  test('still has its limit per second waited out', () => {
    const limit = rateLimited({ requests: 3, perSeconds: 1, headers: 'none' });
    expect(fetchInGroups(1, 300, (index) => index % 60 === 7, limit).lost).toEqual([]);
  });

  test.each([1, 4, 50])('after one such URL, loses none to a limit per minute, in calls of %d', (size) => {
    const limit = rateLimited({ requests: 40, perSeconds: 60, headers: 'none' });
    expect(fetchInGroups(size, 100, (index) => index === 7, limit).lost).toEqual([]);
  });

  test('after two, fails at most one request under a limit per minute', () => {
    const limit = rateLimited({ requests: 40, perSeconds: 60, headers: 'none' });
    expect(fetchInGroups(1, 70, (index) => index === 3 || index === 7, limit).lost.length).toBeLessThanOrEqual(1);
  });

  test('after two, a slow limit on another path is still waited out', () => {
    const gas = simulate();
    gas.serve(API, 200);
    gas.serve(`${API}/items/broken`, 429);
    gas.serve(`${API}/search`, rateLimited({ requests: 3, perSeconds: 30, headers: 'none' }));
    const list = ['items/0', 'items/broken/1', 'items/1', 'items/broken/2', 'items/2'];
    list.push(...range(9).map((index) => `search/${index}`));
    const failed = gas.run(({ fetchAllWithRetry }) =>
      list.filter((url) => !fetchAllWithRetry([`${API}/${url}`])[0].ok),
    );
    expect(failed).toEqual(['items/broken/1', 'items/broken/2']);
  });

  test('gets every attempt that the caller asks for', () => {
    const { results } = fetchInGroups(1, 15, (index) => index % 5 === 2, echoPath, { maxAttempts: 6 });
    expect(results.flatMap(({ error }) => error?.attempts ?? [])).toEqual([6, 6, 6]);
  });
});

test('a slow answer after quick ones is waited for when there is no other attempt', () => {
  const gas = simulate();
  gas.serve(API, 200, { status: 200, latencyMs: 120_000 });
  const statuses = gas.run(({ fetchWithRetry }) =>
    urls(2).map((url) => fetchWithRetry(url, { maxAttempts: 1 }).getResponseCode()),
  );
  expect(statuses).toEqual([200, 200]);
});

test.each([
  ['text for a number', (entry) => entry.replace(/"(noise|accepted|sentAt)":[\d.]+/g, '"$1":"x"')],
  ['a huge number', (entry) => entry.replace(/"(windowMs|refused)":[\d.]+/g, '"$1":1e15')],
  ['half of it', (entry) => entry.slice(0, entry.length / 2)],
  ['something else', () => '{"format":1,"candidates":[null],"waves":[null],"tickets":[]}'],
])('a stored limit that holds %s is ignored', (_, damage) => {
  const gas = whole.simulate();
  const fill = (name, count) => {
    gas.sheet(name, [['Id'], ...range(count).map((index) => [name + index])]);
    return gas.run(({ fillSheet, SpreadsheetApp }) =>
      fillSheet({ sheet: SpreadsheetApp.getActive().getSheetByName(name), url: `${API}/{Id}`, cache: 60 }),
    ).filled;
  };
  gas.serve(API, rateLimited({ requests: 5, perSeconds: 1, headers: 'none' }));
  fill('First', 20);
  const keys = [...gas.cache.keys()].filter((key) => /^fwr:(limit:|log-)/.test(key));
  expect(keys.length).toBeGreaterThanOrEqual(2);
  for (const key of keys) gas.cache.set(key, damage(gas.cache.get(key)));
  expect(fill('Second', 3)).toBe(3);
});
