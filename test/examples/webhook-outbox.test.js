const { range, UNREACHABLE } = require('../support');
const { afterFaultAtEachCall, pasted } = require('./support');

const WEBHOOK = 'https://hooks.example.com/services/T0123456/s3cr3tT0k3nValue';

function queued(messages, ...answers) {
  const gas = pasted('webhook-outbox.js', { OUTBOX_WEBHOOK_URL: WEBHOOK });
  gas.serve(WEBHOOK, ...answers);
  const sheet = gas.sheet('Outbox', [['Message', 'Status'], ...messages.map((message) => [message])]);
  return Object.assign(gas, {
    statuses: () => sheet.values().flatMap(([, status], index) => (index > 0 ? status : [])),
    posted: () => gas.requests.map(({ json }) => json.text),
  });
}

test('one trigger, however often installed, posts each message once and skips blanks', () => {
  const gas = queued(['a', '', ' ', 0], 200);
  gas.run('installOutbox');
  gas.run('installOutbox');
  expect(gas.runTriggers(1250)).toHaveLength(2);
  expect([gas.posted(), gas.statuses(), gas.mails]).toEqual([['a', '0'], ['sent', '', '', 'sent'], []]);
});

test('a long queue goes out in order over short runs', () => {
  const messages = range(8).map((index) => `m${index}`);
  const gas = queued(messages, { latencyMs: 5000 });
  gas.run('sendOutbox');
  expect(gas.requests.length).toBeLessThan(8);
  gas.run('sendOutbox');
  gas.run('sendOutbox');
  expect(gas.posted()).toEqual(messages);
});

test.each([
  ['a 503', 503, 'unknown'],
  ['no answer', UNREACHABLE, 'unknown'],
  ['a 400', { status: 400, body: '=bad' }, 'failed'],
])('%s is mailed once, without the URL, and sent again only when the status is cleared', (_, failure, word) => {
  const gas = queued(['a', 'b'], failure, 200);
  for (const _ of range(3)) gas.run('sendOutbox');
  expect(gas.posted()).toEqual(['a', 'b']);
  expect(gas.statuses()).toEqual([expect.stringMatching(`^${word}: .*\\(alert sent\\)$`), 'sent']);
  expect(gas.mails).toMatchObject([{ to: 'owner@example.test', body: expect.stringContaining(`Row 2, ${word}`) }]);
  expect(JSON.stringify([gas.mails, gas.statuses(), gas.logs])).not.toContain('s3cr3t');
  gas.sheet('Outbox').type(2, 2, '');
  gas.run('sendOutbox');
  expect(gas.statuses()).toEqual(['sent', 'sent']);
});

test('a long rate limit leaves the row queued for the next run', () => {
  const gas = queued(['a', 'b'], { status: 429, headers: { 'Retry-After': '500' } }, 200);
  expect(() => gas.run('sendOutbox')).toThrow('rate limit');
  expect(gas.statuses()).toEqual(['', '']);
  gas.run('sendOutbox');
  expect([gas.statuses(), gas.mails]).toEqual([['sent', 'sent'], []]);
});

test.each(['kill-after', { throws: 'Service error' }])('%j at any call repeats no post and loses no alert', (fault) => {
  const setUp = () => queued(['a', 'b'], ({ json }) => (json.text === 'a' ? 200 : 503));
  afterFaultAtEachCall(setUp, 'sendOutbox', fault, (gas) => {
    gas.run('sendOutbox');
    expect(gas.posted()).toEqual([...new Set(gas.posted())]);
    const mailed = gas.mails.map(({ body }) => body).join('\n');
    for (const [index, status] of gas.statuses().entries()) {
      if (status === 'sent') expect(gas.posted()).toContain('ab'[index]);
      else expect(mailed).toContain(`Row ${index + 2}, unknown`);
    }
  });
});

test('runs that overlap post each message once', () => {
  const gas = queued(['a', 'b'], { latencyMs: 2000 });
  gas.together([0, 0, 1.5].map((startSeconds) => ({ call: 'sendOutbox', as: 'trigger', startSeconds })));
  expect([gas.posted(), gas.statuses(), gas.mails]).toEqual([['a', 'b'], ['sent', 'sent'], []]);
});

test('a row that moves during its post keeps its own status', () => {
  const swapRows = () => {
    const [header, first, second] = gas.sheet('Outbox').values();
    gas.sheet('Outbox', [header, second, first]);
    return 400;
  };
  const gas = queued(['a', 'b'], swapRows);
  gas.run('sendOutbox');
  expect(gas.statuses()).toEqual(['', expect.stringMatching(/^failed/)]);
});
