import type { Untyped } from '../../data/as-written.js';
import type { Found } from '../../data/path.js';
import { type Failed, failedAs } from '../../errors/outcome.js';
import { type Contents, readBody } from '../../formats/body.js';
import type { UrlOptions } from '../../paging/options.js';
import { type ListedPage, readListings } from '../../paging/read.js';
import { now } from '../../platform/clock.js';
import type { Layer } from '../../request/layers.js';
import { noTimeLeft } from '../../retry/failure.js';
import { DEADLINE_SECONDS } from './arguments.js';
import { checkSize } from './size.js';

/** A listing that was read to its end. */
export interface WholeListing {
  records: Found[];
  /** A CSV's, which it has even with no records. */
  headings?: string[];
  untyped?: Untyped;
  /** Why it may be short. */
  warning?: string;
}

/** What decides a listing's records, beside its URL. */
export interface ListingChoice extends UrlOptions {
  items: string;
  /** Whether the first row of a list of lists may be taken for headings. */
  findsHeader: boolean;
}

/** More than the engine sends at once, so that the estimate errs towards trying. */
const MOST_PAGES_AT_ONCE = 100;
/** The first answers may be slow for reasons of their own, such as a server that wakes up. */
const ARRIVALS_TO_JUDGE_BY = 3;

/** Whether the pages left would miss the deadline even at the best pace so far. `arrivals` are distinct times. */
function cannotFinish({ pagesLeft = 0, isSideBySide, outcome }: ListedPage, arrivals: number[]): boolean {
  if (arrivals.length < ARRIVALS_TO_JUDGE_BY || pagesLeft === 0) return false;
  const quickest = Math.min(...arrivals.slice(1).map((time, index) => time - (arrivals[index] as number)));
  const waves = isSideBySide ? Math.floor(pagesLeft / MOST_PAGES_AT_ONCE) : pagesLeft;
  return now() + waves * quickest > outcome.request.deadline;
}

/** Reads every page. It gives up as soon as a total shows that a formula cannot hold them or has no time for them. */
export function readWholeListing(url: string, keys: Layer, choice: ListingChoice): WholeListing | Failed {
  const { items, findsHeader } = choice;
  const source = { url, defaults: [keys], options: { deadlineSeconds: DEADLINE_SECONDS, ...(items && { items }) } };
  const pages: Found[][] = [];
  const arrivals: number[] = [];
  let count = 0;
  let headings: string[] | undefined;
  let untyped: Untyped | undefined;
  let warning: string | undefined;
  for (const page of readListings([source], { sideBySide: true, findsHeader, inFormula: true })) {
    if (!page.ok) return page;
    const { outcome, records, total, cursor } = page;
    const body = readBody(outcome.reply, choice) as Contents;
    headings ??= body.headings;
    untyped ||= body.untyped ?? untyped;
    warning = page.warning;
    pages.push(records);
    count += records.length;
    checkSize(count, 1);
    if (outcome.reply.receivedAt > (arrivals[arrivals.length - 1] ?? 0)) arrivals.push(outcome.reply.receivedAt);
    if (cursor !== null && cannotFinish(page, arrivals)) {
      const detail = `The listing has ${total ?? 'many'} records, in ${page.pagesLeft} more pages. If that total is only an estimate, end the URL with #total=false.`;
      return failedAs(outcome, { ...noTimeLeft(), detail });
    }
  }
  return { records: pages.flat(), headings, untyped, warning };
}
