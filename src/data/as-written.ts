import type { DecimalMark } from './decimals.js';
import { type Dictionary, isDictionary } from './values.js';

// What a body said that a JavaScript value cannot hold: the order of keys such as "2025", which objects sort to the
// front, the spelling of numbers such as 1.10, and that a format has no types. It is kept beside the values, so that
// users get plain objects.

/** A Unicode noncharacter. It is put before a key such as "2025", so that objects do not sort that key to the front. */
export const MARK = '\uFDD0';

const keyOrders = new WeakMap<object, string[]>();
const spellings = new WeakMap<object, Map<string, string>>();
const untyped = new WeakMap<object, Untyped>();

/** A CSV or XML body's decimal mark. If no number shows one: `;` beside semicolons, and else ''. */
export type Untyped = DecimalMark | ';' | '';

const isIndex = (key: string | undefined = ''): boolean => /^\d+$/.test(key);

/** An object with these fields, of which `keysOf` remembers the order. */
export function objectOf(entries: [string, unknown][]): Dictionary {
  const object = Object.fromEntries(entries);
  if (entries.some(([key]) => isIndex(key))) keyOrders.set(object, [...new Set(entries.map(([key]) => key))]);
  return object;
}

/** The keys in the order of the body. Where that is unknown, names come before numbers. */
export function keysOf(object: object): string[] {
  const keys = Object.keys(object);
  if (!isIndex(keys[0])) return keys;
  // A user's function may have added or deleted keys since.
  const present = new Set(keys);
  const written = keyOrders.get(object)?.filter((key) => present.has(key)) ?? [];
  return [...new Set([...written, ...keys.filter((key) => !isIndex(key)), ...keys])];
}

/** Replaces a text by the number that it stands for, and remembers an unusual spelling. */
export function setNumber(holder: object, key: string | number, number: number): void {
  const text = (holder as Dictionary)[key] as string;
  (holder as Dictionary)[key] = number;
  if (text !== String(number)) spellings.set(holder, (spellings.get(holder) ?? new Map()).set(String(key), text));
}

export function spellingOf(holder: unknown, key: string | number | undefined): string | undefined {
  return spellings.get(holder as object)?.get(String(key));
}

/** Notes that the fields of an object, or the items of a list, were all text in the body. */
export function markUntyped(holder: object, mark: Untyped = ''): void {
  untyped.set(holder, mark);
}

export function untypedIn(holder: unknown): Untyped | undefined {
  return untyped.get(holder as object);
}

/** An XML element as a list of one. XML writes both alike, so a path may ask for either. */
export function asListOfOne(holder: unknown, key: string | number = ''): unknown[] | undefined {
  const mark = untypedIn(holder);
  if (mark === undefined || !isDictionary(holder)) return undefined;
  const spelling = spellingOf(holder, key);
  const list = [spelling ?? holder[key]];
  if (spelling) setNumber(list, 0, holder[key] as number);
  markUntyped(list, mark);
  return list;
}

/** JSON text from which `withoutMarks` gets back the order of keys and the spelling of numbers. */
export function stringifyWithMarks(value: unknown): string {
  return JSON.stringify(value, function mark(this: object, key, field: unknown) {
    const spelling = typeof field === 'number' && spellingOf(this, key.replace(MARK, ''));
    if (spelling) return { [MARK]: [spelling, field] };
    if (!keyOrders.has(field as object)) return field;
    const object = field as Dictionary;
    const marked = Object.fromEntries(keysOf(object).map((name) => [isIndex(name) ? MARK + name : name, object[name]]));
    const spelled = spellings.get(object);
    if (spelled) spellings.set(marked, spelled);
    return marked;
  });
}

export function withoutMarks(value: unknown, mark?: Untyped): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const numbers: [string | number, number][] = [];
  const unmarked = (key: string | number, field: unknown): unknown => {
    const spelled = isDictionary(field) && field[MARK];
    if (!Array.isArray(spelled)) return withoutMarks(field, mark);
    numbers.push([key, spelled[1]]);
    return spelled[0];
  };
  const holder = Array.isArray(value)
    ? value.map((item, index) => unmarked(index, item))
    : objectOf(
        Object.entries(value).map(([marked, field]) => {
          const key = marked.replace(MARK, '');
          return [key, unmarked(key, field)];
        }),
      );
  for (const [key, number] of numbers) setNumber(holder, key, number);
  if (mark !== undefined) markUntyped(holder, mark);
  return holder;
}
