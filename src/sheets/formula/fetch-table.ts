import { childOf, type Found, Miss } from '../../data/path.js';
import { isDictionary } from '../../data/values.js';
import { splitUrlOptions } from '../../paging/options.js';
import { CacheStore } from '../../platform/cache-store.js';
import { warn } from '../../platform/log.js';
import { prepareRequest } from '../../request/prepare.js';
import { findColumn, holdsList } from '../../table/column-value.js';
import type { Column } from '../../table/columns.js';
import { recordsInLists } from '../../table/parallel-lists.js';
import { columnsFor, wholeTable } from '../../table/whole-table.js';
import type { Cell } from '../../types/table.js';
import { DEADLINE_SECONDS, type FormulaArguments, isUrl, notAUrl, readArguments } from './arguments.js';
import { cachedListing } from './cached-listing.js';
import { explainInCell } from './explain.js';
import { keysFor, noteKey } from './key-notes.js';
import { checkSize } from './size.js';
import { type ListingChoice, readWholeListing } from './whole-listing.js';

function rootOf(found: Found): Found {
  return found.parent ? rootOf(found.parent) : found;
}

/** Columns such as `hourly.time[*]` start at the top of the one answer, not at the records that were found in it. */
function wholeAnswerFor(records: Found[], columns: Column[]): Found | undefined {
  if (!records[0] || !columns.every(holdsList)) return undefined;
  const root = rootOf(records[0]);
  const fits = columns.every((column) => !(findColumn(root, column) instanceof Miss));
  return fits && records.every((record) => rootOf(record).value === root.value) ? root : undefined;
}

const isListOfRecords = ({ value }: Found): boolean =>
  value === null || (Array.isArray(value) && value.every(isDictionary));

/** The records that a person who asks for a table means. */
function recordsMeant(records: Found[], choice: ListingChoice, columns: Column[] | undefined): Found[] {
  const whole = columns && choice.items === '' && wholeAnswerFor(records, columns);
  if (whole) return [whole];
  if (records.length === 1 && isDictionary(records[0]?.value)) return recordsInLists(records[0], columns);
  // `orders[*].lines` means the lines, although it lacks its last `[*]`.
  if (!choice.findsHeader || !records.every(isListOfRecords)) return records;
  return records.flatMap((list) => ((list.value ?? []) as unknown[]).map((_, index) => childOf(list, index, true)));
}

export function fetchTable(given: FormulaArguments): Cell | Cell[][] {
  const { urls, path, columns, typed, cache } = readArguments(given, 'FETCHTABLE');
  const [written = ''] = urls;
  const { url, options } = splitUrlOptions(written);
  if (urls.length > 1) throw new Error('FETCHTABLE takes one URL. For a row for each URL in a range, use FETCHJSON.');
  if (url === '') return '';
  if (!isUrl(url)) throw notAUrl(url);

  const [keys = {}] = keysFor([url], new CacheStore(undefined).read([noteKey(url)]));
  const first = prepareRequest(url, [keys], { deadlineSeconds: DEADLINE_SECONDS });
  const choice = {
    ...options,
    items: path.text,
    findsHeader: !columns?.some((column) => typeof column.path[0] === 'number'),
  };
  const listing = cachedListing(first, choice, cache, () => readWholeListing(written, keys, choice));
  if (!('records' in listing)) throw new Error(explainInCell(listing, 'FETCHTABLE'));
  if (listing.warning) warn(listing.warning);

  const hide = first.secrets.hideIn;
  const records = recordsMeant(listing.records, choice, columns);
  const table = wholeTable(records, columnsFor(records, typed), { hide, checkSize });
  for (const warning of table.warnings) warn(warning);
  const header = hide(table.header.length > 0 ? table.header : (listing.headings ?? []));
  // An empty array would show as a reference error.
  return header.length > 0 ? [header, ...table.rows] : '';
}
