import type { Run } from '../../jobs/run.js';
import type { Schedule } from '../../jobs/schedule.js';
import { now } from '../../platform/clock.js';
import { inform } from '../../platform/log.js';
import type { HiddenSheet } from '../store/hidden-sheet.js';
import type { Target } from '../store/target.js';
import { SheetWriter } from '../store/writer.js';
import { readFormat2Ledger } from './format-2.js';
import { SyncLedger } from './ledger.js';
import { MODES } from './modes/modes.js';
import type { SyncSettings } from './settings.js';
import type { Mark, Memories } from './source/source.js';
import { unwrittenRecords } from './source/staged-log.js';
import { newFetch, type SecondRead } from './source/state.js';
import { type SyncState, WRITE_LOG_COLUMN } from './state.js';

const LOG_EVERY_MS = 30_000;
// Values and formulas, by the simulator's model.
const READ_MS_PER_CELL = 0.05;
const OVERTIME_MS = 15_000;

/** What the parts of one run share. */
export class Sync {
  hasRestarted = false;
  private loaded: SyncLedger | undefined;
  private sheetWriter: SheetWriter | undefined;
  private loggedAt = now();

  constructor(
    readonly settings: SyncSettings,
    readonly target: Target,
    readonly hidden: HiddenSheet,
    readonly run: Run<SyncState>,
    private readonly schedule: Schedule,
  ) {}

  get state(): SyncState {
    return this.run.state;
  }

  get writer(): SheetWriter {
    this.sheetWriter ??= new SheetWriter(this.target, { hidden: this.hidden, run: this.run, column: WRITE_LOG_COLUMN });
    return this.sheetWriter;
  }

  get ledger(): SyncLedger {
    if (this.loaded) return this.loaded;
    const { hidden, state } = this;
    this.loaded = new SyncLedger(hidden, state.ledger, state.ledger.format2 && readFormat2Ledger(hidden, state.ledger));
    const { about } = this.loaded;
    const listings = Object.entries(about.listings).map(([id, memory]) => [this.settings.currentId(id), memory]);
    about.listings = Object.fromEntries(listings);
    return this.loaded;
  }

  /** Whether a sheet with so many rows can still be read, well within the time that the deadline leaves. */
  hasTimeToRead(rows: number): boolean {
    const cells = rows * this.ledger.about.slots.length;
    return now() + cells * READ_MS_PER_CELL < this.settings.deadline + OVERTIME_MS;
  }

  /** A `source` that appends may be emptying a queue, so what it has given cannot be fetched again. */
  get mayBeQueue(): boolean {
    return this.settings.source !== undefined && !MODES[this.settings.mode].isRepeatable;
  }

  /** What the last finished sync remembered of each origin. */
  get memories(): Memories {
    return this.ledger.about.listings;
  }

  /** Where an origin goes on from, unless it must be read whole. */
  markOf(originId: string): Mark | undefined {
    const whole = this.state.secondRead?.whole ?? [];
    return whole === 'all' || whole.includes(originId) ? undefined : this.memories[originId]?.mark;
  }

  /** The headings that identified a record when a sync last finished. */
  get writtenKey(): string[] {
    const { slots, key } = this.ledger.about;
    return key.map((slot) => slots[slot]?.heading ?? '');
  }

  /** Forgets what is fetched. Unless that was nothing, it counts toward the alarm for a sync that never gets through. */
  restart(): void {
    const { phase, pages, restarts, listing, secondRead } = this.state;
    const losesPages = phase === 'staging' && pages > 0;
    this.hasRestarted ||= losesPages;
    const isSameSync = phase === 'staging' && listing === this.settings.id;
    this.readAgain(isSameSync ? secondRead : undefined, phase === 'staging' ? restarts + Number(losesPages) : 0);
  }

  /** Forgets what is fetched, on purpose. What cannot be fetched again is handed back, with a stop. */
  readAgain(secondRead?: SecondRead, restarts = this.state.restarts): void {
    const { staged, phase, dueAt: lastDueAt } = this.state;
    const [header, unwritten] = unwrittenRecords(this.hidden, this.state);
    if (unwritten.length > 0) this.writer.handBack(header, unwritten);
    if (phase !== 'done') this.loaded = undefined;
    const dueAt = this.schedule.dueTimeAfter(lastDueAt, this.run.sinceLastRunMs);
    const changes = { ...newFetch(this.settings.id, now()), dueAt, restarts, secondRead };
    // New pages overwrite the staged log, so no checkpoint may count on it by then.
    if (staged.length > 0) this.run.save(changes);
    else this.run.assume(changes);
    if (unwritten.length > 0) this.writer.recover();
  }

  /** Makes `since` ask for everything again. */
  forgetMarks(): void {
    this.ledger.about.listings = {};
    this.run.save({ ledger: this.ledger.save() });
  }

  advance(changes: Partial<SyncState>, canWait = false): void {
    this.run.advance({ ...changes, advancedAt: now() }, canWait);
    if (this.state.phase !== 'done' && now() - this.loggedAt >= LOG_EVERY_MS) this.log(this.state.phase);
  }

  log(what: string): void {
    inform(`syncToSheet: ${what}, ${this.state.rows} rows from ${this.state.pages} pages.`);
    this.loggedAt = now();
  }
}
