// The tab "API jobs": its jobs, and what it shows of them. Statuses are drawn from the history and never read back as
// facts, so one that lands on the wrong row during a sort is put right by drawing again.
import { type Drawing, History, statusText } from './history.js';
import { type JobRow, jobsIn } from './job.js';
import { type CellWrite, inspect, isBanner, isDrawn } from './misplaced.js';
import { LocalClock } from './schedule.js';
import { asEntered, cellText, checkHeadings, comparable, JOBS_TAB, type Spreadsheet, TabContents } from './tabs.js';

/** Of reading or drawing, while people keep moving cells. */
const MOST_TRIES = 4;
const OWN_STATUS = /^((Done|Failed|Not finished|Not run yet|Stopped by Google)\.|Running since |The cell under ")/;

const RECOVERED = `${JOBS_TAB.name} (recovered)`;
const HANDED_BACK = `Cells of the tab "${JOBS_TAB.name}" were moved just as a status was written, and one may have been overwritten. The tab "${RECOVERED}" shows them as they were. Put back what is missing, then delete that tab.`;

/** Without the statuses, which are long and can be drawn again. */
function typedIn({ headings, rows }: TabContents): unknown[][] {
  return [headings, ...rows.map((cells) => cells.map((cell, column) => (isDrawn(headings[column]) ? '' : cell)))];
}

/** Joins neighbours in a column, so that they take one call. */
function inRanges(writes: CellWrite[]): { row: number; column: number; cells: unknown[] }[] {
  const ranges: ReturnType<typeof inRanges> = [];
  for (const { row, column, cell: value, formula } of writes) {
    const cell = formula || asEntered(value);
    const last = ranges[ranges.length - 1];
    if (last?.column === column && last.row + last.cells.length === row) last.cells.push(cell);
    else ranges.push({ row, column, cells: [cell] });
  }
  return ranges;
}

/** Where the headings are, and all that people have typed under them. */
function layoutOf({ headings, rows }: TabContents): string {
  const columns = headings.flatMap((heading, column) => {
    if (heading === '' || isBanner(heading)) return [];
    return { column, heading, cells: isDrawn(heading) ? [] : rows.map((cells) => cellText(cells[column])) };
  });
  return JSON.stringify(columns);
}

/** Two syncs would overwrite each other, as when a row is copied and half edited. The one that has run keeps the tab. */
function withOneSyncPerTab(jobs: JobRow[], history: History): JobRow[] {
  const syncs = jobs.filter(({ kind, problem }) => kind === 'sync' && !problem);
  const ranAt = (job: JobRow): number => history.lastRuns.get(job.id)?.ranAt ?? 0;
  return jobs.map((job) => {
    const rivals = syncs.includes(job) ? syncs.filter(({ tab }) => comparable(tab) === comparable(job.tab)) : [];
    const [keeper = job] = rivals.sort((one, other) => ranAt(other) - ranAt(one));
    if (keeper.id === job.id && JSON.stringify(keeper.options) === JSON.stringify(job.options)) return job;
    const problem = `The cell under "Sheet" needs a change. Another job already fills the tab "${job.tab}".`;
    return { ...job, id: `${job.id}:rival`, problem };
  });
}

export class JobBoard {
  readonly clock: LocalClock;
  /** What the next drawing puts in the banner. Later ones leave it, since a colleague may have switched the schedule. */
  banner: string | undefined;
  private formulas: string[][] = [];
  private listed: JobRow[] = [];
  private hasHandedBack = false;

  constructor(
    readonly spreadsheet: Spreadsheet,
    private table: TabContents,
    readonly history = new History(spreadsheet),
  ) {
    this.clock = new LocalClock(spreadsheet);
    this.readJobs();
  }

  /** As of the last reading. */
  get jobs(): JobRow[] {
    return withOneSyncPerTab(this.listed, this.history);
  }

  private get shownBanner(): string {
    return String(this.table.headings[this.bannerColumn()] ?? '');
  }

  reread(): void {
    this.readValues();
    this.readJobs();
  }

  /** Writes what differs from the last reading, and again for as long as people move rows or columns meanwhile. */
  draw(): void {
    this.recover();
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const writes = [...this.statusWrites(), ...this.bannerWrites()];
      if (writes.length === 0) break;
      this.history.saveDrawing({ writes, values: typedIn(this.table), formulas: this.formulas });
      this.enter(writes);
      if (this.readBack(writes)) this.history.saveDrawing(undefined);
      if (!this.recover()) break;
    }
    this.banner = undefined;
    if (this.hasHandedBack) throw new Error(HANDED_BACK);
  }

  /** Gives back the cells that an unchecked drawing has hit, in this run or a killed one. Gives whether there was one. */
  recover(): boolean {
    const { drawing } = this.history;
    if (!drawing) return false;
    const { sheet } = this.table;
    const before = new TabContents(sheet, drawing.values);
    for (let tries = 1; ; tries++) {
      // A repair can go astray too, so it counts among the writes.
      const { writes, formulas } = this.history.drawing as Drawing;
      const { repairs, isInDoubt } = inspect(writes, before, formulas, new TabContents(sheet));
      if (isInDoubt || (repairs.length > 0 && tries > MOST_TRIES)) this.handBack(before);
      if (repairs.length === 0 || tries > MOST_TRIES) break;
      this.history.saveDrawing({ ...drawing, writes: [...writes, ...repairs] });
      this.enter(repairs);
    }
    this.history.saveDrawing(undefined);
    this.reread();
    return true;
  }

  /** Gives whether nothing has moved. A run with no job due writes only the banner, and is spared a call. */
  private readBack(writes: CellWrite[]): boolean {
    const before = this.table;
    if (writes.every(({ row }) => row === 0)) {
      const [headings = []] = before.sheet.getRange('1:1').getValues();
      return headings.every(
        (cell, column) => cell === (writes[0]?.column === column ? this.banner : before.cellAt(0, column)),
      );
    }
    this.table = new TabContents(before.sheet);
    return layoutOf(this.table) === layoutOf(before);
  }

  private handBack({ headings, rows }: TabContents): void {
    if (this.hasHandedBack) return;
    const { spreadsheet } = this;
    const sheet =
      spreadsheet.getSheetByName(RECOVERED) ?? spreadsheet.insertSheet(RECOVERED, spreadsheet.getNumSheets());
    for (const cells of [headings, ...rows]) sheet.appendRow(cells.map(asEntered));
    SpreadsheetApp.flush();
    this.hasHandedBack = true;
  }

  private readValues(): void {
    this.table = checkHeadings(new TabContents(this.table.sheet), JOBS_TAB);
  }

  /** Values and formulas take a call each. They belong together if the formulas are the same before and after. */
  private readJobs(): void {
    this.formulas = this.table.range.getFormulas();
    for (let tries = 0; tries < MOST_TRIES && this.formulas.flat().some(Boolean); tries++) {
      const before = JSON.stringify(this.formulas);
      this.readValues();
      this.formulas = this.table.range.getFormulas();
      if (JSON.stringify(this.formulas) === before) break;
    }
    this.listed = jobsIn(this.table, this.formulas);
  }

  private enter(writes: CellWrite[]): void {
    const { sheet, headings } = this.table;
    for (const { row, column, cells } of inRanges(writes)) {
      if (column >= headings.length && column >= sheet.getMaxColumns()) sheet.insertColumnAfter(column);
      sheet.getRange(row + 1, column + 1, cells.length, 1).setValues(cells.map((cell) => [cell]));
    }
  }

  private statusWrites(): CellWrite[] {
    const byRow = new Map(this.jobs.map((job) => [job.row, job]));
    const times = [...this.history.lastRuns.values()].map(({ ranAt }) => cellText(new Date(ranAt)));
    const writes: CellWrite[] = [];
    const isOwn = (text: string): boolean => OWN_STATUS.test(text) || times.includes(text);
    const drawColumn = (heading: string, cellOf: (job: JobRow) => unknown): void => {
      const column = this.table.columnOf(heading);
      for (let row = 1; row <= this.table.rows.length; row++) {
        const [job, shown] = [byRow.get(row + 1), cellText(this.table.cellAt(row, column))];
        const wanted = job ? cellOf(job) : '';
        // In a row that is no job, what a person typed stays.
        if (cellText(wanted) !== shown && (job || isOwn(shown))) writes.push({ row, column, cell: wanted });
      }
    };
    drawColumn('Status', (job) => this.statusOf(job));
    drawColumn('Last run', (job) => this.timeOf(job));
    return writes;
  }

  private statusOf({ id, problem }: JobRow): string {
    const lastRun = this.history.lastRuns.get(id);
    return problem ?? (lastRun ? statusText(lastRun) : 'Not run yet.');
  }

  private timeOf({ id }: JobRow): Date | '' {
    const lastRun = this.history.lastRuns.get(id);
    return lastRun ? new Date(lastRun.ranAt) : '';
  }

  /** The first banner goes to the right of the headings. */
  private bannerColumn(): number {
    const { headings } = this.table;
    const column = headings.findIndex(isBanner);
    return column < 0 ? headings.length : column;
  }

  private bannerWrites(): CellWrite[] {
    if (this.banner === undefined || this.banner === this.shownBanner) return [];
    return [{ row: 0, column: this.bannerColumn(), cell: this.banner }];
  }
}
