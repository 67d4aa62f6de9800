import type { UrlParts } from '../../http/url.js';
import { scriptProperties } from '../../platform/properties.js';

const KEY_PROPERTY = /^\s*(?:https:\/\/)?([^\s/]+?)(?::443)?\/?\s+(header|query)\s+(\S+?):?\s*$/i;

export interface Keys {
  headers: Record<string, string>;
  query: Record<string, string>;
}

export function hostOf({ origin }: UrlParts): string {
  return origin.replace(/^\w+:\/\//, '');
}

/** Reads the script properties once, and gives the keys that they hold for a URL: for exactly its host, over HTTPS. */
export function readStoredKeys(): (url: UrlParts) => Keys {
  const stored = Object.entries(scriptProperties().getProperties()).flatMap(([property, value]) => {
    const [, host = '', place = '', name] = KEY_PROPERTY.exec(property) ?? [];
    return name
      ? { origin: `https://${host.toLowerCase()}`, place: place.toLowerCase(), name, value: value.trim() }
      : [];
  });
  return (url) => {
    const keysIn = (place: string): Record<string, string> =>
      Object.fromEntries(
        stored
          .filter((key) => key.origin === url.origin && key.place === place)
          .map(({ name, value }) => [name, value]),
      );
    return { headers: keysIn('header'), query: keysIn('query') };
  };
}
