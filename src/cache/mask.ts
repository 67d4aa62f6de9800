// A response may echo the request's key, in a paging link for one. It is stored with a numbered gap in its place.
// Whoever can compute the cache key holds the same secrets, and fills the gaps again.

const SHORTEST_MASKED = 6;

export function echoesSecret(text: string, secrets: string[]): boolean {
  return secrets.some((secret) => secret.length >= SHORTEST_MASKED && text.includes(secret));
}

/** `marker` must be text that the response cannot hold. */
export function mask(text: string, secrets: string[], marker: string): string {
  const longestFirst = secrets.filter(({ length }) => length >= SHORTEST_MASKED).sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return text;
  const anySecret = new RegExp(longestFirst.map((secret) => secret.replace(/[^\w\s]/g, '\\$&')).join('|'), 'g');
  return text.replace(anySecret, (secret) => `<${marker}:${secrets.indexOf(secret)}>`);
}

/** Throws if a gap cannot be filled. */
export function unmask(text: string, secrets: () => string[], marker: string): string {
  return text.replace(new RegExp(`<${marker}:(\\d+)>`, 'g'), (_, index: string) => {
    const secret = secrets()[Number(index)];
    if (secret === undefined) throw new Error('The copy was stored for another request.');
    return secret;
  });
}
