// Two or three edits around one write. What was typed ends beside its record, or is handed back with a stop.
const { thrownBy } = require('../support');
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
