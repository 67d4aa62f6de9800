import { describeContents, follow, formatPath, Miss, type Step } from '../data/path.js';
import { isDictionary, isMissing, shorten } from '../data/values.js';
import type { Cell } from '../types/sheets.js';
import type { ChosenColumn } from './columns.js';

export const LONGEST_TEXT = 50_000;
const MOST_COLUMNS = 18_278;
const DEEPEST_NESTING = 100;

/** A column that was found in the records. Syncs store these, so the shape is part of their format. */
export interface FoundColumn {
  path: Step[];
  /** Whether any record had a value in it. */
  filled: boolean;
}

/** Which of the rows' cells to show, under which names. */
export interface Layout {
  header: string[];
  cellsOf(row: Cell[]): Cell[];
}

function checkDepth(value: unknown, depth: number): void {
  if (depth > DEEPEST_NESTING) {
    throw new Error(`The data is nested more than ${DEEPEST_NESTING} levels deep. Use a path to the part you need.`);
  }
  if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) checkDepth(item, depth + 1);
}

/** Turns records into rows. Columns are only ever added, so earlier rows stay valid, if short. */
export class Table {
  private readonly indexByPath = new Map<string, number>();

  /** `found` continues an earlier table. */
  constructor(
    private readonly chosen: ChosenColumn[] | undefined,
    readonly found: FoundColumn[] = [],
    private readonly longestText = LONGEST_TEXT,
  ) {
    for (const [index, { path }] of found.entries()) this.indexByPath.set(JSON.stringify(path), index);
  }

  /** Whether the columns have names of their own: plain values and arrays have none. */
  get hasNames(): boolean {
    return this.found.some(({ path }) => typeof path[0] === 'string');
  }

  /** `number` counts records from 1, for error messages. */
  rowOf(record: unknown, number: number): Cell[] {
    checkDepth(record, 0);
    if (this.chosen) return this.chosen.map(({ path, name }) => this.cell(follow(record, path), number, () => name));
    const row: Cell[] = [];
    const place = (value: unknown, path: Step[]): void => {
      // The items of an array record have no header to explain more than one cell each.
      const unfolds = isDictionary(value) && typeof path[0] !== 'number';
      const entries = unfolds ? Object.entries(value) : [];
      for (const [key, field] of entries) place(field, [...path, key]);
      if (entries.length > 0) return;
      const cell = unfolds ? '' : this.cell(value, number, () => formatPath(path) || 'value');
      if (path.length > 0 || cell !== '') row[this.columnFor(path, cell !== '')] = cell;
    };
    if (Array.isArray(record)) for (const [index, item] of record.entries()) place(item, [index]);
    else place(record, []);
    return Array.from(row, (cell) => cell ?? '');
  }

  /** Throws if columns were chosen and no record has any of them: that is a mistake rather than missing data. */
  checkChoice(records: unknown[]): void {
    const { chosen } = this;
    const sample = records.find((record) => record !== null);
    if (!chosen || sample === undefined) return;
    if (records.some((record) => record !== null && chosen.some(({ path }) => !(follow(record, path) instanceof Miss))))
      return;
    const names = shorten(chosen.map(({ name }) => name).join(', '), 80);
    throw new Error(`No record has any of the columns ${names}. The first record is ${describeContents(sample)}.`);
  }

  layout(): Layout {
    const shown = this.chosen ? this.chosen.map((_, index) => index) : this.columnsWorthShowing();
    return {
      header: this.chosen?.map(({ name }) => name) ?? namesOf(shown.map((index) => this.found[index]?.path ?? [])),
      cellsOf: (row) => shown.map((index) => row[index] ?? ''),
    };
  }

  /** An object that is null in some records has its fields as columns, and needs no empty column of its own. */
  private columnsWorthShowing(): number[] {
    const parents = new Set(this.found.flatMap(({ path }) => path.map((_, end) => JSON.stringify(path.slice(0, end)))));
    return this.found.flatMap(({ path, filled }, index) => (filled || !parents.has(JSON.stringify(path)) ? index : []));
  }

  private columnFor(path: Step[], filled: boolean): number {
    const key = JSON.stringify(path);
    const index = this.indexByPath.get(key) ?? this.found.length;
    if (index >= MOST_COLUMNS) {
      throw new Error(`The data needs more than the ${MOST_COLUMNS} columns of a sheet. Choose a path or columns.`);
    }
    this.indexByPath.set(key, index);
    this.found[index] ??= { path, filled };
    this.found[index].filled ||= filled;
    return index;
  }

  private cell(value: unknown, number: number, name: () => string): Cell {
    if (isMissing(value) || value instanceof Miss) return '';
    const cell = typeof value === 'object' ? JSON.stringify(value) : (value as Cell);
    if (typeof cell !== 'string' || cell.length <= this.longestText) return cell;
    throw new Error(
      `Row ${number} of the data, column ${shorten(name(), 80)}, has ${cell.length} characters, and a cell holds ${this.longestText}. Choose columns without it.`,
    );
  }
}

/** Keys are joined with dots, and bracketed only where two columns would otherwise share a name. */
function namesOf(paths: Step[][]): string[] {
  const plain = paths.map((path) => (typeof path[0] === 'string' ? path.join('.') : formatPath(path) || 'value'));
  const counts = new Map<string, number>();
  for (const name of plain) counts.set(name, (counts.get(name) ?? 0) + 1);
  return plain.map((name, index) => (counts.get(name) === 1 ? name : formatPath(paths[index] ?? []) || '$'));
}
