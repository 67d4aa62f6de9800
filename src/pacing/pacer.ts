import { AnnouncedAllowance } from './announced-allowance.js';
import { Breaker } from './breaker.js';
import type { Governor, Hold, Report } from './governor.js';
import { HintedWindow } from './hinted-window.js';
import { LearnedRate } from './learned-rate.js';
import { SlowStart } from './slow-start.js';

/** Paces a batch's requests to one origin: the strictest governor decides. */
export class Pacer implements Governor {
  readonly breaker = new Breaker();
  private readonly governors: Governor[];

  constructor(concurrency: number | undefined) {
    this.governors = [
      new SlowStart(concurrency),
      new AnnouncedAllowance(),
      new HintedWindow(),
      new LearnedRate(),
      this.breaker,
    ];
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
