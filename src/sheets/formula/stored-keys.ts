import type { UrlParts } from '../../http/url.js';
import { scriptProperties } from '../../platform/properties.js';

const KEY_PROPERTY = /^\s*(?:https:\/\/)?([^\s/]+?)(?::443)?\/?\s+(header|query)\s+([\w.$[\]-]+):?\s*$/i;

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
    return name ? { property, origin: `https://${host.toLowerCase()}`, place, name, value: value.trim() } : [];
  });
  return (url) => {
    const keys: Keys = { headers: {}, query: {} };
    for (const { property, place, name, value } of stored.filter(({ origin }) => origin === url.origin)) {
      if (/[\r\n]/.test(value)) throw new Error(`The script property "${property}" must hold one line of text.`);
      keys[/query/i.test(place) ? 'query' : 'headers'][name] = value;
    }
    return keys;
  };
}
