import { getOrCreate, groupBy } from '../../data/values.js';
import type { Schedule } from '../../jobs/schedule.js';
import type { FillStatus } from '../../types/fill.js';
import { cellsAt, isBlank, type Row, span } from '../store/cells.js';
import type { Snapshot } from '../store/snapshot.js';
import { isAbout } from './identity.js';
import type { Layout } from './layout.js';
import type { Prepared, RequestBuilder, RowRequest } from './row-request.js';
import type { ScriptHistory } from './state.js';
import { type Identity, mayBeApplied, readStamp, type Stamp } from './status.js';

type RowCounts = Pick<FillStatus, 'filled' | 'failed' | 'remaining'>;

/** How a run tells old stamps from recent ones. */
export interface Timing {
  /** When the run began, in epoch seconds, which its own stamps carry. */
  at: number;
  schedule: Schedule;
  sinceLastRunMs: number;
  history: ScriptHistory;
  /** Release 2.0.0 may have written results, even if no stamp of its own shows that. */
  hasFormat1Write?: boolean;
}

/** What a row's status cell held when it was last looked at. */
interface StatusCell {
  content: unknown;
  stamp: Stamp | undefined;
  isStale?: boolean;
}

/** One snapshot of the sheet, read as rows that ask something. Rows are known by their numbers. */
export class FillTable {
  readonly rows: number[];
  /** The rows for which the user's function threw. */
  readonly errors: Map<number, unknown>;
  readonly hasUnsafe: boolean;
  private readonly rowRequests: (RowRequest | undefined)[];
  private readonly statuses: StatusCell[] = [];
  private readonly byKey: Map<string | undefined, number[]>;
  /** For each key, how many of its rows `firstToSend` has passed. */
  private readonly passed = new Map<string, number>();
  private readonly filteredOut = new Map<number, boolean>();
  private readonly marked: Set<number>;
  private held: Map<number, Stamp> | undefined;

  constructor(
    readonly snapshot: Snapshot,
    readonly layout: Layout,
    readonly timing: Timing,
    private readonly builder: RequestBuilder,
    /** A row as requests are made from it. */
    readonly inputsIn: (row: number) => Row,
  ) {
    this.rows = span(2, Math.max(snapshot.rows.length, 1));
    const asking = span(0, snapshot.rows.length).map((row) =>
      row < 2 || this.hasTypedStatus(row) ? undefined : inputsIn(row),
    );
    ({ rowRequests: this.rowRequests, errors: this.errors } = builder.askedBy(asking, snapshot, layout, timing));
    this.byKey = groupBy(this.rows, (row) => this.rowRequest(row)?.key);
    this.marked = new Set(this.rows.filter((row) => this.stamp(row)?.state === 'sending'));
    this.hasUnsafe = this.rowRequests.some((rowRequest) => rowRequest?.isUnsafe);
  }

  rowRequest(row: number): RowRequest | undefined {
    return this.rowRequests[row];
  }

  /** One request for those of them that a row still asks. */
  prepare(rowRequests: RowRequest[]): Prepared | undefined {
    const rows = new Map<RowRequest, Row>();
    for (const rowRequest of rowRequests) {
      const [row] = this.rowsAsking(rowRequest);
      if (row) rows.set(rowRequest, this.inputsIn(row));
    }
    return this.builder.prepare(rows, this.layout);
  }

  rowsAsking({ key }: RowRequest): number[] {
    return this.byKey.get(key) ?? [];
  }

  results(row: number): Row {
    return cellsAt(this.snapshot.row(row), this.layout.results);
  }

  stamp(row: number): Stamp | undefined {
    return this.statusIn(row).stamp;
  }

  statusText(row: number): string {
    return String(this.statusIn(row).content);
  }

  /** Such a row is a person's business. */
  hasTypedStatus(row: number): boolean {
    const content = this.snapshot.row(row)[this.layout.status - 1];
    return !isBlank(typeof content === 'string' ? content.trim() : content) && !this.stamp(row);
  }

  /** Whether the row has a stamp that is not about what it asks now. */
  hasStaleStamp(row: number): boolean {
    const [status, rowRequest] = [this.statusIn(row), this.rowRequest(row)];
    if (!status.stamp) return false;
    status.isStale ??= !rowRequest || !isAbout(status.stamp, rowRequest);
    return status.isStale;
  }

  isFilled(row: number): boolean {
    return this.stamp(row)?.state === 'done' && !this.hasStaleStamp(row);
  }

  /** Whether the row was sent, and would now send something else. */
  isChanged(row: number): boolean {
    return this.rowRequest(row)?.isUnsafe === true && this.stamp(row)?.state === 'done' && this.hasStaleStamp(row);
  }

  /** Whether this run should make the row's request. */
  isDue(row: number): boolean {
    return this.isDueByItsStatus(row) && !this.heldBack.has(row);
  }

  /**
   * Unsafe writes that a status in another row says were sent, as after a sort of one column, each with that status's
   * stamp. A stamp holds back one row.
   */
  get heldBack(): Map<number, Stamp> {
    this.held ??= this.hasUnsafe ? this.findHeldBack() : new Map();
    return this.held;
  }

  /** A row that is no longer due stays so, and is not looked at again: there may be thousands of equal ones. */
  firstToSend(rowRequest: RowRequest): number | undefined {
    const rows = this.rowsAsking(rowRequest);
    let passed = this.passed.get(rowRequest.key) ?? 0;
    while (passed < rows.length && !this.isDue(rows[passed] as number)) passed++;
    this.passed.set(rowRequest.key, passed);
    return rows[passed];
  }

  markedByThisRun(): number[] {
    return [...this.marked].filter((row) => this.stamp(row)?.at === this.timing.at);
  }

  /** The writer keeps the snapshot up to date, and this is told which rows that has changed. */
  noteWritten(rows: Iterable<number>): void {
    for (const row of rows) {
      // A status that is not about its row may leave it due, or stop holding another back.
      if (this.hasStaleStamp(row)) this.held = undefined;
      else this.held?.delete(row);
      if (this.stamp(row)?.state === 'sending') this.marked.add(row);
      else this.marked.delete(row);
    }
  }

  isFilteredOut(row: number): boolean {
    return getOrCreate(this.filteredOut, row, () => this.snapshot.sheet.isRowHiddenByFilter(row));
  }

  /** Whether `isFilteredOut` has found any. */
  get hasFilteredRows(): boolean {
    return [...this.filteredOut.values()].includes(true);
  }

  counts(): RowCounts {
    const counts = { filled: 0, failed: 0, remaining: this.errors.size };
    for (const row of this.rows) if (this.rowRequest(row)) counts[this.countedAs(row)]++;
    return counts;
  }

  private countedAs(row: number): keyof RowCounts {
    if (this.isDueByItsStatus(row)) return 'remaining';
    const state = this.stamp(row)?.state;
    if (state === 'waiting' || state === 'sending') return 'remaining';
    return state === 'done' && !this.isChanged(row) ? 'filled' : 'failed';
  }

  private statusIn(row: number): StatusCell {
    const content = this.snapshot.row(row)[this.layout.status - 1];
    let seen = this.statuses[row];
    if (!seen || seen.content !== content) {
      seen = { content, stamp: readStamp(content) };
      this.statuses[row] = seen;
    }
    return seen;
  }

  private isDueByItsStatus(row: number): boolean {
    const [stamp, rowRequest] = [this.stamp(row), this.rowRequest(row)];
    if (!rowRequest || !stamp) return rowRequest !== undefined;
    // Whatever has happened to the row since, only a person can have it sent again.
    if (rowRequest.isUnsafe && mayBeApplied(stamp)) return false;
    // Only an edit has a row asked twice in a run.
    if (stamp.at === this.timing.at) return this.hasStaleStamp(row) && stamp.inputs !== rowRequest.inputs;
    const isSettled = stamp.state === 'done' || stamp.state === 'failed';
    return !isSettled || this.hasStaleStamp(row) || (!rowRequest.isUnsafe && this.isOld(stamp, rowRequest));
  }

  private isOld(stamp: Stamp, { isWrite }: RowRequest): boolean {
    const { at, schedule, sinceLastRunMs, history } = this.timing;
    const lacksColumn = stamp.at < history.columnsAt && !isWrite;
    return lacksColumn || schedule.isDue(stamp.at * 1000, sinceLastRunMs, at * 1000);
  }

  private findHeldBack(): Map<number, Stamp> {
    const parted = this.rows.flatMap((row) => {
      const [stamp, rowRequest] = [this.stamp(row), this.rowRequest(row)];
      // If the row still has the cells that were sent, it is the script that has changed.
      const isParted = stamp && this.hasStaleStamp(row) && stamp.inputs !== rowRequest?.inputs;
      return isParted && mayBeApplied(stamp) ? stamp : [];
    });
    const unused = new Set(parted);
    const byRequest = groupBy(parted, ({ request }) => request);
    const byInputs = groupBy(parted, ({ inputs }) => inputs);
    const take = (stamps: Stamp[] = []): Stamp | undefined => {
      for (let stamp = stamps.pop(); stamp; stamp = stamps.pop()) if (unused.delete(stamp)) return stamp;
      return undefined;
    };
    const takeFor = (asked: Identity | undefined): Stamp | undefined =>
      asked && (take(byInputs.get(asked.inputs)) ?? take(byRequest.get(asked.request)));
    const held = new Map<number, Stamp>();
    for (const row of parted.length > 0 ? this.rows : []) {
      const rowRequest = this.rowRequest(row);
      if (!rowRequest?.isUnsafe || !this.isDueByItsStatus(row)) continue;
      const stamp = takeFor(rowRequest) ?? takeFor(rowRequest.release2);
      if (stamp) held.set(row, stamp);
    }
    return held;
  }
}
