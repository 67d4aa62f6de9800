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

/** Where a path ran out: the steps that matched, and the value that they led to. */
export class Miss {
  constructor(
    readonly reached: Step[],
    readonly value: unknown,
  ) {}

  /** Says what is there instead. */
  describe(): string {
    const place = this.reached.length > 0 ? `At ${formatPath(this.reached)}` : 'At the top';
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

/** The value at a path, or a `Miss`. A path through `null` gives `null`; `[*]` gives an array. */
export function follow(root: unknown, steps: Step[], from = 0): unknown {
  if (from === steps.length) return root;
  if (root === null) return null;
  const miss = (): Miss => new Miss(steps.slice(0, from), root);
  if (typeof root !== 'object') return miss();
  const step = steps[from] as Step;
  if (step === EVERY) return followEach(Object.values(root), steps, from + 1);

  // People type keys such as @odata.nextLink as they see them, so a missing key may go on past a dot.
  let key = String(step);
  for (let next = from + 1; ; next++) {
    if (hasOwn(root, key) && !(Array.isArray(root) && key === 'length')) {
      return follow((root as Dictionary)[key], steps, next);
    }
    if (typeof steps[next] !== 'string') return miss();
    key += `.${steps[next]}`;
  }
}

function followEach(items: unknown[], steps: Step[], from: number): unknown {
  const found = items.map((item) => follow(item, steps, from));
  if (found.length > 0 && found.every((value) => value instanceof Miss)) return found[0];
  // An item without the value keeps its place, so that rows stay aligned.
  if (!steps.includes(EVERY, from)) return found.map((value) => (value instanceof Miss ? null : value));
  return found.filter(Array.isArray).flat();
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
