const { sheetsTimeout } = require('gas-fetch-with-retry/testing');
const { range, thrownBy } = require('../support');
const { duringWrite, synced } = require('../support/sync');
const { fillUp, messages, posting, quoting, symbols } = require('./support');

const PICTURE = { picture: 'https://images.example.test/logo.png' };

describe('a picture', () => {
  test('in a column of the user’s, or as its heading, is left alone', () => {
    const gas = quoting([['Symbol', '=IMAGE("https://images.example.test/a.png")'], ['A', PICTURE], ['B']]);
    expect(gas.fill()).toMatchObject({ state: 'complete', filled: 2 });
    expect(gas.table.values()[1].slice(0, 3)).toEqual(['A', PICTURE, 'of A']);
    expect(gas.fill().state).toBe('fresh');
  });

  test('in a result cell is kept', () => {
    const gas = quoting([['Symbol', 'Price'], ['A', PICTURE], ['B']]);
    for (const _ of range(2)) {
      gas.advance(600);
      gas.fill({ everySeconds: 60 });
      expect(gas.column('Price')).toEqual([PICTURE, 'of B']);
    }
  });

  test('in a status cell makes the fill skip the row', () => {
    const gas = posting(messages(1));
    gas.fill();
    gas.sheet('Data', [['Message'], ['m0'], ['m1', PICTURE], ['m2']]);
    gas.fill();
    expect([gas.sent(), gas.column('Status')[1]]).toEqual([['m0', 'm2'], PICTURE]);
  });

  test('in the cell that a request is made from is no value to send', () => {
    const gas = quoting([['Symbol'], [PICTURE], ['B']]);
    gas.fill();
    expect(gas.asked()).toEqual(['B']);
  });
});

test.each([null, ''])('a spreadsheet whose time zone is %j is filled', (reportedTimeZone) => {
  const answer = { json: { day: '2026-02-03' } };
  const gas = quoting([['Symbol'], ['2026-03-01']], answer, { platform: { reportedTimeZone } });
  const job = { columns: 'day::date', dailyAt: '03:00' };
  expect([gas.fill(job).state, gas.fill(job).state]).toEqual(['complete', 'fresh']);
  expect([gas.asked(), gas.column('day')]).toEqual([['2026-03-01'], [new Date('2026-02-03')]]);
});

describe.each([false, true])('when Sheets times out three times (and yet writes: %s)', (takesEffect) => {
  /** Plays the job with the timeouts at each write in turn. */
  function atEachWrite(setUp, check) {
    const undisturbed = setUp();
    undisturbed.fill();
    for (const skip of range(undisturbed.calls.filter((name) => /setValues/.test(name)).length)) {
      const gas = setUp();
      const remove = gas.intercept(sheetsTimeout({ calls: /setValues/, skip, times: 3, takesEffect }));
      expect(gas.fill().state).toMatch(/complete|paused/);
      remove();
      fillUp(gas);
      check(gas);
    }
  }

  test('no row is blamed', () => {
    atEachWrite(
      () => quoting(symbols(2)),
      (gas) =>
        expect([gas.column('Price'), gas.words()]).toEqual([
          ['of S0', 'of S1'],
          ['Filled', 'Filled'],
        ]),
    );
  });

  test('no answer is dropped', () => {
    atEachWrite(
      () => quoting(symbols(2)),
      (gas) => expect(gas.requests).toHaveLength(2),
    );
  });

  test('each write is sent once', () => {
    atEachWrite(
      () => posting(messages(2)),
      (gas) =>
        expect([gas.sent(), gas.words()]).toEqual([
          ['m0', 'm1'],
          ['Sent', 'Sent'],
        ]),
    );
  });
});

test('when Sheets keeps timing out, the fill pauses', () => {
  const gas = quoting(symbols(2));
  gas.intercept(sheetsTimeout({ calls: /setValues/, times: 5 }));
  expect(gas.fill()).toMatchObject({ state: 'paused', reason: 'sheets', failed: 0 });
  expect(fillUp(gas).filled).toBe(2);
});

describe('merged cells in the way', () => {
  test('of results are named, and the fill goes on once they are parted', () => {
    const gas = quoting([['Symbol', 'Price', 'Status'], ['A'], ['B']]);
    gas.table.merge('B2:B3');
    expect(() => gas.fill()).toThrow(/B2:B3.*merged|merged.*B2:B3/);
    gas.table.unmerge('B2:B3');
    expect(gas.fill()).toMatchObject({ state: 'complete', filled: 2 });
    expect(gas.column('Price')).toEqual(['of A', 'of B']);
  });

  test('of a status keep its write from being sent', () => {
    const gas = posting([['Message', 'Status'], ['a'], ['b']]);
    gas.table.merge('B2:B3');
    for (const _ of range(2)) expect(() => gas.fill()).toThrow('merged');
    gas.table.unmerge('B2:B3');
    gas.fill();
    expect([gas.sent(), gas.words()]).toEqual([
      ['a', 'b'],
      ['Sent', 'Sent'],
    ]);
  });
});

test('boxes that are ticked just as the fill writes TRUE elsewhere stay ticked', () => {
  const rows = [['Symbol', 'Seen', 'Price', 'Status'], ...range(4).map((index) => [`S${index}`, false])];
  const gas = quoting(rows, { json: { price: true } });
  duringWrite(gas, () => {
    for (const row of [3, 5]) gas.table.type(row, 2, true);
  });
  expect(gas.fill().state).toBe('complete');
  expect(gas.column('Seen')).toEqual([false, true, false, true]);
});

test('a sync whose empty column a fill has taken for its statuses says how to part them, and no row is sent again', () => {
  const gas = synced([{ id: 1, Message: 'hello', Status: null }]);
  const hook = 'https://hook.example.test';
  gas.serve(hook, 'ok');
  const fill = (job) =>
    gas.run(({ fillSheet, SpreadsheetApp }) =>
      fillSheet({
        sheet: SpreadsheetApp.getActive().getSheetByName('Data'),
        request: (row) => ({ url: hook, json: { text: row.Message } }),
        ...job,
      }),
    );
  fill();
  expect(thrownBy(gas.sync).message).toContain('C2 of "Data" holds a fill\'s status');
  gas.data.type(1, 3, 'Posted');
  gas.data.type(1, 4, 'Status');
  expect(gas.sync().state).toBe('complete');
  fill({ statusColumn: 'Posted' });
  expect(gas.requests.filter(({ json }) => json)).toHaveLength(1);
});
