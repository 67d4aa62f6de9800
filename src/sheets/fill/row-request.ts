import { describeValue, isDictionary } from '../../data/values.js';
import { isFetchError } from '../../errors/fetch-error.js';
import { decodeComponent, pairValue } from '../../http/url.js';
import { isTokenSource } from '../../request/header-sources.js';
import { withoutAuth } from '../../request/layers.js';
import { type Layer, prepareRequest, type Request } from '../../request/prepare.js';
import { steadyParts } from '../../request/steady-parts.js';
import { StoredKeys } from '../../request/stored-keys.js';
import { checkOptions } from '../../request/validate.js';
import type { FillRow } from '../../types/fill.js';
import type { Cell } from '../../types/table.js';
import {
  type Release2History,
  type Release2Identity,
  release2Inputs,
  release2Request,
} from '../release-2/fill-stamps.js';
import { type Row, shownValue, textOf } from '../store/cells.js';
import type { Snapshot } from '../store/snapshot.js';
import type { Target } from '../store/target.js';
import { type FilledUrl, UrlTemplate } from '../url-template.js';
import { isWrite } from './confirmation.js';
import { type Build, hashOfParts, RequestHashes, type RowIdentity } from './identity.js';
import { inputIn, type Layout } from './layout.js';
import type { Batch, FillSettings } from './settings.js';
import type { ScriptHistory } from './state.js';
import { hashOf, readStamp } from './status.js';

/** What a formula shows while it has no value. */
const NO_VALUE = /^(#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|ERROR!)|Loading\.\.\.)$/;
const NO_HISTORY: Release2History = { scriptAt: 0, inputHeadings: [] };

/** What a row asks. It is small, since one is kept for every row; the request is made again when its turn comes. */
export interface RowRequest extends RowIdentity {
  /** The cells that it is made from. By these an answer finds its row. */
  key: string;
  /** The same for equal requests. */
  group: string;
  /** Even one that is safe to repeat may undo what has happened since, so it is never sent without need. */
  isWrite: boolean;
  /** Kept only for `map`. */
  row?: FillRow;
}

/** A request, and the rows that it is for, each with its item if it is a batch. */
export interface Prepared {
  request: Request;
  items: Map<RowRequest, unknown>;
}

/** What some rows ask, each by its index among them. A row that is skipped has none. */
interface Asked {
  rowRequests: (RowRequest | undefined)[];
  /** What the user's function threw. */
  errors: Map<number, unknown>;
}

interface Given extends FilledUrl {
  own: Layer;
  /** In a batch. The request is then that of a batch with no other item. */
  item?: unknown;
}

interface Described extends Given {
  /** The request without `auth` and stored keys, which cost service calls and are no part of its identity. */
  bare: Request;
  /** The cells that the request is made from. */
  asks: string;
  key: string;
  /** The columns that were read, and the texts of their cells. */
  columns: number[];
  cells: string[];
}

/** A row request that lacks only its hash. */
interface Draft extends Build {
  index: number;
  described: Pick<Described, 'asks' | 'item'>;
  known: Omit<RowRequest, 'request' | 'group'>;
}

/** What release 2.0.0 knew of the script, and a row as that release read it. */
interface InRelease2 {
  history: Release2History;
  row: Row;
}

const textsAt = (row: Row, columns: number[]): string[] => columns.map((column) => textOf(inputIn(row, column)).trim());
const inputColumns = ({ columns }: Described, layout: Layout): number[] =>
  columns.filter((column) => !layout.columns.includes(column));
const isUnsafeWrite = ({ isUnsafe, options }: Request): boolean => isUnsafe && options.idempotent !== true;

function release2Identity(described: Described, row: Row, layout: Layout, history: Release2History): Release2Identity {
  const { bare, cells, own, url } = described;
  const { hash, isWhole } = release2Request(bare, cells);
  const inputsAt = (columns: number[]): string => release2Inputs(textsAt(row, columns), isUnsafeWrite(bare));
  return {
    request: hash,
    inputs: inputsAt(inputColumns(described, layout)),
    isWhole: isWhole && !own.headers && !own.auth && !url.includes('@'),
    earlierInputs: history.inputHeadings.map((headings) => inputsAt(layout.columnsUnder(JSON.parse(headings)))),
  };
}

/**
 * Gives `map` its row. The cells that it reads count among the inputs, so that an edit to one fills the row again, unless that
 * would repeat a write. Which they are shows only once it has run, so `inputs` is worked out when it is needed.
 */
function forMap(rowRequest: RowRequest, row: Row, layout: Layout, run: { history: ScriptHistory }): RowRequest {
  const noteRead = (column: number): void => {
    const [heading, { mapHeadings = [] }] = [layout.headingAt(column), run.history];
    if (!mapHeadings.includes(heading)) run.history.mapHeadings = [...mapHeadings, heading].sort();
  };
  const withRow = { ...rowRequest, row: layout.view(row, { set: noteRead }) };
  if (rowRequest.isWrite || rowRequest.isUnsafe) return withRow;
  return {
    ...withRow,
    isWhole: false,
    get inputs(): string {
      const columns = (run.history.mapHeadings ?? []).flatMap((heading) => layout.columnsUnder([heading]));
      return hashOf([rowRequest.inputs, ...textsAt(row, columns)].join('\0'));
    },
  };
}

/** Turns rows into requests. */
export class RequestBuilder {
  private readonly hashes = new RequestHashes();
  private readonly storedKeys = new StoredKeys();
  private readonly bareOptions: Layer[];

  constructor(
    private readonly target: Target,
    private readonly settings: FillSettings,
    private readonly expectation: Layer,
  ) {
    this.bareOptions = [withoutAuth(settings.options)];
  }

  /** `rows` are those of `snapshot` by their numbers, with a gap for each row to leave alone. */
  askedBy(
    rows: (Row | undefined)[],
    snapshot: Snapshot,
    layout: Layout,
    run: { history: ScriptHistory; hasFormat1Write?: boolean },
  ): Asked {
    const { release2: history = NO_HISTORY } = run.history;
    const hasOldStamps = run.hasFormat1Write || rows.some((row) => row?.some((cell) => readStamp(cell)?.format === 1));
    const errors = new Map<number, unknown>();
    const drafts = rows.flatMap((row, index) => {
      const old = hasOldStamps ? { history, row: snapshot.row(index) } : undefined;
      const draft = row && attempt(() => this.draftOf(row, index, layout, old));
      if (layout.fault) throw layout.fault;
      if (draft && 'error' in draft) errors.set(index, draft.error);
      return draft && 'parts' in draft ? [draft] : [];
    });
    const isTemplate = this.settings.source instanceof UrlTemplate;
    const hashes = isTemplate ? drafts.map(({ parts }) => hashOfParts(parts)) : this.hashes.of(drafts);
    const rowRequests: Asked['rowRequests'] = [];
    for (const [at, { short, long, isVolatile }] of hashes.entries()) {
      const { index, known, described } = drafts[at] as Draft;
      const isWhole = known.isWhole && !isVolatile;
      if (known.release2 && isVolatile) known.release2.volatileSince = history.scriptAt;
      const group = isWhole ? long + (JSON.stringify(described.item) ?? '') : described.asks;
      const rowRequest = { ...known, request: short, isWhole, group };
      rowRequests[index] = this.settings.map ? forMap(rowRequest, rows[index] as Row, layout, run) : rowRequest;
    }
    return { rowRequests, errors };
  }

  addressOf(row: Row, layout: Layout): string | undefined {
    return this.describe(row, layout)?.bare.url.split('?', 1)[0];
  }

  /** One request for the rows, made just now, so that a signature is fresh and an idempotency key is its own. */
  prepare(rows: Map<RowRequest, Row>, layout: Layout): Prepared | undefined {
    const { batch, options } = this.settings;
    const items = new Map<RowRequest, unknown>();
    const all = [...rows].flatMap(([rowRequest, row]) => {
      const described = this.describe(row, layout);
      // A formula's value may have changed since the table was read.
      if (described?.key !== rowRequest.key) return [];
      items.set(rowRequest, described.item);
      return described;
    });
    const [first] = all;
    if (!first) return undefined;
    const { url, own, defect }: Given = batch ? batchOf(batch, [...items.values()]) : first;
    const inputs = all.flatMap((described) => this.inputsOf(described));
    // Ids often go as one value, which is no secret either.
    if (batch?.match) inputs.push([...items.values()].join());
    const defaults = [this.storedKeys.layerFor(first.bare.url), this.expectation, options];
    const request = prepareRequest(url, defaults, { ...own, inputs });
    if (batch) checkAlike(request, all);
    return { request: defect ? { ...request, defect } : request, items };
  }

  private draftOf(row: Row, index: number, layout: Layout, old: InRelease2 | undefined): Draft | undefined {
    const described = this.describe(row, layout);
    if (!described) return undefined;
    const { own, bare, cells, key, asks, item } = described;
    const { parts, isWhole } = steadyParts(bare, this.inputsOf(described));
    const known = {
      key,
      inputs: hashOf(textsAt(row, inputColumns(described, layout)).join('\0')),
      isUnsafe: isUnsafeWrite(bare),
      isWhole: isWhole && !own.auth,
      isWrite: isWrite(bare, this.settings.columns.length > 0),
      release2: old && this.release2Of(described, row, layout, old),
    };
    const stamped = readStamp(row[layout.status - 1])?.request;
    return {
      index,
      known,
      described: { asks, item },
      key,
      cells,
      parts,
      stamped,
      again: () => this.partsOf(row, layout) ?? parts,
    };
  }

  /** 2.0.0 sent no leading zeros. A read is worth making again with them, but a write may undo what has happened since. */
  private release2Of(described: Described, row: Row, layout: Layout, old: InRelease2): Release2Identity {
    const isRepeatHarmful = isWrite(described.bare, this.settings.columns.length > 0);
    const asSent = isRepeatHarmful && old.row !== row && this.describe(old.row, layout);
    return release2Identity(asSent || described, asSent ? old.row : row, layout, old.history);
  }

  /** If the user's function fails this time, it is met again when the row's turn comes. */
  private partsOf(row: Row, layout: Layout): Build['parts'] | undefined {
    const described = attempt(() => this.describe(row, layout));
    return described && 'bare' in described ? steadyParts(described.bare, this.inputsOf(described)).parts : undefined;
  }

  /** The cells, and the values of a template's URL that one is part of, such as the `PROJ-7` of `?key=PROJ-{Number}`. */
  private inputsOf({ url, cells }: Described): string[] {
    const { source } = this.settings;
    if (!(source instanceof UrlTemplate)) return cells;
    const valuesIn = (text: string): string[] => text.split(/[/?&]/).map((part) => pairValue(part) || part);
    const fixed = valuesIn(source.texts.join('{}'));
    return [...cells, ...valuesIn(url).flatMap((value) => (fixed.includes(value) ? [] : decodeComponent(value)))];
  }

  private describe(row: Row, layout: Layout): Described | undefined {
    // An unticked checkbox is all that many spare rows hold.
    const isSpare = row.every((cell, index) => index + 1 === layout.status || isNothing(shownValue(cell)));
    if (isSpare) return undefined;
    const read = new Map<number, Cell>();
    const view = layout.view(row, read);
    let given: Given | undefined;
    try {
      given = this.call(view);
    } catch (error) {
      // Such as a date's method, called on an empty cell.
      if (!lacksInput([...read.values()])) throw error;
    }
    if (!given) return undefined;
    if (given.own.payload === view) given.own.payload = { ...view };
    // This reads cells too, where the row itself is in the body.
    const bare = prepareRequest(given.url, this.bareOptions, withoutAuth(given.own));
    const columns = [...read.keys()];
    const cells = [...read.values()].map((cell) => textOf(cell).trim());
    if (lacksInput([...read.values()])) return undefined;
    // Nobody knows which cells a function will read when the engine calls it.
    if (typeof given.own.headers === 'function' || isTokenSource(given.own.auth)) Object.values(view);
    const asks = keyOf(read, layout);
    // `map` may read any cell too, but rows that differ only there can share a request.
    if (this.settings.map) Object.values(view);
    return { ...given, bare, columns, cells, asks, key: this.settings.map ? keyOf(read, layout) : asks };
  }

  private call(row: FillRow): Given | undefined {
    const { source, batch } = this.settings;
    if (source instanceof UrlTemplate) {
      const filled = source.fill(row, () => this.target.timeZone);
      return filled && { url: filled.url, defect: filled.defect, own: {} };
    }
    const given: unknown = source(row);
    if (!given && !(given === 0 && batch?.match)) return undefined;
    if (!batch) return requestFrom(given, 'It must give a URL, { url, ...options } or nothing');
    if (batch.match && typeof given !== 'string' && typeof given !== 'number') {
      throw new TypeError(`With "batch.match" it must give text or a number; got ${describeValue(given)}.`);
    }
    return { ...batchOf(batch, [given]), item: given };
  }
}

function requestFrom(given: unknown, rule: string): Given {
  if (typeof given === 'string') return { url: given, own: {} };
  if (isDictionary(given) && typeof given.url === 'string') return { url: given.url, own: checkOptions(given) };
  throw new TypeError(`${rule}; got ${describeValue(given)}.`);
}

function batchOf(batch: Batch, items: unknown[]): Given {
  return requestFrom(batch.request(items), '"batch.request" must give a URL or { url, ...options }');
}

/** Which keys go with a batch, and whether it may be repeated, was decided from each of its items alone. */
function checkAlike(request: Request, rows: Described[]): void {
  const kindOf = (one: Request): string => `${one.first.url.origin} ${isUnsafeWrite(one)}`;
  if (rows.every(({ bare }) => kindOf(bare) === kindOf(request))) return;
  throw new TypeError('"batch.request" must use the same host and method, whichever items it is given.');
}

function keyOf(read: Map<number, Cell>, layout: Layout): string {
  const named = [...read].map(([column, cell]) => `${layout.headingAt(column)}\0${typeof cell}\0${textOf(cell)}`);
  return named.sort().join('\0');
}

/** Gives what the user's function threw as a value. */
function attempt<Result>(build: () => Result): Result | { error: unknown } {
  try {
    return build();
  } catch (error) {
    // The function fetches something itself, such as a token, and would fail as slowly for every other row.
    if (isFetchError(error)) throw error;
    return { error };
  }
}

function lacksInput(cells: Cell[]): boolean {
  const values = cells.map((cell) => (typeof cell === 'string' ? cell.trim() : cell));
  return (values.includes('') && values.every(isNothing)) || values.some((value) => NO_VALUE.test(textOf(value)));
}

function isNothing(cell: Cell): boolean {
  return cell === '' || cell === false;
}
