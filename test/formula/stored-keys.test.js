const { API, URL, range, serving, simulate, thrownBy, urls } = require('../support');

const HEADER = 'api.example.test header X-Key';
const whoAmI = ({ headers }) => ({ json: [{ user: (headers['x-key'] ?? 'nobody').slice(0, 3) }] });
const count = (calls, pattern) => calls.filter((name) => pattern.test(name)).length;
const breakProperties = (gas) =>
  gas.intercept(({ name }) =>
    name.startsWith('Properties') ? { throws: 'Service invoked too many times for one day: properties.' } : undefined,
  );

describe.each(['FETCHJSON', 'FETCHTABLE'])('%s', (formula) => {
  const userIn = (gas, url = URL) => gas.cell(formula, url)[1][0];

  test('sends a stored user and password as Basic, and hides them', () => {
    const gas = serving(({ headers }) => ({ json: [{ sent: headers.authorization, password: 'pä:ss word1' }] }));
    gas.properties['api.example.test basic'] = 'ada:pä:ss word1';
    expect(gas.cell(formula, URL)[1]).toEqual([expect.stringMatching(/^(Basic )?\[hidden\]$/), '[hidden]']);
    expect(gas.requests[0].headers.authorization).toBe(`Basic ${Buffer.from('ada:pä:ss word1').toString('base64')}`);
  });

  test.each(['query client_id', 'query sid', 'header X-PagerDuty-Token'])(
    'hides the %s wherever it is echoed',
    (name) => {
      const key = 'quietmeadow';
      const gas = simulate();
      gas.properties[`api.example.test ${name}`] = key;
      gas.serve(API, { json: { list: [{ [key]: 1, note: `by ${key}`, more: [{ [key]: key }] }] } });
      gas.serve(`${API}/bad`, { status: 400, body: `unknown key ${key}` });
      const shown = [
        gas.cell(formula, URL, 'list'),
        gas.cell(formula, URL, 'list[0][*]', '~, $'),
        ...[[URL, 'list[0].typo'], [URL, 'list', 'typo'], [`${API}/bad`]].map(
          (args) => thrownBy(() => gas.cell(formula, ...args)).message,
        ),
      ].map((result) => JSON.stringify(result));
      expect(shown.filter((text) => text.includes(key) || !text.includes('[hidden]'))).toEqual([]);
    },
  );

  test('does not take a stored version for an API key', () => {
    const gas = serving({ json: [{ day: '2022-06-28' }] });
    gas.properties['api.example.test header Notion-Version'] = '2022-06-28';
    expect(userIn(gas)).toBe('2022-06-28');
  });

  test('uses an API key that was stored a moment ago', () => {
    const gas = serving(whoAmI);
    expect(userIn(gas)).toBe('nob');
    gas.properties[HEADER] = 'ada-12345678';
    expect([userIn(gas, `${URL}/2`), userIn(gas)]).toEqual(['ada', 'ada']);
  });

  test('shows no keyless answer from the cache to a person who stores a key and runs the formula again', () => {
    const gas = serving(whoAmI);
    userIn(gas);
    gas.properties[HEADER] = 'ada-12345678';
    gas.advance(3);
    expect(userIn(gas)).toBe('ada');
  });

  test("never shows another account's cached answer", () => {
    const gas = serving(whoAmI);
    const users = [undefined, 'ada-12345678', 'bob-12345678', undefined].map((key) => {
      if (key) gas.properties[HEADER] = key;
      else delete gas.properties[HEADER];
      gas.advance(11);
      return userIn(gas);
    });
    expect(users).toEqual(['nob', 'ada', 'bob', 'nob']);
  });

  test('works on when the properties cannot be read, for a host that has no API key', () => {
    const gas = serving(whoAmI);
    userIn(gas);
    gas.advance(100);
    breakProperties(gas);
    expect([userIn(gas), userIn(gas, `${URL}/2`), gas.requests.length]).toEqual(['nob', 'nob', 2]);
  });

  test('but sends nothing without the API key of a host that has one', () => {
    const gas = serving(whoAmI);
    userIn(gas);
    gas.properties[HEADER] = 'ada-12345678';
    userIn(gas, `${URL}/2`);
    breakProperties(gas);
    expect(thrownBy(() => userIn(gas)).message).toContain('script properties');
    expect(gas.requests).toHaveLength(2);
  });

  function refusal(properties) {
    const gas = serving(401);
    Object.assign(gas.properties, properties);
    const { message } = thrownBy(() => userIn(gas));
    expect(message).not.toContain('s3cret');
    return message;
  }

  test.each([
    'example.test header X-Key',
    'api.example.test/v1 header X-Key',
    'API.example.test headers X-Key',
    'api.example.com header X-Key',
    'api.example.test Bearer s3cret-12345',
  ])('says that the property %j was not sent', (name) => {
    expect(refusal({ [name]: 's3cret-12345' })).toMatch(
      /not sent\. Name it like "api\.example\.test header Authorization"/,
    );
  });

  test('tells a refused API key from a missing one, and notices a missing Bearer', () => {
    const name = 'api.example.test header Authorization';
    expect(refusal({ 'other.test basic': 'a:s3cret' })).toContain('missing or refused');
    expect(refusal({ [name]: 'Bearer s3cret-12345' })).toMatch(/stored in the script property "api[^"]*"\.$/);
    expect(refusal({ [name]: 's3cret-12345' })).toContain('start with "Bearer "');
  });

  test('sends an API key without the quotes and spaces that came with pasting', () => {
    const gas = serving(whoAmI);
    gas.properties[HEADER] = '“Key\u00a0ada-12345678”\u200b\n';
    userIn(gas);
    expect(gas.requests[0].headers['x-key']).toBe('Key ada-12345678');
  });

  test('names a stored password that lacks its user', () => {
    const gas = serving(whoAmI);
    gas.properties['api.example.test basic'] = 'SECRET';
    expect(thrownBy(() => userIn(gas)).message).toMatch(
      /^The script property "api.example.test basic" must hold user:password/,
    );
  });
});

test('cached cells with no API key read the cache once each, and the properties seldom', () => {
  const gas = serving('1');
  gas.cell(
    'FETCHJSON',
    urls(100).map((url) => [url]),
  );
  gas.advance(60);
  const before = gas.calls.length;
  expect(urls(100).map((url) => gas.cell('FETCHJSON', url))).toEqual(range(100).map(() => 1));
  const calls = gas.calls.slice(before);
  expect(count(calls, /^Cache\.get/)).toBe(100);
  expect(count(calls, /^Properties/)).toBeLessThanOrEqual(10);
});

test.each(['syncToSheet', 'fillSheet'])('%s says that a misnamed property was not sent', (job) => {
  const gas = serving(401);
  gas.properties['api.example.test Authorization'] = 'Bearer s3cret-12345';
  gas.sheet('Data', job === 'fillSheet' ? [['Id'], [1], [2], [3]] : []);
  const run = (scope) =>
    scope[job]({
      sheet: scope.SpreadsheetApp.getActive().getSheetByName('Data'),
      url: job === 'fillSheet' ? `${URL}/{Id}` : URL,
    });
  expect(thrownBy(() => gas.run(run)).message).toContain('nearly the right name');
});
