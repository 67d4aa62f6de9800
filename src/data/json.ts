const MAY_NOT_FIT_A_DOUBLE = /(?:^|[:,[])\s*-?(?:\d{16}|\d[\d.]*[eE]\+?\d{3})/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function quoteIfInexact(token: string): string {
  if (token.startsWith('"')) return token;
  const fits = /^-?\d+(\.0+)?$/.test(token) ? Number.isSafeInteger(Number(token)) : Number.isFinite(Number(token));
  return fits ? token : `"${token}"`;
}

/** `JSON.parse` that skips a byte order mark and gives integers beyond 2^53 as strings. */
export function parseJson(text: string): unknown {
  const json = text.replace(/^\uFEFF/, '');
  // Parsed first in any case, so that only valid JSON is ever rewritten.
  const value: unknown = JSON.parse(json);
  return MAY_NOT_FIT_A_DOUBLE.test(json) ? JSON.parse(json.replace(STRING_OR_NUMBER, quoteIfInexact)) : value;
}

/** Gives `undefined`, which JSON cannot hold, for anything but JSON. */
export function tryParseJson(text: string | null | undefined): unknown {
  try {
    return text ? parseJson(text) : undefined;
  } catch {
    return undefined;
  }
}
