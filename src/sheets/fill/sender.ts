import { type LoopSettings, RequestLoop } from '../../engine/loop.js';
import { failedAs, type Outcome } from '../../errors/outcome.js';
import type { Request } from '../../request/prepare.js';
import type { Answered, RowResult } from './answers.js';
import { BatchAnswer } from './batch.js';
import { withConfirmation } from './confirmation.js';
import { type RowFailure, rowFailureOf } from './failure.js';
import type { Fill } from './fill.js';
import type { RowRequest } from './row-request.js';

interface RowResults {
  answered: Answered[];
  failures: RowFailure[];
}

/** What a request stands for: rows with equal requests or, in a batch, such a group for each item. */
interface Open {
  groups: RowRequest[][];
  items: unknown[];
}

interface Hooks extends Pick<LoopSettings, 'beforeWait'> {
  beforeSend?: (rowRequests: RowRequest[]) => void;
}

/** The engine's loop, in terms of rows. Only this knows which rows a request stands for. */
export class Sender {
  private readonly loop: RequestLoop;
  private readonly open = new Map<Request, Open>();

  constructor(
    private readonly fill: Fill,
    hooks: Hooks = {},
  ) {
    this.loop = new RequestLoop({
      concurrency: fill.settings.options.concurrency,
      isJob: true,
      beforeWait: hooks.beforeWait,
      beforeSend: (wave) => hooks.beforeSend?.(wave.flatMap((request) => this.open.get(request)?.groups.flat() ?? [])),
    });
  }

  /** How many requests have no result yet. */
  get pending(): number {
    return this.open.size;
  }

  /** Adds one request, for those of the rows that still ask the same. `changes` are made to it. */
  add(given: RowRequest[][], changes: Partial<Request> = {}): void {
    const { table, settings } = this.fill;
    const prepared = table.prepare(given.flatMap((group) => group.slice(0, 1)));
    if (!prepared) return;
    const groups = given.filter(([first]) => first && prepared.items.has(first));
    const request = withConfirmation({ ...prepared.request, ...changes }, settings);
    this.open.set(request, { groups, items: [...prepared.items.values()] });
    this.loop.add([request]);
  }

  /** Runs until some requests have finished. */
  next(): RowResults {
    const results = this.loop.next().flatMap((outcome) => this.resultsOf(outcome));
    this.fill.answers.checkColumns();
    return {
      answered: results.flatMap((result) => ('status' in result ? result : [])),
      failures: results.flatMap((result) => ('cause' in result ? result : [])),
    };
  }

  private resultsOf(outcome: Outcome): RowResult[] {
    const { settings, answers } = this.fill;
    const { groups, items } = this.open.get(outcome.request) as Open;
    this.open.delete(outcome.request);
    const batch = settings.batch && new BatchAnswer(settings.batch, answers, groups, items);
    if (!outcome.ok) return batch?.dividePartial(outcome) ?? [rowFailureOf(groups.flat(), outcome)];
    // A stale answer is no news, and the row has its old values.
    if (outcome.failure) return [rowFailureOf(groups.flat(), failedAs(outcome, outcome.failure))];
    return batch ? batch.divide(outcome) : answers.resultsFor(groups.flat(), outcome);
  }
}
