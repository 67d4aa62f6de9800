const { range, thrownBy } = require('../support');
const { afterFaultAtEachCall, pasted } = require('./support');

const promptOf = ({ json }) => json.messages[0].content;
const says = (content, ending = 'stop') => ({ json: { choices: [{ message: { content }, finish_reason: ending }] } });
const answers = (request) => says(`re ${promptOf(request)}`);
const answered = (prompts) => prompts.map((prompt) => [prompt, `re ${prompt}`, '']);

function prompted(prompts, ...responses) {
  const gas = pasted('model-per-row.js', { MODEL_API_KEY: 'model-key' });
  gas.serve('https://models.example.com/', ...responses);
  const sheet = gas.sheet('Prompts', [['Prompt', 'Answer', 'Problem'], ...prompts.map((row) => [row].flat())]);
  return Object.assign(gas, { rows: () => sheet.values().slice(1), asked: () => gas.requests.map(promptOf) });
}

test('asks only about rows with a prompt and no answer', () => {
  const gas = prompted(['a', '', ' ', ['b', 0], 0], answers);
  gas.run('answerPrompts');
  gas.run('answerPrompts');
  expect(gas.asked()).toEqual(['a', '0']);
  expect(gas.requests[0].headers.authorization).toBe('Bearer model-key');
  expect(gas.rows().map(([, answer]) => answer)).toEqual(['re a', '', '', 0, 're 0']);
});

test('answers stay text', () => {
  const texts = ['=IMPORTXML("x")', '007', '1/2', 'TRUE', "'tis", '- item'];
  const gas = prompted(range(texts.length), (request) => says(texts[promptOf(request)]));
  gas.run('answerPrompts');
  expect(gas.rows().map(([, answer]) => answer)).toEqual(texts);
});

test('stops before the time limit, and later runs ask each row once', () => {
  const prompts = range(20).map((index) => `p${index}`);
  const gas = prompted(prompts, (request) => ({ ...answers(request), latencyMs: 30_000 }));
  gas.run('answerPrompts');
  expect(gas.requests.length).toBeLessThan(15);
  for (const _ of range(3)) gas.run('answerPrompts');
  expect([gas.asked(), gas.rows()]).toEqual([prompts, answered(prompts)]);
});

test('a kill at any call costs one request at most', () => {
  const setUp = () => prompted(['a', 'b'], answers);
  afterFaultAtEachCall(setUp, 'answerPrompts', 'kill-after', (gas) => {
    gas.run('answerPrompts');
    expect(gas.rows()).toEqual(answered(['a', 'b']));
    expect(gas.requests.length).toBeLessThanOrEqual(3);
  });
});

test('runs that overlap ask each row once', () => {
  const gas = prompted(['a', 'b'], answers);
  gas.together(Array(2).fill({ call: 'answerPrompts', as: 'trigger' }));
  expect([gas.asked(), gas.rows()]).toEqual([['a', 'b'], answered(['a', 'b'])]);
});

test('rows that move during a call never get the wrong answer', () => {
  const swapRows = (request) => {
    gas.sheet('Prompts', [[], ['b'], ['a']]);
    return answers(request);
  };
  const gas = prompted(['a', 'b'], swapRows, answers);
  gas.run('answerPrompts');
  gas.run('answerPrompts');
  expect(gas.rows()).toEqual(answered(['b', 'a']));
});

test('refused, empty and cut answers are noted and not paid for again', () => {
  const refused = { status: 400, json: { error: 'Too long' } };
  const gas = prompted(range(5), refused, says(null), { json: {} }, says('half', 'length'), says('x'.repeat(60_000)));
  gas.run('answerPrompts');
  gas.run('answerPrompts');
  expect(gas.rows().map(([, answer, problem]) => [answer.length, problem])).toEqual([
    [0, expect.stringContaining('Too long')],
    [0, 'The model gave no text.'],
    [0, 'The model gave no text.'],
    [4, 'The answer is cut short.'],
    [49_999, 'The answer is cut short.'],
  ]);
  expect(gas.requests).toHaveLength(5);
});

test.each([
  ['a bad key', 401, 'http'],
  ['spent credit', { status: 429, json: { error: { code: 'insufficient_quota' } } }, 'quota'],
  ['a long rate limit', { status: 429, headers: { 'Retry-After': '3600' } }, 'rate-limit'],
])('%s ends the run and leaves the rows open', (_, failure, kind) => {
  const gas = prompted(['a', 'b'], failure, answers);
  expect(thrownBy(() => gas.run('answerPrompts')).kind).toBe(kind);
  expect(gas.requests).toHaveLength(1);
  gas.run('answerPrompts');
  expect(gas.rows()).toEqual(answered(['a', 'b']));
});

test('an outage ends the run after three rows, which are asked again last', () => {
  const gas = prompted(['a', 'b', 'c', 'd'], ...Array(15).fill(503), answers);
  expect(() => gas.run('answerPrompts')).toThrow('HTTP 503');
  gas.run('answerPrompts');
  expect(gas.asked().slice(15)).toEqual(['d', 'a', 'b', 'c']);
  expect(gas.rows()).toEqual(answered(['a', 'b', 'c', 'd']));
});
