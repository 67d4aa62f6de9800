const { URL, serving } = require('../support');
const { file, refusalOf, tableOf } = require('./support');

const csv = (text) => file(text, 'text/csv');
const TABLE = [
  ['id', 'name', 'total'],
  [1, 'Zoë', 12.5],
  [2, 'Smith, Al', -3],
];
const ROWS = 'id,name,total\n1,Zoë,12.50\n2,"Smith, Al",-3\n';

describe.each(['text/csv', 'text/plain', 'application/vnd.ms-excel'])('as %s', (type) => {
  test.each([
    ['plain', ROWS],
    ['a byte order mark and mixed line ends', '\ufeffid,name,total\r\n1,Zoë,12.5\r2,"Smith, Al",-3'],
    ['tabs', 'id\tname\ttotal\n1\tZoë\t12.5\n2\tSmith, Al\t-3'],
    ['bars', 'id|name|total\n1|Zoë|1.25E+1\n2|Smith, Al|-3'],
    ['semicolons and decimal commas', 'sep=;\nid;name;total\n1;Zoë;12,50\n2;Smith, Al;-3'],
    ['semicolons and decimal points', 'id;name;total\n1;Zoë;12.5\n2;Smith, Al;-3'],
    ['spaces after the commas', 'id , name, total\n1, Zoë , 12.5\n2, "Smith, Al", -3'],
    ['spaces after some commas', 'id, name, total\n1, Zoë, 12.5\n2,"Smith, Al", -3'],
    ['blank rows and columns', '\nid,name,total,\n1,Zoë,12.5,\n,,,\n  \n2,"Smith, Al",-3,\n,,,\n\n'],
    ['a title', `Orders of 2026\n${ROWS}`],
    ['a title as a spreadsheet saves it', `Orders,,\n,,\n${ROWS}`],
    ['export details', `Report,Orders\nExported,2026-01-02\n\n${ROWS}`],
    ['names of groups of columns', `Customer,,Money\n${ROWS}`],
    ['comments', `# Orders, by id, and more, too\n# Made by a tool\n${ROWS}`],
  ])('%s', (_, text) => {
    expect(tableOf(file(text, type))).toEqual(TABLE);
  });
});

test.each([
  [
    'blank and repeated headings',
    ',a,a,a 2\n0,1,2,3',
    [
      ['column 1', 'a', 'a 3', 'a 2'],
      [0, 1, 2, 3],
    ],
  ],
  [
    'a header with gaps is no title',
    'id,,,name\n1,2,3,a\n4,5,6,b',
    [
      ['id', 'column 2', 'column 3', 'name'],
      [1, 2, 3, 'a'],
      [4, 5, 6, 'b'],
    ],
  ],
  [
    'years as headings below a title',
    'Source,Bank,\n\nland,2025,2024\nNO,1,2',
    [
      ['land', '2025', '2024'],
      ['NO', 1, 2],
    ],
  ],
  [
    'short rows',
    'a,b,c\n1\n2,3\n4,5',
    [
      ['a', 'b', 'c'],
      [1, '', ''],
      [2, 3, ''],
      [4, 5, ''],
    ],
  ],
  [
    'a last heading that is blank',
    'name,\nAl,Oslo\nBo,Rome',
    [
      ['name', 'column 2'],
      ['Al', 'Oslo'],
      ['Bo', 'Rome'],
    ],
  ],
  [
    'a title above words',
    'People\nname,city\nAl,Oslo',
    [
      ['name', 'city'],
      ['Al', 'Oslo'],
    ],
  ],
  ['one column', 'name\nAl\nBo', [['name'], ['Al'], ['Bo']]],
  ['no rows', 'id,first name\n', [['id', 'first name']]],
  [
    'quoted line breaks, quotes and spaces',
    'a,b\n"x\n""y"""," z "',
    [
      ['a', 'b'],
      ['x\n"y"', ' z '],
    ],
  ],
  [
    'a quote in plain TSV',
    'a\tb\n"Weird" Al\t5"',
    [
      ['a', 'b'],
      ['"Weird" Al', '5"'],
    ],
  ],
  [
    'a heading that objects have',
    '__proto__,constructor\n1,2',
    [
      ['__proto__', 'constructor'],
      [1, 2],
    ],
  ],
])('%s', (_, text, expected) => {
  expect(tableOf(csv(text))).toEqual(expected);
});

test.each(['00123', '+4712345678', '4111111111111111', '0.123456789012345678', '12E3', 'none yet', '1,5'])(
  '%s keeps its column text',
  (value) => {
    expect(tableOf(csv(`a,b\n1,2\n"${value}",\n`)).slice(1)).toEqual([
      ['1', 2],
      [value, ''],
    ]);
  },
);

test('beside semicolons, 1.234 may be over a thousand, and stays text', () => {
  expect(tableOf(csv('a;b\n1.234;1.234\n5;0.5')).slice(1)).toEqual([
    ['1.234', 1.234],
    ['5', 0.5],
  ]);
});

test.each([
  [',', ['1,234.5', '2,000', '7'], [1234.5, 2000, 7]],
  [';', ['1.234,5', '2.000', '7,25'], [1234.5, 2000, 7.25]],
  [';', ['1\u00a0234,5', '7'], [1234.5, 7]],
  [',', ['−7', '(7.25)', '7.25-', '１２'], [-7, -7.25, -7.25, 12]],
])('with %j, the column %j can only mean %j', (separator, values, numbers) => {
  const text = ['v', ...values].map((value) => `"${value}"${separator}x`).join('\n');
  expect(tableOf(csv(text), '', 'v').flat()).toEqual(['v', ...numbers]);
});

test.each([
  [',', ['1,234', '2,000']],
  [',', ['1,234.5', '1.234,5']],
  [';', ['192.168.100.200']],
  [';', ['912 345 678']],
  [',', ['(1)', '(2)']],
])('with %j, the column %j is open to doubt, and stays text', (separator, values) => {
  const text = [`v${separator}w`, ...values.map((value) => `"${value}"${separator}x`)].join('\n');
  expect(tableOf(csv(text), '', 'v').flat()).toEqual(['v', ...values]);
});

test('::text gives a number as it was written', () => {
  expect(tableOf(csv('v,w\n1.10,1.10'), '', 'v::text, w')[1]).toEqual(['1.10', 1.1]);
});

test.each([
  ['a,b\n1,2\n3,Smith, Al\n4,5', 'Line 3 has 3 fields, and the header in line 1 has 2'],
  ['name,city\nAl,Oslo,NO\nBo,Rome,IT', 'Line 2 has 3 fields'],
  ['amount\n1,5\n2,5', 'Line 2 has 2 fields'],
  ['a,b\n1,"cut off', 'Line 2 has a quote'],
  ['Too many requests, try later.', 'plain text'],
  ['Invalid API key', 'plain text'],
  ['', 'It is empty'],
  [`\`\`\`csv\n${ROWS}\`\`\``, 'code fence'],
  ['<!DOCTYPE html><title>Sign in</title>', 'web page'],
  ['{"error":"bad key"}', 'bad key'],
])('%j is an error that names the cause', (text, message) => {
  expect(refusalOf(csv(text))).toContain(message);
});

const columnOf = (separator, values, { beside = 'x', column = 'v', heading = 'v' } = {}) => {
  const text = [`${heading}${separator}w`, ...values.map((value) => `"${value}"${separator}"${beside}"`)].join('\n');
  return tableOf(csv(text), '', column).flat().slice(1);
};

test.each([
  [
    ['12,345,678', '1,234', '5'],
    [12345678, 1234, 5],
  ],
  [
    ['+1.5', '-2.5'],
    [1.5, -2.5],
  ],
  [
    ['0.10000000000000001', (51.5073509).toPrecision(17)],
    [0.1, 51.5073509],
  ],
  [['100,200,300'], ['100,200,300']],
])('the column %j is %j', (values, cells) => {
  expect(columnOf(',', values)).toEqual(cells);
});

test.each([
  ['\t', '1.234', '12,5', 1234],
  [',', '1.234', '1.002,5', 1234],
  [';', '1,234', '1,002.5', 1234],
])('with %j, %s beside %s is no small number, and ::number follows the file', (separator, value, beside, number) => {
  expect(columnOf(separator, [value], { beside })).toEqual([value]);
  expect(columnOf(separator, [value], { beside, column: 'v::number' })).toEqual([number]);
});

test.each([
  ['stays text', 'v::number', '7', '1.234'],
  ['follows a mark that the type names', 'v::number(,)', '7', 1234],
  ['follows a point in another column', 'v::number', '0.5', 1.234],
])('under ::number, a 1.234 beside semicolons %s, from the cache too', (_, column, other, cell) => {
  const gas = serving(csv(`v;w\n1.234;${other}\n987;1`));
  for (const _ of [1, 2]) expect(gas.cell('FETCHTABLE', URL, '', column).flat()).toEqual(['v', cell, 987]);
});

test.each([
  ['version', ['3.10', '3.1']],
  ['diagnosisCode', ['3.10', '3.1']],
  ['Cost per SKU', [3.1, 3.1]],
])('under %j, 3.10 and 3.1 are %j', (heading, cells) => {
  expect(columnOf(',', ['3.10', '3.1'], { heading, column: heading })).toEqual(cells);
});

test.each([
  ['title\nHome | Shop\nAbout | Shop', [['title'], ['Home | Shop'], ['About | Shop']]],
  ['tags\nred\na;b\nblue\nc;d', [['tags'], ['red'], ['a;b'], ['blue'], ['c;d']]],
  [
    ',,total\nx,Al,NA\ny,Bo,5',
    [
      ['column 1', 'column 2', 'total'],
      ['x', 'Al', 'NA'],
      ['y', 'Bo', 5],
    ],
  ],
  [
    'lat,lon,zone\n52,13,GMT\n\nat,temp\na,1\nb,2\nc,3',
    [
      ['at', 'temp'],
      ['a', 1],
      ['b', 2],
      ['c', 3],
    ],
  ],
  [
    '<TICKER>,<CLOSE>\nA,1',
    [
      ['<TICKER>', '<CLOSE>'],
      ['A', 1],
    ],
  ],
])('%j has the right header, and every record', (text, expected) => {
  expect(tableOf(csv(text))).toEqual(expected);
});

test.each([
  ['id,name\n1,Al,x,y,z\n2,Bo,x,y,z', 'Line 2 has 5 fields'],
  ['a,b\n1,2\n3,4\n5,6\n\nc,d,e\n4,5,6\n7,8,9\n1,1,1', 'more than one table'],
  ['Unauthorized', 'plain text'],
  ['code=40001;message=Bad key', 'plain text'],
  ['Error: invalid key\nContact support', 'plain text'],
])('%j does not pass for a table', (text, message) => {
  expect(refusalOf(csv(text))).toContain(message);
});

test.each(['v,ids\n3.459,"1,2"\n3.125,"1,2,3"', 'v,ids,w\n3.459,"1,2",2.5\n3.125,3,1'])(
  'a list with commas is no decimal comma: %j',
  (text) => {
    expect(tableOf(csv(text), '', 'v').flat()).toEqual(['v', 3.459, 3.125]);
  },
);

test.each([
  [',', '1,002.50', ['3', '1,200'], [3, 1200]],
  [';', '1.002,50', ['3', '1.200'], [3, 1200]],
  ['\t', '1 002,50', ['-3', '1 200'], [-3, 1200]],
  [';', '1.002,50', ['100.200', '100.300'], ['100.200', '100.300']],
  [';', '1.002,50', ['003', '1.200'], ['003', '1.200']],
  [',', '2.5', ['101', '101,102'], ['101', '101,102']],
  ['\t', 'x', ['1234,50', '-0,05'], [1234.5, -0.05]],
  [',', 'x', ['12,50', '7,00'], [12.5, 7]],
  ['\t', 'x', ['10,11', '1,2'], ['10,11', '1,2']],
])('with %j and beside %s, the column %j is %j', (separator, beside, values, cells) => {
  expect(columnOf(separator, values, { beside })).toEqual(cells);
});
