const { thrownBy } = require('../support');
const { pasted } = require('./support');

const API = 'https://shop.example.com/graphql';
const PRODUCTS = [{ id: 1 }, { id: 2 }];
const errors = [{ message: 'Throttled', extensions: { code: 'THROTTLED' } }];
const throttled = (restoreRate) => ({
  json: {
    errors,
    extensions: { cost: { requestedQueryCost: 500, throttleStatus: { currentlyAvailable: 100, restoreRate } } },
  },
});

function products({ json: { variables }, headers }) {
  if (headers.authorization !== 'Bearer shop-key') return 401;
  const id = Number(variables.after ?? 0) + 1;
  return { json: { data: { products: { nodes: [{ id }], pageInfo: { hasNextPage: id < 2, endCursor: `${id}` } } } } };
}

function shop(...answers) {
  const gas = pasted('graphql-throttle.js', { GRAPHQL_API_KEY: 'shop-key' });
  gas.serve(API, ...answers);
  return gas;
}

const mutate = (gas) => gas.run((scope) => scope.createGraphqlClient_().fetch(API, { json: { query: 'mutation' } }));

test('a throttled page is asked for again once its cost is restored', () => {
  const gas = shop(products, throttled(50), products);
  expect(gas.run('listProducts')).toEqual(PRODUCTS);
  expect(gas.requests.map(({ json }) => json.variables.after)).toEqual([undefined, '1', '1']);
  const waited = gas.requests[2].now - gas.requests[1].now;
  expect(waited).toBeGreaterThanOrEqual(8000);
  expect(waited).toBeLessThan(12_000);
});

test.each([
  ['throttling without figures', { json: { errors } }],
  ['throttling with a rate of 0', throttled(0)],
  ['an HTML 502', { status: 502, body: '<h1>Bad gateway</h1>' }],
  ['a 500 with errors', { status: 500, json: { errors: [{ message: 'Internal' }] } }],
])('%s is retried', (_, answer) => {
  expect(shop(answer, products).run('listProducts')).toEqual(PRODUCTS);
});

test.each([
  [{ json: { errors: [{ message: 'No such field' }] } }, 'No such field'],
  [{ json: { errors: 'Not allowed' } }, 'Not allowed'],
  [{ json: { errors: [null] } }, 'check rejected'],
  [{ body: '<h1>Sign in</h1>' }, 'not JSON'],
])('%j fails at once and says why', (answer, words) => {
  const error = thrownBy(() => shop(answer, products).run('listProducts'));
  expect(error).toMatchObject({ kind: 'invalid-response', attempts: 1, message: expect.stringContaining(words) });
});

test('a mutation is repeated after throttling, but not when it may have run', () => {
  expect(mutate(shop(throttled(50), { json: { data: {} } })).attempts).toBe(2);
  for (const answer of [502, { json: { data: { first: {} }, errors } }]) {
    expect(thrownBy(() => mutate(shop(answer)))).toMatchObject({ attempts: 1, maybeApplied: true });
  }
});
