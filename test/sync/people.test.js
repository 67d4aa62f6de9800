const { range, thrownBy } = require('../support');
const { duringWrite, paged, records, synced, syncing, tableOf, writesRows } = require('../support/sync');

const notesOf = (gas, column = 2) =>
  gas.data
    .values()
    .flatMap((row) => (row[column] ? `${row[0]}: ${row[column]}` : []))
    .sort();
const syncedCells = (gas) =>
  gas.data
    .values()
    .slice(1)
    .map((row) => row.slice(0, 2))
    .filter(([id]) => id !== '');
const byId = (rows) => rows.toSorted(([a], [b]) => a - b);
const TOP = { id: 9999, name: 'top' };
const recovered = (gas) => gas.sheet('Data (recovered)');

/** The message of the error, if there is one. */
function stopOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
}

const doubled = ([id]) => (id === '' ? '' : id * 2);

describe('cells beside the rows', () => {
  test('hold their record in its row, and the others fill the rest in order', () => {
    const gas = synced(records(3, 'old'));
    gas.data.type(3, 3, 'call back');
    gas.list([TOP, ...records(3)]);
    gas.sync();
    expect(gas.data.values().slice(1)).toEqual([
      [9999, 'top', ''],
      [1, 'new 1', 'call back'],
      [0, 'new 0', ''],
      [2, 'new 2', ''],
    ]);
  });

  test('keep the key of a record that is gone, until it is back or they are cleared', () => {
    const gas = synced(records(3));
    for (const row of [2, 3]) gas.data.type(row, 3, 'note');
    gas.list(records(3).slice(2));
    gas.sync();
    expect(gas.data.values().slice(1)).toEqual([
      [0, '', 'note'],
      [1, '', 'note'],
      [2, 'new 2', ''],
    ]);
    gas.data.type(2, 3, '');
    gas.list(records(3).slice(1).reverse());
    gas.sync();
    expect(gas.data.values().slice(1)).toEqual([
      [2, 'new 2', ''],
      [1, 'new 1', 'note'],
    ]);
  });

  test.each([
    [
      'a formula in each row',
      (sheet) => range(3).map((index) => sheet.formula(index + 2, 3, '=A2*2', ([id]) => id * 2)),
    ],
    ['an array formula', (sheet) => sheet.arrayFormula(2, 3, '=ARRAYFORMULA(IF(A2:A="",,A2:A*2))', doubled)],
    [
      'an array formula over a closed range',
      (sheet) => sheet.arrayFormula(2, 3, '=ARRAYFORMULA(IF(A2:A1000="",,A2:A1000*2))', doubled),
    ],
    ['unticked checkboxes', (sheet) => range(5).map((index) => sheet.type(index + 2, 3, false))],
  ])('hold no record if they are %s', (_, fill) => {
    const gas = synced(records(3, 'old'));
    fill(gas.data);
    const formulas = gas.data.formulas().flat().filter(Boolean);
    gas.list([TOP, ...records(3)]);
    gas.sync();
    expect(syncedCells(gas)).toEqual(tableOf([TOP, ...records(3)]).slice(1));
    expect(gas.data.formulas().flat().filter(Boolean)).toEqual(formulas);
  });

  test.each([
    ['a link', (sheet) => sheet.formula(3, 3, '=HYPERLINK("https://x.test/A1", "mine")', 'mine')],
    ['a sum of typed numbers', (sheet) => sheet.formula(3, 3, '=120*1.2', 'mine')],
    [
      'typed below a total',
      (sheet) => [sheet.formula(1, 3, '=ARRAYFORMULA(SUM(A2:A*2))', ''), sheet.type(3, 3, 'mine')],
    ],
    [
      'typed below a label with a total',
      (sheet) => [sheet.formula(1, 3, '=ARRAYFORMULA("Sum: "&SUM(A2:A*2))', ''), sheet.type(3, 3, 'mine')],
    ],
    [
      "typed below an array formula's result",
      (sheet) => [sheet.formula(1, 3, '={"Twice"; ARRAYFORMULA(A2:A2*2)}', ''), sheet.type(3, 3, 'mine')],
    ],
  ])('hold their record if they are %s', (_, type) => {
    const gas = synced(records(3));
    type(gas.data);
    gas.list([TOP, ...records(3)]);
    gas.sync();
    expect(notesOf(gas)).toEqual(['1: mine']);
  });

  describe.each([{}, { key: false }, { mode: 'merge' }])('that change with each write (%j)', (job) => {
    const changed = [TOP, ...records(3)];
    function beside(formula) {
      const gas = synced(records(3, 'old'), job);
      gas.data.arrayFormula(2, 3, formula, ([, name]) => name.toUpperCase());
      gas.list(changed);
      return gas;
    }

    test.each(['=QUERY(A2:B, "select upper(B)")', '=SHOUT(B2:B)'])('are taken for the result of %s', (formula) => {
      const gas = beside(formula);
      expect(gas.sync(job).state).toBe('complete');
      expect(byId(syncedCells(gas))).toEqual(byId(tableOf(changed).slice(1)));
    });

    test('are taken for a result that has gaps', () => {
      const gas = synced(records(3, 'old'), job);
      gas.data.arrayFormula(2, 3, '=INDEX(IF(ISODD(A2:A),B2:B,))', ([id, name]) => (id % 2 ? name : ''));
      gas.list(changed);
      expect(gas.sync(job).state).toBe('complete');
    });

    test('hold the sync up once at most if no formula explains them', () => {
      const gas = beside('=SHOUT(Names)');
      stopOf(() => gas.sync(job));
      expect(gas.sync(job).state).toBe('complete');
      expect(byId(syncedCells(gas))).toEqual(byId(tableOf(changed).slice(1)));
    });
  });

  test('hold no record if they are unticked checkboxes, although new rows have none', () => {
    const gas = synced(records(3));
    for (const row of [2, 3]) gas.data.type(row, 3, false);
    gas.list(records(3).slice(2));
    gas.sync();
    expect(syncedCells(gas)).toEqual([[2, 'new 2']]);
  });

  test.each([3, 500])('hold their record if they are notes on empty cells, beside %i rows', (count) => {
    const gas = synced(records(count));
    gas.data.note(3, 5, 'about 1');
    gas.list([TOP, ...records(count)]);
    gas.sync();
    expect(gas.data.values()[2]).toEqual([1, 'new 1']);
  });

  describe.each(['replace', 'merge', 'append'])('in mode %s', (mode) => {
    const job = { mode, key: 'id' };

    test.each([
      [3, 'type'],
      [500, 'type'],
      [500, 'note'],
    ])('get no other record once theirs, the last of %i, is cleared (%s)', (count, how) => {
      const gas = synced(records(count), job);
      gas.data[how](count + 1, 3, 'about the last');
      for (const column of [1, 2]) gas.data.type(count + 1, column, '');
      gas.list([...records(count - 1), TOP]);
      gas.sync(job);
      const [cleared, added] = gas.data.values().slice(count);
      expect([cleared[0], added[0]]).toEqual(['', TOP.id]);
    });

    test('get no other record in a later sync either', () => {
      const gas = synced(records(3), job);
      gas.data.type(4, 3, 'about 2');
      for (const column of [1, 2]) gas.data.type(4, column, '');
      for (const list of [records(2), [...records(2), TOP]]) {
        gas.list(list);
        gas.sync(job);
      }
      expect(gas.data.values()[3]).toEqual(['', '', 'about 2']);
    });

    test('leave no gap if they are defaults, which move up as rows are deleted', () => {
      const gas = synced(records(3), job);
      for (const index of range(10)) gas.data.type(index + 2, 3, 'Todo');
      gas.data.deleteRows(2, 3);
      gas.sync(job);
      expect(gas.data.values()[1]).toEqual([0, 'new 0', 'Todo']);
    });

    test('keep a record whose key is a day, once, when the time zone changes', () => {
      const daily = { mode, key: 'day', columns: 'day::date, visits' };
      const days = (visits) => [{ day: '2026-01-01', visits }];
      const gas = synced(days(1), daily, { spreadsheetTimeZone: 'America/New_York' });
      gas.data.type(2, 3, 'mine');
      gas.run(({ SpreadsheetApp }) => SpreadsheetApp.getActive().setSpreadsheetTimeZone('Europe/Berlin'));
      gas.list(days(2));
      gas.sync(daily);
      const rows = gas.data.values().slice(1);
      expect(rows.map((row) => row.slice(1))).toEqual([[mode === 'append' ? 1 : 2, 'mine']]);
    });

    test('keep their record if only its key is cleared', () => {
      const gas = synced(records(3), job);
      gas.data.type(3, 3, 'mine');
      gas.data.type(3, 1, '');
      gas.sync(job);
      expect([syncedCells(gas), notesOf(gas)]).toEqual([tableOf(records(3)).slice(1), ['1: mine']]);
    });
  });

  test('in a row of their own get no record', () => {
    const gas = synced(records(2));
    gas.data.insertRows(3);
    gas.data.type(3, 3, 'Second half');
    gas.sync();
    expect(gas.data.values().slice(1)).toEqual([
      [0, 'new 0', ''],
      ['', '', 'Second half'],
      [1, 'new 1', ''],
    ]);
  });

  test('need a key where the records have no id', () => {
    const people = (...names) => names.map((name) => ({ email: `${name}@x.test`, name }));
    const gas = synced(people('a', 'b'));
    gas.data.type(2, 3, 'note');
    gas.list(people('a', 'c'));
    gas.sync();
    gas.list(people('z', 'a'));
    expect(thrownBy(gas.sync).message).toMatch(/C2 of "Data" would end up beside another record\. Pass key/);
    gas.requests.length = 0;
    gas.sync({ key: 'Email' });
    expect([notesOf(gas), gas.requests]).toEqual([['a@x.test: note'], []]);
    gas.sync({ key: false });
    expect(notesOf(gas)).toEqual(['z@x.test: note']);
  });
});

describe("a cell in the sync's columns that it did not write", () => {
  test.each([
    ['in the way of the first sync', 0, 'A2', (sheet) => sheet.type(2, 1, 'mine')],
    ['in the way of the first header', 0, 'B1', (sheet) => sheet.type(1, 2, 'mine')],
    ['below a listing that grows', 3, 'B6', (sheet) => sheet.type(6, 2, 'total')],
    ['a formula that shows nothing', 3, 'B6', (sheet) => sheet.formula(6, 2, '=""')],
    ['a link that shows the synced text', 3, 'B3', (sheet) => sheet.formula(3, 2, '=HYPERLINK("x","old 1")', 'old 1')],
    ['typed over a synced cell', 3, 'B3', (sheet) => sheet.type(3, 2, 'my correction')],
    ["typed over one, with another record's value", 3, 'B3', (sheet) => sheet.type(3, 2, 'old 2')],
  ])('is named and kept, and the sync goes on once it is cleared: %s', (_, before, cell, type) => {
    const gas = before > 0 ? synced(records(before, 'old')) : syncing(200);
    type(gas.data);
    const sheet = [gas.data.values(), gas.data.formulas()];
    gas.serve('https://', paged(records(10)));
    expect(thrownBy(gas.sync).message).toContain(`${cell} of "Data" holds something that the sync did not write`);
    expect([gas.data.values(), gas.data.formulas()]).toEqual(sheet);

    gas.data.type(Number(cell[1]), cell[0] === 'A' ? 1 : 2, '');
    gas.requests.length = 0;
    expect([gas.sync().state, gas.requests.length]).toEqual(['complete', 0]);
    expect(gas.data.values()).toEqual(tableOf(records(10)));
  });

  test('is named without a key too', () => {
    const gas = synced(records(3), { key: false });
    gas.data.type(3, 2, 'mine');
    expect(thrownBy(() => gas.sync({ key: false })).message).toMatch(/B3 of "Data".*clear the synced cells in A3:B3/);
  });

  test('stays below the rows, also when deleted rows have pulled it up', () => {
    const gas = synced(records(3, 'old'));
    gas.data.type(5, 1, 'total');
    gas.data.deleteRows(3, 2);
    gas.list(records(1));
    gas.sync();
    expect(gas.data.values()).toEqual([...tableOf(records(1)), ['total', '']]);
  });
});

describe('between syncs, it does no harm to', () => {
  const twins = [{ name: 'a' }, { name: 'b' }, { name: 'b' }];
  test.each([
    ['sort', (sheet) => sheet.sort(1, { descending: true })],
    ['sort with the header', (sheet) => sheet.sort(1, { firstRow: 1 })],
    ['insert a blank row', (sheet) => sheet.insertRows(3)],
    ['insert one above the header', (sheet) => sheet.insertRows(1)],
    ['delete a row', (sheet) => sheet.deleteRows(3)],
    ['delete the header', (sheet) => sheet.deleteRows(1)],
    ['clear a cell', (sheet) => sheet.type(3, 1, '')],
  ])('%s', (name, edit) => {
    for (const [before, after] of [
      [twins, twins],
      ...(name === 'clear a cell' ? [] : [[records(3, 'old'), records(4)]]),
    ]) {
      const gas = synced(before);
      edit(gas.data);
      gas.list(after);
      gas.sync();
      expect(gas.data.values()).toEqual(tableOf(after));
    }
  });
});

describe.each([
  ['a small sheet', 8],
  ['a large sheet', 200],
])('between the read before a write and the write itself, in %s', (_, size) => {
  /** Two records have notes, a total is below them, and the next sync changes those in between. */
  function annotated(job) {
    const gas = synced(records(size, 'old'), job);
    gas.data.type(1, 3, 'Notes');
    gas.data.type(3, 3, 'first');
    gas.data.type(size + 1, 3, 'last');
    gas.data.formula(size + 4, 2, '=COUNTA(B2:B9)', 8);
    const list = records(size, 'old').map((record) =>
      record.id > 0 && record.id < 6 ? { ...record, name: 'changed' } : record,
    );
    gas.list(list);
    return { gas, rows: tableOf(list).slice(1) };
  }

  describe.each(['replace', 'merge'])('%s', (mode) => {
    test.each([
      ['a sort', (sheet) => sheet.sort(1, { descending: true, range: `A2:C${size + 1}` })],
      ['inserted rows', (sheet) => sheet.insertRows(2, 2)],
      ['deleted rows', (sheet) => sheet.deleteRows(4, 3)],
      ['a moved row', (sheet) => sheet.moveRows(size + 1, 1, 4)],
    ])('%s costs no record and no note', (_name, edit) => {
      const { gas, rows } = annotated({ mode });
      duringWrite(gas, () => edit(gas.data));
      try {
        gas.sync({ mode });
      } catch (error) {
        // Deleted rows pull the total into the way.
        gas.data.insertRows(Number(/B(\d+) of/.exec(error.message)[1]), 3);
        gas.sync({ mode });
      }
      expect(byId(syncedCells(gas))).toEqual(rows);
      expect(notesOf(gas)).toEqual(['1: first', `${size - 1}: last`, 'id: Notes'].sort());
      expect(gas.data.formulas().flat().join('')).toMatch(/^=COUNTA/);
    });

    test.each([
      ['an inserted column', (sheet) => sheet.insertColumns(1), ([, ...row]) => row],
      ['a moved column', (sheet) => sheet.moveColumns(3, 1, 1), ([note, ...row]) => [...row, note]],
    ])('%s is followed', (_name, edit, asBefore) => {
      const { gas, rows } = annotated({ mode });
      duringWrite(gas, () => edit(gas.data));
      gas.sync({ mode });
      const notes = { 1: 'first', [size - 1]: 'last' };
      expect(
        gas.data
          .values()
          .slice(1, size + 1)
          .map(asBefore),
      ).toEqual(rows.map((row) => [...row, notes[row[0]] ?? '']));
    });
  });

  test('a column inserted on the right, while someone types on the left, shifts nothing', () => {
    const gas = synced(records(size, 'old'));
    gas.data.insertColumns(1);
    gas.list(records(size, 'old').with(2, { id: 2, name: 'changed' }));
    duringWrite(gas, () => {
      gas.data.type(3, 1, 'note');
      gas.data.insertColumns(4);
    });
    gas.sync();
    expect(gas.data.values().slice(2, 4)).toEqual([
      ['note', 1, 'old 1'],
      ['', 2, 'changed'],
    ]);
  });

  test('rows inserted above the last do not leave it there twice', () => {
    const gas = synced(records(size, 'old'));
    gas.list(records(size));
    duringWrite(gas, () => gas.data.insertRows(size + 1, 3));
    gas.sync();
    expect(gas.data.values()).toEqual(tableOf(records(size)));
  });

  test("the user's rows that a sort brings under it are put back, also just after a row was deleted", () => {
    const job = { mode: 'merge' };
    const gas = synced(records(size), job);
    gas.data.insertRows(2, 2);
    for (const row of [2, 3]) gas.data.type(row, 2, `mine ${row}`);
    gas.list(records(size, 'newer'));
    const stop = gas.intercept(({ name }) => {
      if (name !== 'Sheet.getLastRow') return;
      stop();
      gas.data.deleteRows(900);
    });
    duringWrite(gas, () => gas.data.sort(1));
    gas.sync(job);
    expect(gas.data.values().flat()).toEqual(expect.arrayContaining(['mine 2', 'mine 3']));
  });

  test('a note stays with the record that it was typed beside', () => {
    const gas = synced(records(size));
    gas.list([TOP, ...records(size)]);
    duringWrite(gas, () => gas.data.type(4, 3, 'just now'));
    expect(thrownBy(gas.sync).message).toContain('Check that it is beside the right one');
    expect(recovered(gas).values()[1].slice(0, 5)).toEqual([4, 'may be beside another record', 2, 'new 2', 'just now']);
    gas.sync();
    expect(notesOf(gas)).toEqual(['2: just now']);
    expect(byId(syncedCells(gas)).filter(([, name]) => name !== 'top')).toEqual(tableOf(records(size)).slice(1));
  });

  test('a column that is inserted while that write is undone gets none of its cells', () => {
    const gas = synced(records(size, 'old'));
    gas.list(records(size, 'old').slice(1));
    gas.data.filter(1, [2]);
    let reads = 0;
    duringWrite(gas, () => {
      gas.intercept(({ name }) =>
        name === 'Range.getFormulas' && ++reads === 2 ? gas.data.insertColumns(1) : undefined,
      );
    });
    thrownBy(gas.sync);
    expect(gas.data.values().filter(([first]) => first !== '')).toEqual([]);
  });

  test('a row deleted above one that a filter hides leaves no record there twice', () => {
    const job = { mode: 'merge' };
    const gas = synced(records(size, 'old'), job);
    gas.data.filter(1, [3]);
    gas.list([...records(size, 'old').with(0, { id: 0, name: 'changed' }), TOP]);
    duringWrite(gas, () => gas.data.deleteRows(3));
    stopOf(() => gas.sync(job));
    gas.data.removeFilter();
    gas.sync(job);
    expect(byId(syncedCells(gas)).map(([id]) => id)).toEqual([...range(size), TOP.id]);
  });

  test('a total that deleted rows may have pulled under the new rows is handed back', () => {
    const gas = synced(records(size));
    gas.data.type(size + 8, 2, 'total');
    gas.list(records(size + 2));
    duringWrite(gas, () => gas.data.deleteRows(size + 3, 5));
    expect(thrownBy(gas.sync).message).toContain('They are on the sheet "Data (recovered)"');
    expect(recovered(gas).values()).toEqual([
      ['Row', 'What happened', 'id', 'name', 'Cell notes'],
      [size + 8, 'may have been overwritten', '', 'total', ''],
    ]);
    expect(recovered(gas).hidden).toBe(false);
  });

  test('a corrected row that is deleted elsewhere stays deleted', () => {
    const gas = synced(records(size), { mode: 'merge' });
    gas.data.type(7, 2, 'mine');
    gas.list([{ id: 1, name: 'changed' }]);
    duringWrite(gas, () => gas.data.deleteRows(7));
    gas.sync({ mode: 'merge' });
    expect(gas.data.values().flat()).not.toContain('mine');
  });

  test('a total that is pushed under the new rows is put back', () => {
    const gas = synced(records(size), { mode: 'append' });
    gas.data.formula(size + 2, 2, '=COUNTA(B2:B9)', 8);
    gas.list([TOP]);
    duringWrite(gas, () => gas.data.insertRows(3));
    gas.sync({ mode: 'append' });
    expect(gas.data.values().slice(size + 3)).toEqual([[9999, 'top']]);
    expect(gas.data.formulas()[size + 2][1]).toBe('=COUNTA(B2:B9)');
  });

  describe('if the run is then killed before it can undo the write', () => {
    function cutShort(mode, edit) {
      const { gas, rows } = annotated({ mode });
      let calls = -Infinity;
      duringWrite(gas, () => {
        edit(gas.data);
        calls = 0;
      });
      const stop = gas.intercept(() => (++calls === 3 ? 'kill' : undefined));
      expect(thrownBy(() => gas.sync({ mode })).name).toBe('ExecutionKilled');
      stop();
      gas.advance(400);
      return { gas, rows };
    }

    test.each(['replace', 'merge'])('the next one gives a note its record back: %s', (mode) => {
      const { gas, rows } = cutShort(mode, (sheet) => sheet.moveRows(size + 1, 1, 5));
      gas.sync({ mode });
      expect(byId(syncedCells(gas))).toEqual(rows);
      expect(notesOf(gas)).toContain(`${size - 1}: last`);
    });

    test('the next one puts back a formula that was moved under the write', () => {
      const { gas } = cutShort('merge', (sheet) => sheet.moveRows(size + 4, 1, 5));
      expect(gas.sync({ mode: 'merge' }).state).toBe('complete');
      expect(gas.data.formulas()[4][1]).toMatch(/^=COUNTA/);
    });

    test('the next ones stop until the rows that were handed back are gone', () => {
      const job = { mode: 'append' };
      const gas = synced(records(size, 'old'), job);
      gas.list([TOP]);
      duringWrite(gas, () => {
        gas.data.insertRows(3);
        const stop = gas.intercept(({ name }) => {
          if (name !== 'Sheet.getMaxRows') return undefined;
          stop();
          return 'kill';
        });
      });
      expect(thrownBy(() => gas.sync(job)).name).toBe('ExecutionKilled');
      gas.advance(400);
      for (const _ of [1, 2]) expect(thrownBy(() => gas.sync(job)).message).toContain('then delete "Data (recovered)"');
      expect(recovered(gas).values().slice(1)).toEqual([
        [size + 1, 'may have been overwritten', size - 1, `old ${size - 1}`, ''],
      ]);
      recovered(gas).remove();
      expect(gas.sync(job).state).toBe('complete');
    });
  });
});

describe('while many blocks are written', () => {
  const wide = (mark, count = 1010) =>
    records(count, mark).map(({ id, name }) => ({
      id,
      name,
      ...Object.fromEntries(range(98).map((index) => [`f${index}`, index])),
    }));
  function betweenWrites(gas, action) {
    let calls = -Infinity;
    let writes = 0;
    gas.intercept((call) => {
      if (writesRows(call) && ++writes === 1) calls = 0;
      if (++calls === 3) action();
    });
  }

  test('a sort leaves every record once', () => {
    const gas = synced(wide('old', 520));
    gas.list(wide('new', 520));
    betweenWrites(gas, () => gas.data.sort(1, { descending: true }));
    expect(gas.sync().state).toBe('complete');
    expect(syncedCells(gas)).toEqual(tableOf(records(520)).slice(1));
  });

  test('a cell typed before its block is written is kept', () => {
    const gas = synced(wide('old', 1200));
    gas.list(wide('new', 1200).map((record) => ({ ...record, f97: 'new' })));
    duringWrite(gas, () => gas.data.type(1195, 2, 'mine'));
    expect(thrownBy(gas.sync).message).toContain('B1195 of "Data"');
    expect(gas.data.values()[1194][1]).toBe('mine');
  });

  test.each([
    ['a sort during a write', (gas) => duringWrite(gas, () => gas.data.sort(1, { descending: true }), 2)],
    ['a row moved under a write', (gas) => duringWrite(gas, () => gas.data.moveRows(105, 1, 102), 1)],
    ['a column inserted during a write', (gas) => duringWrite(gas, () => gas.data.insertColumns(3), 2)],
  ])('a large merge survives %s', (_, disturb) => {
    const gas = synced(wide('old'), { mode: 'merge' });
    const changed = wide('new').filter(({ id }) => [100, 500, 900].includes(id));
    gas.list(changed);
    disturb(gas);
    gas.sync({ mode: 'merge' });
    const [header, ...rows] = gas.data.values();
    const expected = wide('old').map((record) => changed.find(({ id }) => id === record.id) ?? record);
    expect(String(byId(rows))).toBe(String(expected.map((record) => header.map((heading) => record[heading] ?? ''))));
  });

  test('a large merge notices a hidden row and a typed cell', () => {
    const gas = synced(wide('old'), { mode: 'merge' });
    gas.list(wide('new').filter(({ id }) => [100, 500].includes(id)));
    gas.data.filter(1, [100]);
    expect(thrownBy(() => gas.sync({ mode: 'merge' })).message).toContain('a filter hides');
    gas.data.removeFilter();
    gas.sync({ mode: 'merge' });
    gas.data.type(502, 9, 'mine');
    gas.list(wide('newer').slice(500, 501));
    expect(thrownBy(() => gas.sync({ mode: 'merge' })).message).toContain('I502 of "Data"');
  });
});

describe.each([{ writesFailAtFlush: false }, { writesFailAtFlush: true }])(
  'a write that the sheet refuses (%j)',
  (platform) => {
    test.each([
      ['a filter hides', (sheet) => sheet.filter(1, [2]), (sheet) => sheet.removeFilter()],
      [
        'data validation',
        (sheet) => sheet.validate('B2:B', (name) => name !== 'new 2'),
        (sheet) => sheet.validate('B2:B', null),
      ],
    ])('names the cause, leaves every record, and goes on later: %s', (cause, obstruct, clear) => {
      const gas = synced(records(5, 'old'), {}, { platform });
      obstruct(gas.data);
      gas.list([TOP, ...records(5)]);
      expect(thrownBy(gas.sync).message).toContain(cause);
      expect(gas.data.values().map(([id]) => id)).toEqual(expect.arrayContaining(range(5)));
      clear(gas.data);
      gas.sync();
      expect(gas.data.values()).toEqual(tableOf([TOP, ...records(5)]));
    });
  },
);

test("a filter is named too where the user's columns lie between the synced ones", () => {
  const gas = synced(records(3, 'old'));
  gas.data.insertColumns(2);
  gas.data.filter(1, [1]);
  gas.list(records(3));
  expect(thrownBy(gas.sync).message).toContain('C3 of "Data" could not be written, because a filter hides');
});

test('a filter does not stop a sync whose writes arrive', () => {
  const gas = synced(records(5, 'old'), {}, { platform: { writesSkipFilteredRows: false } });
  gas.data.filter(1, [2]);
  gas.list(records(5));
  gas.sync();
  expect(gas.data.values()).toEqual(tableOf(records(5)));
});
