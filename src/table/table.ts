import { unwrapJson } from '../data/json.js';
import { type Found, formatPath, Miss } from '../data/path.js';
import { nestsDeeperThan, shorten } from '../data/values.js';
import type { Cell } from '../types/table.js';
import { convert, flatValues, joinValues, toCell } from './cell.js';
import { checkColumns } from './check-columns.js';
import { type ColumnNames, columnNamesOf, withColumnNames } from './column-names.js';
import type { ColumnReport } from './column-report.js';
import { type ColumnEvidence, ColumnTypes, type Unconverted } from './column-types.js';
import { findAsWritten, findColumn, holdsList } from './column-value.js';
import type { Column } from './columns.js';
import { type FoundColumn, FoundColumns, type PlacedColumn, placeColumns } from './found-columns.js';
import { recordsInLists } from './parallel-lists.js';

export const LONGEST_TEXT = 50_000;
const DEEPEST_NESTING = 100;

/** What a table has learned from its records, as plain data. Syncs store it, so its shape is part of their format. */
export interface TableState {
  found: FoundColumn[];
  /** The chosen columns, such as `sold as seen`, that turned out to be keys from start to end. */
  asWritten?: number[];
  evidence?: ColumnEvidence;
  /** The names that an earlier page gave to the values of its rows. */
  columnNames?: ColumnNames;
  /** How many records there were and, by chosen column, how many had it and what its type has not converted. */
  counts?: { records: number; present: number[]; unconverted: Unconverted };
  /** By chosen column, in how many records its path met text that is not JSON. */
  notJson?: Record<number, number>;
}

interface TableSettings {
  /** Continues an earlier table. */
  state?: TableState;
  /** The spreadsheet's, for dates that name none. */
  timeZone?: string;
  longestText?: number;
}

export interface RowContext {
  /** The first record's number, for messages. Default 1. */
  firstNumber?: number;
  /** Hides API keys in a value or a key. */
  hide?(value: unknown): unknown;
}

/** Which of the rows' cells to show, under which headings. */
interface TableLayout {
  header: string[];
  cellsOf(row: Cell[]): Cell[];
}

/** A value that is too long for its cell. */
export class TextTooLong extends Error {
  constructor(
    message: string,
    readonly value: unknown,
    readonly heading: string,
  ) {
    super(message);
  }
}

/** Turns records into rows: by the columns that were chosen, or else with one for each key. */
export class Table {
  readonly state: TableState;
  private readonly found: FoundColumns;
  private readonly types: ColumnTypes;
  private readonly counts: NonNullable<TableState['counts']>;

  constructor(
    private readonly chosen: Column[] | undefined,
    private readonly settings: TableSettings = {},
  ) {
    this.state = settings.state ?? { found: [] };
    this.state.evidence ??= {};
    this.state.counts ??= { records: 0, present: chosen?.map(() => 0) ?? [], unconverted: {} };
    this.counts = this.state.counts;
    this.types = new ColumnTypes(this.state.evidence, this.counts.unconverted);
    this.found = new FoundColumns(this.state.found, this.types);
  }

  /** Whether the records' fields have names: plain values and lists have none. */
  get hasNames(): boolean {
    return this.state.found.some(({ path }) => typeof path[0] === 'string');
  }

  /** Throws if no record has any chosen column, or if one that no record has looks like a slip. */
  checkColumns(records: Found[], { hide }: RowContext = {}): void {
    if (this.chosen) checkColumns(this.chosen, records, hide);
  }

  /** A row for each record of a list. One that stands alone may give more. The rows are shown through `layout`. */
  rowsOf(given: Found[], { firstNumber = 1, hide }: RowContext = {}): Cell[][] {
    const records = given.flatMap((record) => recordsInLists(record, this.chosen));
    this.noteKeysIn(records);
    return records.flatMap((record, index) => {
      const settings = { firstNumber: firstNumber + index, hide };
      return record.isItem ? [this.add(record, settings)] : this.rowsOfLone(record, settings);
    });
  }

  /** Columns that all hold `[*]` are parallel lists, and give a row for each item. */
  rowsOfLone(record: Found, settings: RowContext): Cell[][] {
    return this.chosen?.every(holdsList) ? this.parallelRows(record, settings) : [this.add(record, settings)];
  }

  /** The cells of a record that makes a table by itself. */
  rowOf(record: Found, settings: RowContext = {}): Cell[] {
    const row = this.add(record, settings);
    return this.layout().cellsOf(row);
  }

  /** One row, to be shown through `layout`. */
  add(record: Found, settings: RowContext): Cell[] {
    if (this.chosen)
      return this.pick(record).map(({ column, found }, index) => this.chosenCell(found, column, index, settings));
    checkNesting(record.value);
    this.counts.records++;
    return this.found.rowOf(withColumnNames(record), {
      cellOf: (value, path) => this.cell(value, settings, () => formatPath(path) || 'value'),
      keyOf: (key) => (settings.hide?.(key) as string | undefined) ?? key,
    });
  }

  /** Found columns keep the places that they had in `earlierHeader`. */
  layout(earlierHeader: string[] = []): TableLayout {
    const { state, types } = this;
    const columns = this.columns()?.map((column, index) => ({ ...column, index }));
    const shown: PlacedColumn[] = columns ?? placeColumns(state.found, this.found.worthShowing(), earlierHeader);
    return {
      header: shown.map(({ name }) => name),
      cellsOf: (row) => shown.map(({ index, type }) => types.settle(index, row[index] ?? '', type)),
    };
  }

  /** What became of the chosen columns in the records so far. */
  report(): ColumnReport {
    const columns = (this.columns() ?? []).map(({ name, pathText, type }, index) => ({
      name,
      path: pathText,
      isOptional: /^\$[.[]/.test(pathText),
      type,
      present: this.counts.present[index] ?? 0,
      notJson: this.state.notJson?.[index] ?? 0,
      ...this.types.leftAsText(index, type),
    }));
    return { records: this.counts.records, columns };
  }

  /**
   * Learns what holds for all records, later pages' too: the names of a row's values, and that a column such as `*` or
   * `sold as seen`, which is a key of one record, means nothing else in the others.
   */
  noteKeysIn(records: Found[]): void {
    const { chosen = [], state } = this;
    for (const record of records) state.columnNames = columnNamesOf(record, state.columnNames) ?? state.columnNames;
    for (const [index, { text, path }] of chosen.entries()) {
      const isOpen = text !== path.join('.') && !state.asWritten?.includes(index);
      if (isOpen && records.some((record) => findAsWritten(record, text)))
        state.asWritten = [...(state.asWritten ?? []), index];
    }
  }

  /** The chosen columns, without the type and heading that turned out to be part of a key. */
  private columns(): (Column & { isWritten?: boolean })[] | undefined {
    return this.chosen?.map((column, index) => {
      if (!this.state.asWritten?.includes(index)) return column;
      return {
        ...column,
        isWritten: true,
        ...(column.text !== column.pathText && { name: column.text, type: undefined }),
      };
    });
  }

  private pick(record: Found): { column: Column; found: Found | Found[] | Miss }[] {
    this.noteKeysIn([record]);
    const { counts, state } = this;
    counts.records++;
    return (this.columns() ?? []).map((column, index) => {
      const found = column.isWritten
        ? (findAsWritten(record, column.text) ?? new Miss([column.text], 0, record.value))
        : findColumn(record, column);
      if (!(found instanceof Miss)) counts.present[index] = (counts.present[index] ?? 0) + 1;
      else if (found.isAtText) state.notJson = { ...state.notJson, [index]: (state.notJson?.[index] ?? 0) + 1 };
      return { column, found };
    });
  }

  private parallelRows(record: Found, { firstNumber = 1, hide }: RowContext): Cell[][] {
    const lists = this.pick(record).map(({ column, found }) => ({ column, items: [found].flat() }));
    const length = Math.max(...lists.map(({ items }) => (items[0] instanceof Miss ? 0 : items.length)));
    return Array.from({ length }, (_, at) =>
      lists.map(({ column, items }, index) =>
        this.chosenCell(items[at] ?? { value: null }, column, index, { firstNumber: firstNumber + at, hide }),
      ),
    );
  }

  private chosenCell(found: Found | Found[] | Miss, { name, type }: Column, index: number, settings: RowContext): Cell {
    if (found instanceof Miss) return '';
    const value = Array.isArray(found) ? found.map((item) => item.value) : found.value;
    checkNesting(value);
    if (type === 'join') {
      const items = Array.isArray(found) ? found : [{ ...found, value: unwrapJson(value) }];
      const values = items.flatMap(flatValues);
      // Hidden first, since a secret may be spelled otherwise in an item's JSON text.
      return this.cell(joinValues((settings.hide?.(values) ?? values) as unknown[]), settings, () => name);
    }
    const cell = this.cell(value, settings, () => name);
    if (Array.isArray(found)) return type ? this.types.add(index, cell, {}, type) : cell;
    return this.types.add(index, type ? convert(cell, type, found, this.settings.timeZone) : cell, found, type);
  }

  private cell(value: unknown, { firstNumber = 1, hide }: RowContext, heading: () => string): Cell {
    const { longestText = LONGEST_TEXT } = this.settings;
    const cell = toCell(hide ? hide(value) : value);
    if (typeof cell !== 'string' || cell.length <= longestText) return cell;
    throw new TextTooLong(
      `Row ${firstNumber} of the data, column ${shorten(heading(), 80)}, has ${cell.length} characters, and a cell holds ${longestText}. Choose columns without it.`,
      value,
      heading(),
    );
  }
}

function checkNesting(value: unknown): void {
  if (!nestsDeeperThan(value, DEEPEST_NESTING)) return;
  throw new Error(`The data is nested more than ${DEEPEST_NESTING} levels deep. Use a path to the part you need.`);
}
