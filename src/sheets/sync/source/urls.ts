import { longFingerprint } from '../../../data/fingerprint.js';
import { describeContents } from '../../../data/path.js';
import { getOrCreate, groupBy, shorten } from '../../../data/values.js';
import { excerpt } from '../../../errors/excerpt.js';
import { errorOf } from '../../../errors/fetch-error.js';
import { failedAs } from '../../../errors/outcome.js';
import { withParameter } from '../../../paging/parameter.js';
import {
  type FailedPage,
  hasLostPlace,
  type ListedPage,
  type ListingSource,
  readListings,
} from '../../../paging/read.js';
import { now } from '../../../platform/clock.js';
import { type Layer, prepareLoneRequest } from '../../../request/prepare.js';
import { StoredKeys } from '../../../request/stored-keys.js';
import { permanent } from '../../../retry/failure.js';
import { mappedRecords } from '../../../table/map-record.js';
import { MODES } from '../modes/modes.js';
import type { SyncSettings } from '../settings.js';
import type { Sync } from '../sync.js';
import {
  accountIdOf,
  fingerprintsOf,
  isOfOtherCredentials,
  isSameAccount,
  latestOf,
  type Sample,
  sampleOf,
} from './account.js';
import { type Parent, type Parents, placeUnder } from './parents.js';
import { byStamp, checkHasStamps, isAheadOfTime, nextMark } from './since.js';
import type { Interruption, Mark, Origin, Source, SourcePage, StagedPage } from './source.js';
import type { RecordStamp } from './stamp.js';
import { coversStart, pastEmptyWindows, type Window, windowsFrom } from './windows.js';

/** Each takes a request, and a day's quota is this many. */
const MOST_LISTINGS = 20_000;
const FAILING_PARENTS_KEEP_MS = 3_600_000;
/** Stands in place of an origin for the parents' own listing, which gives no rows. */
const OF_PARENTS = -1;

/** How far one listing has been read: the parents', or that of one URL in one window. */
interface ListingPosition extends Window {
  /** Earlier formats have none: there each URL has one listing, in order. */
  origin?: number;
  /** Resumes after the last page. */
  cursor: string | null;
  pages: number;
  isDone: boolean;
  /** It is a child's, and answered 404 or 410. */
  isGone?: boolean;
  /** When the first page was asked for, by the server's clock. */
  startedAt?: number;
  /** The mark that its origin goes on from. */
  mark?: Mark;
  /** Its records with the latest stamps so far. */
  latest?: { order: number; hash: string }[];
  /** It has given one of the mark's latest records again, so it is of the same account. */
  hasMarksRecord?: boolean;
}

interface UrlsPosition {
  /** With parents, theirs is the first, and the rest are added once it is read. */
  sources: ListingPosition[];
  parents?: Parent[];
  /** How many parents have no value for the URL, and what the first of them has. */
  blanks?: { count: number; example: string };
  hasStamps?: boolean;
  /** The listings that each warning is about. Hundreds of children may have the same one. */
  warned?: Record<string, number[]>;
  /** Whose pages they are, with samples of the first and the last. */
  account?: string;
  samples: Sample[];
}

/** An origin: one of the URLs that were given, or one parent's. */
interface OriginUrl {
  id: string;
  name: string;
  url: string;
  parent?: Parent;
}

const UNREAD = { cursor: null, pages: 0, isDone: false };

/** `isResumed`: the page was asked for with a cursor from an earlier run. */
function mustRestartAfter(page: FailedPage, isResumed: boolean): boolean {
  const { reply, retryable } = page.failure;
  // APIs reject an expired cursor with all kinds of 4xx, or with an error under status 200. A refused key is not one.
  const mayBeRejectedCursor = reply !== undefined && !retryable && ![401, 403].includes(reply.status);
  return (isResumed && mayBeRejectedCursor) || hasLostPlace(page);
}

function withLongerWait(earlier: FailedPage | undefined, later: FailedPage): FailedPage {
  return earlier && (earlier.failure.retryAt ?? 0) >= (later.failure.retryAt ?? 0) ? earlier : later;
}

/** The option `url`: paged listings that are read side by side, one for each URL or parent, and each window. */
export class UrlSource implements Source<UrlsPosition> {
  readonly canRestart: boolean;
  private readonly keys = new StoredKeys();
  private readonly parents: Parents | undefined;
  private readonly accounts = new Map<number, string>();
  private sharedSecrets: string[] | undefined;

  constructor(private readonly sync: Sync) {
    const { options, parents } = sync.settings;
    this.parents = parents;
    // A paging function may count along.
    this.canRestart = [options, parents?.options].every((one) => typeof one?.paging !== 'function');
  }

  start(): UrlsPosition {
    if (this.parents) return { sources: [{ ...UNREAD, origin: OF_PARENTS }], parents: [], samples: [] };
    return { sources: this.plan({}), samples: [] };
  }

  origins(position: UrlsPosition): Origin[] {
    const listings = position.sources.map((own, index) => ({ origin: index, index, ...own }));
    // One origin shows it for all that went from the same credentials to the same new ones.
    const changeOf = ({ mark, index }: (typeof listings)[number]): string =>
      mark?.account + this.accountAt(position, index);
    const harmless = new Set(listings.filter(({ hasMarksRecord }) => hasMarksRecord).map(changeOf));
    return [...groupBy(listings, ({ origin }) => origin)].flatMap(([origin, own]): Origin[] => {
      const [first] = own;
      if (!first || origin === OF_PARENTS) return [];
      const { id, name } = this.addressOf(position, origin);
      const { mark } = first;
      const account = this.sync.settings.since ? this.accountAt(position, first.index) : '';
      const mayBeOtherAccount = isOfOtherCredentials(mark, account) && !harmless.has(changeOf(first));
      const next: Origin['nextMark'] = (pages, outdated) => {
        const after = this.markAfter(own, pages, outdated);
        const latest = latestOf(own.flatMap((listing) => listing.latest ?? [])).map(({ hash }) => hash);
        const earlier = this.sync.memories[id]?.mark;
        const rereads = (earlier?.rereads ?? 0) + Number(!mark && isOfOtherCredentials(earlier, account));
        return after && { ...after, account, rereads, latest: latest.length > 0 ? latest : mark?.latest };
      };
      return [{ id, name, isChangesOnly: mark !== undefined, mayBeOtherAccount, nextMark: next }];
    });
  }

  modeAt(): SyncSettings['mode'] {
    return this.sync.settings.mode;
  }

  warnings(position: UrlsPosition): string[] {
    const gone = this.goneParents(position).map(({ values }) => values.join(' '));
    const names = this.parents?.names;
    const list = shorten(gone.join(', '), 300);
    const ofListings = Object.entries(position.warned ?? {}).map(([warning, [first = 0, ...others]]) => {
      const place = this.placeOf(position, first).replace(/^the/, 'The');
      return place ? `${place}${others.length > 0 ? `, and ${others.length} more` : ''}: ${warning}` : warning;
    });
    return [
      gone.length > 0 && `Parents that answered 404 or 410 have no records: ${gone.length}, with ${names} ${list}.`,
      position.blanks && `Parents with no ${names} were left out: ${position.blanks.count}.`,
      ...ofListings,
    ].filter((warning) => typeof warning === 'string');
  }

  *read(position: UrlsPosition): Generator<SourcePage, Interruption | undefined> {
    const interruption = this.doubtAccount(position) ?? (yield* this.readOpen(position));
    if (interruption || !this.parents) return interruption;
    const { parents = [], blanks, sources } = position;
    if (blanks && parents.length === 0) {
      const fault = `no parent has ${this.parents.names}, which "url" names. A parent is ${blanks.example}.`;
      return { stop: this.sync.target.error(fault), mustRestart: true };
    }
    if (sources.length === 1) {
      position.parents = [...new Map(parents.map((parent) => [this.parents?.identityOf(parent), parent])).values()];
      sources.push(...this.plan(position));
    }
    return (yield* this.readOpen(position)) ?? this.doubtChildren(position);
  }

  private *readOpen(position: UrlsPosition): Generator<SourcePage, Interruption | undefined> {
    const startedAt = now();
    const open = [...position.sources.keys()].filter((index) => !position.sources[index]?.isDone);
    const resuming = new Set(open.filter((index) => position.sources[index]?.cursor));
    const listings = open.map((index) => this.listingOf(position, index));
    let failed: FailedPage | undefined;
    for (const listed of readListings(listings, { sideBySide: true, isJob: true })) {
      const page = { ...listed, source: open[listed.source] as number };
      const isResumed = resuming.delete(page.source);
      if (page.ok) yield this.take(page, position, startedAt);
      else if (this.isGone(page, position)) yield this.takeGone(page, position);
      else if (mustRestartAfter(page, isResumed)) return { ...this.interruptionBy(page, position), mustRestart: true };
      // The other listings go on, unless this one never will.
      else if (page.failure.retryable) failed = withLongerWait(failed, page);
      else return this.failureOf(page, position);
    }
    return failed && this.interruptionBy(failed, position);
  }

  private addressOf({ parents = [] }: Pick<UrlsPosition, 'parents'>, origin: number): OriginUrl {
    const { urls, urlIds, id } = this.sync.settings;
    const parent = parents[origin];
    if (!parent || !this.parents) {
      return { id: urlIds[origin] as string, name: `URL ${origin + 1}`, url: urls[origin] as string };
    }
    const [name, url] = [this.parents.nameOf(parent), this.parents.urlOf(parent)];
    return { id: longFingerprint(id + this.parents.identityOf(parent)), name, url, parent };
  }

  /** The listings that give rows. */
  private plan(position: Pick<UrlsPosition, 'parents'>): ListingPosition[] {
    const { settings, target } = this.sync;
    const { since, urls } = settings;
    const listings: ListingPosition[] = [];
    for (const origin of (position.parents ?? urls).keys()) {
      const stored = since && this.sync.markOf(this.addressOf(position, origin).id);
      const mark = stored && !isAheadOfTime(stored, since) && coversStart(stored, since) ? stored : undefined;
      for (const window of windowsFrom(since, mark)) listings.push({ ...UNREAD, origin, mark, ...window });
      if (listings.length > MOST_LISTINGS && listings.length > urls.length) {
        throw target.error(`its parents and windows make over ${MOST_LISTINGS} listings. Ask for fewer.`);
      }
    }
    return listings;
  }

  /** `own` are the listings of one origin. */
  private markAfter(own: ListingPosition[], pages: StagedPage[], outdated: StagedPage[]): Mark | undefined {
    const { since } = this.sync.settings;
    if (!since) return undefined;
    const last = own[own.length - 1] as ListingPosition;
    if (own.some(({ isGone }) => isGone)) return last.mark;
    const startedAt = Math.min(...own.map((listing) => listing.startedAt ?? 0));
    const mark = nextMark(since, last.mark, { pages, outdated, startedAt });
    const mayPass = own.length > 1 && outdated.length === 0;
    const next = mayPass ? pastEmptyWindows(since, mark, last.since as RecordStamp, startedAt) : mark;
    return next && since.endParam ? { ...next, start: last.mark?.start ?? own[0]?.since } : next;
  }

  /** A job's own options win over the stored keys. The parents may echo the children's key, and the other way round. */
  private defaultsFor(url: string, options: Layer): Layer[] {
    const { parents } = this;
    const stored = (address: string, own: Layer): Layer => this.keys.layerFor(prepareLoneRequest(address, [], own).url);
    const secretsOf = (address: string, own: Layer): string[] =>
      prepareLoneRequest(address, [stored(address, own)], own).secrets.all;
    if (!parents) return [stored(url, options)];
    this.sharedSecrets ??= [...secretsOf(parents.url, parents.options), ...secretsOf(parents.sampleUrl, options)];
    return [stored(url, options), { secrets: this.sharedSecrets }];
  }

  /** A listing, from where it has got to. */
  private listingOf(position: UrlsPosition, index: number): ListingSource {
    const { options, since } = this.sync.settings;
    const { origin = index, cursor, pages, since: from, until } = position.sources[index] as ListingPosition;
    if (origin === OF_PARENTS) {
      const { url, options: own } = this.parents as Parents;
      return { url, defaults: this.defaultsFor(url, own), options: own, resumeFrom: cursor };
    }
    const { url, parent } = this.addressOf(position, origin);
    const first = prepareLoneRequest(url, [], options);
    const value = from !== undefined && since?.template ? since.template.split('{}').join(String(from)) : from;
    let own = since && value !== undefined ? withParameter(first, options, since.param, value) : options;
    if (since?.endParam) own = withParameter(first, own, since.endParam, until);
    const inputs = [value ?? [], until ?? [], parent?.values ?? []].flat().map(String);
    const maxPages = options.maxPages && options.maxPages - pages;
    const defaults = [...this.defaultsFor(url, options), { inputs }];
    return { url, defaults, options: { ...own, maxPages }, resumeFrom: cursor };
  }

  /** Asking may call a function of the user's, so it is done once for each URL, and once for all children. */
  private accountAt(position: UrlsPosition, index: number): string {
    const url = this.parents ? Math.min(index, 1) : (position.sources[index]?.origin ?? index);
    return getOrCreate(this.accounts, url, () => accountIdOf(this.listingOf(position, index)));
  }

  /** A sync of one page cannot pause. */
  private noteAccount({ cursor }: ListedPage, position: UrlsPosition): void {
    if (cursor === null && position.sources.length === 1 && !this.parents) return;
    position.account = this.accountAt(position, 0);
  }

  private doubtAccount(position: UrlsPosition): Interruption | undefined {
    const { account, samples } = position;
    if (account === undefined || account === this.accountAt(position, 0)) return undefined;
    const isSame = isSameAccount(samples, (index) => this.listingOf(position, index));
    if (typeof isSame === 'object') return this.interruptionBy(isSame, position);
    return isSame ? undefined : { mustRestart: true };
  }

  private goneParents({ sources, parents = [] }: UrlsPosition): Parent[] {
    const origins = new Set(sources.filter(({ isGone }) => isGone).map(({ origin }) => origin));
    return parents.filter((_, origin) => origins.has(origin));
  }

  /** A slip in the URL, or an API that has moved it, looks as if all children were gone at once. */
  private doubtChildren(position: UrlsPosition): Interruption | undefined {
    const { length } = this.goneParents(position);
    if (length < 2 || length !== position.parents?.length || !this.wouldClearRows()) return undefined;
    const fault = `all ${length} parents answered 404 or 410. Check "url". The rows are as they were. If the change is meant, delete them.`;
    return { stop: this.sync.target.error(fault), mustRestart: true };
  }

  private isGone({ source, failure }: FailedPage, { sources }: UrlsPosition): boolean {
    const isChildsFirstPage = this.parents !== undefined && source > 0 && sources[source]?.pages === 0;
    return isChildsFirstPage && failure.kind === 'http' && [404, 410].includes(failure.reply?.status ?? 0);
  }

  private takeGone({ source, request }: FailedPage, { sources }: UrlsPosition): SourcePage {
    const own = Object.assign(sources[source] as ListingPosition, { isDone: true, isGone: true });
    return { origin: own.origin as number, records: [], url: '', hide: request.secrets.hideIn };
  }

  /** Says which listing a message is about, since a message shows no path, which may hold an API key. */
  private placeOf(position: UrlsPosition, index: number): string {
    const { origin = index, since, until } = position.sources[index] as ListingPosition;
    if (origin === OF_PARENTS) return 'the list of parents';
    const { name, parent } = this.addressOf(position, origin);
    const places = [
      parent ? name : this.sync.settings.urls.length > 1 && `${name} of the list`,
      until !== undefined && `the window from ${since} to ${until}`,
    ];
    return places.filter(Boolean).join(', in ');
  }

  private interruptionBy(failed: FailedPage, position: UrlsPosition): Interruption {
    const error = errorOf(failed);
    const place = this.placeOf(position, failed.source);
    if (place) error.message += ` This was ${place}.`;
    return { error };
  }

  /** For a failure that will not pass. The parents are read again now and then, since this one may have left their list. */
  private failureOf(failed: FailedPage, position: UrlsPosition): Interruption {
    const interruption = this.interruptionBy(failed, position);
    const areParentsOld = this.parents && now() - this.sync.state.startedAt > FAILING_PARENTS_KEEP_MS;
    return areParentsOld && failed.failure.reply?.status !== 401
      ? { stop: interruption.error, mustRestart: true }
      : interruption;
  }

  /** Moves the position past a page, unless the page is unfit. */
  private take(page: ListedPage, position: UrlsPosition, startedAt: number): SourcePage {
    const { source, records, pagesLeft, warning, outcome } = page;
    const own = position.sources[source] as ListingPosition;
    const { origin = source } = own;
    this.noteAccount(page, position);
    const taken = origin === OF_PARENTS ? this.takeParents(page, position) : this.takeRecords(page, position, origin);
    const maxPages = origin === OF_PARENTS ? undefined : this.sync.settings.options.maxPages;

    const { samples } = position;
    if (records.length > 0) samples[Math.min(samples.length, 1)] = sampleOf(page, own.cursor);
    const { reply, request } = outcome;

    own.startedAt ??= startedAt + Math.min(reply.serverTime() - reply.receivedAt, 0);
    own.cursor = page.cursor;
    own.isDone = ++own.pages === maxPages || page.cursor === null;
    if (warning) position.warned = { ...position.warned, [warning]: [...(position.warned?.[warning] ?? []), source] };
    return {
      ...{ ...taken, origin, part: source, hide: request.secrets.hideIn },
      pagesLeft: own.isDone || maxPages ? undefined : pagesLeft,
    };
  }

  private takeParents(page: ListedPage, position: UrlsPosition): Pick<SourcePage, 'records' | 'url'> {
    const parents = this.parents as Parents;
    const { target } = this.sync;
    const { hideIn } = page.outcome.request.secrets;
    this.checkHasList(page, () => true);
    const { map } = parents;
    const refuse = (text: string): Error => target.error(`parents.${text}`);
    const records = map ? page.records.flatMap((one) => mappedRecords(one, map(one.value), refuse)) : page.records;
    const found = this.inOurName(() => records.map((record) => parents.parentOf(record, hideIn)));
    for (const [index, parent] of found.entries()) {
      if (parent) position.parents?.push(parent);
      else {
        position.blanks ??= { count: 0, example: describeContents(hideIn(records[index]?.value)) };
        position.blanks.count++;
      }
    }
    return { records: [], url: '' };
  }

  private takeRecords(
    page: ListedPage,
    position: UrlsPosition,
    origin: number,
  ): Pick<SourcePage, 'records' | 'url' | 'stamps'> {
    const { records, source, outcome } = page;
    const { since, urlIds } = this.sync.settings;
    const { id, url, parent } = this.addressOf(position, origin);
    this.checkHasList(page, () => {
      const { memories } = this.sync;
      const isNewUrl = parent !== undefined || (urlIds.length > 1 && urlIds.some((other) => memories[other]));
      return memories[id]?.hadRows ?? !isNewUrl;
    });
    if (parent) placeUnder(parent, records);
    if (!since) return { records, url };
    const own = position.sources[source] as ListingPosition;
    const isFirst = page.number === 1 && !position.hasStamps && !own.mark;
    if (isFirst) this.inOurName(() => checkHasStamps(records, since.from, outcome.request.secrets.hideIn));
    const stamped = this.inOurName(() => byStamp(records, since));
    const [first, newest] = [stamped[0], latestOf(stamped)];
    if (!first || !newest[0]) return { records, url };
    position.hasStamps = true;
    const hashes = fingerprintsOf({ ...page, records: newest.map(({ record }) => record) });
    own.latest = latestOf([
      ...(own.latest ?? []),
      ...newest.map(({ order }, at) => ({ order, hash: hashes[at] as string })),
    ]);
    own.hasMarksRecord ||= own.mark?.latest && fingerprintsOf(page).some((hash) => own.mark?.latest?.includes(hash));
    return { records, url, stamps: [first.stamp, newest[0].stamp] };
  }

  /** Only an error in the sync's name is shown in the note. */
  private inOurName<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw this.sync.target.error((error as Error).message);
    }
  }

  private wouldClearRows(): boolean {
    const { settings, state, target } = this.sync;
    return MODES[settings.mode].isMirror && Boolean(state.finished?.rows) && target.sheet.getLastRow() > 1;
  }

  /** A well-formed empty list is the truth. An answer without any list may as well be a fault. */
  private checkHasList({ hasList, outcome }: ListedPage, hadRows: () => boolean): void {
    if (hasList || outcome.isAccepted || !hadRows() || !this.wouldClearRows()) return;
    const body = excerpt(outcome.reply.text(), outcome.request.secrets);
    const detail = `The answer ${body} holds no list, so the sheet keeps its rows. If this is how the API says that there are no records, pass a check that returns 'accept' for it.`;
    throw errorOf(failedAs(outcome, permanent('invalid-response', 'bad-page', { reply: outcome.reply, detail })));
  }
}
