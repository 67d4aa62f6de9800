import { refuse } from '../common/errors.js';
import { type Axis, Grid } from './grid.js';

const MOST_CELLS = 10_000_000;
const LONGEST_NAME = 100;

export function nameTaken(name: string): string {
  return `A sheet with the name "${name}" already exists. Please enter another name.`;
}

/** The spreadsheet, and the rules that span its sheets. */
export class Book {
  grids: Grid[] = [];
  /** Goes up with each change that all executions can see. */
  version = 0;

  copy(): Book {
    return Object.assign(new Book(), { grids: this.grids.map((grid) => grid.copy()), version: this.version });
  }

  byId(id: unknown): Grid {
    return this.grids.find((grid) => grid.id === id) ?? refuse(`Sheet ${id} not found`);
  }

  byName(name: string): Grid | undefined {
    return this.grids.find((grid) => grid.name.toLowerCase() === name.toLowerCase());
  }

  unusedName(): string {
    let number = this.grids.length + 1;
    while (this.byName(`Sheet${number}`)) number++;
    return `Sheet${number}`;
  }

  insert(id: number, name: string, index = this.grids.length): Grid {
    const grid = new Grid(id, name);
    this.rename(grid, name);
    if (!Number.isInteger(index) || index < 0 || index > this.grids.length) refuse('Invalid argument: sheetIndex');
    this.checkRoom(grid.size.rows * grid.size.columns);
    this.grids.splice(index, 0, grid);
    return grid;
  }

  rename(grid: Grid, name: string): void {
    if (name === '' || name.length > LONGEST_NAME) refuse('Invalid argument: name');
    if ((this.byName(name) ?? grid) !== grid) refuse(nameTaken(name));
    grid.name = name;
  }

  remove(grid: Grid): void {
    this.grids = this.grids.filter((other) => other !== grid);
  }

  checkAnotherIsVisible(grid: Grid, action: 'remove' | 'hide'): void {
    if (this.grids.every((other) => other === grid || other.hidden)) {
      refuse(`You can't ${action} all the sheets in a document.`);
    }
  }

  extend(grid: Grid, axis: Axis, after: number, count: number): void {
    this.checkRoom(count * grid.size[axis === 'rows' ? 'columns' : 'rows']);
    grid.splice(axis, after, 0, count);
  }

  growToFit(grid: Grid, needed: Record<Axis, number>): void {
    for (const axis of ['rows', 'columns'] as const) {
      if (needed[axis] > grid.size[axis]) this.extend(grid, axis, grid.size[axis], needed[axis] - grid.size[axis]);
    }
  }

  /** Empty cells count too. */
  private checkRoom(added: number): void {
    if (this.grids.reduce((cells, { size }) => cells + size.rows * size.columns, added) > MOST_CELLS) {
      refuse(`This action would increase the number of cells in the workbook above the limit of ${MOST_CELLS} cells.`);
    }
  }
}
