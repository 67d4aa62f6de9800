export type HeaderMap = Record<string, string>;

export function headerValue(headers: HeaderMap, lowerCaseName: string): string | undefined {
  const name = Object.keys(headers).find((candidate) => candidate.toLowerCase() === lowerCaseName);
  return name === undefined ? undefined : headers[name];
}

/** Later maps win, whatever the letter case of the names. */
export function mergeHeaders(...maps: HeaderMap[]): HeaderMap {
  const entries = maps.flatMap((map) => Object.entries(map));
  return Object.fromEntries(new Map(entries.map((entry) => [entry[0].toLowerCase(), entry])).values());
}

export function withoutHeaders(headers: HeaderMap, names: RegExp): HeaderMap {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name)));
}

/** The same headers give the same lines, in any order or letter case. */
export function headerLines(headers: HeaderMap): string[] {
  return Object.entries(headers)
    .map(([name, value]) => `${name.toLowerCase()}: ${value}`)
    .sort();
}
