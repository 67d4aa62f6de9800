import type { Execution } from '../world/execution.js';
import type { World } from '../world/world.js';

export interface Invocation<Target = unknown> {
  name: string;
  args: unknown[];
  target: Target;
  world: World;
  execution: Execution;
}

/** Service methods by name. One that takes time returns `Steps`; any other returns its value. */
export type Operations<Target = unknown> = Record<string, (invocation: Invocation<Target>) => unknown>;

/** The getters of a store service. They do nothing, but are listed and can be made to fail. */
export function storeGetters(type: string): Operations {
  return Object.fromEntries(
    ['Script', 'User', 'Document'].map((owner) => [`${type}Service.get${owner}${type}`, () => undefined]),
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
