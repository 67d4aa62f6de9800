// People may move a column between a reading of a tab and a write to it. This finds the cells that the write then hit.
import { BANNER_START } from './job.js';
import { cellText, comparable, type TabContents } from './tabs.js';

/** `row` and `column` count from 0. */
export interface CellWrite {
  row: number;
  column: number;
  cell: unknown;
  /** Entered in its place, if the cell is a formula's value. */
  formula?: string | undefined;
}

export const isBanner = (cell: unknown): boolean => String(cell).startsWith(BANNER_START);
export const isDrawn = (heading: unknown): boolean => ['status', 'last run'].includes(comparable(heading));

/** The earlier row that is most like this one, since rows may have moved too. -1 if it is like none. */
function formerRow(row: number, before: TabContents, after: TabContents): number {
  const sameCells = (former: number): number =>
    after.headings.filter((heading, column) => {
      const text = cellText(after.cellAt(row, column));
      return (
        text !== '' && !isDrawn(heading) && text === cellText(before.cellAt(former, before.columnOf(String(heading))))
      );
    }).length;
  const candidates = [row, ...before.rows.map((_, index) => index + 1)];
  const scores = candidates.map(sameCells);
  const best = Math.max(...scores);
  return best > 0 ? (candidates[scores.indexOf(best)] as number) : -1;
}

/** A heading that the banner replaced is the one missing. The earlier banner is then still there, if there was one. */
function intendedHeadings(written: CellWrite[], before: TabContents, after: TabContents): unknown[] {
  const banner = written.find(({ cell }) => isBanner(cell));
  const isAstray = after.headings.filter(isBanner).length > before.headings.filter(isBanner).length;
  const missing = before.headings.find((old) => old !== '' && !isBanner(old) && after.columnOf(String(old)) < 0);
  return after.headings.map((heading) => (isAstray && heading === banner?.cell ? (missing ?? heading) : heading));
}

/** Whether a text that stood under this heading, or under none, is neither in the tab nor being put back. */
function lacksTextUnder(heading: unknown, before: TabContents, cells: unknown[]): boolean {
  const present = new Set(['', ...cells.map(cellText)]);
  const isGone = (cell: unknown, column: number): boolean =>
    (isBanner(before.headings[column]) ? '' : before.headings[column]) === heading && !present.has(cellText(cell));
  // A hit under a heading is in doubt only in a row that nothing else tells, and two columns are drawn at most.
  const mayBeHit = (row: unknown[]): boolean => heading === '' || row.filter((cell) => cell !== '').length <= 2;
  return before.rows.some((row) => mayBeHit(row) && row.some(isGone));
}

/**
 * What to enter where, to give those cells back. `formulas` belongs to `before`. `isInDoubt`: a cell that was hit has no
 * heading or no row to be known by, and something is missing that it may have held.
 */
export function inspect(
  written: CellWrite[],
  before: TabContents,
  formulas: string[][],
  after: TabContents,
): { repairs: CellWrite[]; isInDoubt: boolean } {
  const repairs: CellWrite[] = [];
  const doubtedHeadings: unknown[] = [];
  // Our text is known wherever it is by now, and a blank only where it was put.
  const isOurs = (row: number, column: number): boolean => {
    const text = cellText(after.cellAt(row, column));
    return written.some(
      (write) => cellText(write.cell) === text && (text !== '' || (write.row === row && write.column === column)),
    );
  };
  for (const [column, shown] of intendedHeadings(written, before, after).entries()) {
    if (shown !== after.headings[column]) repairs.push({ row: 0, column, cell: shown });
    const heading = isBanner(shown) ? '' : shown;
    const source = heading === '' ? -1 : before.columnOf(String(heading));
    const hitRows = after.rows.map((_, index) => index + 1).filter((row) => !isDrawn(heading) && isOurs(row, column));
    const hits = hitRows.map((row) => ({ row, former: formerRow(row, before, after) }));
    const olds = hits.map(({ row, former }) => ({
      row,
      column,
      cell: before.cellAt(former, source),
      formula: formulas[former]?.[source],
    }));
    repairs.push(...olds.filter(({ row, cell }) => cellText(cell) !== cellText(after.cellAt(row, column))));
    if (hits.some(({ former }) => former < 0 || source < 0)) doubtedHeadings.push(heading);
  }
  const cells = [...after.rows.flat(), ...repairs.map(({ cell }) => cell)];
  return { repairs, isInDoubt: doubtedHeadings.some((heading) => lacksTextUnder(heading, before, cells)) };
}
