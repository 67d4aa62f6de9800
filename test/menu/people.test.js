// People edit API jobs between any two calls of a run. Each job's URL ends in its number of records, so a status shows whose it is.
const fc = require('fast-check');
const { API, range } = require('../support');
const { seeds } = require('../support/seeds.js');
const { jobRow, MINUTE, scheduled } = require('./support.js');

const JOBS = 5;
const columnOf = (sheet, heading) => sheet.values()[0].indexOf(heading) + 1;
const rowAt = (sheet, pick) => 2 + (pick % (sheet.values().length - 1));

const EDITS = {
  sort: (sheet, pick) => sheet.sort(columnOf(sheet, 'URL'), { descending: pick % 2 === 0 }),
  rename: (sheet, pick) => sheet.type(rowAt(sheet, pick), columnOf(sheet, 'Sheet'), `Renamed ${pick}`),
  delete: (sheet, pick) => sheet.deleteRows(rowAt(sheet, pick)),
  insertRow: (sheet, pick) => sheet.insertRows(rowAt(sheet, pick)),
  copy(sheet, pick) {
    const [cells, formulas] = [sheet.values(), sheet.formulas()].map((rows) => rows[rowAt(sheet, pick) - 1]);
    sheet.insertRows(2);
    for (const [index, cell] of cells.entries()) {
      if (formulas[index]) sheet.formula(2, index + 1, formulas[index], cell);
      else sheet.type(2, index + 1, cell);
    }
  },
  insertColumn: (sheet, pick) => sheet.insertColumns(1 + (pick % 8)),
  moveColumn: (sheet, pick) => sheet.moveColumns(1 + (pick % 6), 1, 9),
};

const edit = fc.record({
  name: fc.constantFrom(...Object.keys(EDITS)),
  pick: fc.noBias(fc.nat(1000)),
  // Edits just before a write to this tab are the dangerous ones, so those calls are counted apart.
  isAtWrite: fc.boolean(),
  moment: fc.noBias(fc.nat(150)),
});

/** The simulator calculates no formula that a script puts back. */
function calculate(sheet) {
  const results = { '=Z1': `${API}/list/2`, '=Z2': 'mine 3' };
  for (const [row, formulas] of sheet.formulas().entries()) {
    for (const [column, formula] of formulas.entries()) {
      if (formula) sheet.formula(row + 1, column + 1, formula, results[formula]);
    }
  }
}

function playStory(seed) {
  const [edits] = fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed, numRuns: 1 });
  const rows = range(JOBS).map((index) =>
    jobRow(`Job ${index}`, `list/${index + 1}`, 'daily 03:00', `mine ${index + 1}`),
  );
  const gas = scheduled(rows, {
    headings: ['# Remarks'],
    seed,
    platform: { pendingWritesLand: seed % 2 ? 'after' : 'before' },
  });
  const sheet = gas.sheet('API jobs');
  // Every other story has an address that a formula gives, and a formula that a misplaced status could replace.
  if (seed % 4 < 2) {
    sheet.formula(3, 4, '=Z1', rows[1][3]);
    sheet.formula(4, 8, '=Z2', 'mine 3');
  }
  let writes = 0;
  const stop = gas.intercept(({ name, args, index }) => {
    const isWrite = name === 'Range.setValues' && /Running|Done|schedule/.test(JSON.stringify(args));
    const isNow = ({ isAtWrite, moment }) => (isAtWrite ? isWrite && moment % 7 === writes : moment === index);
    for (const { name, pick } of edits.filter(isNow)) EDITS[name](sheet, pick);
    if (isWrite) writes++;
    if (name === 'Range.getValues' && seed % 4 < 2) calculate(sheet);
  });
  gas.run('runApiJobs');
  stop();
  return gas;
}

// In these stories a second edit comes at the same moment as a column moves under a write.
const DOUBLE_EDITS = [
  100188, 100435, 100587, 100623, 100985, 101131, 101166, 101212, 101218, 101258, 101378, 101446, 100021, 101191,
];

test.each([...new Set([...seeds(40, 1500), ...DOUBLE_EDITS])])(
  'each job runs once, has its own status, and keeps its cells (seed %i)',
  (seed) => {
    const gas = playStory(seed);
    const check = (isSettled) => {
      for (const { URL, Status, Schedule, Kind, On, '# Remarks': remark } of gas.jobs().filter(({ URL }) => URL)) {
        const count = URL.split('/').at(-1);
        const done = `Done\\. ${count} rows? fetched`;
        expect(Status).toMatch(new RegExp(isSettled ? done : `${done}|Not run yet`));
        expect([On, Kind, Schedule, remark]).toEqual([true, 'sync', 'daily 03:00', `mine ${count}`]);
      }
    };
    check(false);
    gas.advance(10 * MINUTE);
    gas.run('runApiJobs');
    check(true);
    const rowOfFormula = gas.jobs().findIndex(({ URL }) => URL === `${API}/list/3`);
    if (seed % 4 < 2 && rowOfFormula >= 0) expect(gas.sheet('API jobs').formulas()[rowOfFormula + 1]).toContain('=Z2');
    const tabsFilled = gas.runs().map(({ Job }) => Job);
    expect(tabsFilled).toEqual([...new Set(tabsFilled)]);
    expect(gas.jobs().filter(({ URL }) => URL).length).toBeGreaterThanOrEqual(JOBS - 3);
  },
);

describe('a column that moves under a status', () => {
  const CELLS = [true, 'sync', `${API}/list/2`, 'daily 03:00', 'mine'];
  const cellsOf = ({ On, Kind, URL, Schedule, '# Remarks': remark }) => [On, Kind, URL, Schedule, remark];

  /** Gives each call from the first write of a status on to `act`, with its place among them. */
  function disturbed(heading, act) {
    const gas = scheduled([jobRow('A', 'list/2', 'daily 03:00', 'mine')], { headings: [heading] });
    const sheet = gas.sheet('API jobs');
    let since = -1;
    const stop = gas.intercept((call) => {
      if (since >= 0 || (call.name === 'Range.setValues' && /Running/.test(call.args))) since++;
      if (since === 0) sheet.moveColumns(8, 1, 6);
      return since >= 0 ? act(call, since, sheet) : undefined;
    });
    const errors = [];
    for (const _run of range(2)) {
      try {
        gas.run('runApiJobs');
      } catch (error) {
        errors.push(error.message);
      }
      stop();
      gas.advance(10 * MINUTE);
    }
    return { gas, errors: errors.join() };
  }

  test.each(range(20))('gets its cell back although the run is killed %i calls later', (at) => {
    const { gas } = disturbed('# Remarks', (_, since) => (since === at ? 'kill-after' : undefined));
    expect(gas.jobs().map(cellsOf)).toEqual([CELLS]);
    expect(gas.jobs()[0].Status).toContain('Done');
  });

  test('gets its cell back although another moves under the repair', () => {
    let hasMoved = false;
    const { gas } = disturbed('# Remarks', ({ name, args }, _, sheet) => {
      if (hasMoved || name !== 'Range.setValues' || !/mine/.test(args)) return;
      hasMoved = true;
      sheet.moveColumns(4, 1, 7);
    });
    expect([hasMoved, ...gas.jobs().map(cellsOf)]).toEqual([true, CELLS]);
  });

  test('gets its heading back from under the banner, although the run is killed', () => {
    const gas = scheduled([jobRow('A', 'list/2', 'daily 03:00', 'id')], { headings: ['columns'] });
    gas.run('runApiJobs');
    gas.advance(10 * MINUTE);
    let isWritten = false;
    const stop = gas.intercept(({ name }) => {
      if (name === 'Range.setValues') gas.sheet('API jobs').insertColumns(1);
      isWritten ||= name === 'Range.setValues';
      return isWritten && name === 'Range.getValues' ? 'kill-after' : undefined;
    });
    expect(() => gas.run('runApiJobs')).toThrow('maximum execution time');
    stop();
    gas.run('runApiJobs');
    expect(gas.jobs()).toMatchObject([{ columns: 'id', Status: 'Done. 2 rows fetched.' }]);
  });

  test('is handed back if it has no heading', () => {
    const { gas, errors } = disturbed('', () => undefined);
    expect(errors).toContain('The tab "API jobs (recovered)" shows them as they were');
    expect(gas.sheet('API jobs (recovered)').values()[1]).toContain('mine');
  });
});
