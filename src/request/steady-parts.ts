import { changingParameters, isChangingHeader } from '../http/changing-names.js';
import { isSecretHeader } from '../http/secret-names.js';
import { isShortWord } from '../http/secrets.js';
import { everySpellingTo, replaceWords } from '../http/spellings.js';
import { decodedValue, pairName, pairValue } from '../http/url.js';
import { isBlob, isFormWithFile } from '../platform/bytes.js';
import { isFixed, readHeaders } from './header-sources.js';
import type { Request } from './prepare.js';

/** What a job's identity takes from a request. */
interface SteadyParts {
  /** Texts by their place, such as `query page 0`. The body is one part. */
  parts: Map<string, string>;
  /** Whether the parts are all that is sent. */
  isWhole: boolean;
}

/** Reading a file's bytes takes a service call, so such a request is identified by its row's cells instead. */
function holdsFile(payload: unknown): boolean {
  return isBlob(payload) || isFormWithFile(payload);
}

function steadyPairs({ first, secrets }: Request, isData: (value: string) => boolean): string[] {
  const { pairs } = first.url;
  const secretPairs = secrets.pairs;
  // By name, since a value that is worked out once a run is the same when the request is built again.
  const changing = changingParameters(pairs.map(pairName));
  return pairs.filter((pair) => {
    const [name, value] = [pairName(pair), decodedValue(pair)];
    if (isData(value)) return true;
    return secretPairs.includes(pair) ? isShortWord(value) : !changing.includes(name);
  });
}

/**
 * A request without its secrets and signatures, so that a new key does not make it a new request. What may be data
 * stays whatever its name: one of a row's `cells`, or a short word such as the 440 in `appid=440`.
 */
export function steadyParts(request: Request, cells: string[] = []): SteadyParts {
  const { first, secrets, headerSources } = request;
  const { url, payload } = first;
  const inputs = new Set(cells.map((cell) => cell.toLowerCase()));
  const isData = (value: string): boolean => inputs.has(value.trim().toLowerCase());
  const leftOut = secrets.values.filter((value) => !isData(value) && !isShortWord(value));
  const blanks = everySpellingTo('', leftOut);
  const pairs = steadyPairs(request, isData);
  const headers = Object.entries(readHeaders(headerSources.filter(isFixed)));
  const steadyHeaders = headers.filter(([name]) => !isSecretHeader(name) && !isChangingHeader(name));

  const parts = new Map([['start', `${first.method} ${first.contentType ?? ''} ${url.origin || request.url}`]]);
  for (const [index, segment] of url.path.split('/').entries())
    parts.set(`path ${index}`, replaceWords(segment, blanks));
  const seen = new Map<string, number>();
  for (const pair of pairs) {
    const name = pairName(pair);
    seen.set(name, (seen.get(name) ?? -1) + 1);
    parts.set(`query ${name} ${seen.get(name)}`, pairValue(pair));
  }
  for (const [name, value] of steadyHeaders) parts.set(`header ${name.toLowerCase()}`, value);
  const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
  if (body) parts.set('body', replaceWords(body, blanks));
  if (holdsFile(payload)) parts.set('file', JSON.stringify(cells));

  const hasAllHeaders = steadyHeaders.length === headers.length && headerSources.every(isFixed);
  const isWhole = leftOut.length === 0 && pairs.length === url.pairs.length && hasAllHeaders && !parts.has('file');
  return { parts, isWhole };
}

/** The same for equal parts, in whatever order the query and the headers were written. */
export function textOfParts(parts: Map<string, string>): string {
  return JSON.stringify([...parts].sort(([a], [b]) => (a < b ? -1 : 1)));
}
