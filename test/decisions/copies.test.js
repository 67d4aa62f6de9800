// When a copy counts, whose it is and how it is stored. test/single/caching.test.js has these working together.
const { decodeCopy, encodeCopy, readLabel } = require('../../dist/cjs/cache/entry.js');
const { isFresh, mayStandIn, refreshMark, revalidate, validators } = require('../../dist/cjs/cache/freshness.js');
const { accountOf, copyKey, lastWriteKey } = require('../../dist/cjs/cache/keys.js');
const { masker, unmasker } = require('../../dist/cjs/cache/mask.js');
const { Reply } = require('../../dist/cjs/http/reply.js');
const { prepareRequest } = require('../../dist/cjs/request/prepare.js');
const { API, URL, simulate } = require('../support');
const { RECEIVED_AT, reply } = require('../support/reply');

const onPlatform = (action) => simulate().run(action);

describe('freshness', () => {
  const label = { fetchedAt: 1000, refresh: refreshMark({ refresh: 1 }) };

  test.each([
    [{}, 60_999, 2000, true],
    [{}, 61_000, 2000, false],
    [{}, 61_000, 1000, false],
    [{}, 61_000, 999, true],
    [{ refresh: 1 }, 11_000, 2000, true],
    [{ refresh: 2 }, 10_999, 2000, true],
    [{ refresh: 2 }, 11_000, 2000, false],
  ])('with %j at %i, for a call from %i: %s', (settings, now, calledAt, fresh) => {
    expect(isFresh(label, { ttlSeconds: 60, ...settings }, now, calledAt)).toBe(fresh);
  });

  test('refresh values differ by type and by content', () => {
    const values = [1, '1', [1], { a: 1 }, { a: 2 }, Number.NaN, null];
    expect(new Set(values.map((refresh) => refreshMark({ refresh }))).size).toBe(values.length);
  });

  test.each([
    [30, 89_999, true],
    [30, 90_000, false],
    [0, 0, false],
    [undefined, 0, false],
  ])('with staleIfErrorSeconds %s, a copy of %i ms may stand in: %s', (staleIfErrorSeconds, age, may) => {
    expect(mayStandIn(reply(), { ttlSeconds: 60, staleIfErrorSeconds }, RECEIVED_AT + age)).toBe(may);
  });

  test('only the validators that a copy has are sent', () => {
    expect(validators(reply({ headers: { ETag: 'a' } }))).toStrictEqual({ 'If-None-Match': 'a' });
    expect(validators(reply({ headers: { 'Last-Modified': 'b' } }))).toStrictEqual({ 'If-Modified-Since': 'b' });
  });

  test("a 304 updates a copy's headers, but not those that describe the body", () => {
    const copy = reply({ status: 200, headers: { 'Content-Length': '9', Kept: 'old', 'X-Content-Id': 'old' } });
    const notModified = reply({ status: 304, headers: { 'content-length': '0', 'x-content-id': 'new', Added: 'new' } });
    const { status, headers } = revalidate(copy, notModified);
    expect([status, headers]).toEqual([
      200,
      { 'Content-Length': '9', Kept: 'old', 'x-content-id': 'new', Added: 'new' },
    ]);
  });
});

describe('keys', () => {
  const identity = { cache: { ttlSeconds: 60, identity: 'ann', store: {} } };
  const form = (payload) => ({ payload, cache: { ttlSeconds: 60, post: true } });
  const keysOf = ({ url = URL, headers = {}, ...options }) => {
    const request = prepareRequest(url, [], options);
    return { copy: copyKey(request, headers), write: lastWriteKey(request), account: accountOf(request, headers) };
  };

  test.each([
    [{}, { followRedirects: true }, ['copy', 'write', 'account']],
    [{}, { url: `${API}/other?page=2` }, ['account']],
    [{}, { url: 'https://other.example.test/v1/items' }, []],
    [{}, { headers: { Accept: 'a/b' } }, ['write', 'account']],
    [{}, { headers: { Authorization: 'a' } }, ['write']],
    [{ url: `${URL}?key=a&token=b` }, { url: `${URL}?token=b&key=a` }, ['account']],
    [{ url: `${URL}?key=a` }, { url: `${URL}?key=b` }, []],
    [form({ token: 'a' }), form({ token: 'b' }), ['write']],
    [form({ a: '1' }), form({ b: '1' }), ['write', 'account']],
    [identity, { ...identity, headers: { Authorization: 'a' } }, ['copy', 'write', 'account']],
    [identity, { ...identity, headers: { 'Proxy-Authorization': 'a' } }, ['write']],
    [identity, { ...identity, headers: { 'Authorization-Scope': 'a' } }, ['write']],
  ])('%j and %j share %j', (a, b, names) => {
    const [first, second] = onPlatform(() => [a, b].map(keysOf));
    expect(Object.keys(first).filter((name) => first[name] === second[name])).toEqual(names);
  });
});

describe('masking', () => {
  test.each([
    [[], 'text', 'text'],
    [['12345', '654321'], '12345 654321 654321', '12345 _ _'],
    [['secret', 'secret-and-more', 'secret-and'], 'secret-and-more secret-and secret', '_ _ _'],
    [['a.c(d) e+'], 'a.c(d) e+ abcd ee', '_ abcd ee'],
    [['sécret'], `sécret ${Buffer.from('sécret').toString('latin1')}`, '_ _'],
  ])('%j in "%s" leaves "%s", and can be undone', (secrets, text, gaps) => {
    const masked = masker(secrets, 'id')(text);
    expect(masked.replace(/<id:\w+>/g, '_')).toBe(gaps);
    expect(unmasker(() => secrets, 'id')(masked)).toBe(text);
  });

  test('a gap cannot be filled from other secrets', () => {
    expect(() => unmasker(() => ['another'], 'id')(masker(['secret'], 'id')('secret'))).toThrow('another request');
  });
});

describe('an entry', () => {
  const head = (change) => `${JSON.stringify({ format: 1, pieces: 999, fetchedAt: 5, ...change })}\ndata`;
  const roundTrip = ({ headers = {}, more, label } = {}) => {
    const blob = Utilities.newBlob('body');
    const body = { getBlob: () => blob, getContentText: (charset) => blob.getDataAsString(charset) };
    const entries = encodeCopy('key', new Reply(200, headers, body, 5), { id: 'id' }, []);
    return decodeCopy('key', { ...readLabel(entries.key), ...label }, { ...entries, ...more }, () => []);
  };

  test.each([{ pieces: 1000 }, { pieces: undefined }, { fetchedAt: '5' }])('with %j has no label', (change) => {
    expect([readLabel(head())?.fetchedAt, readLabel(head(change))]).toEqual([5, undefined]);
  });

  test('keeps every header but the cookies', () => {
    const kept = { 'X-Set-Cookie': 'a', 'Set-Cookie-Policy': 'b' };
    const headers = { ...kept, 'Set-Cookie': 'c', 'set-cookie2': 'd' };
    expect(onPlatform(() => roundTrip({ headers }).headers)).toEqual(kept);
  });

  test('hands out bytes that the caller may change', () => {
    const text = onPlatform(() => {
      const copy = roundTrip();
      copy.body.getContent().fill(0);
      return copy.text();
    });
    expect(text).toBe('body');
  });

  test('is not joined with a piece of another write, even one that would unpack', () => {
    const join = (id) =>
      onPlatform(() => roundTrip({ more: { 'key:1': 'id\n', 'key:2': `${id}\n` }, label: { pieces: 3 } }).text());
    expect(join('id')).toBe('body');
    expect(() => join('other')).toThrow('another write');
  });
});
