import { type Governor, NO_HOLD, type Report } from './governor.js';

const FIRST_WAVE = 10;

/** Starts small, since nothing is known of the origin yet, and doubles the wave while it is mostly answered. */
export class SlowStart implements Governor {
  readonly hold = NO_HOLD;
  private size: number;

  constructor(concurrency: number | undefined) {
    this.size = concurrency ?? FIRST_WAVE;
  }

  room(): number {
    return this.size;
  }

  observe({ answered, setbacks }: Report): void {
    if (setbacks.length <= answered / 2) this.size = Math.max(this.size, answered * 2);
    else if (answered >= FIRST_WAVE) this.size = Math.max(FIRST_WAVE, Math.ceil(answered / 2));
  }
}
