const { API, range, thrownBy } = require('../support');
const { filling, fillUp, messages, posting, quote, quoting, symbolOf, symbols } = require('./support');

const later = (gas, changes) => {
  gas.advance(600);
  return gas.fill(changes);
};

describe('a sent row', () => {
  const people = () =>
    posting([
      ['Message', 'Name', 'Stage'],
      ['a', 'Ann', 'ready'],
      ['b', '', 'ready'],
    ]);
  const saying = (textOf, url = API) => ({ request: (row) => textOf(row) && { url, json: { text: textOf(row) } } });

  test('says Changed when the script comes to send something else, and Sent again once that is undone', () => {
    const gas = people();
    const job = saying((row) => row.Message);
    gas.fill(job);
    const statuses = gas.column('Status');
    const reworded = saying((row) => `${row.Stage}: ${row.Message}`);
    expect(later(gas, reworded)).toMatchObject({ filled: 0, failed: 2, remaining: 0 });
    expect(gas.words()).toEqual(['Changed', 'Changed']);
    expect(later(gas, job)).toMatchObject({ filled: 2, failed: 0 });
    expect([gas.column('Status'), gas.sent()]).toEqual([statuses, ['a', 'b']]);
  });

  test('is not sent again when the whole row is its body, and someone fills in a new column', () => {
    const gas = people();
    const job = { request: (row) => ({ url: API, json: row }) };
    gas.fill(job);
    gas.table.type(1, 5, 'Note');
    gas.table.type(2, 5, 'called back');
    later(gas, job);
    expect(gas.requests).toHaveLength(2);
  });

  test('is not sent again after two changes of which neither would do it alone', () => {
    const gas = people();
    const unlessDraft = (row) => row.Stage !== 'draft' && row.Message;
    gas.fill(saying(unlessDraft));
    gas.table.type(2, 3, 'done');
    later(gas, saying(unlessDraft));
    later(gas, saying(unlessDraft, `${API}/new`));
    expect(gas.sent()).toEqual(['a', 'b']);
  });

  test('follows its edits if the write may be repeated', () => {
    const gas = people();
    gas.fill({ idempotent: true });
    gas.table.type(2, 1, 'c');
    expect(later(gas, { idempotent: true })).toMatchObject({ filled: 2, failed: 0 });
    expect(gas.sent().slice(2)).toEqual(['c']);
  });

  test('waits for a person when a formula changes by itself', () => {
    const gas = posting([['Message']]);
    let days = 3;
    gas.table.formula(2, 1, '="Due in "&B2-TODAY()', () => `Due in ${days}`);
    gas.fill();
    for (days of [2, 1]) expect(later(gas)).toMatchObject({ filled: 0, failed: 1 });
    expect(gas.column('Status')[0]).toMatch(/^Changed .*lear this cell/);
    gas.table.type(2, 2, '');
    later(gas);
    expect(gas.sent()).toEqual(['Due in 3', 'Due in 1']);
  });

  test('is not sent again with blanks when a sync empties its record', () => {
    const gas = filling([], { request: (row) => ({ url: API, json: row }) }, 'ok');
    for (const ids of [[1, 2], [2]]) {
      gas.serve(`${API}/list`, { json: ids.map((id) => ({ id, name: 'Ann' })) });
      gas.run(({ syncToSheet, SpreadsheetApp }) =>
        syncToSheet({ sheet: SpreadsheetApp.getActive().getSheetByName('Data'), url: `${API}/list`, paging: 'none' }),
      );
      later(gas);
    }
    expect(gas.words()).toEqual(['Changed', 'Sent']);
    expect(gas.table.notes()[0].filter(Boolean)).toHaveLength(2);
  });

  test('is not sent again because the script names another status column', () => {
    const gas = posting(messages(2));
    gas.fill();
    expect(() => later(gas, { statusColumn: 'Sent at' })).toThrow('B2 of "Data"');
    expect(gas.requests).toHaveLength(2);
  });

  test('that was taken for an earlier one is sent once its status is cleared', () => {
    const gas = posting(messages(1));
    gas.fill();
    gas.table.type(2, 1, '');
    gas.table.type(3, 1, 'm0');
    later(gas);
    gas.table.type(3, 2, '');
    later(gas);
    expect(gas.sent()).toEqual(['m0', 'm0']);
  });

  test('holds back only one of the rows that now say what it said', () => {
    const gas = posting(messages(1));
    gas.fill();
    gas.sheet('Data', [['Message'], ['other'], ['m0'], ['m0']]);
    later(gas);
    expect([gas.words(), gas.sent()]).toEqual([
      ['Changed', 'Unknown', 'Sent'],
      ['m0', 'm0'],
    ]);
  });

  test('that a filter hides after a change holds up no other', () => {
    const gas = posting(messages(1));
    gas.fill();
    gas.table.type(2, 1, 'edited');
    gas.table.type(3, 1, 'm1');
    gas.table.filter(1, ['edited']);
    expect(later(gas)).toMatchObject({ filled: 1, failed: 1, warnings: [expect.stringContaining('filter')] });
    expect(gas.sent()).toEqual(['m0', 'm1']);
  });
});

describe('a second fill that was given no status column of its own is refused', () => {
  const hook = { url: undefined, columns: undefined, request: (row) => ({ url: API, json: { text: row.Symbol } }) };
  const volumes = { url: `${API}/volumes/{Symbol}`, columns: 'price as Volume' };

  test.each([
    [{}, volumes],
    [{}, hook],
    [hook, {}],
  ])('%j and then %j', (first, second) => {
    const gas = quoting(symbols(2));
    gas.fill(first);
    expect(() => later(gas, second)).toThrow('statusColumn');
    expect(later(gas, first).state).toBe('fresh');
    expect(gas.requests).toHaveLength(2);
  });

  test('once the two have taken turns, even if neither has columns', () => {
    const gas = posting(messages(1));
    const second = { request: (row) => ({ url: `${API}/crm`, json: { text: row.Message } }) };
    for (const job of [{}, second, {}]) later(gas, job);
    expect(() => later(gas, second)).toThrow('statusColumn');
    expect(later(gas).state).toBe('fresh');
  });

  test('in one execution, even if neither has columns', () => {
    const gas = posting(messages(1));
    const both = ({ fillSheet, SpreadsheetApp }) => {
      const sheet = SpreadsheetApp.getActive().getSheetByName('Data');
      for (const path of ['chat', 'crm'])
        fillSheet({ sheet, request: (row) => ({ url: `${API}/${path}`, json: row }) });
    };
    expect(() => gas.run(both)).toThrow('statusColumn');
  });
});

test('two fills that send whole rows do not set each other off, and each has a note', () => {
  const job = { request: (row) => ({ url: API, json: row }), idempotent: true };
  const gas = filling(symbols(1), job, 'ok');
  const round = () => [later(gas).state, later(gas, { statusColumn: 'Second' }).state];
  round();
  round();
  expect(round()).toEqual(['fresh', 'fresh']);
  expect(gas.table.notes()[0].filter(Boolean)).toHaveLength(2);
});

describe('new result columns are filled', () => {
  const answer = { json: { price: 1, volume: 2 } };
  test.each([
    ['one is added to the script', 'price as Price, volume as Volume', () => {}, { Price: 1, Volume: 2 }],
    ['its path is changed', 'volume as Price', () => {}, { Price: 2 }],
    ['one is deleted from the sheet', 'price as Price', (table) => table.deleteColumns(2), { Price: 1 }],
  ])('when %s', (_, columns, edit, cells) => {
    const gas = quoting(symbols(1), answer);
    gas.fill();
    edit(gas.table);
    expect([later(gas, { columns }).state, later(gas, { columns }).state]).toEqual(['complete', 'fresh']);
    for (const [heading, cell] of Object.entries(cells)) expect(gas.column(heading)).toEqual([cell]);
  });

  test('but taking one away asks for nothing', () => {
    const gas = quoting(symbols(1), answer);
    gas.fill({ columns: 'price as Price, volume' });
    later(gas);
    expect(gas.requests).toHaveLength(1);
  });
});

test('a row that is edited and then fails does not show the answer to its old input', () => {
  const gas = quoting(symbols(1), (request) => (symbolOf(request) === 'NOPE' ? 404 : quote(request)));
  gas.fill();
  gas.table.type(2, 1, 'NOPE');
  later(gas);
  expect([gas.column('Price'), gas.words()]).toEqual([[''], ['Failed']]);
});

test.each([
  ['the time', () => Math.floor(Date.now() / 1000)],
  ['a random id', () => Utilities.getUuid()],
])('a request with %s in its body is asked again only after an edit', (_, extra) => {
  const request = (row) => ({ url: API, json: { text: row.From + row.To, extra: extra() } });
  const rows = [
    ['From', 'To'],
    ['a', 'b'],
    ['c', 'd'],
  ];
  const gas = filling(rows, { request, idempotent: true }, 'ok');
  gas.fill();
  expect(later(gas).state).toBe('fresh');
  gas.sheet('Data', [rows[0], ['b', 'a']]);
  later(gas);
  expect(gas.sent().sort()).toEqual(['ab', 'ba', 'cd']);
});

test('a request that changes from run to run still reaches the last rows', () => {
  const gas = quoting(symbols(4), (request) => ({ ...quote(request), latencyMs: 100_000 }), {
    latency: { variation: 0 },
  });
  for (const day of range(2)) later(gas, { query: { day }, concurrency: 1 });
  expect(gas.words()).toEqual(Array(4).fill('Filled'));
});

test('rows with nothing in the cells that are read are skipped, whatever the function makes of that', () => {
  const rows = [
    ['Id', 'Urgent', 'Day'],
    [1, false, '2026-03-01'],
    [2, false, ''],
  ];
  for (const textOf of [(day) => day.toISOString(), String]) {
    const request = (row) => ({ url: API, json: { urgent: row.Urgent, text: textOf(row.Day) } });
    expect(filling(rows, { request }, 'ok').fill()).toMatchObject({ state: 'complete', filled: 1 });
  }
});

test('a computed number is sent as the sheet shows it', () => {
  const gas = quoting([['Symbol'], [0.1 + 0.2]]);
  gas.fill();
  expect(gas.asked()).toEqual(['0.3']);
});

describe('an API that has worked and then turns every row away', () => {
  const failures = [404, { status: 400, json: { error: 'Balance too low' } }];

  test.each(failures)('with %j marks no row', (failure) => {
    const gas = quoting(symbols(400), (request) => (gas.requests.length > 70 ? failure : quote(request)));
    for (const _ of range(2)) expect(thrownBy(() => later(gas)).message).toMatch('stopped at row');
    expect(gas.words().filter(Boolean)).toEqual(Array(70).fill('Filled'));
    gas.serve(API, quote);
    expect(fillUp(gas)).toMatchObject({ filled: 400, failed: 0 });
  });

  test('stops an outbox early', () => {
    const gas = posting(messages(40), () => (gas.requests.length > 1 ? 404 : 'ok'));
    expect(() => gas.fill()).toThrow('HTTP 404');
    expect(gas.requests.length).toBeLessThan(15);
  });
});

test.each([
  [403, 1, 'Failed'],
  [500, 6, 'Waiting'],
])('%i for %i new rows of an API that works is told in their statuses', (status, count, word) => {
  const gas = quoting(symbols(1), (request) => (symbolOf(request) === 'S0' ? quote(request) : status));
  gas.fill();
  gas.sheet('Data', symbols(1 + count));
  later(gas);
  expect(gas.words()).toEqual(['Filled', ...Array(count).fill(word)]);
});

test('rows that a filter hides hold up no others, and are not paid for in each run', () => {
  const gas = quoting(symbols(70));
  gas.table.filter(1, ['S1', 'S60']);
  expect(() => gas.fill()).toThrow('a filter hides');
  const sent = gas.requests.length;
  expect(() => later(gas)).toThrow('a filter hides');
  expect([gas.words().filter(Boolean).length, gas.requests.length]).toEqual([68, sent]);
  gas.table.removeFilter();
  expect(later(gas)).toMatchObject({ state: 'complete', filled: 70 });
});

describe('a validation rule', () => {
  test.each([
    [{}, 'Failed'],
    [{ method: 'post' }, 'Sent,'],
  ])('that rejects one answer costs only that row (%j)', (job, word) => {
    const gas = quoting(symbols(3));
    gas.table.validate('B2:B', ['of S0', 'of S2']);
    expect(gas.fill(job)).toMatchObject({ state: 'complete', filled: 2, failed: 1 });
    expect(gas.column('Price')).toEqual(['of S0', '', 'of S2']);
    expect(gas.column('Status')[1]).toMatch(new RegExp(`^${word} .*data validation`));
  });

  test('that rejects every answer marks no row', () => {
    const gas = quoting(symbols(30));
    gas.table.validate('B2:B', ['x']);
    expect(() => gas.fill()).toThrow('data validation');
    expect(gas.words().filter(Boolean)).toEqual([]);
  });
});

describe('results whose statuses were cleared', () => {
  const hiddenSheet = (gas) => gas.sheet(gas.sheetNames().find((name) => name.startsWith('_fill_')));

  test.each([
    ['deleted', [2], (gas) => hiddenSheet(gas).remove()],
    ['deleted', [2, 3], (gas) => hiddenSheet(gas).remove()],
    ['edited', [3], (gas) => hiddenSheet(gas).type(2, 1, 'oops')],
  ])('stop the fill once if its hidden sheet was %s (rows %j)', (_, rows, damage) => {
    let price = 'old';
    const gas = quoting(symbols(2), () => ({ json: { price } }));
    gas.fill();
    price = 'new';
    damage(gas);
    for (const row of rows) gas.table.type(row, 3, '');
    gas.advance(600);
    expect(() => gas.fill()).toThrow(`may be the fill's or yours: ${rows.join(', ')}.`);
    expect(gas.requests).toHaveLength(2);
    gas.table.type(rows[0], 2, '');
    gas.fill();
    expect(gas.column('Price')).toEqual([2, 3].map((row) => (row === rows[0] ? 'new' : 'old')));
  });

  test('are not suspected in a table that no fill has run on', () => {
    const gas = quoting([['Symbol', 'Price', 'Status'], ['A', 'mine'], ['B']]);
    gas.fill();
    expect(gas.column('Price')).toEqual(['mine', 'of B']);
  });
});
