// What the menu remembers. It is in the document's properties, which no sort can disturb and the settings page does not list.
import type { CellWrite } from './misplaced.js';
import { comparable, type Spreadsheet } from './tabs.js';

const FORMAT = 1;
const JOB_PREFIX = 'fwr:menu:job:';
const SCHEDULE_KEY = 'fwr:menu:schedule';
const DRAWING_PREFIX = 'fwr:menu:drawing:';
/** A property holds 9 KB, and a character may take four bytes. */
const PIECE_LENGTH = 2200;
/** A row that is cut and pasted back within this time keeps its status. */
const KEEP_UNLISTED_MS = 30 * 24 * 3_600_000;

export interface LastRun {
  tab: string;
  /** `'running'` after its execution has ended means that it was killed. */
  state: 'running' | 'paused' | 'done' | 'failed';
  result: string;
  warnings?: string | undefined;
  added?: number | undefined;
  changed?: number | undefined;
  removed?: number | undefined;
  /** Whether the tab "API runs" shows it yet. */
  isLogged?: boolean;
  /** When this run started. */
  ranAt: number;
  /** When the first of the runs that this one continues started. The schedule counts from here. */
  begunAt: number;
  /** When the job may go on, if it paused or met a failure that may pass. Otherwise it waits for its schedule. */
  resumeAt?: number | undefined;
  /** Runs in a row that were killed. */
  kills?: number;
  hasFinishedBefore?: boolean | undefined;
}

export const statusText = ({ result, warnings }: LastRun): string =>
  warnings ? `${result} Worth a look: ${warnings}` : result;

export interface ScheduleOwner {
  email: string;
  turnedOnAt: number;
}

/** A write to the tab "API jobs" that has not been checked, and the tab as it was before. */
export interface Drawing {
  writes: CellWrite[];
  values: unknown[][];
  formulas: string[][];
}

/** JSON has no dates, so they are stored as `{ time }`. */
function withTimes(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const cell = this[key];
  return cell instanceof Date ? { time: cell.getTime() } : value;
}

const withDates = (_: string, value: unknown): unknown =>
  Object(value).time === undefined ? value : new Date(Object(value).time);

/** Read once, when it is made. */
export class History {
  private readonly store = PropertiesService.getDocumentProperties();
  private readonly spreadsheetId: string;
  readonly lastRuns = new Map<string, LastRun>();
  /** Who turned the schedule on, if it is on. */
  scheduleOwner: ScheduleOwner | undefined;
  drawing: Drawing | undefined;
  private drawingKeys: string[];

  constructor(spreadsheet: Spreadsheet) {
    this.spreadsheetId = spreadsheet.getId();
    const stored = this.store.getProperties();
    this.drawingKeys = Object.keys(stored).filter((key) => key.startsWith(DRAWING_PREFIX));
    const pieces = this.drawingKeys.map((_, index) => stored[DRAWING_PREFIX + index]);
    // The first piece is deleted first, and a line break ends the last.
    if (pieces[0]) this.drawing = this.parse(pieces.join('').split('\n')[0] as string);
    for (const [key, text] of Object.entries(stored)) {
      if (key === SCHEDULE_KEY) this.scheduleOwner = this.parse(text);
      const lastRun = key.startsWith(JOB_PREFIX) ? this.parse<LastRun>(text) : undefined;
      if (lastRun) this.lastRuns.set(key.slice(JOB_PREFIX.length), lastRun);
    }
  }

  saveRun(jobId: string, lastRun: LastRun): void {
    this.save(JOB_PREFIX + jobId, lastRun);
    this.lastRuns.set(jobId, lastRun);
  }

  saveScheduleOwner(owner: ScheduleOwner | undefined): void {
    if (owner) this.save(SCHEDULE_KEY, owner);
    else this.store.deleteProperty(SCHEDULE_KEY);
    this.scheduleOwner = owner;
  }

  saveDrawing(drawing: Drawing | undefined): void {
    const text = drawing ? `${this.textOf(drawing)}\n` : '';
    const pieces = text.match(new RegExp(`.{1,${PIECE_LENGTH}}`, 'gsu')) ?? [];
    const keys = pieces.map((_, index) => DRAWING_PREFIX + index);
    if (drawing) this.store.setProperties(Object.fromEntries(keys.map((key, index) => [key, pieces[index] as string])));
    for (const key of this.drawingKeys.sort()) if (!keys.includes(key)) this.store.deleteProperty(key);
    [this.drawing, this.drawingKeys] = [drawing, keys];
  }

  /** A job whose tab has been filled by another since is forgotten at once, so that it is due if its row comes back. */
  forgetUnlistedJobs(listedIds: string[], refilledTabs: string[]): void {
    for (const [id, { ranAt, tab }] of this.lastRuns) {
      const isOutdated =
        refilledTabs.map(comparable).includes(comparable(tab)) || Date.now() - ranAt > KEEP_UNLISTED_MS;
      if (isOutdated && !listedIds.includes(id)) this.store.deleteProperty(JOB_PREFIX + id);
    }
  }

  private save(key: string, value: object): void {
    this.store.setProperty(key, this.textOf(value));
  }

  private textOf(value: object): string {
    return JSON.stringify({ format: FORMAT, spreadsheetId: this.spreadsheetId, value }, withTimes);
  }

  /** A copy of the spreadsheet may get these properties, but gets no trigger. So what the original stored does not count. */
  private parse<Value>(text: string): Value | undefined {
    const { format, spreadsheetId, value } = JSON.parse(text, withDates);
    if (format !== FORMAT) throw new Error('A newer ApiMenu.js has been used here. Paste that one again.');
    return spreadsheetId === this.spreadsheetId ? value : undefined;
  }
}
