import { groupBy } from '../../../data/values.js';
import { type Content, Formula } from '../../../platform/grid.js';
import { isBlank, otherReadings, type Row } from '../../store/cells.js';
import { hasHash, hashCell, writtenValue } from '../../store/ownership.js';
import { entryOf, hashIn, MARKS } from '../ledger.js';

/** What the ledger says of the cells that a row has in the sync's columns. */
export interface Recognition {
  /** The entries of its record. */
  entries: string[];
  /** Its cells, by slot. Those of the sync are as they were written, whatever a format has made of them. */
  cells: Row;
  /** The slots of the cells that a person typed. */
  typed: number[];
}

/** Finds a row's entries by what it holds rather than by its place, so that sorting or deleting rows does no harm. */
export class KnownRows {
  private readonly bySlot: Map<string, string[]>[] = [];

  /** `filled` leaves out the slots whose whole column someone has emptied. */
  constructor(
    private readonly entries: Set<string>,
    private readonly key: number[],
    private readonly filled: number[],
    private readonly timeZone: () => string,
  ) {}

  /** `isKeyCleared` knows a row by all of its other cells. */
  recognize(cells: Row, isKeyCleared = false): Recognition {
    const whole = entryOf(cells);
    if (this.entries.has(whole) && !cells.some((cell) => cell instanceof Formula))
      return { entries: [whole], cells, typed: [] };
    const hasKey = this.key.some((slot) => !isBlank(cells[slot]));
    const others = this.filled.filter((slot) => !(isKeyCleared && this.key.includes(slot)));
    const entries = this.matching(cells, hasKey ? this.key : others);
    const written = cells.map((cell, slot) =>
      isBlank(cell)
        ? ''
        : writtenValue(
            cell,
            entries.map((entry) => hashIn(entry, slot)),
            this.timeZone,
          ),
    );
    return {
      entries,
      cells: written.map((value, slot) => value ?? (cells[slot] as Content)),
      typed: [...cells.keys()].filter((slot) => written[slot] === undefined),
    };
  }

  /** The entries of whole rows that have this row's key. */
  versionsOf(cells: Row): string[] {
    return this.matching(cells, this.key).filter((entry) => entry.startsWith(MARKS.whole));
  }

  /** For a row that has no entry, the one that is most like it shows which cell was typed. */
  likelyTyped(cells: Row): number {
    const used = [...cells.keys()].filter((slot) => !isBlank(cells[slot]));
    let fewest = used;
    for (const entry of this.entries) {
      const differing = used.filter((slot) => hashCell(cells[slot]) !== hashIn(entry, slot));
      if (differing.length > 0 && differing.length < fewest.length) fewest = differing;
    }
    return fewest[0] ?? 0;
  }

  private matching(cells: Row, slots: number[]): string[] {
    let fewest: string[] | undefined;
    for (const slot of slots.filter((one) => !isBlank(cells[one]))) {
      const holders = this.holdersOf(cells[slot], slot);
      if (!fewest || holders.length < fewest.length) fewest = holders;
      if (fewest.length <= 1) break;
    }
    return (fewest ?? []).filter((entry) =>
      slots.every((slot) => hasHash(cells[slot], [hashIn(entry, slot)], this.timeZone)),
    );
  }

  private holdersOf(cell: Content | undefined, slot: number): string[] {
    const index = this.bySlot[slot] ?? groupBy([...this.entries], (entry) => hashIn(entry, slot));
    this.bySlot[slot] = index;
    return (
      index.get(hashCell(cell)) ??
      otherReadings(cell, this.timeZone).flatMap((reading) => index.get(hashCell(reading)) ?? [])
    );
  }
}
