import { refuse } from '../common/errors.js';
import { SPREADSHEET_ID } from '../common/protocol.js';
import { nameTaken } from '../sheets/book.js';
import type { Steps } from '../world/clock.js';
import type { Invocation, Operations } from './operation.js';
import { flushAsRead, readBook, writeBook } from './sheet-access.js';

export const spreadsheetOperations: Operations = {
  'SpreadsheetApp.getActive': open,
  'SpreadsheetApp.getActiveSpreadsheet': open,
  'SpreadsheetApp.openById'(call) {
    if (call.args[0] !== SPREADSHEET_ID) refuse(`Illegal spreadsheet id or key: ${call.args[0]}`);
    open(call);
  },
  'SpreadsheetApp.getActiveSheet': activeSheetId,
  'SpreadsheetApp.flush': ({ world, execution }) =>
    world.taking(world.settings.latency.sheetCall, () => execution.writes.flush()),
  'Spreadsheet.getActiveSheet': activeSheetId,
  'Spreadsheet.getSheetByName': (call) => readBook(call, (book) => book.byName(String(call.args[0]))?.id ?? null),
  'Spreadsheet.getSheets': (call) => readBook(call, (book) => book.grids.map(({ id }) => id)),
  'Spreadsheet.insertSheet': insertSheet,
  'Spreadsheet.deleteSheet': (call) =>
    writeBook(call, (book) => {
      const grid = book.byId(call.args[0]);
      book.checkAnotherIsVisible(grid, 'remove');
      book.remove(grid);
    }),
};

/** A spreadsheet always has a sheet. It is added this late so that a test which makes its own has only those. */
function open({ world }: Invocation): void {
  if (world.book.grids.length > 0) return;
  world.book.insert(world.nextId(), 'Sheet1');
  world.book.version++;
}

function activeSheetId(call: Invocation): number | null {
  open(call);
  const { writes, activeSheetId: id } = call.execution;
  const visible = writes.view().grids.filter((grid) => !grid.hidden);
  return (visible.find((grid) => grid.id === id) ?? visible[0])?.id ?? null;
}

function* insertSheet(call: Invocation): Steps<number> {
  const [name, index] = (typeof call.args[0] === 'number' ? [null, ...call.args] : call.args) as [unknown, number?];
  const id = call.world.nextId();
  yield* writeBook(call, (book) => book.insert(id, String(name ?? book.unusedName()), index));
  // It answers with the new sheet, so it is a read as well. That fails if another has taken the name meanwhile.
  flushAsRead(call);
  const book = call.execution.writes.view();
  if (!book.grids.some((grid) => grid.id === id)) refuse(nameTaken(String(name)));
  call.execution.activeSheetId = id;
  return id;
}
