const { API } = require('../support');
const { paged, records, syncing, tableOf } = require('../support/sync');

// Yesterday's copy is longer and wider than today's, and today's takes several saves.
const OLD = records(40, 'old').map((record) => ({ ...record, gone: true }));
const NEW = records(30);

/** Hits the nth service call of a sync with a fault, for every n, and lets later runs go on. */
function forEachCall({ platform, isFirstCopy = false, fault, afterFault = () => {} }) {
  for (let target = 0; ; target++) {
    const gas = syncing(paged(OLD, 40), { platform, seed: target });
    if (!isFirstCopy) gas.sync();
    gas.serve(API, paged(NEW, 10, 15_000));
    let wasReached = false;
    const stop = gas.intercept((call) => {
      if (call.index !== target) return undefined;
      wasReached = true;
      return fault(call);
    });
    try {
      gas.sync();
    } catch (error) {
      expect(error.message).toMatch(/Exceeded maximum execution time|Service error/);
    }
    stop();
    if (!wasReached) return target;

    // Whatever happened, each row is wholly yesterday's or wholly today's.
    const known = [...tableOf(OLD), ...tableOf(NEW), []].map((row) => row.join(' '));
    expect(known).toEqual(expect.arrayContaining(gas.data.values().map((row) => row.join(' ').trim())));
    gas.advance(400);
    afterFault(gas);
    expect(gas.sync({ everySeconds: 3600 }).state).toMatch(/complete|fresh/);
    // A fault before the first save leaves yesterday's copy looking fresh.
    if (gas.data.values().length !== NEW.length + 1) gas.sync();
    expect({ target, rows: gas.data.values() }).toEqual({ target, rows: tableOf(NEW) });
    expect(gas.hidden().hidden).toBe(true);
  }
}

test.each([
  ['kill', {}, true],
  ['kill', {}, false],
  ['kill-after', { writesLostAtKill: 'none' }, false],
  ['kill-after', { readsFlushWrites: false, writesLostAtKill: 'some' }, false],
  ['kill-after', { readsFlushWrites: false, writesLostAtKill: 'some' }, true],
])('a %s at each service call in turn loses and repeats no row (%j, first copy: %s)', (kill, platform, isFirstCopy) => {
  expect(forEachCall({ platform, isFirstCopy, fault: () => kill })).toBeGreaterThan(50);
});

test('nor does a sheet or property call that throws', () => {
  const fault = ({ name }) => !/^UrlFetchApp|^Utilities/.test(name) && { throws: 'Service error' };
  expect(forEachCall({ fault })).toBeGreaterThan(50);
});

test('nor a kill after which the cursor has expired', () => {
  const afterFault = (gas) => {
    let isNewListing = false;
    gas.serve(API, (request) => {
      isNewListing ||= !request.query.after;
      return isNewListing ? paged(NEW)(request) : 410;
    });
  };
  expect(forEachCall({ fault: () => 'kill', afterFault })).toBeGreaterThan(50);
});
