import { withRetries } from '../../platform/grid.js';
import { addressOf, type Row, shownValue } from '../store/cells.js';
import type { Snapshot } from '../store/snapshot.js';

/** A format such as 00000 shows the number 1234 as the code 01234, and the code is what a URL must send. */
export class LeadingZeros {
  /** What the columns show, from the first of them on. */
  private readonly shown: string[][] = [];
  private readonly columns: number[];

  constructor(
    readonly snapshot: Snapshot,
    columns: number[],
  ) {
    const { rows, sheet } = snapshot;
    this.columns = columns.filter((column) => rows.some((row) => Number.isInteger(shownValue(row[column - 1]))));
    if (this.columns.length === 0) return;
    const [left, right] = [Math.min(...this.columns), Math.max(...this.columns)];
    // With no last row, since rows may be deleted meanwhile. If any have moved, the next write finds that out.
    this.shown = withRetries(() => sheet.getRange(`${addressOf(1, left)}:${addressOf(0, right)}`).getDisplayValues());
  }

  /** The row, with text for each such code. */
  readonly rowAt = (number: number): Row => {
    if (this.columns.length === 0) return this.snapshot.row(number);
    const left = Math.min(...this.columns);
    return this.snapshot.row(number).map((cell, index) => {
      const shown = this.columns.includes(index + 1) ? (this.shown[number - 1]?.[index + 1 - left] ?? '') : '';
      const digits = shown.replace(/\D/g, '');
      return /^0\d/.test(shown) && Number(digits) === shownValue(cell) ? digits : cell;
    });
  };
}
