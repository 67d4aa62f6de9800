// Someone at work in the sheet, who remembers what they typed and beside which record.

/** A seeded source of numbers from 0 up to 1, with shorthands. */
function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const again = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((again ^ (again >>> 14)) >>> 0) / 2 ** 32;
  };
  const upTo = (most) => 1 + Math.floor(next() * most);
  return { chance: (share) => next() < share, upTo, pick: (list) => list[upTo(list.length) - 1] };
}

class Person {
  /** Each note's text, with the record that it was typed beside. */
  notes = new Map();
  /** Texts typed into the sync's own columns. */
  corrections = new Set();
  /** Records whose rows they deleted, with the number of that action. */
  deleted = new Map();
  /** The record that each of them was typed in. */
  corrected = new Map();
  everNoted = new Set();
  actions = [];

  /** `identify` names the record in a row, which it gets by headings. */
  constructor(sheet, random, identify) {
    Object.assign(this, { sheet, random, identify });
  }

  /** The rows below the header, each with its record's name and the notes on its cells. */
  look() {
    const [header = [], ...rows] = this.sheet.values();
    const notes = this.hasCellNotes ? this.sheet.notes() : [];
    const named = (cells) => this.identify((heading) => cells[header.indexOf(heading)] ?? '');
    return {
      header,
      rows: rows.map((cells, index) => ({
        number: index + 2,
        cells,
        cellNotes: notes[index + 1] ?? [],
        record: named(cells),
      })),
    };
  }

  typedIn({ cells, cellNotes }) {
    return [...cells, ...cellNotes].filter((text) => this.notes.has(text) || this.corrections.has(text));
  }

  /** Gives each text that is lost, or beside another record than it was typed for, with a sentence about it. */
  misplaced() {
    const { rows } = this.look();
    const besides = (text) => rows.filter((row) => this.typedIn(row).includes(text)).map(({ record }) => record);
    const notes = [...this.notes].filter(([text, name]) => String(besides(text)) !== name);
    return [
      ...notes.map(([text, name]) => [text, `${text}, typed beside ${name}, is beside [${besides(text)}]`]),
      ...[...this.corrections].filter((text) => besides(text).length === 0).map((text) => [text, `${text} is lost`]),
    ];
  }

  isNowhere(text) {
    return this.look().rows.every((row) => !this.typedIn(row).includes(text));
  }

  fault() {
    return this.misplaced()[0]?.[1];
  }

  forget(text) {
    this.notes.delete(text);
    this.corrections.delete(text);
  }

  /** The texts from after the nth action that are no longer in any cell. */
  goneSince(nth) {
    const present = new Set(this.sheet.values().flat());
    const isGone = (text) => !text.startsWith('remark') && Number(text.split(' ')[1]) > nth && !present.has(text);
    return [...this.notes.keys(), ...this.corrections].filter(isGone);
  }

  forgetOverwritten(nth) {
    const gone = this.goneSince(nth);
    for (const text of gone) this.forget(text);
    return gone;
  }

  /** Takes those of the handed texts out of the sheet that are not where they belong. Gives how many. */
  takeOver(handed) {
    const texts = this.misplaced()
      .map(([text]) => text)
      .filter((text) => handed.has(text));
    for (const row of this.look().rows) this.clearTyped(row, texts);
    for (const text of texts) this.forget(text);
    return texts.length;
  }

  /** By default it spares what is beside the wrong record, which is a fault that must still be found. */
  clearTyped(row, texts = this.typedIn(row).filter((text) => (this.notes.get(text) ?? row.record) === row.record)) {
    const { number, cells, cellNotes } = row;
    // A note that ended beside another record has kept that one's key in the sheet.
    if (this.typedIn(row).some((text) => texts.includes(text))) this.everNoted.add(row.record);
    for (const [index, cell] of cells.entries()) if (texts.includes(cell)) this.sheet.type(number, index + 1, '');
    for (const [index, note] of cellNotes.entries()) if (texts.includes(note)) this.sheet.note(number, index + 1, '');
    for (const text of this.typedIn(row)) if (texts.includes(text)) this.forget(text);
  }

  act(kinds) {
    const { header, rows } = this.look();
    const kind = this.random.pick(kinds);
    if (!header.includes('id') || rows.length < 2) return;
    const row = this.random.pick(rows);
    this.actions.push(`${kind} ${row.number}`);
    this[kind](row, header, rows);
  }

  sort(_, header) {
    this.sheet.sort(this.random.upTo(header.length), { descending: this.random.chance(0.5) });
  }

  filter(_, header) {
    if (this.random.chance(0.5)) this.sheet.removeFilter();
    else this.sheet.filter(header.indexOf('status') + 1, ['open']);
  }

  insert({ number }) {
    this.sheet.insertRows(number, this.random.upTo(3));
  }

  move({ number }, _, rows) {
    const before = this.random.pick(rows).number;
    if (before !== number && before !== number + 1) this.sheet.moveRows(number, 1, before);
  }

  delete(row) {
    // A write that has gone astray may have made the row look like another record's.
    for (const text of this.typedIn(row)) this.deleted.set(this.notes.get(text) ?? row.record, this.actions.length);
    for (const text of this.typedIn(row)) this.forget(text);
    // A write that has gone astray may hide what was typed in the row for a moment.
    for (const [text] of this.misplaced())
      if ((this.notes.get(text) ?? this.corrected.get(text)) === row.record && this.isNowhere(text)) this.forget(text);
    this.deleted.set(row.record, this.actions.length);
    this.sheet.deleteRows(row.number);
  }

  /** Where the sync's columns lie apart, or a write has gone astray, a row can show parts of two records for a moment. */
  showsOneRecord(row, header) {
    const { cells, record } = row;
    const [id, name] = ['id', 'name'].map((heading) => cells[header.indexOf(heading)]);
    const isWhole =
      /^\d+( of day \d+)?$/.test(record) && (!name || /^typed/.test(name) || `${name}`.split(' ')[1] === `${id}`);
    return isWhole && this.typedIn(row).every((text) => (this.notes.get(text) ?? record) === record);
  }

  remember(text, record) {
    this.notes.set(text, record);
    this.everNoted.add(record);
    return text;
  }

  note(row, header) {
    const { number, cells, record } = row;
    if (!header.includes('Notes')) this.sheet.type(1, header.length + 1, 'Notes');
    const column = header.indexOf('Notes') + 1 || header.length + 1;
    if (!this.showsOneRecord(row, header)) return;
    this.notes.delete(cells[column - 1]);
    this.sheet.type(number, column, this.remember(`note ${this.actions.length}`, record));
  }

  cellNote(row, header) {
    if (!this.showsOneRecord(row, header)) return;
    const column = header.indexOf('id') + 1;
    this.hasCellNotes = true;
    this.notes.delete(row.cellNotes[column - 1]);
    this.sheet.note(row.number, column, this.remember(`remark ${this.actions.length}`, row.record));
  }

  correct({ number, cells, record }, header) {
    const column = header.indexOf('name') + 1;
    if (!record || !column) return;
    this.corrections.delete(cells[column - 1]);
    this.corrected.set(`typed ${this.actions.length}`, record);
    this.corrections.add(`typed ${this.actions.length}`);
    this.sheet.type(number, column, `typed ${this.actions.length}`);
  }

  footer(_, header, rows) {
    if (!header.includes('name') || rows.length + 2 > this.sheet.size().rows) return;
    this.corrections.add(`typed ${this.actions.length}`);
    this.sheet.type(rows.length + 2, header.indexOf('name') + 1, `typed ${this.actions.length}`);
  }

  insertColumn(_, header) {
    this.sheet.insertColumns(this.random.upTo(header.length));
  }

  moveColumn(_, header) {
    const [column, before] = [this.random.upTo(header.length), this.random.upTo(header.length)];
    if (before !== column && before !== column + 1) this.sheet.moveColumns(column, 1, before);
  }

  deleteColumn(_, header, rows) {
    const column = header.findIndex(
      (heading, index) => heading === '' && rows.every(({ cells }) => cells[index] === ''),
    );
    if (column >= 0) this.sheet.deleteColumns(column + 1);
  }
}

module.exports = { dice, Person };
