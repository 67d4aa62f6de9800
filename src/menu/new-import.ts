// From an address to rows in a new tab. Every question comes before the first change, so Cancel leaves nothing behind.
import type { FetchError, Page } from '../index.js';
import { type Address, parseAddress } from './address.js';
import {
  askForKey,
  confirmReplacing,
  listsOffered,
  mayBeRefusal,
  storeKeys,
  tryFirstPage,
  withoutUnnamedKey,
} from './api-key.js';
import { runByHand } from './by-hand.js';
import { ask, askYesNoCancel, confirm, tell } from './dialogs.js';
import { isRefusedKey, messageOf } from './errors.js';
import { type JobRow, jobsIn } from './job.js';
import { parseSchedule, scheduleText, type Timetable } from './schedule.js';
import {
  comparable,
  isOwnTab,
  JOBS_TAB,
  RUNS_TAB,
  readOrCreateOwnTab,
  readOwnTab,
  type Spreadsheet,
  TabContents,
} from './tabs.js';
import { showIfOff } from './trigger.js';

const TITLE = 'New import';
const LONGEST_TAB_NAME = 100;
const LONGEST_QUOTE = 300;

/** The library hides only what it knows to be a key, and these are not stored yet. */
function withoutKeys(text: string, keys: Address['keys']): string {
  return keys.reduce((rest, { value }) => rest.split(value).join('[hidden]'), text);
}

/** An answer that is one record, and no list, may as well be a notice such as "Please sign up". Only the person can tell. */
function isTakenForData(page: Page | undefined, { host, keys }: Address): boolean {
  const [record, ...others] = page?.items ?? [];
  if (!page || others.length > 0 || !isWholeAnswer(record, page)) return true;
  const shown = withoutKeys(JSON.stringify(record), keys).slice(0, LONGEST_QUOTE);
  return askYesNoCancel(
    TITLE,
    `${host} did not answer with a list, but with this:\n\n${shown}\n\nIs that your data? It would make one row.`,
  );
}

function isWholeAnswer(record: unknown, { response }: Page): boolean {
  try {
    return JSON.stringify(response.json()) === JSON.stringify(record);
  } catch {
    // A file such as a CSV is a list by its nature.
    return false;
  }
}

/** Returns only if a key may help, and the person wants to give one. Gives what they have not been told yet. */
function confirmTryingKey(error: Partial<FetchError>, { host, keys }: Address): string {
  const message = withoutKeys(messageOf(error), keys);
  if (isRefusedKey(error) && keys.length === 0) return `${host} did not let us in. Details: ${message}\n\n`;
  if (!isRefusedKey(error) && !mayBeRefusal(error)) throw new Error(`Nothing was imported. ${message}`);
  const question =
    keys.length > 0
      ? `That key did not work at ${host}. ${message}\n\nTry another?`
      : `That address cannot be imported as it is. ${message}\n\nDoes it need an API key?`;
  confirm(TITLE, question);
  return '';
}

function askForList(choices: string): string {
  return ask(TITLE, `The answer holds more than one list. Type the one that you want: ${choices}`, (typed) => {
    if (choices.includes(`"${typed}"`)) return typed;
    throw new Error('That is not one of them.');
  });
}

/** Asks for what the address needs, until its first page can be read. Keys that are stored already go along. */
function makeReadable(typed: Address): { address: Address; items: string | undefined } {
  let address = typed;
  let items: string | undefined;
  for (;;) {
    const { page, error } = tryFirstPage(address, { auth: 'stored', items });
    if (!error && isTakenForData(page, address)) return { address: withoutUnnamedKey(TITLE, address), items };
    const choices = error && listsOffered(error);
    if (choices) items = askForList(choices);
    else if (error) address = askForKey(TITLE, typed, confirmTryingKey(error, address));
    else {
      confirm(TITLE, 'Does the API need a key, or another one?');
      address = askForKey(TITLE, typed);
    }
  }
}

function askForTab(spreadsheet: Spreadsheet, jobs: JobRow[], { url, host }: Address): string {
  const [, lastWord] = /\/([a-z][\w-]*)(?:\.\w+)?\/?$/i.exec(url.replace(/^.*?\/\/[^/]*|[?#].*/g, '')) ?? [];
  const suggestion = lastWord ?? host;
  return ask(TITLE, `That works. What should the new tab be called? Leave this blank for "${suggestion}".`, (typed) => {
    const name = typed || suggestion;
    if (name.length > LONGEST_TAB_NAME) throw new Error(`A tab's name has ${LONGEST_TAB_NAME} characters at most.`);
    const isTaken =
      isOwnTab(name) ||
      spreadsheet.getSheetByName(name) ||
      jobs.some(({ tab }) => comparable(tab) === comparable(name));
    if (isTaken) throw new Error(`There is already a tab or a job named "${name}". Type another name.`);
    return name;
  });
}

function askForSchedule(): Timetable | undefined {
  const question = `When should it be brought up to date? For example:

daily 03:00
every 6 hours
every 30 minutes

Leave this blank to run it only by hand.`;
  return ask(TITLE, question, parseSchedule);
}

function addJob(
  spreadsheet: Spreadsheet,
  cells: { Sheet: string; URL: string; Schedule: string },
  items?: string,
): JobRow[] {
  let table = readOrCreateOwnTab(spreadsheet, JOBS_TAB);
  if (items && table.columnOf('items') < 0) table = table.withColumnAfter('Last run', 'items');
  table.append({ On: true, Kind: 'sync', ...cells, ...(items && { items }) });
  const added = jobsIn(new TabContents(table.sheet)).filter(({ tab }) => tab === cells.Sheet);
  const checkbox = SpreadsheetApp.newDataValidation().requireCheckbox().build();
  for (const { row } of added) table.sheet.getRange(row, table.columnOf('On') + 1).setDataValidation(checkbox);
  return added;
}

export function newImport(spreadsheet: Spreadsheet): void {
  // Both throw now if a tab of somebody's own has one of these names.
  const table = readOwnTab(spreadsheet, JOBS_TAB);
  readOwnTab(spreadsheet, RUNS_TAB);

  const question = `Paste the web address of the list that you want, such as https://api.example.com/orders

The address will show in a cell, so leave any API key out of it. If one is needed, have it ready: Google ends these questions after about five minutes.`;
  const { address, items } = makeReadable(ask(TITLE, question, parseAddress));
  confirmReplacing(TITLE, address);
  const tab = askForTab(spreadsheet, table ? jobsIn(table) : [], address);
  const schedule = askForSchedule();

  storeKeys(address);
  const cells = { Sheet: tab, URL: address.url, Schedule: schedule ? scheduleText(schedule) : '' };
  const added = addJob(spreadsheet, cells, items);
  const isScheduleOff = showIfOff(spreadsheet);
  const result = runByHand(spreadsheet, added);
  spreadsheet.getSheetByName(tab)?.activate();
  const lastStep = schedule && isScheduleOff ? '\n\nOne step is left: choose API > Turn the schedule on or off.' : '';
  const stored = address.keys.length > 0 ? ` Its API key is stored for ${address.host}, and is in no cell.` : '';
  tell(TITLE, `${result}\n\nThe job has a row in the tab "${JOBS_TAB.name}".${stored}${lastStep}`);
}
