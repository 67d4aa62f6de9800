import { groupBy } from '../../../data/values.js';
import { type Block, blocksOf } from '../../store/blocks.js';
import { cellsAt, hasKeptApostrophe, holds, isBlank, isSameRow, type Row, runsOf, span } from '../../store/cells.js';
import { entryOf, MARKS } from '../ledger.js';
import type { ChangeCounts } from '../state.js';
import { identityOf, type Plan, type SheetRow, type SyncTable } from './table.js';

/** A step is written between two looks at the time. Each of its blocks widens the gap between a read and a write. */
const CELLS_PER_STEP = 110_000;
const BLOCKS_PER_STEP = 50;

interface RowChange {
  number: number;
  row: SheetRow | undefined;
  /** What it is to hold, by slot, and the columns in which that differs. */
  cells: Row;
  differing: number[];
  /** Whether it goes on showing the same key. */
  keepsKey: boolean;
}

/** The writes that carry out a plan. */
export class Changes {
  /** By row number, in order. */
  readonly rows = new Map<number, RowChange>();
  private readonly columns: number[];
  private readonly keyColumns: number[];
  /** The sync's columns, wherever they are adjacent. The key's come first, so that half a row still shows whose it is. */
  private readonly runs: number[][];

  constructor(
    private readonly table: SyncTable,
    plan: Plan,
  ) {
    this.columns = table.placed.columns;
    this.keyColumns = table.key.map((slot) => this.columns[slot] as number);
    const hasKey = (run: number[]): number => Number(run.some((column) => this.keyColumns.includes(column)));
    this.runs = runsOf(this.columns.filter(Boolean).sort((a, b) => a - b)).sort((a, b) => hasKey(b) - hasKey(a));
    for (const [number, record] of [...plan].sort(([a], [b]) => a - b)) this.add(number, record);
  }

  get isEmpty(): boolean {
    return this.rows.size === 0 && this.table.placed.headings.size === 0;
  }

  /** Whether a row that shows one record is to show another, or none. */
  get movesRecords(): boolean {
    return [...this.rows.values()].some(({ row, keepsKey }) => row && !row.isEmpty && !keepsKey);
  }

  /** Whether an empty row, down to this one, is to get a record. */
  fillsEmptyRow(lastRow: number): boolean {
    return [...this.rows.values()].some(({ number, row }) => number <= lastRow && row?.isEmpty !== false);
  }

  /** The ledger's entries for the changed rows: as they are to be, and as they are between two writes. */
  entries(): string[] {
    return [...this.rows.values()].flatMap(({ row, cells, differing }) => {
      const parts = this.runs.filter((run) => run.some((column) => differing.includes(column)));
      const mark = row && !row.isEmpty && !row.isBegun ? MARKS.mixed : MARKS.begun;
      const halves = span(1, parts.length - 1).map((count) => {
        const written = parts.slice(0, count).flat();
        return entryOf(
          cells.map((cell, slot) => (written.includes(this.columns[slot] ?? 0) ? cell : (row?.cells[slot] ?? ''))),
          mark,
        );
      });
      return [entryOf(cells), ...halves];
    });
  }

  /** Counts records, however many rows had to be written to move them. */
  counts(): ChangeCounts {
    const { table } = this;
    const listed = new Set(table.records.map((record) => identityOf(table, record)));
    // A row that only keeps its key for someone's note holds no record.
    const isRecord = (cells: Row): boolean =>
      listed.has(identityOf(table, cells)) || cells.some((cell, slot) => !isBlank(cell) && !table.key.includes(slot));
    const changes = [...this.rows.values()];
    const former = changes.flatMap(({ row }) =>
      row && !row.isEmpty && !row.isBegun && isRecord(row.cells) ? [row] : [],
    );
    const before = groupBy(former, (row) => row.key || identityOf(table, row.cells));
    const counts = { added: 0, changed: 0, removed: former.length };
    for (const { cells } of changes.filter((change) => !change.cells.every(isBlank) && isRecord(change.cells))) {
      const earlier = before.get(identityOf(table, cells))?.pop();
      if (earlier) counts.removed--;
      else counts.added++;
      if (earlier && !isSameRow(earlier.cells, cells)) counts.changed++;
    }
    return counts;
  }

  /** A column gets its heading before its cells, and loses it after them. */
  steps(): Block[][] {
    const { headings } = this.table.placed;
    const steps = this.rowSteps();
    const [first = []] = steps;
    const headingsIn = (columns: number[]): Row[] => [columns.map((column) => headings.get(column) ?? '')];
    const [only] = first;
    if (this.table.sheetRows.length === 0 && only?.top === 2 && only.columns.length === headings.size) {
      first.unshift({ top: 1, columns: only.columns, rows: headingsIn(only.columns) });
      return steps;
    }
    const stepFor = (areCleared: boolean): Block[][] => {
      const columns = [...headings.keys()].filter((column) => (headings.get(column) === '') === areCleared);
      return columns.length > 0 ? [[{ top: 1, columns, rows: headingsIn(columns) }]] : [];
    };
    return [...stepFor(false), ...steps, ...stepFor(true)];
  }

  private add(number: number, record: (Row[number] | undefined)[]): void {
    const { table, columns } = this;
    const row = table.rows[number - 2];
    const shown = cellsAt(table.sheetRows[number - 1] ?? [], columns);
    const cells = columns.map((column, slot) => (column ? (record[slot] ?? row?.cells[slot] ?? '') : ''));
    const differs = (slot: number): boolean =>
      record[slot] !== undefined &&
      (!holds(shown[slot], cells[slot], () => table.target.timeZone) ||
        hasKeptApostrophe(shown[slot], cells[slot]) ||
        (typeof shown[slot] === 'string') !== (typeof cells[slot] === 'string'));
    const differing = columns.filter((column, slot) => column && differs(slot));
    const keepsKey = table.keyOf(cells) !== '' && !this.keyColumns.some((column) => differing.includes(column));
    if (differing.length > 0) this.rows.set(number, { number, row, cells, differing, keepsKey });
  }

  /** Rows that keep their key are written without it, so that it shows where the write has landed. */
  private rowSteps(): Block[][] {
    const changes = [...this.rows.values()];
    if (this.movesRecords) return this.stepsOf(changes, this.runs);
    // A row that is begun is finished in whole runs, since those are the halves that the ledger knows.
    const isUpdate = ({ keepsKey, row }: RowChange): boolean => keepsKey && !row?.isBegun;
    const besideKey = this.runs.flatMap((run) => runsOf(run.filter((column) => !this.keyColumns.includes(column))));
    return [
      ...this.stepsOf(changes.filter(isUpdate), besideKey),
      ...this.stepsOf(
        changes.filter((change) => !isUpdate(change)),
        this.runs,
      ),
    ];
  }

  /** Only the columns in which some row differs are written. */
  private stepsOf(changes: RowChange[], runs: number[][]): Block[][] {
    const differing = new Set(changes.flatMap((change) => change.differing));
    const columns = runs.flatMap((run) => {
      const changed = run.filter((column) => differing.has(column));
      return changed.length > 0 ? span(changed[0] as number, changed[changed.length - 1] as number) : [];
    });
    const slots = columns.map((column) => this.columns.indexOf(column) + 1);
    const unchanged = (number: number): Row | undefined => {
      const row = this.table.rows[number - 2];
      const isFree = !this.rows.has(number) && !row?.typed.some((slot) => slots.includes(slot + 1));
      return isFree && (!row || row.isEmpty || row.entries.length > 0) ? cellsAt(row?.cells ?? [], slots) : undefined;
    };
    const steps: Block[][] = [];
    let cells = Infinity;
    for (const block of blocksOf(
      new Map(changes.map((change) => [change.number, cellsAt(change.cells, slots)])),
      columns,
      unchanged,
    )) {
      const size = block.rows.length * columns.length;
      if (cells + size > CELLS_PER_STEP || steps[steps.length - 1]?.length === BLOCKS_PER_STEP) {
        steps.push([]);
        cells = 0;
      }
      steps[steps.length - 1]?.push(block);
      cells += size;
    }
    return steps;
  }
}
