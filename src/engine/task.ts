import { mayStandIn } from '../cache/freshness.js';
import { type HeaderMap, headerValue, mergeHeaders } from '../http/headers.js';
import type { Hop } from '../http/redirect.js';
import type { Reply } from '../http/reply.js';
import { secretsOf } from '../http/secrets.js';
import { isHome } from '../http/url.js';
import { now } from '../platform/clock.js';
import type { Request } from '../request/prepare.js';
import type { Failure } from '../retry/failure.js';
import type { FetchResponse, RetryEvent } from '../types/results.js';

const PATIENCE_WITH_A_STALE_COPY_MS = 5000;
const HEADERS_STAY_FRESH_MS = 1000;

export type Ending =
  | { reply: Reply; source: FetchResponse['source'] }
  | { failure: Failure }
  /** A function of the caller's threw. */
  | { thrown: unknown }
  /** The batch holds the same cacheable request twice. */
  | { sameAs: Task };

/** A request on its way through the engine. */
export class Task {
  hop: Hop;
  /** The caller's headers, as last read. */
  headers: HeaderMap = {};
  attempts = 0;
  readonly history: RetryEvent[] = [];
  lastFailure: Failure | undefined;
  maybeApplied = false;
  notBefore = 0;
  /** The most requests that it may share a `fetchAll` with, itself included. */
  company = Infinity;
  /** The next send follows a redirect, and is part of the attempt that met it. */
  isMidAttempt = false;
  /** Its last send was in a `fetchAll` that threw, and has not been counted as an attempt. */
  wasLost = false;
  /** An expired copy: something to revalidate, and perhaps to fall back on. */
  copy: Reply | undefined;
  ending: Ending | undefined;
  private mayHaveActed = false;
  private headersReadAt = -Infinity;
  private patienceEnds: number | undefined;

  constructor(
    readonly request: Request,
    private readonly insistsOnFirstAttempt = false,
  ) {
    this.hop = request.first;
  }

  get origin(): string {
    return this.request.first.url.origin;
  }

  /** Whether its next send goes out even past the deadline. */
  get ignoresDeadline(): boolean {
    return this.insistsOnFirstAttempt && this.history.length === 0;
  }

  get isAtHome(): boolean {
    return isHome(this.hop.url.origin, this.origin);
  }

  /** Whether the current hop is a write that may do harm if it is applied twice. */
  get isUnsafe(): boolean {
    return this.request.isUnsafe && this.hop.method === this.request.first.method;
  }

  get hasIdempotencyKey(): boolean {
    return this.isAtHome && Boolean(headerValue(this.headers, 'idempotency-key'));
  }

  get isSafeToRepeat(): boolean {
    return !this.isUnsafe || this.request.options.idempotent === true || this.hasIdempotencyKey;
  }

  secrets(): string[] {
    return secretsOf(this.request.first, this.headers);
  }

  /** Asks the caller for headers, unless that has just been done for the same attempt. */
  readHeaders(): void {
    if (now() - this.headersReadAt < HEADERS_STAY_FRESH_MS) return;
    // A function may make up a new Idempotency-Key each time, and only the first one makes a repeat safe.
    const firstKey = Object.entries(this.headers).filter(([name]) => /^idempotency-key$/i.test(name));
    this.headers = mergeHeaders(this.request.headers(), Object.fromEntries(firstKey));
    this.headersReadAt = now();
  }

  expireHeaders(): void {
    this.headersReadAt = -Infinity;
  }

  staleCopy(): Reply | undefined {
    const { cache } = this.request;
    return this.copy && cache && mayStandIn(this.copy, cache, now()) ? this.copy : undefined;
  }

  /** With a stale copy at hand, patience runs from the first send or wait. */
  startPatience(): void {
    if (this.staleCopy()) this.patienceEnds ??= now() + PATIENCE_WITH_A_STALE_COPY_MS;
  }

  /** The time before which a wait must end. */
  waitLimit(): number {
    this.startPatience();
    return Math.min(this.request.deadline, this.patienceEnds ?? Infinity);
  }

  /** Notes how the current attempt failed. */
  record(failure: Failure): RetryEvent {
    const event: RetryEvent = { origin: this.origin, attempt: this.attempts, kind: failure.kind, waitSeconds: 0 };
    if (failure.reply) event.status = failure.reply.status;
    this.history.push(event);
    this.lastFailure = failure;
    this.noteSend(failure.mayHaveActed);
    // What a repeated DELETE cannot find, an earlier one may have removed.
    this.maybeApplied ||= this.mayHaveActed && this.hop.method === 'delete' && [404, 410].includes(event.status ?? 0);
    return event;
  }

  noteSend(mayHaveActed: boolean): void {
    this.mayHaveActed ||= mayHaveActed;
    this.maybeApplied ||= this.isUnsafe && mayHaveActed;
  }

  /** Ends it without sending again. Its own last failure says more than the reason for stopping. */
  abandon(cause: Failure): void {
    if (this.ending) return;
    // Only a request that was never sent may report 0 attempts.
    if (this.wasLost && !this.isMidAttempt) this.attempts++;
    if (this.history.length < this.attempts) this.record(cause);
    const own = this.lastFailure;
    this.ending = { failure: own ? { ...own, retryAt: cause.retryAt ?? own.retryAt } : cause };
  }

  /** Puts it off, or ends it if it cannot wait so long. */
  postpone(until: number, cause: Failure): void {
    if (until < this.waitLimit()) this.notBefore = until;
    else this.abandon(cause);
  }
}
