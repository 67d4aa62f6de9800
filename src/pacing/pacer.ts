import type { Failure } from '../retry/failure.js';
import { AnnouncedAllowance } from './announced-allowance.js';
import { Breaker } from './breaker.js';
import type { Governor, Hold, Report } from './governor.js';
import { HintedWindow } from './hinted-window.js';
import { LearnedRate } from './learned-rate.js';
import { SlowStart } from './slow-start.js';

/** Paces a batch's requests to one origin: the strictest governor decides. */
export class Pacer implements Governor {
  private readonly breaker = new Breaker();
  private readonly learnedRate = new LearnedRate();
  private readonly governors: Governor[];

  constructor(concurrency: number | undefined) {
    this.governors = [
      new SlowStart(concurrency),
      new AnnouncedAllowance(),
      new HintedWindow(),
      this.learnedRate,
      this.breaker,
    ];
  }

  /** Whether the next requests only test if the origin is back. */
  get isProbing(): boolean {
    return this.breaker.isProbing || this.learnedRate.isProbing;
  }

  /** Why the origin has been given up, if it has. */
  get verdict(): Failure | undefined {
    return this.breaker.verdict;
  }

  get hold(): Hold {
    return this.governors.map(({ hold }) => hold).reduce((a, b) => (b.until > a.until ? b : a));
  }

  room(now: number): number {
    return Math.min(...this.governors.map((governor) => governor.room(now)));
  }

  observe(report: Report): void {
    for (const governor of this.governors) governor.observe(report);
  }
}
