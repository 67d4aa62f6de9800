const { API, URL, range, thrownBy } = require('../support');
const { DAY, killAtEachCall, recordWrites, runToEnd, sourcing } = require('./support/sources');

const KEY = 'k3y-0f-the-4ccount';
const ROWS = [
  [1, 'Ada'],
  [2, 'Bo'],
];

/** An API whose reports take so many seconds, and a job that orders one, polls it and downloads it. */
function reporting(seconds, waitSeconds, options) {
  const orders = [];
  const gas = sourcing(({ path, now }) => {
    const [, , id, file] = path.split('/');
    if (!id) return { json: { id: orders.push(now) - 1 } };
    if (now - orders[id] > DAY * 1000) return 404;
    if (!file) return { json: { isReady: now - orders[id] >= seconds * 1000 } };
    return { body: 'id,name\n1,Ada\n2,Bo\n', headers: { 'Content-Type': 'text/csv' } };
  }, options);
  const seen = new Set();
  const job = ({ fetchWithRetry }) => ({
    mode: 'append',
    everySeconds: 7 * DAY,
    source: ({ state }) => {
      if (!state) return { state: fetchWithRetry(`${API}/reports`, { method: 'post' }).json(), waitSeconds };
      seen.add(state.id);
      const url = `${API}/reports/${state.id}`;
      return fetchWithRetry(url).json().isReady ? { records: fetchWithRetry(`${url}/file`) } : { state, waitSeconds };
    },
  });
  return { gas, job, orders, seen };
}

test('the step is called with its last state until it gives none', () => {
  const gas = sourcing();
  const source = ({ state = 0 }) => ({ records: [{ id: state }], state: state < 2 && state + 1 });
  expect(gas.sync({ source, map: ({ id }) => ({ id, twice: id * 2 }) })).toMatchObject({ state: 'complete', rows: 3 });
  expect(gas.rows().map(String)).toEqual(['0,0', '1,2', '2,4']);
});

describe('a report', () => {
  test('that is soon ready is waited for', () => {
    const { gas, job } = reporting(50, 20);
    expect(runToEnd(gas, job)).toEqual(['complete']);
    expect(gas.rows()).toEqual(ROWS);
    expect(gas.requests).toHaveLength(5);
  });

  test('that takes an hour is ordered once, and raises no alarm', () => {
    const { gas, job, orders } = reporting(3600, 60);
    expect(runToEnd(gas, job).length).toBeGreaterThan(4);
    expect([orders.length, gas.rows()]).toEqual([1, ROWS]);
  });

  test('pauses the job for a long wait, and is not asked about before its end', () => {
    const { gas, job } = reporting(1200, 1200);
    const { state, reason, retryAt } = gas.sync(job);
    expect([state, reason, Math.round((retryAt - gas.now) / 60_000)]).toEqual(['paused', 'waiting', 20]);
    expect(runToEnd(gas, job)).toEqual(['paused', 'paused', 'complete']);
    expect(gas.requests).toHaveLength(3);
  });

  test('is not ordered again after a kill at any call, once its state is saved', () => {
    const begin = (options) => {
      const { gas, job, orders, seen } = reporting(400, 200, options);
      const known = { mostOrders: 1 };
      // Its state is saved before the job sleeps or takes another step.
      const afterKill = () => {
        if (seen.size === 0 && !gas.calls.slice(gas.calls.indexOf('UrlFetchApp.fetch')).includes('Utilities.sleep'))
          known.mostOrders = 2;
      };
      return { gas, job, orders, seen, known, afterKill };
    };
    const check = (gas, target, { orders, seen, known }) => {
      expect([target, gas.rows(), seen.size]).toEqual([target, ROWS, 1]);
      expect(orders.length).toBeLessThanOrEqual(known.mostOrders);
    };
    expect(killAtEachCall(begin, check)).toBeGreaterThan(40);
  });

  test('is not ordered again after an outage, or an error of the step', () => {
    const { gas, job, orders } = reporting(600, 600);
    gas.sync(job);
    gas.advance(600);
    for (const throws of ['Address unavailable: x', 'Invalid argument: x']) {
      const stop = gas.intercept(({ name }) => (name.startsWith('UrlFetchApp.fetch') ? { throws } : undefined));
      try {
        expect(gas.sync(job).state).toBe('paused');
      } catch (error) {
        expect(error.name).toBe('FetchError');
      }
      stop();
    }
    runToEnd(gas, job);
    expect([orders.length, gas.rows()]).toEqual([1, ROWS]);
  });

  test('that has expired is ordered again', () => {
    const { gas, job, orders } = reporting(600, 600);
    gas.sync(job);
    gas.advance(2 * DAY);
    runToEnd(gas, job);
    expect([orders.length, gas.rows()]).toEqual([2, ROWS]);
  });
});

test('a source that gives no record for a day throws, and starts again', () => {
  const gas = sourcing();
  const states = [];
  const job = { source: ({ state }) => ({ state: states.push(state), waitSeconds: 3600 }) };
  gas.sync(job);
  gas.advance(DAY + 60);
  expect(() => gas.sync(job)).toThrow('no record for 24 hours');
  gas.sync(job);
  expect(states).toEqual([undefined, 1, undefined]);
});

test('a step that polls with no wait is called once a second', () => {
  const gas = sourcing();
  let steps = 0;
  gas.sync({ source: () => ({ state: steps++ < 0 || 'same' }), deadlineSeconds: 30 });
  expect(steps).toBeLessThan(32);
});

describe('a mark', () => {
  const source = ({ state, mark = { after: 0 } }) =>
    state
      ? { records: [{ id: mark.after + 2 }] }
      : { records: [{ id: mark.after + 1 }], state: 1, mark: { after: mark.after + 2 } };

  test.each([
    ['reaches the next sync once the rows are written', { mode: 'append' }],
    ['makes merging the default', {}],
  ])('%s, wherever a kill falls', (_, more) => {
    const job = { source, ...more, everySeconds: DAY };
    const check = (gas, target) => {
      gas.advance(DAY);
      gas.sync(job);
      expect([target, gas.rows().flat()]).toEqual([target, [1, 2, 3, 4]]);
    };
    expect(killAtEachCall((options) => ({ gas: sourcing(undefined, options), job }), check)).toBeGreaterThan(25);
  });

  test('stays through a sync that gives none', () => {
    const gas = sourcing();
    const marks = [];
    const job = { mode: 'merge', source: ({ mark }) => ({ mark: marks.push(mark) === 1 ? 0 : undefined }) };
    for (const _ of range(3)) gas.sync(job);
    expect(marks).toEqual([undefined, 0, 0]);
  });

  test.each([{ mode: 'replace' }, { key: false }])('is refused with %j, which would erase the other rows', (more) => {
    expect(() => sourcing().sync({ source, ...more })).toThrow("Pass mode: 'merge' with a key, or 'append'");
  });

  test('keeps the rows through a sync that gives no record and no mark', () => {
    const gas = sourcing();
    const job = { source: ({ mark }) => (mark ? { records: [] } : { records: [{ id: 1 }], mark: 1 }) };
    for (const _ of range(3)) gas.sync(job);
    expect(gas.rows()).toEqual([[1]]);
  });

  test('that an edit of the function has forgotten still protects the rows', () => {
    const gas = sourcing();
    gas.sync({ source });
    expect(() => gas.sync({ source: () => ({ records: [] }) })).toThrow('delete the rows');
    expect(gas.rows()).toEqual([[1], [2]]);
  });

  test('is forgotten before the first step once the rows are deleted', () => {
    const gas = sourcing();
    const marks = [];
    const job = { source: ({ mark }) => ({ records: [{ id: marks.push(mark) }], mark: 'm' }) };
    gas.sync(job);
    gas.data.deleteRows(2, 1);
    gas.sync(job);
    expect([marks, gas.rows()]).toEqual([[undefined, undefined], [[2]]]);
  });
});

describe('a response as the records', () => {
  const job = (options) => (script) => ({
    ...options,
    source: () => ({ records: script.UrlFetchApp.fetch(URL, { muteHttpExceptions: true }) }),
  });

  test("may be UrlFetchApp's own, and is read by the job's items", () => {
    const gas = sourcing({ json: { a: [{ id: 1 }], b: [{ id: 2 }] } });
    gas.sync(job({ items: 'b' }));
    expect(gas.rows()).toEqual([[2]]);
  });

  test('gives a warning if it says that there is more', () => {
    const { warnings } = sourcing({ json: { data: [{ id: 1 }], has_more: true } }).sync(job());
    expect(warnings).toEqual([expect.stringContaining('there are more records')]);
  });

  test.each([
    [{ status: 500, json: [] }, 'HTTP 500'],
    [{ json: { error: 'No such report' } }, 'No such report'],
    [{ json: { data: [{ id: 2 }], partial: true } }, 'not whole'],
    [{ body: '<!doctype html><html><body>Sign in</body></html>' }, 'web page'],
    [{ json: {} }, 'without giving a list'],
  ])('leaves the rows alone if it is %j', (answer, message) => {
    const gas = sourcing({ json: [{ id: 1 }] });
    gas.sync(job());
    gas.serve(API, answer);
    expect(() => gas.sync(job())).toThrow(message);
    expect(gas.rows()).toEqual([[1]]);
  });
});

describe('API keys', () => {
  const withKey = (give) => (script) => ({
    mode: 'merge',
    source: ({ state }) => {
      script.fetchWithRetry(URL, { headers: { Authorization: `Bearer ${KEY}` } });
      return state ? {} : give;
    },
  });

  test.each([
    ['that the step sent', { state: { note: `with ${KEY}` } }],
    ['in a mark', { mark: KEY }],
    ['that is stored', { state: ['stored-k3y'] }],
    ["under a key's name", { state: { access_token: 'k3y-never-sent' } }],
    ['in a link', { state: 'https://files.example.test/a?X-Amz-Credential=k3y-never-sent' }],
  ])('one %s is refused, and reaches no sheet', (_, give) => {
    const gas = sourcing({ json: {} });
    gas.properties['api.example.test header X-Own'] = 'stored-k3y';
    const written = recordWrites(gas);
    expect(() => gas.sync(withKey(give))).toThrow('holds an API key');
    expect(written()).not.toContain('k3y');
  });

  test('one in a record is hidden', () => {
    const gas = sourcing({ json: {} });
    const written = recordWrites(gas);
    gas.sync(withKey({ records: [{ id: 1, echo: KEY }], state: 1 }));
    expect(gas.rows()).toEqual([[1, '[hidden]']]);
    expect(written()).not.toContain('k3y');
  });

  test("a report's token and link are no keys", () => {
    const gas = sourcing({ json: {} });
    const report = { token: 'r3port/0123456789abcdef=', url: `${API}/reports/0123456789abcdef0123` };
    const job = ({ fetchWithRetry }) => ({
      source: ({ state }) => {
        if (state) fetchWithRetry(state.url, { query: { token: state.token } });
        return state?.polls === 2 ? { records: [] } : { state: { ...report, polls: (state?.polls ?? 0) + 1 } };
      },
    });
    expect(gas.sync(job).state).toBe('complete');
  });
});

test.each([
  ['nothing', undefined, 'got undefined'],
  ['a list', [{ id: 1 }], 'got an array'],
  ['a promise', Promise.resolve({}), 'got a promise'],
  ['a misspelled field', { record: [] }, 'got "record"'],
  ['no records at all', { records: undefined }, 'without giving a list'],
  ['an object as its records', { records: { data: [] } }, 'a list or a response'],
  ['a wait in milliseconds', { state: 1, waitSeconds: 30_000 }, 'from 0 to 21600'],
  ['a state that is no JSON', { state: () => 1 }, 'must be JSON'],
  ['a large state', { state: 'x'.repeat(20_000) }, 'at most 10000 characters'],
])('a step that gives %s stops the sync, with the rows as they were', (_, result, message) => {
  const gas = sourcing();
  gas.sync({ source: () => ({ records: [{ id: 1 }] }) });
  expect(() => gas.sync({ source: () => result })).toThrow(message);
  expect(gas.rows()).toEqual([[1]]);
});

test.each([{ url: URL }, { parents: URL }, { since: { param: 'a', from: 'b' } }, { headers: { A: 'b' } }])(
  'beside a source, %j is refused before its first step',
  (more) => {
    const source = jest.fn();
    expect(thrownBy(() => sourcing().sync({ source, ...more })).message).toContain(
      `"${Object.keys(more)[0]}" would have no effect`,
    );
    expect(source).not.toHaveBeenCalled();
  },
);

describe('a queue that is emptied by reading', () => {
  const draining = (queue) => () => ({ records: queue.splice(0, 1), state: queue.length > 0 });
  const events = () => ['a', 'b'].map((kind) => ({ id: 1, kind }));

  test('keeps its records while the key is bad, and writes them once it is good', () => {
    const gas = sourcing();
    const job = { source: draining(events()), mode: 'append' };
    for (const _ of range(2)) {
      expect(() => gas.sync({ ...job, key: 'id' })).toThrow('does not tell the records apart');
      gas.advance(2 * DAY);
    }
    gas.sync({ ...job, key: ['id', 'kind'] });
    expect(gas.rows()).toEqual(events().map(Object.values));
  });

  test('is not read a second time for ids that repeat', () => {
    const gas = sourcing();
    gas.sync({ source: draining(events()) });
    expect(gas.rows()).toEqual(events().map(Object.values));
  });

  describe('hands its unwritten records back', () => {
    /** The first step takes two records, and the second comes in a later run. */
    function paused(secondStep, options) {
      const gas = sourcing(404);
      const queue = events();
      const job = (script) => ({
        mode: 'append',
        source: ({ state }) => (state ? secondStep(script) : { records: queue.splice(0), state: 1, waitSeconds: 600 }),
        ...options,
      });
      gas.sync(job);
      gas.advance(600);
      return { gas, job };
    }
    const handedBack = (gas) =>
      gas
        .sheet('Data (recovered)')
        .values()
        .map((row) => row.slice(2, 4));
    const TABLE = [['id', 'kind'], ...events().map(Object.values)];

    test.each([
      ['when a step meets a 404', 0, ({ fetchWithRetry }) => fetchWithRetry(URL)],
      ['after a day without a record', DAY, () => ({ state: 2 })],
      ['after days without a run', 4 * DAY, () => ({})],
    ])('%s', (_, seconds, secondStep) => {
      const { gas, job } = paused(secondStep);
      gas.advance(seconds);
      expect(() => gas.sync(job)).toThrow('They are on the sheet "Data (recovered)"');
      expect(handedBack(gas)).toEqual(TABLE);
    });

    test('under their old columns when the job is edited, and then goes on', () => {
      const { gas } = paused(undefined, { columns: 'id, kind' });
      const edited = { mode: 'append', columns: 'kind', source: () => ({ records: [{ kind: 'c' }] }) };
      expect(() => gas.sync(edited)).toThrow('had to start again');
      gas.sync(edited);
      expect([handedBack(gas), gas.rows()]).toEqual([TABLE, [['c']]]);
    });
  });

  test('loses nothing to a kill at any call, if each step confirms the records of the one before', () => {
    const begin = (options) => {
      let queue = ['a', 'b', 'c'].map((id) => ({ id }));
      const source = ({ state }) => {
        queue = queue.filter(({ id }) => id !== state);
        return { records: queue.slice(0, 1), state: queue[0]?.id };
      };
      return { gas: sourcing(undefined, options), job: { source, mode: 'append' } };
    };
    killAtEachCall(begin, (gas) => expect(gas.rows()).toEqual([['a'], ['b'], ['c']]));
  });

  test('loses no record that is unlike the others', () => {
    const gas = sourcing();
    const queue = events();
    const job = { source: draining(queue), mode: 'append' };
    gas.sync(job);
    queue.push({ note: 'other' });
    gas.sync(job);
    expect(gas.rows()[2]).toContain('other');
  });
});
