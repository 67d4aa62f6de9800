import { PlatformException } from '../common/errors.js';
import type { Book } from './book.js';

export type Write = (book: Book) => void;

/** One execution's writes that nobody else can see yet, and that a kill would lose. */
export class PendingWrites {
  private readonly durable: Book;
  private writes: Write[] = [];
  /** The durable book with the writes applied. It is made again if the durable one has changed since. */
  private draft: Book | undefined;

  constructor(durable: Book) {
    this.durable = durable;
  }

  get count(): number {
    return this.writes.length;
  }

  /** The spreadsheet as this execution sees it. */
  view(): Book {
    return this.count === 0 ? this.durable : this.currentDraft();
  }

  /** A write that throws is kept too, for the cells that it stored first. */
  add(write: Write): void {
    const draft = this.currentDraft();
    this.writes.push(write);
    write(draft);
  }

  keepFirst(count: number): void {
    this.writes = this.writes.slice(0, count);
    this.draft = undefined;
  }

  flush(): void {
    if (this.count === 0) return;
    this.durable.grids = this.currentDraft().grids;
    this.durable.version++;
    this.keepFirst(0);
  }

  private currentDraft(): Book {
    if (this.draft?.version === this.durable.version) return this.draft;
    const draft = this.durable.copy();
    for (const write of this.writes) {
      try {
        write(draft);
      } catch (error) {
        // Either the script was told of this failure already, or another's change has made the write impossible.
        if (!(error instanceof PlatformException)) throw error;
      }
    }
    this.draft = draft;
    return draft;
  }
}
