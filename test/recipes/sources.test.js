// The recipes for a sync's sources, and the samples of their page. The servers are model-written.
const { range, simulate } = require('../support');
const { samplesIn, sectionsOf } = require('../support/markdown.js');
const { KEY } = require('./vendors.js');

const RECIPES = sectionsOf('docs/recipes.md');
const [HOUR, DAY] = [3600, 86_400];

/** Does what the page says: sets the script property, adds the sheet, and pastes the section's last script. */
function follow(text, server) {
  const script = samplesIn(text, 'js').at(-1);
  const gas = simulate({ files: [{ source: script }] });
  const [, property, value] = text.match(/Script property: `(.*?)`, with the value `(.*?)`/) ?? [];
  if (property) gas.properties[property] = value.replace('YOUR_KEY', KEY);
  for (const origin of new Set(script.match(/https:\/\/[^/]+/g))) gas.serve(origin, server);
  const sheet = gas.sheet(script.match(/getSheetByName\('(\w+)'\)/)[1]);
  function rowsAfter(seconds) {
    gas.advance(seconds);
    gas.run(script.match(/^function (\w+)/)[1]);
    return sheet.values().slice(1);
  }
  return { gas, rowsAfter };
}

test('Stripe: a new refund and a later status arrive, and old refunds are not fetched again', () => {
  const refunds = [];
  const { gas, rowsAfter } = follow(RECIPES.Stripe, ({ headers, path, query }) => {
    const { limit, starting_after: after, 'created[gte]': from = 0, ...unknown } = query;
    if (headers.authorization !== `Bearer ${KEY}`) return 401;
    if (path !== '/v1/refunds' || Object.keys(unknown).length > 0 || !/^\d+$/.test(from)) return 400;
    const matching = refunds.filter(({ created }) => created >= from);
    const start = matching.findIndex(({ id }) => id === after) + 1;
    const end = start + Number(limit);
    return { json: { object: 'list', has_more: end < matching.length, data: matching.slice(start, end) } };
  });
  const refund = (age) => {
    const created = Math.floor(gas.now / 1000) - age * DAY;
    return { id: `re_${age}`, created, charge: `ch_${age}`, status: 'succeeded', amount: 500 };
  };
  refunds.push(...range(250).map((age) => refund(age + 1)));
  expect(rowsAfter(0)).toHaveLength(250);

  refunds[20].status = 'failed';
  refunds.unshift(refund(0));
  const rows = rowsAfter(HOUR);
  expect(rows).toHaveLength(251);
  expect(rows.filter((row) => row[3] === 'failed').map(([id]) => id)).toEqual(['re_21']);
  expect(gas.requests).toHaveLength(3 + 1);
});

test('Asana: every task has a row for each of its projects', () => {
  const projects = range(3).map((n) => ({ gid: `120${n}`, name: `Project ${n}`, resource_type: 'project' }));
  const tasksOf = (gid) =>
    range([150, 0, 2][gid - 1200]).map((n) => ({ gid: `77${n}`, name: `Task ${n}`, completed: n === 1, due_on: null }));
  const { gas, rowsAfter } = follow(RECIPES.Asana, ({ headers, path, query }) => {
    if (headers.authorization !== `Bearer ${KEY}`) return 401;
    if (query.offset && !query.offset.startsWith('eyJ')) return 400;
    const list = path.endsWith('/projects') ? projects : tasksOf(query.project);
    const start = Number(query.offset?.slice(3) ?? 0);
    const end = start + Number(query.limit);
    const next = `${path}?${new URLSearchParams({ ...query, offset: `eyJ${end}` })}`;
    const nextPage = { offset: `eyJ${end}`, path: next.replace('/api/1.0', ''), uri: `https://app.asana.com${next}` };
    return { json: { data: list.slice(start, end), next_page: end < list.length ? nextPage : null } };
  });
  const expected = projects.flatMap(({ gid, name }) =>
    tasksOf(gid).map((task) => [gid, task.gid, name, task.name, task.completed, '']),
  );
  expect(rowsAfter(0)).toEqual(expected);
  expect(rowsAfter(600)).toEqual(expected);
  expect(gas.requests).toHaveLength(1 + 4);
});

test('Zoom: a year comes a month at a time, and a recording that is listed late comes too', () => {
  const meeting = (uuid, time) => ({
    uuid,
    id: 85,
    topic: 'Weekly',
    start_time: new Date(time).toISOString().replace('.000', ''),
    duration: 30,
    recording_files: [{ id: 'a' }, { id: 'b' }],
  });
  const meetings = range(52).map((week) => meeting(`m${week}==`, Date.UTC(2025, 0, 7 + week * 7, 15)));
  const { gas, rowsAfter } = follow(RECIPES.Zoom, ({ headers, path, query: { from, to }, body }) => {
    if (path === '/oauth/token') {
      const isClient = headers.authorization === `Basic ${btoa(`YOUR_CLIENT_ID:${KEY}`)}`;
      const form = new URLSearchParams(body);
      if (!isClient || form.get('grant_type') !== 'account_credentials' || !form.get('account_id')) return 400;
      return { json: { access_token: 'z00m-t0ken', token_type: 'bearer', expires_in: 3599 } };
    }
    if (headers.authorization !== 'Bearer z00m-t0ken') return 401;
    const monthLater = new Date(from);
    monthLater.setUTCMonth(monthLater.getUTCMonth() + 1);
    if (!(new Date(to) <= monthLater)) return 400;
    const found = meetings.filter(({ start_time: time }) => time.slice(0, 10) >= from && time.slice(0, 10) <= to);
    return {
      json: {
        from,
        to,
        page_count: 1,
        page_size: 300,
        total_records: found.length,
        next_page_token: '',
        meetings: found,
      },
    };
  });
  const rowOf = ({ uuid, start_time: time }) => [uuid, new Date(time), 'Weekly', 30];
  expect(rowsAfter(0)).toEqual(meetings.map(rowOf));

  meetings.push(meeting('late==', Date.UTC(2025, 11, 29)));
  const before = gas.requests.length;
  expect(rowsAfter(HOUR)).toEqual(meetings.map(rowOf));
  expect(gas.requests.slice(before).filter(({ query }) => query.from)).toHaveLength(1);
});

test.each([
  ['takes 20 minutes is ordered once', 1],
  ['fails is ordered again', 2],
])('Qualtrics: an export that %s', (_, expectedOrders) => {
  const recordedDate = '2026-01-02T03:04:05.000Z';
  const responses = range(3).map((n) => ({
    responseId: `R_${n}`,
    values: { recordedDate, QID1: n },
    labels: { QID1: `Choice ${n}` },
    displayedFields: ['QID1'],
  }));
  const zip = simulate().run(({ Utilities }) =>
    Utilities.zip([Utilities.newBlob(JSON.stringify({ responses }), 'application/json', 'Survey.json')]).getBytes(),
  );
  const orders = [];
  const { rowsAfter } = follow(RECIPES.Qualtrics, ({ headers, path, json, now }) => {
    if (headers['x-api-token'] !== KEY) return 401;
    if (json) return { json: { result: { progressId: `ES_${orders.push(now)}`, status: 'inProgress' } } };
    if (path.endsWith('/f1le/file')) return { body: Buffer.from(zip), headers: { 'Content-Type': 'application/zip' } };
    const number = Number(path.split('/ES_')[1]);
    if (number < expectedOrders) return { json: { result: { status: 'failed' } } };
    const isReady = now - orders[number - 1] >= 1_200_000;
    return { json: { result: isReady ? { status: 'complete', fileId: 'f1le' } : { status: 'inProgress' } } };
  });
  expect(rowsAfter(0)).toEqual([]);
  const tables = range(3).map(() => rowsAfter(600));
  expect(tables.at(-1)).toEqual(range(3).map((n) => [`R_${n}`, new Date(recordedDate), `Choice ${n}`]));
  expect(orders).toHaveLength(expectedOrders);
});

const ANSWERS = {
  '/tickets': [{ id: 1, updated_at: '2026-01-02T03:04:05Z' }],
  '/visits': [{ day: '2025-06-01', visits: 7 }],
  '/projects': [{ id: 4, name: 'Roof' }],
  '/projects/4/tasks': [{ id: 1, title: 'Tiles' }],
  '/reports': { id: 9 },
  '/reports/9': { ready: true },
  '/reports/9/file': [{ id: 1, total: 5 }],
};

test.each([
  ['Only what changed', [1, '2026-01-02T03:04:05Z']],
  ['Date windows', ['2025-06-01', 7]],
  ['Parents', [1, 'Tiles', 'Roof']],
  ['A step of your own', [1, 5]],
])('the sample under "%s" gives its row', (heading, row) => {
  const { rowsAfter } = follow(sectionsOf('docs/sources.md')[heading], ({ path }) => ({ json: ANSWERS[path] }));
  expect(rowsAfter(0)).toEqual([row]);
});
