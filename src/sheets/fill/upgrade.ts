import { shorten } from '../../data/values.js';
import type { Run } from '../../jobs/run.js';
import { readIfWhole } from '../store/append-log.js';
import { isBlank } from '../store/cells.js';
import type { HiddenSheet } from '../store/hidden-sheet.js';
import type { Fill } from './fill.js';
import { type FillLedger, type Format1Results, hashOfResults } from './ledger.js';
import type { RowUpdate, Saver } from './saver.js';
import type { FillState } from './state.js';
import { mayBeApplied, NO_REQUEST, readStamp, type Stamp, unfilledBecause, unknownBecause } from './status.js';
import type { FillTable } from './table.js';

const MOVED = 'Rows were moved just as a run was cut off.';

/** The last write of a run of release 2.0.0 that was killed. If rows moved just then, it has hit others than it was meant for. */
class UncheckedWrite {
  private readonly stamps: Set<string>;
  /** Results that went without their stamps can be found only by the row's number. */
  private readonly byRow: Map<number, Format1Results>;

  constructor(
    entries: Format1Results[],
    lacksStamps: boolean,
    private readonly ledger: FillLedger,
  ) {
    this.stamps = new Set(entries.map(([, request, at]) => `${request} ${at}`));
    this.byRow = new Map(lacksStamps ? entries.map((entry) => [entry[0], entry]) : []);
  }

  /** Also if columns moved, so that a status went into another one. */
  hasHit(table: FillTable, row: number): boolean {
    const others = table.snapshot.row(row).filter((_, index) => index + 1 !== table.layout.status);
    return others.some((cell) => this.wrote(readStamp(cell))) || this.repairOf(table, row) !== undefined;
  }

  /** Takes out what belongs to another row. A row that can be asked again is then due, and a write is never sent twice. */
  repairOf(table: FillTable, row: number): RowUpdate | undefined {
    const [stamp, rowRequest, results] = [table.stamp(row), table.rowRequest(row), table.results(row)];
    const own = this.ledger.writableIn(table, row);
    const hashes = this.resultsForAnother(table, row);
    const strays = this.ledger.straysIn(table, row, hashes ?? []);
    const wasWiped =
      hashes?.length === 0 && results.every(isBlank) && stamp?.state === 'done' && stamp.results !== hashOfResults([]);
    const hasStrayStamp = this.wrote(stamp) && table.hasStaleStamp(row);
    if (!hasStrayStamp && !wasWiped && !strays.includes(true)) return undefined;
    const cleared = { strays, cells: results.map((cell, at) => (own[at] || strays[at] ? '' : cell)) };
    if (!rowRequest?.isUnsafe || !stamp || !(hasStrayStamp || mayBeApplied(stamp))) {
      return { ...cleared, identity: NO_REQUEST, status: { state: 'waiting', detail: MOVED } };
    }
    const wasSent = !hasStrayStamp && stamp.state === 'done';
    return { ...cleared, identity: rowRequest, status: wasSent ? unfilledBecause(MOVED) : unknownBecause(MOVED) };
  }

  private wrote(stamp: Stamp | undefined): boolean {
    return stamp?.format === 1 && this.stamps.has(`${stamp.request} ${stamp.at}`);
  }

  /** The hashes of the results that went to this place, unless they were meant for the row that is there now. */
  private resultsForAnother(table: FillTable, row: number): string[] | undefined {
    const [, request, , ...hashes] = this.byRow.get(row) ?? [0, undefined, 0];
    return request === undefined || request === table.rowRequest(row)?.release2?.request ? undefined : hashes;
  }
}

/** Release 2.0.0 kept no copy of what it wrote over, so the fill stops once to name the rows that were hit. */
export function checkFormat1Write(
  fill: Fill,
  run: Run<FillState>,
  { hidden, ledger, saver }: { hidden: HiddenSheet; ledger: FillLedger; saver: Saver },
): void {
  const { format1Write } = run.state;
  if (!format1Write) return;
  const entries = readIfWhole<Format1Results[]>(hidden, format1Write.log) ?? [];
  const write = new UncheckedWrite(entries.flat(), format1Write.lacksStamps, ledger);
  const hit = format1Write.hit ?? fill.table.rows.filter((row) => write.hasHit(fill.table, row));
  // The repair removes the signs, and this run may be killed too.
  run.assume({ format1Write: { ...format1Write, hit } });
  saver.save((table) => {
    const repairs = new Map<number, RowUpdate>();
    for (const row of table.rows) {
      const repair = !table.hasTypedStatus(row) && write.repairOf(table, row);
      if (repair) repairs.set(row, repair);
    }
    return repairs;
  });
  run.save({ format1Write: undefined });
  if (hit.length === 0) return;
  throw fill.target.error(
    `a run of the earlier release was cut off just as cells of "${fill.target.sheet.getName()}" were moved, and may have written over these rows: ${shorten(hit.join(', '), 300)}. Check them. File > Version history has anything that you had typed there. The next run goes on.`,
  );
}
