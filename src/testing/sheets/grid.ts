import { refuse } from '../common/errors.js';
import type { Area } from '../common/protocol.js';
import { type Cell, parseInput } from './input.js';
import { Layer } from './layer.js';

export type Axis = 'rows' | 'columns';

/** One sheet. */
export class Grid {
  readonly id: number;
  name: string;
  hidden = false;
  size: Record<Axis, number> = { rows: 1000, columns: 26 };
  cells = new Layer<Cell>('');
  /** Which cells have the number format `@`. */
  plainText = new Layer(false);

  constructor(id: number, name: string) {
    this.id = id;
    this.name = name;
  }

  get usedArea(): Area {
    return { row: 1, column: 1, rows: this.cells.lastRow, columns: this.cells.lastColumn };
  }

  copy(): Grid {
    return Object.assign(new Grid(this.id, this.name), {
      hidden: this.hidden,
      size: { ...this.size },
      cells: this.cells.copy(),
      plainText: this.plainText.copy(),
    });
  }

  checkArea({ row, column, rows, columns }: Area): void {
    if (row < 1) refuse('The starting row of the range is too small.');
    if (column < 1) refuse('The starting column of the range is too small.');
    if (rows < 1) refuse('The number of rows in the range must be at least 1.');
    if (columns < 1) refuse('The number of columns in the range must be at least 1.');
    if (row + rows - 1 > this.size.rows || column + columns - 1 > this.size.columns) {
      refuse('The coordinates of the range are outside the dimensions of the sheet.');
    }
  }

  enter(area: Area, now: number, valueAt: (down: number, across: number) => unknown): void {
    this.cells.write(area, (down, across) =>
      parseInput(valueAt(down, across), this.plainText.at(area.row + down, area.column + across), now),
    );
  }

  splice(axis: Axis, position: number, removed: number, added: number): void {
    const method = axis === 'rows' ? 'spliceRows' : 'spliceColumns';
    this.cells[method](position, removed, added, false);
    this.plainText[method](position, removed, added, true);
    this.size[axis] += added - removed;
  }

  clearContents(): void {
    this.cells = new Layer<Cell>('');
  }

  clearFormats(): void {
    this.plainText = new Layer(false);
  }
}
