import type { Column } from '../../../table/columns.js';
import { Table, type TableState } from '../../../table/table.js';
import { readIfWhole, restoreCells, type StoredCell } from '../../store/append-log.js';
import type { Doubt } from '../../store/hand-back.js';
import type { HiddenSheet } from '../../store/hidden-sheet.js';
import type { StagedPage } from './source.js';
import type { FetchState } from './state.js';

/** The entry that comes before each batch of pages, and holds once they are read. The source's position is in it too. */
export interface StagingProgress {
  table: TableState;
  /** Format 2 had these in the checkpoint alone. */
  counts?: { rows: number; pages: number };
  /** For a queue, whose records may have to be handed back after the job has changed. */
  columns?: Column[];
  [positionField: string]: unknown;
}

export type StagedEntry = { pages: StagedPage<StoredCell>[] } | { progress: StagingProgress };

export function pagesIn(entries: StagedEntry[]): StagedPage[] {
  return entries
    .flatMap((entry) => ('pages' in entry ? entry.pages : []))
    .map((page) => ({ ...page, rows: page.rows.map(restoreCells) }));
}

/** The staged records that a new start would lose for good, as rows to hand back. */
export function unwrittenRecords(hidden: HiddenSheet, state: FetchState): [header: string[], rows: Doubt[]] {
  const entries = (state.mayBeQueue && readIfWhole<StagedEntry>(hidden, state.staged)) || [];
  const last = entries.flatMap((entry) => ('progress' in entry ? entry.progress : [])).pop();
  const { header, cellsOf } = new Table(last?.columns, { state: last?.table }).layout();
  const rows = pagesIn(entries).flatMap((page) => page.rows.map(cellsOf));
  return [header, rows.map((cells, index) => ({ number: index + 1, cells, notes: '', trouble: 'unwritten' }))];
}
