import { valueAt } from '../../data/path.js';
import { isDictionary } from '../../data/values.js';
import { linkTo } from '../../http/link.js';
import { askForPaging, orIgnoreTotal } from '../advice.js';
import type { EnvelopeField } from '../answer/envelope.js';
import { fail, type ParsedPage, statusOf } from '../answer/page.js';
import { hasEmptyPointer, type Pointer, pointersIn } from '../answer/pointers.js';
import { fullness, isTotalReached, pagesLeft, type Shortfall, shortfall } from '../count.js';
import type { Listing } from '../listing.js';
import { ANY_COUNT, COUNT, plainName, TOTAL, wholeNumber } from '../names.js';
import { paginatorOf } from '../paginators/index.js';
import { graphQlOf } from '../parameter.js';
import type { Guess, Progress, SignOfMore } from '../progress.js';
import { formToOffer, guessesFor, MOST_GUESSES } from './guesses.js';

/** Below this, a usual page size that cannot be probed is taken to be a coincidence. */
const LEAST_LIKELY_PAGE_SIZE = 20;
/** From here up, an API's list hardly ever has a round length by chance, and a file is costly to fetch again. */
const LARGE_LIST = 1000;

/** A query with `count(*) over ()` puts the listing's total in every record. */
function hasTotalInRecords({ entries }: ParsedPage): boolean {
  const isInAll = (key: string, value: unknown): boolean => entries.every((entry) => valueAt(entry, [key]) === value);
  return Object.entries(isDictionary(entries[0]) ? entries[0] : {}).some(
    ([key, value]) => TOTAL.test(plainName(key)) && Number(value) > entries.length && isInAll(key, value),
  );
}

/** The answer calls itself the first page, or links to a last page that is not the first. */
function callsItselfAPage({ fields, pageNumber, offset, pageSize, outcome }: ParsedPage): boolean {
  const [first, last] = ['first', 'last'].map(
    (relation) =>
      fields.find(({ name, value }) => name === relation && `${value}`.includes('='))?.value ??
      linkTo(relation, outcome.reply.header('link') ?? ''),
  );
  const isFirst = (pageNumber?.value ?? 2) < 2 || offset?.value === 0;
  return last === undefined ? isFirst && !pageSize : last !== first;
}

const namesFile = ({ firstUrl }: Listing): boolean =>
  firstUrl.pairs.length === 0 && /\.[a-z]{2,6}$/i.test(firstUrl.path);

/** Whether anything suggests that the API has pages, such as what may be a total. */
function hintsAtPages(page: ParsedPage, listing: Listing): boolean {
  const { entries, fields, total, pageSize } = page;
  // A total that is not believed is still a reason to look for a second page.
  const isCount = (name: string): boolean =>
    ANY_COUNT.test(name) || (listing.ignoresTotals && (TOTAL.test(name) || COUNT.test(name)));
  // After a cursor of the caller's, nobody knows how much of a total is left.
  return (
    callsItselfAPage(page) ||
    (listing.namesPage && !pageSize) ||
    (total?.value ?? 0) > entries.length ||
    fields.some(({ name, value }) => isCount(name) && (wholeNumber(value) ?? 0) > entries.length) ||
    hasTotalInRecords(page) ||
    page.conventions.some(({ isArchive }) => isArchive)
  );
}

/** Why a list of a usual length is more likely cut off than whole, if it is. */
export function signOfCut(page: ParsedPage, listing: Listing): string | undefined {
  const { length } = page.entries;
  if (callsItselfAPage(page)) return `the answer is a page, and it is full, with ${length} records`;
  const isCap = length >= LARGE_LIST && !namesFile(listing) && !listing.first.url.includes(`${length}`);
  return isCap ? `the list stops at exactly ${length} records, as many APIs do unasked` : undefined;
}

function signByLength(page: ParsedPage, isCounted: boolean, listing: Listing): SignOfMore | undefined {
  const { length } = page.entries;
  const full = fullness(page, listing);
  const isHinted = !isCounted && length > 1 && hintsAtPages(page, listing);
  if (full !== 'asked' && full !== 'usual' && !isHinted) return undefined;
  const isUntestable = !listing.paging && (!listing.isSafe || graphQlOf(listing.first) !== undefined);
  const isLargerTotal = ({ name, value, isMetadata }: EnvelopeField): boolean =>
    isMetadata && /^total\w+s$/.test(name) && Number(value) > length && !listing.ignoresTotals;
  const isEvidence = (full === 'usual' && length >= LEAST_LIKELY_PAGE_SIZE) || page.fields.some(isLargerTotal);
  return {
    text: `the page is full, with ${length} records`,
    isConclusive: !isCounted && (full === 'asked' || (isUntestable && isEvidence)),
    isByLength: true,
    isUsualSize: (full === 'usual' && !isCounted) || undefined,
  };
}

/** Why a first page seems not to be the only one, if it does. */
function signOfMore(page: ParsedPage, pointers: Pointer[], after: Progress, listing: Listing): SignOfMore | undefined {
  const stated = shortfall(page, after, listing);
  const [pointer] = pointers;
  const pointed = pointer && `${pointer.where} points to a next page`;
  if (stated) {
    const text = [stated.text, pointed].filter(Boolean).join(', and ');
    return { text, isConclusive: true, isByTotal: stated.isByTotal };
  }
  if (page.flag) return undefined;
  const isCounted = pagesLeft(page, after, listing) === 0;
  if (pointed && (pointer.saysNext || !(isCounted || hasEmptyPointer(page)))) {
    return { text: pointed, isConclusive: !isCounted && (pointer.saysNext || page.entries.length > 0) };
  }
  if (hasEmptyPointer(page) || isTotalReached(page, after, listing)) return undefined;
  if (statusOf(page) === 206 && !isCounted) return { text: 'its status says that it is a part', isConclusive: true };
  return signByLength(page, isCounted, listing);
}

/** Throws for a first page that is not the only one, and from which no way leads on. */
export function failAtFirstPage(page: ParsedPage, short: Shortfall, listing: Listing): never {
  const advice = askForPaging(listing, formToOffer(page, listing));
  return fail(page, `No next page can be reached, but ${short.text}. ${advice}${orIgnoreTotal(short, listing)}`);
}

/**
 * With no query, a feed is meant to be its latest entries, and a file that is large or named is all there is, unless a
 * convention knows better. A report may take seconds to build, and each probe would build it again.
 */
function isTakenAsItIs({ hasFileFormat, format, entries, conventions }: ParsedPage, listing: Listing): boolean {
  const isFeedOrFile = hasFileFormat && (format === 'xml' || entries.length >= LARGE_LIST || namesFile(listing));
  const hasPages = conventions.some(({ signs, isArchive }) => signs.length || isArchive);
  return listing.parameters.length === 0 && isFeedOrFile && !hasPages;
}

/** The caller's `paging` found no next page. Throws if the answer states that there is one, and else gives the sign to test. */
function signAgainstPaging(
  sign: SignOfMore,
  page: ParsedPage,
  pointers: Pointer[],
  after: Progress,
  listing: Listing,
): SignOfMore | undefined {
  const isPlain = shortfall(page, after, listing) || (sign.isConclusive && pointers[0]?.saysNext);
  if (isPlain) failAtFirstPage(page, sign, listing);
  if (!sign.isByLength) return sign;
  // The pointer that the caller named is there, and empty, so its name is right.
  if (paginatorOf(listing).pointerIn(page) !== undefined) return undefined;
  return { ...sign, isConclusive: sign.isConclusive && !listing.isSafe };
}

/** A request that might change something is not used to try out names. */
function safeGuesses(
  guesses: Guess[],
  page: ParsedPage,
  pointers: Pointer[],
  after: Progress,
  listing: Listing,
): Guess[] {
  // A POST whose answer has a cursor, or says which of several pages it is, is a search. It gets one guess.
  const namesNext = pointers[0]?.field ?? (shortfall(page, after, listing) && (page.pageNumber ?? page.offset));
  const isSearch = namesNext && !page.isLone && !listing.paging && listing.first.first.method === 'post';
  return guesses.filter(({ isStated }, index) => isStated || listing.isSafe || (isSearch && index === 0));
}

/** For a first page that points nowhere: why it may not be the only one, and what to try. */
export function planProbes(
  page: ParsedPage,
  after: Progress,
  listing: Listing,
): { sign?: SignOfMore; guesses: Guess[] } {
  const pointers = pointersIn(page, listing);
  const found = signOfMore(page, pointers, after, listing);
  const isWeak = found?.isByLength && !found.isConclusive;
  if (isWeak && isTakenAsItIs(page, listing)) return { sign: found, guesses: [] };
  const sign = found && listing.paging ? signAgainstPaging(found, page, pointers, after, listing) : found;
  if (!sign) return { guesses: [] };
  // If the only sign is the page's length, the last request is saved to ask for a page of another length.
  const savesOneRequest = sign.isByLength && (!sign.isConclusive || page.listPath.length > 0);
  const guesses = safeGuesses(guessesFor(page, pointers, listing), page, pointers, after, listing);
  if (guesses.length === 0 && sign.isConclusive) failAtFirstPage(page, sign, listing);
  return { sign, guesses: guesses.slice(0, savesOneRequest ? MOST_GUESSES - 1 : MOST_GUESSES) };
}
