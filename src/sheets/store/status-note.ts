import { fingerprint } from '../../data/fingerprint.js';
import { shorten } from '../../data/values.js';
import { isFetchError } from '../../errors/fetch-error.js';
import type { RunReport } from '../../jobs/runner.js';
import { now } from '../../platform/clock.js';
import { formatTime, withRetries } from '../../platform/grid.js';
import type { PauseReason } from '../../types/sheets.js';
import type { Target } from './target.js';

const LONGEST_ERROR = 600;
const FINISHED = 'Last finished';

const PAUSES: Partial<Record<PauseReason, string>> = {
  deadline: 'its time was up',
  'rate-limit': 'the API asked it to slow down',
  quota: 'a quota is spent',
  waiting: 'its source asked it to wait',
  sheets: 'Google Sheets kept failing',
};

export interface JobSummary extends RunReport {
  finishedAt: number | undefined;
  /** Such as `1200 rows`. */
  result: string;
}

/** The last line shows that nobody has changed the note since. */
const signed = (name: string, text: string): string => `${text}\n(${name} ${fingerprint(text)})`;
const isSignedBy = (name: string, note: string): boolean =>
  note === signed(name, note.slice(0, note.lastIndexOf('\n')));

const headingNotes = ({ sheet }: Target): string[] => sheet.getRange('1:1').getNotes()[0] ?? [];

/** Whether a heading's note says that this job has finished before, even if someone has added to that note. */
export function isNotedAsFinished(target: Target, name: string): boolean {
  return withRetries(() => headingNotes(target)).some((note) => note.includes(FINISHED) && note.includes(`(${name} `));
}

/** Everyone who can see the sheet can read the note, and an error that is not ours may hold an API key. */
function describeError(error: unknown, name: string): string {
  const message = String((error as Error).message).replace(/\s+/g, ' ');
  const isOurs = isFetchError(error) || message.startsWith(`${name}: `);
  return isOurs ? shorten(message, LONGEST_ERROR) : 'an error. See Executions in the Apps Script editor.';
}

/** The note is the only record of a failure, so that someone who looks after a later success can still learn of it. */
function lastFailureIn(note: string): string | undefined {
  return /^(?:Stopped|Last failure) (.*)$/m.exec(note)?.[1];
}

function textOf(name: string, timeZone: string, summary: JobSummary, earlierNote: string): string {
  const { finishedAt, result, pause, error, warnings } = summary;
  const time = (instant: number): string => formatTime(instant, timeZone);
  const lines = [finishedAt === undefined ? 'Not finished yet.' : `${FINISHED} ${time(finishedAt)}, with ${result}.`];
  if (pause) {
    const next = pause.retryAt === undefined ? 'The next run goes on.' : `It goes on after ${time(pause.retryAt)}.`;
    lines.push(
      `Paused ${time(now())}, because ${PAUSES[pause.reason] ?? 'the API is not answering properly'}. ${next}`,
    );
  }
  if (error) lines.push(`Stopped ${time(now())}: ${describeError(error, name)}`);
  for (const warning of warnings) lines.push(`Warning: ${warning.replace(/\s+/g, ' ')}`);
  const lastFailure = error ? undefined : lastFailureIn(earlierNote);
  if (lastFailure) lines.push(`Last failure ${lastFailure}`);
  return lines.join('\n');
}

/**
 * Says how a job stands, in a note on the first of these headings that has none: a note of the user's, or of another
 * job's, is left alone. `name` tells the jobs on one sheet apart.
 */
export function writeStatusNote(target: Target, columns: number[], summary: JobSummary, name = target.name): void {
  const { sheet } = target;
  try {
    // Read first, so that no other call comes between the look at the notes and the write.
    const { timeZone } = target;
    const notes = headingNotes(target);
    const own = notes.findIndex((note) => isSignedBy(name, note)) + 1;
    // Once written, it stays with its heading, wherever that is moved.
    const column = own || columns.find((one) => one > 0 && !notes[one - 1]);
    if (column)
      sheet.getRange(1, column).setNote(signed(name, textOf(target.name, timeZone, summary, notes[own - 1] ?? '')));
  } catch {
    // The note must not hide how the run itself ended.
  }
}
