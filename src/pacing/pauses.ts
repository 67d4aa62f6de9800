import { fingerprint } from '../data/fingerprint.js';

export const PATHS_THAT_PROVE_A_SHARED_LIMIT = 5;
const ABOUT_THE_SAME_TIME_MS = 2000;

/** A path that was refused, and until when. */
export interface Pause {
  /** From `pausePath`. */
  path: string;
  until: number;
}

/** A path as fingerprints of its segments, each closed by a slash. Paths can hold keys, and pauses are stored. */
export function pausePath(path: string): string {
  return `/${path.replace(/\/*([^/]+)\/*|\/+/g, (_, segment?: string) => (segment ? `${fingerprint(segment)}/` : ''))}`;
}

function commonPrefix(paths: string[]): string {
  let prefix = paths[0] ?? '/';
  while (!paths.every((path) => path.startsWith(prefix))) prefix = prefix.replace(/[^/]*\/?$/, '');
  return prefix;
}

/** Answers until when a path is paused. A pause covers its own path, and widens only on evidence of a shared limit. */
export class PauseMap {
  private readonly exact = new Map<string, number>();
  private readonly prefixes = new Map<string, number>();

  add(pauses: Pause[], now: number): void {
    for (const { path, until } of pauses) this.exact.set(path, Math.max(until, this.exact.get(path) ?? 0));
    for (const [path, until] of this.exact) if (until <= now) this.exact.delete(path);

    const latestFirst = [...this.exact].sort((a, b) => b[1] - a[1]);
    latestFirst.slice(PATHS_THAT_PROVE_A_SHARED_LIMIT - 1).forEach(([, until], index) => {
      const evidence = latestFirst.slice(index, index + PATHS_THAT_PROVE_A_SHARED_LIMIT);
      if (evidence.some(([, other]) => other - until > ABOUT_THE_SAME_TIME_MS)) return;
      const prefix = commonPrefix(evidence.map(([path]) => path));
      this.prefixes.set(prefix, Math.max(until, this.prefixes.get(prefix) ?? 0));
    });
  }

  get isEmpty(): boolean {
    return this.exact.size === 0;
  }

  endFor(path: string): number {
    const covering = [...this.prefixes].filter(([prefix]) => path.startsWith(prefix));
    return Math.max(this.exact.get(path) ?? 0, ...covering.map(([, until]) => until));
  }
}
