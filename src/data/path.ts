import { type Dictionary, describeValue, hasOwn, isDictionary, isMissing, shorten } from './values.js';

/** The step `[*]`. */
export const EVERY = null;
export type Step = string | number | typeof EVERY;

// Curly quotes count as quotes: formulas are often pasted from documents.
const STEP = /\.?\s*\[\s*(?:(\d+)|(\*)|["“”]((?:\\.|[^\\"“”])*)["“”]|['‘’]([^'‘’]*)['‘’])\s*\]|(?:^|\.)([^.[\]]+)/y;

/** Reads `data.items`, `items[0].name`, `items[*].name` or `["key.with.dots"]`, with or without a leading `$`. */
export function parsePath(path: string): Step[] {
  const text = path.trim().replace(/^\$(?=$|[.[])/, '');
  const steps: Step[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length; ) {
    const match = STEP.exec(text);
    if (!match) {
      throw new TypeError(
        `The path ${shorten(path, 80)} cannot be read. Write it like data.items, items[0].name, items[*].name or ["key.with.dots"].`,
      );
    }
    const [, index, every, doubleQuoted, singleQuoted, bare] = match;
    if (index) steps.push(Number(index));
    else if (every) steps.push(EVERY);
    else steps.push(doubleQuoted?.replace(/\\(.)/g, '$1') ?? singleQuoted ?? (bare as string).trim());
  }
  return steps;
}

/** Writes steps in the form that `parsePath` reads. */
export function formatPath(steps: Step[]): string {
  const parts = steps.map((step) => {
    if (typeof step !== 'string') return `[${step ?? '*'}]`;
    return /^\$?$|^\s|\s$|[.,;[\]]/.test(step) ? `["${step.replace(/["“”\\]/g, '\\$&')}"]` : `.${step}`;
  });
  return parts.join('').replace(/^\./, '');
}

/** Where a path ran out: the step that did not match, and the value that lacks it. */
export class Miss {
  constructor(
    private readonly steps: Step[],
    readonly at: number,
    readonly value: unknown,
  ) {}

  /** Whether it is a slip rather than an optional field: the wrong letter case, or a key asked of a list. */
  get isSlip(): boolean {
    const key = this.steps[this.at];
    if (typeof key !== 'string' || typeof this.value !== 'object') return false;
    const isAlike = (other: string): boolean => other.toLowerCase() === key.toLowerCase();
    return Array.isArray(this.value)
      ? this.value.length > 0 && !/^\d+$/.test(key)
      : Object.keys(this.value as object).some(isAlike);
  }

  /** Says what is there instead. */
  describe(): string {
    const place = this.at > 0 ? `At ${formatPath(this.steps.slice(0, this.at))}` : 'At the top';
    return `${place} there is ${describeContents(this.value)}`;
  }
}

export function describeContents(value: unknown): string {
  if (Array.isArray(value)) {
    const first = isDictionary(value[0]) ? `, whose first item, [0], is ${describeContents(value[0])}` : '';
    return `a list of ${value.length}${first}`;
  }
  if (!isDictionary(value)) return describeValue(value);
  const keys = Object.keys(value);
  return keys.length > 0 ? `an object with the keys ${shorten(keys.join(', '), 250)}` : 'an empty object';
}

/** Everything that a path leads to: one value, or one for each item under `[*]`. Any of them may be a `Miss`. */
function leaves(root: unknown, steps: Step[], from: number): unknown[] {
  if (from === steps.length) return [root];
  // A list that is not there has no items, while a value that is not there keeps its place.
  if (root === null) return steps.includes(EVERY, from) ? [] : [null];
  let missed: unknown[] = [new Miss(steps, from, root)];
  if (typeof root !== 'object') return missed;
  if (steps[from] === EVERY) return Object.values(root).flatMap((item) => leaves(item, steps, from + 1));

  // People type keys such as @odata.nextLink as they see them, so a key may go on past a dot.
  for (let next = from + 1, key = String(steps[from]); ; key += `.${steps[next++]}`) {
    if (hasOwn(root, key) && !(Array.isArray(root) && key === 'length')) {
      missed = leaves((root as Dictionary)[key], steps, next);
      if (!(missed[0] instanceof Miss)) return missed;
    }
    if (typeof steps[next] !== 'string') return missed;
  }
}

/** The value at a path, or a `Miss`. A path through `null` gives `null`; `[*]` gives an array. */
export function follow(root: unknown, steps: Step[]): unknown {
  const found = leaves(root, steps, 0);
  if (!steps.includes(EVERY)) return found[0];
  const miss = found.find((leaf) => leaf instanceof Miss);
  if (miss && found.every((leaf) => leaf === null || leaf instanceof Miss)) return miss;
  const lastList = steps.lastIndexOf(EVERY);
  return found.flatMap((leaf) => (leaf instanceof Miss ? (leaf.at > lastList ? [null] : []) : [leaf]));
}

/** The value at a path, or `undefined`. */
export function valueAt(root: unknown, steps: Step[]): unknown {
  const value = follow(root, steps);
  return value instanceof Miss ? undefined : value;
}

/** A copy of `root` with `value` at the path. */
export function withValueAt(root: unknown, [step, ...rest]: Step[], value: unknown): unknown {
  if (isMissing(step)) return value;
  const copy = (Array.isArray(root) ? [...root] : { ...(root as Dictionary) }) as Dictionary;
  copy[step] = withValueAt(copy[step], rest, value);
  return copy;
}
