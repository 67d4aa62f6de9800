import type { CellValue, SheetHandle } from '../types/state.js';
import type { World } from '../world/world.js';
import type { Grid } from './grid.js';
import { shownFormula, shownValue } from './input.js';

/** The test's way into a sheet. Its changes are durable at once, and the grid grows to fit them. */
export function openSheet(world: World, name: string, rows: CellValue[][] = []): SheetHandle {
  const { book, clock } = world;
  const { id } = book.byName(name) ?? book.insert(world.nextId(), name);
  // Looked up each time, since a flush replaces the grids.
  const grid = (): Grid => book.byId(id);
  const enterRow = (row: number, column: number, values: CellValue[]): void => {
    const area = { row, column, rows: 1, columns: values.length };
    book.version++;
    book.growToFit(grid(), { rows: row, columns: column + values.length - 1 });
    grid().checkArea(area);
    grid().enter(area, clock.now, (_, across) => values[across]);
  };
  book.version++;
  for (const [index, values] of rows.entries()) if (values.length > 0) enterRow(index + 1, 1, values);
  return {
    id,
    get hidden() {
      return grid().hidden;
    },
    values: () => grid().cells.read(grid().usedArea, shownValue),
    formulas: () => grid().cells.read(grid().usedArea, shownFormula),
    type: (row, column, value) => enterRow(row, column, [value]),
    remove() {
      book.version++;
      book.remove(grid());
    },
  };
}
