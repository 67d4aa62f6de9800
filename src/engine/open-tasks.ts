import { getOrCreate } from '../data/values.js';
import type { HeaderMap } from '../http/headers.js';
import { isFixed } from '../request/header-sources.js';
import type { Request } from '../request/prepare.js';
import { type Failure, metByAnother } from '../retry/failure.js';
import type { Task } from './task.js';

/** The tasks that are not done, and whose account or whole batch it is pointless to go on with. */
export class OpenTasks {
  private readonly byRequest = new Map<Request, Task>();
  private readonly byAccount = new Map<string, Set<Task>>();
  private readonly spentAccounts = new Map<string, Failure>();
  private stop: Failure | undefined;
  private sample: { sources: unknown[]; headers: HeaderMap } | undefined;

  get size(): number {
    return this.byRequest.size;
  }

  all(): Task[] {
    return [...this.byRequest.values()];
  }

  of(request: Request): Task | undefined {
    return this.byRequest.get(request);
  }

  add(task: Task): void {
    this.byRequest.set(task.request, task);
  }

  delete(task: Task): void {
    this.byRequest.delete(task.request);
    this.byAccount.get(task.account)?.delete(task);
  }

  /** Files the task under its account. A header function that a batch shares may be slow, so one call stands for all. */
  findAccount(task: Task): string {
    const sources = task.request.headerSources;
    const { sources: sampled = [], headers: sampledHeaders = {} } = this.sample ?? {};
    const isSampled = sources.length === sampled.length && sources.every((source, at) => source === sampled[at]);
    const headers = isSampled && !sources.every(isFixed) ? sampledHeaders : task.headers.read();
    this.sample = { sources, headers };
    const account = task.request.account(headers);
    getOrCreate(this.byAccount, account, () => new Set()).add(task);
    return account;
  }

  /** Notes a failure that ends more than its own task. Gives the queued tasks that it ends. */
  close({ account }: Task, failure: Failure): Task[] {
    if (!failure.ends || this.stop || (failure.ends === 'account' && this.spentAccounts.has(account))) return [];
    if (failure.ends === 'batch') this.stop = metByAnother(failure);
    else this.spentAccounts.set(account, metByAnother(failure));
    const ended = this.stop ? this.all() : [...(this.byAccount.get(account) ?? [])];
    return ended.filter(({ state }) => state === 'queued');
  }

  /** Why the task must not be sent, if it must not. */
  whyClosed({ account }: Task): Failure | undefined {
    return this.stop ?? this.spentAccounts.get(account);
  }
}
