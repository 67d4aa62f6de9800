const { API, DAILY_QUOTA, range, thrownBy } = require('../support');
const { JOB, paged, records, syncing, tableOf } = require('../support/sync');

const slow = (list) => paged(list, 10, 4000);
const SHORT_RUN = { deadlineSeconds: 15 };

function synced(list) {
  const gas = syncing(paged(list));
  gas.sync();
  return gas;
}

test('copies every page, under a header, and stages in a hidden sheet that it empties', () => {
  const gas = syncing(paged(records(1200), 100));
  expect(gas.sync()).toEqual({ state: 'complete', rows: 1200, pages: 12 });
  expect(gas.data.values()).toEqual(tableOf(records(1200)));
  expect(gas.hidden().hidden).toBe(true);
  expect(JSON.stringify(gas.hidden().values())).not.toContain('new 1');
  expect(gas.logs.map(({ text }) => text)).toEqual(['syncToSheet: complete, 1200 rows from 12 pages.']);
  expect(gas.properties).toEqual({});
});

test('strings stay the same strings, and none becomes a formula', () => {
  const strings = [
    '=IMPORTXML("https://evil.test","//a")',
    '+1',
    '-x',
    '@x',
    "'quoted",
    '1/2',
    'TRUE',
    '00123',
    '2026-01-02',
    '10%',
    ' a ',
    '🙂\n',
  ];
  const list = [...strings, 7, -0.5, true].map((value) => ({ '=key': value }));
  const gas = synced(list);
  expect(gas.sync().state).toBe('complete');
  expect(gas.data.values()).toEqual(tableOf(list));
  expect(gas.data.formulas().flat().join('')).toBe('');
});

test('a key that first appears in a later run gets its own column', () => {
  const list = [...records(49), { extra: { deep: 1 }, id: 49 }];
  const gas = syncing(slow(list));
  while (gas.sync(SHORT_RUN).state !== 'complete');
  const values = gas.data.values();
  expect([values[0], values[1], values[50]]).toEqual([
    ['id', 'name', 'extra.deep'],
    [0, 'new 0', ''],
    [49, '', 1],
  ]);
});

test('columns keep their places from one copy to the next', () => {
  const gas = synced([{ id: 1, cost: 2, tax: 3, price: 4, last: 5 }]);
  gas.serve(API, paged([{ extra: 0, price: 4, id: 1 }, { cost: 2 }]));
  gas.sync();
  expect(gas.data.values()).toEqual([
    ['id', 'cost', 'tax', 'price', 'extra'],
    [1, '', '', 4, 0],
    ['', 2, '', '', ''],
  ]);
});

test('chosen columns are the header', () => {
  const gas = syncing(paged(records(1)));
  gas.sync({ columns: 'name; missing, id' });
  expect(gas.data.values()).toEqual([
    ['name', 'missing', 'id'],
    ['new 0', '', 0],
  ]);
  expect(thrownBy(() => gas.sync({ columns: ['ID'] })).message).toContain('keys id, name');
});

test('long texts and wide records survive staging', () => {
  const wide = Object.fromEntries(range(40).map((key) => [`k${key}`, `${key}🙂"`.repeat(5000)]));
  expect(synced([wide, wide].map((record, id) => ({ id, ...record }))).data.values()[2]).toEqual([
    1,
    ...Object.values(wide),
  ]);
});

test('a text too long for a cell names its row and column, and changes nothing', () => {
  const gas = synced(records(3, 'old'));
  gas.serve(API, paged([...records(14), { id: 14, name: 'x'.repeat(60_000) }]));
  expect(thrownBy(gas.sync).message).toMatch(/^Row 15 of the data, column name, has 60000 characters/);
  expect(gas.data.values()).toEqual(tableOf(records(3, 'old')));
});

test.each([
  ['shorter', records(5)],
  ['narrower and longer', range(40).map((id) => ({ id }))],
  ['wider and shorter', [{ a: 1, b: 2, c: 3 }]],
  ['empty', []],
])("nothing of yesterday's remains under a %s listing", (_, list) => {
  const gas = synced(records(30, 'old'));
  const { id } = gas.data;
  gas.serve(API, paged(list));
  gas.sync();
  expect(gas.sheet('Data').values()).toEqual(list.length > 0 ? tableOf(list) : []);
  expect(gas.sheet('Data').id).toBe(id);
});

test('a finished copy is fresh for everySeconds, unless the job changes', () => {
  const gas = synced(records(5));
  gas.advance(3500);
  gas.calls.length = 0;
  expect(gas.sync({ everySeconds: 3600 })).toEqual({ state: 'fresh', rows: 5, pages: 1 });
  expect(gas.calls.filter((name) => /set|UrlFetch/.test(name))).toEqual([]);
  gas.advance(200);
  expect(gas.sync({ everySeconds: 3600 }).state).toBe('complete');
  expect(gas.sync({ everySeconds: 3600, columns: 'id' }).state).toBe('complete');
});

test('maxPages counts over all runs', () => {
  const gas = syncing(slow(records(200)));
  while (gas.sync({ ...SHORT_RUN, maxPages: 7 }).state !== 'complete');
  expect(gas.data.values()).toEqual(tableOf(records(70)));
});

describe('pausing', () => {
  test('keeps the old rows until all new ones are there, and alerts nobody', () => {
    const gas = synced(records(3, 'old'));
    gas.serve(API, slow(records(100)));
    const onGiveUp = jest.fn();
    let runs = 1;
    for (
      ;
      gas.sync({ ...SHORT_RUN, onGiveUp, headers: { Authorization: `token ${runs}` } }).state === 'paused';
      runs++
    ) {
      expect(gas.data.values()).toEqual(tableOf(records(3, 'old')));
    }
    expect(runs).toBeGreaterThan(2);
    expect(gas.data.values()).toEqual(tableOf(records(100)));
    expect(onGiveUp).not.toHaveBeenCalled();
  });

  test.each([{ status: 429, headers: { 'Retry-After': '3600' } }, 503, { throws: DAILY_QUOTA }])(
    'at %j throws on the third run without progress',
    (trouble) => {
      const answer = paged(records(30));
      const gas = syncing((request) => (request.query.after === '20' ? trouble : answer(request)));
      const onGiveUp = jest.fn();
      for (const _ of range(3)) expect(gas.sync({ onGiveUp })).toEqual({ state: 'paused', rows: 20, pages: 2 });
      expect(thrownBy(() => gas.sync({ onGiveUp })).message).toMatch(
        /^syncToSheet: 3 runs in a row made no progress\. GET/,
      );
      expect(onGiveUp).toHaveBeenCalledTimes(1);
      gas.serve(API, answer);
      gas.requests.length = 0;
      expect([gas.sync().rows, gas.requests.length]).toEqual([30, 1]);
    },
  );

  test('does not hide a permanent failure, nor lose the pages so far', () => {
    const answer = paged(records(30));
    const gas = syncing((request) => (request.query.after === '20' ? 401 : answer(request)));
    for (const _ of range(2)) expect(thrownBy(gas.sync).status).toBe(401);
    expect(gas.requests.map(({ query }) => query.after)).toEqual([undefined, '10', '20', '20']);
  });

  test('a changed job starts again', () => {
    const gas = syncing(slow(records(100, 'old')));
    gas.sync(SHORT_RUN);
    gas.serve(API, paged(records(20)));
    gas.sync({ query: { status: 'open' } });
    expect(gas.data.values()).toEqual(tableOf(records(20)));
  });

  test.each([400, 410, { json: { errors: ['bad cursor'] } }])(
    'a cursor that is rejected with %j starts again',
    (rejection) => {
      const gas = syncing(slow(records(100, 'old')));
      gas.sync(SHORT_RUN);
      gas.serve(API, rejection, paged(records(25)));
      expect(gas.sync()).toEqual({ state: 'complete', rows: 25, pages: 3 });
      expect(gas.data.values()).toEqual(tableOf(records(25)));
    },
  );

  test('a job that changes with every run is reported rather than restarted for ever', () => {
    const gas = syncing(slow(records(100)));
    const run = () => gas.sync({ ...SHORT_RUN, query: { now: gas.now } });
    for (const _ of range(3)) expect(run().state).toBe('paused');
    expect(thrownBy(run).message).toContain('started again 3 times');
  });

  test('stops being reported once the copy moves on again', () => {
    const gas = syncing(slow(records(200)));
    for (const run of range(3)) gas.sync({ ...SHORT_RUN, query: { run } });
    thrownBy(() => gas.sync(SHORT_RUN));
    expect(gas.sync(SHORT_RUN).state).toBe('paused');
  });

  test('for days makes the staged rows too old to publish', () => {
    const gas = syncing(slow(records(100, 'old')));
    gas.sync(SHORT_RUN);
    gas.advance(4 * 86_400);
    gas.serve(API, paged(records(100)));
    gas.sync();
    expect(gas.data.values()).toEqual(tableOf(records(100)));
  });

  test('never restarts a paging function that may have counted along', () => {
    const gas = syncing(slow(records(100)));
    const paging = ({ response }) => response.json().next && { query: { after: response.json().next } };
    gas.sync({ ...SHORT_RUN, paging });
    gas.serve(API, 410, paged(records(100)));
    expect([gas.sync({ paging }).state, gas.sync({ paging }).state]).toEqual(['paused', 'complete']);
  });

  test('works while publishing too', () => {
    const gas = syncing(paged(records(60_000, 'old'), 30_000), { latency: { sheetCell: 0.1 } });
    gas.sync();
    gas.serve(API, paged(records(55_000), 30_000));
    const phases = new Set();
    while (gas.sync({ deadlineSeconds: 8 }).state === 'paused')
      phases.add(JSON.parse(gas.hidden().values()[0][0]).phase);
    expect([...phases]).toEqual(expect.arrayContaining(['checking', 'publishing']));
    expect(JSON.stringify(gas.data.values())).toBe(JSON.stringify(tableOf(records(55_000))));
  });
});

describe("cells that are not the sync's", () => {
  test.each([
    ['in the way of a first copy', 0, [2, 1, 'mine']],
    ['below a listing that grows', 3, [6, 2, 'total']],
    ['a formula that shows nothing', 3, [6, 2, '=""']],
    ['typed over a synced cell', 3, [3, 2, 'my correction']],
  ])('are never overwritten: %s', (_, before, [row, column, value]) => {
    const gas = before > 0 ? synced(records(before, 'old')) : syncing(200);
    gas.data.type(row, column, value);
    const values = gas.data.values();
    gas.serve(API, paged(records(10)));
    expect(thrownBy(gas.sync).message).toContain(`row ${row} of "Data" holds something that the sync did not write`);
    expect(gas.data.values()).toEqual(values);

    for (const column of [1, 2]) gas.data.type(row, column, '');
    gas.requests.length = 0;
    expect([gas.sync().state, gas.requests.length]).toEqual(['complete', 0]);
  });

  test('stay where they are beside and below the rows, until a new column needs the place', () => {
    const gas = synced(records(3, 'old'));
    gas.data.type(2, 3, 'note');
    gas.data.type(9, 1, 'footer');
    gas.serve(API, paged(records(2)));
    gas.sync();
    expect([gas.data.values()[1], gas.data.values()[8][0]]).toEqual([[0, 'new 0', 'note'], 'footer']);
    gas.serve(API, paged([{ id: 0, name: 'a', more: 1 }]));
    expect(thrownBy(gas.sync).message).toContain('first 3 columns');
  });

  test('are not what rows pushed down by an inserted one are', () => {
    const gas = synced(records(3, 'old'));
    const [header, ...rows] = gas.data.values();
    gas.sheet('Data', [header, ['', ''], ...rows]);
    gas.serve(API, paged(records(3)));
    gas.sync();
    expect(gas.data.values()).toEqual(tableOf(records(3)));
  });

  test('are left alone when deleted rows have pulled them up', () => {
    const gas = synced(records(3, 'old'));
    gas.sheet('Data', [...tableOf(records(1, 'old')), ['total', ''], ['', '']]);
    gas.serve(API, paged(records(1)));
    gas.sync();
    expect(gas.data.values()).toEqual([...tableOf(records(1)), ['total', '']]);
  });

  test('are not what sorted rows are', () => {
    const gas = synced(records(3, 'old'));
    const [header, ...rows] = gas.data.values();
    gas.sheet('Data', [header, ...rows.reverse()]);
    gas.serve(API, paged(records(3)));
    gas.sync();
    expect(gas.data.values()).toEqual(tableOf(records(3)));
  });
});

describe('side by side', () => {
  const trigger = (name, startSeconds, job) => ({
    call: 'sync',
    args: [{ ...JOB, ...job }, name],
    as: 'trigger',
    startSeconds,
  });

  test.each([0, 0.05, 5])('of two runs %d s apart, one works and the other is busy', (apart) => {
    const gas = syncing(slow(records(50)));
    const states = gas.together([trigger('Data', 0), trigger('Data', apart)]).map(({ value }) => value.state);
    expect(states.sort()).toEqual(['busy', 'complete']);
    expect([gas.data.values(), gas.requests.length]).toEqual([tableOf(records(50)), 5]);
  });

  test('syncs to two sheets do not disturb each other', () => {
    const gas = syncing(slow(records(50)));
    const other = gas.sheet('Other');
    gas.serve(`${API}/other`, slow(records(40, 'other')));
    const outcomes = gas.together([trigger('Data', 0), trigger('Other', 0, { url: `${API}/other` })]);
    expect(outcomes.map(({ value }) => value.state)).toEqual(['complete', 'complete']);
    expect([gas.data.values(), other.values()]).toEqual([tableOf(records(50)), tableOf(records(40, 'other'))]);
  });
});

describe('the hidden sheet', () => {
  test('holds no key', () => {
    const gas = syncing(({ query }) => ({
      json: [query.p],
      headers: { Link: `<?p=${+query.p + 1}&key=SECRET>; rel=next` },
      latencyMs: 4000,
    }));
    gas.sync({ ...SHORT_RUN, paging: 'link', items: '', query: { p: 1, key: 'SECRET' } });
    expect(gas.hidden().values()[0][0]).toContain('p=');
    expect(JSON.stringify(gas.hidden().values())).not.toContain('SECRET');
  });

  test.each(['', '0={"rows":[[;'])('when edited to %j, makes the copy start again rather than lose rows', (edit) => {
    const gas = syncing(slow(records(100)));
    for (const _ of range(2)) gas.sync(SHORT_RUN);
    gas.hidden().type(2, 1, edit);
    expect(thrownBy(gas.sync).message).toContain('was edited');
    gas.sync();
    expect(gas.data.values()).toEqual(tableOf(records(100)));
  });

  test('of a newer release is left alone', () => {
    const gas = synced(records(1));
    gas.hidden().type(1, 1, '{"format":2}');
    expect(thrownBy(gas.sync).message).toContain('newer release');
    expect(gas.hidden().values()[0][0]).toBe('{"format":2}');
  });
});

test.each([
  [{ sheet: null }, 'getSheetByName gives null'],
  [{ url: undefined }, '"url"'],
  [{ paging: undefined }, '"paging"'],
  [{ resumeFrom: 'x' }, 'Unknown option "resumeFrom"'],
  [{ triggerUid: '1' }, 'function of your own'],
])('the job %j is a TypeError that changes nothing', (job, message) => {
  const gas = syncing(200);
  const sheets = gas.sheetNames();
  expect(thrownBy(() => gas.sync(job))).toMatchObject({ name: 'TypeError', message: expect.stringContaining(message) });
  expect(gas.sheetNames()).toEqual(sheets);
});
