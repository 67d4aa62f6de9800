import { fingerprint } from '../../data/fingerprint.js';
import { isFetchError } from '../../errors/fetch-error.js';
import { loadCheckpoint } from '../../jobs/checkpoint.js';
import { type Job, runJob } from '../../jobs/runner.js';
import type { FillJob, FillStatus } from '../../types/fill.js';
import { looseHeading } from '../store/headings.js';
import { HiddenSheet } from '../store/hidden-sheet.js';
import { writeStatusNote } from '../store/status-note.js';
import { Target } from '../store/target.js';
import { checkTable } from './checks.js';
import { dryRun } from './dry-run.js';
import { Fill } from './fill.js';
import { needsReview } from './review.js';
import { checkSettings } from './settings.js';
import { type FillState, FORMATS, firstState, WRITER_COLUMN } from './state.js';
import { Work } from './work.js';

function hasNothingToDo(fill: Fill, state: FillState): boolean {
  try {
    checkTable(fill, state);
    const { table, settings } = fill;
    const hasOpenWrite = state.writeLog || state.handedBack || state.format1Write;
    const isTidy = !hasOpenWrite && !table.layout.columns.includes(0) && !needsReview(table);
    // The history must list each script that makes unsafe writes, to find two that take turns.
    const isNewScript = table.hasUnsafe && state.history?.scripts[0] !== settings.id;
    return isTidy && !isNewScript && table.counts().remaining === 0;
  } catch {
    // The work meets the same error, and then the note tells of it.
    return false;
  }
}

function jobOf(fill: Fill, hidden: HiddenSheet): Job<FillState> {
  const { target, settings } = fill;
  let stateWhenRead: string | undefined;
  let work: Work | undefined;
  return {
    name: target.name,
    id: settings.id,
    deadline: settings.deadline,
    formats: FORMATS,
    start: firstState(),
    isFresh(state, sinceLastRunMs) {
      // Another run has worked between the first look and the lease.
      if (stateWhenRead && stateWhenRead !== JSON.stringify(state)) fill.follow(undefined);
      stateWhenRead = JSON.stringify(state);
      fill.timing.sinceLastRunMs = sinceLastRunMs;
      fill.recall(state);
      return hasNothingToDo(fill, state);
    },
    prepare(run) {
      work = new Work(fill, run, hidden);
    },
    work: () => work?.perform(),
    report({ finished }, report) {
      const result = `${finished?.filled} row${finished?.filled === 1 ? '' : 's'} filled and ${finished?.failed} failed`;
      writeStatusNote(target, [1, fill.statusColumn], { finishedAt: finished?.at, result, ...report }, fill.noteName);
    },
  };
}

export function runFill(given: FillJob): FillStatus {
  const settings = checkSettings(given);
  const target = new Target('fillSheet', settings.sheet);
  // Several fills can share a sheet, each with a status column of its own.
  const hidden = new HiddenSheet(target, `fill_${fingerprint(looseHeading(settings.statusColumn))}`, WRITER_COLUMN);
  const fill = new Fill(settings, target);
  if (settings.dryRun) return dryRun(fill, loadCheckpoint(hidden, FORMATS)?.state ?? firstState());
  try {
    const { state, stored, warnings, pause } = runJob(jobOf(fill, hidden), hidden, target.lease);
    fill.recall(stored);
    return { state, ...fill.table.counts(), warnings, ...pause };
  } catch (error) {
    if (isFetchError(error)) settings.onGiveUp?.(error);
    throw error;
  }
}
