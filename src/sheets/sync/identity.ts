import { longFingerprint } from '../../data/fingerprint.js';
import { groupBy } from '../../data/values.js';
import { splitUrlOptions } from '../../paging/options.js';
import { sha256 } from '../../platform/bytes.js';
import { prepareLoneRequest } from '../../request/prepare.js';
import { steadyParts, textOfParts } from '../../request/steady-parts.js';
import type { SourceStep } from '../../types/sheets.js';
import { type RowSettings, release2Ids } from '../release-2/sync-ids.js';
import type { Parents } from './source/parents.js';

/** Hashes of what decides a sync's rows. Secrets are left out, so that a new key does not make it another sync. */
export interface SyncIdentity {
  id: string;
  /** For each URL, whatever the others are. A `source` has one. */
  urlIds: string[];
  /** Gives today's id for one that release 2.0.0 stored for this sync or one of its URLs, and any other as it is. */
  currentId(stored: string): string;
}

function formOf({ paging }: RowSettings['options']): unknown {
  return typeof paging === 'object' ? Object.entries(paging).sort() : String(paging);
}

function textOfParents({ url, options, map }: Parents): string {
  return JSON.stringify([requestTexts({ urls: [url], options }), formOf(options), options.items, String(map)]);
}

function requestTexts({ urls, options }: Pick<RowSettings, 'urls' | 'options'>): string[] {
  const texts = urls.map((url) => {
    const request = textOfParts(steadyParts(prepareLoneRequest(url, [], options)).parts);
    return [request, ...Object.entries(splitUrlOptions(url).options).sort()].join(' ');
  });
  const alike = groupBy(texts, (text) => text);
  // URLs that differ only in their keys are several accounts, and each needs a `since` mark of its own.
  return texts.map((text, index) => (alike.get(text)?.length === 1 ? text : `${text} ${urls[index]}`));
}

export function identityOf(settings: RowSettings & { parents?: Parents; source?: SourceStep }): SyncIdentity {
  const { options, columns, mode, since, map, parents, source } = settings;
  const { items, maxPages, format, charset, headerRow } = options;
  // Release 2.0.0 had none of these, so a sync with one is none of its own.
  const additions = [since?.template, since?.endParam, parents && textOfParents(parents), source && String(source)];
  const isOfRelease2 = !additions.some(Boolean);
  const chosen = columns?.map(({ name, text, type }) => [name, text, type]);
  const shared = JSON.stringify([
    formOf(options),
    items,
    maxPages,
    format,
    charset,
    headerRow,
    chosen,
    mode,
    since?.param,
    since?.from,
    ...(isOfRelease2 ? [] : additions),
  ]);
  const texts = (source ? [''] : requestTexts(settings)).map((text) => `${shared} ${map} ${text}`);
  const id = sha256(JSON.stringify(texts));
  const urlIds = texts.map(longFingerprint);
  let former: ReturnType<typeof release2Ids> | undefined;
  const currentId = (stored: string): string => {
    if (!isOfRelease2 || stored === '' || stored === id || urlIds.includes(stored)) return stored;
    former ??= release2Ids(settings);
    return former.jobIds.includes(stored) ? id : (urlIds[former.urlIds.indexOf(stored)] ?? stored);
  };
  return { id, urlIds, currentId };
}
