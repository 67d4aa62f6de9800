import { tryParseJson } from '../../data/json.js';
import { now, sleepUntil } from '../../platform/clock.js';
import { textOfParts } from '../../request/steady-parts.js';
import { isAboutInRelease2, type Release2Identity } from '../release-2/fill-stamps.js';
import { hashOf, type Identity, mayBeApplied, type Stamp } from './status.js';

/** Long enough for a time in seconds to differ. */
const BETWEEN_BUILDS_MS = 1000;
/** A value drawn from a few choices may come up the same many times in a row. */
const MOST_BUILDS = 20;

/** A request's texts by their place. */
type Parts = Map<string, string>;

/** What a stamp is compared with. */
export interface RowIdentity extends Identity {
  /** It must not be sent twice. */
  isUnsafe: boolean;
  /** Whether `request` covers all that is sent. */
  isWhole: boolean;
  /** Set if the sheet holds stamps of release 2.0.0. */
  release2?: Release2Identity;
}

/** The hashes under which today's release and 2.0.0 know a row's request. */
export function requestsOf(row: RowIdentity | undefined): string[] {
  return [row?.request ?? [], row?.release2?.request ?? []].flat();
}

/** Whether a stamp is about what its row asks now, and not about something that it asked before. */
export function isAbout(stamp: Stamp, row: RowIdentity): boolean {
  const isSent = row.isUnsafe && mayBeApplied(stamp);
  if (stamp.format === 1) return row.release2 !== undefined && isAboutInRelease2(stamp, row.release2, isSent);
  // An edited cell may have gone into what the hash leaves out, such as a key for that row.
  return stamp.request === row.request && (isSent || row.isWhole || stamp.inputs === row.inputs);
}

interface RequestHash {
  /** For the stamp. */
  short: string;
  /** Long enough that no two of a sheet's requests share one. */
  long: string;
  /** Whether values were left out because they change by themselves. */
  isVolatile: boolean;
}

export function hashOfParts(parts: Parts, isVolatile = false): RequestHash {
  const text = textOfParts(parts);
  const long = hashOf(text, 7) + hashOf(`${text.length} ${text}`, 7);
  return { short: hashOf(text), long, isVolatile };
}

/** A row's request, as the user's function has built it once. */
export interface Build {
  /** The cells that it was made from, as a name for the row and as texts. */
  key: string;
  cells: string[];
  parts: Parts;
  /** The hash in the row's stamp. */
  stamped: string | undefined;
  again(): Parts;
}

function leavesOf(value: unknown, place: string): [string, string][] {
  const fields = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (fields.length === 0) return [[place, JSON.stringify(value)]];
  return fields.flatMap(([name, field]) => leavesOf(field, `${place} ${name}`));
}

/** With a part for each of the body's values: JSON's fields, or what stands between a form's or XML's marks. */
function splitBody(parts: Parts): Parts {
  const body = parts.get('body');
  if (body === undefined) return parts;
  const fields = leavesOf(tryParseJson(body) ?? body.split(/[&<>\n]/), 'body');
  return new Map([...[...parts].filter(([place]) => place !== 'body'), ...fields]);
}

/** The places whose values differ when the row is built once more. */
function differencesIn(build: Build): string[] {
  const again = build.again();
  if (textOfParts(again) === textOfParts(build.parts)) return [];
  const [first, second] = [splitBody(build.parts), splitBody(again)];
  return [...first.keys(), ...second.keys()].filter((place) => first.get(place) !== second.get(place));
}

/** `suspects` differed in some row, so this one may have drawn the same value twice by chance. */
function hashWithout(build: Build, differing: Set<string>, suspects: Set<string>): RequestHash {
  const parts = [...splitBody(build.parts)];
  const isInDoubt = (): boolean => parts.some(([place]) => suspects.has(place) && !differing.has(place));
  for (let builds = 2; builds < MOST_BUILDS && isInDoubt(); builds++) {
    for (const place of differencesIn(build)) differing.add(place);
  }
  if (differing.size === 0) return hashOfParts(build.parts);
  // What is left out may hold cells too, as "Sent to Ada at 10:15" does, so the cells stand in for it.
  const steady = new Map(parts.filter(([place]) => !differing.has(place)));
  return hashOfParts(steady.set('cells', JSON.stringify(build.cells)), true);
}

/** Hashes requests without the values that differ when the same row is built again. One serves one run. */
export class RequestHashes {
  private readonly byKey = new Map<string, RequestHash>();

  /** Waits a second, unless each row is known from before, or is still just what its stamp says. */
  of(builds: Build[]): RequestHash[] {
    const unknown = new Map<string, Build>();
    for (const build of builds.filter(({ key }) => !this.byKey.has(key))) {
      const hash = hashOfParts(build.parts);
      if (hash.short === build.stamped) this.byKey.set(build.key, hash);
      else unknown.set(build.key, build);
    }
    const open = [...unknown.values()].filter(({ key }) => !this.byKey.has(key));
    if (open.length > 0) sleepUntil(now() + BETWEEN_BUILDS_MS);
    const differences = open.map(differencesIn);
    const suspects = new Set(differences.flat());
    for (const [index, build] of open.entries()) {
      this.byKey.set(build.key, hashWithout(build, new Set(differences[index]), suspects));
    }
    return builds.map(({ key }) => this.byKey.get(key) as RequestHash);
  }
}
