import { factsOf } from '../../errors/fetch-error.js';
import { listPages } from '../../pages/walk.js';
import { now } from '../../platform/clock.js';
import type { Page } from '../../types/pages.js';
import type { Cell } from '../../types/sheets.js';
import { LONGEST_TEXT, Table } from '../table.js';
import { type Batch, CELLS_PER_BATCH } from './checkpoint.js';
import type { Job } from './job.js';
import type { Progress } from './progress.js';

// A sheet call costs as much as thousands of cells, so pages are saved in batches. A kill costs one batch's requests.
const CHARACTERS_PER_BATCH = 1_500_000;
const SAVE_EVERY_MS = 20_000;

/** The pages that have been fetched since the last checkpoint. */
class Unsaved {
  private readonly table: Table;
  private batches: Cell[][][] = [];
  /** How full the last batch is, from 0 to 1. */
  private fullness = 1;
  private rows = 0;
  private pages = 0;
  private cursor: string | null = null;
  private savedAt = now();

  constructor(
    private readonly job: Job,
    private readonly progress: Progress,
  ) {
    // One character is kept for the apostrophe, which may count toward a cell's limit.
    this.table = new Table(job.columns, progress.lastBatch()?.found, LONGEST_TEXT - 1);
  }

  get isDue(): boolean {
    return this.batches.length > 1 || now() - this.savedAt >= SAVE_EVERY_MS;
  }

  /** Takes the whole page or, if a record fits no row, none of it. */
  add({ items, nextCursor }: Page): void {
    const before = this.progress.checkpoint.rows + this.rows;
    if (before === 0) this.table.checkChoice(items);
    for (const row of items.map((item, index) => this.table.rowOf(item, before + index + 1))) {
      if (this.fullness >= 1) {
        this.batches.push([]);
        this.fullness = 0;
      }
      this.batches[this.batches.length - 1]?.push(row);
      this.fullness += Math.max(row.length / CELLS_PER_BATCH, row.join().length / CHARACTERS_PER_BATCH);
    }
    this.rows += items.length;
    this.pages++;
    this.cursor = nextCursor;
  }

  save(): void {
    if (this.pages === 0) return;
    const { hidden, checkpoint } = this.progress;
    let { staged, lastBatch } = checkpoint;
    for (const rows of this.batches.length > 0 ? this.batches : [[]]) {
      const batch: Batch = { rows, chosen: this.job.columns?.map(({ name }) => name), found: this.table.found };
      lastBatch = staged.length;
      staged = hidden.append(staged, batch);
    }
    const pages = checkpoint.pages + this.pages;
    const phase = this.cursor === null || pages === this.job.listing.maxPages ? 'checking' : 'staging';
    this.progress.advance({ staged, lastBatch, pages, phase, rows: checkpoint.rows + this.rows, cursor: this.cursor });
    Object.assign(this, { batches: [], fullness: 1, rows: 0, pages: 0, savedAt: now() });
  }
}

/** APIs reject an expired cursor with all kinds of 4xx, or with an error under status 200. A key's fault is not one. */
function mayBeRejectedCursor(error: unknown): boolean {
  const failure = factsOf(error)?.failure;
  return failure?.reply !== undefined && !failure.retryable && ![401, 403].includes(failure.reply.status);
}

/** Fetches pages into the hidden sheet until the listing ends. Whatever stops it, the pages so far are saved. */
export function stage(job: Job, progress: Progress): void {
  const { cursor, pages } = progress.checkpoint;
  const { maxPages } = job.listing;
  const options = { ...job.listing, resumeFrom: cursor, maxPages: maxPages && maxPages - pages };
  const unsaved = new Unsaved(job, progress);
  let isResuming = cursor !== null;
  try {
    for (const page of listPages([], job.url, options)) {
      isResuming = false;
      unsaved.add(page);
      if (unsaved.isDue) unsaved.save();
    }
  } catch (error) {
    if (!isResuming || !mayBeRejectedCursor(error)) throw error;
    progress.restart(job.id);
    // A paging function may have counted along, so only a new execution can start it afresh.
    if (typeof job.listing.paging !== 'function') stage(job, progress);
  } finally {
    unsaved.save();
  }
}
