import { follow, formatPath, Miss, type Step } from '../data/path.js';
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

function layoutOf(header: string[], indexes: number[]): Layout {
  return { header, cellsOf: (row) => indexes.map((index) => row[index] ?? '') };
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

  /** Throws if no record has any chosen column, or if one that no record has looks like a slip. */
  checkChoice(records: unknown[]): void {
    const present = records.filter((record) => record !== null);
    const absent = (this.chosen ?? []).flatMap(({ name, path }) => {
      const misses = present.map((record) => follow(record, path)).filter((value) => value instanceof Miss);
      return misses[0] && misses.length === present.length ? { name, miss: misses[0] } : [];
    });
    const wrong = absent.length === this.chosen?.length ? absent[0] : absent.find(({ miss }) => miss.isSlip);
    if (wrong) throw new Error(`The column ${shorten(wrong.name, 80)} matches nothing. ${wrong.miss.describe()}.`);
  }

  /** Found columns keep the places that they had in `earlierHeader`, since formulas point at places. */
  layout(earlierHeader: string[] = []): Layout {
    const shown = this.chosen ? this.chosen.map((_, index) => index) : this.columnsWorthShowing();
    if (this.chosen)
      return layoutOf(
        this.chosen.map(({ name }) => name),
        shown,
      );
    const indexByName = new Map(
      namesOf(shown.map((index) => this.found[index]?.path ?? [])).map((name, at) => [name, shown[at]]),
    );
    const kept = earlierHeader.slice(0, earlierHeader.map((name) => indexByName.has(name)).lastIndexOf(true) + 1);
    const header = [...new Set([...kept, ...indexByName.keys()])];
    return layoutOf(
      header,
      header.map((name) => indexByName.get(name) ?? -1),
    );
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
