const { URL, range, serving, simulate, thrownBy } = require('../support');
const { seeds } = require('../support/seeds.js');
const { file, refusalOf, rowsOf, runJob, tableOf } = require('./support');

const as = (type, value) => rowsOf([{ value }], `value::${type}`)[1][0];

test.each([
  ['number', '5%', 0.05],
  ['number', '1.1 %', 0.011],
  ['number', '-12,5\u00a0%', -0.125],
  ['number', '(7.5%)', -0.075],
  ['number', '%5', 0.05],
  ['number', '$5%', '$5%'],
  ['number', '5%5', '5%5'],
  ['number(,)', '1.234', 1234],
  ['number(,)', '1,234', 1.234],
  ['number(,)', '1.234,50 €', 1234.5],
  ['number(,)', '12.5', '12.5'],
  ['number(,)', 12.5, 12.5],
  ['Number ( "," )', '1,234', 1.234],
  ['number(.)', '1,234', 1234],
  ['number(.)', '12,5', '12,5'],
  ['boolean', ' Yes ', true],
  ['boolean', 'TRUE', true],
  ['boolean', 1, true],
  ['boolean', 'f', false],
  ['boolean', '0', false],
  ['boolean', false, false],
  ['boolean', null, ''],
  ['boolean', 'maybe', 'maybe'],
  ['boolean', 2, 2],
  ['join', ['a', null, '', 0, false, ['b']], 'a, 0, false, b'],
  ['join', [{ a: 1 }], '{"a":1}'],
  ['join', [], ''],
  ['join', 'a', 'a'],
  ['date', '31/01/2026', '31/01/2026'],
  ['date', '/Date(-62135596800000)/', '/Date(-62135596800000)/'],
  ['date(mdy)', '31/01/2026', '31/01/2026'],
  ['date(dmy)', '30/02/2026', '30/02/2026'],
])('::%s gives for %j the cell %j', (type, value, cell) => {
  expect(as(type, value)).toBe(cell);
});

test.each([
  ['date(mdy)', '1/2/2026', '2026-01-02'],
  ['date(mdy)', '01.02.2026', '2026-01-02'],
  ['date(mdy)', '01022026', '2026-01-02'],
  ['date(mdy)', '1/2/26, 9:30\u202fPM', '2026-01-02T21:30'],
  ['date(mdy)', '1/2/2026 12:00:00 AM', '2026-01-02T00:00'],
  ['date(DMY)', '02-01-99 9 p.m.', '1999-01-02T21:00'],
  ['date(dmy)', '2026-01-02', '2026-01-02'],
  ['date', '/Date(1767346200000)/', '2026-01-02T09:30Z'],
  ['date', '\\/Date(1767346200000+0100)\\/', '2026-01-02T09:30Z'],
  ['date', '/Date(-1000)/', '1969-12-31T23:59:59Z'],
])('::%s reads %j as %s', (type, value, iso) => {
  expect(as(type, value).getTime()).toBe(as('date', iso).getTime());
});

test.each(seeds(3, 200))('dates and numbers come back as they were before a country wrote them (seed %d)', (seed) => {
  const days = range(40).map((n) => new Date(Date.UTC(1950, 0, 1 + ((seed * 7919 + n * 911) % 36500))));
  const numbers = range(40).map((n) => (((seed * 104729 + n * 7907) % 9999991) - 99999) / 10 ** (n % 4));
  for (const [locale, order, mark] of [
    ['en-US', 'mdy', '.'],
    ['en-GB', 'dmy', '.'],
    ['de-DE', 'dmy', ','],
    ['fr-FR', 'dmy', ','],
    ['nl-NL', 'dmy', ','],
  ]) {
    const records = days.map((day, n) => ({
      day: day.toLocaleDateString(locale, { timeZone: 'UTC', dateStyle: n % 2 ? 'short' : undefined }),
      amount: numbers[n].toLocaleString(locale),
      share: numbers[n].toLocaleString(locale, { style: 'percent', maximumFractionDigits: 1 }),
    }));
    const [, ...rows] = rowsOf(records, `day::date(${order}), amount::number(${mark}), share::number(${mark})`);
    expect(rows.map(([day, ...rest]) => [day.toISOString().slice(0, 10), ...rest])).toEqual(
      days.map((day, n) => [day.toISOString().slice(0, 10), numbers[n], numbers[n]]),
    );
  }
});

test("a named decimal mark wins over a CSV's own look", () => {
  expect(tableOf(file('id,n\na,1.200\nb,7', 'text/csv'), '', 'n as N::number(,), id').slice(1)).toEqual([
    [1200, 'a'],
    [7, 'b'],
  ]);
});

test('::join takes a path with a wildcard, in a column and as the path of FETCHJSON', () => {
  const gas = serving({ json: { labels: [{ name: 'bug' }, {}, { name: 'ui' }] } });
  expect(gas.cell('FETCHJSON', URL, '', 'labels[*].name::join')).toEqual([['bug, ui']]);
  expect(gas.cell('FETCHJSON', URL, 'labels[*].name::join')).toEqual([['bug, ui']]);
});

test('a key with two colons is still a key', () => {
  expect(rowsOf([{ 'Orders::total': 5 }], 'Orders::total')).toEqual([['Orders::total'], [5]]);
});

test.each([["['Orders::money']"], [[{ path: 'Orders::money' }]]])(
  'a key that ends like a type is reached as %j',
  (columns) => {
    expect(rowsOf([{ 'Orders::money': 5 }], columns)[1]).toEqual([5]);
  },
);

test('a formula logs that a date needs an order', () => {
  const gas = serving({ json: [{ day: '01/02/2026' }] });
  gas.cell('FETCHTABLE', URL, '', 'day::date');
  expect(JSON.stringify(gas.logs)).toContain('::date(mdy)');
});

describe.each(['syncToSheet', 'fillSheet'])('%s', (job) => {
  function run(record, columns, gas = simulate({ spreadsheetTimeZone: 'Asia/Tokyo' })) {
    gas.serve(URL, { json: [record] });
    const sheet = gas.sheet('Data', job === 'fillSheet' ? [['q'], ['a']] : undefined);
    const { warnings } = runJob(gas, job, { columns, ...(job === 'fillSheet' && { url: `${URL}?q={q}` }) });
    return { row: sheet.values()[1], warnings };
  }

  test("gives an ordered date the spreadsheet's midnight", () => {
    expect(run({ day: '2/1/2026' }, [{ path: 'day', type: 'date(dmy)' }]).row).toContainEqual(
      new Date('2026-01-01T15:00Z'),
    );
  });

  test('reaches a key with two colons through brackets', () => {
    expect(run({ 'Orders::total': 5 }, "['Orders::total'] as Total").row).toContain(5);
  });

  test.each(['number', 'date', 'boolean'])('warns that ::%s cannot convert a list', (type) => {
    const { row, warnings } = run({ id: 1, lines: [{ n: '1' }, { n: '0' }] }, `id, lines[*].n::${type}`);
    expect(row).toContain('["1","0"]');
    expect(warnings).toEqual([expect.stringContaining('::join')]);
  });

  test('keeps an ambiguous value as text, and says how to settle it', () => {
    const { row, warnings } = run({ day: '01/02/2026', n: '1,234', ok: 2 }, 'day::date, n::number, ok::boolean');
    expect(row).toEqual(expect.arrayContaining(['01/02/2026', '1,234']));
    expect(warnings).toEqual([
      expect.stringContaining('::date(dmy)'),
      expect.stringContaining('::number(,)'),
      expect.stringContaining('::boolean left 1 value'),
    ]);
  });

  test.each(['a::date(ymd)', 'a as A::number(;)', 'a::number(,', 'a::join(; )', 'a::bool', 'a::nmber as A'])(
    'refuses %s before anything is sent',
    (columns) => {
      const gas = simulate();
      expect(thrownBy(() => run({ a: 1 }, columns, gas)).message).toContain('The types are');
      expect(gas.requests).toHaveLength(0);
    },
  );
});

describe('a mistyped type gives a formula no blank column', () => {
  const answer = { json: [{ id: 1, total: '5' }] };

  test.each(['total::dat(dmy)', 'total::numbr(,)', 'total::date_time', 'total::number Total'])('%s', (column) => {
    expect(refusalOf(answer, '', `id, ${column}`)).toContain(`${column} has an unknown type`);
  });

  test('one colon', () => {
    expect(refusalOf(answer, '', 'id, total:number')).toContain('Did you mean total::number?');
  });

  test('but a field such as dc:date may be absent', () => {
    expect(tableOf(answer, '', 'id, dc:date')[1]).toEqual([1, '']);
  });
});
