const { API, range, simulate } = require('../support');
const { DAY, HOUR, MENU, records, SWITCH, tableOf, withMenu } = require('./support.js');

const KEY = 'live-4f9c2d7e81b3a6f0';
const ORDERS = `${API}/orders`;
const CANCEL = { button: 'CANCEL' };

const needing = (hasKey) => (request) => (hasKey(request) ? { json: records(3) } : { status: 401, json: {} });
const bearer = (key) => needing(({ headers }) => headers.authorization === `Bearer ${key}`);

function everythingVisible(gas) {
  const sheets = gas.sheetNames().map((name) => [gas.sheet(name).values(), gas.sheet(name).notes()]);
  return JSON.stringify([sheets, gas.logs, gas.dialogs]);
}

test('a new user sets up a nightly import, and it lasts through an outage, a killed run and a rejected key', () => {
  const gas = withMenu({ now: '2026-01-05T09:00:00Z', spreadsheetTimeZone: 'Europe/Paris' });
  const api = { key: KEY, count: 3, isDown: false };
  gas.serve(ORDERS, ({ headers }) => {
    if (api.isDown) return 503;
    return headers.authorization === `Bearer ${api.key}` ? { json: { data: records(api.count) } } : 401;
  });
  const days = [];
  function passDay() {
    api.count++;
    days.push(gas.runTriggers(DAY));
    return gas.sheet('Orders').values();
  }

  expect(gas.use('New import', ORDERS, KEY, 'Orders', 'daily 03:00')).toMatch(/Done\. 3 rows.*One step is left/s);
  expect(gas.sheet('Orders').values()).toEqual(tableOf(records(3)));
  expect(gas.activeSheetName()).toBe('Orders');
  expect(gas.use(SWITCH)).toContain('The schedule is on');
  expect(passDay()).toEqual(tableOf(records(4)));

  api.isDown = true;
  days.push(gas.runTriggers(17.5 * HOUR));
  expect(gas.jobs()[0].Status).toContain('code 503');
  api.isDown = false;
  api.count++;
  days.push(gas.runTriggers(6.5 * HOUR));
  expect(gas.sheet('Orders').values()).toEqual(tableOf(records(5)));

  const stopKilling = gas.intercept(({ name }) => {
    if (!name.startsWith('UrlFetchApp')) return undefined;
    stopKilling();
    return 'kill-after';
  });
  expect(passDay()).toEqual(tableOf(records(6)));

  api.key = 'live-second-0123456789';
  expect(passDay()).toEqual(tableOf(records(6)));
  expect(gas.jobs()[0].Status).toMatch(/^Failed\. .*Store an API key/);
  expect(days.at(-1).filter(({ error }) => error)).toMatchObject([
    { user: 'owner@example.test', error: { message: expect.stringMatching(/^Orders: Failed.*401/) } },
  ]);

  expect(gas.use('Store an API key', ORDERS, api.key)).toContain('The key is stored');
  range(3).forEach(passDay);
  expect(gas.sheet('Orders').values()).toEqual(tableOf(records(10)));
  expect(gas.jobs()).toMatchObject([{ On: true, Sheet: 'Orders', Status: expect.stringMatching(/^Done\. 10 rows/) }]);

  const results = gas.runs().map(({ Result }) => Result.split('.')[0]);
  expect(results.join()).toMatch(
    /^Done,Done,(Not finished,|Failed,)+Done,Stopped by Google,Done,Failed,Done,Done,Done$/,
  );
  expect(gas.runs().slice(-3)).toMatchObject([{ Added: 2 }, { Added: 1 }, { Added: 1, Changed: 0, Removed: 0 }]);
  const minutesAfterThree = ({ Time }) => Math.floor(((Time.getTime() / 1000 - 2 * HOUR) % DAY) / 60);
  expect(Math.max(...gas.runs().slice(-4).map(minutesAfterThree))).toBeLessThanOrEqual(10);
  expect(everythingVisible(gas)).not.toMatch(new RegExp(`${KEY}|${api.key}`));
});

describe('the key', () => {
  test.each([
    ['X-API-Key', KEY, [], ({ headers }) => headers['x-api-key'] === KEY],
    ['a bare Authorization', KEY, [], ({ headers }) => headers.authorization === KEY],
    ['a scheme that is pasted with it', `Token ${KEY}`, [], ({ headers }) => headers.authorization === `Token ${KEY}`],
    ['Basic', 'ann:secret', [], ({ headers }) => headers.authorization === `Basic ${btoa('ann:secret')}`],
    ['a header that the person names', ` “${KEY}” `, ['X-Pass: KEY'], ({ headers }) => headers['x-pass'] === KEY],
    ['a parameter that the person names', KEY, ['what?', '?pass=KEY'], ({ query }) => query.pass === KEY],
  ])('can go in %s', (_, typed, places, hasKey) => {
    const gas = withMenu();
    gas.serve(ORDERS, needing(hasKey));
    expect(gas.use('New import', ORDERS, typed, ...places, '', '')).toContain('orders: Done. 3 rows');
    expect(everythingVisible(gas)).not.toContain(KEY);
  });

  test.each([
    [`${ORDERS}?open=1&api_key=${KEY}`, `${ORDERS}?open=1`, ({ query }) => query.api_key === KEY],
    [
      ORDERS.replace('//', `//ann:${KEY}@`),
      ORDERS,
      ({ headers }) => headers.authorization?.endsWith(btoa(`ann:${KEY}`)),
    ],
  ])('is taken out of the address %s, and stored', (typed, shown, hasKey) => {
    const gas = withMenu();
    gas.serve(ORDERS, needing(hasKey));
    expect(gas.use('New import', typed, '', '')).toContain('Done. 3 rows');
    expect(gas.jobs()[0].URL).toBe(shown);
    expect(everythingVisible(gas)).not.toContain(KEY);
  });

  test('is not asked for again for the same API', () => {
    const gas = withMenu();
    gas.serve(API, bearer(KEY));
    gas.use('New import', ORDERS, KEY, '', '');
    expect(gas.use('New import', `${API}/users`, '', '')).toContain('users: Done');
  });

  test('is asked for again when it is mistyped, and only the right one is stored', () => {
    const gas = withMenu();
    gas.serve(API, bearer(KEY));
    gas.use('New import', ORDERS, 'wrong', 'Authorization: Bearer KEY', { button: 'YES' }, KEY, '', '');
    expect(gas.properties).toEqual({ 'api.example.test header Authorization': `Bearer ${KEY}` });
  });

  test('does not replace another unasked', () => {
    const gas = withMenu();
    gas.properties['api.example.test query api_key'] = 'first-account';
    gas.use('New import', `${ORDERS}?api_key=${KEY}`, { button: 'NO' });
    expect(gas.dialogs.at(-1).message).toContain('Replace it?');
    expect(gas.properties).toEqual({ 'api.example.test query api_key': 'first-account' });
  });

  test('is never sent without encryption', () => {
    const gas = withMenu();
    gas.serve('http://plain.test', 401);
    expect(gas.use('New import', 'http://plain.test/orders')).toContain('only to an address that starts with https');
  });
});

describe.each([CANCEL, { button: 'CLOSE' }])('pressing %j', (stop) => {
  const ANSWERS = [ORDERS, KEY, 'X-Pass: KEY', 'Orders', 'daily 03:00'];

  test.each(range(ANSWERS.length))('at question %i of New import leaves nothing behind', (count) => {
    const gas = withMenu();
    gas.serve(
      ORDERS,
      needing(({ headers }) => headers['x-pass'] === KEY),
    );
    gas.use('New import', ...ANSWERS.slice(0, count), stop);
    expect(gas.dialogs).toHaveLength(count + 1);
    expect([gas.sheetNames(), gas.properties, gas.documentProperties]).toEqual([['Sheet1'], {}, {}]);
  });

  test.each([0, 1])('at question %i of Store an API key stores nothing', (count) => {
    const gas = withMenu();
    gas.use('Store an API key', ...ANSWERS.slice(0, count), stop);
    expect(gas.properties).toEqual({});
  });
});

test('a person who takes too long over a question leaves nothing behind', () => {
  const gas = withMenu();
  expect(() => gas.use('New import', ORDERS, 'Orders', { text: '', seconds: 400 })).toThrow('Exceeded maximum');
  expect(gas.sheetNames()).toEqual(['Sheet1']);
});

test('a wrong answer is asked for again, with the reason', () => {
  const gas = withMenu();
  gas.sheet('Mine', [['keep']]);
  gas.use('New import', 'my orders', 'api.example.test/orders', 'mine', 'API runs', 'New', 'nightly', '3pm');
  expect(gas.dialogs.map(({ message }) => message.slice(0, 22))).toEqual([
    'Paste the web address ',
    'That is not a web addr',
    'That works. What shoul',
    'There is already a tab',
    'There is already a tab',
    'When should it be brou',
    'Write it like "daily 0',
    'New: Done. 3 rows fetc',
  ]);
  expect(gas.jobs()).toMatchObject([{ URL: ORDERS, Schedule: 'daily 15:00' }]);
  expect(gas.sheet('Mine').values()).toEqual([['keep']]);
});

test.each(['API jobs', 'API runs'])("a tab of the person's own named %s is left alone", (name) => {
  const gas = withMenu();
  gas.sheet(name, [['Mine'], [1]]);
  expect(gas.use('New import')).toContain('If the tab is one of your own, rename it');
  expect(gas.sheet(name).values()).toEqual([['Mine'], [1]]);
});

test.each([
  [503, [], 'Nothing was imported'],
  [404, [{ button: 'NO' }], 'cannot be imported as it is'],
])('an address that answers %i makes no job', (status, answers, message) => {
  const gas = withMenu();
  gas.serve(API, status);
  expect(gas.use('New import', ORDERS, ...answers)).toContain(message);
  expect(gas.sheetNames()).toEqual(['Sheet1']);
});

test('an answer with two lists is imported once the person has named one', () => {
  const gas = withMenu();
  gas.serve(API, { json: { metals: records(2), currencies: records(3) } });
  expect(gas.use('New import', ORDERS, 'currencies', 'Rates', '')).toContain('Done. 3 rows');
  expect(gas.jobs()).toMatchObject([{ Sheet: 'Rates', items: 'currencies' }]);
});

test.each(['=1+1', '007', '2026-01-02', "'quoted", '+1'])('the name %s stays text in both tabs', (name) => {
  const gas = withMenu();
  expect(gas.use('New import', ORDERS, name, '')).toContain('Done');
  expect([gas.jobs()[0].Sheet, gas.runs()[0].Job]).toEqual([name, name]);
});

describe('what is missing is named', () => {
  test.each([false, MENU.replace('ApiMenu', 'FetchWithRetryCore')])('the library (%s)', (library) => {
    const gas = withMenu({ library });
    expect(gas.use('New import')).toContain("The library's file is missing");
    expect(() => gas.run('runApiJobs')).toThrow("The library's file is missing");
  });

  test.each(['script.scriptapp', 'script.external_request', 'spreadsheets.currentonly'])(
    'the permission %s',
    (scope) => {
      const gas = withMenu();
      gas.signIn('owner@example.test', { withheldScopes: [scope] });
      expect(() => gas.use(SWITCH)).toThrow('Authorization is required');
      expect(gas.dialogs.at(-1).message).toContain('A permission was not granted');
      expect(() => gas.run('runApiJobs')).toThrow('A permission was not granted');
    },
  );
});

test.each([false, true])('the menu opens with no permission, with the library loaded last: %s', (libraryLast) => {
  const [{ name, items }] = simulate({ files: [MENU], libraryLast }).open();
  expect([name, ...items.map(({ caption }) => caption)]).toEqual([
    'API',
    'New import',
    'Store an API key',
    'Run selected jobs',
    SWITCH,
  ]);
});

describe('an address as people paste it', () => {
  test.each([`GET ${ORDERS}`, `<${ORDERS}>`, `'${ORDERS}'`])('%s is imported', (typed) => {
    const gas = withMenu();
    expect(gas.use('New import', typed, '', '')).toContain('orders: Done');
    expect(gas.jobs()[0].URL).toBe(ORDERS);
  });

  test.each([
    [`${ORDERS} -H "X-Api-Key: ${KEY}"`, 'more than an address'],
    [`${ORDERS}?open=1 Authorization: Bearer ${KEY}`, 'more than an address'],
    [`curl ${ORDERS} --user ann:${KEY}`, 'more than an address'],
    [`${API}/shops/{shop_id}/orders`, 'in place of {shop_id}'],
  ])('%s is asked for again, and not sent', (typed, reason) => {
    const gas = withMenu();
    expect(gas.use('New import', typed, CANCEL)).toContain(reason);
    expect(gas.requests).toEqual([]);
  });

  test.each([`a=1&amp;api_key=${KEY}`, `100%=1&api_key=${KEY}`])('with the query %s gives its key', (query) => {
    const gas = withMenu();
    gas.use('Store an API key', `${ORDERS}?${query}`);
    expect(gas.properties).toEqual({ 'api.example.test query api_key': KEY });
  });

  test.each([
    ['YOUR_API_KEY', [{ button: 'YES' }]],
    ['KEY', []],
    ['', []],
  ])('with the stand-in "%s" for its key gets the real key there', (standIn, answers) => {
    const gas = withMenu();
    gas.serve(
      API,
      needing(({ url }) => url.includes(`?apikey=${KEY}`)),
    );
    expect(gas.use('New import', `${ORDERS}?apikey=${standIn}`, ...answers, KEY, '', '')).toContain('Done. 3 rows');
    expect(gas.jobs()[0].URL).toBe(ORDERS);
  });
});

test.each([
  [`Authorization: Bearer ${KEY}`, 'header Authorization', `Bearer ${KEY}`],
  [`X-Pass: ${KEY}`, 'header X-Pass', KEY],
  [`api_key=${KEY}`, 'query api_key', KEY],
])('a key that is pasted as %s goes where that says', (typed, place, value) => {
  const gas = withMenu();
  gas.serve(
    API,
    needing(({ headers, query }) => [headers.authorization, headers['x-pass'], query.api_key].includes(value)),
  );
  gas.use('Store an API key', ORDERS, typed);
  expect(gas.properties).toEqual({ [`api.example.test ${place}`]: value });
});

test.each([
  ['a 400', { status: 400, json: { error: 'missing key' } }],
  ['a 404', 404],
  ['an error in a 200', { json: { ok: false, error: 'not_authed' } }],
  ['a sign-in page', { body: '<html><body>Sign in</body></html>', headers: { 'content-type': 'text/html' } }],
])("the key's place is found for an API that refuses with %s", (_, refusal) => {
  const gas = withMenu();
  gas.serve(API, ({ headers }) => (headers['x-api-key'] === KEY ? { json: records(3) } : refusal));
  expect(gas.use('New import', ORDERS, { button: 'YES' }, KEY, '', '')).toContain('Done. 3 rows');
});

test('the question for a key quotes the refusal, and sends nobody to the settings page', () => {
  const gas = withMenu();
  gas.serve(API, { status: 403, json: { error: 'Not in your country' } });
  const question = gas.use('New import', ORDERS, CANCEL);
  expect(question).toContain('Not in your country');
  expect(question).not.toContain('Project Settings');
});

test.each(['basic', 'header authorization'])('a new key takes the place of one stored as "%s"', (place) => {
  const gas = withMenu();
  gas.serve(API, bearer(KEY));
  gas.properties[`api.example.test ${place}`] = 'ann:old-secret';
  gas.use('Store an API key', ORDERS, KEY, { button: 'YES' });
  expect(gas.properties).toEqual({ 'api.example.test header Authorization': `Bearer ${KEY}` });
});

test('a stored sign-in serves New import, with no question for a key', () => {
  const gas = withMenu();
  gas.serve(API, bearer('token-0123456789'));
  gas.serve(`${API}/token`, { json: { access_token: 'token-0123456789', expires_in: 3600 } });
  const signIn = { tokenUrl: `${API}/token`, clientId: 'id', clientSecret: KEY };
  gas.properties['api.example.test oauth2'] = JSON.stringify(signIn);
  expect(gas.use('New import', ORDERS, '', '')).toContain('Done. 3 rows');
});

test('a CSV file is imported, and its text stays text', () => {
  const gas = withMenu();
  gas.serve(API, { body: 'id,name\n1,=A1\n', headers: { 'content-type': 'text/csv' } });
  gas.use('New import', `${ORDERS}.csv`, '', '');
  expect(gas.sheet('orders').values()).toEqual(tableOf([{ id: 1, name: '=A1' }]));
});

test('a person whose answers used up the time is told how to run the new job', () => {
  const gas = withMenu();
  expect(gas.use('New import', ORDERS, '', { text: '', seconds: 310 })).toMatch(/Not run.*Run selected jobs/);
});

test('opening does not fail beside a tab of the person\'s own named "API jobs"', () => {
  const gas = withMenu();
  gas.sheet('API jobs', [['Mine']]);
  expect(() => gas.run('addApiMenu')).not.toThrow();
});

describe('an answer that is one record, and no list,', () => {
  const NOTICE = { json: { title: 'Welcome', text: 'Sign up to see your orders' } };

  test('is shown, and makes no job if it is not the data', () => {
    const gas = withMenu();
    gas.serve(API, NOTICE);
    gas.use('New import', ORDERS, { button: 'NO' }, { button: 'NO' });
    expect(gas.dialogs[1].message).toContain('Sign up to see your orders');
    expect(gas.sheetNames()).toEqual(['Sheet1']);
  });

  test('leads to the question for a key', () => {
    const gas = withMenu();
    gas.serve(API, ({ headers }) => (headers['x-pass'] === KEY ? { json: records(3) } : NOTICE));
    const answers = [{ button: 'NO' }, { button: 'YES' }, KEY, 'X-Pass: KEY'];
    expect(gas.use('New import', ORDERS, ...answers, '', '')).toContain('Done. 3 rows');
  });

  test('makes one row if it is the data', () => {
    const gas = withMenu();
    gas.serve(API, { json: { city: 'Oslo', degrees: 3 } });
    expect(gas.use('New import', ORDERS, { button: 'YES' }, '', '')).toContain('Done. 1 row');
  });

  test.each([[records(1)], [{ data: records(1) }], [[]]])('is not suspected in %j', (json) => {
    const gas = withMenu();
    gas.serve(API, { json });
    expect(gas.use('New import', ORDERS, '', '')).toContain('Done.');
  });
});

describe('a long value in the address that the API needs', () => {
  function guarded() {
    const gas = withMenu();
    gas.serve(
      API,
      needing(({ url }) => url.includes(KEY)),
    );
    return gas;
  }

  test('is stored, if the person says that it is a key', () => {
    const gas = guarded();
    const typed = `${ORDERS}?day=2026-01-05T09:00:00Z&c=${KEY}`;
    expect(gas.use('New import', typed, { button: 'YES' }, '', '')).toContain('Done. 3 rows');
    expect(gas.jobs()[0].URL).toBe(`${ORDERS}?day=2026-01-05T09:00:00Z`);
    expect(everythingVisible(gas)).not.toContain(KEY);
  });

  test('is refused, if it is a key in the path', () => {
    const gas = guarded();
    expect(gas.use('New import', `${API}/v6/${KEY}/rates`, { button: 'YES' })).toContain('would show in a cell');
    expect(gas.sheetNames()).toEqual(['Sheet1']);
  });

  test('stays, if it is no key', () => {
    const gas = guarded();
    gas.use('New import', `${API}/shops/${KEY}/orders`, { button: 'NO' }, '', '');
    expect(gas.jobs()[0].URL).toBe(`${API}/shops/${KEY}/orders`);
  });
});
