import { shorten } from '../../data/values.js';
import type { Run } from '../../jobs/run.js';
import type { Pause } from '../../jobs/runner.js';
import { now } from '../../platform/clock.js';
import { Formula } from '../../platform/grid.js';
import { inform } from '../../platform/log.js';
import type { HiddenSheet } from '../store/hidden-sheet.js';
import { isNotedAsFinished } from '../store/status-note.js';
import { SheetWriter } from '../store/writer.js';
import { checkRequests, checkTable } from './checks.js';
import { type PassEnding, pauseFor } from './failure.js';
import type { Fill } from './fill.js';
import { FillLedger } from './ledger.js';
import { RepeatableRequests } from './repeatable.js';
import { review } from './review.js';
import { Saver } from './saver.js';
import { type FillState, WRITER_COLUMN } from './state.js';
import { UnsafeWrites } from './unsafe.js';
import { checkFormat1Write } from './upgrade.js';

/** Rows that are typed while a run works are asked for in that run, but a formula such as NOW() must not keep it going. */
const MOST_PASSES = 3;

/** Like `try` with `finally`, except that after an error `end` cannot hide that error with one of its own. */
function endingWith<Result>(end: () => void, action: () => Result): Result {
  let result: Result;
  try {
    result = action();
  } catch (error) {
    try {
      end();
    } catch {
      // The next run recovers as it would from a kill.
    }
    throw error;
  }
  end();
  return result;
}

/** A status shows that, or else the note that each run leaves on a heading. */
function hasRunBefore({ table, target, noteName }: Fill): boolean {
  return table.rows.some((row) => table.stamp(row)) || isNotedAsFinished(target, noteName);
}

/** One run's work, under the lease. */
export class Work {
  private readonly writer: SheetWriter;
  private readonly ledger: FillLedger;
  private readonly saver: Saver;

  /** This only reads. */
  constructor(
    private readonly fill: Fill,
    private readonly run: Run<FillState>,
    private readonly hidden: HiddenSheet,
  ) {
    const headings = fill.settings.columns.map(({ name }) => name);
    this.writer = new SheetWriter(fill.target, { hidden, run, column: WRITER_COLUMN }, fill.snapshot);
    fill.follow(this.writer);
    this.ledger = new FillLedger(hidden, run, headings, () => fill.target.timeZone);
    this.saver = new Saver(fill, run, this.writer, this.ledger);
  }

  perform(): Pause | undefined {
    const { fill } = this;
    const { failure } = endingWith(
      () => this.close(),
      () => this.fillRows(),
    );
    const { filled, failed, remaining } = fill.table.counts();
    inform(`fillSheet: ${filled} filled, ${failed} failed, ${remaining} remaining.`);
    this.checkRowsLeftOut();
    const pause = failure && pauseFor(failure, fill.placeOf(fill.rowOf(failure.rowRequests[0])));
    return remaining > 0 ? (pause ?? { reason: 'deadline' }) : undefined;
  }

  private fillRows(): PassEnding {
    const { fill, run } = this;
    this.writer.recover();
    checkTable(fill, run.state);
    run.assume({ isFilterInTheWay: run.state.isFilterInTheWay && fill.target.sheet.getFilter() !== null });
    checkFormat1Write(fill, run, { hidden: this.hidden, ledger: this.ledger, saver: this.saver });
    this.checkResultsAreKnown();
    review(this.saver);
    run.assume({ hasStatusColumn: true, history: fill.timing.history });
    const ending = this.allPasses();
    const { filled, failed, remaining } = fill.table.counts();
    if (remaining === 0) run.assume({ finished: { at: now(), filled, failed } });
    this.ledger.compact(fill.table);
    return ending;
  }

  /** Without its ledger, the fill would take its own old results for typed ones, and keep them. So it stops once. */
  private checkResultsAreKnown(): void {
    const { fill, run, ledger } = this;
    const { table, target } = fill;
    if ((run.state.hasStatusColumn && !ledger.isDamaged) || table.layout.status === 0) return;
    const unknown = table.rows.filter((row) => table.rowRequest(row) && ledger.isInDoubt(table, row));
    if (unknown.length === 0 || !hasRunBefore(fill)) return;
    run.assume({ hasStatusColumn: true });
    ledger.compact(table);
    throw target.error(
      `the hidden sheet "${this.hidden.name}" is gone or was edited, so the results in these rows of "${target.sheet.getName()}" may be the fill's or yours: ${shorten(unknown.join(', '), 300)}. Clear those that are the fill's, with their statuses. The next run keeps the rest as yours.`,
    );
  }

  private allPasses(): PassEnding {
    const { fill, writer } = this;
    let ending: PassEnding = {};
    for (let passes = 0; passes < MOST_PASSES; passes++) {
      const { table } = fill;
      if (!table.rows.some((row) => table.isDue(row))) break;
      ending = { ...ending, ...this.onePass() };
      if (ending.isStopped || fill.table.hasFilteredRows) break;
      // What is called complete must be so by the sheet as it is now. One read shows that, but not for formulas.
      const { snapshot } = writer;
      const hasFormulas = snapshot.rows.some((row) => row.some((cell) => cell instanceof Formula));
      if (hasFormulas || !snapshot.isCurrent()) writer.refresh();
      review(this.saver);
    }
    return ending;
  }

  private onePass(): PassEnding {
    // Also after an error: answers are paid for, and the outcome of a write that is not saved becomes unknown.
    const sendAndSave = (rows: UnsafeWrites | RepeatableRequests): PassEnding =>
      endingWith(
        () => rows.save(),
        () => rows.send(),
      );
    const { fill, run, saver } = this;
    const writes = sendAndSave(new UnsafeWrites(fill, run, saver));
    return writes.isStopped ? writes : { ...writes, ...sendAndSave(new RepeatableRequests(fill, run, saver)) };
  }

  private close(): void {
    const { answers, settings } = this.fill;
    if (answers.columnsFit) this.run.assume({ fittingColumns: settings.columnsId });
    for (const warning of answers.warnings) this.run.warn(warning);
    // A table that is refused at once gets no hidden sheet.
    this.writer.close(this.run.state.hasStatusColumn ? () => this.run.save({}) : undefined);
  }

  /** These errors wait until the other rows are filled. */
  private checkRowsLeftOut(): void {
    const { table, target } = this.fill;
    checkRequests(this.fill);
    if (!table.hasFilteredRows) return;
    throw target.error(
      `a filter hides rows of "${target.sheet.getName()}" that are to be filled. Remove it, or use a filter view instead, and the next run goes on.`,
    );
  }
}
