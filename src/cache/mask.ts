import { fingerprint } from '../data/fingerprint.js';
import { encodeComponent } from '../http/url.js';

// A response may echo the request's key, in a paging link for one. It is stored with a named gap in its place.
// Whoever can compute the cache key holds the same secrets, and fills the gaps again.

const SHORTEST_MASKED = 6;

/** The UTF-8 bytes of a text, one character each, which is how bodies are searched. */
function asBytes(text: string): string {
  return encodeComponent(text).replace(/%(..)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function maskable(secrets: string[]): string[] {
  return secrets.filter(({ length }) => length >= SHORTEST_MASKED).flatMap((secret) => [secret, asBytes(secret)]);
}

/** `marker` must be text that the response cannot hold. */
export function masker(secrets: string[], marker: string): (text: string) => string {
  const longestFirst = maskable(secrets).sort((a, b) => b.length - a.length);
  const anySecret = new RegExp(
    longestFirst.map((secret) => secret.replace(/[^\w\s]/g, '\\$&')).join('|') || '(?!)',
    'g',
  );
  return (text) => text.replace(anySecret, (secret) => `<${marker}:${fingerprint(secret)}>`);
}

/** The function that it gives throws if a gap cannot be filled. Most copies have none, so secrets are read late. */
export function unmasker(secrets: () => string[], marker: string): (text: string) => string {
  let byName: Map<string, string> | undefined;
  return (text) =>
    text.replace(new RegExp(`<${marker}:(\\w+)>`, 'g'), (_, name: string) => {
      byName ??= new Map(maskable(secrets()).map((secret) => [fingerprint(secret), secret]));
      const secret = byName.get(name);
      if (secret === undefined) throw new Error('The copy was stored for another request.');
      return secret;
    });
}
