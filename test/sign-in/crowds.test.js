const { range, URL, urls } = require('../support');
const { isLong, seeds } = require('../support/seeds');
const { CLIENT, project, TOKEN_URL, USER } = require('./support');

const BUSY = { throws: 'There are too many LockService operations against the same script.' };
const SPENT = { throws: 'Service invoked too many times for one day: properties.' };
const auth = USER;
const cells = (count) => urls(count).map((url) => ({ call: 'FETCHJSON', args: [url, '[0].id'] }));
const errorsIn = (outcomes) => outcomes.filter(({ value }) => value !== 1);
const works = (gas) => gas.fetch(URL, { auth }).getResponseCode() === 200;

function chance(seed) {
  let state = seed;
  return (share) => {
    state = (state * 48271 + 11) % 2147483647;
    return (state % 1000) / 1000 < share;
  };
}

// Each execution is a thread that loads the library, so the full sizes are left to the long run.
const [MANY, AT_ONCE] = isLong ? [500, 30] : [20, 6];

test(`${MANY} cells make one token request`, () => {
  const { gas, tokenRequests } = project({ stored: CLIENT });
  expect(errorsIn(gas.together(cells(MANY)))).toEqual([]);
  expect(tokenRequests()).toHaveLength(1);
}, 120_000);

describe.each(seeds(1, 5))(`${AT_ONCE} executions that refresh at once keep the grant (seed %i)`, (seed) => {
  test.each([
    ['on a sound platform', () => undefined],
    ['when a third of the lock calls throw', ({ name }, draw) => name.startsWith('Lock') && draw(0.33) && BUSY],
    [
      'when lock calls throw after they took effect',
      ({ name }, draw) => name.startsWith('Lock.') && draw(0.2) && { ...BUSY, takesEffect: true },
    ],
    ['when the cache is broken', ({ name }) => name.startsWith('Cache.') && { throws: 'Cache error' }],
  ])(
    '%s',
    (_, faultFor) => {
      const { gas, server } = project({ stored: USER, simulator: { seed } });
      const draw = chance(seed);
      gas.intercept((call) => faultFor(call, draw) || undefined);
      for (const _round of range(2)) {
        expect(errorsIn(gas.together(cells(AT_ONCE)))).toEqual([]);
        gas.advance(3600);
      }
      expect(server.isGrantLost).toBe(false);
    },
    60_000,
  );
});

test.each(['kill', 'kill-after', SPENT, { ...SPENT, takesEffect: true }])(
  '%j at any call keeps a grant whose old token lasts a while',
  (fault) => {
    const trial = (at) => {
      const { gas, server } = project({ graceSeconds: 1800 });
      works(gas);
      gas.advance(3600);
      const before = gas.calls.length;
      const stop = gas.intercept(({ index }) => (index === at ? fault : undefined));
      try {
        works(gas);
      } catch {
        // What counts is the next run.
      }
      stop();
      const calls = gas.calls.length - before;
      for (const seconds of [60, 7200]) {
        gas.advance(seconds);
        expect([at, works(gas), server.isGrantLost]).toEqual([at, true, false]);
      }
      return calls;
    };
    const calls = trial(-1);
    expect(calls).toBeGreaterThan(8);
    range(calls).forEach(trial);
  },
);

describe('a refresh token', () => {
  test('is not spent without the lock', () => {
    const { gas } = project();
    gas.intercept(({ name }) => (name.startsWith('Lock') ? BUSY : undefined));
    expect(gas.failure(URL, { auth })).toMatchObject({ retryable: true, message: expect.stringContaining('lock') });
    expect(gas.requests).toEqual([]);
  });

  test('is not spent while the next could not be saved', () => {
    const { gas } = project();
    gas.intercept(({ name }) => (name === 'Properties.setProperty' ? SPENT : undefined));
    expect(gas.failure(URL, { auth }).retryable).toBe(true);
    expect(gas.requests).toEqual([]);
  });

  test.each([
    [undefined, 325],
    [undefined, 358],
    [25, 22],
  ])('is not spent where the answer could be cut off (deadline %s, at %i s)', (deadlineSeconds, startsAt) => {
    const { gas, server } = project();
    gas.serve(TOKEN_URL, (request) => ({ ...server.answer(request), latencyMs: 9000 }));
    const callLate = ({ fetchWithRetry, Utilities }) => {
      for (const _half of range(2)) Utilities.sleep(startsAt * 500);
      fetchWithRetry(URL, { auth, deadlineSeconds });
    };
    expect(() => gas.run(callLate)).toThrow('Too little time is left');
    expect([works(gas), server.isGrantLost]).toEqual([true, false]);
  });

  test('is saved by the very next call after it came', () => {
    const { gas } = project();
    works(gas);
    const calls = gas.calls.filter((name) => !name.startsWith('PropertiesService'));
    expect(calls[calls.indexOf('UrlFetchApp.fetch') + 1]).toBe('Properties.setProperty');
  });

  test('survives when saving fails just after it was issued', () => {
    const { gas } = project();
    const stop = gas.intercept(({ name }) =>
      name.startsWith('Properties.') && gas.requests.length ? SPENT : undefined,
    );
    gas.failure(URL, { auth });
    expect(gas.requests.map(({ url }) => url)).toEqual([TOKEN_URL]);
    stop();
    expect(works(gas)).toBe(true);
  });

  test('is shared by settings with another scope or a new secret', () => {
    const { gas, server } = project();
    works(gas);
    gas.fetch(URL, { auth: { ...auth, scope: 'more' } });
    server.clientSecret = 'newer';
    expect(gas.fetch(URL, { auth: { ...auth, clientSecret: 'newer' } }).getResponseCode()).toBe(200);
  });

  test('gives way at once to a newly pasted one', () => {
    const { gas, server, tokenRequests } = project();
    works(gas);
    const refreshToken = server.consent();
    gas.fetch(URL, { auth: { ...auth, refreshToken } });
    expect(tokenRequests()[1].body).toContain(encodeURIComponent(refreshToken));
  });

  test("leaves a lock that the user's code holds with it", () => {
    const isHeld = project().gas.run((scope) => {
      const lock = scope.LockService.getScriptLock();
      lock.waitLock(1000);
      scope.fetchWithRetry(URL, { auth });
      return lock.hasLock();
    });
    expect(isHeld).toBe(true);
  });
});

test('client credentials do without a lock that cannot be had', () => {
  const { gas } = project();
  gas.intercept(({ name }) => (name.startsWith('Lock') ? BUSY : undefined));
  expect(gas.fetch(URL, { auth: CLIENT }).getResponseCode()).toBe(200);
});
