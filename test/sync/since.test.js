const { API, range, thrownBy } = require('../support');
const { paged, syncing } = require('../support/sync');
const { dice } = require('./support/person');

const SINCE = { since: { param: 'since', from: 'at' } };
const iso = (time) => new Date(time).toISOString();
const sent = (gas) => gas.requests.at(-1).query.since;

/** How APIs write a time, and read it back. */
const FORMS = {
  'ISO 8601': [(time) => iso(time).replace(/\.\d+/, ''), Date.parse],
  'ISO 8601 with an offset': [(time) => iso(time - 8 * 3_600_000).replace(/\.\d+Z/, '-08:00'), Date.parse],
  'a local time': [
    (time) =>
      iso(time + 9 * 3_600_000)
        .slice(0, 19)
        .replace('T', ' '),
    (text) => Date.parse(`${text}Z`),
  ],
  'a day': [(time) => iso(time - 8 * 3_600_000).slice(0, 10), Date.parse],
  'Unix seconds': [(time) => Math.floor(time / 1000), Number],
  'Unix milliseconds, as text': [(time) => String(Math.floor(time)), Number],
  'a counter': [(_, count) => count, Number],
};

/** An API whose records change between its pages, and whose clock may be behind ours. */
function changingApi(gas, random, [write, read]) {
  const [isInclusive, isByTime, behindMs] = [random.chance(0.5), random.chance(0.5), random.pick([0, 600_000])];
  let count = 0;
  const stamp = (ago = 0) => write(gas.now - behindMs - ago, ++count);
  const list = range(24).map((id) => ({ id, version: 0, at: stamp((30 - id) * 86_400_000) }));
  const api = { list, isBusy: true };
  api.change = () => Object.assign(random.pick(list), { version: count, at: stamp() });
  gas.serve(API, ({ query: { since, offset = 0 } }) => {
    const isAfter = ({ at }) =>
      since === undefined || read(at) > read(since) || (isInclusive && read(at) === read(since));
    const matching = list.filter(isAfter).sort((a, b) => (isByTime && read(a.at) - read(b.at)) || a.id - b.id);
    const data = structuredClone(matching.slice(offset, +offset + 5));
    if (api.isBusy && random.chance(0.4)) api.change();
    const next = +offset + 5 < matching.length ? +offset + 5 : null;
    return { json: { data, next }, headers: { Date: new Date(gas.now - behindMs).toUTCString() }, latencyMs: 30_000 };
  });
  return api;
}

test.each(Object.keys(FORMS))(
  'no change is missed while records change during the listing, stamped with %s',
  (form) => {
    for (const seed of range(Number(process.env.SEEDS ?? 2))) {
      const random = dice(seed * 7 + form.length);
      const gas = syncing(200, { seed });
      const api = changingApi(gas, random, FORMS[form]);
      const job = { ...SINCE, paging: { cursor: 'next', param: 'offset' } };
      for (const round of range(4)) {
        api.isBusy = round < 3;
        while (gas.sync(job).state !== 'complete');
        if (api.isBusy) api.change();
        gas.advance(random.pick([0, 600, 2 * 86_400]));
      }
      const rows = gas.data
        .values()
        .slice(1)
        .sort(([a], [b]) => a - b);
      expect({ seed, rows }).toEqual({ seed, rows: api.list.map(Object.values) });
      expect(gas.requests.at(-1).query.since).toBeDefined();
    }
  },
);

test.each([
  ['2025-03-04T05:06:07.123Z', '2025-03-04T05:06:06.000Z'],
  ['2025-03-04T00:00:00+05:30', '2025-03-03T23:59:59+05:30'],
  ['2025/03/04 05:06', '2025/03/04 05:05'],
  ['2025-03-01', '2025-02-28'],
  ['Tue, 04 Mar 2025 05:06:07 GMT', 'Tue, 04 Mar 2025 05:06:06 GMT'],
  [1_741_064_767, '1741064766'],
  ['1741064767.000200', '1741064766.000200'],
  [42, '41'],
  ['1900000000000000123', '1900000000000000123'],
])('after %j it asks since %j: a step back, in the same form', (at, expected) => {
  const gas = syncing({ json: { data: [{ id: 1, at }] } });
  gas.sync(SINCE);
  expect(sent(gas)).toBeUndefined();
  gas.sync(SINCE);
  expect(sent(gas)).toBe(expected);
});

test('nor is one missed that slips into a page already read, where each version is kept', () => {
  const gas = syncing(200);
  const list = range(6).map((id) => ({ id, at: iso(gas.now - 9e7 + id * 1e6) }));
  gas.serve(API, ({ query: { since = '', after = 0 } }) => {
    const matching = structuredClone(list.filter(({ at }) => at > since).sort((a, b) => a.at.localeCompare(b.at)));
    if (gas.requests.length <= 1) list[0].at = iso(gas.now);
    return paged(matching, 2)({ query: { after } });
  });
  for (const _ of range(2)) gas.sync({ ...SINCE, mode: 'append', key: ['id', 'at'] });
  expect(
    gas.data
      .values()
      .map(([id]) => id)
      .sort(),
  ).toEqual([0, 0, 1, 2, 3, 4, 5, 'id']);
});

describe('the mark', () => {
  const answer = (at) => ({ json: { data: [{ id: 1, at }] } });

  test('starts from start, and goes into a json body where there is one', () => {
    const gas = syncing(answer(42));
    const job = { json: { filter: { kind: 'a' } }, since: { param: 'filter.after', from: 'at', start: 7 } };
    for (const _ of range(2)) gas.sync(job);
    expect(gas.requests.map(({ json }) => json.filter)).toEqual([
      { kind: 'a', after: 7 },
      { kind: 'a', after: 41 },
    ]);
  });

  test('moves only when the rows are published', () => {
    const gas = syncing(answer(10));
    gas.sync(SINCE);
    gas.data.type(2, 2, 'mine');
    gas.serve(API, answer(20));
    thrownBy(() => gas.sync(SINCE));
    gas.advance(2 * 86_400);
    gas.data.type(2, 2, '');
    gas.sync(SINCE);
    expect(sent(gas)).toBe('9');
  });

  test('stays when nothing has changed, and is not led on by a date in the future', () => {
    const gas = syncing(answer('2099-01-01T00:00:00Z'));
    gas.sync(SINCE);
    gas.serve(API, { json: { data: [] } });
    for (const _ of range(2)) gas.sync(SINCE);
    expect(sent(gas)).toMatch(/^2026-01-05T08:5/);
    expect(gas.data.values()).toHaveLength(2);
  });

  test('passes a large import whose records all have one time', () => {
    const gas = syncing({ json: { data: range(1500).map((id) => ({ id, at: '2025-03-04T05:06:07Z' })) } });
    for (const _ of range(2)) gas.sync(SINCE);
    expect(sent(gas)).toBe('2025-03-04T05:06:08Z');
  });

  test.each([
    ['the sheet is cleared', (gas) => gas.data.deleteRows(2), {}],
    ['the job changes', () => {}, { columns: 'id' }],
  ])('is forgotten when %s', (_, edit, job) => {
    const gas = syncing(answer(10));
    gas.sync(SINCE);
    edit(gas);
    gas.sync({ ...SINCE, ...job });
    expect(sent(gas)).toBeUndefined();
  });

  test('is forgotten when the rows are cleared while the changes wait to be written', () => {
    const gas = syncing(({ query }) => ({
      json: { data: [{ id: 1, at: gas.now }, ...(query.since ? [] : [{ id: 2, at: 5 }])] },
    }));
    gas.sync(SINCE);
    gas.data.type(2, 2, 'mine');
    thrownBy(() => gas.sync(SINCE));
    gas.data.deleteRows(2, 2);
    gas.sync(SINCE);
    expect(gas.data.values().map(([id]) => id)).toEqual(['id', 1, 2]);
  });

  test('waits for a record that has one', () => {
    const gas = syncing(answer(null));
    for (const _ of range(2)) gas.sync(SINCE);
    expect([sent(gas), gas.data.values().length]).toEqual([undefined, 2]);
  });

  test('that is missing is named without an API key', () => {
    const gas = syncing({ json: { data: [{ id: 1, sk_live_9f8a7b6c5d4e: 1 }] } });
    const { message } = thrownBy(() => gas.sync({ ...SINCE, headers: { 'X-Api-Key': 'sk_live_9f8a7b6c5d4e' } }));
    expect(message).toMatch(/^(?!.*sk_live).*no record has "at"/);
  });

  test('is kept for each URL, also when the list grows', () => {
    const gas = syncing(({ path }) => ({ json: { data: [{ id: path, at: path.length * 10 }] } }));
    gas.sync({ ...SINCE, url: [`${API}/a`, `${API}/bb`] });
    gas.requests.length = 0;
    gas.sync({ ...SINCE, url: [`${API}/new`, `${API}/a`, `${API}/bb`] });
    expect(gas.requests.map(({ url }) => url.slice(API.length)).sort()).toEqual([
      '/a?since=19',
      '/bb?since=29',
      '/new',
    ]);
  });

  test.each([
    [{ id: 1, updated: 5 }, 'no record has "at"'],
    [{ id: 1, at: 'yesterday' }, 'must lead to a time or a number'],
  ])('cannot be taken from %j', (record, message) => {
    expect(thrownBy(() => syncing({ json: { data: [record] } }).sync(SINCE)).message).toContain(message);
  });
});

describe('one record that is dated ahead', () => {
  const DAY_MS = 86_400_000;
  const UNITS = {
    'Unix seconds': (time) => Math.floor(time / 1000),
    'Unix milliseconds': (time) => time,
    'Unix milliseconds as text': String,
    'Unix microseconds': (time) => time * 1000,
    'ISO 8601': iso,
  };
  function serving(list, write) {
    const isAfter = (time, since) => (write === iso ? iso(time) > since : Number(write(time)) > Number(since));
    return ({ query: { since } }) => ({
      json: {
        data: list.filter(({ at }) => !since || isAfter(at, since)).map(({ id, at }) => ({ id, at: write(at) })),
      },
    });
  }

  describe.each(Object.keys(UNITS))('in %s', (unit) => {
    test.each([
      ['by 180 days, among others', 180, 2],
      ['by 180 days, alone', 180, 0],
      ['by 74 years', 27_000, 2],
    ])('%s, does not keep later records away', (_, days, others) => {
      const gas = syncing(200);
      const list = [
        { id: 'ahead', at: gas.now + days * DAY_MS },
        ...range(others).map((id) => ({ id, at: gas.now - DAY_MS })),
      ];
      gas.serve(API, serving(list, UNITS[unit]));
      for (const id of ['later', 'last']) {
        gas.sync(SINCE);
        gas.advance(3600);
        list.push({ id, at: gas.now });
      }
      expect(gas.sync(SINCE).rows).toBeLessThan(4);
      expect(gas.data.values().map(([id]) => id)).toEqual(['id', ...list.map(({ id }) => id)]);
    });
  });

  test('by being in milliseconds among seconds, leaves the mark in seconds', () => {
    const odd = { id: 2, at: 1_741_064_767_000 };
    const gas = syncing({ json: { data: [{ id: 1, at: 1_741_000_000 }, odd] } });
    gas.sync(SINCE);
    gas.serve(API, { json: { data: [{ ...odd, at: odd.at + 5000 }] } });
    for (const _ of [1, 2]) gas.sync(SINCE);
    expect(sent(gas)).toBe('1741064771');
  });

  test('and led the stored mark on, as version 2.0.0 let it, has everything fetched again', () => {
    const gas = syncing({ json: { data: [{ id: 1, at: 1_741_064_767_000 }] } });
    gas.sync(SINCE);
    const hidden = gas.hidden();
    for (const [row, cells] of hidden.values().entries()) {
      for (const [column, text] of cells.entries())
        hidden.type(row + 1, column + 1, text.replace('1741064766000', '1783000000000'));
    }
    gas.sync(SINCE);
    expect(sent(gas)).toBeUndefined();
  });

  test.each(['id', 'order_id', 'changeSeq', 'meta.version'])(
    'is no reason to hold back a large counter in %s',
    (from) => {
      const record = from === 'meta.version' ? { meta: { version: 6e12 } } : { [from]: 6e12 };
      const gas = syncing({ json: { data: [{ id: 1, ...record }] } });
      for (const _ of [1, 2]) gas.sync({ since: { param: 'since', from } });
      expect(sent(gas)).toBe('5999999999999');
    },
  );
});

describe.each([
  ['a header', (key) => ({ headers: { Authorization: `Bearer ${key}` } })],
  ['the query', (key) => ({ query: { api_key: key } })],
  ['a function', (key) => ({ headers: () => ({ 'X-Api-Key': key }) })],
])('a new key in %s', (_, jobWith) => {
  /** Both accounts number their records from 1, and Bob's are mostly older than Ann's mark. */
  function twoAccounts() {
    const listOf = (owner, days) =>
      days.map((day, index) => ({
        id: index + 1,
        owner,
        created_at: `2025-01-0${day}`,
        at: `2025-02-0${day}T00:00:00Z`,
      }));
    const lists = { ann: listOf('ann', [1, 2, 5]), bob: listOf('bob', [2, 3, 6, 4]) };
    const gas = syncing(({ url, headers, query: { since = '' } }) => {
      const list = lists[/ann|bob/.exec(url + headers.authorization + headers['x-api-key'])];
      return { json: { data: list.filter(({ at }) => at >= since) } };
    });
    gas.sync({ ...SINCE, ...jobWith('ann-key-0001') });
    return { gas, lists };
  }

  test("fetches everything once, if it is another account's", () => {
    const { gas, lists } = twoAccounts();
    gas.sync({ ...SINCE, ...jobWith('bob-key-0001') });
    expect(gas.data.values().slice(1)).toEqual(lists.bob.map(Object.values));
    const before = gas.requests.length;
    gas.sync({ ...SINCE, ...jobWith('bob-key-0001') });
    expect(gas.requests.slice(before).map(({ query }) => query.since)).toEqual(['2025-02-05T23:59:59Z']);
  });

  test('keeps the mark of the same account, even if its latest record is edited each time', () => {
    const { gas, lists } = twoAccounts();
    const before = gas.requests.length;
    for (const day of [6, 7, 8]) {
      lists.ann[2].at = `2025-02-0${day}T00:00:00Z`;
      gas.sync({ ...SINCE, ...jobWith(`ann-key-000${day}`) });
    }
    expect(gas.requests.slice(before).map(({ query }) => query.since?.slice(8, 10))).toEqual(['04', '05', '06']);
  });
});

test("a token that rotates keeps the mark, although the latest day's figures have changed", () => {
  const days = [1, 2, 3, 4].map((day) => ({ day: `2026-01-0${day}`, visits: day }));
  const gas = syncing(({ query: { from = '' } }) => ({ json: { data: days.filter(({ day }) => day >= from) } }));
  const job = { key: 'day', since: { param: 'from', from: 'day' } };
  gas.sync({ ...job, headers: { Authorization: 'Bearer first-token' } });
  const before = gas.requests.length;
  days[3].visits++;
  gas.sync({ ...job, headers: { Authorization: 'Bearer second-token' } });
  expect(gas.requests.slice(before).map(({ query }) => query.from)).toEqual(['2026-01-02']);
});

describe('an API whose latest records never come again unchanged', () => {
  /** Each record has a link that is signed anew, and each account has its own days. */
  function signingLinks() {
    const daysOf = { ann: [1, 2, 8], bob: [3, 4], cy: [1, 5] };
    const gas = syncing(({ headers, query: { since = '' } }) => {
      const [owner] = /ann|bob|cy/.exec(headers.authorization);
      const list = daysOf[owner].map((day) => ({ name: owner + day, at: `2025-02-0${day}T00:00:00Z`, link: gas.now }));
      return { json: { data: list.filter(({ at }) => at >= since) } };
    });
    const fetchesAll = (credentials) => {
      const before = gas.requests.length;
      gas.sync({ ...SINCE, key: 'name', ...credentials });
      return gas.requests.slice(before).some(({ query }) => query.since === undefined);
    };
    return { gas, fetchesAll };
  }
  const bearer = (token) => ({ headers: { Authorization: `Bearer ${token}` } });

  test.each([
    ['a header', bearer],
    ['auth', (token) => ({ auth: { getAccessToken: () => token } })],
  ])('is not read whole again and again under a token in %s that rotates', (_, credentials) => {
    const { fetchesAll } = signingLinks();
    const syncs = range(6).map((run) => fetchesAll(credentials(`ann-token-${run}`)));
    expect(syncs).toEqual([true, true, true, false, false, false]);
  });

  test('gives the older records of a second account, and of a third', () => {
    const { gas, fetchesAll } = signingLinks();
    for (const owner of ['ann', 'ann', 'bob', 'bob', 'bob', 'cy']) fetchesAll(bearer(`${owner}-token`));
    expect(gas.data.values().map(([name]) => name)).toEqual('name ann1 ann2 ann8 bob3 bob4 cy1 cy5'.split(' '));
  });
});
