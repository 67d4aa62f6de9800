const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const { createSimulator } = require('gas-fetch-with-retry/testing');

let server;
let origin;
let gas;
const fetch = (path, params) => gas.run(({ UrlFetchApp }) => UrlFetchApp.fetch(origin + path, params));

beforeAll(async () => {
  server = new Worker(require.resolve('./fixtures/server.js'));
  [origin] = await once(server, 'message');
});
afterAll(() => server.terminate());
beforeEach(() => {
  gas = createSimulator({ library: false, live: true });
});

test('a live request follows redirects, and its response is treated as a scripted one is', () => {
  const response = fetch('/moved', { method: 'get', payload: 'é', headers: { Authorization: 'key' } });
  expect(JSON.parse(response.getContentText())).toMatchObject({
    method: 'POST',
    body: 'é',
    headers: { authorization: 'key' },
  });
  expect(response.getAllHeaders()['x-many']).toEqual(['a', 'b']);
  expect(gas.requests.map(({ status }) => status)).toEqual([307, 200]);
});

test("live failures have the platform's messages", () => {
  expect(() => fetch('/missing')).toThrow(`Request failed for ${origin} returned code 404.`);
  expect(() => fetch('/dropped')).toThrow(`Address unavailable: ${origin}/dropped`);
  expect(() => fetch('/silent', { timeoutSeconds: 1 })).toThrow(`Timeout: ${origin}/silent`);
});

test('the requests of a live fetchAll are in flight together', () => {
  const request = { url: `${origin}/pair`, timeoutSeconds: 30 };
  const responses = gas.run(({ UrlFetchApp }) => UrlFetchApp.fetchAll([request, request]));
  expect(responses.map((response) => response.getContentText())).toEqual(['met', 'met']);
});

test('a served URL stays scripted', () => {
  gas.serve(`${origin}/missing`, 'scripted');
  expect(fetch('/missing').getContentText()).toBe('scripted');
});

test('together is refused', () => {
  expect(() => gas.together([{ call: 'main' }])).toThrow('virtual clock');
});
