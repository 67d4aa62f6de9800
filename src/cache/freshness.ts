import { fingerprint } from '../data/fingerprint.js';
import type { HeaderMap } from '../http/headers.js';
import { Reply } from '../http/reply.js';
import type { CacheSettings } from '../request/layers.js';
import type { Label } from './entry.js';

/** Cells whose `refresh` values disagree would otherwise refetch in turn without end. */
const REFRESH_GRACE_MS = 10_000;

export function refreshMark({ refresh }: CacheSettings): string | undefined {
  if (refresh === undefined) return undefined;
  return fingerprint(typeof refresh === 'object' ? JSON.stringify(refresh) : `${typeof refresh} ${String(refresh)}`);
}

/** A copy that arrived after the call began is as good as the call's own, whatever its lifetime. */
export function isFresh(label: Label, settings: CacheSettings, now: number, calledAt: number): boolean {
  if (label.fetchedAt > calledAt) return true;
  const age = now - label.fetchedAt;
  const mark = refreshMark(settings);
  const wantsRefresh = mark !== undefined && mark !== label.refresh && age >= REFRESH_GRACE_MS;
  return age < settings.ttlSeconds * 1000 && !wantsRefresh;
}

export function mayStandIn(copy: Reply, { ttlSeconds, staleIfErrorSeconds = 0 }: CacheSettings, now: number): boolean {
  return staleIfErrorSeconds > 0 && now - copy.receivedAt < (ttlSeconds + staleIfErrorSeconds) * 1000;
}

/** The headers that ask the server whether a copy still holds. */
export function validators(copy: Reply): HeaderMap {
  const tag = copy.header('etag');
  const modified = copy.header('last-modified');
  return { ...(tag && { 'If-None-Match': tag }), ...(modified && { 'If-Modified-Since': modified }) };
}

/** The copy, fresh again, with the headers of the 304 that confirmed it. Those that describe the body stay. */
export function revalidate(copy: Reply, notModified: Reply): Reply {
  const isUpdated = (name: string): boolean => !/^content-/i.test(name) && notModified.header(name) !== undefined;
  const headers = Object.fromEntries([
    ...Object.entries(copy.headers).filter(([name]) => !isUpdated(name)),
    ...Object.entries(notModified.headers).filter(([name]) => isUpdated(name)),
  ]);
  return new Reply(copy.status, headers, copy.body, notModified.receivedAt);
}
