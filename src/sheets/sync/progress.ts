import { now } from '../../platform/clock.js';
import { inform } from '../../platform/log.js';
import { type Batch, type Checkpoint, startCopy } from './checkpoint.js';
import type { HiddenSheet } from './hidden-sheet.js';

const LOG_EVERY_MS = 30_000;

/** A run's checkpoint, which changes only once the change is saved. */
export class Progress {
  /** Whether this run has moved the copy on. */
  hasAdvanced = false;
  hasRestarted = false;
  private loggedAt = now();

  constructor(
    readonly hidden: HiddenSheet,
    public checkpoint: Checkpoint,
  ) {}

  save(changes: Partial<Checkpoint>): void {
    const checkpoint = { ...this.checkpoint, ...changes };
    this.hidden.save(checkpoint);
    this.checkpoint = checkpoint;
  }

  advance(changes: Partial<Checkpoint>): void {
    this.save({ ...changes, idleRuns: 0, advancedAt: now() });
    this.hasAdvanced = true;
    if (now() - this.loggedAt >= LOG_EVERY_MS) this.log(this.checkpoint.phase);
  }

  restart(job: string): void {
    this.save(startCopy(job, this.checkpoint));
    this.hasRestarted = true;
  }

  lastBatch(): Batch | undefined {
    const { staged, lastBatch } = this.checkpoint;
    return this.hidden.entries<Batch>(staged, lastBatch).next().value?.entry;
  }

  log(state: string): void {
    const { rows, pages } = this.checkpoint;
    inform(`syncToSheet: ${state}, ${rows} rows from ${pages} pages.`);
    this.loggedAt = now();
  }
}
