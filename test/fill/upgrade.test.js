const { readFileSync } = require('node:fs');
const { API, range } = require('../support');
const { releasedFile } = require('../support/releases');
const { isLong } = require('../support/seeds');
const { atCall, filling, fillUp } = require('./support');

// Release 2.0.0 is killed at each of its service calls, and today's code goes on from what it left.

const HEADERS = { beside: ['Input', 'Answer', 'Status'], apart: ['Status', 'Input', 'Note', 'Answer'] };
const REQUESTS = {
  plain: (row) => ({ url: API, json: { text: row.Input } }),
  'with a key and the time': (row) => ({
    url: `${API}/?api_key=aB3dE5fG7hI9`,
    json: { text: row.Input, at: Date.now() },
  }),
};
const CASES = [
  [true, 'beside', 'with a key and the time'],
  [true, 'apart', 'plain'],
  [false, 'beside', 'plain'],
  [false, 'apart', 'with a key and the time'],
];
// Inside a function, so that its names do not clash with today's.
const source =
  isLong && `function released(job) {\n${readFileSync(releasedFile('2.0.0'), 'utf8')}\nreturn fillSheet(job); }`;

/** These only give an object or its name, so a kill at one leaves what a kill at the next call does. */
const IDLE_CALL = /get(Range|DataRange|Parent|Id|SheetId|Name|Active|ScriptProperties|ScriptCache|Num\w+)$|formatDate/;

/** The places of the calls that an action makes. */
function callsOf(gas, action) {
  const before = gas.calls.length;
  action();
  return gas.calls.slice(before).flatMap((name, at) => (IDLE_CALL.test(name) ? [] : at));
}

/** A table that release 2.0.0 has filled, with two new rows. */
function scene(idempotent, layout, kind) {
  const header = HEADERS[layout];
  const job = { request: REQUESTS[kind], columns: 'Answer', ...(idempotent && { idempotent }) };
  let serial = 0;
  const gas = filling([header], job, ({ json }) => ({ json: { Answer: `${json.text} ${++serial}` } }), {
    files: { source },
  });
  const type = (row, heading, value) => gas.table.type(row, header.indexOf(heading) + 1, value);
  const fillAsReleased = () =>
    gas.run(({ released, SpreadsheetApp }) =>
      released({ sheet: SpreadsheetApp.getActive().getSheetByName('Data'), ...job }),
    );
  type(2, 'Input', 'a');
  type(3, 'Input', 'b');
  fillAsReleased();
  type(3, 'Answer', 'mine');
  type(4, 'Input', 'c');
  type(5, 'Input', 'd');
  gas.advance(600);
  return { gas, type, fillAsReleased };
}

(isLong ? describe : describe.skip).each(CASES)('idempotent: %s, status %s, request %s', (...settings) => {
  const [idempotent] = settings;

  test('no filled row is asked again and no write is repeated, from a kill at any call', () => {
    const whole = scene(...settings);
    for (const at of callsOf(whole.gas, whole.fillAsReleased)) {
      const { gas, type, fillAsReleased } = scene(...settings);
      const remove = atCall(gas, at, () => 'kill');
      expect(fillAsReleased).toThrow('maximum execution time');
      remove();
      const settled = gas.column('Input').filter((_, index) => gas.words()[index]);
      const sentBefore = gas.requests.length;

      fillUp(gas);
      expect(fillUp(gas).state).toBe('fresh');
      const sentSince = gas.sent().slice(sentBefore);
      expect(sentSince.sort()).toEqual([...'abcd'].filter((input) => !settled.includes(input)));
      if (!idempotent) expect(gas.sent()).toHaveLength(new Set(gas.sent()).size);
      expect(gas.words().join()).toMatch(idempotent ? /^(Filled,?){4}$/ : /^(Filled,){2}((Filled|Unknown),?){2}$/);

      // Its results are still the fill's, and the typed one is still the person's.
      for (const row of range(4)) type(row + 2, 'Status', '');
      const old = gas.column('Answer');
      fillUp(gas);
      expect(gas.column('Answer').filter((answer, index) => answer === old[index])).toEqual(['mine']);
    }
  });

  test('today’s code, killed at any call of its first run, asks for no filled row either', () => {
    const whole = scene(...settings).gas;
    for (const at of callsOf(whole, whole.fill)) {
      const { gas } = scene(...settings);
      const remove = atCall(gas, at, () => 'kill');
      expect(() => gas.fill()).toThrow('maximum execution time');
      remove();
      fillUp(gas);
      expect(
        gas
          .sent()
          .filter((text) => text < 'c')
          .sort(),
      ).toEqual(['a', 'b']);
      expect(gas.words().slice(0, 2)).toEqual(['Filled', 'Filled']);
    }
  });

  test('a status that was cleared before the upgrade has its results replaced', () => {
    const { gas, type } = scene(...settings);
    type(2, 'Status', '');
    const [old] = gas.column('Answer');
    fillUp(gas);
    expect(gas.column('Answer')[0]).not.toBe(old);
  });

  if (idempotent) return;
  test('a column that was sorted before the upgrade sends nothing twice', () => {
    const { gas, type } = scene(...settings);
    for (const [index, input] of [...'dcba'].entries()) type(index + 2, 'Input', input);
    fillUp(gas);
    expect(gas.sent()).toEqual(['a', 'b']);
  });
});

const MOVES = {
  'a sort': (table, header) => table.sort(header.indexOf('Input') + 1, { descending: true }),
  'an inserted row': (table) => table.insertRows(2),
  'a deleted row': (table) => table.deleteRows(2),
};

/** The spreadsheet after each run of 2.0.0 that was killed just as one of its writes met the move. */
function* killedAtMove(move, ...settings) {
  for (let wanted = 0; ; wanted++) {
    const { gas, fillAsReleased } = scene(...settings);
    let writes = 0;
    const remove = gas.intercept(({ name, args }) => {
      // A read makes the write arrive.
      if (writes > wanted) return name === 'Range.getValues' ? 'kill-after' : undefined;
      const isToTable = name === 'Range.setValues' && /^'([a-d] \d|Filled|Sending)/.test(args[0][0][0]);
      if (isToTable && writes++ === wanted) move(gas.table, HEADERS[settings[1]]);
    });
    try {
      fillAsReleased();
      return expect(wanted).toBeGreaterThan(0);
    } catch (error) {
      if (error.name !== 'ExecutionKilled') throw error;
    }
    remove();
    yield gas;
  }
}

(isLong ? describe : describe.skip).each(CASES)('idempotent: %s, status %s, request %s', (...settings) => {
  test.each(Object.keys(MOVES))('a killed write that met %s leaves no wrong answer, and no silent loss', (move) => {
    const [idempotent] = settings;
    for (const gas of killedAtMove(MOVES[move], ...settings)) {
      const isTypedCellGone = !gas.column('Answer').includes('mine');
      const rowOfTypedCell = gas.column('Input').indexOf('b') + 2;
      gas.advance(600);
      let stop = '';
      try {
        gas.fill();
      } catch ({ message }) {
        stop = message;
        expect(stop).toContain('may have written over these rows');
      }
      if (isTypedCellGone) expect(stop).toMatch(new RegExp(`these rows: [\\d, ]*${rowOfTypedCell}`));
      fillUp(gas);
      expect(fillUp(gas).state).toBe('fresh');
      for (const [index, input] of gas.column('Input').entries()) {
        const [answer, word] = [gas.column('Answer')[index], gas.words()[index]];
        const mayBeBlank = !input || word !== 'Filled';
        expect(answer).toMatch(new RegExp(`^(${input} \\d+${input === 'b' ? '|mine' : ''}${mayBeBlank ? '|' : ''})$`));
        if (input) expect(word).toMatch(idempotent ? 'Filled' : /Filled|Unknown|Sent/);
      }
      if (!idempotent) expect(gas.sent()).toHaveLength(new Set(gas.sent()).size);
    }
  });
});
