import { parsePath, type Step } from '../data/path.js';

/** A column that the user asked for. */
export interface ChosenColumn {
  name: string;
  path: Step[];
}

/** Splits at commas, semicolons and line breaks that stand outside brackets. */
function splitList(text: string): string[] {
  return text.match(/(?:\[\s*["“”].*?["“”]\s*\]|\[[^\]]*\]|[^,;\n])+/g) ?? [];
}

/** A heading such as "price [usd]" is no path, but may well be a key. */
function pathOf(name: string): Step[] {
  try {
    return name === '' ? [''] : parsePath(name);
  } catch {
    return [name];
  }
}

/** Reads `id, name` or `id; name`, or a list of paths. Nothing but blanks means that no columns were chosen. */
export function chooseColumns(columns: string | string[]): ChosenColumn[] | undefined {
  const names = (typeof columns === 'string' ? splitList(columns) : columns).map((name) => name.trim());
  // A blank cell amid a range keeps its column, so that the values stay under their headings.
  while (names.length > 0 && names[names.length - 1] === '') names.pop();
  const listed = typeof columns === 'string' ? names.filter(Boolean) : names;
  return listed.length > 0 ? listed.map((name) => ({ name, path: pathOf(name) })) : undefined;
}
