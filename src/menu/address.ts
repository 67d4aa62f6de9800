// An address as people paste it from an API's manual, and the keys in it.
import { apiKeysIn } from '../index.js';

export interface ApiKey {
  place: 'header' | 'query' | 'basic';
  /** Empty for `'basic'`, whose value is `user:password`. */
  name: string;
  value: string;
}

export interface Address {
  /** With no API key in it. */
  url: string;
  host: string;
  /** Those that were typed into it. */
  keys: ApiKey[];
}

const ADDRESS = /^(https?:\/\/)(?:([^/?#]*)@)?([^/?#\s]+)([^?#]*)(?:\?([^#]*))?(#.*)?$/i;
/** The rest of a command or of a request, where the key usually is. */
const MORE_THAN_ADDRESS = /^curl\b|\s(-[a-zA-Z]\s|--[a-z]|\\|HTTP\/\d|(Authorization|[A-Za-z]+-[\w-]+): )|[\r\n]/;

/** Words, and the name of a file, have no digit or are short. */
const LONG_VALUE = /^(?=.*\d)[\w.:~+/=%-]{16,}$/;

export const basic = (value: string): ApiKey => ({
  place: 'basic',
  name: '',
  value: value.includes(':') ? value : `${value}:`,
});

export const withScheme = (typed: string): string =>
  /^[\w-]+(\.[\w-]+)+([/?:]|$)/.test(typed) ? `https://${typed}` : typed;

/** `pair` is one `name=value` of a query. */
export const keysInPair = (pair: string): ApiKey[] =>
  Object.entries(apiKeysIn(`https://example.com/?${pair}`)).map(([name, value]) => ({ place: 'query', name, value }));

/** A % that starts no escape stands for itself. */
const decoded = (text: string): string => text.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);

function pairsOf(url: string): string[] {
  return (ADDRESS.exec(url)?.[5] ?? '').split(/&(?:amp;)?/).filter((pair) => pair !== '');
}

function withPairs(url: string, pairs: string[]): string {
  const [, scheme, , host, path, , fragment = ''] = ADDRESS.exec(url) ?? [];
  return `${scheme}${host}${path}${pairs.length > 0 ? `?${pairs.join('&')}` : ''}${fragment}`;
}

export function parseAddress(typed: string): Address {
  if (MORE_THAN_ADDRESS.test(typed)) {
    throw new Error(
      'That is more than an address. Paste only the part that starts with https://. The key comes later.',
    );
  }
  const text = withScheme(typed.replace(/^GET\s+/, '').replace(/^[<'`](.*)[>'`]$/, '$1'));
  const [, , signIn, host, path = ''] = ADDRESS.exec(text) ?? [];
  if (!host) throw new Error('That is not a web address. It should look like https://api.example.com/orders');
  const [blank] = /\{.*?\}+|<.*?>/.exec(host + path) ?? [];
  if (blank) throw new Error(`Put your own value in place of ${blank}, with no brackets around it.`);
  const keys = [...pairsOf(text).flatMap(keysInPair), ...(signIn ? [basic(decoded(signIn))] : [])];
  const kept = pairsOf(text).filter((pair) => keysInPair(pair).length === 0);
  const address = { url: withPairs(text, kept), host: host.toLowerCase().replace(/:443$/, ''), keys };
  if (keys.length > 0) checkIsEncrypted(address);
  return address;
}

export function checkIsEncrypted({ url }: Address): void {
  if (/^https:/i.test(url)) return;
  throw new Error(
    'An API key is sent only to an address that starts with https://, so that nobody can read it on the way.',
  );
}

/** The key in each place where the address has another one, or a stand-in such as `api_key=KEY`. */
export function placesIn({ url, keys }: Address, key: string): ApiKey[] {
  const named = pairsOf(url).flatMap((pair) => keysInPair(`${pair.split('=')[0]}=${encodeURIComponent(key)}`));
  return [...keys.map((old) => (old.place === 'basic' ? basic(key) : { ...old, value: key })), ...named];
}

/** In place of whatever the address has there. */
export function withKey({ url, host, keys }: Address, key: ApiKey): Address {
  const pairs = pairsOf(url).filter((pair) => key.place !== 'query' || pair.split('=')[0] !== key.name);
  const others = keys.filter(({ place, name }) => place !== key.place || name !== key.name);
  return { url: withPairs(url, pairs), host, keys: [...others, key] };
}

/** Those of the path and the query, each with the address that lacks it. Only one from the query can be stored. */
export function longValuesIn({ url }: Address): { value: string; key?: ApiKey; without: string }[] {
  const inPath = (ADDRESS.exec(url)?.[4] ?? '').split('/').filter((value) => LONG_VALUE.test(value));
  const inQuery = pairsOf(url).filter((pair) => LONG_VALUE.test(pair.replace(/^[^=]*=/, '')));
  return [
    ...inQuery.map((pair) => {
      const [, name = '', value = pair] = /^([^=]+)=(.*)/.exec(pair)?.map(decoded) ?? [];
      const others = pairsOf(url).filter((other) => other !== pair);
      return {
        value,
        key: name ? { place: 'query' as const, name, value } : undefined,
        without: withPairs(url, others),
      };
    }),
    ...inPath.map((value) => ({ value, without: url.replace(value, 'x') })),
  ];
}
