import { tryParseJson } from '../data/json.js';
import { type Dictionary, isDictionary } from '../data/values.js';
import { credentialPairs } from '../http/secrets.js';
import { isHome, pairName, pairValue, type UrlParts } from '../http/url.js';
import { reject } from '../request/rules.js';

// A cursor is stored by users and by syncs, so its format must stay readable: see docs/architecture.md.
const FORMAT = 1;

/** A URL told in terms of the listing's first URL, so that it holds none of the caller's keys or query values. */
export interface SealedUrl {
  /** Absent on the first URL's origin. */
  origin?: string;
  /** A number stands for that segment of the first URL's path. */
  path: (string | number)[];
  /** `[name, firstName, n]` stands for the value of the first URL's nth parameter `firstName`. */
  query: (string | [string, string, number])[];
}

/** Where a page is. The first page has nothing set. */
export interface Position {
  /** The cursor, page number or offset. */
  value?: unknown;
  url?: SealedUrl;
  /** What a paging function changed, besides the URL. */
  options?: Dictionary;
  /** How many pages came before it. */
  count?: number;
  /** A hash of the records before it, to notice a server that repeats them. */
  after?: string;
}

export function writeCursor(position: Position): string {
  return JSON.stringify({ format: FORMAT, ...position });
}

export function readCursor(cursor: string): Position {
  const parsed = tryParseJson(cursor);
  if (!isDictionary(parsed) || parsed.format !== FORMAT) reject('resumeFrom', "an earlier page's nextCursor", cursor);
  return parsed as Position;
}

const named = (pairs: string[], name: string): string[] => pairs.filter((pair) => pairName(pair) === name);
const decodedValue = (pair: string): string => pairName(pairValue(pair).replace(/=/g, '%3D'));

export function sealUrl(url: UrlParts, first: UrlParts): SealedUrl {
  const firstSegments = first.path.split('/');
  const credentials = credentialPairs(first.pairs);
  const path = url.path.split('/').map((segment) => {
    const index = segment === '' ? -1 : firstSegments.indexOf(segment);
    return index < 0 ? segment : index;
  });
  const query = url.pairs.map((pair): SealedUrl['query'][number] => {
    const candidates = [...named(first.pairs, pairName(pair)), ...credentials];
    const echoed = candidates.find((own) => pairValue(own) !== '' && decodedValue(own) === decodedValue(pair));
    if (echoed === undefined) return pair;
    return [pair.split('=', 1)[0] as string, pairName(echoed), named(first.pairs, pairName(echoed)).indexOf(echoed)];
  });
  return { origin: url.origin === first.origin ? undefined : url.origin, path, query };
}

/** Another origin gets none of the caller's keys, even if the link to it echoed them. */
export function unsealUrl({ origin, path, query }: SealedUrl, first: UrlParts): UrlParts {
  const atHome = origin === undefined || isHome(origin, first.origin);
  const withheld = atHome ? [] : credentialPairs(first.pairs);
  const firstSegments = first.path.split('/');
  return {
    origin: origin ?? first.origin,
    userInfo: atHome ? first.userInfo : '',
    path: path.map((segment) => (typeof segment === 'number' ? firstSegments[segment] : segment)).join('/'),
    pairs: query.flatMap((pair) => {
      if (typeof pair === 'string') return pair;
      const own = named(first.pairs, pair[1])[pair[2]];
      return own === undefined || withheld.includes(own) ? [] : `${pair[0]}=${pairValue(own)}`;
    }),
  };
}
