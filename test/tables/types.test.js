const { simulate } = require('../support');
const { rowsOf } = require('./support');

const as = (type, value) => rowsOf([{ value }], `value::${type}`)[1][0];
const dayIn = (timeZone, date) => new Date(date.getTime()).toLocaleDateString('sv', { timeZone });

test.each([
  ['12.50', 12.5],
  [' -7 ', -7],
  ['+3', 3],
  ['007', 7],
  ['1e3', 1000],
  ['.5', 0.5],
  ['12,5', 12.5],
  ['0,125', 0.125],
  ['1,234.50', 1234.5],
  ['1.234,50', 1234.5],
  ['1\u00a0234,5', 1234.5],
  ["1'234", 1234],
  ['1,234,567', 1234567],
  ['−7', -7],
  ['(7.25)', -7.25],
  ['7.25-', -7.25],
  ['１２', 12],
  ['$0', 0],
  ['-$1,234.50', -1234.5],
  ['($7.25)', -7.25],
  ['1.234,50\u00a0€', 1234.5],
  ['0.30000000000000004', 0.30000000000000004],
  ['0.123456789012345678', 0.12345678901234568],
])('::number reads %j as %d', (text, number) => {
  expect(as('number', text)).toBe(number);
});

test.each([
  '',
  ' ',
  'n/a',
  '1,234',
  '5$5',
  'R$ 5',
  '12 kg',
  '0x10',
  'Infinity',
  '1e999',
  '12345678901234567890',
  '1.2.3',
  '1,23,4',
  '10²',
  '--5',
  true,
])('::number leaves %j', (value) => {
  expect(as('number', value)).toBe(value);
});

test.each([
  '2026-01-02T09:30:00Z',
  '2026-01-02T09:30Z',
  '2026-01-02 10:30:00+01',
  '2026-01-02T04:00:00.000400-05:30',
  '20260102T093000Z',
  '2026-01-02 09:30:00 UTC',
  '2026-01-02T09:30:00+0000',
  'Fri, 02 Jan 2026 09:30:00 GMT',
  '2 Jan 26 04:30 EST',
  'Fri,  2 Jan 2026 01:30:00 -0800 (PST)',
  '2026-01-02T10:30:00+01:00[Europe/Oslo]',
  '2.1.2026 09:30 UTC',
  'Friday, January 2, 2026, 9:30 AM GMT',
  'Jan 1 2026 11:30:00 pm -1000',
  '2026-01-02 12:30 AM -0900',
  '2026-01-02 12:30 PM +0300',
  1767346200,
  '1767346200',
  1767346200000,
  '1767346200.000',
])('::date reads %j', (value) => {
  expect(as('date', value).toISOString()).toBe('2026-01-02T09:30:00.000Z');
});

test.each([
  '',
  'soon',
  '01/02/2026',
  '1.2.26',
  '12.31.2026',
  'Room 2, 2026',
  '2026-02-30',
  '2026-13-01',
  '20260231',
  '2026-01-02T25:00Z',
  '2026-01-02 09:30 XYZ',
  '2 Foo 2026',
  '0000-00-00',
  '2026-01-02T09:30+99',
  '2026-01-02T09:30[Europe/Oslo]',
  202601,
  '02012026',
  31122025,
  0,
  2026,
  1e18,
  true,
])('::date leaves %j', (value) => {
  expect(as('date', value)).toBe(value);
});

test.each([
  '2026-01-02',
  '20260102',
  20260102,
  '2026/01/02',
  '2026-01-02+14:00',
  '2 January 2026',
  '02.01.2026',
  'Jan 2, 2026',
])('%j shows as that day, wherever the spreadsheet is', (value) => {
  const zones = ['Pacific/Honolulu', 'America/Los_Angeles', 'Europe/London', 'Asia/Tokyo', 'Pacific/Auckland'];
  expect(zones.map((zone) => dayIn(zone, as('date', value)))).toEqual(zones.map(() => '2026-01-02'));
});

test.each(['Pacific/Pago_Pago', 'Pacific/Kiritimati'])('a date shows as that day to a script in %s', (timeZone) => {
  const [, [date]] = simulate({ timeZone }).cell('recordsToRows', [{ day: '2026-01-02' }], 'day::date');
  expect(dayIn(timeZone, date)).toBe('2026-01-02');
});

test("a time with no zone is the script's", () => {
  const [[, [date]], expected] = simulate().cell(({ recordsToRows }) => [
    recordsToRows([{ at: '2026-07-02T09:30' }], 'at::date'),
    new Date(2026, 6, 2, 9, 30),
  ]);
  expect(date.getTime()).toBe(expected.getTime());
});

test.each([
  [12.5, '12.5'],
  [false, 'false'],
  [null, ''],
  [{ a: 1 }, '{"a":1}'],
])('::text writes %j as %j', (value, text) => {
  expect(as('text', value)).toBe(text);
});

test.each([20260102093000, '202601020930'])('%j is a day and a time, not Unix time', (value) => {
  expect(as('date', value).getTime()).toBe(as('date', '2026-01-02T09:30').getTime());
});

test.each([
  [
    ['1,234', '1,234,567'],
    [1234, 1234567],
  ],
  [
    ['1,234', '12,5'],
    [1.234, 12.5],
  ],
  [
    ['2.000', '1.234,5', 'n/a'],
    [2000, 1234.5, 'n/a'],
  ],
  [
    ['1.234', '5'],
    [1.234, 5],
  ],
  [
    ['1.234', '12,5', '2.5'],
    ['1.234', 12.5, 2.5],
  ],
  [
    ['2.000 €', '12,50 €', '7'],
    [2000, 12.5, 7],
  ],
  [
    ['1.299 €', '849 €'],
    ['1.299 €', 849],
  ],
  [
    ['1.859 €', '1.79 €'],
    [1.859, 1.79],
  ],
  [
    ['$3.459', '$4'],
    [3.459, 4],
  ],
  [
    ['$5', '€5', '7'],
    ['$5', '€5', 7],
  ],
])('::number reads %j by what the column shows', (values, cells) => {
  expect(rowsOf(values, 'value::number').flat().slice(1)).toEqual(cells);
});
