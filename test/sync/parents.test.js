const { API, range, thrownBy } = require('../support');
const { DAY, killAtEachCall, recordWrites, runToEnd, sourcing } = require('./support/sources');

const KEY = 'k3y-0f-the-4ccount';
const JOB = { parents: `${API}/projects`, url: `${API}/projects/{id}/tasks`, columns: 'id, ^.name as Project' };
const projectsOf = (count) => range(count).map((id) => ({ id, name: `P${id}` }));
const tasksOf = (id, count = 3) => range(count).map((task) => ({ id: `${id}-${task}` }));
const rowsOf = (projects) => projects.flatMap(({ id, name }) => tasksOf(id).map((task) => [task.id, name]));

/** Both listings come in pages, whose envelope has a name of its own. `tasks` may give a status instead. */
const api =
  (projects, tasks = (id) => tasksOf(id), { size = 100, latencyMs } = {}) =>
  (request) => {
    const [, , id] = request.path.split('/');
    const list = id === undefined ? projects : tasks(decodeURIComponent(id), request);
    if (!Array.isArray(list)) return list;
    const from = Number(request.query.after ?? 0);
    const next = from + size < list.length ? `${API}${request.path}?after=${from + size}` : null;
    return { json: { name: 'a page', data: list.slice(from, from + size), next }, latencyMs };
  };

test("each parent's children are rows, in the order of the parents, and ^ is the parent", () => {
  const gas = sourcing(api(projectsOf(5), undefined, { size: 2 }));
  expect(gas.sync(JOB)).toMatchObject({ state: 'complete', rows: 15, warnings: [] });
  expect(gas.data.values()).toEqual([['id', 'Project'], ...rowsOf(projectsOf(5))]);
});

test('^ leads past a list inside the children first, and reaches nested and dotted keys', () => {
  const gas = sourcing(
    api([{ id: 1, owner: { name: 'Ada' }, '@odata.id': 'x' }], () => [{ id: 7, lines: [{ n: 1 }] }]),
  );
  gas.sync({ ...JOB, items: 'data[*].lines[*]', columns: 'n, ^.id, ^.^.owner.name, ^.^.@odata.id' });
  expect(gas.rows()).toEqual([[1, 7, 'Ada', 'x']]);
});

test('parents take items, paging and map of their own, and may be plain values', () => {
  const gas = sourcing(api([1, 2, 3], undefined, { size: 2 }));
  const parents = { url: JOB.parents, items: 'data', paging: { nextUrl: 'next' }, map: (id) => id !== 2 && id };
  gas.sync({ parents, url: `${API}/projects/{value}/tasks`, columns: '^.value, id', maxPages: 1 });
  expect(gas.rows().map(String)).toEqual(['1,1-0', '1,1-1', '3,3-0', '3,3-1']);
});

test('an idle run fetches no parents', () => {
  const gas = sourcing(api(projectsOf(2)));
  gas.sync({ ...JOB, everySeconds: DAY });
  gas.advance(600);
  expect(gas.sync({ ...JOB, everySeconds: DAY }).state).toBe('fresh');
  expect(gas.requests).toHaveLength(3);
});

test('a paused sync goes on without reading a page again', () => {
  const gas = sourcing(api(projectsOf(5), undefined, { size: 2, latencyMs: 40_000 }));
  expect(runToEnd(gas, { ...JOB, deadlineSeconds: 100, concurrency: 2 }).length).toBeGreaterThan(3);
  expect(gas.rows()).toEqual(rowsOf(projectsOf(5)));
  expect(gas.paths().filter((path) => !path.includes('tasks'))).toEqual(
    ['', '?after=2', '?after=4'].map((end) => `/projects${end}`),
  );
});

test('a kill at each service call in turn loses and repeats no row', () => {
  const begin = (options) => ({
    gas: sourcing(api(projectsOf(3), undefined, { size: 2, latencyMs: 25_000 }), options),
    job: { ...JOB, mode: 'append', everySeconds: DAY, deadlineSeconds: 70 },
  });
  const check = (gas, target) => expect([target, gas.rows()]).toEqual([target, rowsOf(projectsOf(3))]);
  expect(killAtEachCall(begin, check)).toBeGreaterThan(40);
});

test.each([404, 410])("a child's %d is no records, with a warning", (status) => {
  const gas = sourcing(api(projectsOf(3), (id) => (id === '1' ? status : tasksOf(id))));
  expect(gas.sync(JOB).warnings).toEqual([expect.stringMatching(/404 or 410 have no records: 1, with id 1\./)]);
  expect(gas.rows()).toEqual(rowsOf(projectsOf(3).filter(({ id }) => id !== 1)));
});

test("a 404 of a child's later page, or of the parents, is a failure", () => {
  const tasks = (id, { query }) => (query.after ? 404 : tasksOf(id));
  expect(() => sourcing(api(projectsOf(1), tasks, { size: 2 })).sync(JOB)).toThrow(/404.*parent with id 0/s);
  expect(() => sourcing(404).sync(JOB)).toThrow(/404.*This was the list of parents/s);
});

test.each([
  ['every child is a 404', api(projectsOf(2), () => 404), /all 2 parents answered 404/],
  ['the parents are no list', { json: {} }, /holds no list/],
  ['a child that had rows is no list', api(projectsOf(2), () => ({ json: {} })), /holds no list/],
])('the rows stay if %s, and a later run goes on', (_, answer, message) => {
  const gas = sourcing(api(projectsOf(2)));
  gas.sync(JOB);
  gas.serve(API, answer);
  expect(() => gas.sync(JOB)).toThrow(message);
  expect(gas.rows()).toEqual(rowsOf(projectsOf(2)));
  gas.serve(
    API,
    api(projectsOf(2), (id) => tasksOf(id, 1)),
  );
  gas.sync(JOB);
  expect(gas.rows()).toHaveLength(2);
});

test('another failure names the parent, and holds the sync only while that parent is listed', () => {
  const tasks = (id) => (id === '2' ? 403 : tasksOf(id));
  const gas = sourcing(api(projectsOf(3), tasks));
  expect(() => gas.sync(JOB)).toThrow(/403.*This was the parent with id 2\./s);
  gas.serve(API, api(projectsOf(2), tasks));
  gas.advance(3700);
  expect(() => gas.sync(JOB)).toThrow('403');
  expect(gas.sync(JOB).state).toBe('complete');
  expect(gas.rows()).toEqual(rowsOf(projectsOf(2)));
});

test('ids that repeat under two parents stop the sync, and the key that it offers works', () => {
  const gas = sourcing(api(projectsOf(2), () => [{ id: 1 }]));
  expect(() => gas.sync(JOB)).toThrow('Add "^.id as Parent" to "columns", and pass key: ["Parent", "id"].');
  gas.sync({ ...JOB, columns: `${JOB.columns}, ^.id as Parent`, key: ['Parent', 'id'] });
  expect(gas.rows().map(String)).toEqual(['1,P0,0', '1,P1,1']);
});

test('children that may be short share one warning', () => {
  const gas = sourcing(({ path }) => ({ json: path === '/projects' ? projectsOf(3) : tasksOf(path, 10) }));
  expect(gas.sync(JOB).warnings).toEqual([
    expect.stringMatching(/^The parent with id \d, and 2 more: .* may be short/),
  ]);
});

test('a parent that is listed twice is read once', () => {
  const gas = sourcing(api([...projectsOf(2), ...projectsOf(2)]));
  gas.sync({ ...JOB, key: false });
  expect(gas.rows()).toEqual(rowsOf(projectsOf(2)));
});

describe("a parent's value", () => {
  test('stays text in the URL', () => {
    const gas = sourcing(api([{ id: 'a/b?c=d#e &{id}$&', name: 'P' }], () => []));
    gas.sync({ ...JOB, url: `${JOB.url}?of={id}` });
    const text = encodeURIComponent('a/b?c=d#e &{id}$&');
    expect(gas.paths()[1]).toBe(`/projects/${text}/tasks?of=${text}`);
  });

  test('keeps its spelling in a CSV file', () => {
    const csv = { body: 'id,name\n1.10,P\n007,Q\n', headers: { 'Content-Type': 'text/csv' } };
    const gas = sourcing(({ path }) => (path === '/projects' ? csv : { json: [] }));
    gas.sync(JOB);
    expect(gas.paths().slice(1).sort()).toEqual(['/projects/007/tasks', '/projects/1.10/tasks']);
  });

  test('leaves the parent out if it is blank, with a warning', () => {
    const gas = sourcing(api([{ id: null, name: 'none' }, ...projectsOf(1)]));
    expect(gas.sync(JOB).warnings).toEqual(['Parents with no id were left out: 1.']);
  });

  test.each([
    ['is missing in every parent', { gid: 1 }, /no parent has id, .* gid/],
    ['is an object', { id: { n: 1 } }, /has an object there/],
    ['would climb the path', { id: '..' }, /only dots/],
  ])('stops the sync if it %s', (_, parent, message) => {
    const gas = sourcing(api([parent]));
    expect(() => gas.sync(JOB)).toThrow(message);
    expect(gas.requests).toHaveLength(1);
  });
});

describe('with since', () => {
  const at = (day) => `2025-01-0${day}T00:00:01Z`;
  const job = { ...JOB, since: { param: 'since', from: 'at' } };
  const asked = (gas, count) =>
    gas.requests
      .slice(-count)
      .sort((a, b) => a.path.localeCompare(b.path))
      .map(({ query }) => query.since);

  test('each parent has a mark, and a new or renamed one is read whole', () => {
    const projects = projectsOf(3);
    const gas = sourcing(api(projects, (id, { query }) => (query.since ? [] : [{ id, at: at(Number(id) + 1) }])));
    gas.sync(job);
    projects.push({ id: 3, name: 'P3' });
    projects[2].name = 'renamed';
    gas.sync(job);
    expect(asked(gas, 5)).toEqual([undefined, '2025-01-01T00:00:00Z', '2025-01-02T00:00:00Z', undefined, undefined]);
    expect(gas.rows().map(([, name]) => name)).toEqual(['P0', 'P1', 'renamed', 'P3']);
  });

  test("from may be the parent's field", () => {
    const gas = sourcing(api([{ id: 0, name: 'P0', at: at(4) }]));
    for (const _ of range(2)) gas.sync({ ...JOB, since: { param: 'since', from: '^.at' } });
    expect(asked(gas, 2)).toEqual([undefined, '2025-01-04T00:00:00Z']);
  });
});

describe('API keys', () => {
  test("the parents get the job's keys, and none of its other query", () => {
    const gas = sourcing(api(projectsOf(1)));
    gas.sync({ ...JOB, headers: { Authorization: KEY }, query: { api_key: KEY, status: 'open' } });
    expect(gas.requests.map(({ query }) => query)).toEqual([{ api_key: KEY }, { api_key: KEY, status: 'open' }]);
    expect(gas.requests[0].headers.authorization).toBe(KEY);
  });

  test('parents on another host get none', () => {
    const gas = sourcing(api([]));
    gas.serve('https://files.example.test', { json: projectsOf(1) });
    const keys = { headers: { 'X-Api-Key': KEY }, query: { api_key: KEY }, auth: { user: 'me', password: KEY } };
    gas.sync({ ...JOB, ...keys, parents: 'https://files.example.test/projects' });
    expect(JSON.stringify([gas.requests[0].url, gas.requests[0].headers])).not.toMatch(/k3y|Basic/);
  });

  test('no key, and no field that the job does not name, is written to any sheet', () => {
    const projects = projectsOf(3).map(({ id }) => ({
      id,
      name: `${KEY} 0ther-k3y-4b2c`,
      hook: { secret: 'unnamed' },
    }));
    const gas = sourcing(api(projects, (id) => [{ id: `${id} 0ther-k3y-4b2c` }], { latencyMs: 30_000 }));
    const written = recordWrites(gas);
    gas.sync({ ...JOB, parents: `${JOB.parents}?api_key=0ther-k3y-4b2c`, url: `${JOB.url}?api_key=${KEY}` });
    expect(written()).toContain('parents');
    expect(written()).not.toMatch(/k3y|unnamed/);
  });

  test("a parent's value that is a key stops the sync", () => {
    const gas = sourcing(api([{ id: KEY }]));
    expect(() => gas.sync({ ...JOB, headers: { 'X-Api-Key': KEY } })).toThrow("a parent's id holds an API key");
  });
});

test.each([
  [{ url: `${API}/tasks` }, 'must name a field of the parent'],
  [{ url: 'https://{host}/tasks' }, 'must come after the host'],
  [{ url: '{tasks_url}' }, 'must come after the host'],
  [{ url: `${JOB.url}?access_token={token}` }, 'cannot stand for an API key'],
  [{ url: [JOB.url, `${JOB.url}/done`] }, 'one URL when there are "parents"'],
  [{ url: `${API}/{a[}` }, 'cannot be read'],
  [{ parents: [{ id: 1 }] }, '"parents" must be a URL, or'],
  [{ parents: 'projects' }, 'The URL is empty or incomplete'],
  [{ parents: { items: 'data' } }, '"parents.url" must be text'],
  [{ parents: { url: JOB.parents, paging: 'pages' } }, '"parents.paging" must be'],
  [{ parents: { url: JOB.parents, item: 'data' } }, 'parents.item'],
])('%j is refused before anything is sent', (change, message) => {
  const gas = sourcing();
  expect(thrownBy(() => gas.sync({ ...JOB, ...change })).message).toContain(message);
  expect(gas.requests).toEqual([]);
});

test.each([
  ['in a path, with no parents', { url: 'https://api.example.test/projects/{id}/tasks' }, 'pass "parents"'],
  [
    'in the query',
    { parents: 'https://api.example.test/projects', url: 'https://api.example.test/{id}', query: { q: '{name}' } },
    'Move {name} there',
  ],
])('a field %s is refused rather than sent with its braces', (_, job, message) => {
  const gas = sourcing();
  expect(() => gas.sync(job)).toThrow(message);
  expect(gas.requests).toEqual([]);
});

test.each([
  ['the same account asks each parent only for its changes', 'ann-key-0002', 2],
  ['another account reads each parent whole', 'bob-key-0001', 4],
])('with since, a new key of %s', (_, key, requests) => {
  const gas = sourcing(({ path, headers, query: { since = '' } }) => {
    const [owner, parent] = [headers['x-api-key'].slice(0, 3), path.split('/')[2]];
    const task = { id: `${parent}-1`, owner, at: owner === 'ann' ? '2025-06-01T00:00:00Z' : '2025-01-01T00:00:00Z' };
    return { json: parent ? [task].filter(({ at }) => at >= since) : [{ id: 1 }, { id: 2 }] };
  });
  const job = { ...JOB, columns: 'id, owner', since: { param: 'since', from: 'at' } };
  gas.sync({ ...job, headers: { 'X-Api-Key': 'ann-key-0001' } });
  const before = gas.requests.length;
  gas.sync({ ...job, headers: { 'X-Api-Key': key } });
  expect(
    gas
      .paths()
      .slice(before)
      .filter((path) => path.includes('tasks')),
  ).toHaveLength(requests);
  expect(gas.rows().map(([, owner]) => owner)).toEqual([key.slice(0, 3), key.slice(0, 3)]);
});
