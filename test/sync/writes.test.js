// Writes to large sheets, to columns that are formatted as text, and under errors in any language.
const { range, thrownBy } = require('../support');
const { duringWrite, paged, records, synced, syncing, tableOf, writesRows } = require('../support/sync');

const MERGE = { mode: 'merge' };
const recovered = (gas) => gas.sheet('Data (recovered)').values();

describe('a cell that is typed while a large sheet is synced, and then moved under a write,', () => {
  const listOf = (count, width, mark) =>
    range(count).map((id) => ({ id, ...Object.fromEntries(range(width).map((at) => [`f${at}`, `${mark} ${id}`])) }));

  /** The first record changes. They type once the sheet has been read, and move it at the moment of the write. */
  function disturbed(count, width, type, move) {
    const gas = synced(listOf(count, width, 'old'), MERGE);
    gas.list(listOf(1, width, 'new'));
    const stop = gas.intercept(({ name }) => {
      if (name !== 'Range.setValues') return;
      stop();
      type(gas.data);
    });
    duringWrite(gas, () => move(gas.data));
    return gas;
  }
  const sort = (sheet) => sheet.sort(1, { descending: true });

  test('is kept where the written columns are cheap to read', () => {
    const gas = disturbed(900, 3, (sheet) => sheet.type(901, 2, 'mine'), sort);
    expect(gas.sync(MERGE).state).toBe('complete');
    expect(gas.data.values()[1]).toEqual([899, 'mine', 'old 899', 'old 899']);
    expect(gas.data.values()[900]).toEqual([0, 'new 0', 'new 0', 'new 0']);
  });

  test('otherwise stops the sync once, with the row that may have lost it', () => {
    const gas = disturbed(900, 12, (sheet) => sheet.type(901, 2, 'mine'), sort);
    expect(thrownBy(() => gas.sync(MERGE)).message).toContain('anything typed in them during that run may be lost');
    expect(recovered(gas).map((row) => row.slice(1, 3))).toEqual([
      ['What happened', 'id'],
      ['may have lost its latest edit', 899],
    ]);
    expect(gas.sync(MERGE).state).toBe('complete');
    expect(gas.data.values()[1].slice(0, 2)).toEqual([899, 'old 899']);
  });
});

test('a row that is deleted just after a column was moved under an append is handed back, not put back', () => {
  const gas = synced(records(4, 'old'), { mode: 'append' });
  gas.list(records(2));
  const stop = duringWrite(gas, () => {
    gas.data.moveColumns(2, 1, 1);
    stop();
    const next = gas.intercept(({ name }) => {
      if (name !== 'Sheet.getMaxRows') return;
      next();
      gas.data.deleteRows(3);
    });
  });
  expect(thrownBy(() => gas.sync({ mode: 'append' })).message).toContain('could not be put back');
  expect(recovered(gas)[1].slice(2, 4)).toEqual([1, 'old 1']);
  gas.sheet('Data (recovered)').remove();
  gas.sync({ mode: 'append' });
  expect(gas.data.values().map(([name]) => name)).toEqual(['name', 'old 0', 'old 2', 'old 3', 'new 0', 'new 1']);
});

test('a column that is inserted after the first write was killed costs no row and no note', () => {
  const gas = syncing(paged(records(3)), { platform: { writesLostAtKill: 'none' } });
  const stop = gas.intercept((call) => (writesRows(call) ? 'kill-after' : undefined));
  thrownBy(gas.sync);
  stop();
  gas.data.insertColumns(2);
  gas.data.sort(1, { descending: true });
  gas.data.note(2, 1, 'mine');
  gas.advance(400);
  expect(gas.sync().state).toBe('complete');
  expect(gas.data.values()[1]).toEqual([2, '', 'new 2']);
});

test('rows that were handed back just before a kill hold the sync up, whatever the sheet shows by then', () => {
  const gas = synced(records(8), {}, { platform: { writesLostAtKill: 'none' } });
  gas.data.type(16, 2, 'total');
  gas.list(records(10));
  duringWrite(gas, () => gas.data.deleteRows(11, 5));
  const stop = gas.intercept(
    ({ name, args }) => name === 'Range.setValues' && args[0][0][0] === "'Row" && 'kill-after',
  );
  expect(thrownBy(gas.sync).name).toBe('ExecutionKilled');
  stop();
  gas.data.type(16, 2, 'total');
  gas.advance(400);
  expect(thrownBy(gas.sync).message).toContain('could not be put back');
});

describe('where a column formatted as text keeps apostrophes', () => {
  const platform = { plainTextKeepsApostrophe: true };

  test.each([3, 4000])('%i rows show none', (count) => {
    const list = range(count).map((id) => ({ id, a: 1, b: 2, c: 3, zip: '00123', code: '007', quote: "'tis" }));
    const gas = syncing(paged(list, 5000), { platform });
    gas.data.insertRows(2, count);
    for (const column of ['E1:E', 'G1:G']) gas.data.format(column, '@');
    expect(gas.sync().state).toBe('complete');
    expect(JSON.stringify(gas.data.values())).toBe(JSON.stringify(tableOf(list)));
    expect(gas.sync()).toMatchObject({ state: 'complete', changed: 0 });
  });

  test('a text that would be a formula keeps its own, and is not written again', () => {
    const gas = syncing(paged([{ id: 1, name: '=1+1' }]), { platform });
    gas.data.format('B1:B', '@');
    gas.sync();
    const calls = [];
    gas.intercept((call) => void calls.push(call));
    gas.sync();
    expect([gas.data.values()[1], calls.filter(writesRows)]).toEqual([[1, "'=1+1"], []]);
  });
});

describe('an error in another language', () => {
  const TIMED_OUT = 'Zeitüberschreitung beim Dienst Tabellen';

  function failing(times, message, isHit = writesRows) {
    const gas = synced(records(3, 'old'));
    gas.data.validate('B2:B', () => true);
    gas.list(records(3));
    let failures = 0;
    gas.intercept((call) => (isHit(call) && failures++ < times ? { throws: message } : undefined));
    return gas;
  }

  test.each([
    ['a write', writesRows],
    ['a read', ({ name }) => name === 'Sheet.getDataRange'],
  ])('is waited out in %s', (_, isHit) => {
    const gas = failing(4, TIMED_OUT, isHit);
    gas.sync();
    expect(gas.data.values()).toEqual(tableOf(records(3)));
  });

  test('is quoted, and not blamed on a rule, if it lasts', () => {
    const { message } = thrownBy(failing(Infinity, TIMED_OUT).sync);
    expect(message).toContain(TIMED_OUT);
    expect(message).not.toContain('rule refuses');
  });

  test("is a rule's if it names the cell", () => {
    const gas = failing(1, 'Die in Zelle B2 eingegebenen Daten verstoßen gegen die Regeln.');
    expect(thrownBy(gas.sync).message).toContain('a data validation rule refuses');
  });

  test("is a rule's if it is that rule's help text", () => {
    const gas = failing(1, 'Bitte aus der Liste wählen');
    gas.run(({ SpreadsheetApp }) => {
      const rule = SpreadsheetApp.newDataValidation().requireValueInList(['a']).setAllowInvalid(false);
      const cell = SpreadsheetApp.getActive().getSheetByName('Data').getRange('B2');
      cell.setDataValidation(rule.setHelpText('Bitte aus der Liste wählen').build());
    });
    expect(thrownBy(gas.sync).message).toContain('a data validation rule refuses');
  });
});
