import { parseDate } from '../http/dates.js';
import type { Reply } from '../http/reply.js';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|[smhd])/g;

/** A number that is not negative, from a header's text or a body's field. */
export function readNumber(value: unknown): number | undefined {
  if (typeof value === 'number') return value >= 0 ? value : undefined;
  return typeof value === 'string' && /^\s*\d+(\.\d+)?\s*$/.test(value) ? Number(value) : undefined;
}

export function secondsAsMs(value: unknown): number | undefined {
  const seconds = readNumber(value);
  return seconds === undefined ? undefined : seconds * 1000;
}

/** Reads "12.5s", "1m30s" or "20ms". */
export function durationAsMs(value: unknown): number | undefined {
  if (typeof value !== 'string' || value === '') return undefined;
  let total = 0;
  const rest = value.replace(DURATION_PART, (_, amount: string, unit: string) => {
    total += Number(amount) * (UNIT_MS[unit] as number);
    return '';
  });
  return rest.trim() === '' ? total : undefined;
}

/** The time until a moment on the server's clock, which ours may not agree with. */
export function msUntil(moment: number | undefined, reply: Reply): number | undefined {
  if (moment === undefined) return undefined;
  return moment - (parseDate(reply.header('date') ?? '', reply.receivedAt) ?? reply.receivedAt);
}
