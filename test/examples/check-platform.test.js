const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { DAILY_QUOTA, serving, simulate, UNREACHABLE, URL } = require('../support');
const { EXAMPLES } = require('./support');

const ECHO = 'https://echo.example.test';
const source = readFileSync(join(EXAMPLES, 'check-platform.js'), 'utf8').replace(
  /(?<=^const CHECK_PLATFORM_ECHO_URL = )'.*'/m,
  `'${ECHO}/'`,
);

/** The part of httpbin that the checks use. */
function httpbin({ path, query, headers, body }) {
  const [, endpoint, value] = path.split('/');
  const json = { args: query, headers, data: body };
  const endpoints = {
    get: () => ({ json }),
    post: () => ({ json }),
    delay: () => ({ json, latencyMs: value * 1000 }),
    status: () => Number(value),
    etag: () => (headers['if-none-match'] === `"${value}"` ? 304 : { json }),
    base64: () => Buffer.from(value, 'base64url').toString(),
    'redirect-to': () => ({ status: Number(query.status_code), headers: { Location: query.url } }),
    'response-headers': () => ({ headers: query }),
  };
  return endpoints[endpoint]();
}

/** Runs the checks without the library. `alter` changes the script's globals first. */
function check({ platform, echo = httpbin, intercept, alter } = {}) {
  const gas = simulate({ library: false, files: [{ source }], platform });
  gas.serve(ECHO, echo);
  gas.sheet('Mine', [['my', 'data']]);
  gas.properties.API_KEY = 'my-secret';
  gas.cache.set('mine', 'cached');
  if (intercept) gas.intercept(intercept);
  const results = gas.run((scope) => {
    alter?.(scope);
    return scope.checkPlatform();
  });
  const having = (verdict) => results.filter((result) => result.verdict === verdict);
  return { gas, results, differing: having('differs'), unchecked: having('could not be checked') };
}

function expectUntouched(gas) {
  expect([gas.sheetNames(), gas.sheet('Mine').values()]).toEqual([['Mine'], [['my', 'data']]]);
  expect([{ ...gas.properties }, gas.cache.keys()]).toEqual([{ API_KEY: 'my-secret' }, ['mine']]);
}

function wrap(object, method, replacement) {
  const original = object[method];
  object[method] = (...args) => replacement(original, ...args);
}

const altering = (service, method, replacement) => ({ alter: (scope) => wrap(scope[service], method, replacement) });
const alteringResult = (service, method, change) =>
  altering(service, method, (original, ...args) => {
    const result = original(...args);
    change(result);
    return result;
  });
const sending = (changes) =>
  altering('UrlFetchApp', 'fetch', (fetch, url, params) => fetch(url, { ...params, ...changes }));
const responding = (method, replacement) =>
  alteringResult('UrlFetchApp', 'fetch', (response) => wrap(response, method, replacement));
const refusing = (call, when = () => true, throws = 'Refused') => ({
  intercept: ({ name, args }) => (name === call && when(...args) ? { throws } : undefined),
});
const storing = (change) =>
  alteringResult('SpreadsheetApp', 'getActive', (spreadsheet) =>
    wrap(spreadsheet, 'insertSheet', (insertSheet, name) => {
      const sheet = insertSheet(name);
      wrap(sheet, 'getRange', (getRange, ...area) => {
        const range = getRange(...area);
        wrap(range, 'setValues', (setValues, rows) => setValues(rows.map((cells) => cells.map(change))));
        return range;
      });
      return sheet;
    }),
  );
const sizeOf = (entries) => Object.values(entries).join('').length;
const wordingInvalid = (words) => refusing('UrlFetchApp.fetch', (_, { method }) => method === 'no-such-method', words);

// Each makes one fact false, and names it by a part of its text.
const BREAKAGES = [
  ['flatMap', { alter: (scope) => delete scope.Array.prototype.flatMap }],
  ['matchAll', { alter: (scope) => delete scope.String.prototype.matchAll }],
  ['globalThis', { alter: (scope) => Object.assign(scope, { globalThis: {} }) }],
  [
    'flags s, u and y',
    {
      alter: (scope) =>
        Object.assign(scope, {
          RegExp: class extends RegExp {
            test = () => false;
          },
        }),
    },
  ],
  ['every byte', altering('Utilities', 'base64Decode', (decode, text) => decode(text).map(Math.abs))],
  ['an empty body', altering('Utilities', 'gzip', (gzip, blob) => gzip(blob.getBytes().length > 0 ? blob : null))],
  ['SHA-256', altering('Utilities', 'computeDigest', (digest, algorithm, text) => digest(algorithm, text))],
  ['blobs encode', altering('Utilities', 'newBlob', (newBlob, data) => newBlob(data === 'é' ? '?' : data))],
  ['sleep waits', altering('Utilities', 'sleep', (sleep, ms) => sleep(ms * 3))],
  ['100,000 characters', refusing('Cache.putAll', (entries) => sizeOf(entries) > 50_000)],
  ['a million characters', refusing('Cache.putAll', (entries) => sizeOf(entries) > 500_000)],
  ['6 hours', refusing('Cache.putAll', (_, seconds) => seconds > 3600)],
  ['500 keys', refusing('Cache.getAll', (keys) => keys.length > 100)],
  [
    'within 100 ms',
    alteringResult('CacheService', 'getScriptCache', (cache) => {
      let first;
      wrap(cache, 'getAll', (getAll, keys) => (first ??= getAll(keys)));
    }),
  ],
  [
    'within a second',
    alteringResult('PropertiesService', 'getScriptProperties', (store) => wrap(store, 'getProperty', () => null)),
  ],
  ['leading apostrophe', storing((cell) => (typeof cell === 'string' ? cell.slice(1) : cell))],
  ['numbers, booleans', storing((cell) => (typeof cell === 'boolean' ? `'${cell}` : cell))],
  ['49,999', refusing('Range.setValues', ([[cell]]) => cell.length > 40_000)],
  ['a hidden sheet', refusing('Sheet.hideSheet')],
  ['muteHttpExceptions', sending({ muteHttpExceptions: false })],
  ['escaping: false', { ...sending({ escaping: true }), platform: { escaping: 'double' } }],
  ['contentType', sending({ contentType: undefined })],
  ['followRedirects', sending({ followRedirects: true })],
  ['getAllHeaders', responding('getAllHeaders', (read) => ({ ...read(), 'x-probe': 'b' }))],
  ['304', sending({ headers: {} })],
  ['getContentText obeys', responding('getContentText', (read) => read('UTF-8'))],
  ['an empty response', responding('getBlob', () => null)],
  ['request order', alteringResult('UrlFetchApp', 'fetchAll', (responses) => responses.reverse())],
  [
    'as a whole',
    altering('UrlFetchApp', 'fetchAll', (fetchAll, all) => fetchAll(all.filter(({ url }) => url.startsWith(ECHO)))),
  ],
  ['unreachable host', refusing('UrlFetchApp.fetch', (url) => !url.startsWith(ECHO))],
  ['known words', wordingInvalid('Ungültiger Wert: method')],
  ['cuts fetch off', { platform: { timeoutHonoured: false } }],
  ['cuts fetchAll off', { platform: { timeoutHonoured: false } }],
];

test('every fact holds in the simulator, is logged, and leaves nothing behind', () => {
  const { gas, results, differing, unchecked } = check();
  expect([...differing, ...unchecked]).toEqual([]);
  expect(gas.logs.map(({ text }) => text)).toEqual([
    ...results.map(({ area, fact }) => `[holds] ${area}: ${fact}`),
    expect.stringContaining(`holds: ${results.length}, differs: 0, could not be checked: 0.`),
  ]);
  expectUntouched(gas);
  expect(new Set(gas.requests.map(({ origin }) => origin))).toEqual(new Set([ECHO, 'https://check-platform.invalid']));
  expect(JSON.stringify(gas.requests)).not.toContain('my-secret');
});

test('behaviour that the library does not lean on raises no alarm', () => {
  const platform = {
    defaultCharset: 'ISO-8859-1',
    headerCase: 'lower',
    escaping: 'double',
    contentTypeWinner: 'header',
    fetchAllSendsOthers: false,
    readsFlushWrites: false,
  };
  const { differing, unchecked } = check({ platform });
  expect([...differing, ...unchecked]).toEqual([]);
});

test('every check has a breakage of its own below', () => {
  const facts = check().results.map(({ fact }) => fact);
  expect(facts).toEqual(BREAKAGES.map(([words]) => expect.stringContaining(words)));
});

test.each(BREAKAGES)('"%s" differs when it is false, and the rest go on', (words, breakage) => {
  const { gas, differing, unchecked } = check(breakage);
  const found = differing.find(({ fact }) => fact.includes(words));
  expect(found).toMatchObject({ seen: expect.any(String), meaning: expect.any(String) });
  const text = `[differs] ${found.area}: ${found.fact}\n    Seen: ${found.seen}\n    Meaning: ${found.meaning}`;
  expect(gas.logs).toContainEqual({ level: 'warn', text });
  expect([differing.length <= 2, unchecked]).toEqual([true, []]);
  expectUntouched(gas);
});

test.each([
  ['UrlFetchApp', 'answered 503', { echo: 503 }],
  ['UrlFetchApp', 'Address unavailable', { echo: UNREACHABLE }],
  ['UrlFetchApp', 'not like httpbin', { echo: '<h1>Parked</h1>' }],
  ['UrlFetchApp', DAILY_QUOTA, { platform: { dailyFetchQuota: 0 } }],
  ['Sheets', 'no spreadsheet', altering('SpreadsheetApp', 'getActive', () => null)],
  ['Sheets', 'Refused', refusing('Spreadsheet.insertSheet')],
  ['Cache', 'Refused', refusing('CacheService.getScriptCache')],
  ['Properties', 'Refused', refusing('Properties.setProperty')],
])('%s could not be checked: %s', (area, reason, obstacle) => {
  const { gas, results, differing, unchecked } = check(obstacle);
  expect([differing, unchecked]).toEqual([[], results.filter((result) => result.area === area)]);
  expect(unchecked[0].reason).toContain(reason);
  expectUntouched(gas);
});

test.each([
  ['is busy', 429],
  ['does not delay', { json: {} }],
])('an echo endpoint that %s is not blamed on the platform', (_, answer) => {
  const { differing, unchecked } = check({ echo: (it) => (it.path === '/delay/9' ? answer : httpbin(it)) });
  expect([differing, unchecked.length]).toEqual([[], 2]);
});

test('an exception that comes once is not taken for a difference', () => {
  let calls = 0;
  const { differing, unchecked } = check(refusing('Cache.putAll', () => calls++ === 0));
  expect([...differing, ...unchecked]).toEqual([]);
});

test('a quota that runs out midway is not taken for a difference, or for a fact that holds', () => {
  const needed = check().gas.requests.length;
  for (let dailyFetchQuota = 1; dailyFetchQuota < needed; dailyFetchQuota++) {
    const { differing, results } = check({ platform: { dailyFetchQuota } });
    expect([differing, results.at(-1).verdict]).toEqual([[], 'could not be checked']);
  }
});

test('a slow echo service ends in a report, not a kill', () => {
  const echo = () => ({ json: { headers: {} }, latencyMs: 40_000 });
  const { unchecked } = check({ echo, platform: { timeoutHonoured: false } });
  expect(unchecked.at(-1).reason).toBe('No time was left.');
});

test('a scratch sheet that cannot be removed is named', () => {
  const { gas, differing } = check(refusing('Spreadsheet.deleteSheet'));
  const log = gas.logs.map(({ text }) => text).join('\n');
  expect([differing, gas.sheetNames().filter((name) => !log.includes(`"${name}"`))]).toEqual([[], ['Mine']]);
});

test.each(['Invalid argument: method', 'Limite dépassée : method', 'Ungültiger Wert: method'])(
  'the check and the library agree about the words "%s"',
  (words) => {
    const isKnownToLibrary = serving({ throws: words }).failure(URL).kind === 'invalid-request';
    expect(check(wordingInvalid(words)).differing).toHaveLength(isKnownToLibrary ? 0 : 1);
  },
);
