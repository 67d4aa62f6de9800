import type { CacheHandle } from '../types/state.js';
import type { Clock } from './clock.js';

export const DEFAULT_CACHE_SECONDS = 600;
const MOST_ENTRIES = 1000;
const ENTRIES_AFTER_EVICTION = 900;

export class CacheStore implements CacheHandle {
  private readonly clock: Clock;
  private readonly entries = new Map<string, { value: string; expiresAt: number }>();

  constructor(clock: Clock) {
    this.clock = clock;
  }

  keys(): string[] {
    return [...this.entries.keys()].filter((key) => this.get(key) !== null);
  }

  get(key: string): string | null {
    const entry = this.entries.get(key);
    return entry && entry.expiresAt > this.clock.now ? entry.value : null;
  }

  set(key: string, value: string, seconds = DEFAULT_CACHE_SECONDS): void {
    // Deleting first keeps the map in order of writing, which settles ties in an eviction.
    this.entries.delete(key);
    this.entries.set(key, { value, expiresAt: this.clock.now + seconds * 1000 });
    if (this.entries.size > MOST_ENTRIES) this.evict();
  }

  delete(key: string): void {
    this.entries.delete(key);
  }

  clear(): void {
    this.entries.clear();
  }

  private evict(): void {
    for (const [key, { expiresAt }] of this.entries) if (expiresAt <= this.clock.now) this.entries.delete(key);
    if (this.entries.size <= MOST_ENTRIES) return;
    const soonestFirst = [...this.entries].sort(([, a], [, b]) => a.expiresAt - b.expiresAt);
    for (const [key] of soonestFirst.slice(0, -ENTRIES_AFTER_EVICTION)) this.entries.delete(key);
  }
}
