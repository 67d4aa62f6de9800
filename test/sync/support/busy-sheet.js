// One seeded story: several syncs, under kills, failing calls, changing data and a person at work in the sheet.
const { range } = require('../../support');
const { syncingQuickly, writesRows } = require('../../support/sync');
const { dice, Person } = require('./person');

const ROW_ACTIONS = [
  'sort',
  'sort',
  'filter',
  'insert',
  'move',
  'delete',
  'note',
  'note',
  'cellNote',
  'correct',
  'footer',
];
const COLUMN_ACTIONS = ['insertColumn', 'moveColumn', 'deleteColumn'];
const MOST_RUNS = 200;
const RECOVERED = 'Data (recovered)';
const STALE = 'may have lost its latest edit';
const TIMED_OUT = 'Service Spreadsheets timed out while accessing document.';
const FLUSHES = /\.get(Values?|Formulas|Notes|LastRow|Max\w+|DataRange)$/;

const MODES = {
  replace: { job: {} },
  merge: { job: { mode: 'merge' } },
  'append with a key': { job: { mode: 'append', key: 'id' } },
  append: { job: { mode: 'append' }, isLog: true },
};

class Story {
  /** The last version of each record that the API has sent in this sync, and what the sheet must hold. */
  served = new Map();
  expected = new Map();
  /** Every version of a record that the API has ever sent. */
  versions = [];
  /** Records in whose row the person cleared a cell, as an error asked. */
  emptied = new Set();
  /** What was typed since the sync last read values, and whether it has begun a write since. */
  unseen = { from: 0, isWriting: false };
  /** How many actions the sync's last read of the whole sheet saw, and the later texts that a write has taken. */
  wholeReadAt = 0;
  valuesReadAt = 0;
  overwritten = [];
  stops = {};

  /** `activity` and `faults` are chances for each service call, and `burst` is the activity just after a write. */
  constructor(
    seed,
    mode,
    {
      size = 12,
      padding = 0,
      spareColumns = 0,
      spareRows = 0,
      withColumns = false,
      activity = 0.03,
      burst = 0,
      faults = 0.006,
      days = 3,
    },
  ) {
    const random = dice(seed);
    const platform = {
      writesLostAtKill: random.pick(['all', 'some', 'none']),
      writesFailAtFlush: random.chance(0.5),
      pendingWritesLand: random.pick(['after', 'after', 'before']),
    };
    const gas = syncingQuickly((request) => this.answer(request), { seed, platform });
    // A large grid is not read whole for each write.
    if (spareColumns) gas.data.insertColumns(1, spareColumns);
    if (spareRows) gas.data.insertRows(1, spareRows);
    const { job, isLog } = MODES[mode];
    const identify = (field) => (field('id') === '' ? '' : `${field('id')}${isLog ? ` of day ${field('day')}` : ''}`);
    const person = new Person(gas.data, random, identify);
    const kinds = withColumns ? [...ROW_ACTIONS, ...COLUMN_ACTIONS] : ROW_ACTIONS;
    Object.assign(this, {
      gas,
      random,
      mode,
      job,
      isLog,
      identify,
      person,
      kinds,
      size,
      padding,
      activity,
      burst,
      faults,
      days,
    });
    this.list = range(size + random.upTo(size)).map(() => this.newRecord());
    this.fields = [...Object.keys(this.list[0]), ...(isLog ? ['day'] : [])];
  }

  newRecord() {
    this.count = (this.count ?? 0) + 1;
    const padding = Object.fromEntries(range(this.padding).map((index) => [`p${index}`, index]));
    return { id: this.count, name: `name ${this.count}`, status: this.random.pick(['open', 'paid']), ...padding };
  }

  changeOne() {
    const record = this.random.pick(this.list);
    Object.assign(record, { name: `name ${record.id} v${this.random.upTo(1e6)}`, status: 'paid' });
  }

  answer({ query: { after = 0 } }) {
    const end = Number(after) + this.size;
    const data = this.list.slice(after, end).map((record) => ({ ...record, ...(this.isLog && { day: this.day }) }));
    for (const record of data) {
      this.served.set(
        this.identify((field) => record[field]),
        record,
      );
      this.versions.push(record);
    }
    if (this.random.chance(0.2)) this.changeOne();
    return { json: { data, next: end < this.list.length ? end : null } };
  }

  tally(kind) {
    this.stops[kind] = (this.stops[kind] ?? 0) + 1;
  }

  /** No script can see what is typed into a cell between its last read and its write to that cell. */
  excuseUnseen(isAllSeen) {
    const { person, unseen } = this;
    if (unseen.isWriting && person.actions.length > unseen.from) {
      for (const _ of person.forgetOverwritten(unseen.from)) this.tally('typed under a write');
    }
    if (unseen.isWriting && person.actions.length > this.wholeReadAt)
      this.overwritten.push(...person.goneSince(this.wholeReadAt));
    this.unseen = { from: isAllSeen ? person.actions.length : unseen.from };
  }

  /** The person acts, most of all around a write, and the faults strike, between any two calls. */
  disturb() {
    const { random, person } = this;
    let last = '';
    let callsSinceWrite = Infinity;
    return this.gas.intercept((call) => {
      const hasRead = last === 'Range.getValues';
      if (hasRead || (this.unseen.isWriting && FLUSHES.test(last))) this.excuseUnseen(hasRead);
      if (last === 'Sheet.getDataRange') this.wholeReadAt = this.valuesReadAt;
      if (hasRead) this.valuesReadAt = person.actions.length;
      this.unseen.isWriting ||= writesRows(call);
      last = '';
      callsSinceWrite = writesRows(call) ? 0 : callsSinceWrite + 1;
      const usual = this.activity * (this.unseen.isWriting ? 4 : 0.5);
      if (random.chance(Math.max(usual, this.burst / (1 + callsSinceWrite / 2)))) person.act(this.kinds);
      const chance = this.faults * (call.name === 'Range.setValues' ? 4 : 1);
      if (/^(Range|Sheet)\.(?!getRange)/.test(call.name) && random.chance(chance))
        return { throws: TIMED_OUT, takesEffect: random.chance(0.3) };
      last = call.name;
      return random.chance(this.faults) ? random.pick(['kill', 'kill-after']) : undefined;
    });
  }

  /** Does what the error says. Gives its kind. */
  putRight({ name, message }) {
    const { person, gas } = this;
    if (name === 'ExecutionKilled') return 'kill';
    if (message.includes(TIMED_OUT)) return 'timeout';
    if (message.includes(RECOVERED)) return this.takeBack();
    if (message.includes('a filter hides')) {
      gas.data.removeFilter();
      return 'filter';
    }
    // The cause of a stop may be gone by the time the sync looks for it, and an edit that is undone can spoil a read.
    const hasDone = (kind) => person.actions.slice(this.seenActions).some((action) => action.startsWith(kind));
    if (message.includes('did not arrive') && hasDone('filter')) return 'filter';
    if (message.includes('is no longer in row 1') && hasDone('insertColumn') && hasDone('deleteColumn'))
      return 'misread';
    if (!message.includes('did not write')) throw new Error(`Unexpected: ${message}`);
    const [, letters, row] = /\b([A-Z]{1,2})(\d+) /.exec(message) ?? [];
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    const { cells = [], record } = person.look().rows[row - 2] ?? {};
    // A row of theirs that they deleted at the moment of a write may have been put back.
    const isTyped = person.corrections.delete(cells[column - 1]) || /^typed/.test(cells[column - 1]);
    // They may have moved the rows since the sync looked.
    if (!isTyped && this.seenActions !== person.actions.length) return 'named a cell';
    // After damage, they are asked to put rows right, and may have overlooked one.
    if (!isTyped && !this.wasDamaged) throw new Error(`Nobody typed that cell: ${message}`);
    if (!isTyped && person.notes.has(cells[column - 1])) throw new Error(`A note is in the way: ${message}`);
    this.emptied.add(record);
    gas.data.type(Number(row), column, '');
    return 'named a cell';
  }

  /** The person takes over what was handed back, and only that. After damage they also clear the write's leavings. */
  takeBack() {
    const { person, gas } = this;
    const sheet = gas.sheet(RECOVERED);
    const handed = new Set();
    const records = new Set();
    let header;
    for (const cells of sheet.values()) {
      if (cells[0] === 'Row') header = cells;
      for (const cell of cells) for (const line of String(cell).split('\n')) handed.add(line);
      records.add(this.identify((heading) => cells[header.indexOf(heading)] ?? ''));
    }
    sheet.remove();
    const isDamaged = handed.has('may have been overwritten');
    // Whoever puts a damaged record right sees to a note that is still in its row.
    for (const [text, name] of person.notes)
      if (isDamaged && records.has(name) && !person.isNowhere(text)) handed.add(text);
    // In a large grid a write can take what was typed since the sheet was read whole, but only with a stop that says so.
    const untold = handed.has(STALE) ? this.overwritten.splice(0).filter((text) => person.isNowhere(text)) : [];
    for (const text of untold) handed.add(text);
    if (untold.length > 0) this.tally('told of a lost edit');
    const taken = person.takeOver(handed);
    if (isDamaged) this.clearLeavings(records);
    this.wasDamaged ||= isDamaged;
    return `handed back ${isDamaged ? 'rows' : 'a note'}${taken > 0 ? ', rightly' : ''}`;
  }

  clearLeavings(records) {
    const { person, gas } = this;
    gas.data.removeFilter();
    for (const name of records) person.deleted.set(name, person.actions.length);
    const { header, rows } = person.look();
    const seen = new Set();
    for (const row of rows.sort((a, b) => person.typedIn(b).length - person.typedIn(a).length)) {
      const { number, cells, record } = row;
      const fits = (version) =>
        this.fields.every((field) => {
          const cell = cells[header.indexOf(field)];
          return cell === '' || cell === version[field] || person.corrections.has(cell);
        });
      const isSound = this.versions.some(fits);
      // Without a key, half a row is no record. They clear it, and the sync must write that record again.
      const isHalf =
        this.isLog && this.served.has(record) && this.fields.some((one) => cells[header.indexOf(one)] === '');
      if (isHalf && person.typedIn(row).length === 0) {
        for (const index of cells.keys()) gas.data.type(number, index + 1, '');
        continue;
      }
      const isKept =
        isSound &&
        (this.expected.has(record) || this.served.has(record) || person.typedIn(row).length > 0) &&
        !records.has(record) &&
        !(record && seen.has(record));
      if (isKept) seen.add(record);
      for (const [index, cell] of cells.entries()) {
        const isMisplaced = !this.fields.includes(header[index]) || !isKept;
        if (cell !== '' && isMisplaced && !person.notes.has(cell) && !person.corrections.has(cell))
          gas.data.type(number, index + 1, '');
      }
      if (!isKept) person.clearTyped(row);
      if (!isKept && this.served.has(record)) person.deleted.set(record, person.actions.length);
    }
  }

  /** Runs until a run says that it is complete. */
  sync() {
    const { gas, person } = this;
    this.served.clear();
    this.wasDamaged = false;
    for (let runs = 0; runs < MOST_RUNS; runs++) {
      this.seenActions = person.actions.length;
      this.unseen = { from: person.actions.length };
      const stop = this.disturb();
      let outcome;
      try {
        outcome = gas.sync({ ...this.job, everySeconds: 86_400 });
      } catch (error) {
        outcome = { error };
      }
      stop();
      this.excuseUnseen();
      if (outcome.error) this.tally(this.putRight(outcome.error));
      if (outcome.state === 'complete' || outcome.state === 'fresh') return this.afterSync(outcome.state);
      gas.advance(400);
    }
    throw new Error('It never finished.');
  }

  afterSync(state) {
    const { gas, person } = this;
    // A mirror brings back what was deleted before this run.
    if (state === 'complete' && this.mode === 'replace') {
      for (const [name, action] of person.deleted) if (action <= this.seenActions) person.deleted.delete(name);
    }
    // The run that handed a note back may have been killed just as it was about to say so.
    if (!gas.sheetNames().includes(RECOVERED)) return;
    if (/rows/.test(this.takeBack())) throw new Error('It went on, although rows were handed back.');
  }

  /** What is wrong with a record, if anything. */
  faultOf(name, record, { header, rows }) {
    const { person } = this;
    const own = rows.filter((row) => row.record === name);
    if (own.length === 0 && !person.deleted.has(name)) return `record ${name} is missing`;
    // A repair brings back the correction before one that was typed under the write.
    if (own.some(({ cells }) => cells.some((cell) => /^typed/.test(cell)))) return undefined;
    if (own.length > 1 && !own.every((row) => person.typedIn(row).length > 0))
      return `record ${name} is there ${own.length} times`;
    const isLeftAlone = this.mode === 'append with a key' || !this.served.has(name);
    const mayBeEmpty = (field) => isLeftAlone && field === 'name' && this.emptied.has(name);
    const isRight = ({ cells }) =>
      Object.entries(record).every(([field, value]) =>
        [value, mayBeEmpty(field) ? '' : value].includes(cells[header.indexOf(field)]),
      );
    return own.every(isRight) ? undefined : `record ${name} has wrong values`;
  }

  /** What is wrong with the sheet, if anything. */
  fault() {
    const { person, expected } = this;
    const sheet = person.look();
    const { header, rows } = sheet;
    const extra = rows.find(
      (row) => row.record && !expected.has(row.record) && person.typedIn(row).length === 0 && !this.wasNoted(row),
    );
    const isStray = (cell, index) =>
      cell !== '' && !this.fields.includes(header[index]) && !/^(note|typed) /.test(cell);
    const littered = rows.find(({ cells }) => cells.some(isStray));
    return (
      person.fault() ??
      [...expected].map(([name, record]) => this.faultOf(name, record, sheet)).find(Boolean) ??
      (extra && `record ${extra.record} should not be there`) ??
      (littered && `row ${littered.number} has a cell of the sync's in another column`)
    );
  }

  /** A mirror keeps the key of a record that is gone, for a note that the person may have taken away since. */
  wasNoted({ record, cellNotes }) {
    return this.mode === 'replace' && (this.person.everNoted.has(record) || cellNotes.some(Boolean));
  }

  expectServed() {
    const { person, expected } = this;
    const { rows } = person.look();
    for (const [name, record] of this.served) {
      const isShown = ({ record: own, cells }) =>
        own === name && cells.includes(record.name) && cells.includes(record.status);
      const isAddedAgain = person.deleted.has(name) && rows.some(isShown);
      if (this.mode !== 'append with a key' || !expected.has(name) || isAddedAgain) expected.set(name, record);
    }
  }

  passNight() {
    const { gas, random, person, list } = this;
    gas.advance(2 * 86_400);
    for (const _ of range(random.upTo(4))) person.act(this.kinds);
    for (const _ of range(random.upTo(4))) this.changeOne();
    for (const _ of range(random.upTo(3) - 1)) list.splice(random.upTo(list.length) - 1, 1);
    for (const _ of range(random.upTo(4) - 1)) list.splice(random.upTo(list.length) - 1, 0, this.newRecord());
  }

  play() {
    const { person, expected } = this;
    for (this.day = 1; this.day <= this.days; this.day++) {
      const present = new Set(person.look().rows.map(({ record }) => record));
      // What they deleted before the sync is no excuse for it, nor is it owed to them.
      person.deleted.clear();
      for (const name of expected.keys()) if (this.mode === 'replace' || !present.has(name)) expected.delete(name);
      this.sync();
      this.expectServed();
      const fault = this.fault();
      if (fault) return `day ${this.day}: ${fault}`;
      this.passNight();
    }
    return undefined;
  }
}

/** Gives what went wrong, if anything, and counts the runs that stopped, by kind. */
function playStory(seed, mode, settings = {}) {
  const story = new Story(seed, mode, settings);
  try {
    return { fault: story.play(), stops: story.stops, actions: story.person.actions.length };
  } catch (error) {
    return { fault: `day ${story.day}: ${error.message}`, stops: story.stops, actions: story.person.actions.length };
  }
}

module.exports = { MODES: Object.keys(MODES), playStory };
