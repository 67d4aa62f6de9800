import { MARK, spellingOf, untypedIn } from '../data/as-written.js';
import {
  AMBIGUOUS,
  type DecimalMark,
  exactNumber,
  LONGEST_NUMBER,
  markShownBy,
  toDecimal,
  withPlainSign,
} from '../data/decimals.js';
import { isMissingMark } from '../data/missing-marks.js';
import type { Found } from '../data/path.js';
import { shorten } from '../data/values.js';
import type { Cell, ColumnType } from '../types/table.js';

// What a cell means may hang on the rest of its column, which may come on a later page. Until the table is whole, such
// a cell is pending: `<MARK><number> <spelling>`, or a text such as 1,234 or $5 that `::number` has not converted yet.

/**
 * By column: `t` if a CSV or XML page had text in it, and each decimal mark and currency sign that its numbers have
 * shown. `c` or `p` is the comma or point that the rest of its file shows, and `?` a mere hint of a decimal comma.
 */
export type ColumnEvidence = Record<number, string>;

/** By column, the texts that its type has not converted yet, in groups that all convert in the end or all stay text. */
export type Unconverted = Record<number, Record<string, { count: number; example: string }>>;

const SPELLED = new RegExp(`^${MARK}(-?\\d[\\d.e+-]*) (.+)$`);

const CURRENCY = /(?<!\d.*)\p{Sc}\s*|\s*\p{Sc}(?!.*\d)/u;

const PERCENT = /^[%％]\s*|\s*[%％](?=\)?$)/;

const bareNumber = (text: string): string =>
  withPlainSign(text.trim().replace(CURRENCY.test(text) ? CURRENCY : PERCENT, ''));

const isNumberType = (type: ColumnType | undefined): boolean => type?.startsWith('number') === true;
const markNamedBy = (type: ColumnType | undefined) => type?.match(/[.,]/)?.[0] as DecimalMark | undefined;

/** The number that a text can only mean, with or without marks between thousands. */
function toNumber(text: string, mark?: DecimalMark): number | undefined {
  const decimal = toDecimal(text, mark);
  if (decimal === undefined) return undefined;
  // A long fraction is rounded, as in JSON. A long whole number is likely an id.
  return /^[+-]?\d{0,15}\.\d*$/.test(decimal) ? Number(decimal) + 0 : exactNumber(decimal);
}

/** The number in a cell's text. A mark that the type names must fit; the one that the column `shows` only settles doubt. */
function numberIn(cell: string, type: ColumnType | undefined, shows?: DecimalMark): number | undefined {
  if (cell.length > LONGEST_NUMBER) return undefined;
  const [text, named] = [bareNumber(cell), markNamedBy(type)];
  if (named && (markShownBy(text) ?? named) !== named) return undefined;
  const number = toNumber(text, named ?? shows);
  // Division alone would give 0.011000000000000001 for 1.1%.
  return number !== undefined && PERCENT.test(cell.trim()) ? Number((number / 100).toPrecision(15)) : number;
}

/** A value's place in its object or list. */
export type ValuePlace = Pick<Found, 'key'> & { parent?: Pick<Found, 'value'> };

/** Whether `::number` converts a text in the end depends only on its doubtful mark and on whether it has a currency. */
function groupOf(cell: string, type: ColumnType): string {
  if (!isNumberType(type) || numberIn(cell, type, '.') === undefined) return 'text';
  const text = bareNumber(cell);
  return `${AMBIGUOUS.test(text) ? text.replace(/[^.,]/g, '') : ''}${CURRENCY.test(cell) ? '$' : ''}`;
}

/** Whether a text is a number that `::number(,)` and `::number(.)` read differently. */
export const needsMark = (text: string): boolean => AMBIGUOUS.test(bareNumber(text));

export class ColumnTypes {
  constructor(
    private readonly evidence: ColumnEvidence,
    private readonly unconverted: Unconverted,
  ) {}

  /** Notes what the cell shows of its column, and gives it as it is kept until the column is whole. */
  add(index: number, cell: Cell, place: ValuePlace, type?: ColumnType): Cell {
    if (!type) return this.addUntyped(index, cell, place);
    const kept = isNumberType(type) ? this.addNumber(index, cell, place, type) : cell;
    const isUnconverted = type === 'boolean' ? typeof kept !== 'boolean' : type !== 'text' && typeof kept === 'string';
    if (isUnconverted) this.countUnconverted(index, String(kept), type);
    return kept;
  }

  /** The cell as it is shown. */
  settle(index: number, cell: Cell, type?: ColumnType): Cell {
    const shown = this.evidence[index] ?? '';
    if (typeof cell !== 'string') return typeof cell === 'number' && shown.includes('t') ? String(cell) : cell;
    if (isNumberType(type)) return settleNumber(cell, shown, type);
    const [, number, spelling] = (cell.startsWith(MARK) && SPELLED.exec(cell)) || [];
    return spelling === undefined ? cell : shown.includes('t') ? spelling : Number(number);
  }

  /** How many of a column's values are shown as text in spite of its type, and one of them. */
  leftAsText(index: number, type?: ColumnType): { leftAsText: number; example?: string } {
    const groups = Object.values(this.unconverted[index] ?? {});
    const left = groups.filter(({ example }) => typeof this.settle(index, example, type) === 'string');
    return { leftAsText: left.reduce((sum, { count }) => sum + count, 0), example: left[0]?.example };
  }

  private addUntyped(index: number, cell: Cell, { parent, key }: ValuePlace): Cell {
    if (untypedIn(parent?.value) === undefined) return cell;
    if (typeof cell === 'string' && cell !== '' && !isMissingMark(cell)) this.note(index, 't');
    const spelling = typeof cell === 'number' && spellingOf(parent?.value, key);
    return spelling ? `${MARK}${cell} ${spelling}` : cell;
  }

  private addNumber(index: number, cell: Cell, { parent, key }: ValuePlace, type: ColumnType): Cell {
    const markOfFile = untypedIn(parent?.value);
    if (typeof cell === 'number' && markOfFile !== undefined) {
      const spelling = spellingOf(parent?.value, key) ?? String(cell);
      // The file's reader took its own view of the mark, and the user's wins.
      if (markNamedBy(type)) return this.addNumber(index, spelling, {}, type);
      this.note(index, markShownBy(spelling));
    }
    if (typeof cell !== 'string' || cell.length > LONGEST_NUMBER) return cell;
    const text = bareNumber(cell);
    const currency = toNumber(text, '.') === undefined ? undefined : CURRENCY.exec(cell)?.[0].trim();
    this.note(index, currency);
    if (!AMBIGUOUS.test(text)) {
      this.note(index, markShownBy(text));
      return currency ? cell : (numberIn(cell, type) ?? cell);
    }
    if (markOfFile) this.note(index, { ',': 'c', '.': 'p', ';': '?' }[markOfFile]);
    // Countries that put the currency last mostly write a decimal comma.
    if (currency && cell.trimEnd().endsWith(currency)) this.note(index, '?');
    return cell;
  }

  private countUnconverted(index: number, text: string, type: ColumnType): void {
    if (text.trim() === '' || isMissingMark(text)) return;
    this.unconverted[index] ??= {};
    const groups = this.unconverted[index];
    const group = groupOf(text, type);
    groups[group] ??= { count: 0, example: shorten(text, LONGEST_NUMBER) };
    groups[group].count++;
  }

  private note(index: number, sign: string | undefined): void {
    const shown = this.evidence[index] ?? '';
    if (sign && !shown.includes(sign)) this.evidence[index] = shown + sign;
  }
}

/** The decimal marks that a column may have. Its own numbers count most, then its file's, and then a hint. */
function marksIn(shown: string): string {
  const ofFile = shown.replace(/[^cp]/g, '').replace('c', ',').replace('p', '.');
  return shown.replace(/[^.,]/g, '') || ofFile || (shown.includes('?') ? '.,' : '');
}

function settleNumber(cell: string, shown: string, type: ColumnType | undefined): Cell {
  // Without their signs, amounts in several currencies would be added up.
  const hasSeveralCurrencies = /\p{Sc}.*\p{Sc}/u.test(shown);
  if (cell.length > LONGEST_NUMBER || (hasSeveralCurrencies && CURRENCY.test(cell))) return cell;
  const marks = markNamedBy(type) ?? marksIn(shown);
  if (AMBIGUOUS.test(bareNumber(cell)) && marks.length > 1) return cell;
  return numberIn(cell, type, (marks || undefined) as DecimalMark) ?? cell;
}
