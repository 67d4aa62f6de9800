import type { Claim } from '../cache/claim.js';
import type { Label } from '../cache/entry.js';
import type { CacheSettings } from '../request/layers.js';
import type { Task } from './task.js';

/** What a cached read knows of its place in the cache. */
export interface Ticket {
  task: Task;
  settings: CacheSettings;
  key: string;
  writeKey: string;
  /** The copy and the claim that were there at the last look. */
  label?: Label;
  claim?: Claim;
  hasClaimed?: boolean;
  /** Set once it has begun to wait for another execution's copy. */
  waitsForOthersUntil?: number;
}
