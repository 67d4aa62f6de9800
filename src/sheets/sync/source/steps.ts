import { asRecords, type Found } from '../../../data/path.js';
import { describeValue, hasMethods, isDictionary, isMissing } from '../../../data/values.js';
import { isFetchError } from '../../../errors/fetch-error.js';
import { Reply } from '../../../http/reply.js';
import { readReply } from '../../../paging/read-reply.js';
import { now, sleepUntil } from '../../../platform/clock.js';
import type { HttpResponse } from '../../../platform/url-fetch.js';
import type { FetchError } from '../../../types/results.js';
import type { SourceResult, SourceStep } from '../../../types/sheets.js';
import { isCleared } from '../cleared.js';
import { MODES } from '../modes/modes.js';
import type { SyncSettings } from '../settings.js';
import type { Sync } from '../sync.js';
import type { Interruption, Origin, Source, SourcePage } from './source.js';
import { StepSecrets } from './step-secrets.js';

const FIELDS = ['records', 'state', 'waitSeconds', 'mark'];
const LONGEST_JSON = 10_000;
/** The runner takes a longer wait for an outage. */
const LONGEST_WAIT_SECONDS = 21_600;
/** For a step that gives nothing new and asks for no wait, which would otherwise call the API without a break. */
const SHORTEST_POLL_SECONDS = 1;
const LONGEST_WITHOUT_RECORDS_MS = 24 * 3_600_000;
const HAS_MORE =
  'The last response that source gave says that there are more records. To fetch them, give a state with it.';

/** How far the steps have come. It is stored, and `state` and the marks are JSON texts. */
interface StepsPosition {
  state?: string;
  /** What the last finished sync left, and what this one will. */
  mark?: string;
  nextMark?: string;
  waitUntil?: number;
  /** When the steps began, or last gave a record. */
  recordsAt: number;
  /** Some step has given a list, if only an empty one. */
  hasList?: boolean;
  /** The last step's response says that more records follow. */
  saysMore?: boolean;
  isDone?: boolean;
}

const parse = (text: string | undefined): unknown => (text === undefined ? undefined : JSON.parse(text));

/** As when a report that an earlier run ordered is no longer kept. */
const saysExpired = (error: unknown): error is FetchError =>
  isFetchError(error) && (error.status === 404 || error.status === 410);

/** The option `source`: the user's own step, called until it gives no state. */
export class StepSource implements Source<StepsPosition> {
  readonly canRestart = true;
  private readonly secrets = new StepSecrets();

  constructor(
    private readonly sync: Sync,
    private readonly step: SourceStep,
  ) {}

  start(): StepsPosition {
    const { state, target } = this.sync;
    const mark = this.sync.markOf(this.id)?.value as string | undefined;
    // To find that the rows were deleted only after the steps would mean taking them all again.
    const isForgotten = mark !== undefined && state.finished && isCleared(target.sheet, state.finished);
    return { mark: isForgotten ? undefined : mark, recordsAt: now() };
  }

  /** A source that gives a mark fetches only what changed, so merging is its default, as it is with `since`. */
  modeAt({ mark, nextMark = mark }: StepsPosition): SyncSettings['mode'] {
    const { mode, isModeGiven, key } = this.sync.settings;
    return nextMark === undefined || isModeGiven || key === false ? mode : 'merge';
  }

  origins({ mark, nextMark = mark }: StepsPosition): Origin[] {
    const next = nextMark === undefined ? undefined : { value: nextMark };
    return [{ id: this.id, name: 'source', isChangesOnly: mark !== undefined, nextMark: () => next }];
  }

  warnings({ saysMore }: StepsPosition): string[] {
    return saysMore ? [HAS_MORE] : [];
  }

  *read(position: StepsPosition): Generator<SourcePage, Interruption | undefined> {
    const { run, settings } = this.sync;
    for (let isResumed = position.state !== undefined; !position.isDone; isResumed = false) {
      const { waitUntil = 0 } = position;
      if (waitUntil > now() && waitUntil >= settings.deadline) return { waitUntil };
      sleepUntil(waitUntil);
      if (run.isOutOfTime) return {};
      let page: SourcePage;
      try {
        page = this.takeStep(position);
      } catch (error) {
        if (isResumed && saysExpired(error)) return { error, mustRestart: true };
        throw error;
      }
      if (!position.isDone && now() - position.recordsAt > LONGEST_WITHOUT_RECORDS_MS) {
        const stop = this.sync.target.error('source has given no record for 24 hours. The next run starts it again.');
        return { stop, mustRestart: true };
      }
      yield page;
    }
    return undefined;
  }

  private get id(): string {
    return this.sync.settings.urlIds[0] as string;
  }

  /** Moves the position past a step, unless what it gives is unfit. */
  private takeStep(position: StepsPosition): SourcePage {
    const { target } = this.sync;
    const given = { state: parse(position.state), mark: parse(position.mark) };
    const result = this.checked(this.secrets.watch(() => this.step(given), position.state));
    const [state, mark] = [this.jsonOf(result, 'state'), this.jsonOf(result, 'mark')];
    const { records, hasList, saysMore } = this.recordsIn(result);
    const isDone = state === undefined;
    const nextMark = mark ?? position.nextMark;
    const replaces = MODES[this.modeAt({ ...position, nextMark })].isMirror;
    if (replaces && mark !== undefined) {
      throw target.error(
        "source gave a mark, so it fetches only what changed, and mode 'replace' would erase all other rows. Pass mode: 'merge' with a key, or 'append'.",
      );
    }
    if (replaces && isDone && !hasList && !position.hasList) {
      throw target.error(
        'source ended without giving a list, so the sheet keeps its rows. For none, give records: [].',
      );
    }
    const isNew = records.length > 0 || state !== position.state;
    const waitSeconds = result.waitSeconds || (isNew ? 0 : SHORTEST_POLL_SECONDS);
    Object.assign(position, { state, nextMark, isDone, saysMore, waitUntil: now() + waitSeconds * 1000 });
    position.hasList ||= hasList;
    if (records.length > 0) position.recordsAt = now();
    const mustBeSaved = isDone ? this.sync.mayBeQueue && records.length > 0 : isNew;
    return { origin: 0, records, url: '', hide: this.secrets.hideIn, mustBeSaved };
  }

  private checked(result: unknown): SourceResult {
    const { target } = this.sync;
    const expected = `source must give { ${FIELDS.join(', ')} }, or some of them`;
    if (hasMethods(result, 'getContentText')) throw target.error(`${expected}. Give the response as its records.`);
    if (!isDictionary(result)) throw target.error(`${expected}; got ${describeValue(result)}.`);
    const unknown = Object.keys(result).find((name) => !FIELDS.includes(name));
    if (unknown) throw target.error(`${expected}; got "${this.secrets.hideIn(unknown)}".`);
    const seconds = result.waitSeconds ?? 0;
    if (typeof seconds === 'number' && seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS) return result;
    throw target.error(
      `the waitSeconds that source gives must be a number from 0 to ${LONGEST_WAIT_SECONDS}; got ${describeValue(seconds)}.`,
    );
  }

  private jsonOf(result: SourceResult, name: 'state' | 'mark'): string | undefined {
    const value = result[name];
    // APIs end with an empty cursor, and `hasMore && cursor` gives false.
    if (isMissing(value) || value === '' || value === false) return undefined;
    const refuse = (fault: string): Error => this.sync.target.error(`the ${name} that source gives ${fault}`);
    let text: string | undefined;
    try {
      text = JSON.stringify(value);
    } catch {
      // Circular, or holding a BigInt: refused below.
    }
    if (text === undefined || text === 'null' || text.length > LONGEST_JSON) {
      throw refuse(
        `must be JSON of at most ${LONGEST_JSON} characters. Keep only what the next step needs, such as an id.`,
      );
    }
    if (!this.secrets.areIn(text)) return text;
    throw refuse(
      'holds an API key, and would be stored in a hidden sheet. Keep only what is no secret, such as an id.',
    );
  }

  private recordsIn({ records }: SourceResult): { records: Found[]; hasList: boolean; saysMore?: boolean } {
    const { settings, target } = this.sync;
    if (isMissing(records)) return { records: [], hasList: false };
    if (Array.isArray(records)) return { records: asRecords(records), hasList: true };
    if (!hasMethods(records, 'getResponseCode', 'getAllHeaders', 'getContentText')) {
      throw target.error(`the records that source gives must be a list or a response; got ${describeValue(records)}.`);
    }
    const read = readReply(Reply.of(records as HttpResponse, now()), {
      ...settings.options,
      secrets: this.secrets.values,
    });
    if (typeof read !== 'string') return read;
    throw target.error(`the response that source gave cannot be read. ${read}`);
  }
}
