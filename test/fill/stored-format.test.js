const { posting, quoting } = require('./support');

// What format 1 left in a sheet. If one of these fails, an update would ask for users' rows again, or resend them.

test('a filled row and its hidden sheet open', () => {
  const gas = quoting(
    [
      ['Symbol', 'Price', 'Status'],
      ['A', 'of A', 'Filled 2026-01-05 09:00:02 [#1dlzo974ie980cdhln0t8dvo0]'],
    ],
    { json: { price: 'new' } },
  );
  gas.sheet('_fill_1fouhgv_1', [
    [
      '{"format":1,"state":{"log":{"column":1,"length":1},"failedRuns":0,"hasStatusColumn":true,"fittingColumns":"ayjc1y","isWritingResults":false,"finished":{"at":1767603604684,"filled":1,"failed":0}},"lastRunAt":1767603604684,"idleRuns":0}',
    ],
    ['0=[[2,"lzo974",1767603600,"0hs81w"]];'],
  ]);
  expect(gas.fill()).toMatchObject({ filled: 1, remaining: 0 });
  expect(gas.requests).toEqual([]);
  gas.table.type(2, 3, '');
  gas.fill();
  expect(gas.column('Price')).toEqual(['new']);
});

describe('an answer that a killed run wrote to the wrong row', () => {
  function misplaced() {
    const gas = quoting([
      ['Symbol', 'Price', 'Status'],
      ['', 'of A', 'Filled 2026-01-05 09:00:02 [#1dlzo974ie980cdhln0t8dvo0]'],
      ['A'],
    ]);
    gas.sheet('_fill_1fouhgv_1', [
      [
        '{"format":1,"state":{"log":{"column":1,"length":1},"hasStatusColumn":true,"writingFrom":0},"lastRunAt":1767603604684,"idleRuns":0}',
      ],
      ['0=[[2,"lzo974",1767603600,"0hs81w"]];'],
    ]);
    return gas;
  }

  test('is taken out, with one stop', () => {
    const gas = misplaced();
    expect(() => gas.fill()).toThrow('may have written over these rows: 2.');
    gas.fill();
    expect(gas.column('Price')).toEqual(['', 'of A']);
  });

  test('is still reported if the run that takes it out is killed', () => {
    const gas = misplaced();
    const stop = gas.intercept(() => (gas.column('Price')[0] === '' ? 'kill' : undefined));
    expect(() => gas.fill()).toThrow('maximum execution time');
    stop();
    gas.advance(600);
    expect(() => gas.fill()).toThrow('may have written over these rows: 2.');
  });
});

test('a sent row is not sent again', () => {
  const gas = posting([
    ['Message', 'Status'],
    ['a', 'Sent 2026-01-05 09:00:03 [#1dc5x11kr9wi7gntfp0t8dvo0]'],
  ]);
  expect(gas.fill().filled).toBe(1);
  expect(gas.requests).toEqual([]);
});

test('a checkpoint of a later format is refused', () => {
  const gas = quoting([['Symbol'], ['A']]);
  gas.sheet('_fill_1fouhgv_1', [['{"format":3}']]);
  expect(() => gas.fill()).toThrow('written by a newer release');
});

test.each([
  ['post', 'Sent 2026-01-05 09:00:03 [#1dj23ortyess1pntfp0t8dvo0]'],
  ['put', 'Sent 2026-01-05 09:00:02 [#1dl5q7mwyess1pntfp0t8dvo0]'],
])('a %s that went without its leading zeros stays sent', (method, status) => {
  const gas = quoting([
    ['Symbol', 'Status'],
    [1234, status],
  ]);
  gas.table.format('A2', '00000');
  for (const _run of ['upgrades', 'finds nothing due']) {
    expect(gas.fill({ method, columns: undefined })).toMatchObject({ filled: 1, failed: 0 });
    gas.advance(600);
  }
  expect(gas.requests).toEqual([]);
});
