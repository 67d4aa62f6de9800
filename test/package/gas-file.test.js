const { readFileSync } = require('node:fs');
const vm = require('node:vm');
const { parse } = require('acorn');
const { version } = require('../../package.json');

const source = readFileSync(require.resolve('gas-fetch-with-retry/FetchWithRetry.js'), 'utf8');
const FUNCTIONS = [
  'fetchWithRetry',
  'fetchAllWithRetry',
  'fetchPages',
  'createFetchClient',
  'syncToSheet',
  'FETCHJSON',
];

test('parses as ES2019, and declares the public functions and one private name', () => {
  const { body } = parse(source, { ecmaVersion: 2019 });
  const names = body.map((node) => (node.type === 'FunctionDeclaration' ? node.id : node.declarations[0].id).name);
  expect(names).toEqual([...FUNCTIONS, 'FetchWithRetry_']);
});

test('loads where there is no service to call, and leaves nothing else behind', () => {
  const context = vm.createContext({});
  vm.runInContext(source, context);
  expect(Reflect.ownKeys(context).sort()).toEqual([...FUNCTIONS, 'FetchWithRetry_'].sort());
});

test('names no service that would cost a permission', () => {
  expect(source).not.toMatch(/SpreadsheetApp|ScriptApp|DriveApp|MailApp/);
  expect(require('../../dist/gas/appsscript.json')).toEqual(
    expect.not.objectContaining({ oauthScopes: expect.anything() }),
  );
});

test.each(FUNCTIONS)('documents every parameter of %s', (name) => {
  const [, documentation, parameters] = source.match(
    new RegExp(`/\\*\\*((?:(?!\\*/)[^])*)\\*/\\nfunction ${name}\\((.*?)\\)`),
  );
  expect([...documentation.matchAll(/@param \{.*?\} \[?(\w+)/g)].map((match) => match[1])).toEqual(
    parameters.split(', '),
  );
  expect(documentation.includes('@customfunction')).toBe(name === 'FETCHJSON');
});

test('carries its version and licence, in at most 150 KB', () => {
  expect(source).toContain(`gas-fetch-with-retry ${version}`);
  expect(source).toContain('MIT License');
  expect(Buffer.byteLength(source)).toBeLessThanOrEqual(150 * 1024);
});
