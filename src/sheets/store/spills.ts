// An array formula's result spills into cells that have no formula of their own, so a read cannot tell them from typed ones.

/** A total, bare or in a label such as `="Open: "&COUNTA(B2:B)`. */
const GIVES_ONE_VALUE =
  /^=([\s&,]|(ARRAYFORMULA|IFERROR|TEXT|ROUND|CONCAT\w*)\()*(SUM|SUBTOTAL|COUNT|AVERAGE|MIN|MAX|MEDIAN|(TEXT)?JOIN|ROWS)\w*\(/i;
const FILLS_COLUMN = /\b(ARRAYFORMULA|MAP|BYROW|SCAN)\(/i;
const MAY_SPILL = /\b(QUERY|FILTER|SORTN?|UNIQUE|SPLIT|TRANSPOSE|HSTACK|FETCHJSON|FETCHTABLE)\(|\{[^;}]*[,\\]/i;
const RANGE = /\b[A-Z]{1,3}\$?(\d*):\$?[A-Z]{1,3}\$?(\d*)\b/gi;
const OTHER_SHEET = /![\w$:]+/g;
const CELL = /\b[A-Z]{1,3}(\$?\d+\b|:)/i;

export const withoutStrings = (formula: string): string => formula.replace(/"[^"]*"/g, '');

/** How many rows a formula's tallest range has. */
function heightOf(formula: string): number {
  const heights = [...formula.matchAll(RANGE)].map(([, top, bottom]) =>
    bottom ? Number(bottom) - Number(top || 1) + 1 : Infinity,
  );
  return Math.max(0, ...heights);
}

/** Where a sheet's formulas spill, as far as their text shows. */
export class Spills {
  /** For each column that a formula at its top fills, the last row that it does. */
  private readonly filled = new Map<number, number>();
  /** The first column with a formula, such as a QUERY over the rows, whose result may have any size. */
  private firstUnsure = Infinity;

  constructor(formulas: string[][]) {
    for (const [down, row] of formulas.entries()) {
      for (const [across, formula] of row.entries()) {
        if (!formula) continue;
        const isAloneAtTop = down < 2 && formulas.every((other) => other === row || !other[across]);
        this.add(formula, across + 1, isAloneAtTop);
      }
    }
  }

  isFilled(row: number, column: number): boolean {
    return row <= (this.filled.get(column) ?? 0);
  }

  /** Whether a write to other columns may change this one. Its cells may as well be typed. */
  mayReach(column: number): boolean {
    return column >= this.firstUnsure;
  }

  private add(formula: string, column: number, isAloneAtTop: boolean): void {
    if (column >= this.firstUnsure && !isAloneAtTop) return;
    const text = withoutStrings(formula);
    if (GIVES_ONE_VALUE.test(text)) return;
    const height = isAloneAtTop && FILLS_COLUMN.test(text) ? heightOf(text) : 0;
    // In row 1 it gives the heading too.
    if (height > 1) this.filled.set(column, height + 1);
    const here = text.replace(OTHER_SHEET, '');
    const mayFill = height <= 1 && (FILLS_COLUMN.test(here) || (isAloneAtTop && heightOf(here) > 1));
    if ((mayFill || MAY_SPILL.test(here)) && CELL.test(here)) this.firstUnsure = Math.min(column, this.firstUnsure);
  }
}
