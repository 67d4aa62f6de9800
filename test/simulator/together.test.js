const { createSimulator } = require('gas-fetch-with-retry/testing');

const source = `
function nap(ms) { const start = Date.now(); Utilities.sleep(ms); return start; }
function fail() { throw Object.assign(new RangeError('Bad'), { kind: 'http', retry() {} }); }
function uncloneable() { return () => {}; }
function get() { try { return UrlFetchApp.fetch('https://api.test/').getContentText(); } catch (error) {} }
function increment(locked) {
  if (locked) LockService.getScriptLock().waitLock(20000);
  const cache = CacheService.getScriptCache();
  cache.put('count', String(Number(cache.get('count')) + 1));
  return Math.random();
}
function holdLock() { LockService.getScriptLock().waitLock(0); Utilities.sleep(60000); }
function echo(event) { return event; }
function slow() { return nap(300000); }
`;
const simulator = (options) => createSimulator({ library: false, files: [{ source }], ...options });
const times = (count, execution) => new Array(count).fill(execution);

describe('together', () => {
  test('starts the next when a slot is free, and counts its time limit from then', () => {
    const gas = simulator();
    const start = gas.now;
    const executions = [{ call: 'nap', args: [0], startSeconds: 50 }, ...times(3, { call: 'nap', args: [20_000] })];
    expect(gas.together(executions, { atOnce: 2 })).toEqual([
      { value: start + 50_000, killed: false, seconds: 0 },
      { value: start, killed: false, seconds: 20 },
      { value: start, killed: false, seconds: 20 },
      { value: start + 20_000, killed: false, seconds: 20 },
    ]);
  });

  test('reports errors and kills', () => {
    const killed = { error: { name: 'ExecutionKilled', message: 'Exceeded maximum execution time' }, killed: true };
    const nap = { call: 'nap', args: [40_000] };
    const executions = [{ call: 'fail' }, { call: 'uncloneable' }, nap, { ...nap, killAfterSeconds: 2 }];
    expect(simulator().together([...executions, { ...nap, as: 'trigger' }])).toEqual([
      { error: { name: 'RangeError', message: 'Bad', kind: 'http' }, killed: false, seconds: 0 },
      { error: { name: 'DataCloneError', message: expect.stringContaining('uncloneable') }, killed: false, seconds: 0 },
      { ...killed, seconds: 30 },
      { ...killed, seconds: 2 },
      { value: expect.any(Number), killed: false, seconds: 40 },
    ]);
  });

  test('loses updates in a race, and none under a lock', () => {
    const count = (locked) => {
      const gas = simulator();
      gas.together(times(5, { call: 'increment', args: [locked] }));
      return Number(gas.cache.get('count'));
    };
    expect(count(false)).toBeLessThan(5);
    expect(count(true)).toBe(5);
  });

  test('frees the lock of an execution that is killed', () => {
    const [, waiter] = simulator().together([
      { call: 'holdLock', killAfterSeconds: 5 },
      { call: 'increment', args: [true], startSeconds: 1 },
    ]);
    expect([waiter.error, Math.round(waiter.seconds)]).toEqual([undefined, 4]);
  });

  test('gives the same run for the same seed', () => {
    const run = (seed) => simulator({ seed }).together(times(20, { call: 'increment', args: [true] }), { atOnce: 5 });
    expect(run(3)).toEqual(run(3));
    expect(run(4)).not.toEqual(run(3));
  });

  test("throws an answer function's error, and works again afterwards", () => {
    const gas = simulator();
    gas.serve('https://api.test/', () => JSON.parse('{'), 'fine');
    expect(() => gas.together(times(2, { call: 'get' }))).toThrow('JSON');
    expect(gas.together([{ call: 'get' }])).toMatchObject([{ value: 'fine' }]);
  });
});

describe('triggers', () => {
  const install = (gas, handler, schedule) =>
    gas.run(({ ScriptApp }) => schedule(ScriptApp.newTrigger(handler).timeBased()).create());

  test("fire on schedule with the platform's event", () => {
    const gas = simulator({ now: '2026-01-04T23:50:00Z' });
    const triggerUid = install(gas, 'echo', (clock) => clock.everyMinutes(5)).getUniqueId();
    const outcomes = gas.runTriggers(660);
    expect(outcomes.map(({ handler, value }) => [handler, value['week-of-year']])).toEqual([
      ['echo', 1],
      ['echo', 2],
    ]);
    expect(outcomes[0].value).toMatchObject({ triggerUid, month: 1, 'day-of-week': 7, hour: 23, minute: 55 });
    expect(new Date(gas.now).toISOString()).toBe('2026-01-05T00:01:00.000Z');
  });

  test('fire daily within the hour that was asked for', () => {
    const gas = simulator();
    install(gas, 'echo', (clock) => clock.everyDays(1).atHour(6));
    expect(gas.runTriggers(2 * 86_400).map(({ value }) => value.hour)).toEqual([6, 6]);
  });

  test('overlap, and stop after 90 minutes of running in a day', () => {
    const gas = simulator();
    install(gas, 'slow', (clock) => clock.everyMinutes(1));
    const outcomes = gas.runTriggers(1800);
    expect(outcomes[1].value - outcomes[0].value).toBe(60_000);
    expect(outcomes.at(-1).error.message).toBe('Service using too much computer time for one day.');
  });

  test('that fire once stay listed, and count toward the 20', () => {
    const gas = simulator();
    const installOnce = () => install(gas, 'echo', (clock) => clock.after(1000));
    for (let n = 0; n < 20; n++) {
      installOnce();
      expect(gas.runTriggers(10)).toHaveLength(1);
    }
    expect(installOnce).toThrow('This script has too many triggers.');
    gas.run(({ ScriptApp }) => ScriptApp.deleteTrigger(ScriptApp.getProjectTriggers()[0]));
    expect(installOnce().getHandlerFunction()).toBe('echo');
  });

  test('take only the intervals that the platform has', () => {
    expect(() => install(simulator(), 'echo', (clock) => clock.everyMinutes(2))).toThrow('1, 5, 10, 15, 30');
  });
});
