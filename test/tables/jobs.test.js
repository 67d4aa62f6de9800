const { URL, simulate } = require('../support');

function sync(gas, options) {
  const sheet = gas.sheet('Data');
  gas.run(({ syncToSheet, SpreadsheetApp }) =>
    syncToSheet({ sheet: SpreadsheetApp.getActiveSpreadsheet().getSheetByName('Data'), url: URL, ...options }),
  );
  return sheet;
}

// In Sao Paulo the clocks skipped the midnight that began 4 November 2018.
test.each(['America/Los_Angeles', 'Asia/Tokyo', 'Pacific/Kiritimati', 'Asia/Kathmandu', 'America/Sao_Paulo'])(
  "a job's dates with no zone are those of a spreadsheet in %s",
  (timeZone) => {
    const gas = simulate({ timeZone: 'Europe/Oslo', spreadsheetTimeZone: timeZone });
    const written = ['2026-01-02', '2026-03-08T03:30', '2026-07-31 23:59:59', '2018-11-04'];
    gas.serve(URL, { json: written.map((at) => ({ at })) });
    const [, ...rows] = sync(gas, { columns: 'at::date' }).values();
    expect(rows.map(([date]) => new Date(date.getTime()).toLocaleString('sv', { timeZone }))).toEqual([
      '2026-01-02 00:00:00',
      '2026-03-08 03:30:00',
      '2026-07-31 23:59:59',
      expect.stringMatching(/^2018-11-04 0[01]:00:00/),
    ]);
  },
);

test("a job's dates follow a spreadsheet whose zone is only an offset", () => {
  const gas = simulate();
  gas.run(({ SpreadsheetApp }) => SpreadsheetApp.getActive().setSpreadsheetTimeZone('GMT-03:30'));
  gas.serve(URL, { json: [{ at: '2026-01-02 09:00' }] });
  const [, [date]] = sync(gas, { columns: 'at::date' }).values();
  expect(date.toISOString()).toBe('2026-01-02T12:30:00.000Z');
});

test('a job reads a CSV with stored keys, and its own options win', () => {
  const gas = simulate();
  gas.properties['api.example.test basic'] = 'ada:stored-password';
  gas.serve(URL, ({ headers }) => ({
    body: `id;user\n1,5;${Buffer.from(headers.authorization.slice(6), 'base64').toString().slice(0, 3)}`,
    headers: { 'Content-Type': 'text/csv' },
  }));
  expect(sync(gas).values()[1]).toEqual([1.5, 'ada']);
  expect(sync(gas, { auth: { user: 'bob', password: 'own-password' } }).values()[1]).toEqual([1.5, 'bob']);
});

describe("a column's type is that of the whole listing", () => {
  const pages = [
    ['10', '1.10', '1.50', '1,234'],
    ['00123', 'beta', '2', '1,234,567'],
  ];
  const expected = [
    ['zip', 'v', 'total', 'n'],
    ['10', '1.10', 1.5, 1234],
    ['00123', 'beta', 2, 1234567],
  ];
  const writers = {
    csv: (row) => `zip,v,total,n\n"${row.join('","')}"`,
    xml: (row) => `<rows><row>${expected[0].map((name, at) => `<${name}>${row[at]}</${name}>`).join('')}</row></rows>`,
  };
  const columns = 'zip, v, total, n::number';
  function serve(format, latencyMs) {
    const gas = simulate();
    gas.serve(URL, ({ query }) => ({
      body: writers[format](pages[query.p ?? 0]),
      headers: { 'Content-Type': `text/${format}`, ...(!query.p && { Link: `<${URL}?p=1>; rel="next"` }) },
      latencyMs,
    }));
    return gas;
  }

  test.each(['csv', 'xml'])('in a formula on %s, from the cache too', (format) => {
    const gas = serve(format);
    for (const _ of [1, 2]) expect(gas.cell('FETCHTABLE', URL, '', columns)).toEqual(expected);
    const firstThree = (rows) => rows.map((row) => row.slice(0, 3));
    expect(firstThree(gas.cell('FETCHTABLE', URL))).toEqual(firstThree(expected));
    expect(gas.requests).toHaveLength(2);
  });

  test.each(['csv', 'xml'])('in a sync of %s that takes two runs', (format) => {
    const gas = serve(format, 20_000);
    expect(sync(gas, { columns, deadlineSeconds: 21 }).values()).not.toEqual(expected);
    expect(sync(gas, { columns }).values()).toEqual(expected);
  });
});

describe('headerRow', () => {
  const serve = () => {
    const gas = simulate();
    gas.serve(URL, { body: 'from,to\nx,y\nname,n\nAl,1\n', headers: { 'Content-Type': 'text/csv' } });
    return gas;
  };

  test('is read by a sync, and a new one is a new job, however fresh the rows', () => {
    const gas = serve();
    expect(sync(gas, { headerRow: 0, everySeconds: 3600 }).values()).toHaveLength(5);
    gas.serve(URL, { body: 'Title\ncolumn 1,column 2\nAl,1\n', headers: { 'Content-Type': 'text/csv' } });
    expect(sync(gas, { headerRow: 2, everySeconds: 3600 }).values().slice(1)).toEqual([['Al', 1]]);
  });

  test('is read by a fill', () => {
    const gas = serve();
    const sheet = gas.sheet('Data', [['Id'], [7]]);
    gas.run(({ fillSheet, SpreadsheetApp }) => {
      const job = { url: `${URL}?id={Id}`, columns: 'name, n', headerRow: 3 };
      fillSheet({ sheet: SpreadsheetApp.getActiveSpreadsheet().getSheetByName('Data'), ...job });
    });
    expect(sheet.values()[1].slice(0, 3)).toEqual([7, 'Al', 1]);
  });
});

test.each([
  ['n::number', ['1,234', '12,5', 'N/A', ''], []],
  ['n::number', ['1,234', '2,000', '7'], ['::number left 2 values as text, such as "1,234"']],
  ['n::number', ['$5', '$6'], []],
  ['n::number', ['$5', '6 €', 'free'], ['::number left 3 values as text']],
  ['n::date', ['2026-01-02', '01/02/2026', null], ['::date left 1 value as text: "01/02/2026"']],
  ['n, n/100', [1, 2], ['cannot calculate']],
  ['id, n', [null, undefined], []],
])('a sync of the columns %j, with the values %j, warns %j', (columns, values, warnings) => {
  const gas = simulate();
  gas.serve(URL, { json: values.map((n, id) => ({ id, n })) });
  gas.sheet('Data');
  const status = gas.run(({ syncToSheet, SpreadsheetApp }) =>
    syncToSheet({ sheet: SpreadsheetApp.getActiveSpreadsheet().getSheetByName('Data'), url: URL, columns }),
  );
  expect(status.warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
});

describe("the options at the end of a sync's URL", () => {
  const names = () => {
    const gas = simulate();
    gas.serve(URL, { body: 'Al,Oslo\nBo,Rome', headers: { 'Content-Type': 'text/csv' } });
    return gas;
  };
  const BOTH = [
    ['column 1', 'column 2'],
    ['Al', 'Oslo'],
    ['Bo', 'Rome'],
  ];

  test('are obeyed', () => {
    expect(sync(names(), { url: `${URL}#headerRow=0&paging=none` }).values()).toEqual(BOTH);
  });

  test('give way to its own', () => {
    expect(sync(names(), { url: `${URL}#headerRow=2`, headerRow: 0 }).values()).toEqual(BOTH);
  });

  test('make it due again when they change', () => {
    const gas = names();
    sync(gas, { url: `${URL}#headerRow=0`, everySeconds: 3600 });
    sync(gas, { url: `${URL}#headerRow=0&format=csv`, everySeconds: 3600 });
    expect(gas.requests).toHaveLength(2);
  });
});
