// The one trigger. Each person sees only their own triggers, so the history says whose counts, and any other removes itself.
import { askYesNoCancel, confirm, tell } from './dialogs.js';
import { troubleWith } from './errors.js';
import { History, type ScheduleOwner, statusText } from './history.js';
import { BANNER_START } from './job.js';
import { JobBoard } from './job-board.js';
import { longestWaiting, openBoard, runJobs, whileLocked } from './runner.js';
import { type LocalClock, TRIGGER_MINUTES } from './schedule.js';
import { JOBS_TAB, readOrCreateOwnTab, readOwnTab, type Spreadsheet } from './tabs.js';

const HANDLER = 'runApiJobs';
const TITLE = 'Schedule';
const OFF_BANNER = `${BANNER_START}off. Jobs run only when you choose API > Run selected jobs.`;

const currentUser = (): string => Session.getEffectiveUser().getEmail();

function onBanner({ email, turnedOnAt }: ScheduleOwner, clock: LocalClock, firedAt?: number): string {
  const fired = firedAt
    ? `It last looked for due jobs at ${clock.format(firedAt)}.`
    : 'It has not looked for due jobs yet.';
  return `${BANNER_START}on. ${email} turned it on at ${clock.format(turnedOnAt)}. ${fired}`;
}

const ownTriggers = (): GoogleAppsScript.Script.Trigger[] =>
  ScriptApp.getProjectTriggers().filter((trigger) => trigger.getHandlerFunction() === HANDLER);

function setSchedule(spreadsheet: Spreadsheet, isOn: boolean): void {
  const earlier = ownTriggers();
  // These come first, so that a failure here leaves the schedule as it was. Turning it off needs no tab.
  if (isOn) {
    readOrCreateOwnTab(spreadsheet, JOBS_TAB);
    ScriptApp.newTrigger(HANDLER).timeBased().everyMinutes(TRIGGER_MINUTES).create();
  }
  new History(spreadsheet).saveScheduleOwner(isOn ? { email: currentUser(), turnedOnAt: Date.now() } : undefined);
  for (const trigger of earlier) ScriptApp.deleteTrigger(trigger);
}

function drawBanner(spreadsheet: Spreadsheet): void {
  const table = readOwnTab(spreadsheet, JOBS_TAB);
  if (!table) return;
  const board = new JobBoard(spreadsheet, table);
  const owner = board.history.scheduleOwner;
  board.banner = owner ? onBanner(owner, board.clock) : OFF_BANNER;
  board.draw();
}

function askWhetherOn(owner: ScheduleOwner | undefined): boolean {
  const terms =
    'Jobs run under your Google account, also while the spreadsheet is closed. If one fails, Google mails you.';
  if (owner) {
    const question = `The schedule is on. ${owner.email} turned it on. Should it stay on?`;
    return askYesNoCancel(TITLE, `${question}\n\nYes: ${terms}\nNo: turn it off.`);
  }
  confirm(TITLE, `The schedule is off. Turn it on?\n\n${terms}`);
  return true;
}

export function switchSchedule(spreadsheet: Spreadsheet): void {
  const isOn = askWhetherOn(new History(spreadsheet).scheduleOwner);
  setSchedule(spreadsheet, isOn);
  const troubles = troubleWith(() => drawBanner(spreadsheet));
  const what = `Every ${TRIGGER_MINUTES} minutes it runs the jobs that are ticked and due in the tab "${JOBS_TAB.name}".`;
  tell(TITLE, [isOn ? `The schedule is on. ${what}` : 'The schedule is off.', ...troubles].join('\n\n'));
}

/** Gives whether the schedule is off, and says so in the banner. A copy has the original's banner, and no trigger. */
export function showIfOff(spreadsheet: Spreadsheet): boolean {
  const isOff = !new History(spreadsheet).scheduleOwner;
  if (isOff) troubleWith(() => drawBanner(spreadsheet));
  return isOff;
}

/** Nothing if the schedule is off, or is a colleague's. */
function ownSchedule({ scheduleOwner: owner }: History): ScheduleOwner | undefined {
  return owner?.email === currentUser() ? owner : undefined;
}

/** Gives a line for each thing that went wrong. */
function runOwnSchedule(spreadsheet: Spreadsheet): string[] {
  const history = new History(spreadsheet);
  const owner = ownSchedule(history);
  if (!owner) {
    console.log('No job was run: the schedule is off, or a colleague runs it. See API > Turn the schedule on or off.');
    for (const trigger of ownTriggers()) ScriptApp.deleteTrigger(trigger);
    return [];
  }
  const board = openBoard(spreadsheet, history);
  board.banner = onBanner(owner, board.clock, Date.now());
  const { runs, troubles } = runJobs(board, (jobs) => {
    const job = longestWaiting(jobs, board);
    // It may have been turned off during the job before.
    return job && ownSchedule(new History(spreadsheet)) ? job : undefined;
  });
  const failed = runs.filter(({ state }) => state === 'failed');
  return [...failed.map((run) => `${run.tab}: ${statusText(run)}`), ...troubles];
}

/** Throws at the end if a job failed, so that Google sends its failure mail. */
export function runDueJobs(spreadsheet: Spreadsheet): void {
  const failures = whileLocked(() => runOwnSchedule(spreadsheet)) ?? [];
  if (failures.length > 0) throw new Error(failures.join('\n'));
}
