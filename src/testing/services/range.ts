import { refuse, refuseSignature } from '../common/errors.js';
import type { RangeTarget } from '../common/protocol.js';
import type { Book } from '../sheets/book.js';
import type { Grid } from '../sheets/grid.js';
import { type Cell, shownFormula, shownValue } from '../sheets/input.js';
import type { Steps } from '../world/clock.js';
import type { Invocation, Operations } from './operation.js';
import { readBook, writeBook } from './sheet-access.js';

type RangeCall = Invocation<RangeTarget>;
type Show = (cell: Cell) => unknown;

export const rangeOperations: Operations<RangeTarget> = {
  'Range.getValue': (call) => readFirst(call, shownValue),
  'Range.getValues': (call) => readAll(call, shownValue),
  'Range.getFormula': (call) => readFirst(call, shownFormula),
  'Range.getFormulas': (call) => readAll(call, shownFormula),
  'Range.setValue': (call) => enter(call, () => call.args[0]),
  'Range.setValues'(call) {
    const values = checkShape(call);
    return enter(call, (down, across) => values[down]?.[across]);
  },
  'Range.clearContent': (call) => enter(call, () => ''),
  'Range.setNumberFormat': (call) =>
    write(call, (grid) => grid.plainText.write(call.target, () => call.args[0] === '@')),
};

/** The bounds are checked again, since the sheet may have shrunk after the range was made. */
function gridOf(book: Book, range: RangeTarget): Grid {
  const grid = book.byId(range.sheetId);
  grid.checkArea(range);
  return grid;
}

function readFirst(call: RangeCall, show: Show): Steps<unknown> {
  const { target } = call;
  return readBook(call, (book) => show(gridOf(book, target).cells.at(target.row, target.column)), 1);
}

function readAll(call: RangeCall, show: Show): Steps<unknown[][]> {
  const { target } = call;
  return readBook(call, (book) => gridOf(book, target).cells.read(target, show), target.rows * target.columns);
}

function write(call: RangeCall, change: (grid: Grid) => void): Steps<void> {
  const { target } = call;
  return writeBook(call, (book) => change(gridOf(book, target)), target.rows * target.columns);
}

function enter(call: RangeCall, valueAt: (down: number, across: number) => unknown): Steps<void> {
  const { now } = call.world.clock;
  return write(call, (grid) => grid.enter(call.target, now, valueAt));
}

function checkShape({ name, args, target }: RangeCall): unknown[][] {
  const [values] = args;
  if (!Array.isArray(values) || !values.every(Array.isArray)) refuseSignature(`SpreadsheetApp.${name}`, args);
  checkCount('rows', values.length, target.rows);
  for (const row of values) checkCount('columns', row.length, target.columns);
  return values;
}

function checkCount(axis: string, inData: number, inRange: number): void {
  if (inData === inRange) return;
  refuse(
    `The number of ${axis} in the data does not match the number of ${axis} in the range. ` +
      `The data has ${inData} but the range has ${inRange}.`,
  );
}
