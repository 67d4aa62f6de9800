import { types } from 'node:util';
import { PlatformException } from '../common/errors.js';

export type Globals = typeof globalThis;

/** Makes values with a script's own constructors, so that `instanceof` works in it as it does on the platform. */
export class Realm {
  private readonly builtIn: Pick<Globals, 'Array' | 'Date' | 'Error' | 'Object'>;

  constructor(scope: Globals) {
    this.builtIn = { Array: scope.Array, Date: scope.Date, Error: scope.Error, Object: scope.Object };
  }

  exception(message: string): Error {
    return Object.assign(new this.builtIn.Error(message), { name: 'Exception' });
  }

  /** Runs a pure platform function, and throws its refusal as the script's own kind of error. */
  guard<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof PlatformException ? this.exception(error.message) : error;
    }
  }

  list<Item, Result>(items: Item[], convert: (item: Item) => Result): Result[] {
    const list = new this.builtIn.Array<Result>();
    for (const item of items) list.push(convert(item));
    return list;
  }

  signedBytes(bytes: Uint8Array): number[] {
    const list = new this.builtIn.Array<number>(bytes.length);
    for (let index = 0; index < bytes.length; index++) list[index] = ((bytes[index] as number) << 24) >> 24;
    return list;
  }

  /** A deep copy of plain data. */
  adopt(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return this.list(value, (item) => this.adopt(item));
    if (types.isDate(value)) return new this.builtIn.Date(value.getTime());
    if (types.isUint8Array(value)) return value;
    return this.builtIn.Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.adopt(item)]));
  }
}
