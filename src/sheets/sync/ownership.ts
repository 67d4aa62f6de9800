import { fingerprint } from '../../data/fingerprint.js';
import { isDate } from '../../data/values.js';
import type { Cell } from '../../types/sheets.js';

// A number that the user formats as text comes back as a string, and is still ours.
const asText = (value: unknown): string => (isDate(value) ? `date ${value.getTime()}` : String(value));

export function rowFingerprint(values: unknown[]): string {
  return fingerprint(JSON.stringify(values.map(asText)));
}

/** A row of the target as it is now. */
export interface SheetRow {
  values: unknown[];
  formulas: string[];
}

/**
 * Whether writing `replacement` would destroy a cell that the sync did not write. Rows are known
 * by their contents rather than their place, so that sorting or deleting them does no harm.
 */
export function hasForeignCell(
  { values, formulas }: SheetRow,
  replacement: Cell[],
  owned: { width: number; rows: Set<string> },
): boolean {
  const ownWidth = owned.rows.has(rowFingerprint(values.slice(0, owned.width))) ? owned.width : 0;
  return replacement.some((cell, index) => {
    const value = values[index] ?? '';
    // A value that equals its replacement may be from a run that was killed before its checkpoint.
    return Boolean(formulas[index]) || (index >= ownWidth && value !== '' && asText(value) !== String(cell));
  });
}
