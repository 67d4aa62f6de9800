import type { Found } from '../../../data/path.js';
import type { FetchError } from '../../../types/results.js';
import type { SyncJob } from '../../../types/sheets.js';
import type { Cell } from '../../../types/table.js';
import type { RecordStamp } from './stamp.js';

/** How far an origin's changes have been written. */
export interface Mark {
  /** What to send next. Every change that the sheet lacks comes after it. */
  value: RecordStamp;
  /** The latest stamp that was seen, if any was. */
  highest?: RecordStamp;
  /** Where its first window began. */
  start?: RecordStamp;
  /** Hashes of the credentials that it was reached with, and of the records with the latest stamps. */
  account?: string;
  latest?: string[];
  /** How often new credentials have had its origin read whole. */
  rereads?: number;
}

/** What is remembered of an origin from one sync to the next. It is stored, so a new field must be optional. */
export interface Memory {
  hadRows: boolean;
  mark?: Mark;
  /** Its ids did not tell its records apart, so they are never taken for the default key. */
  hasRepeatedIds?: boolean;
  /** Hashes of the keys that it has given, where another origin may give the same one for another record. */
  keys?: string;
}

/** By the origin's id. */
export type Memories = Record<string, Memory>;

/** A part of a source, such as one URL of several, with all its windows. A key means one record within it. */
export interface Origin {
  id: string;
  /** For messages, such as `URL 2`. A URL itself may hold an API key. */
  name: string;
  isChangesOnly: boolean;
  /** Its mark was reached with other credentials, and nothing has shown that they were the same account's. */
  mayBeOtherAccount?: boolean;
  /** Its mark once its pages are written. `outdated` holds those with a record that came again, changed. */
  nextMark(pages: StagedPage[], outdated: StagedPage[]): Mark | undefined;
}

/** Records, as a source gives them. */
export interface SourcePage {
  /** The index of its origin. */
  origin: number;
  /** Puts an origin's windows in order. */
  part?: number;
  records: Found[];
  /** What `map` gets as its second argument. */
  url: string;
  /** Hides API keys in a value. */
  hide(value: unknown): unknown;
  /** With `since`: the earliest and the latest of its records. */
  stamps?: [RecordStamp, RecordStamp];
  /** How many more pages its origin has, where a total shows it. */
  pagesLeft?: number;
  /** Getting it again may cost more than a request, so it is stored before the source goes on. */
  mustBeSaved?: boolean;
}

/** A page as rows. It is stored, and `source` is the index of its origin. */
export interface StagedPage<Value = Cell> {
  source: number;
  part?: number;
  rows: Value[][];
  stamps?: [RecordStamp, RecordStamp];
}

/** Why a source stopped short. */
export interface Interruption {
  error?: FetchError;
  /** With `mustRestart`: this run ends by throwing it, and the next one starts again. */
  stop?: Error;
  /** The source has asked for a wait that this run has no time for. */
  waitUntil?: number;
  /** The pages so far are of no use: the place was lost, or they are another account's. */
  mustRestart?: boolean;
}

/**
 * Where a sync's records come from. `Position` is how far it has been read, as JSON, which is stored with the pages so
 * that a later run can go on.
 */
export interface Source<Position extends object = object> {
  /** False if only a new execution can read it from its start again. */
  readonly canRestart: boolean;
  start(): Position;
  /** Moves `position` past each page before it gives that page. If it ends with no interruption, all is read. */
  read(position: Position): Generator<SourcePage, Interruption | undefined>;
  origins(position: Position): Origin[];
  /** The mode in which to write what was read. */
  modeAt(position: Position): NonNullable<SyncJob['mode']>;
  /** About all that was read. */
  warnings(position: Position): string[];
}
