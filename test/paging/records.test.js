const { API, serving, thrownBy, URL } = require('../support');
const { itemsOf, recordsOf } = require('./support/server');

const [A, B, C] = recordsOf(3);
const read = (json, options, url = URL) => itemsOf(serving({ json }).pages(url, options));
const typed = (type, body) => serving({ headers: { 'Content-Type': type }, body });

test.each([
  ['the only list', { people: [A, B], tags: ['x'] }],
  ['the list with a usual name', { reminders: [C], items: [A, B] }],
  ['a nested list', { data: { viewer: { people: { nodes: [A, B] } } } }],
  ['not a list of links, facets or included records', { links: [C], facets: [C], included: [C], people: [A, B] }],
  ['the list after a description of the page', [{ page: 1, pages: 1 }, [A, B]]],
  ['the page that a list of one wraps', { boards: [{ items_page: { cursor: null, items: [A, B] } }] }],
  ['the values of an object that is keyed by their ids', { people: { 101: A, 102: B } }],
])('the records are %s', (_, json) => {
  expect(read(json)).toEqual([A, B]);
});

test('an object may be keyed by a field such as pageid', () => {
  expect(read({ pages: { 7: { pageid: 7 }, 9: { pageid: 9 } } })).toEqual([{ pageid: 7 }, { pageid: 9 }]);
});

test('a single GraphQL node is the record, whatever connections it has', () => {
  const edges = [{ node: { title: 'A', variants: { edges: [A, B], pageInfo: { hasNextPage: false } } } }];
  expect(read({ data: { products: { edges } } })).toEqual(edges);
});

test('the records are the list that the URL names', () => {
  expect(read({ users: [C], tickets: [A, B] }, {}, `${API}/tickets.json`)).toEqual([A, B]);
});

test.each([
  [[]],
  [{ people: [] }],
  [{ reminders: [C], items: [] }],
  [{ total: 0 }],
  [{ batchcomplete: '' }],
  [{ batchcomplete: true }],
  [{ data: null, has_more: false }],
  [[{ page: 0, pages: 0 }, null]],
])('%j has no records', (json) => {
  expect(read(json)).toEqual([]);
});

test.each([
  [A],
  [{ ...A, tags: ['x', 'y'] }],
  [{ ...A, notes: [] }],
  [{ balance: 0 }],
  [{ id: 1, error: 'none' }],
  [{ next_open: '09:30' }],
])('%j is one record', (json) => {
  expect(read(json)).toEqual([json]);
});

test.each([
  [{ cats: [A], dogs: [B] }, /"cats" or "dogs"/],
  [{ name: 'Paris', weather: [A], main: { temp: 3 }, cod: 200 }, /"weather", or to "\$"/],
  [{ id: 1, total: '9.50', lines: [A, B] }, /"lines", or to "\$"/],
])('doubt about %j is an error that names the lists', (json, message) => {
  expect(thrownBy(() => read(json)).message).toMatch(message);
});

test.each([{}, { items: 'data' }])('a page of one record may be an object (%j)', (options) => {
  const gas = serving({ json: { data: [A, B], next: '?p=2' } }, { json: { data: C } });
  expect(itemsOf(gas.pages(URL, options))).toEqual([A, B, C]);
  expect(read({ data: A }, options)).toEqual([A]);
});

test('an object that wraps a list is an error that names its path, unless "items" is $', () => {
  const json = { data: { people: [A, B] } };
  expect(thrownBy(() => read(json, { items: 'data' })).message).toMatch(/"data.people"/);
  expect(read(json, { items: '$' })).toEqual([json]);
});

test('a lone value is an error that offers no path', () => {
  expect(thrownBy(() => read(5.5)).message).toMatch(/must be a list(?!.*Set )/);
});

test("columns in the place of a formula's path are sent to the next argument", () => {
  expect(thrownBy(() => serving({ json: [A] }).cell('FETCHTABLE', URL, 'id, name')).message).toMatch(/third argument/);
});

test('a mistyped "items" is an error that offers the right path', () => {
  expect(thrownBy(() => read({ people: [A], total: 1 }, { items: 'peple' })).message).toMatch(/to "people"/);
});

test.each([
  ['text/csv', 'id,name\n101,Record 0\n'],
  ['application/x-ndjson', `${JSON.stringify(A)}\n`],
  ['application/xml', '<export><person><id>101</id><name>Record 0</name></person></export>'],
  [
    'application/rss+xml',
    '<rss><channel><title>T</title><item><id>101</id><name>Record 0</name></item></channel></rss>',
  ],
])('the records of %s are found', (type, body) => {
  expect(itemsOf(typed(type, body).pages(URL))).toEqual([A]);
});

test.each([
  ['a large file', 'text/csv', ['id,name', ...recordsOf(2000).map(({ id }) => `${id},x`)].join('\n')],
  ['a feed', 'application/rss+xml', `<rss><channel>${'<item><title>T</title></item>'.repeat(10)}</channel></rss>`],
])('%s whose length is a usual page size is not probed', (_, type, body) => {
  const gas = typed(type, body);
  gas.pages(URL);
  expect(gas.requests).toHaveLength(1);
});

test('a slow report of 50 rows whose URL names a file is fetched once', () => {
  const body = ['id,name', ...recordsOf(50).map(({ id }) => `${id},x`)].join('\n');
  const gas = serving({ headers: { 'Content-Type': 'text/csv' }, body, latencyMs: 8000 });
  expect(gas.cell('FETCHTABLE', `${URL}/report.csv`)).toHaveLength(51);
  expect(gas.requests).toHaveLength(1);
});

test('a CSV that has pages is read to its end, although its URL has no query', () => {
  const gas = serving(({ query: { page = 1 } }) => {
    const lines = recordsOf(60).map(({ id, name }) => `${id},${name}`);
    const body = ['id,name', ...lines.slice((page - 1) * 25, page * 25)].join('\n');
    return { headers: { 'Content-Type': 'text/csv' }, body };
  });
  expect(gas.cell('FETCHTABLE', URL).slice(1)).toEqual(recordsOf(60).map(Object.values));
});

test.each(['metals', 'previews', 'sorties'])('a list named %s is not taken for metadata', (name) => {
  expect(read({ [name]: [A, B] })).toEqual([A, B]);
  expect(thrownBy(() => read({ [name]: [A], currencies: [B] })).message).toContain(`"${name}" or "currencies"`);
});

test('the records under an XML root named Metals are found', () => {
  const metal = ({ id, name }) => `<Metal><id>${id}</id><name>${name}</name></Metal>`;
  expect(itemsOf(typed('application/xml', `<Metals>${metal(A)}${metal(B)}</Metals>`).pages(URL))).toEqual([A, B]);
});

test('the one record of a page is the record, although it has a paged list of its own', () => {
  const account = {
    attributes: { type: 'Account' },
    Name: 'A',
    Contacts: { totalSize: 2, done: true, records: [A, B] },
  };
  expect(read({ totalSize: 1, done: true, records: [account] })).toEqual([account]);
});

test('an empty S3 bucket has no records', () => {
  const fields = '<Name>b</Name><Prefix/><KeyCount>0</KeyCount><MaxKeys>1000</MaxKeys><IsTruncated>false</IsTruncated>';
  const body = `<ListBucketResult xmlns="http://s3.example.test/doc/">${fields}</ListBucketResult>`;
  expect(itemsOf(typed('application/xml', body).pages(URL))).toEqual([]);
});

test("InfluxDB's result with no series has no records", () => {
  expect(read({ results: [{ statement_id: 0 }] })).toEqual([]);
});
