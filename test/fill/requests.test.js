const { API, thrownBy } = require('../support');
const { atCall, filling, quote, quoting, symbols } = require('./support');

describe('a cell in the URL', () => {
  test('stays one value', () => {
    const texts = ['a/b', '../admin', 'x?y=1&z#w', '@evil.test/', '//evil.test', '50% $& ü', '{Symbol}'];
    const gas = quoting([['Symbol'], ...texts.map((text) => [`'${text}`])]);
    gas.fill({ url: `${API}/quotes/{Symbol}/now?q={Symbol}` });
    const seen = gas.requests.map(({ origin, path, query }) => [
      origin,
      path.split('/').map(decodeURIComponent),
      query,
    ]);
    expect(seen.sort()).toEqual(texts.map((text) => [API, ['', 'quotes', text, 'now'], { q: text }]).sort());
  });

  test('cannot climb the path', () => {
    const gas = quoting([['Symbol'], ['..'], ['A']]);
    expect(gas.fill()).toMatchObject({ filled: 1, failed: 1 });
    expect(gas.asked()).toEqual(['A']);
  });

  test.each(['{Symbol}', 'https://{Symbol}.example.test/', `${API}{Symbol}`, `${API}:{Symbol}/`])(
    'may not stand in the host, as in %s',
    (url) => expect(() => quoting(symbols(1)).fill({ url })).toThrow('must come after the host'),
  );

  test('stays under baseUrl', () => {
    const gas = quoting([['Symbol'], ['https://evil.test/']]);
    gas.fill({ baseUrl: `${API}/quotes`, url: '{Symbol}' });
    expect(gas.column('Price')).toEqual(['of https://evil.test/']);
  });

  test('is the day that the sheet shows, or zero, but never a formula’s error', () => {
    const gas = quoting([['Symbol'], ['2026-03-01'], [0]], quote, { spreadsheetTimeZone: 'Asia/Tokyo' });
    gas.table.formula(4, 1, '=VLOOKUP(1)', '#N/A');
    gas.fill();
    expect(gas.asked().sort()).toEqual(['0', '2026-03-01']);
  });
});

describe('headings', () => {
  const byFunction = (read) => ({ url: undefined, request: (row) => `${API}/quotes/${read(row)}` });

  test.each([{}, byFunction((row) => row.Symbol)])('match in any letter case and with stray spaces', (job) => {
    const gas = quoting([
      [' status', 'SYMBOL ', 'Note', 'price'],
      ['', 'A'],
    ]);
    gas.fill(job);
    expect(gas.table.values()[1]).toEqual([expect.stringMatching(/^Filled/), 'A', '', 'of A']);
  });

  test.each([
    [[['Ticker'], ['A']], {}, 'has no heading "Symbol". Its headings are: Ticker.'],
    [[['Ticker']], {}, 'has no heading "Symbol"'],
    [[['Symbol'], ['A'], ['B']], byFunction((row) => (row.Symbol === 'B' ? row.Market : 'A')), 'no heading "Market"'],
    [
      [
        ['Symbol', 'Symbol'],
        ['A', 'B'],
      ],
      {},
      '"Symbol" is in both A1 and B1',
    ],
    [[['Symbol', 'price', 'PRICE'], ['A']], {}, '"Price" is in both B1 and C1'],
    [[['Symbol', 'Status'], ['A', 'open'], ['B']], {}, 'holds text of yours, as in B2'],
    [[], byFunction(() => 'A'), 'is empty'],
  ])('%j is refused before anything is sent or written', (rows, job, message) => {
    const gas = quoting(rows);
    const before = gas.table.values();
    expect(() => gas.fill(job)).toThrow(message);
    expect([gas.requests, gas.table.values()]).toEqual([[], before]);
  });

  test('a renamed status column is missed, not made anew', () => {
    const gas = quoting(symbols(2));
    gas.fill();
    gas.table.type(1, 3, 'State');
    expect(() => gas.fill()).toThrow('the heading "Status" is gone');
    expect(gas.table.notes()[0][0]).toContain('is gone');
    expect(gas.fill({ statusColumn: 'State' }).filled).toBe(2);
    expect(gas.requests).toHaveLength(2);
  });
});

describe('request(row)', () => {
  test('skips a row by giving nothing, and is not heeded when all that it read is blank', () => {
    const rows = [
      ['Id', 'Symbol'],
      [1, 'A'],
      [2, 'skip'],
      [3, ''],
      ['', ''],
      [4, 'B'],
    ];
    const request = ({ Symbol: symbol }) => symbol !== 'skip' && `${API}/quotes/${symbol}`;
    const gas = filling(rows, { request }, quote);
    expect(gas.fill()).toEqual({ state: 'complete', filled: 2, failed: 0, remaining: 0, warnings: [] });
    expect(gas.words()).toEqual(['Done', '', '', '', 'Done']);
  });

  test.each([
    [() => JSON.parse('{'), /JSON/],
    [() => 7, /must give a URL/],
    [() => ({ url: API, metod: 'put' }), /metod/],
  ])('that fails for a row is reported after the others are filled', (bad, message) => {
    const request = (row) => (row.Symbol === 'S0' ? bad() : `${API}/quotes/${row.Symbol}`);
    const gas = filling(symbols(2), { request }, quote);
    const error = thrownBy(() => gas.fill());
    expect(error.message).toMatch('"request" failed for row 2 of "Data"');
    expect(error.message).toMatch(message);
    expect(gas.words()).toEqual(['', 'Done']);
  });
});

test.each([
  [{ sheet: null }, '"sheet" must be a Sheet'],
  [{ url: undefined }, 'either "url"'],
  [{ request: () => API }, 'either "url"'],
  [{ url: `${API}/quotes` }, 'names no heading'],
  [{ url: 'api.example.test/{Symbol}' }, 'with https://'],
  [{ columns: 'price, status' }, 'The status column and a result column are headed "status"'],
  [{ columns: 'a as X, b as x' }, 'Two columns are headed'],
  [{ colums: 'price' }, 'Unknown option "colums"'],
  [{ everySeconds: '1h' }, '"everySeconds" must be'],
])('the job %j is refused', (job, message) => {
  expect(() => quoting(symbols(1)).fill(job)).toThrow(message);
});

describe('an answer', () => {
  const cellsFrom = (answer, job) => {
    const gas = quoting(symbols(1), answer);
    gas.fill(job);
    return gas.table.values()[1].slice(1);
  };
  const filled = expect.stringMatching(/^Filled/);

  test.each(['=1+1', '007', '1/2', 'TRUE', "'tis", '+1'])('such as %s stays text', (price) => {
    expect(cellsFrom({ json: { price } })).toEqual([price, filled]);
  });

  test.each([
    [{ json: { data: { price: '1.5' } } }, { items: 'data', columns: 'price::number' }, [1.5]],
    [{ json: [{ lat: 1 }] }, { columns: 'lat' }, [1]],
    [{ json: [{ lat: 1 }] }, { columns: '[0].lat' }, [1]],
    [{ json: { price: null, error: null } }, {}, ['']],
    [{ json: { price: 1, error: 'of measurement' } }, {}, [1]],
    [{ json: { day: '2026-02-03' } }, { columns: 'day::date' }, [new Date('2026-02-03')]],
    [{ body: 'name,price\nA,2\n', headers: { 'Content-Type': 'text/csv' } }, {}, [2]],
    [{ body: '<quote><price>3</price></quote>' }, { columns: 'quote.price::number' }, [3]],
    [{ status: 404, json: { message: 'none' } }, { check: () => 'accept' }, ['']],
  ])('%j gives its cells', (answer, job, cells) => {
    expect(cellsFrom(answer, job)).toEqual([...cells, filled]);
  });

  test('with several records gives the first, and says so', () => {
    const answer = { json: [{ price: 1 }, { price: 2 }] };
    expect(cellsFrom(answer)).toEqual([1, expect.stringContaining('the first of 2 records')]);
  });

  test.each([
    [{ json: [] }, 'found nothing'],
    [{ json: { error: 'unknown symbol' } }, 'unknown symbol'],
    [{ json: { price: 'x'.repeat(50_001) } }, 'a cell holds 50000'],
  ])('that gives no cells fails its row (%#)', (answer, reason) => {
    expect(cellsFrom(answer)).toEqual(['', expect.stringMatching(`^Failed .*${reason}`)]);
  });

  test.each([
    [{ columns: 'prise' }, 'prise matches nothing'],
    [{ columns: 'price, Volume' }, 'Did you mean volume'],
    [{ items: 'data' }, '"items" matches nothing'],
  ])('that does not fit %j throws, and marks no row', (job, message) => {
    const gas = quoting(symbols(3), { json: { price: 1, volume: 2 } });
    expect(() => gas.fill(job)).toThrow(message);
    expect(gas.words()).toEqual(['', '', '']);
    expect(gas.fill().filled).toBe(3);
  });
});

describe('a warning', () => {
  test.each([
    ['a column that no answer has', 'price, colour', 'No record has the column colour'],
    ['values that a type left as text', 'price::number', '::number left 3 values as text'],
  ])('tells of %s in the status, the note and the log', (_, columns, words) => {
    const gas = quoting(symbols(3));
    expect(gas.fill({ columns })).toMatchObject({ filled: 3, warnings: [expect.stringContaining(words)] });
    expect(gas.table.notes()[0][0]).toContain(words);
    expect(JSON.stringify(gas.logs)).toContain(words);
  });

  test('is not given for a column that only some answers have', () => {
    const gas = quoting(symbols(3), ({ path }) => ({
      json: { price: 1, ...(path.endsWith('1') && { colour: 'red' }) },
    }));
    expect(gas.fill({ columns: 'price, colour', concurrency: 1 }).warnings).toEqual([]);
  });
});

describe('API keys', () => {
  const KEY = 'sk-Zq81mTx0PlW4ab';

  test('in an error of the user’s function stay out of the note', () => {
    const request = () => {
      throw new Error(KEY);
    };
    const gas = filling(symbols(1), { request }, quote);
    expect(() => gas.fill()).toThrow(KEY);
    expect(gas.table.notes()[0][0]).toMatch(/Stopped/);
    expect(gas.table.notes()[0][0]).not.toContain(KEY);
  });

  test('that are stored are sent, unless the job has its own', () => {
    const keySent = (job) => {
      const gas = quoting(symbols(1));
      gas.properties['api.example.test header X-Api-Key'] = KEY;
      gas.fill(job);
      return gas.requests[0].headers['x-api-key'];
    };
    expect([keySent(), keySent({ headers: { 'x-api-key': 'own' } })]).toEqual([KEY, 'own']);
  });

  test.each([
    ['stored', {}],
    ['in the URL', { url: `${API}/quotes/{Symbol}?apikey=${KEY}` }],
    ['in a header', { headers: { Authorization: `Bearer ${KEY}` } }],
  ])('%s reach no cell, note or log', (place, job) => {
    const answers = [
      { json: { price: `for ${KEY}` } },
      { status: 400, body: `no such symbol for ${KEY}` },
      { json: { [KEY]: 1 } },
      { status: 500, body: KEY },
    ];
    const gas = quoting(symbols(4), ({ path }) => answers[path.at(-1)]);
    if (place === 'stored') gas.properties['api.example.test query k'] = KEY;
    gas.fill(job);
    expect(gas.words()).toEqual(['Filled', 'Failed', 'Failed', 'Waiting']);
    const sheets = gas.sheetNames().map((name) => [gas.sheet(name).values(), gas.sheet(name).notes()]);
    expect(JSON.stringify([sheets, gas.logs])).not.toContain(KEY.slice(3));
  });
});

describe('a number in a url', () => {
  test.each([
    ['00000', 123, '00123'],
    ['00000', 12345, '12345'],
    ['#,##0.00', 1234, '1234'],
    ['0.00', 0, '0'],
    ['0%', 1, '1'],
    ['00', 7.4, '7.4'],
  ])('in the format %s, %d is sent as %s', (format, number, sent) => {
    const gas = quoting([
      ['Note', 'Symbol'],
      ['a', number],
    ]);
    gas.table.format('B2:B', format);
    gas.fill();
    expect(gas.asked()).toEqual([sent]);
  });

  test('is asked again once a format gives it leading zeros', () => {
    const gas = quoting([['Symbol'], [123], [123]]);
    gas.fill();
    gas.table.format('A3', '00000');
    gas.advance(600);
    gas.fill();
    expect(gas.column('Price')).toEqual(['of 123', 'of 00123']);
  });

  test('keeps its zeros when rows are sorted at any call', () => {
    for (let at = 0, isSorted = true; isSorted; at++) {
      const gas = quoting([['Symbol'], [1], [22], [333]]);
      gas.table.format('A2:A', '0000');
      isSorted = false;
      const stop = atCall(gas, at, () => {
        isSorted = true;
        gas.table.sort(1, { descending: true });
      });
      gas.fill();
      stop();
      expect(gas.column('Price').sort()).toEqual(['of 0001', 'of 0022', 'of 0333']);
    }
  });
});
