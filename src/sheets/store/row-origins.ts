import { groupBy } from '../../data/values.js';
import { span } from './cells.js';

/** A row, as the texts of its cells in the sheet's present columns. */
export interface TextRow {
  number: number;
  cells: string[];
  /** Its cells where the write landed, and all the others, each as one text. Empty if they all are. */
  inside: string;
  outside: string;
}

/** A row of before the write. `meant` is what the write was to make of it. */
export interface OldRow extends TextRow {
  meant?: TextRow;
}

/** A row of the sheet as it is now. */
export interface NewRow extends TextRow {
  /** Unset for a row that was empty, or is not known. */
  origin?: OldRow;
  /** `'written'` is as the write meant, and a `'stray'` holds cells that were meant for another row or column. */
  kind?: 'untouched' | 'written' | 'stray' | 'edited';
}

const wholeText = ({ inside, outside }: TextRow): string => (inside || outside ? `${inside}\0${outside}` : '');
export const isEmpty = (row: TextRow): boolean => wholeText(row) === '';

/**
 * Finds out which row of before a write each row of the sheet is. The sheet may have been sorted, and rows moved,
 * inserted, deleted or typed in, both before the write landed and after.
 */
export class RowOrigins {
  /** The rows of before that were not found. */
  readonly missing: Set<OldRow>;

  /** `sent` gives, by row number, the text that the write put where it landed. Both lists start at row 1. */
  constructor(
    readonly before: OldRow[],
    readonly rows: NewRow[],
    private readonly sent: Map<number, string>,
    private readonly landing: number[],
    /** Whether the write is known to have arrived whole, so that no row of it is as it was. */
    private readonly isMade: boolean,
  ) {
    this.missing = new Set(before);
    for (const row of rows) this.pairInPlace(row, before[row.number - 1]);
    this.pairByText((old) => (old.meant ? '' : wholeText(old)), 'untouched');
    this.pairByText((old) => (old.meant ? wholeText(old.meant) : ''), 'written');
    if (!isMade) {
      this.pairByText(wholeText, 'untouched');
      this.findEscaped();
    }
    for (const old of before) if (isEmpty(old) && !old.meant) this.missing.delete(old);
    this.findStrays();
    this.pairAlike(this.open, false);
    this.pairAlike(this.open, true);
    for (const old of before) if (isEmpty(old)) this.missing.delete(old);
  }

  /** The rows that are neither as they were nor as they were meant to be. */
  get unexplained(): NewRow[] {
    return this.rows.filter((row) => row.kind !== 'untouched' && row.kind !== 'written' && (row.kind || !isEmpty(row)));
  }

  pair(row: NewRow, origin: OldRow | undefined, kind: NewRow['kind']): void {
    if (origin) this.missing.delete(origin);
    Object.assign(row, { origin, kind });
  }

  /** Whether the row holds what the write sent to its number. */
  isUnderWrite({ number, inside }: TextRow): boolean {
    return this.sent.get(number) === inside;
  }

  private get open(): NewRow[] {
    return this.rows.filter((row) => !row.kind && !isEmpty(row));
  }

  private pairInPlace(row: NewRow, old: OldRow | undefined): void {
    if (!old) return;
    if (old.meant && wholeText(row) === wholeText(old.meant)) this.pair(row, old, 'written');
    else if (wholeText(row) === wholeText(old) && !isEmpty(row) && !(this.isMade && old.meant))
      this.pair(row, old, 'untouched');
  }

  private pairByText(textOf: (old: OldRow) => string, kind: NewRow['kind']): void {
    const alike = groupBy([...this.missing].reverse(), textOf);
    for (const row of this.open) {
      const origin = alike.get(wholeText(row))?.pop();
      if (origin) this.pair(row, origin, kind);
    }
  }

  /** A row that is still there as it was has escaped the write, so the one that looks written is another. */
  private findEscaped(): void {
    const written = this.rows.filter(({ kind }) => kind === 'written');
    const byOriginal = groupBy(written, ({ origin }) => wholeText(origin as OldRow));
    for (const row of this.open) {
      const other = byOriginal.get(wholeText(row))?.pop();
      if (!other) continue;
      this.pair(row, other.origin, 'untouched');
      this.pair(other, undefined, 'stray');
    }
  }

  /** A row that the write met by mistake is known by the cells that it did not touch. */
  private findStrays(): void {
    const arrived = this.rows.filter(
      ({ kind, origin }) => kind === 'written' && origin?.inside !== origin?.meant?.inside,
    );
    const spent = new Set(arrived.map(({ origin }) => origin?.number));
    const unspent = new Set([...this.sent].flatMap(([number, text]) => (spent.has(number) ? [] : text)));
    const suspects = this.rows.filter(
      (row) => !row.kind && (this.isUnderWrite(row) || (unspent.has(row.inside) && !isEmpty(row))),
    );
    const outsides = new Set([...this.missing].map(({ outside }) => outside));
    for (const row of suspects) if (outsides.has(row.outside)) row.kind = 'stray';

    const changed = suspects.filter(({ kind }) => !kind);
    this.pairAlike(changed, false);
    // Its own row comes next, with something else beside it than before. Else it was an empty one.
    const unwritten = groupBy(
      this.unclaimed.filter(({ meant }) => meant),
      ({ meant }) => meant?.inside,
    );
    for (const row of changed.filter((one) => !isEmpty(one))) {
      const origin = row.origin ?? this.ownRowOf(row, unwritten.get(row.inside) ?? []);
      const isOwn = row.inside === origin?.inside || row.inside === origin?.meant?.inside;
      if (origin || row.outside === '') this.pair(row, origin, isOwn ? 'edited' : 'stray');
    }
  }

  /** A row that has nothing beside it is taken for an empty one, since its own may have been deleted. */
  private ownRowOf({ number, outside }: NewRow, alike: OldRow[]): OldRow | undefined {
    const free = outside === '' ? [] : alike.filter((old) => this.missing.has(old));
    return free.find((old) => old.number === number) ?? free[0];
  }

  /** The missing rows, but for those that a stray is known to be. */
  private get unclaimed(): OldRow[] {
    const claimed = new Set(
      this.rows.flatMap(({ kind, origin, outside }) => (kind === 'stray' && !origin && outside ? outside : [])),
    );
    return [...this.missing].filter(({ outside }) => !claimed.has(outside));
  }

  /** Pairs each row with the missing one that shares most cells with it, of those that no other missing row has. */
  private pairAlike(rows: NewRow[], withInside: boolean): void {
    if (rows.length === 0) return;
    const candidates = this.unclaimed;
    const places = span(0, (rows[0]?.cells.length ?? 0) - 1).filter(
      (place) => withInside || !this.landing.includes(place + 1),
    );
    const holders = places.map((place) => soleHolders(candidates, place));
    for (const row of rows) {
      const votes = places.flatMap((place, index) => holders[index]?.get(row.cells[place] ?? '') ?? []);
      const [[origin] = []] = [
        ...groupBy(
          votes.filter((old) => this.missing.has(old)),
          (old) => old,
        ).values(),
      ].sort((a, b) => b.length - a.length);
      if (origin) this.pair(row, origin, 'edited');
    }
  }
}

/** The texts that just one of the rows has, or was to get, in this place. */
function soleHolders(rows: OldRow[], place: number): Map<string, OldRow | undefined> {
  const holders = new Map<string, OldRow | undefined>();
  for (const row of rows) {
    for (const text of new Set([row.cells[place], row.meant?.cells[place]])) {
      if (text) holders.set(text, holders.has(text) ? undefined : row);
    }
  }
  return holders;
}
