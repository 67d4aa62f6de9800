// Two or three edits around one write. What was typed ends beside its record, or is handed back with a stop.
const { range, thrownBy } = require('../support');
const { duringWrite, records, synced, tableOf, writesRows } = require('../support/sync');

const TOP = { id: 99, name: 'top' };
const handedBack = (gas) => gas.sheet('Data (recovered)').values().slice(1);

/** Lets a person act once, just before the first call of this name that follows a write to the rows. */
function afterWrite(gas, callName, action) {
  let hasWritten = false;
  const stop = gas.intercept((call) => {
    hasWritten ||= writesRows(call);
    if (!hasWritten || call.name !== callName) return undefined;
    stop();
    return action();
  });
}

test('a note that is typed beside a row while it shows the wrong key is handed back', () => {
  const gas = synced(records(4));
  gas.data.insertColumns(2);
  gas.data.type(8, 3, 'total');
  gas.list(records(6));
  duringWrite(gas, () => gas.data.deleteRows(6));
  afterWrite(gas, 'Sheet.getDataRange', () => gas.data.type(7, 4, 'about 5'));
  expect(thrownBy(gas.sync).message).toContain('Data (recovered)');
  expect(handedBack(gas).flat()).toContain('about 5');
});

test.each(['Range.getValues', 'Range.getNotes', 'Sheet.getMaxRows'])(
  "a cell's note that is typed as its row gets another record is noticed, although rows are inserted before %s",
  (callName) => {
    const gas = synced(records(4));
    gas.list([TOP, ...records(4)]);
    duringWrite(gas, () => gas.data.note(5, 1, 'about 3'));
    afterWrite(gas, callName, () => gas.data.insertRows(3, 3));
    expect(thrownBy(gas.sync).message).toContain('Data (recovered)');
    expect(handedBack(gas).flat()).toContain('about 3');
  },
);

test("a cell's note on a new row of a large sheet is handed back if a repair takes that row's key", () => {
  const job = { mode: 'append' };
  const gas = synced(records(4, 'old'), job);
  gas.data.insertColumns(3, 2000);
  gas.list(records(3));
  duringWrite(gas, () => gas.data.insertRows(2));
  afterWrite(gas, 'Sheet.getDataRange', () => gas.data.note(6, 1, 'about the new 0'));
  expect(thrownBy(() => gas.sync(job)).message).toContain('Data (recovered)');
  expect(handedBack(gas).flat()).toContain('about the new 0');
});

test('a corrected row that is moved under a write is not taken for one that was deleted meanwhile', () => {
  const job = { mode: 'merge' };
  const gas = synced(records(6), job);
  gas.data.type(2, 2, 'mine');
  gas.list(records(7));
  duringWrite(gas, () => {
    gas.data.deleteRows(20);
    gas.data.moveRows(2, 1, 9);
  });
  expect(thrownBy(() => gas.sync(job)).message).toContain('Data (recovered)');
  expect(handedBack(gas).map((row) => row.slice(2, 4))).toEqual([[0, 'mine']]);
});

test('a note whose column was moved under a write is handed back, although it has been typed over since', () => {
  const job = { mode: 'merge' };
  const gas = synced(records(4, 'old'), job);
  gas.data.type(1, 3, 'Notes');
  gas.data.type(3, 3, 'first');
  gas.list(records(4));
  duringWrite(gas, () => gas.data.moveColumns(3, 1, 2));
  afterWrite(gas, 'Sheet.getDataRange', () => 'kill');
  thrownBy(() => gas.sync(job));
  gas.data.type(3, 2, 'second');
  gas.advance(400);
  expect(thrownBy(() => gas.sync(job)).message).toContain('Data (recovered)');
  expect(handedBack(gas).flat()).toEqual(expect.arrayContaining(['first', 'second']));
});

test('an append with a key finishes a new row of which only part is left', () => {
  const job = { mode: 'append', key: 'id' };
  const list = records(4).map((record) => ({ ...record, status: 'open' }));
  const gas = synced(list.slice(0, 2), job, { platform: { writesLostAtKill: 'none' } });
  gas.list(list);
  const stop = gas.intercept((call) => (writesRows(call) ? 'kill-after' : undefined));
  thrownBy(() => gas.sync(job));
  stop();
  gas.data.type(4, 2, '');
  gas.advance(400);
  expect(gas.sync(job).state).toBe('complete');
  expect(gas.data.values()).toEqual(tableOf(list));
});

test('a new row that has got a note keeps its record when the rest of its write is refused', () => {
  const job = { mode: 'merge' };
  const gas = synced(records(2), job);
  gas.data.validate('B5:B', () => false);
  gas.list(records(4));
  afterWrite(gas, 'Sheet.getDataRange', () => gas.data.note(4, 1, 'about 2'));
  expect(thrownBy(() => gas.sync(job)).message).toContain('a data validation rule refuses');
  expect(gas.data.values()).toEqual(tableOf(records(3)));
});

describe('after a kill at a write', () => {
  const LIST = range(4).map((id) => ({ id, state: 'open' }));

  /** The sheet has a column of notes, and the run dies just before its write or just after it. */
  function killed(job, list, when) {
    const gas = synced(LIST, job, { platform: { writesLostAtKill: 'none' } });
    gas.data.type(1, 3, 'Notes');
    gas.data.type(3, 3, 'call');
    gas.list(list);
    const stop = gas.intercept((call) => (writesRows(call) ? when : undefined));
    expect(thrownBy(() => gas.sync(job)).name).toBe('ExecutionKilled');
    stop();
    gas.advance(400);
    return gas;
  }
  const recordsIn = (gas) => gas.data.values().flatMap(([id, state]) => (id === '' ? [] : `${id} ${state}`));
  const notesIn = (gas) => gas.data.values().flatMap(([id, , note]) => (note ? `${id} ${note}` : []));

  describe("notes that have the write's own text", () => {
    const job = { mode: 'merge' };
    function typedAfter(when) {
      const gas = killed(job, LIST.with(2, { id: 2, state: 'done' }), when);
      for (const row of [2, 4]) gas.data.type(row, 3, 'done');
      return gas;
    }

    test('are left alone if the write has arrived', () => {
      const gas = typedAfter('kill-after');
      expect(gas.sync(job).state).toBe('complete');
      expect(notesIn(gas)).toEqual(['id Notes', '0 done', '1 call', '2 done']);
    });

    test('stay, and are pointed out, where the write may have landed on them instead', () => {
      const gas = typedAfter('kill');
      expect(thrownBy(() => gas.sync(job)).message).toContain('Data (recovered)');
      expect(handedBack(gas).map(([row]) => row)).toEqual([4]);
      expect(notesIn(gas)).toEqual(['id Notes', '0 done', '1 call', '2 done']);
    });
  });

  describe.each([
    ['gains a record at the top', [{ id: 9, state: 'new' }, ...LIST]],
    ['loses its first record', LIST.slice(1)],
  ])('of a list that %s', (_, list) => {
    const sort = (sheet) => sheet.sort(1, { descending: true });
    const insertRow = (sheet) => sheet.insertRows(3);

    test.each([
      ['a sort', 'kill', sort],
      ['a sort', 'kill-after', sort],
      ['a new row', 'kill', insertRow],
      ['a new row', 'kill-after', insertRow],
      ['a note', 'kill', (sheet) => sheet.type(5, 3, 'hello')],
      ['deleting the notes', 'kill', (sheet) => sheet.deleteColumns(3)],
    ])('%s does not stop the next run (%s)', (_, when, edit) => {
      const gas = killed({}, list, when);
      edit(gas.data);
      const notes = notesIn(gas).sort();
      expect(gas.sync().state).toBe('complete');
      expect(notesIn(gas).sort()).toEqual(notes);
      expect(recordsIn(gas).sort()).toEqual([...list.map(({ id, state }) => `${id} ${state}`), 'id state'].sort());
    });
  });
});

test.each(['="Open: "&COUNTA(B2:B)', '=SUBTOTAL(3,B2:B)'])('a note below %s is noticed during a write', (formula) => {
  const gas = synced(records(4));
  gas.data.formula(1, 3, formula, 4);
  gas.list([TOP, ...records(4)]);
  duringWrite(gas, () => gas.data.type(4, 3, 'about 2'));
  expect(thrownBy(gas.sync).message).toContain('Check that it is beside the right one');
  expect(gas.data.values()[3]).toEqual([2, 'new 2', 'about 2']);
});

test.each(range(4))('a column that is inserted under a write, and deleted after %i reads, costs no note', (reads) => {
  const job = { mode: 'merge' };
  const gas = synced(records(6, 'old'), job);
  gas.data.insertColumns(3, 1500);
  gas.data.insertColumns(2);
  gas.data.type(1, 2, 'Notes');
  gas.data.type(3, 2, 'mine');
  gas.list(records(6));
  const stop = duringWrite(gas, () => {
    stop();
    gas.data.insertColumns(1);
    let left = reads;
    gas.intercept(({ name }) => (name === 'Range.getValues' && left-- === 0 ? gas.data.deleteColumns(1) : undefined));
  });
  try {
    gas.sync(job);
  } catch (error) {
    expect(error.message).toContain('Data (recovered)');
  }
  const rows = [...gas.data.values(), ...handedBack(gas).map((row) => row.slice(2))];
  expect(rows.map((row) => row.slice(0, 2))).toContainEqual([1, 'mine']);
});

test('a row that is cleared only in part, as a column is deleted between two blocks, is not taken for typed', () => {
  const keyLast = (list) => list.map(({ id, name }) => ({ name, status: 'open', id }));
  const gas = synced(keyLast(records(1400)), {}, { platform: { pendingWritesLand: 'before' } });
  gas.data.insertColumns(1);
  const list = keyLast([...records(5, 'changed'), ...records(1399).slice(5)]);
  gas.list(list);
  duringWrite(gas, () => gas.data.deleteColumns(1), 2);
  expect(gas.sync().state).toBe('complete');
  expect(gas.data.values()).toEqual(tableOf(list));
});
