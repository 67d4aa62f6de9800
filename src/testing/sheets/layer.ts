import type { Area } from '../common/protocol.js';

/**
 * One value for each cell of a sheet, stored without the blanks at the end of each row and below the last. A row is
 * replaced and never changed, so copies can share rows. Positions count from 1.
 */
export class Layer<Value> {
  private readonly blank: Value;
  private rows: (readonly Value[])[];

  constructor(blank: Value, rows: (readonly Value[])[] = []) {
    this.blank = blank;
    this.rows = rows;
  }

  get lastRow(): number {
    return this.rows.length;
  }

  get lastColumn(): number {
    return this.rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  }

  copy(): Layer<Value> {
    return new Layer(this.blank, this.rows.slice());
  }

  at(row: number, column: number): Value {
    return this.rows[row - 1]?.[column - 1] ?? this.blank;
  }

  read<Shown>({ row, column, rows, columns }: Area, show: (value: Value) => Shown): Shown[][] {
    return Array.from({ length: rows }, (_, down) => {
      const line: Shown[] = [];
      for (let across = 0; across < columns; across++) line.push(show(this.at(row + down, column + across)));
      return line;
    });
  }

  /** If `valueAt` throws, the cells before that one stay written. */
  write({ row, column, rows, columns }: Area, valueAt: (down: number, across: number) => Value): void {
    try {
      for (let down = 0; down < rows; down++) {
        this.editRow(row + down, column - 1, (line) => {
          for (let across = 0; across < columns; across++) line[column - 1 + across] = valueAt(down, across);
        });
      }
    } finally {
      this.trim();
    }
  }

  /** After `position` rows, removes some and adds some. New rows repeat the row above if `inherit` is set. */
  spliceRows(position: number, removed: number, added: number, inherit: boolean): void {
    if (position > this.rows.length) return;
    const fresh = new Array<readonly Value[]>(added).fill((inherit && this.rows[position - 1]) || []);
    this.rows = this.rows.slice(0, position).concat(fresh, this.rows.slice(position + removed));
    this.trim();
  }

  spliceColumns(position: number, removed: number, added: number, inherit: boolean): void {
    for (const [index, row] of this.rows.entries()) {
      if (position > row.length) continue;
      const fresh = new Array<Value>(added).fill(inherit ? this.at(index + 1, position) : this.blank);
      this.editRow(index + 1, 0, (line) => line.splice(position, removed, ...fresh));
    }
    this.trim();
  }

  private editRow(row: number, leastLength: number, edit: (line: Value[]) => void): void {
    while (this.rows.length < row) this.rows.push([]);
    const line = [...(this.rows[row - 1] ?? [])];
    this.rows[row - 1] = line;
    while (line.length < leastLength) line.push(this.blank);
    try {
      edit(line);
    } finally {
      while (line.at(-1) === this.blank) line.pop();
    }
  }

  private trim(): void {
    while (this.rows.at(-1)?.length === 0) this.rows.pop();
  }
}
