import { now } from '../../../platform/clock.js';
import { mappedRecords } from '../../../table/map-record.js';
import { LONGEST_TEXT, Table } from '../../../table/table.js';
import { appendTo, DamagedLog, readLog, storeCells } from '../../store/append-log.js';
import { checkRoom } from '../../store/capacity.js';
import { MODES } from '../modes/modes.js';
import type { Sync } from '../sync.js';
import type { Interruption, Source, SourcePage, StagedPage } from './source.js';
import { pagesIn, type StagedEntry, type StagingProgress } from './staged-log.js';

/** A sheet call costs as much as thousands of cells, so pages are saved in batches. A kill costs one batch's requests. */
const SAVE_EVERY_MS = 20_000;
/** Counting a spreadsheet's cells takes some calls, so it waits until there are this many rows, and then each doubling. */
const ROWS_WORTH_COUNTING = 20_000;

/** The pages that have been fetched, as rows. They go to the hidden sheet only if a later run may need them. */
export class Staged {
  readonly position: object;
  readonly table: Table;
  private readonly counts: { rows: number; pages: number };
  /** The log as earlier runs left it. */
  private readonly earlier: Sync['state']['staged'];
  /** This run's pages, and how many of them are saved. */
  private readonly pages: StagedPage[] = [];
  private saved = { pages: 0, at: now() };
  private isWhole: boolean;
  /** For each origin, how many more rows its total promises. */
  private readonly rowsLeft = new Map<number, number>();
  private countedRows = ROWS_WORTH_COUNTING / 2;

  constructor(
    private readonly sync: Sync,
    readonly source: Source,
  ) {
    const { hidden, state, settings, target } = sync;
    const [entry] = readLog<StagedEntry>(hidden, state.staged, state.progressAt);
    if (entry && !('progress' in entry)) throw new DamagedLog();
    const progress: StagingProgress = entry?.progress ?? { table: { found: [] }, ...source.start() };
    const { table, counts = { rows: state.rows, pages: state.pages }, ...position } = progress;
    this.position = position;
    this.counts = counts;
    this.earlier = state.staged;
    this.isWhole = state.phase === 'publishing';
    this.table = new Table(settings.columns, {
      state: table,
      timeZone: settings.columns?.some(({ type }) => type?.startsWith('date')) ? target.timeZone : undefined,
      // One character is kept for the apostrophe, which may count toward a cell's limit.
      longestText: LONGEST_TEXT - 1,
    });
  }

  /** Reads the rest of the source. If it stops short, the pages so far are saved, unless they are of no use. */
  fetch(): Interruption | undefined {
    if (this.isWhole) return undefined;
    const pages = this.source.read(this.position);
    let step = this.nextOf(pages);
    for (; !step.done; step = this.nextOf(pages)) {
      this.add(step.value);
      if (step.value.mustBeSaved || now() - this.saved.at >= SAVE_EVERY_MS) this.save();
    }
    this.isWhole = !step.value;
    if (this.isWhole) this.sync.advance(this.counts, true);
    else if (!step.value?.mustRestart) this.save();
    return step.value;
  }

  /** Stores what is only in memory, so that the next run goes on from here. */
  save(): void {
    const { sync, counts } = this;
    const { state, hidden } = sync;
    const phase = this.isWhole ? 'publishing' : 'staging';
    const unsaved = this.pages.slice(this.saved.pages);
    if (unsaved.length === 0 && phase === state.phase) return;
    const progress: StagingProgress = { table: this.table.state, counts, ...this.position };
    const mayBeQueue = sync.mayBeQueue || undefined;
    if (mayBeQueue) progress.columns = sync.settings.columns;
    const pages = unsaved.map((page) => ({ ...page, rows: page.rows.map(storeCells) }));
    const staged = appendTo(hidden, state.staged, [{ progress }, { pages }]);
    sync.advance({ staged, progressAt: state.staged.length, phase, mayBeQueue, ...counts });
    this.saved = { pages: this.pages.length, at: now() };
  }

  /** The pages of all runs. Listings that were read side by side come one after the other. */
  allPages(): StagedPage[] {
    const stored = pagesIn(readLog(this.sync.hidden, this.earlier));
    return stored.concat(this.pages).sort((a, b) => a.source - b.source || (a.part ?? 0) - (b.part ?? 0));
  }

  /** Whether the hidden sheet holds any of the pages. */
  get isStored(): boolean {
    return this.earlier.length > 0 || this.saved.pages > 0;
  }

  private nextOf(pages: ReturnType<Source['read']>): IteratorResult<SourcePage, Interruption | undefined> {
    try {
      return pages.next();
    } catch (error) {
      // A function of the user's threw, or one page is unfit, which says nothing against the pages so far.
      this.save();
      throw error;
    }
  }

  private add(page: SourcePage): void {
    const { counts, table, sync } = this;
    const { origin, part, url, stamps, hide, pagesLeft = 0 } = page;
    const { map } = sync.settings;
    const records = map
      ? page.records.flatMap((record) =>
          mappedRecords(record, map(record.value, url), (text) => sync.target.error(text)),
        )
      : page.records;
    let rows: StagedPage['rows'];
    try {
      if (counts.rows === 0) table.checkColumns(records, { hide });
      rows = table.rowsOf(records, { firstNumber: counts.rows + 1, hide });
    } catch (error) {
      throw sync.target.error((error as Error).message);
    }
    this.pages.push({ source: origin, part, rows, stamps });
    counts.rows += rows.length;
    counts.pages++;
    // A total says nothing of how many rows `map` will give.
    if (pagesLeft > 0 && !map) this.rowsLeft.set(origin, pagesLeft * rows.length);
    else this.rowsLeft.delete(origin);
    this.checkRoom();
  }

  private checkRoom(): void {
    const { settings, target } = this.sync;
    const rows = [...this.rowsLeft.values()].reduce((sum, count) => sum + count, this.counts.rows);
    if (rows < 2 * this.countedRows) return;
    this.countedRows = rows;
    const isAdded = !MODES[settings.mode].isKeyedByDefault && !settings.key;
    const above = isAdded ? Math.max(target.sheet.getLastRow(), 1) : 1;
    try {
      checkRoom(target, { rows: above + rows, columns: this.table.layout().header.length });
    } catch (error) {
      const orIgnore = " The number of rows comes from the API's total. If that is an estimate, pass total: false.";
      if (rows > this.counts.rows) (error as Error).message += orIgnore;
      throw error;
    }
  }
}
