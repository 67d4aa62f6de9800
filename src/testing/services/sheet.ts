import { refuse, refuseSignature } from '../common/errors.js';
import type { Area, RangeTarget } from '../common/protocol.js';
import { parseA1 } from '../sheets/a1.js';
import type { Book } from '../sheets/book.js';
import type { Axis, Grid } from '../sheets/grid.js';
import type { Steps } from '../world/clock.js';
import type { Invocation, Operations } from './operation.js';
import { readBook, writeBook } from './sheet-access.js';

/** The target is the sheet's id. */
type SheetCall = Invocation<number>;

export const sheetOperations: Operations<number> = {
  'Sheet.getName': ({ execution, target }) => execution.writes.view().byId(target).name,
  'Sheet.getRange': getRange,
  'Sheet.getDataRange': (call) =>
    read(call, ({ id, usedArea }): RangeTarget => {
      return { ...usedArea, sheetId: id, rows: usedArea.rows || 1, columns: usedArea.columns || 1 };
    }),
  'Sheet.getLastRow': (call) => read(call, (grid) => grid.cells.lastRow),
  'Sheet.getLastColumn': (call) => read(call, (grid) => grid.cells.lastColumn),
  'Sheet.getMaxRows': (call) => read(call, (grid) => grid.size.rows),
  'Sheet.getMaxColumns': (call) => read(call, (grid) => grid.size.columns),
  'Sheet.isSheetHidden': (call) => read(call, (grid) => grid.hidden),
  'Sheet.setName': (call) => write(call, (grid, book) => book.rename(grid, String(call.args[0] ?? ''))),
  'Sheet.hideSheet': (call) =>
    write(call, (grid, book) => {
      book.checkAnotherIsVisible(grid, 'hide');
      grid.hidden = true;
    }),
  'Sheet.clearContents': (call) => write(call, (grid) => grid.clearContents()),
  'Sheet.clear': (call) =>
    write(call, (grid) => {
      grid.clearContents();
      grid.clearFormats();
    }),
  'Sheet.insertRowsAfter': (call) => insertAfter(call, 'rows'),
  'Sheet.insertColumnsAfter': (call) => insertAfter(call, 'columns'),
  'Sheet.deleteRows': (call) => deleteFrom(call, 'rows'),
  'Sheet.deleteColumns': (call) => deleteFrom(call, 'columns'),
  'Sheet.appendRow': appendRow,
};

function read(call: SheetCall, pick: (grid: Grid) => unknown): Steps<unknown> {
  return readBook(call, (book) => pick(book.byId(call.target)));
}

function write(call: SheetCall, change: (grid: Grid, book: Book) => void, cells = 0): Steps<void> {
  return writeBook(call, (book) => change(book.byId(call.target), book), cells);
}

function wholeNumbers({ name, args }: SheetCall): [number, number, ...number[]] {
  if (args.length < 2 || !args.every(Number.isInteger)) refuseSignature(`SpreadsheetApp.${name}`, args);
  return args as [number, number, ...number[]];
}

function getRange(call: SheetCall): RangeTarget {
  const { args, execution, target } = call;
  const grid = execution.writes.view().byId(target);
  const area = args.length === 1 && typeof args[0] === 'string' ? parseA1(args[0], grid.size) : numberedArea(call);
  grid.checkArea(area);
  return { ...area, sheetId: target };
}

function numberedArea(call: SheetCall): Area {
  const [row, column, rows = 1, columns = 1] = wholeNumbers(call);
  return { row, column, rows, columns };
}

function insertAfter(call: SheetCall, axis: Axis): Steps<void> {
  const [after, count] = wholeNumbers(call);
  return write(call, (grid, book) => {
    if (after < 1 || after > grid.size[axis] || count < 1) refuse(`Those ${axis} are out of bounds.`);
    book.extend(grid, axis, after, count);
  });
}

function deleteFrom(call: SheetCall, axis: Axis): Steps<void> {
  const [first, count] = wholeNumbers(call);
  return write(call, (grid) => {
    if (first < 1 || count < 1 || first + count - 1 > grid.size[axis]) refuse(`Those ${axis} are out of bounds.`);
    if (count === grid.size[axis]) refuse(`You can't delete all the ${axis} on the sheet.`);
    grid.splice(axis, first - 1, count, 0);
  });
}

function appendRow(call: SheetCall): Steps<void> {
  const [values] = call.args;
  const { now } = call.world.clock;
  if (!Array.isArray(values)) refuseSignature(`SpreadsheetApp.${call.name}`, call.args);
  if (values.length === 0) refuse('The rowContents passed to appendRow() must be nonempty.');
  const append = (grid: Grid, book: Book): void => {
    const row = grid.cells.lastRow + 1;
    book.growToFit(grid, { rows: row, columns: values.length });
    grid.enter({ row, column: 1, rows: 1, columns: values.length }, now, (_, across) => values[across]);
  };
  return write(call, append, values.length);
}
