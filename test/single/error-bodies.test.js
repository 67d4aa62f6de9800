const { URL, serving, thrownBy, whole } = require('../support');

test.each([
  [{ retCode: 10001, retMsg: 'params error', result: { list: [] }, time: 1 }, 'result.list', 'params error'],
  [{ code: '51001', msg: 'Instrument ID does not exist', data: [] }, 'data', '51001'],
  [{ errno: 110, data: [] }, 'data', '110'],
  [{ response_code: 5, results: [] }, 'results', 'response_code'],
  [{ status: false, message: 'Nope', data: [] }, 'data', 'Nope'],
  [{ status: 'pending', data: [] }, 'data', 'pending'],
  [{ id: 'request-1', status: 'error', message: 'boom', data: [] }, 'data', 'boom'],
  [{ message: 'Your session has expired', data: [] }, 'data', 'expired'],
  [{ error: { code: 0, message: 'Unknown failure' }, data: [] }, 'data', 'Unknown failure'],
  [{ chart: { result: null, error: { code: 'Not Found' } } }, 'chart.result', 'Not Found'],
  [{ API: { Results: { Error: { Text: 'bad' }, Data: [] } } }, 'API.Results.Data', 'bad'],
  [{ message: { header: { status_code: 401 }, body: [] } }, 'message.body', '401'],
  [{ timed_out: true, hits: { hits: [] } }, 'hits.hits', 'timed_out'],
  [{ remark: 'runtime error: Query timed out', elements: [], version: 0.6 }, 'elements', 'timed out'],
  [{ status: '0', message: 'NOTOK', result: 'Invalid API Key' }, 'result', 'Invalid API Key'],
  [{ Information: 'The demo API key is for demo purposes only.' }, '', 'demo purposes'],
  [{ status: { message: 'the hourly limit of 1000 credits has been exceeded', value: 19 } }, '', 'hourly limit'],
  [{ ok: false }, '', 'false'],
  [{ error: 'boom', data: false }, 'data', 'boom'],
  [{ errors: [{ message: 'boom' }] }, 'data', 'boom'],
  [{ error: 'boom', count: 0, page: 1 }, '', 'boom'],
  [[{ message: [{ id: '120', key: 'Invalid value' }] }], '', 'Invalid value'],
])('%j with the path "%s" is a failure', (json, path, quote) => {
  const { message } = thrownBy(() => whole.serving({ json }).cell('FETCHJSON', URL, path));
  expect(message).toContain('reports an error');
  expect(message).toContain(quote);
});

test.each([
  { errorCode: '0', errorMessage: 'Successful' },
  { ErrorCode: 1, Message: 'Ok' },
  { error: { code: 'ok', message: '', log_id: '2022abc' } },
  { error: { code: 200, message: 'Request was successful' } },
  { errors: [null] },
  { success: true, error: 'No records found' },
  { status: 'ok', message: 'Rate limit: 100 requests per minute' },
  { status: '0', message: 'No transactions found' },
  { message: 'No failed payments' },
  { code: '200000' },
  { code: 1000, message: 'Done' },
  { code: 3000, message: 'Request processed successfully' },
  { filter: { status: 'failed', tags: [] } },
  { stats: { errors: 3 } },
])('an empty list beside %j is the truth', (envelope) => {
  expect(whole.serving({ json: { ...envelope, data: [] } }).cell('FETCHJSON', URL, 'data')).toBe('');
});

test.each([
  [{ ok: false }, 'ok', false],
  [{ status: 'failed' }, 'status', 'failed'],
  [{ status: 'pending', result: null }, 'status', 'pending'],
  [{ errors: [{ id: 1, message: 'out of memory' }] }, 'errors[0].id', 1],
  [{ errors: 3 }, 'errors', 3],
  [{ valid: false, errors: ['bad postcode'] }, 'valid', false],
  [{ is_valid: false, errors: ['bad postcode'] }, 'errors[0]', 'bad postcode'],
  [{ name: 'build 7', status: 'failed', notes: null }, 'notes', ''],
  [{ code: 1001, message: 'Delivered' }, 'message', 'Delivered'],
  [{ message: 'A rate limit caps calls' }, 'message', 'A rate limit caps calls'],
  [{ response: { error: 'one shard is slow', docs: [7] } }, 'response.docs[0]', 7],
])('%j with the path "%s" is data', (json, path, value) => {
  expect(whole.serving({ json }).cell('FETCHJSON', URL, path)).toBe(value);
});

test.each([
  { data: { order: { total: null } }, errors: [{ message: 'no' }] },
  { retCode: 10006, retMsg: 'Too many visits!', result: {}, time: 1 },
])('a plain call does not cache %j', (json) => {
  const gas = serving({ json });
  expect([1, 2].map(() => gas.fetch(URL, { cache: 60 }).source)).toEqual(['network', 'network']);
});

test.each([
  ['Rate limit: 25 requests per day', 1],
  ['Your monthly rate limit is used up', 1],
  ['Rate limit: 5 requests per minute and 500 per day', 2],
])('"%s" under status 200 costs %i requests', (error, requests) => {
  const gas = whole.serving({ json: { error } }, { json: { price: 7 } });
  gas.together([{ call: 'FETCHJSON', args: [URL, 'price'] }]);
  expect(gas.requests).toHaveLength(requests);
});
