import { keysOf } from '../data/as-written.js';
import { type Found, formatPath, type Step } from '../data/path.js';
import { MOST_COLUMNS } from '../data/sheet-limits.js';
import { groupBy, isDictionary, shorten } from '../data/values.js';
import type { Cell, ColumnType } from '../types/table.js';
import type { ColumnTypes, ValuePlace } from './column-types.js';

/** When this many records, and most of them, have each brought a new key, the keys are data rather than names. */
const MOST_RECORDS_WITH_NEW_KEYS = 200;

/** A column that was found in the records. Syncs store these, so the shape is part of their format. */
export interface FoundColumn {
  path: Step[];
  /** Whether any record had a value in it. */
  filled: boolean;
}

/** A place in the records, in a tree of all that were seen. */
interface KeyNode {
  path: Step[];
  children: Map<Step, KeyNode>;
  column?: number;
  records: number;
  recordsWithNewKeys: number;
}

/** How values become cells, and keys headings. */
interface Conversion {
  cellOf(value: unknown, path: Step[]): Cell;
  keyOf(key: string): string;
}

const nodeAt = (path: Step[]): KeyNode => ({ path, children: new Map(), records: 0, recordsWithNewKeys: 0 });

function childNode(parent: KeyNode, key: Step): KeyNode {
  const child = parent.children.get(key) ?? nodeAt([...parent.path, key]);
  parent.children.set(key, child);
  return child;
}

function countKeys(node: KeyNode, hasNewKeys: boolean): void {
  node.records++;
  if (!hasNewKeys || ++node.recordsWithNewKeys <= Math.max(MOST_RECORDS_WITH_NEW_KEYS, node.records / 2)) return;
  const name = shorten(formatPath(node.path), 80);
  throw new Error(
    `${name ? `The field ${name}` : 'The data'} has other keys in nearly every record, and each key would get a column. Choose the columns: ${name ? `${name} alone` : '$'} gives it as one.`,
  );
}

/** Gives each key of any record a column. Columns are only ever added, so earlier rows stay valid, if short. */
export class FoundColumns {
  private readonly root = nodeAt([]);

  constructor(
    readonly columns: FoundColumn[],
    private readonly types: ColumnTypes,
  ) {
    for (const [index, { path }] of columns.entries()) path.reduce(childNode, this.root).column = index;
  }

  rowOf(found: Found, conversion: Conversion): Cell[] {
    const row: Cell[] = [];
    const { value: record } = found;
    const put = (node: KeyNode, cell: Cell, place: ValuePlace = {}): void => {
      if (node === this.root && cell === '') return;
      const index = this.columnFor(node, cell !== '');
      row[index] = this.types.add(index, cell, place);
    };
    const unfold = (value: unknown, node: KeyNode, place: ValuePlace): void => {
      if (!isDictionary(value)) return void put(node, conversion.cellOf(value, node.path), place);
      const parent = { value };
      const keys = keysOf(value);
      const known = node.children.size;
      if (keys.length === 0) put(node, '');
      for (const key of keys) {
        unfold(value[key], node.children.get(key) ?? childNode(node, conversion.keyOf(key)), { parent, key });
      }
      countKeys(node, node.children.size > known);
    };
    if (!Array.isArray(record)) unfold(record, this.root, found);
    // The items of a record that is a list have no header to explain more than one cell each.
    else
      for (const [index, item] of record.entries()) put(childNode(this.root, index), conversion.cellOf(item, [index]));
    return Array.from(row, (cell) => cell ?? '');
  }

  /** An object that is null in some records has its fields as columns, and needs no empty column of its own. */
  worthShowing(): number[] {
    const hasFields = (path: Step[]): boolean => path.reduce(childNode, this.root).children.size > 0;
    return this.columns.flatMap(({ path, filled }, index) => (filled || !hasFields(path) ? index : []));
  }

  private columnFor(node: KeyNode, filled: boolean): number {
    node.column ??= this.columns.push({ path: node.path, filled }) - 1;
    if (node.column >= MOST_COLUMNS) {
      throw new Error(`The data needs more than the ${MOST_COLUMNS} columns of a sheet. Choose a path or columns.`);
    }
    (this.columns[node.column] as FoundColumn).filled ||= filled;
    return node.column;
  }
}

/** A heading, and where the rows have its cell. */
export interface PlacedColumn {
  name: string;
  index: number;
  type?: ColumnType;
}

/** Keys are joined with dots, and bracketed only where two columns would otherwise share a heading. */
function headingsOf(paths: Step[][]): string[] {
  const plain = paths.map((path) => (typeof path[0] === 'string' ? path.join('.') : formatPath(path) || 'value'));
  const namesakes = groupBy(plain, (name) => name);
  return paths.map((path, index) => {
    const name = plain[index] as string;
    if (namesakes.get(name)?.length === 1) return name;
    const exact = formatPath(path) || '$';
    // As a column, `a.b` would give the key that is spelled so.
    return exact === name && path.length > 1 ? path.map((key) => `[${JSON.stringify(key)}]`).join('') : exact;
  });
}

/** The found columns at `indexes`. They keep the places that they had in `earlierHeader`, since formulas point at places. */
export function placeColumns(found: { path: Step[] }[], indexes: number[], earlierHeader: string[]): PlacedColumn[] {
  const headings = headingsOf(indexes.map((index) => found[index]?.path ?? []));
  const indexByHeading = new Map(headings.map((heading, at) => [heading, indexes[at]]));
  const kept = earlierHeader.slice(0, earlierHeader.map((name) => indexByHeading.has(name)).lastIndexOf(true) + 1);
  return [...new Set([...kept, ...headings])].map((name) => ({ name, index: indexByHeading.get(name) ?? -1 }));
}
