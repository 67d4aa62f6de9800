import { Schedule } from '../../jobs/schedule.js';
import { now } from '../../platform/clock.js';
import { looseHeading } from '../store/headings.js';
import { Snapshot } from '../store/snapshot.js';
import type { Target } from '../store/target.js';
import { UrlTemplate } from '../url-template.js';
import { Answers } from './answers.js';
import { Layout } from './layout.js';
import { LeadingZeros } from './leading-zeros.js';
import { RequestBuilder, type RowRequest } from './row-request.js';
import type { FillSettings } from './settings.js';
import { type FillState, historyOf } from './state.js';
import { FillTable, type Timing } from './table.js';

/** The sheet as one run of a fill sees it. */
export class Fill {
  readonly answers: Answers;
  readonly builder: RequestBuilder;
  readonly timing: Timing;
  /** Once the run has a writer, that reads the sheet anew whenever it finds it changed. */
  private reader: { snapshot: Snapshot } | undefined;
  private lastTable: FillTable | undefined;
  private zeros: LeadingZeros | undefined;

  constructor(
    readonly settings: FillSettings,
    readonly target: Target,
  ) {
    this.answers = new Answers(target, settings);
    this.builder = new RequestBuilder(target, settings, this.answers.expectation);
    this.timing = {
      at: Math.floor(now() / 1000),
      schedule: new Schedule(settings, () => target.timeZone),
      sinceLastRunMs: 0,
      history: historyOf(undefined, settings, 0),
    };
  }

  /** Takes in what earlier runs have stored. */
  recall({ history, fittingColumns, format1Write }: FillState): void {
    this.timing.hasFormat1Write = format1Write !== undefined;
    this.timing.history = historyOf(history, this.settings, this.timing.at);
    this.answers.columnsFit = fittingColumns === this.settings.columnsId;
  }

  get snapshot(): Snapshot {
    this.reader ??= { snapshot: Snapshot.read(this.target.sheet) };
    return this.reader.snapshot;
  }

  /** With no writer, the sheet is read anew. */
  follow(writer: { snapshot: Snapshot } | undefined): void {
    this.reader = writer;
  }

  get table(): FillTable {
    const { snapshot } = this;
    if (this.lastTable?.snapshot === snapshot) return this.lastTable;
    const layout = new Layout(this.target, snapshot.row(1), this.settings);
    const { source } = this.settings;
    const inUrl = source instanceof UrlTemplate ? source.headings.map((heading) => layout.columnOf(heading)) : [];
    if (this.zeros?.snapshot !== snapshot) this.zeros = new LeadingZeros(snapshot, inUrl);
    this.lastTable = new FillTable(snapshot, layout, this.timing, this.builder, this.zeros.rowAt);
    return this.lastTable;
  }

  /** For after a write to the header. */
  forgetTable(): void {
    this.lastTable = undefined;
  }

  /** As last seen, or 0. */
  get statusColumn(): number {
    return this.lastTable?.layout.status ?? 0;
  }

  /** Tells its note from those of other fills on the sheet. */
  get noteName(): string {
    return `${this.target.name}, ${looseHeading(this.settings.statusColumn)}`;
  }

  /** Such as `row 7 of "Prices"`. */
  placeOf(row: number | undefined): string {
    return `${row ? `row ${row}` : 'a row'} of "${this.target.sheet.getName()}"`;
  }

  rowOf(rowRequest: RowRequest | undefined): number | undefined {
    return rowRequest && this.table.rowsAsking(rowRequest)[0];
  }
}
