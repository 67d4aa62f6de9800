// Asking for an API key, finding where the API wants it, and storing it as the library reads it.
import { type FetchError, type FetchOptions, fetchPages, type Page, type PageOptions } from '../index.js';
import {
  type Address,
  type ApiKey,
  basic,
  checkIsEncrypted,
  keysInPair,
  longValuesIn,
  parseAddress,
  placesIn,
  withKey,
} from './address.js';
import { ask, askYesNoCancel, confirm, tell } from './dialogs.js';
import { isRefusedKey } from './errors.js';
import { comparable } from './tabs.js';

/** A person is waiting, and can try again. */
const FOR_A_TRIAL: FetchOptions = { maxAttempts: 2, timeoutSeconds: 60, onRetry: () => {} };
/** How the library's error offers the lists of an answer that has several. */
const CHOICE_OF_LISTS = /Set "items" to (".*"), or to "\$"/;

const KEY_IN_PATH =
  'Nothing was imported. A key in that part of an address cannot be stored, and would show in a cell. Most APIs also take it in another way: choose New import again with the address that their manual gives for that.';

const header = (name: string, value: string): ApiKey => ({ place: 'header', name, value });
const propertyOf = (host: string, { place, name }: ApiKey): string => `${host} ${place} ${name}`.trim();

/** The options that send these keys, as the library will once they are stored. */
function optionsWith(keys: ApiKey[]): FetchOptions {
  const valuesIn = (wanted: ApiKey['place']): Record<string, string> =>
    Object.fromEntries(keys.filter(({ place }) => place === wanted).map(({ name, value }) => [name, value]));
  const [user, ...password] = valuesIn('basic')['']?.split(':') ?? [];
  const auth = user === undefined ? undefined : { user, password: password.join(':') };
  return { headers: valuesIn('header'), query: valuesIn('query'), ...(auth && { auth }) };
}

/** Gives the first page, or why it cannot be read. */
export function tryFirstPage(
  { url, keys }: Address,
  options?: PageOptions,
): { page?: Page; error?: Partial<FetchError> } {
  try {
    const [page] = Array.from(fetchPages(url, { ...FOR_A_TRIAL, ...options, ...optionsWith(keys), maxPages: 1 }));
    return { page };
  } catch (error) {
    return { error: error as FetchError };
  }
}

export const listsOffered = ({ message = '' }: Partial<FetchError>): string | undefined =>
  CHOICE_OF_LISTS.exec(message)?.[1];

/** Not all APIs refuse with a 401. Some say 400 or 404, show a sign-in page, or put an error in a 200. */
export const mayBeRefusal = (error: Partial<FetchError>): boolean => error.status !== undefined && !error.retryable;

function tryKeys(address: Address): 'accepted' | 'refused' | 'unclear' {
  const { error } = tryFirstPage(address);
  if (!error || listsOffered(error)) return 'accepted';
  return isRefusedKey(error) || mayBeRefusal(error) ? 'refused' : 'unclear';
}

/** The place, if it was pasted with the key, as in `X-Token: abc`, `Bearer abc` or `api_key=abc`. */
function placePastedWith(text: string): ApiKey | undefined {
  const [, name, value = ''] = /^([\w-]+): +(.+)$/.exec(text) ?? [];
  if (name) return header(name, value);
  return /^\w+ \S/.test(text) ? header('Authorization', text) : keysInPair(text)[0];
}

/** A key goes into an address only if the person's own has a place for it, since servers log addresses. */
function likelyPlaces(address: Address, key: string): ApiKey[] {
  const pasted = placePastedWith(key);
  if (pasted) return [pasted];
  const usual = [header('Authorization', `Bearer ${key}`), header('X-API-Key', key), header('Authorization', key)];
  return [...placesIn(address, key), ...usual, basic(key)];
}

function parsePlace(line: string, key: string): ApiKey {
  const [, parameter] = /^[?&]?([\w.$[\]-]+)=KEY$/i.exec(line) ?? [];
  if (parameter) return { place: 'query', name: parameter, value: key };
  const [, name, prefix] = /^([\w-]+) ?: ?(.*)KEY$/i.exec(line) ?? [];
  if (name) return header(name, `${prefix}${key}`);
  if (/^basic$/i.test(line)) return basic(key);
  throw new Error('That does not look like one of the examples. End it with the word KEY, not with the key itself.');
}

function askForPlace(title: string, preface: string, key: string): ApiKey {
  const question = `${preface}Where does this API want its key? Its manual shows that, usually under "Authentication". Type it here, with the word KEY in place of your key. For example:

Authorization: Bearer KEY
X-Auth-Token: KEY
api_key=KEY

For a user name and password, type: basic`;
  return ask(title, question, (line) => parsePlace(line, key));
}

/** Stores nothing. A likely place counts only if the API refuses a request without the key, and accepts one with it. */
export function askForKey(title: string, address: Address, preface = ''): Address {
  checkIsEncrypted(address);
  const question = `${preface}Paste your API key for ${address.host}. That is a long password, also called a token, which you get from your account there. For a user name and password, type them as name:password

It is kept in this spreadsheet's script settings, not in a cell. Anyone who may edit the spreadsheet can see it there.`;
  const key = ask(title, question, (text) => {
    if (/^[ -~]+$/.test(text)) return text;
    throw new Error('A key is one line of plain letters, digits and signs. Copy it again.');
  });
  if (tryKeys(address) !== 'refused') return withKey(address, placePastedWith(key) ?? askForPlace(title, '', key));
  const works = (candidate: ApiKey): boolean => tryKeys(withKey(address, candidate)) === 'accepted';
  const notFound = 'The key did not work in any usual place. If it may be mistyped, press Cancel and start again.\n\n';
  return withKey(address, likelyPlaces(address, key).find(works) ?? askForPlace(title, notFound, key));
}

/**
 * The address is about to show in a cell. If the API needs no key that we know of, but needs a long value in the address,
 * that may be a key under a name of its own. Only the person can tell.
 */
export function withoutUnnamedKey(title: string, address: Address): Address {
  const values = address.keys.length > 0 ? [] : longValuesIn(address);
  if (values.length === 0 || tryKeys(address) !== 'accepted') return address;
  for (const { value, key, without } of values) {
    if (tryKeys({ ...address, url: without }) === 'accepted') continue;
    const question = `The address holds a long value, which ends in "${value.slice(-4)}". Is that an API key or a token?`;
    if (!askYesNoCancel(title, question)) continue;
    if (!key) throw new Error(KEY_IN_PATH);
    checkIsEncrypted(address);
    return { ...address, url: without, keys: [key] };
  }
  return address;
}

/** A name and password travel in the header Authorization too. People type properties in any letter case. */
const slotOf = (property: string): string =>
  comparable(property)
    .replace(/^https:\/\//, '')
    .replace(/ basic$/, ' header authorization');

/** The stored keys that these would take the place of. */
function replacedBy({ host, keys }: Address): string[] {
  const stored = Object.entries(PropertiesService.getScriptProperties().getProperties());
  const replaces = (key: ApiKey, property: string, value: string): boolean =>
    slotOf(property) === slotOf(propertyOf(host, key)) && value !== key.value;
  return stored.filter((entry) => keys.some((key) => replaces(key, ...entry))).map(([property]) => property);
}

/** Other jobs may use the key that is there, perhaps of another account. */
export function confirmReplacing(title: string, address: Address): void {
  if (replacedBy(address).length === 0) return;
  confirm(
    title,
    `Another key is stored for ${address.host}. Replace it? Every job and formula for that API will use the new one.`,
  );
}

export function storeKeys(address: Address): void {
  const store = PropertiesService.getScriptProperties();
  for (const key of address.keys) store.setProperty(propertyOf(address.host, key), key.value);
  for (const property of replacedBy(address)) store.deleteProperty(property);
}

export function storeApiKey(): void {
  const title = 'Store an API key';
  const question = 'Paste an address that needs the key, such as https://api.example.com/orders';
  const typed = ask(title, question, parseAddress);
  const address = typed.keys.length > 0 ? typed : askForKey(title, typed);
  if (tryKeys(address) === 'refused') {
    const reasons =
      'The key may be mistyped or have expired, the address may be wrong, or the API may need a second key.';
    confirm(title, `That key did not work at ${address.host}. ${reasons} Store it anyway?`);
  }
  confirmReplacing(title, address);
  storeKeys(address);
  tell(title, `The key is stored. Jobs and formulas send it to ${address.host}, and nowhere else.`);
}
