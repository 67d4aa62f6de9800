import { type Content, Formula } from '../../../platform/grid.js';
import { isBlank, isTyped, span } from '../../store/cells.js';
import type { Snapshot } from '../../store/snapshot.js';
import { withoutStrings } from '../../store/spills.js';
import type { SyncTable } from './table.js';

/** The first column in which a person has put something that belongs to the record in this row, or 0. */
export type NoteFinder = (row: number) => number;

export const NO_NOTES: NoteFinder = () => 0;

/** A formula such as `=120*1.2`, or a link, is computed from nothing in its row, and so is as good as typed. */
function isConstant(content: Content | undefined): boolean {
  return content instanceof Formula && /^=(HYPERLINK|IMAGE|DATE)?[^a-z]*$/i.test(withoutStrings(content.text));
}

/** Finds what is typed beside the sync's columns, and the notes on any cell of a row. */
export function noteFinder(snapshot: Snapshot, { placed: { columns }, rows }: SyncTable): NoteFinder {
  const beside = span(1, snapshot.width).filter((column) => !columns.includes(column));
  const records = rows.filter(({ isEmpty }) => !isEmpty).map(({ number }) => snapshot.row(number));
  // In a column of checkboxes, an unticked one says nothing about its record.
  const isCheckbox = (content: Content | undefined): boolean => typeof content === 'boolean' || isBlank(content);
  const checkboxes = new Set(beside.filter((column) => records.every((row) => isCheckbox(row[column - 1]))));
  const isNote = (content: Content | undefined, column: number): boolean =>
    content === false ? !checkboxes.has(column) : isTyped(content) || isConstant(content);
  return (row) =>
    beside.find((column) => isNote(snapshot.row(row)[column - 1], column)) ??
    (snapshot.notes?.[row - 1] ? (columns.find(Boolean) ?? 1) : 0);
}
