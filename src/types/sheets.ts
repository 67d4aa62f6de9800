import type { PageOptions } from './pages.js';

/** What is put in a cell. */
export type Cell = string | number | boolean;

export interface SyncJob extends Omit<PageOptions, 'resumeFrom'> {
  /** The sheet to fill, from A1, with a header row. */
  sheet: GoogleAppsScript.Spreadsheet.Sheet;
  /** The first page. */
  url: string;
  /** Paths to the columns, as a list or comma-separated. Default: every key of the records. */
  columns?: string | string[];
  /** How long a finished copy stays fresh. Default 0: each run after a finished one starts anew. */
  everySeconds?: number;
}

export interface SyncStatus {
  /** `'paused'`: the next run goes on. `'fresh'`: finished under `everySeconds` ago. `'busy'`: another run works. */
  state: 'complete' | 'paused' | 'fresh' | 'busy';
  /** Records fetched for this copy, over all its runs. */
  rows: number;
  /** Pages fetched for this copy, over all its runs. */
  pages: number;
}
