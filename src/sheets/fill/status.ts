import { fingerprint } from '../../data/fingerprint.js';
import { shorten } from '../../data/values.js';
import type { Content } from '../../platform/grid.js';

// A row's state is in its status cell, since only a cell is sure to follow the row through every sort and paste. After
// the words for people comes a stamp for the next run: `[#`, the format, the state, four fields of fixed width, `]`.
const STAMP = /^\[#([12])([dfwsu])([a-z\d]{6})([a-z\d]{6})([a-z\d]{4})([a-z\d]{7})\]$/;
const STAMP_LENGTH = 28;
const LONGEST_DETAIL = 500;
/** A sentence like this goes before the words of a sent row, and comes off again if the change is undone. */
const CHANGED = /^Changed since it was sent.*? unless you clear this cell\. /;
const CHANGES = {
  row: 'a cell of this row is different now',
  script: "the row is the same, but the script would now send something else, such as new wording or today's date",
};

export const STAMP_FORMAT = 2;

/** `unknown`: an unsafe write that may have been applied. `sending`: one that is about to be sent, or has been. */
type RowState = 'done' | 'failed' | 'waiting' | 'sending' | 'unknown';
const STATES: Record<string, RowState> = { d: 'done', f: 'failed', w: 'waiting', s: 'sending', u: 'unknown' };

/** Hashes of a row's request, and of the cells that it was made from. */
export interface Identity {
  request: string;
  inputs: string;
}

/** No row asks this. */
export const NO_REQUEST: Identity = { request: '000000', inputs: '000000' };

export interface Stamp extends Identity {
  /** Format 1 works out the identity in another way. */
  format: number;
  state: RowState;
  /** A hash of the result cells that the job wrote. */
  results: string;
  /** When the run that wrote it began, in epoch seconds. */
  at: number;
}

/** What a status cell says. */
export interface Status {
  state: RowState;
  /** Default: the state's name. */
  word?: string;
  detail?: string;
}

export function hashOf(text: string, length = 6): string {
  return fingerprint(text).padStart(length, '0').slice(-length);
}

export function readStamp(content: Content | undefined): Stamp | undefined {
  const match = typeof content === 'string' && STAMP.exec(content.trimEnd().slice(-STAMP_LENGTH));
  if (!match) return undefined;
  const [, format, letter = '', request = '', inputs = '', results = '', at = ''] = match;
  const state = STATES[letter] as RowState;
  return { format: Number(format), state, request, inputs, results, at: Number.parseInt(at, 36) };
}

export function withStamp(words: string, { format, state, request, inputs, results, at }: Stamp): string {
  return `${words} [#${format}${state.charAt(0)}${request}${inputs}${results}${at.toString(36).padStart(7, '0')}]`;
}

/** The part of a stamped status that is for people. */
export function wordsIn(text: string): string {
  return text.trimEnd().slice(0, -STAMP_LENGTH).trimEnd();
}

export function wordsOf({ state, word, detail }: Status, time: string): string {
  const start = word ?? state.charAt(0).toUpperCase() + state.slice(1);
  return detail ? `${start} ${time}. ${shorten(detail, LONGEST_DETAIL)}` : `${start} ${time}`;
}

export function withChanged(words: string, change: keyof typeof CHANGES | undefined): string {
  const unchanged = words.replace(CHANGED, '');
  if (!change) return unchanged;
  return `Changed since it was sent: ${CHANGES[change]}. Nothing is sent again unless you clear this cell. ${unchanged}`;
}

/** Whether the stamp of an unsafe write says that the server may have applied it. */
export function mayBeApplied({ state }: Stamp): boolean {
  return state !== 'failed' && state !== 'waiting';
}

export function waitingBecause(detail: string): Status {
  return { state: 'waiting', detail: `The next run tries again. ${detail.replace(/ Try again later\.$/, '')}` };
}

export function unknownBecause(reason: string): Status {
  return { state: 'unknown', detail: `${reason} Look whether it arrived, and clear this cell to send it again.` };
}

export function unfilledBecause(detail: string): Status {
  return { state: 'unknown', word: 'Sent, but not filled,', detail };
}
