import { isCredentialName } from '../../http/secrets.js';
import { encodeComponent, type UrlParts } from '../../http/url.js';
import type { Cell } from '../../types/sheets.js';

const KEY_PROPERTY = /^\s*(?:https:\/\/)?([^\s/]+?)(?::443)?\/?\s+(header|query)\s+([\w.$[\]-]+):?\s*$/i;
// A shorter one, such as "demo", may well be part of the data.
const SHORTEST_HIDDEN_KEY = 8;

export interface Keys {
  headers: Record<string, string>;
  query: Record<string, string>;
}

export function hostOf({ origin }: UrlParts): string {
  return origin.replace(/^\w+:\/\//, '');
}

/** The keys in the script properties. */
export class StoredKeys {
  /** The keys that have been handed out, as an API might echo them. */
  readonly used = new Set<string>();

  constructor(private readonly properties: Record<string, string>) {}

  /** Those for exactly the URL's host, over HTTPS. */
  for(url: UrlParts): Keys {
    const keys: Keys = { headers: {}, query: {} };
    for (const [property, stored] of Object.entries(this.properties)) {
      const [, host = '', place = '', name] = KEY_PROPERTY.exec(property) ?? [];
      if (!name || `https://${host.toLowerCase()}` !== url.origin) continue;
      const value = stored.trim();
      if (/[\r\n]/.test(value)) throw new Error(`The script property "${property}" must hold one line of text.`);
      keys[/query/i.test(place) ? 'query' : 'headers'][name] = value;
      const key = value.replace(/^[a-z]+ +/i, '');
      if (isCredentialName(name) && key.length >= SHORTEST_HIDDEN_KEY) this.used.add(key).add(encodeComponent(key));
    }
    return keys;
  }

  /** Viewers can read cells, and many APIs echo the key in their paging links. */
  hide(cell: Cell): Cell {
    if (typeof cell !== 'string') return cell;
    return [...this.used].reduce((text, key) => text.split(key).join('[hidden]'), cell);
  }
}
