const { gzipSync } = require('node:zlib');
const { createSimulator, rateLimited } = require('gas-fetch-with-retry/testing');

const API = 'https://api.test/';

function serving(answers, platform = {}) {
  const gas = createSimulator({ library: false, latency: { variation: 0 }, platform });
  gas.serve(API, ...answers);
  const start = gas.now;
  return {
    gas,
    fetch: (url = API, params = {}) => gas.run(({ UrlFetchApp }) => UrlFetchApp.fetch(url, params)),
    fetchAll: (requests) => gas.run(({ UrlFetchApp }) => UrlFetchApp.fetchAll(requests)),
    elapsed: () => gas.now - start,
  };
}

describe('serve', () => {
  test('uses answers in order, repeats the last, and prefers the latest match', () => {
    const { gas, fetch } = serving(['a', { json: [1] }, ({ path }) => path]);
    gas.serve(/special/g, 'special');
    const texts = ['1', '2', 'special', 'special', '3', '4'].map((path) => fetch(API + path).getContentText());
    expect(texts).toEqual(['a', '[1]', 'special', 'special', '/3', '/4']);
  });

  test('records what the server saw', () => {
    const { gas, fetch } = serving([201]);
    const params = { method: 'put', contentType: 'application/json', payload: '{"a":1}', headers: { 'X-Key': 'k' } };
    const now = gas.now + 100;
    fetch(`${API}é?q=a b&n=1&n=2#top`, params);
    expect(gas.requests).toEqual([
      {
        url: `${API}%C3%A9?q=a%20b&n=1&n=2`,
        method: 'PUT',
        origin: 'https://api.test',
        path: '/%C3%A9',
        query: { q: 'a b', n: ['1', '2'] },
        headers: { 'x-key': 'k', 'content-type': 'application/json', 'user-agent': expect.stringContaining('Google') },
        body: '{"a":1}',
        json: { a: 1 },
        params,
        time: 100,
        now,
        status: 201,
      },
    ]);
  });

  test.each([
    ['throws', () => JSON.parse('{'), 'JSON'],
    ['returns nothing', () => undefined, 'must be a status'],
    ['misspells a key', () => ({ stauts: 500 }), 'must be a status'],
  ])('fails the test, behind the back of the script, if an answer function %s', (_, answer, message) => {
    const { gas } = serving([answer]);
    const swallowing = ({ UrlFetchApp }) => {
      try {
        return UrlFetchApp.fetch(API);
      } catch {
        return 'swallowed';
      }
    };
    expect(() => gas.run(swallowing)).toThrow(message);
  });
});

describe('a request', () => {
  const manyHeaders = Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`h${n}`, 'v']));

  test.each([
    ['Attribute provided with no value: url', '', {}],
    [`Invalid argument: ${API}a|b`, `${API}a|b`, {}],
    [`Invalid argument: ${API}a b`, `${API}a b`, { escaping: false }],
    ['Limit Exceeded: URLFetch URL Length.', API.padEnd(2049, 'x'), {}],
    ['invalid value: method', API, { method: 'head' }],
    ['invalid value: Header:Host', API, { headers: { Host: 'x' } }],
    ['invalid value: Header:Content-Length', API, { headers: { 'Content-Length': '1' } }],
    ['invalid value: Header:null', API, { headers: { A: undefined } }],
    ['invalid value: timeoutSeconds', API, { timeoutSeconds: 1.5 }],
    ['invalid value: timeoutSeconds', API, { timeoutSeconds: 0 }],
    ['URLFetch Headers Per Call', API, { headers: manyHeaders }],
    ['URLFetch Header Size', API, { headers: { A: 'x'.repeat(8192) } }],
    ['URLFetch POST Size', API, { payload: 'x'.repeat(50 * 1024 * 1024 + 1) }],
  ])('is refused unsent with "%s"', (message, url, params) => {
    const { gas, fetch } = serving([200]);
    expect(() => fetch(url, params)).toThrow(message);
    expect(gas.requests).toEqual([]);
  });

  const typed = { payload: 'x', headers: { 'Content-Type': 'text/csv' } };
  test.each([
    [{}, { method: 'get', payload: 'x' }, { method: 'POST', body: 'x' }],
    [{}, { payload: { a: 'b c' } }, { method: 'POST', body: 'a=b+c' }],
    [{}, { payload: [-61, -87] }, { body: 'é' }],
    [{ payloadWithoutMethod: 'get' }, { payload: 'x' }, { method: 'GET', body: '' }],
    [{}, typed, { headers: { 'content-type': 'application/x-www-form-urlencoded' } }],
    [{ contentTypeWinner: 'header' }, typed, { headers: { 'content-type': 'text/csv' } }],
    [{}, {}, { path: '/a%2Fb' }],
    [{ escaping: 'double' }, {}, { path: '/a%252Fb' }],
    [{ escaping: 'decode' }, {}, { path: '/a/b' }],
    [{ escaping: 'double' }, { escaping: false }, { path: '/a%2Fb' }],
  ])('on platform %j with %j arrives as %j', (platform, params, expected) => {
    const { gas, fetch } = serving([200], platform);
    fetch(`${API}a%2Fb`, params);
    expect(gas.requests).toMatchObject([expected]);
  });

  test('with a blob in its form goes as multipart', () => {
    const { gas, fetch } = serving([200]);
    fetch(API, { payload: { file: gas.run(({ Utilities }) => Utilities.newBlob('a,b', 'text/csv', 'x.csv')) } });
    expect(gas.requests[0].headers['content-type']).toMatch(/^multipart\/form-data; boundary=/);
    expect(gas.requests[0].body).toContain('name="file"; filename="x.csv"\r\nContent-Type: text/csv\r\n\r\na,b\r\n');
  });

  test("fails with the platform's messages", () => {
    const { gas, fetch } = serving([{ throws: 'Address unavailable: <url>' }, { status: 429, body: 'Slow' }]);
    gas.serve('http://localhost/', 200);
    expect(() => fetch(`${API}?k=$&`)).toThrow(`Address unavailable: ${API}?k=$&`);
    expect(() => fetch()).toThrow(
      'Request failed for https://api.test returned code 429. Truncated server response: Slow (use muteHttpExceptions option to examine full response)',
    );
    expect(fetch(API, { muteHttpExceptions: true }).getResponseCode()).toBe(429);
    expect(() => fetch('https://other.test/')).toThrow('DNS error: https://other.test/');
    expect(() => fetch('http://localhost/')).toThrow('DNS error: http://localhost/');
  });

  test('times out only if the platform honours the timeout', () => {
    const honoured = serving([{ latencyMs: 9000 }]);
    const ignored = serving([{ latencyMs: 9000 }], { timeoutHonoured: false });
    expect(() => honoured.fetch(API, { timeoutSeconds: 2 })).toThrow(`Timeout: ${API}`);
    ignored.fetch(API, { timeoutSeconds: 2 });
    expect([honoured.elapsed(), ignored.elapsed()]).toEqual([2000, 9000]);
  });

  test.each([
    [302, 'GET', ''],
    [307, 'POST', 'x'],
  ])('follows a %d to another host as %s, with its Authorization', (status, method, body) => {
    const { gas, fetch } = serving([{ status, headers: { Location: '//other.test/b' } }]);
    gas.serve('https://other.test/', 'there');
    expect(fetch(API, { payload: 'x', headers: { Authorization: 'secret' } }).getContentText()).toBe('there');
    expect(gas.requests[1]).toMatchObject({ method, body, headers: { authorization: 'secret' } });
    expect(fetch(API, { followRedirects: false }).getResponseCode()).toBe(status);
  });

  test('is refused for 24 hours once the daily quota is spent', () => {
    const { gas, fetch, fetchAll } = serving([200], { dailyFetchQuota: 2 });
    fetchAll([API, API]);
    expect(() => fetch()).toThrow('Service invoked too many times for one day: urlfetch.');
    gas.advance(86_400);
    expect(fetch().getResponseCode()).toBe(200);
  });
});

describe('a response', () => {
  test.each([
    ['mixed', { 'x-One': undefined, 'x-one': '1', 'Set-Cookie': ['a', 'b'] }],
    ['lower', { 'x-one': '1', 'set-cookie': ['a', 'b'] }],
    ['preserved', { 'x-One': '1', 'SET-COOKIE': ['a', 'b'] }],
  ])('has %s header names', (headerCase, expected) => {
    const { fetch } = serving([{ headers: { 'x-One': '1', 'SET-COOKIE': ['a', 'b'], Date: null } }], { headerCase });
    expect(fetch().getAllHeaders()).toEqual(expected);
  });

  test('has a date, and one value of a repeated header in getHeaders', () => {
    const { fetch } = serving([{ headers: { Link: ['a', 'b'] } }]);
    expect(fetch().getHeaders()).toEqual({ link: 'b', Date: 'Mon, 05 Jan 2026 09:00:00 GMT' });
  });

  test('keeps a byte order mark, and has signed bytes', () => {
    const response = serving(['\uFEFFa']).fetch();
    expect([response.getContentText(), response.getContent()]).toEqual(['\uFEFFa', [-17, -69, -65, 97]]);
    expect(response.getBlob().getContentType()).toBe('text/plain');
  });

  test.each([
    ['ISO-8859-1', [0xe9, 0x80], 'é\x80'],
    ['windows-1252', [0x80], '€'],
    ['UTF-16', [0, 0xe9], 'é'],
    ['UTF-16', [0xff, 0xfe, 0xe9, 0], 'é'],
    ['Shift_JIS', [0x8c, 0xea], '語'],
  ])('is read as %s', (charset, body, text) => {
    expect(serving([{ body }]).fetch().getContentText(charset)).toBe(text);
  });

  test("is read in the platform's default charset, and in no unknown one", () => {
    const response = serving(['é'], { defaultCharset: 'ISO-8859-1' }).fetch();
    expect(response.getContentText()).toBe('Ã©');
    expect(() => response.getContentText('nonsense')).toThrow('Invalid argument');
  });

  test('is unzipped unless the script asked for gzip itself', () => {
    const { fetch } = serving([{ body: gzipSync('text'), headers: { 'Content-Encoding': 'gzip' } }]);
    expect(fetch().getContentText()).toBe('text');
    expect(fetch(API, { headers: { 'Accept-Encoding': 'gzip' } }).getContent()[0]).toBe(0x1f);
  });
});

describe('fetchAll', () => {
  test('keeps the order, and takes as long as the slowest of each wave of 50', () => {
    const { fetchAll, elapsed } = serving([({ path }) => ({ body: path, latencyMs: path === '/3' ? 1000 : 200 })]);
    const paths = Array.from({ length: 101 }, (_, n) => `/${n}`);
    const responses = fetchAll(paths.map((path) => ({ url: `https://api.test${path}` })));
    expect(responses.map((response) => response.getContentText())).toEqual(paths);
    expect(elapsed()).toBe(1400);
  });

  test.each([
    [true, 'https://nowhere.test/', 2],
    [true, 'not a URL', 2],
    [false, 'https://nowhere.test/', 0],
    [false, 'not a URL', 0],
  ])('throws as a whole (fetchAllSendsOthers %s, %s)', (fetchAllSendsOthers, bad, answered) => {
    const { gas, fetchAll } = serving([200], { fetchAllSendsOthers });
    expect(() => fetchAll([API, { url: bad, muteHttpExceptions: true }, API])).toThrow(bad);
    expect(gas.requests.filter(({ status }) => status === 200)).toHaveLength(answered);
  });
});

describe('rateLimited', () => {
  const ask = (limit, times) => {
    const answer = rateLimited({ requests: 2, perSeconds: 10, ...limit });
    return times.map((time) => answer({ time }));
  };

  test('counts in fixed windows', () => {
    const answers = ask({}, [7000, 7100, 7500, 10_000]);
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 429, 200]);
    expect(answers.map(({ headers }) => headers)).toEqual([{}, {}, { 'Retry-After': '3' }, {}]);
  });

  test('refills a bucket', () => {
    const answers = ask({ algorithm: 'bucket', burst: 1 }, [0, 1000, 5000, 60_000, 60_000]);
    expect(answers.map(({ status }) => status)).toEqual([200, 429, 200, 200, 429]);
    expect(answers[1].headers).toEqual({ 'Retry-After': '4' });
  });

  test('announces its allowance', () => {
    expect(ask({ headers: 'ratelimit' }, [500])[0].headers).toEqual({
      RateLimit: '"default";r=1;t=10',
      'RateLimit-Policy': '"default";q=2;w=10',
    });
  });

  test('can refuse with no hint', () => {
    const { fetch } = serving([rateLimited({ requests: 1, perSeconds: 10, headers: 'none' }, 'fine')]);
    expect(fetch().getContentText()).toBe('fine');
    expect(Object.keys(fetch(API, { muteHttpExceptions: true }).getHeaders())).toEqual(['Date']);
  });
});
