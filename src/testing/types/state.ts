import type { ServedRequest } from './http.js';

export interface LogLine {
  /** The `console` method. `Logger.log` gives `'log'`. */
  level: 'log' | 'info' | 'warn' | 'error';
  text: string;
}

export interface Mail {
  to: string;
  subject: string;
  body: string;
}

export type Happening =
  | { type: 'response'; request: ServedRequest; status: number }
  | { type: 'failure'; request: ServedRequest; message: string }
  | { type: 'sleep'; ms: number }
  | ({ type: 'log' } & LogLine)
  | { type: 'cache-read'; keys: string[]; found: string[] }
  | { type: 'cache-write'; keys: string[]; seconds: number };

/** `time` is in milliseconds since the simulator's start. A sleep is reported as it begins. */
export type SimulatorEvent = Happening & { time: number };

/** The script cache's entries that have not expired. Using it takes no time. */
export interface CacheHandle {
  keys(): string[];
  /** `null` on a miss. */
  get(key: string): string | null;
  /** The lifetime defaults to 600 seconds. */
  set(key: string, value: string, seconds?: number): void;
  delete(key: string): void;
  clear(): void;
}

export type CellValue = string | number | boolean | Date;

/** A sheet as a person sees it: without the writes that an execution has not flushed. */
export interface SheetHandle {
  readonly id: number;
  readonly hidden: boolean;
  /** The used range; `[]` when the sheet is empty. Formulas are not evaluated, and read as `''`. */
  values(): CellValue[][];
  /** The used range, with `''` where there is no formula. */
  formulas(): string[][];
  /** Enters a value as a person would. Rows and columns count from 1. */
  type(row: number, column: number, value: CellValue): void;
  remove(): void;
}
