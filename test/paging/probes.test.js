const { API, range, serving, thrownBy, URL } = require('../support');
const { itemsOf, pagedServer, recordsOf, warningsOf } = require('./support/server');

const isProbe = ({ query }) => Object.keys(query).length > 0;
const bare = (by, count, size) =>
  pagedServer({ url: '/a', by, answer: (p) => p.items }, { records: recordsOf(count), size });

describe('a complete list of a usual length', () => {
  test.each([400, 500, 503])('is read with no probe sent twice, where each gets a %i', (status) => {
    const gas = serving((request) => (isProbe(request) ? status : { json: recordsOf(10) }));
    expect(itemsOf(gas.pages(URL))).toEqual(recordsOf(10));
    const probes = gas.requests.filter(isProbe).map(({ url }) => url);
    expect(probes).toEqual([...new Set(probes)]);
  });

  test('is probed with no name that has brackets', () => {
    const gas = serving({ json: recordsOf(12) });
    gas.pages(URL);
    expect(gas.requests.flatMap(({ query }) => Object.keys(query)).filter((name) => name.includes('['))).toEqual([]);
  });
});

test.each([
  ['breaks on', 500],
  ['refuses', 400],
  ['finds nothing for', { json: [] }],
])('a server that %s unknown names is still read to its end', (_, answer) => {
  const server = bare(['offset', 'skip'], 70, 30);
  const known = ({ query }) => Object.keys(query).every((name) => name === 'skip' || name === 'limit');
  const larger = ({ query: { limit } }) => limit && { json: recordsOf(+limit) };
  const gas = serving((request) => (known(request) ? (larger(request) ?? server(request)) : answer));
  expect(itemsOf(gas.pages(URL))).toEqual(recordsOf(70));
});

test.each([429, 503])('one %i for the right guess loses no record', (status) => {
  const server = bare(['page', 'page'], 45, 20);
  let failures = 1;
  const gas = serving((request) => (request.query.page && failures-- > 0 ? status : server(request)));
  expect(itemsOf(gas.pages(URL))).toEqual(recordsOf(45));
});

describe('a list that stops at a usual page size', () => {
  const csv = ['id,name', ...recordsOf(100).map(({ id }) => `${id},x`)].join('\n');
  const feed = `<rss><channel>${range(10)
    .map((id) => `<item><id>${id}</id><title>T</title></item>`)
    .join('')}</channel></rss>`;

  test.each([
    ['JSON', { json: recordsOf(20) }],
    ['CSV', { headers: { 'Content-Type': 'text/csv' }, body: csv }],
    ['a feed', { headers: { 'Content-Type': 'application/rss+xml' }, body: feed }],
  ])('is a warning, in %s', (_, answer) => {
    const gas = serving(answer);
    gas.pages(URL);
    expect(warningsOf(gas)).toEqual([expect.stringMatching(/stops at (10|20|100) records/)]);
  });

  test("is a warning in a formula's log, also from the cache", () => {
    const gas = serving({ json: recordsOf(20) });
    gas.cell('FETCHTABLE', URL);
    gas.cell('FETCHTABLE', URL);
    expect(warningsOf(gas)).toHaveLength(2);
  });

  test.each([
    ['a total agrees', { json: { total: 20, data: recordsOf(20) } }, {}],
    ['a flag agrees', { json: { has_more: false, data: recordsOf(20) } }, {}],
    ['a guess finds the end', bare(['offset', 'offset'], 20, 20), {}],
    ['the caller says that there is one page', { json: recordsOf(20) }, { paging: 'none' }],
  ])('is no warning where %s', (_, answer, options) => {
    const gas = serving(answer);
    expect(itemsOf(gas.pages(URL, options))).toHaveLength(20);
    expect(warningsOf(gas)).toEqual([]);
  });
});

describe('a formula, whose warnings nobody sees,', () => {
  const rowsIn = (gas, url) => gas.cell('FETCHTABLE', url).length - 1;
  const LAST = { Link: `<${URL}?seite=9>; rel="last"` };

  describe.each([
    ['has a page number', 20, { json: { page: 1, data: recordsOf(20) } }],
    ['has an offset', 50, { json: { offset: 0, data: recordsOf(50) } }],
    ['links to a last page', 25, { headers: LAST, json: recordsOf(25) }],
    ['stops at 1,000', 1000, { json: recordsOf(1000) }],
  ])('at a list of a usual length that %s', (_, length, answer) => {
    test('stops, and names a way out that works', () => {
      const gas = serving(answer);
      const { message } = thrownBy(() => rowsIn(gas, URL));
      expect(message).toContain(`${length} records`);
      expect(rowsIn(gas, URL + /#paging=\w+/.exec(message)[0])).toBe(length);
    });

    test('differs from a script, which is warned', () => {
      const gas = serving(answer);
      expect(itemsOf(gas.pages(URL))).toHaveLength(length);
      expect(warningsOf(gas)).toHaveLength(1);
    });
  });

  test.each([10, 20, 25, 50, 100, 250, 500])('shows a list of %i that has no other sign of pages', (length) => {
    expect(rowsIn(serving({ json: { total_price: 9000, data: recordsOf(length) } }), URL)).toBe(length);
  });

  test.each([
    ['the URL asks for so many', `${URL}?sql=select * from t limit 1000`, { json: recordsOf(1000) }],
    ['the URL names a file', `${API}/sample.json`, { json: recordsOf(1000) }],
    ['a total agrees', URL, { json: { total: 1000, data: recordsOf(1000) } }],
    ['a try finds the end', `${API}/a`, bare(['offset', 'offset'], 1000, 1000)],
  ])('shows 1,000 records where %s', (_, url, answer) => {
    expect(rowsIn(serving(answer), url)).toBe(1000);
  });

  test.each([
    ['the body', { json: { data: recordsOf(20), links: { first: `${URL}?page=1`, last: `${URL}?page=1` } } }],
    ['a header', { json: recordsOf(20), headers: { Link: `<?page=1>; rel="first", <?page=1>; rel="last"` } }],
  ])('shows a list of 20 where %s says that the first page is the last', (_, answer) => {
    expect(rowsIn(serving(answer), URL)).toBe(20);
  });

  test('shows a numbered page of random records', () => {
    let id = 0;
    const gas = serving(() => ({ json: { info: { page: 1 }, results: range(20).map(() => ({ id: id++ })) } }));
    expect(rowsIn(gas, URL)).toBe(20);
  });
});

test.each([
  ['page', 1],
  ['page', 0],
])('the same shops for another day are other records (%s from %i)', (param, first) => {
  const day = (number) => range(20).map((shop) => ({ shop: `Shop ${shop}`, day: number, sales: shop * number }));
  const gas = serving(({ query }) => ({ json: [day(1), day(2), day(3)][(query[param] ?? first) - first] ?? [] }));
  expect(itemsOf(gas.pages(URL))).toEqual([1, 2, 3].flatMap(day));
});

test('the same shares at other prices are not, although a cache holds the first URL', () => {
  const gas = serving((request) => ({
    json: range(20).map((share) => ({ symbol: `S${share}`, price: isProbe(request) ? request.time : 1 })),
  }));
  expect(itemsOf(gas.pages(URL))).toHaveLength(20);
});

test('a name that finds nothing is not the end while a total tells of more', () => {
  const answer = (p) => ({ total: p.total, offset: p.from, data: p.items });
  const server = pagedServer({ url: '/a', by: ['offset', 'start'], answer }, { records: recordsOf(7) });
  const gas = serving((request) => (request.query.offset ? { json: { total: 0, data: [] } } : server(request)));
  expect(itemsOf(gas.pages(`${API}/a`))).toEqual(recordsOf(7));
});

test('a total with no way on is an error, although every guess finds nothing', () => {
  const gas = serving((request) => ({ json: { total: 9, data: isProbe(request) ? [] : recordsOf(3) } }));
  expect(thrownBy(() => gas.pages(URL)).message).toMatch(/No next page was found/);
});

describe('a WordPress feed, whose older entries are on further pages', () => {
  const FEED = `${API}/feed/`;
  const blog = (posts, size, { link = '<https://a.test/wp-json/>; rel="https://api.w.org/"', generator = '' } = {}) =>
    serving(({ query: { paged = 1 } }) => {
      const ids = range(posts).slice((paged - 1) * size, paged * size);
      const items = ids.map((id) => `<item><title>Post ${id}</title><guid>${id}</guid></item>`).join('');
      const headers = { 'Content-Type': 'application/rss+xml', ...(link && { Link: link }) };
      return ids.length > 0 ? { headers, body: `<rss><channel>${generator}${items}</channel></rss>` } : 404;
    });

  test.each([
    ['10 a page', blog(25, 10)],
    ['7 a page', blog(25, 7)],
    ['no Link header', blog(25, 10, { link: '', generator: '<generator>https://wordpress.org/?v=6</generator>' })],
  ])('is an error in a formula, with both ways out (%s)', (_, gas) => {
    expect(thrownBy(() => gas.run('FETCHTABLE', FEED)).message).toMatch(/#paging=none.*paged=1/);
    expect(gas.requests.length).toBeLessThan(5);
  });

  test('gives its latest entries with #paging=none', () => {
    expect(blog(25, 10).run('FETCHTABLE', `${FEED}#paging=none`)).toHaveLength(1 + 10);
  });

  test('gives all its entries with paged=1', () => {
    expect(blog(25, 10).run('FETCHTABLE', `${FEED}?paged=1`)).toHaveLength(1 + 25);
  });

  test('is a warning that names the paging, in a script', () => {
    const gas = blog(25, 10);
    expect(itemsOf(gas.pages(FEED))).toHaveLength(10);
    expect(warningsOf(gas)).toEqual([expect.stringContaining("paging: { page: 'paged' }")]);
  });

  test('is shown as it is where it has one page', () => {
    expect(blog(7, 10).run('FETCHTABLE', FEED)).toHaveLength(1 + 7);
  });
});

test("a sorted Datasette CSV that has more rows is an error that names Datasette's way to all of them", () => {
  const gas = serving(({ query: { _sort_desc, _size = 100, _stream, ...filters } }) => {
    const rows = Object.keys(filters).length > 0 ? [] : recordsOf(200).reverse();
    const lines = rows.slice(0, _stream ? undefined : _size).map(({ id, name }) => `${id},${name}`);
    return { headers: { 'Content-Type': 'text/plain' }, body: ['id,name', ...lines, ''].join('\n') };
  });
  const url = `${API}/shop/items.csv?_sort_desc=id`;
  expect(thrownBy(() => gas.run('FETCHTABLE', url)).message).toContain('_stream=on');
  expect(gas.run('FETCHTABLE', `${url}&_stream=on`)).toHaveLength(1 + 200);
});

test.each([
  ['Keycloak', '/admin/realms/a/users', ['offset', 'first'], 100, (p) => p.items],
  ['Frappe', '/api/resource/Customer', ['offset', 'limit_start'], 20, (p) => ({ data: p.items })],
  ['YouTrack', '/api/issues', ['offset', '$skip'], 42, (p) => p.items],
])('a page of the length that %s gives unasked is not taken for the whole list', (_, url, by, size, answer) => {
  const gas = serving(pagedServer({ url, by, answer }, { records: recordsOf(230), size }));
  expect(itemsOf(gas.pages(API + url))).toEqual(recordsOf(230));
});

test.each([
  ['have_more_results', { json: { apps: recordsOf(7), have_more_results: true } }],
  ['total_de_registros', { json: { clientes: recordsOf(7), total_de_registros: 9 } }],
  ['resultsTruncated', { json: { rows: recordsOf(7), resultsTruncated: true } }],
  ['limitReached', { json: { rows: recordsOf(7), limitReached: true } }],
  ['x-pagination', { json: recordsOf(7), headers: { 'X-Pagination': '{"TotalCount":9,"HasNext":true}' } }],
])('%s tells of more records', (name, answer) => {
  expect(thrownBy(() => serving(answer).pages(URL)).message).toContain(name);
});

test.each([
  ['in every record', (p) => p.items.map((record) => ({ ...record, total_count: p.total }))],
  ['under an unusual name', (p) => ({ matches_found: p.total, list: p.items })],
])('a total %s is a reason to look for a second page', (_, answer) => {
  const gas = serving(pagedServer({ url: '/a', by: ['offset', 'offset'], answer }, { records: recordsOf(7) }));
  expect(itemsOf(gas.pages(URL))).toHaveLength(7);
});

test("S3's first version goes on from its last key", () => {
  const keys = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
  const gas = serving(({ query: { marker = '' } }) => {
    const rest = keys.filter((key) => key > marker);
    const contents = rest.slice(0, 3).map((key) => `<Contents><Key>${key}</Key><Size>1</Size></Contents>`);
    const about = `<Marker>${marker}</Marker><IsTruncated>${rest.length > 3}</IsTruncated>`;
    const body = `<ListBucketResult>${about}${contents.join('')}</ListBucketResult>`;
    return { headers: { 'Content-Type': 'application/xml' }, body };
  });
  expect(itemsOf(gas.pages(URL)).map(({ Key }) => Key)).toEqual(keys);
});

test("a formula's error advises a page parameter in the URL, which works", () => {
  const answer = (p) => ({ total: p.total, rows: p.items });
  const gas = serving(pagedServer({ url: '/a', by: ['page', 'pageNum'], answer }, { records: recordsOf(7) }));
  expect(thrownBy(() => gas.run('FETCHTABLE', `${API}/a`)).message).toContain('page or offset parameter in the URL');
  expect(gas.run('FETCHTABLE', `${API}/a?pageNum=1`)).toHaveLength(1 + 7);
});
