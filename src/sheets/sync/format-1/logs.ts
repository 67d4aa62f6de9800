import { fingerprint } from '../../../data/fingerprint.js';
import { isDate } from '../../../data/values.js';
import { chooseColumns } from '../../../table/columns.js';
import type { FoundColumn } from '../../../table/found-columns.js';
import { Table } from '../../../table/table.js';
import type { Cell } from '../../../types/table.js';
import { appendTo, readIfWhole, readLog, type StoredCell } from '../../store/append-log.js';
import { cellsAt, isBlank, isSameRow, type Row, shownValue, span } from '../../store/cells.js';
import { Snapshot } from '../../store/snapshot.js';
import { entryOf, SyncLedger } from '../ledger.js';
import type { StagedEntry } from '../source/staged-log.js';
import type { Sync } from '../sync.js';
import type { Format1Checkpoint } from './checkpoint.js';

interface StagedBatch {
  rows: Exclude<Cell, Date>[][];
  chosen?: string[];
  found: FoundColumn[];
}

/** The fingerprints of a block of published rows. The first also has the header. */
interface Fingerprints {
  rows: string[];
  header?: string[];
}

function fingerprintOf(row: Row, width: number): string {
  const values = cellsAt(row, span(1, width)).map(shownValue);
  return fingerprint(
    JSON.stringify(values.map((value) => (isDate(value) ? `date ${value.getTime()}` : String(value)))),
  );
}

/** Format 1 knew its rows by their fingerprints alone, so the ledger takes them from the sheet. */
function rebuildLedger(
  { hidden, target }: Sync,
  ledger: SyncLedger,
  old: Format1Checkpoint,
  batches: StagedBatch[],
): void {
  const published = readLog<Fingerprints>(hidden, old.owned.ledger);
  const blocks = [{ header: published[0]?.header ?? [], rows: new Set(published.flatMap(({ rows }) => rows)) }];
  const last = batches[batches.length - 1];
  if (old.phase === 'publishing' && last) {
    const table = new Table(chooseColumns(last.chosen?.map((path) => ({ path }))), { state: { found: last.found } });
    const { header, cellsOf } = table.layout(old.owned.job === old.job ? published[0]?.header : []);
    // A killed run may have written a block that it never recorded.
    const written = [header, ...batches.flatMap(({ rows }) => rows.map(cellsOf))];
    const recorded = readLog<Fingerprints>(hidden, old.ledger).flatMap(({ rows }) => rows);
    blocks.push({ header, rows: new Set(written.map((row) => fingerprintOf(row, header.length)).concat(recorded)) });
  }
  const { rows } = Snapshot.read(target.sheet);
  const isShown = (header: string[]): boolean =>
    isSameRow(cellsAt(rows[0] ?? [], span(1, Math.max(header.length, old.owned.width))), header);
  const shown = [...blocks].reverse().find(({ header }) => isShown(header));
  const { header } = shown ?? (blocks[0] as (typeof blocks)[0]);
  const width = Math.max(header.length, old.owned.width);
  ledger.about.slots = span(1, width).map((column) => {
    const heading = header[column - 1] ?? '';
    return { heading, column, ...(heading === '' ? { formerly: '' } : { field: { path: heading } }) };
  });
  const entries = rows.flatMap((row) => {
    const fitting = blocks.filter((block) => block.rows.has(fingerprintOf(row, block.header.length)));
    const cells = cellsAt(row, span(1, Math.max(0, ...fitting.map((block) => block.header.length)))).map(shownValue);
    return cells.every(isBlank) || isSameRow(cells, header) ? [] : [entryOf(cells)];
  });
  ledger.entries = new Set(entries);
}

/** Writes the logs of format 2 after those of format 1, which count until the new checkpoint is saved. */
export function convertLogs(sync: Sync): void {
  const { hidden, run } = sync;
  const old = sync.state.format1 as Format1Checkpoint;
  const batches = old.phase === 'done' ? [] : (readIfWhole<StagedBatch>(hidden, old.staged) ?? []);
  const after = ({ column, length }: Format1Checkpoint['staged']): Format1Checkpoint['staged'] => ({
    column,
    length,
    start: length,
  });
  const ledger = new SyncLedger(hidden, after(old.owned.ledger));
  rebuildLedger(sync, ledger, old, batches);

  const source = { cursor: old.cursor, pages: old.pages, isDone: old.phase !== 'staging' };
  const table = { found: batches[batches.length - 1]?.found ?? [] };
  const entries: StagedEntry[] = [
    { progress: { table, sources: [source], samples: [] } },
    { pages: batches.map(({ rows }) => ({ source: 0, rows: rows as StoredCell[][] })) },
  ];
  const staged = batches.length > 0 ? appendTo(hidden, after(old.staged), entries) : sync.state.staged;
  run.save({
    format1: undefined,
    ledger: ledger.save(),
    staged,
    progressAt: staged.start ?? 0,
    pages: staged.length && old.pages,
  });
}
