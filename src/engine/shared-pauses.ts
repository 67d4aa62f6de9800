import { accountOf } from '../cache/keys.js';
import { groupBy } from '../data/values.js';
import {
  CROWD_MEMORY_SECONDS,
  crowdSpreadMs,
  NOTICE_SLOTS,
  type Notice,
  readNotice,
  wakingSpreadMs,
  widenSpread,
  writeNotice,
} from '../pacing/crowd.js';
import { PauseMap, pausePath } from '../pacing/pauses.js';
import { sha256 } from '../platform/bytes.js';
import type { CacheStore, Entries } from '../platform/cache-store.js';
import { now, random } from '../platform/clock.js';
import { executionId } from '../platform/execution.js';
import { pausedUntil } from '../retry/failure.js';
import type { Task } from './task.js';

const PAUSE_WITHOUT_HINT_MS = 1000;
const SHARE_OF_TIME_TO_SPREAD_OVER = 0.7;

/** What this call knows of one origin and account. */
class Account {
  readonly keys: string[];
  slots: (Notice | undefined)[] = [];
  notices: Notice[] = [];
  pauses = new PauseMap();
  /** This call's place in the crowd, from 0 to 1. It is drawn anew for each wait. */
  private place = random();
  /** When this call's turn comes. All its tasks share one, so that a batch stays together. */
  private turn: number | undefined;

  constructor(name: string) {
    const hash = sha256(name);
    this.keys = Array.from({ length: NOTICE_SLOTS }, (_, slot) => `fwr:pause:${hash}:${slot}`);
  }

  absorb(entries: Entries): void {
    this.slots = this.keys.map((key) => readNotice(entries[key]));
    this.notices = this.slots.filter((notice) => notice !== undefined);
    this.pauses = new PauseMap();
    this.pauses.add(this.notices, now());
  }

  gate(task: Task): void {
    if (this.notices.length === 0) return;
    const pauseEnd = this.pauses.endFor(pausePath(task.request.first.url.path));
    if (pauseEnd > now()) {
      this.turn = 0;
      task.postpone(pauseEnd, pausedUntil(pauseEnd));
      task.notBefore = this.spreadOut(task, pauseEnd, wakingSpreadMs(this.notices, executionId()));
    } else {
      this.turn ??= this.spreadOut(task, now(), crowdSpreadMs(this.notices, executionId(), now()));
      task.notBefore = Math.max(task.notBefore, Math.min(this.turn, task.waitLimit() - 1));
    }
  }

  /** Notices for refused tasks, in slots that hold the least useful ones. */
  announce(refused: Task[]): Entries {
    const spreadMs = widenSpread(crowdSpreadMs(this.notices, executionId(), now()), refused[0]?.attempts ?? 1);
    const slots = this.keys
      .map((key, slot) => ({ key, rank: random() + Math.max((this.slots[slot]?.until ?? 0) - now(), 0) }))
      .sort((a, b) => a.rank - b.rank);
    this.turn = undefined;
    this.place = random();
    return Object.fromEntries(
      refused.slice(0, NOTICE_SLOTS).map((task, index) => {
        const path = pausePath(task.request.first.url.path);
        const notice = { path, until: refusedUntil(task), by: executionId(), at: now(), spreadMs };
        return [slots[index]?.key, writeNotice(notice)];
      }),
    );
  }

  /** A task that has failed, or has little time left, goes nearer the front. */
  private spreadOut(task: Task, from: number, spreadMs: number): number {
    const room = Math.max(task.waitLimit() - from, 0) * SHARE_OF_TIME_TO_SPREAD_OVER;
    return from + Math.floor(this.place * Math.min(task.attempts > 0 ? spreadMs / 1.5 : spreadMs, room));
  }
}

function refusedUntil({ lastFailure, notBefore, ending }: Task): number {
  return lastFailure?.retryAt ?? Math.min(now() + PAUSE_WITHOUT_HINT_MS, ending ? Infinity : notBefore);
}

/** Lets a rate limit that one execution meets pause the others, and spreads them out afterwards. */
export class SharedPauses {
  private readonly accounts = new Map<Task, Account>();

  constructor(
    private readonly store: CacheStore,
    tasks: Task[],
  ) {
    for (const [name, own] of groupBy(tasks, ({ request, headers }) => accountOf(request, headers))) {
      const account = new Account(name);
      for (const task of own) this.accounts.set(task, account);
    }
  }

  keysFor(tasks: Task[]): string[] {
    return [...this.byAccount(tasks).keys()].flatMap(({ keys }) => keys);
  }

  absorb(tasks: Task[], entries: Entries): void {
    for (const account of this.byAccount(tasks).keys()) account.absorb(entries);
  }

  /** Puts off, or ends, the tasks that must not go now. */
  gate(tasks: Task[]): void {
    for (const [account, own] of this.byAccount(tasks)) for (const task of own) account.gate(task);
  }

  publish(refused: Task[]): void {
    for (const [account, own] of this.byAccount(refused)) {
      const seconds = (Math.max(...own.map(refusedUntil)) - now()) / 1000 + CROWD_MEMORY_SECONDS;
      this.store.write(account.announce(own), seconds);
    }
  }

  private byAccount(tasks: Task[]): Map<Account, Task[]> {
    return groupBy(tasks, (task) => this.accounts.get(task) as Account);
  }
}
