import {
  type Content,
  Formula,
  gridSize,
  growGrid,
  insertSheetQuietly,
  Picture,
  withRetries,
  writeCells,
} from '../../platform/grid.js';
import { cellsAt, type Row, span } from './cells.js';
import type { Target } from './target.js';
import type { HandedBack, Trouble } from './write-log.js';

const LONGEST_NAME = 80;

/** What the recovered sheet says of a row, and what the job's error says. The worst comes first. */
const TROUBLES: Record<Trouble, { label: string; message(name: string, sheet: string): string }> = {
  damaged: {
    label: 'may have been overwritten',
    message: (name, sheet) =>
      `"${name}" was changed at the moment of a write, and some rows could not be put back with certainty. They are on the sheet "${sheet}", as they were. Put them right in "${name}", then delete "${sheet}", and the next run goes on.`,
  },
  unwritten: {
    label: 'may not have been written',
    message: (name, sheet) =>
      `source had to start again before all its records were in "${name}". They are on the sheet "${sheet}". Copy those that it will not give again, then delete that sheet. The next run goes on.`,
  },
  stale: {
    label: 'may have lost its latest edit',
    message: (name, sheet) =>
      `rows or columns of "${name}" were moved at the moment of a write, which hit the rows listed on the sheet "${sheet}". The job puts them back as it last read them, so anything typed in them during that run may be lost. Check them, then delete that sheet. The next run goes on.`,
  },
  noted: {
    label: 'may be beside another record',
    message: (name, sheet) =>
      `something was typed beside a row of "${name}" just as that row got another record. It is also on the sheet "${sheet}", with the record that the row had. Check that it is beside the right one, then delete that sheet. The next run goes on.`,
  },
};

/** A row that cannot be put right with certainty. Its cells are in the columns of before the write. */
export interface Doubt {
  number: number;
  cells: Row;
  notes: string;
  trouble: Trouble;
}

export function worstOf(troubles: (Trouble | undefined)[]): Trouble {
  return (Object.keys(TROUBLES) as Trouble[]).find((trouble) => troubles.includes(trouble)) as Trouble;
}

/** A formula would compute something else there. */
function asText(content: Content): Content {
  if (content instanceof Picture) return '(a picture)';
  return content instanceof Formula ? content.text : content;
}

export const recoveredSheetName = ({ sheet }: Target): string =>
  `${sheet.getName().slice(0, LONGEST_NAME)} (recovered)`;

/** Adds the rows, below the header that they had, to a visible sheet. */
export function handBack(target: Target, name: string, header: Row, doubts: Doubt[]): void {
  const columns = span(
    1,
    doubts.reduce((most, { cells }) => Math.max(most, cells.length), header.length),
  );
  const rows = [
    ['Row', 'What happened', ...cellsAt(header, columns), 'Cell notes'],
    ...doubts.map(({ number, trouble, cells, notes }) => [
      number,
      TROUBLES[trouble].label,
      ...cellsAt(cells, columns),
      notes,
    ]),
  ].map((row) => row.map(asText));
  withRetries(() => {
    const sheet = target.sheet.getParent().getSheetByName(name) ?? insertSheetQuietly(target.sheet, name);
    const top = sheet.getLastRow() + 1;
    const width = columns.length + 3;
    growGrid(sheet, gridSize(sheet), { rows: top + rows.length, columns: width });
    writeCells(sheet.getRange(top, 1, rows.length, width), rows);
    // A read, so that a failure comes before the log is dropped.
    sheet.getLastRow();
  });
}

export function isWaiting(target: Target, { sheet }: HandedBack): boolean {
  // A kill can leave the sheet without its rows.
  return withRetries(() => Boolean(target.sheet.getParent().getSheetByName(sheet)?.getLastRow()));
}

export function handedBackError(target: Target, { sheet, worst }: HandedBack): Error {
  return target.error(TROUBLES[worst].message(target.sheet.getName(), sheet));
}
