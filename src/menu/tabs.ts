// The menu's own two tabs.
export type Spreadsheet = GoogleAppsScript.Spreadsheet.Spreadsheet;
export type Sheet = GoogleAppsScript.Spreadsheet.Sheet;

interface OwnTab {
  name: string;
  /** A tab without all of these is somebody else's. */
  headings: string[];
}

export const JOBS_TAB: OwnTab = {
  name: 'API jobs',
  headings: ['On', 'Sheet', 'Kind', 'URL', 'Schedule', 'Status', 'Last run'],
};

export const RUNS_TAB: OwnTab = {
  name: 'API runs',
  headings: ['Time', 'Job', 'Result', 'Added', 'Changed', 'Removed', 'Warnings'],
};

/** Two such texts fit the 9 KB of a stored property, in any alphabet. */
const LONGEST_TEXT = 1200;

/** Names of tabs and headings are the same whatever their letter case and spacing. */
export const comparable = (name: unknown): string => String(name).trim().replace(/\s+/g, ' ').toLowerCase();

export const isOwnTab = (name: string): boolean =>
  [JOBS_TAB, RUNS_TAB].some((tab) => comparable(tab.name) === comparable(name));

export const shortened = (text: string): string =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 3)}...` : text;

/** Sheets reads what a script writes as if it were typed. The apostrophe keeps text from becoming a formula or a date. */
export const asEntered = (value: unknown): unknown => (typeof value === 'string' && value !== '' ? `'${value}` : value);

/** Sheets may drop a time's milliseconds. */
export const cellText = (cell: unknown): string =>
  cell instanceof Date ? cell.toISOString().slice(0, 19) : String(cell ?? '');

/** One of the menu's tabs, as it stood when it was read. */
export class TabContents {
  readonly headings: unknown[];
  /** The first of these is row 2. */
  readonly rows: unknown[][];
  readonly range: GoogleAppsScript.Spreadsheet.Range;

  /** `values` are those of an earlier reading. */
  constructor(
    readonly sheet: Sheet,
    values?: unknown[][],
  ) {
    this.range = sheet.getDataRange();
    [this.headings = [], ...this.rows] = values ?? this.range.getValues();
  }

  get isEmpty(): boolean {
    return this.rows.length === 0 && this.headings.every((heading) => heading === '');
  }

  /** From 0, or -1. */
  columnOf(heading: string): number {
    return this.headings.findIndex((cell) => comparable(cell) === comparable(heading));
  }

  /** Both count from 0. */
  cellAt(row: number, column: number): unknown {
    return (row === 0 ? this.headings : this.rows[row - 1])?.[column] ?? '';
  }

  isRepeated(heading: string): boolean {
    return this.headings.filter((cell) => comparable(cell) === comparable(heading)).length > 1;
  }

  withColumnAfter(existing: string, heading: string): TabContents {
    const column = this.columnOf(existing) + 1;
    this.sheet.insertColumnAfter(column);
    // A new column takes its neighbour's format, which may be that of a date.
    this.sheet.getRange(2, column + 1, this.sheet.getMaxRows() - 1, 1).clearFormat();
    this.sheet.getRange(1, column + 1).setValue(heading);
    return new TabContents(this.sheet);
  }

  /** Adds a row at the bottom in one step, so that it cannot land on a row that a person is moving. */
  append(cells: Record<string, unknown>): void {
    const row: unknown[] = this.headings.map(() => '');
    for (const [heading, value] of Object.entries(cells)) row[this.columnOf(heading)] = asEntered(value);
    this.sheet.appendRow(row);
  }
}

export function checkHeadings(contents: TabContents, { name, headings }: OwnTab): TabContents {
  const missing = headings.find((heading) => contents.columnOf(heading) < 0);
  if (missing !== undefined) {
    throw new Error(
      `The tab "${name}" has no column headed "${missing}". Put that heading back in row 1. If the tab is one of your own, rename it, since the API menu needs that name.`,
    );
  }
  const repeated = headings.find((heading) => contents.isRepeated(heading));
  if (repeated === undefined) return contents;
  throw new Error(`The tab "${name}" has two columns headed "${repeated}". Delete one, or put # before its heading.`);
}

/** Nothing if the tab is missing or empty. */
export function readOwnTab(spreadsheet: Spreadsheet, tab: OwnTab): TabContents | undefined {
  const sheet = spreadsheet.getSheetByName(tab.name);
  const contents = sheet && new TabContents(sheet);
  return contents && !contents.isEmpty ? checkHeadings(contents, tab) : undefined;
}

export function readOrCreateOwnTab(spreadsheet: Spreadsheet, tab: OwnTab): TabContents {
  const existing = readOwnTab(spreadsheet, tab);
  if (existing) return existing;
  const sheet = spreadsheet.getSheetByName(tab.name) ?? spreadsheet.insertSheet(tab.name, spreadsheet.getNumSheets());
  sheet.appendRow(tab.headings);
  sheet.getRange(1, 1, 1, tab.headings.length).setFontWeight('bold');
  sheet.setFrozenRows(1);
  return new TabContents(sheet);
}
