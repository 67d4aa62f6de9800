const { URL, range, serving, thrownBy } = require('../support');
const { file, refusalOf, tableOf } = require('./support');

const csv = (text) => file(text, 'text/csv');
/** The table, with `|` between its cells and ` / ` between its rows. */
const written = (rows) => rows.map((row) => row.join('|')).join(' / ');
const read = (text, ending = '') => written(serving(csv(text)).cell('FETCHTABLE', URL + ending));

describe('comments', () => {
  const ROWS = 'year,mean,unc\n1959,315.98,0.12\n1960,316.91,0.12\n';

  test.each([
    ['one as wide as the table', `# Cite the lab, the site, and the year\n${ROWS}`],
    ['lone marks and banners', `#\n#####\n#,,\n## Notes\n\n${ROWS}`],
    ['an unclosed quote', `# Sizes,"in inches\n${ROWS}`],
    ['hundreds of them', `${'# a; b; c; d\n'.repeat(300)}${ROWS}`],
    ['one below a title', `Carbon dioxide\n# Cite the lab, the site, and the year\n${ROWS}`],
    ['one with a tab', `#\n#\tSee the site\n#\n${ROWS}`],
    ['a footer', `${ROWS}# End of file, made by a tool, on a day, at a time\n\n#\n`],
  ])('%s: they are dropped', (_, text) => {
    expect(read(text)).toBe('year|mean|unc / 1959|315.98|0.12 / 1960|316.91|0.12');
  });

  test.each([
    ['#,Name\n1,Al', '#|Name / 1|Al'],
    ['#\tName\n1\tAl', '#|Name / 1|Al'],
    ['Order,Name\n#1001,Al\n#1002,Bo', 'Order|Name / #1001|Al / #1002|Bo'],
    ['a,b\n# x,1\ny,2', 'a|b / # x|1 / y|2'],
    ['a,b\ny,2\n"# x",1', 'a|b / y|2 / # x|1'],
    ['a,b\n1,"text\n# heading"', 'a|b / 1|text\n# heading'],
    ['# of items,Price\n3,1.5\n4,2.5', '# of items|Price / 3|1.5 / 4|2.5'],
    ['# of seats,Name\nfew,Al', '# of seats|Name / few|Al'],
    ['Item,n\nSales,5\n# of users,120', 'Item|n / Sales|5 / # of users|120'],
  ])('%j has none', (text, table) => {
    expect(read(text)).toBe(table);
  });
});

test.each([
  ['sep=,\nname,city\nAl,Oslo', 'name|city / Al|Oslo'],
  ['sep=~\r\nname~city\r\nAl, Jr.~Oslo', 'name|city / Al, Jr.|Oslo'],
  ['\ufeff"sep=;"\na,b,c;d\n1,2,3;4', 'a,b,c|d / 1,2,3|4'],
  ['sep=\t\nname\tcity\nAl\tOslo', 'name|city / Al|Oslo'],
  ['sep=;\nname\nSmith, Al\nNg, Bo', 'name / Smith, Al / Ng, Bo'],
])('the separator that %j declares is obeyed', (text, table) => {
  expect(read(text)).toBe(table);
});

describe('a first row', () => {
  test.each([
    ['01.02.2026;Shop;-7,50\n02.02.2026;Rent;-700,00', '01.02.2026|Shop|-7.5 / 02.02.2026|Rent|-700'],
    ['2026-01-02,Al,x\n2026-01-03,Bo,y', '2026-01-02|Al|x / 2026-01-03|Bo|y'],
    ['# Cite the lab, the site, and the year\n1959,315.98,1\n1960,316.91,2', '1959|315.98|1 / 1960|316.91|2'],
    ['7,Al,Oslo\n9,Bo,Rome', '7|Al|Oslo / 9|Bo|Rome'],
    ['Al,x,$5.00\nBo,y,$7.50', 'Al|x|$5.00 / Bo|y|$7.50'],
    ['2026-01,Al,x\n2026-02,Bo,y', '2026-01|Al|x / 2026-02|Bo|y'],
    ['2026-01-02,,\n2026-01-03,a,1.5\n2026-01-04,b,2', '2026-01-02|| / 2026-01-03|a|1.5 / 2026-01-04|b|2'],
    ['al@example.test,Al,x\nbo@example.test,Bo,y', 'al@example.test|Al|x / bo@example.test|Bo|y'],
    ['Al,https://a.test,x\nBo,https://b.test,y', 'Al|https://a.test|x / Bo|https://b.test|y'],
    ['Al,x,5%\nBo,y,7.5%', 'Al|x|5% / Bo|y|7.5%'],
    ['Al,x,open\nBo,y,open\nCy,z,open', 'Al|x|open / Bo|y|open / Cy|z|open'],
    ['Al,7,7\nBo,3,9', 'Al|7|7 / Bo|3|9'],
    ['Al,x,1.5', 'Al|x|1.5'],
    ['Al,1.5,\nBo,2.5,x', 'Al|1.5| / Bo|2.5|x'],
  ])('is a record in %j', (text, rows) => {
    expect(read(text)).toBe(`column 1|column 2|column 3 / ${rows}`);
  });

  test.each(['land,2024,2025', 'land,2026-01-01,2026-01-02', 'size,36,38', '0,1,2', '2024,2025,2026'])(
    '%s is the header of numbers',
    (header) => {
      expect(read(`${header}\n5,1.5,2\n6,2.5,3`)).toBe(`${header.replace(/,/g, '|')} / 5|1.5|2 / 6|2.5|3`);
    },
  );
});

test('a heading may come once among its own values', () => {
  expect(read('name,type\nid,number\nname,text')).toBe('name|type / id|number / name|text');
});

test.each([
  ['records with blank fields', 'Al,,\nBo,,\nCy,Rome,x\nDi,Bern,y', 3],
  ['a header with blank headings', 'name,,,,\nAl,Oslo,a,b,c\nBo,Rome,d,e,f', 2],
  ['a padded title', 'People,,\nname,city,pet\nAl,Oslo,Cat', 2],
])('among words alone, %s at the top are an error whose advice works', (_, text, line) => {
  const message = refusalOf(csv(text));
  expect(message).toContain(`whether line 1 or line ${line} holds the headings`);
  const lines = text.replace(/,/g, '|').split('\n');
  expect(read(text, /#headerRow=\d+/.exec(message)[0])).toBe(lines.slice(line - 1).join(' / '));
});

test('a record with few values is no title', () => {
  expect(read('id,,\n1,,\n\n2,Oslo,x\n3,Rome,y')).toBe('id|column 2|column 3 / 1|| / 2|Oslo|x / 3|Rome|y');
});

test('a lone header with dates has no records', () => {
  expect(read('land,2026-01-01,2026-01-02\n')).toBe('land|2026-01-01|2026-01-02');
});

test('a status line is no record', () => {
  expect(refusalOf(csv('500,Internal Server Error\n'))).toContain('plain text');
});

test("a bank's details above the header are dropped", () => {
  const details = 'Statement;Made on Monday\n\nAccount;Main\nOwner;Al\nBalance;66.331,90;EUR\n\nBooked items only.\n\n';
  expect(read(`${details}Day;Payee;Text;Amount\n09.12.2025;Shop;Tea;-13,98`)).toBe(
    'Day|Payee|Text|Amount / 09.12.2025|Shop|Tea|-13.98',
  );
});

test('words alone have no header where the content type says so', () => {
  expect(tableOf(file('Al,Oslo\nBo,Rome', 'text/csv; header=absent'))).toEqual([
    ['column 1', 'column 2'],
    ['Al', 'Oslo'],
    ['Bo', 'Rome'],
  ]);
});

describe('a second table', () => {
  test.each([
    ['below a title', 'city,n\nOslo,1\nRome,2\n\nBy product\nproduct,sold\nTea,5\nJam,6', 6],
    ['with no title', 'city,n\nOslo,1\nRome,2\n\nproduct,sold\nTea,5', 5],
    ['below comments', '# Cities\ncity,n\nOslo,1\n# Products\nproduct,sold\nTea,5', 5],
    ['of words', 'name,city\nAl,Oslo\nBo,Rome\n\nPets\npet,owner\nCat,Al', 6],
    ['that is narrower', 'a,b,c\nx,y,z\nx,y,z\nx,y,z\n\nd,e\nv,w\nv,w', 6],
    ['that is wider and longer', `city,n\nOslo,1\nRome,2\n\nDays\nday,a,b\n${'Mon,1,2\n'.repeat(9)}`, 6],
    ['below a short one of words', `name,city\nAl,Oslo\n\nPets\npet,owner,age\n${'Cat,Al,3\n'.repeat(4)}`, 5],
    ['below a long one', `city,n\n${'Oslo,1\n'.repeat(500)}\nproduct,sold\nTea,5`, 503],
    ['with other years', 'land,2022,2023\nNO,1,2\nSE,3,4\n\nForecast\nland,2030,2031\nNO,5,6', 6],
    ['in padded rows', 'city,n,x\nOslo,1,2\n,,\nProducts,,\nproduct,sold,\nTea,5,', 5],
    ['with no gap', 'city,n,m\nOslo,1,2\nRome,2,3\nproduct,sold,left\nTea,5,6', 4],
    ['with no gap, and its numbers elsewhere', 'city,n\nOslo,1\nRome,2\nsold,product\n5,Tea', 4],
    ['with no gap, and the same first heading', 'city,n\nOslo,1\nRome,2\ncity,area\nOslo,454', 4],
    ['with no gap, and narrower', 'city,x,n\nOslo,a,1\nRome,b,2\nproduct,sold\nTea,5', 4],
    ['right below a title', 'city,n\nOslo,1\nRome,2\nBy product\nproduct,sold\nTea,5', 5],
    ['below a field of two lines', 'city,n\n"Os\nlo",1\n\nproduct,sold\nTea,5', 5],
  ])('%s is an error that names its line, and the advice reads it', (_, text, line) => {
    const message = refusalOf(csv(text));
    expect(message).toContain(`another begins in line ${line}.`);
    const [header] = read(text, /#headerRow=\d+/.exec(message)[0]).split(' / ');
    expect(header).toBe(text.split('\n')[line - 1].replace(/,$/, '').replace(/,/g, '|'));
  });

  test.each([
    ['blank lines between rows', 'name,n\n\nAl,1\n\nBo,unknown\n\nCy,3', 'name|n / Al|1 / Bo|unknown / Cy|3'],
    ['a blank line among words', 'name,city\nAl,Oslo\n\nBo,Rome\nCy,Bern', 'name|city / Al|Oslo / Bo|Rome / Cy|Bern'],
    ['rows that end with a separator', 'a,b\nx,y\n\nz,w,\nv,u,', 'a|b / x|y / z|w / v|u'],
    ['notes', 'name,n\nAl,1\n\nSymbols:\nx,hidden\nF,unsure', 'name|n / Al|1 / Symbols:| / x|hidden / F|unsure'],
    ['words for numbers', 'name,n,m\nAl,1,2\nBo,none,none\nCy,3,4', 'name|n|m / Al|1|2 / Bo|none|none / Cy|3|4'],
    ['one word for a number', 'name,n\nAl,1\nBo,unknown\nCy,3', 'name|n / Al|1 / Bo|unknown / Cy|3'],
    ['units', 'name,n,m\nunit,kg,cm\nAl,1,2', 'name|n|m / unit|kg|cm / Al|1|2'],
    ['a row of totals', 'name,n\nAl,1\n\nTotal,1', 'name|n / Al|1 / Total|1'],
    ['a group with a title', 'name,n\nAl,1\n\nGuests\nBo,2\nCy,3', 'name|n / Al|1 / Guests| / Bo|2 / Cy|3'],
    ['the same header again', 'name,n\nAl,1\nname,n\nBo,2\n\nname,n\nCy,3', 'name|n / Al|1 / Bo|2 / Cy|3'],
  ])('%s: there is none', (_, text, table) => {
    expect(read(text)).toBe(table);
  });
});

test.each([
  'id,name\n\n1,Smith, Al\n2,Ng, Bo',
  'name,city\n\nAl,Oslo,NO\nBo,Rome,IT',
  'amount\n\n1,5\n2,5',
  'Report\n\nday;total\n\n01.02.2026;Shop;7,50\n02.02.2026;Rent;8,50',
])('a header that a blank line parts from wider rows is not dropped: %j', (text) => {
  expect(refusalOf(csv(text))).toMatch(/Line \d has \d fields, and the header in line \d has \d/);
});

describe('a mark for a missing value', () => {
  test.each(['.', '..', ':', '-', 'N/A', 'n/a', 'NA', '***'])('%s stays, among numbers', (mark) => {
    const expected = [['RATE'], [2.23], [mark], [2.28]];
    expect(tableOf(csv(`DAY,RATE\na,2.23\nb,${mark}\nc,2.28`), '', 'RATE')).toEqual(expected);
    expect(tableOf(csv(`DAY;RATE\na;2,23\nb;${mark}\nc;2,28`), '', 'RATE')).toEqual(expected);
    const rows = ['2.23', mark, '2.28'].map((rate) => `<row><RATE>${rate}</RATE></row>`).join('');
    expect(tableOf(file(`<rows>${rows}</rows>`, 'text/xml'))).toEqual(expected);
  });

  test('does not make numbers of codes', () => {
    expect(tableOf(csv('zip,n\n00123,1\n-,2\n456,3'), '', 'zip').flat()).toEqual(['zip', '00123', '-', '456']);
  });
});

describe('headerRow', () => {
  const TEXT = 'Report,"Sales\nfrom,to,by,for\n\nname,0.5\nAl,1.5\n';

  test('names the line of the header, whatever is above it', () => {
    expect(read(TEXT, '#headerRow=4')).toBe('name|0.5 / Al|1.5');
    expect(serving(csv(TEXT)).pages(URL, { headerRow: 4 })[0].items).toEqual([{ name: 'Al', 0.5: 1.5 }]);
  });

  test('counts a sep= line, and may name a comment', () => {
    expect(read('sep=~\n# a~b\nx~y', '#headerRow=2')).toBe('# a|b / x|y');
  });

  test('0 makes every line a row', () => {
    expect(read('# Note\nAl,Oslo\n\nBo,Rome,IT', '#headerRow=0')).toBe(
      'column 1|column 2|column 3 / Al|Oslo| / Bo|Rome|IT',
    );
  });

  test.each(['#format=csv&headerrow=4', '#format=csv#headerRow=4', '# headerRow = 4'])(
    'may be typed as %s',
    (ending) => {
      expect(read(TEXT, `?a=1${ending}`)).toBe('name|0.5 / Al|1.5');
    },
  );

  test('is part of what a formula caches', () => {
    const gas = serving(csv('a,b\nc,d\ne,f'));
    const firstCells = range(3).map((line) => gas.cell('FETCHTABLE', `${URL}#headerRow=${line}`)[0][0]);
    expect(firstCells).toEqual(['column 1', 'a', 'c']);
  });

  test.each([
    ['#headerRow=3', 'line 3, which has no headings'],
    ['#headerRow=99', 'line 99, which has no headings'],
    ['#headerRow=four', 'headerRow must be a line number'],
    ['#headerRow=4&paging=off', 'paging must be none'],
  ])('%s is an error', (ending, message) => {
    expect(thrownBy(() => read(TEXT, ending)).message).toContain(message);
  });

  test.each([-1, 1.5, '4'])('%j is refused as an option', (headerRow) => {
    expect(thrownBy(() => serving(csv(TEXT)).pages(URL, { headerRow })).message).toContain('"headerRow" must be');
  });
});
