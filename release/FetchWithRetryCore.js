// gas-fetch-with-retry 3.0.0. @generated from TypeScript: do not edit. The licences are at the end.

/**
 * Fetches a URL like UrlFetchApp.fetch, and retries rate limits, outages and network errors within the time limit.
 * A write is repeated only when that is safe. Throws a FetchError when it finally fails.
 *
 * @param {string} url The URL.
 * @param {Object} [options] Any UrlFetchApp parameter, and query, json, auth, cache, deadlineSeconds and more. auth is
 *     'stored', { tokenUrl, clientId, clientSecret }, { serviceAccount, scope }, { user, password } or an OAuth2 service.
 * @param {number} [maxAttempts] The most times that the request is sent. Default 5.
 * @return {Object} An HTTPResponse that also has json(), header(name), attempts, fetchedAt and source.
 */
function fetchWithRetry(url, options, maxAttempts) { return FetchWithRetryCore_().fetchWithRetry(url, options, maxAttempts); }

/**
 * Fetches many URLs side by side, as fast as the API allows. Only what failed is sent again, and one failure does not
 * cost the others their results.
 *
 * @param {Array<string|Object>} requests URLs, or objects with a url and options of their own.
 * @param {Object} [options] Options for all requests, as for fetchWithRetry, and concurrency.
 * @return {Array<Object>} For each request, in order, { ok: true, response } or { ok: false, error }.
 */
function fetchAllWithRetry(requests, options) { return FetchWithRetryCore_().fetchAllWithRetry(requests, options); }

function FetchWithRetryCore_() {
if (FetchWithRetryCore_.functions) return FetchWithRetryCore_.functions;
var bundle = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // <stdin>
  var stdin_exports = {};
  __export(stdin_exports, {
    fetchAllWithRetry: () => fetchAllWithRetry,
    fetchWithRetry: () => fetchWithRetry
  });

  // src/data/values.ts
  function tagOf(value) {
    return Object.prototype.toString.call(value).slice(8, -1);
  }
  function isDictionary(value) {
    return tagOf(value) === "Object";
  }
  function isDate(value) {
    return tagOf(value) === "Date";
  }
  function isMissing(value) {
    return value === null || value === void 0;
  }
  function hasMethods(value, ...names) {
    return !isMissing(value) && names.every((name) => typeof value[name] === "function");
  }
  function describeValue(value) {
    if (isMissing(value) || typeof value === "number" || typeof value === "boolean") return String(value);
    if (typeof value === "string") return value === "" ? "empty text" : "text";
    const tag = tagOf(value);
    return `${/^[AEIOU]/.test(tag) ? "an" : "a"} ${tag.toLowerCase()}`;
  }
  function shorten(text3, length) {
    return text3.length > length ? `${text3.slice(0, length).replace(/[\ud800-\udbff]$/, "")}\u2026` : text3;
  }
  function groupBy(items, keyOf2) {
    const groups = /* @__PURE__ */ new Map();
    for (const item of items) {
      const key = keyOf2(item);
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
    return groups;
  }
  function getOrCreate(map, key, create) {
    if (!map.has(key)) map.set(key, create());
    return map.get(key);
  }

  // src/platform/cache-store.ts
  var LONGEST_CACHE_SECONDS = 21600;
  var KEYS_PER_READ = 1e3;
  var CHARACTERS_PER_WRITE = 1e6;
  var CacheStore = class {
    /** Without a cache of the caller's, the script cache is used. */
    constructor(cache2) {
      this.cache = cache2;
    }
    read(keys) {
      const found = {};
      for (let from = 0; from < keys.length; from += KEYS_PER_READ) {
        this.attempt((cache2) => Object.assign(found, cache2.getAll(keys.slice(from, from + KEYS_PER_READ))));
      }
      return found;
    }
    /** Returns whether the cache took everything without complaint. */
    write(entries, seconds3) {
      const lifetime2 = Math.min(Math.max(Math.ceil(seconds3), 1), LONGEST_CACHE_SECONDS);
      return inGroups(entries).every((group) => this.attempt((cache2) => cache2.putAll(group, lifetime2)));
    }
    attempt(operation) {
      var _a;
      try {
        (_a = this.cache) != null ? _a : this.cache = CacheService.getScriptCache();
        operation(this.cache);
        return true;
      } catch {
        return false;
      }
    }
  };
  function inGroups(entries) {
    const groups = [];
    let group = {};
    let room = 0;
    for (const [key, value] of Object.entries(entries)) {
      if (value.length >= room) {
        group = {};
        groups.push(group);
        room = CHARACTERS_PER_WRITE;
      }
      group[key] = value;
      room -= value.length;
    }
    return groups;
  }

  // src/platform/clock.ts
  var LONGEST_SLEEP_MS = 3e5;
  function now() {
    return Date.now();
  }
  function sleepUntil(time) {
    for (let left = time - now(); left > 0; left = time - now()) {
      Utilities.sleep(Math.min(Math.ceil(left), LONGEST_SLEEP_MS));
    }
  }
  function random() {
    return Math.random();
  }
  function randomId() {
    return random().toString(36).slice(2, 12);
  }

  // src/http/dates.ts
  var MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
  var DAY_FIRST = /^[a-z]+, (\d\d?)[ -]([a-z]{3})[ -](\d{4}|\d\d) (\d\d):(\d\d):(\d\d) (?:GMT|UTC|\+0000)$/i;
  var ASCTIME = /^([a-z]{3}) ([a-z]{3}) +(\d\d?) (\S+) (\d{4})$/i;
  var ISO_WITH_ZONE = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)$/i;
  function parseDate(header2, now2) {
    const text3 = header2.trim();
    const time = ISO_WITH_ZONE.test(text3) ? Date.parse(text3) : parseHttpDate(text3, now2);
    return Number.isNaN(time) ? void 0 : time;
  }
  function parseHttpDate(text3, now2) {
    var _a;
    const [, day, monthName = "", year = "", ...clock] = (_a = DAY_FIRST.exec(text3.replace(ASCTIME, "$1, $3 $2 $5 $4 GMT"))) != null ? _a : [];
    const month = MONTHS.indexOf(monthName.toLowerCase());
    if (month < 0) return Number.NaN;
    const latest = new Date(now2).getUTCFullYear() + 50;
    const fullYear = year.length === 2 ? latest - (latest - Number(year)) % 100 : Number(year);
    const [hours = 0, minutes = 0, seconds3 = 0] = clock.map(Number);
    const exists = new Date(Date.UTC(fullYear, month, Number(day))).getUTCMonth() === month;
    if (!exists || hours > 23 || minutes > 59 || seconds3 > 60) return Number.NaN;
    return Date.UTC(fullYear, month, Number(day), hours, minutes, seconds3);
  }

  // src/retry/durations.ts
  var UNIT_MS = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5 };
  var DURATION_PART = /(\d+(?:\.\d+)?)(ms|[smhd])/g;
  var LONGEST_DURATION_TEXT = 64;
  var EPOCH_SECONDS_FROM = 1e9;
  var EPOCH_MS_FROM = 1e12;
  function readNumber(value) {
    if (typeof value === "number") return value >= 0 ? value : void 0;
    return typeof value === "string" && /^\s*\d+(\.\d+)?\s*$/.test(value) ? Number(value) : void 0;
  }
  function secondsAsMs(value) {
    const seconds3 = readNumber(value);
    return seconds3 === void 0 ? void 0 : seconds3 * 1e3;
  }
  function durationAsMs(value) {
    if (typeof value !== "string" || value === "" || value.length > LONGEST_DURATION_TEXT) return void 0;
    let total = 0;
    const rest = value.replace(DURATION_PART, (_, amount, unit) => {
      total += Number(amount) * UNIT_MS[unit];
      return "";
    });
    return rest.trim() === "" ? total : void 0;
  }
  function msUntil(moment, reply) {
    if (moment === void 0) return void 0;
    return moment - reply.serverTime();
  }
  function readMoment(text3, reply) {
    const number = readNumber(text3);
    if (number === void 0) return parseDate(text3, reply.receivedAt);
    if (number < EPOCH_SECONDS_FROM) return void 0;
    return number >= EPOCH_MS_FROM ? number : number * 1e3;
  }

  // src/retry/allowance.ts
  function readReset(text3, reply) {
    var _a;
    if (text3 === void 0) return void 0;
    const wait = msUntil(readMoment(text3, reply), reply);
    if (wait === void 0) return (_a = secondsAsMs(text3)) != null ? _a : durationAsMs(text3);
    return wait < 0 ? void 0 : wait + 1e3;
  }
  function fromHeaderFamily(name, value, reply) {
    var _a, _b, _c;
    const remaining = readNumber(value);
    const sibling = (word) => reply.header(name.replace("remaining", word));
    const limit = readNumber(sibling("limit"));
    if (remaining === void 0 || limit === 0 && reply.status < 400) return [];
    const resetMs = (_c = (_b = (_a = secondsAsMs(sibling("reset-after"))) != null ? _a : readReset(sibling("reset"), reply)) != null ? _b : readNumber(sibling("interval-milliseconds"))) != null ? _c : (
      // Zendesk pairs X-Rate-Limit-Remaining with a reset of another spelling.
      name === "x-rate-limit-remaining" ? readReset(reply.header("ratelimit-reset"), reply) : void 0
    );
    return [{ name: `${name} ${limit != null ? limit : ""}`, remaining, resetMs }];
  }
  function fromParameters(name, value, reply) {
    const unquoted = value.replace(/"[^"]*"/g, "");
    return (/\bremaining=/.test(unquoted) ? [unquoted] : unquoted.split(",")).flatMap((limit, index) => {
      var _a, _b;
      const remaining = readNumber((_a = /(?:^|[;,\s])(?:r|remaining)=([^;,]*)/.exec(limit)) == null ? void 0 : _a[1]);
      const reset = (_b = /(?:^|[;,\s])(?:t|resets?)=([^;,]*)/.exec(limit)) == null ? void 0 : _b[1];
      return remaining === void 0 ? [] : [{ name: `${name} ${index}`, remaining, resetMs: readReset(reset, reply) }];
    });
  }
  function fromUsedOfTotal(name, value) {
    const [used, total] = value.split("/").map(readNumber);
    if (used === void 0 || total === void 0) return [];
    return [{ name, remaining: Math.max(total - used, 0), resetMs: void 0 }];
  }
  function readAllowances(reply) {
    return [...reply.fields].flatMap(([name, value]) => {
      if (/rate-?limit.*remaining/.test(name)) return fromHeaderFamily(name, value, reply);
      if (/^ratelimit$|^zendesk-ratelimit-/.test(name)) return fromParameters(name, value, reply);
      return name === "x-shopify-shop-api-call-limit" ? fromUsedOfTotal(name, value) : [];
    });
  }
  function usedUpAllowances(reply) {
    return readAllowances(reply).filter(({ remaining }) => remaining < 1);
  }
  function uncountedResetMs(reply) {
    if (readAllowances(reply).length > 0) return void 0;
    const waits = [...reply.fields].flatMap(
      ([name, value]) => /rate-?limit.*reset/.test(name) ? readReset(value, reply) || [] : []
    );
    return waits.length > 0 ? Math.min(...waits) : void 0;
  }

  // src/retry/failure.ts
  var LONGEST_THROTTLE_MS = 1e4;
  function permanent(kind, reason, facts = {}) {
    return { kind, reason, retryable: false, resend: "none", mayHaveActed: false, ...facts };
  }
  function noTimeLeft() {
    return permanent("deadline", "no-time", { retryable: true });
  }
  function pausedUntil(retryAt) {
    return permanent("rate-limit", "paused", { retryable: true, retryAt });
  }
  function metByAnother({ kind, reason, retryable, retryAt, ends }) {
    return permanent(kind, reason, { retryable, retryAt, ends, detail: "An earlier request met this." });
  }
  function isRefusal({ reason, retryAt = Infinity, reply }) {
    var _a;
    return reason === "refused" || reason === "check-retry" && retryAt - ((_a = reply == null ? void 0 : reply.receivedAt) != null ? _a : 0) <= LONGEST_THROTTLE_MS;
  }
  function isGoogleThrottle({ reason }) {
    return reason === "short-time-limit" || reason === "bandwidth-limit";
  }
  function isOverload(failure) {
    const { kind, reason, retryable, reply } = failure;
    if (isRefusal(failure) || reason === "outage") return true;
    const isServerError = reason === "status" && reply !== void 0 && (reply.status >= 500 || reply.status === 408);
    return retryable && (isServerError || kind === "network" || reason === "web-page");
  }
  function allowsStaleAnswer({ retryable, reason }) {
    return retryable || ["reported-error", "not-ready", "unreadable"].includes(reason);
  }

  // src/data/json.ts
  var MAY_NOT_FIT_A_DOUBLE = /(?:^|[:,[])\s*-?(?:\d{16}|\d[\d.]*[eE]\+?\d{3})/;
  var QUOTE_ESCAPE_OR_NUMBER = /"|\\.|-?\d[\d.eE+-]*/g;
  function fitsDouble(number) {
    return /^-?\d+(\.0+)?$/.test(number) ? Number.isSafeInteger(Number(number)) : Number.isFinite(Number(number));
  }
  function quoteInexactNumbers(json) {
    const parts = [];
    let isInString = false;
    let copied = 0;
    for (const { 0: token, index = 0 } of json.matchAll(QUOTE_ESCAPE_OR_NUMBER)) {
      if (token === '"') isInString = !isInString;
      if (token === '"' || isInString || fitsDouble(token)) continue;
      parts.push(json.slice(copied, index), `"${token}"`);
      copied = index + token.length;
    }
    return parts.join("") + json.slice(copied);
  }
  function parseJson(text3) {
    const json = text3.replace(/^\uFEFF/, "");
    const value = JSON.parse(json);
    return MAY_NOT_FIT_A_DOUBLE.test(json) ? JSON.parse(quoteInexactNumbers(json)) : value;
  }
  function tryParseJson(text3) {
    try {
      return text3 ? parseJson(text3) : void 0;
    } catch {
      return void 0;
    }
  }

  // src/retry/vendors.ts
  var META_THROTTLE_CODE = /^(4|17|32|613|800(0\d|1[0-4]))$/;
  function valuesIn(root, keys) {
    return keys.reduce(
      (values, key) => values.flatMap((value) => {
        var _a;
        return isDictionary(value) ? (_a = value[key]) != null ? _a : [] : [];
      }),
      [root].flat()
    );
  }
  var valuesAt = (reply, path) => valuesIn(reply.json(), path.split("."));
  var says = (reply, path, words) => valuesAt(reply, path).some((value) => typeof value !== "object" && words.test(String(value)));
  var isSalesforceLimit = (reply) => says(reply, "errorCode", /^REQUEST_LIMIT_EXCEEDED$/);
  function isMetaThrottle(reply) {
    const isOtherApi = says(reply, "error.message", /./) && !says(reply, "error.message", /limit|too many/i) && !says(reply, "error.type", /^OAuthException$/);
    return says(reply, "error.is_transient", /^true$/) || says(reply, "error.code", META_THROTTLE_CODE) && !isOtherApi;
  }
  function metaWaitMs(reply) {
    const usage = tryParseJson(reply.header("x-business-use-case-usage"));
    const minutes = valuesIn(Object.values(usage != null ? usage : {}).flat(), ["estimated_time_to_regain_access"]);
    return Math.max(0, ...minutes.map((value) => {
      var _a;
      return (_a = readNumber(value)) != null ? _a : 0;
    })) * 6e4;
  }
  function shopifyWaitMs(reply) {
    const cost = (path) => {
      var _a;
      return (_a = readNumber(valuesAt(reply, `extensions.cost.${path}`)[0])) != null ? _a : Number.NaN;
    };
    const missingPoints = cost("requestedQueryCost") - cost("throttleStatus.currentlyAvailable");
    const seconds3 = missingPoints / cost("throttleStatus.restoreRate");
    return Number.isFinite(seconds3) ? seconds3 * 1e3 : void 0;
  }
  var VENDORS = {
    Airtable: {
      origins: ["https://api.airtable.com"],
      rateLimit: { requests: 5, perSeconds: 1 },
      documentedWaitMs: ({ status: status2 }) => status2 === 429 ? 3e4 : void 0
    },
    // It has several envelopes for this.
    "Airtable billing": {
      isSpent: (reply) => {
        var _a;
        return reply.status === 429 && JSON.stringify((_a = reply.json()) != null ? _a : "").includes("PUBLIC_API_BILLING_LIMIT_EXCEEDED");
      }
    },
    Anthropic: { isSpent: (reply) => says(reply, "error.details.error_code", /^enforced_spend_limit_reached$/) },
    Discord: { namedWaitMs: (reply) => secondsAsMs(valuesAt(reply, "retry_after")[0]) },
    GitHub: {
      isRateLimit: (reply) => says(reply, "message", /rate limit exceeded|secondary rate limit/i),
      documentedWaitMs: (reply) => says(reply, "message", /secondary rate limit/i) ? 6e4 : void 0
    },
    Google: {
      isSpent: (reply) => says(reply, "error.errors.reason", /^(dailyLimit|quota)Exceeded$/) || says(reply, "error.details.violations.quotaId", /PerDay/),
      isRateLimit: (reply) => says(reply, "error.errors.reason", /^(userR|r)ateLimitExceeded$/),
      namedWaitMs: (reply) => durationAsMs(valuesAt(reply, "error.details.retryDelay")[0])
    },
    HubSpot: { isSpent: (reply) => says(reply, "policyName", /^DAILY$/) },
    Meta: { isRateLimit: isMetaThrottle, namedWaitMs: metaWaitMs },
    MusicBrainz: { origins: ["https://musicbrainz.org"], rateLimit: { requests: 1, perSeconds: 1 } },
    Nominatim: { origins: ["https://nominatim.openstreetmap.org"], rateLimit: { requests: 1, perSeconds: 1 } },
    OpenAI: { isSpent: (reply) => ["error.code", "error.type"].some((at) => says(reply, at, /^insufficient_quota$/)) },
    Salesforce: {
      isSpent: (reply) => isSalesforceLimit(reply) && !says(reply, "message", /concurrent/i),
      isRateLimit: (reply) => isSalesforceLimit(reply) && says(reply, "message", /concurrent/i)
    },
    "SEC EDGAR": { origins: ["https://data.sec.gov", "https://www.sec.gov"], rateLimit: { requests: 10, perSeconds: 1 } },
    Shopify: { namedWaitMs: shopifyWaitMs },
    Telegram: { namedWaitMs: (reply) => secondsAsMs(valuesAt(reply, "parameters.retry_after")[0]) }
  };
  function vendorsAt(origin) {
    return Object.values(VENDORS).filter(({ origins }) => {
      var _a;
      return (_a = origins == null ? void 0 : origins.includes(origin)) != null ? _a : true;
    });
  }

  // src/retry/hints.ts
  var LONGEST_HINT_MS = 1e14;
  function retryAfterMs(name, reply) {
    var _a, _b, _c;
    const header2 = ((_a = reply.header(name)) != null ? _a : "").replace(/^([\d.]+),.*/, "$1");
    return (_c = (_b = msUntil(readMoment(header2, reply), reply)) != null ? _b : secondsAsMs(header2)) != null ? _c : durationAsMs(header2);
  }
  function hintedRetryAt(reply, origin, checkSeconds) {
    const vendors = vendorsAt(origin);
    const inOrderOfTrust = [
      secondsAsMs(checkSeconds),
      readNumber(reply.header("retry-after-ms")),
      retryAfterMs("retry-after", reply),
      ...[...reply.fields.keys()].filter((name) => name.endsWith("-retry-after")).map((name) => retryAfterMs(name, reply)),
      ...vendors.map(({ namedWaitMs }) => namedWaitMs == null ? void 0 : namedWaitMs(reply)),
      // Reset headers come on every response, so only those of a used-up limit count.
      Math.max(0, ...usedUpAllowances(reply).map(({ resetMs }) => resetMs != null ? resetMs : 0)),
      reply.status === 429 ? uncountedResetMs(reply) : void 0,
      ...vendors.map(({ documentedWaitMs }) => documentedWaitMs == null ? void 0 : documentedWaitMs(reply))
    ];
    const wait = inOrderOfTrust.find((ms) => ms !== void 0 && ms > 0);
    return wait === void 0 ? void 0 : reply.receivedAt + Math.ceil(Math.min(wait, LONGEST_HINT_MS));
  }

  // src/retry/error-signs.ts
  var ERROR_NAME = /^(odata)?(fault|exception|(error|err)(|s|no|messages?|msg|code|description|text|type|info|response))$/;
  var SUCCESS_NAME = /^(is)?(success|ok|succeeded|successful|jobcomplete)$/;
  var FAILURE_NAME = /^((has|is)errors?|timedout|incompleteresults)$/;
  var STATUS_NAME = /^(stat|result|response|type|object|ack|cod|ret|(response)?status|(status|response|result|ret)?code)$/;
  var MESSAGE_NAME = /^((status|ret|result|response)?(message|msg|details?)|note|information|reason|remark)$/;
  var BOOKKEEPING_NAME = /^((request|trace|correlation|log)id|time(stamp)?|took|responsetime|jsonrpc|(api)?version|extensions|path|query|parameters|get|documentation(url)?|termsofuse|retryafter|warnings?|pag(e|ing|ination)|limit)$/;
  var NO_ERROR = /^(|0+|200|none|null|false|n\/a|no ?errors?|(ok|success(ful)?)\.?)$/i;
  var ALL_WELL = /^ok\.?$|(?<!not )\bsuccess/i;
  var FAILING_STATUS = /^(error|err|fail(ed|ure)?|n(ot)?ok|\w+_(denied|error|failed|not_processed)|over_\w+_limit|invalid_request|unauthori[sz]ed|forbidden)$/i;
  var UNREADY_STATUS = /^(false|pending|processing|queued|running|unavailable|maintenance|timeout)$/i;
  var FAILING_MESSAGE = /^NOTOK$|(invalid|missing|expired|wrong|bad) (api.?key|(access )?token|credentials)|api.?key is (invalid|missing|required)|^(unauth\w+ed|forbidden|access denied|internal (server )?error|service unavailable|an error occurred|something went wrong|rate.?limit(ed)?\.?$|throttled)|too many (api )?(requests|calls)|(limit|quota)\b.{0,40}\b(exceeded|reached)|(exceeded|reached|hit|over) .{0,40}(rate.?limit|quota)|(calls|requests) per (second|minute|hour|day)/i;
  var WORD_OF_TROUBLE = /error|fail|invalid|incorrect|expired|exceed|denied|unauth|revoked|timed out|unavailable|maintenance|too many|rate.?limit|throttl|unable|could not|cannot/i;
  var FOUND_NOTHING = /^no (?!access|permission|api|auth)/i;
  function isEmpty(value) {
    if (Array.isArray(value)) return value.length === 0;
    return isMissing(value) || value === "" || typeof value === "object" && Object.keys(value).length === 0;
  }
  function holdsNothing(value, depth = 3) {
    if (!value || isEmpty(value)) return true;
    return depth > 0 && isDictionary(value) && Object.values(value).every((inner) => holdsNothing(inner, depth - 1));
  }
  var lettersIn = (key) => key.toLowerCase().replace(/[^a-z]/g, "");
  var isBookkeeping = (name) => BOOKKEEPING_NAME.test(name);
  function isErrorValue(value) {
    if (isEmpty(value)) return false;
    if (typeof value !== "object") return !NO_ERROR.test(String(value).trim());
    const { code, message } = value;
    if (NO_ERROR.test(String(code || (code === 0 ? 0 : "?")))) return speaksOfTrouble(String(message));
    return Object.values(value).some(
      (field) => !isEmpty(field) && (isDictionary(field) || !NO_ERROR.test(String(field)))
    );
  }
  function speaksOfTrouble(text3) {
    return WORD_OF_TROUBLE.test(text3) && !FOUND_NOTHING.test(text3);
  }
  function isOddCode(text3) {
    return /^-?\d+$/.test(text3) && !/^(0+|20\d*|10*)$/.test(text3);
  }
  function saysAllIsWell(name, value) {
    if (SUCCESS_NAME.test(name)) return value === true;
    const isStatus = typeof value === "string" && (STATUS_NAME.test(name) || MESSAGE_NAME.test(name));
    return isStatus && ALL_WELL.test(value) && !WORD_OF_TROUBLE.test(value);
  }
  function isMessage(name, value) {
    return MESSAGE_NAME.test(name) && !isEmpty(value);
  }
  function explains(name, value) {
    const isText2 = [ERROR_NAME, SUCCESS_NAME, MESSAGE_NAME, /^(title|description)$/].some((names) => names.test(name));
    return isText2 || STATUS_NAME.test(name) && typeof value !== "object";
  }
  function signOfErrorField(value, text3) {
    if (!isErrorValue(value)) return void 0;
    return typeof value === "number" || FOUND_NOTHING.test(text3) ? "status" : "error";
  }
  function signOfMessage(text3) {
    if (FAILING_MESSAGE.test(text3)) return "status";
    return speaksOfTrouble(text3) ? "hint" : void 0;
  }
  function signOfStatus(name, value, text3, hasMessage) {
    if (FAILING_STATUS.test(text3)) return "status";
    if (/^(type|object|result|response)$/.test(name)) return value === false ? "hint" : void 0;
    const mayBeHttpStatus = hasMessage || name !== "code" || typeof value === "number";
    if (mayBeHttpStatus && /^[45]\d\d$/.test(text3)) return "status";
    const isCode = hasMessage || /.code$/.test(name);
    return UNREADY_STATUS.test(text3) || isCode && isOddCode(text3) ? "hint" : void 0;
  }
  function textIn(value) {
    const isText2 = typeof value !== "object" || Array.isArray(value) && typeof value[0] === "string";
    return isText2 ? String(value).slice(0, 1e3) : "";
  }
  function errorSignOf(name, value, hasMessage) {
    const text3 = textIn(value);
    if (ERROR_NAME.test(name)) return signOfErrorField(value, text3);
    if (SUCCESS_NAME.test(name)) return /^(false|0)$/i.test(text3) ? "error" : void 0;
    if (FAILURE_NAME.test(name)) return value === true ? "error" : void 0;
    if (MESSAGE_NAME.test(name)) return signOfMessage(text3);
    const isStatus = STATUS_NAME.test(name) && typeof value !== "object";
    return isStatus ? signOfStatus(name, value, text3, hasMessage) : void 0;
  }

  // src/retry/reported-error.ts
  var DEEPEST_WRAPPER = 3;
  var ENVELOPE_NAME = /^(status|meta|(response)?header|response|message)$/;
  var RECORDS_NAME = /^(data|results?|items|records|rows|value|list)$/;
  var IDENTIFIER_NAME = /^(id|uuid|guid|name|title)$/;
  var VERDICT_NAME = /(valid|verified|exists|allowed|available|deliverable|passed|matched|approved|flagged)$/;
  var RATE_LIMIT = /rate.?limit|too many (api )?(requests|calls|visits)|throttl|over_query_limit|(calls|requests) per (second|minute|hour|day)|call frequency|"\w*(status|code?)":"?429\b/i;
  var isBlankHolder = (value) => typeof value === "object" && holdsNothing(value);
  function signsFor(fields, isEnvelope) {
    const isRecord = fields.some(({ name, value }) => IDENTIFIER_NAME.test(name) && !isMissing(value)) && !fields.some(({ name, value }) => name === "jsonrpc" || RECORDS_NAME.test(name) && typeof value === "object");
    if (!isEnvelope) return isRecord ? [] : ["error"];
    const isWell = fields.some(({ name, value }) => saysAllIsWell(name, value));
    return isRecord || isWell ? ["error"] : ["error", "status", "hint"];
  }
  function reportIn(object, isEnvelope, depth) {
    if (!isDictionary(object)) return void 0;
    const named = Object.entries(object).map(([key, value]) => ({ key, name: lettersIn(key), value }));
    const counted = signsFor(named, isEnvelope);
    const hasMessage = named.some(({ name, value }) => isMessage(name, value));
    const hasListPlace = named.some(({ name, value }) => RECORDS_NAME.test(name) && isBlankHolder(value));
    const fields = named.map(({ key, name, value }) => {
      const found = errorSignOf(name, value, hasMessage);
      const sign = found && counted.includes(found) && (found !== "hint" || hasMessage || hasListPlace) && found;
      const speaksForAll = isEnvelope && (ENVELOPE_NAME.test(name) || name === "body" && "headers" in object);
      const isWrapper = isDictionary(value) && (named.length === 1 || Object.values(value).some(isBlankHolder));
      const inner = !sign && depth > 0 && (speaksForAll || isWrapper) && reportIn(value, speaksForAll, depth - 1);
      return { key, name, value, sign, inner, isTold: Boolean(sign || inner || explains(name, value)) };
    });
    if (!fields.some(({ sign, inner }) => sign || inner)) return void 0;
    const isSure = hasListPlace && hasMessage || fields.some(({ sign, inner }) => inner || sign && sign !== "hint");
    const isNoData = ({ name, value, inner, isTold }) => inner ? inner.isAlone || name === "status" : isTold || holdsNothing(value) && !(value === false && VERDICT_NAME.test(name)) || isBookkeeping(name) || name === "id" && "jsonrpc" in object;
    const told = fields.filter(({ isTold }) => isTold);
    return {
      fields: Object.fromEntries(told.map(({ key, value, inner }) => [key, inner ? inner.fields : value])),
      isAlone: isSure && fields.every(isNoData)
    };
  }
  function reportOf(body) {
    const isListOfOne = Array.isArray(body) && body.length === 1;
    const object = isListOfOne ? body[0] : body;
    if (!isDictionary(object)) return void 0;
    const [key = "", ...others] = Object.keys(object);
    const isNotice = isListOfOne ? /^(error|message)$/.test(key) && typeof object[key] === "object" && !isEmpty(object[key]) : /^(Note|Information)$/.test(key) && /\bAPI\b|premium/.test(String(object[key]));
    if (isNotice && others.length === 0) return { fields: object, isAlone: true };
    return isListOfOne ? void 0 : reportIn(object, true, DEEPEST_WRAPPER);
  }
  function reportedError(body) {
    var _a;
    return (_a = reportOf(body)) == null ? void 0 : _a.fields;
  }
  function holdsOnlyError(body) {
    var _a;
    return ((_a = reportOf(body)) == null ? void 0 : _a.isAlone) === true;
  }
  function isGraphQlError(body) {
    return isDictionary(body) && isDictionary(body.data) && Array.isArray(body.errors) && body.errors.length > 0;
  }
  var speaksOfRateLimit = (error) => RATE_LIMIT.test(JSON.stringify(error));

  // src/retry/classify.ts
  var LARGEST_RESPONSE_BYTES = 50 * 1024 * 1024;
  var SMALLEST_CUT_BYTES = 5e7;
  var LONG_PERIOD = /daily|monthly|(?<![$\u20ac\xa3][\d.,]{1,9} ?)(per|a|\/|this)[ _-]?(day|month)\b|(?<!upgrade[^.!]{0,30})today|tomorrow|next month|24[ -]hour/i;
  var SHORT_PERIOD = /second|minute|hourly|(per|an|\/)[ _-]?(hour|sec|min)\b/i;
  var ABOUT_REQUESTS = /request|call|quota|rate.?limit|api|usage/i;
  var USED_UP = /exceed|reached|exhausted|used up/i;
  var LONGEST_QUOTA_MESSAGE = 2e3;
  var SHORTEST_QUOTA_WAIT_MS = 36e4;
  function isRateLimit(reply, origin) {
    const { status: status2 } = reply;
    if (status2 === 429 || status2 === 529) return true;
    if ([403, 413, 418, 420].includes(status2) && reply.header("retry-after") !== void 0) return true;
    if (status2 === 403 && usedUpAllowances(reply).length > 0) return true;
    return (status2 === 400 || status2 === 403) && vendorsAt(origin).some((vendor) => {
      var _a;
      return (_a = vendor.isRateLimit) == null ? void 0 : _a.call(vendor, reply);
    });
  }
  var speaksOfDayOrMonth = (text3) => LONG_PERIOD.test(text3) && !SHORT_PERIOD.test(text3);
  function spentAllowance(facts) {
    return permanent("quota", "spent-credit", { ...facts, retryable: true, ends: "account" });
  }
  function saysAllowanceIsSpent(reply, retryAt = Infinity) {
    if (![402, 403, 429].includes(reply.status) || retryAt - reply.receivedAt < SHORTEST_QUOTA_WAIT_MS) return false;
    const text3 = reply.body.getContentText("UTF-8");
    if (text3.length > LONGEST_QUOTA_MESSAGE || !speaksOfDayOrMonth(text3)) return false;
    return reply.status === 429 || ABOUT_REQUESTS.test(text3) && USED_UP.test(text3);
  }
  function shouldRetryHeader(reply) {
    var _a, _b;
    const word = (_b = (_a = reply.header("x-should-retry")) != null ? _a : reply.header("stripe-should-retry")) == null ? void 0 : _b.trim().toLowerCase();
    return word === "true" || word === "false" ? word === "true" : void 0;
  }
  function classifyStatus(reply, { origin, retryStatuses, hasIdempotencyKey: hasIdempotencyKey2 }) {
    var _a;
    const { status: status2 } = reply;
    const retryAt = hintedRetryAt(reply, origin);
    if (status2 < 500 && vendorsAt(origin).some((vendor) => {
      var _a2;
      return (_a2 = vendor.isSpent) == null ? void 0 : _a2.call(vendor, reply);
    })) return spentAllowance({ reply });
    if (saysAllowanceIsSpent(reply, retryAt)) return spentAllowance({ reply, retryAt });
    const refused = isRateLimit(reply, origin);
    const turnedAway = refused || status2 === 408;
    const stillRunning = status2 === 409 && hasIdempotencyKey2;
    const usuallyClears = turnedAway || status2 >= 500 || reply.header("retry-after") !== void 0;
    const listed = (_a = retryStatuses == null ? void 0 : retryStatuses.some((code) => code === status2 || refused && code === 429)) != null ? _a : usuallyClears;
    const worthRetrying = listed || stillRunning;
    const retryable = usuallyClears || worthRetrying;
    const resend = turnedAway ? "any" : "safe";
    return {
      ...refused ? { kind: "rate-limit", reason: "refused" } : { kind: "http", reason: "status" },
      retryable,
      resend: worthRetrying ? resend : "none",
      mayHaveActed: stillRunning || status2 >= 500 && !refused,
      retryAt: retryable ? retryAt : void 0,
      reply
    };
  }
  function asRetryable(failure, reply, origin, seconds3) {
    return {
      ...failure,
      retryable: true,
      resend: "any",
      ends: void 0,
      retryAt: hintedRetryAt(reply, origin, seconds3)
    };
  }
  function withShouldRetryHeader(failure, reply, origin) {
    const word = shouldRetryHeader(reply);
    if (word === void 0) return failure;
    return word ? asRetryable(failure, reply, origin) : { ...failure, retryable: false, resend: "none" };
  }
  function classifyContent(reply, context, isAccepted) {
    const { origin, retryStatuses } = context;
    if (!isAccepted && (retryStatuses == null ? void 0 : retryStatuses.includes(reply.status))) {
      const retryAt = hintedRetryAt(reply, origin);
      return { kind: "http", reason: "not-ready", retryable: true, resend: "safe", mayHaveActed: true, retryAt, reply };
    }
    if (isCutOff(reply)) return permanent("invalid-response", "too-large", { reply, mayHaveActed: true });
    const failure = classifyBody(reply, context, isAccepted);
    return (failure == null ? void 0 : failure.kind) === "rate-limit" ? { ...failure, retryAt: hintedRetryAt(reply, origin) } : failure;
  }
  function classifyReply(reply, verdict, context) {
    var _a;
    if (verdict === "accept") return classifyContent(reply, context, true);
    const { origin } = context;
    const failing = reply.status >= 400 ? classifyStatus(reply, context) : void 0;
    if (!verdict) return failing ? withShouldRetryHeader(failing, reply, origin) : classifyContent(reply, context, false);
    if (verdict === "fail" || verdict === "stop") {
      const ends = verdict === "stop" ? "batch" : void 0;
      return permanent("invalid-response", "check-fail", { reply, mayHaveActed: (_a = failing == null ? void 0 : failing.mayHaveActed) != null ? _a : true, ends });
    }
    const failure = failing != null ? failing : permanent("invalid-response", "check-retry", { reply });
    return asRetryable(failure, reply, origin, verdict === "retry" ? void 0 : verdict.retryAfterSeconds);
  }
  function isCutOff(reply) {
    const declared = Number(reply.header("content-length"));
    if (declared > LARGEST_RESPONSE_BYTES) return true;
    if (declared < SMALLEST_CUT_BYTES && !reply.header("content-encoding")) return false;
    const { length } = reply.bytesAsText();
    return length >= SMALLEST_CUT_BYTES && length !== declared;
  }
  function isLoneFlag(body) {
    return /^(ok|success|status|errors)$/.test(Object.keys(body).join());
  }
  function failureReported(reply, error, mayHaveActed) {
    const facts = { reply, mayHaveActed };
    if (!speaksOfRateLimit(error)) return permanent("invalid-response", "reported-error", facts);
    if (speaksOfDayOrMonth(JSON.stringify(error))) return spentAllowance(facts);
    return { kind: "rate-limit", reason: "refused", retryable: true, resend: mayHaveActed ? "safe" : "any", ...facts };
  }
  function failureInPlaceOfData(reply, { lacksData, namesItsData }) {
    var _a;
    if (!lacksData) return void 0;
    const body = (_a = reply.report) != null ? _a : reply.json();
    const error = reportedError(body);
    if (error) {
      const isOnlyError = holdsOnlyError(body);
      const isAskedFor = isOnlyError && namesItsData && isLoneFlag(body);
      const isPartial = !isOnlyError && isGraphQlError(body);
      const failsRequest = isOnlyError && !isAskedFor || isGraphQlError(body) || lacksData(reply);
      if (failsRequest) return failureReported(reply, error, isPartial || !speaksOfRateLimit(error));
    }
    const isNotReady = reply.status === 202 && lacksData(reply);
    return isNotReady ? permanent("invalid-response", "not-ready", { reply, mayHaveActed: true }) : void 0;
  }
  function classifyBody(reply, expectation, isAccepted) {
    const { expect, problemIn, failureIn } = expectation;
    const objection = failureIn == null ? void 0 : failureIn(reply, isAccepted);
    if (objection) return objection;
    const detail = problemIn == null ? void 0 : problemIn(reply);
    const failure = isAccepted ? void 0 : failureInPlaceOfData(reply, expectation);
    if (failure) return failure;
    if (detail) return permanent("invalid-response", "unreadable", { reply, mayHaveActed: true, detail });
    const isUnreadable = expect === "json" && !reply.isBodiless() && reply.json() === void 0;
    return isUnreadable ? notJson(reply) : void 0;
  }
  function notJson(reply) {
    return permanent("invalid-response", "not-json", { reply, mayHaveActed: reply.status < 400 || reply.status >= 500 });
  }
  var PERMISSION = /script\.external_request|permission.* to call UrlFetchApp|UrlFetchApp\.fetch\w* \u3092\u547c\u3073\u51fa\u3059\u6a29\u9650/;
  var A_DAY = /\b(?:day|d[i\u00ed]a|dag|dnia|ng\u00e0y|hari|Tag|giorno|aujourd.hui)\b|\u65e5|\u5929|\ud558\ub8e8|\u0434\u0435\u043d\u044c|\u0631\u0648\u0632/;
  var INVALID = /Invalid argument|Login information disallowed|Attribute provided with|Limit Exceeded|L\u00edmite excedido|Limite d\u00e9pass\u00e9e|\u8d85\u904e\u4e0a\u9650|URLFetch (?:URL|POST|Header)/;
  function classifyException(exception) {
    const words = exception.replace(/https?:\/\/(?!www\.googleapis\.com\/auth\/)\S*/gi, "");
    const transient = { exception, retryable: true };
    if (/Utilities\.sleep|in a short time/.test(words)) {
      return { kind: "rate-limit", reason: "short-time-limit", resend: "any", mayHaveActed: false, ...transient };
    }
    if (words.includes("urlfetch") && A_DAY.test(words)) {
      return permanent("quota", "daily-quota", { ...transient, ends: "batch" });
    }
    if (PERMISSION.test(words)) return permanent("invalid-request", "no-permission", { exception, ends: "batch" });
    if (/whitelisted|allowlisted/.test(words)) return permanent("invalid-request", "not-allowlisted", { exception });
    if (INVALID.test(words)) return permanent("invalid-request", "unsendable", { exception });
    const unknownOutcome = { resend: "safe", mayHaveActed: true, ...transient };
    return /Bandwidth quota|\u5e2f\u57df\u5e45/.test(words) ? { kind: "rate-limit", reason: "bandwidth-limit", ...unknownOutcome } : { kind: "network", reason: "unreachable", ...unknownOutcome };
  }

  // src/http/reply.ts
  function bodyOfBlob(blob) {
    return {
      getContent: () => blob.getBytes(),
      getContentText: (charset) => blob.getDataAsString(charset),
      getBlob: () => blob
    };
  }
  var Reply = class _Reply {
    constructor(status2, headers, body, receivedAt) {
      this.status = status2;
      this.headers = headers;
      this.body = body;
      this.receivedAt = receivedAt;
      /** Header values by lower-case name, since the platform does not keep the server's letter case. */
      this.fields = /* @__PURE__ */ new Map();
      var _a;
      for (const [name, value] of Object.entries(headers)) {
        this.fields.set(name.toLowerCase(), [(_a = this.header(name)) != null ? _a : [], value].flat().join(", "));
      }
    }
    static of(response, receivedAt) {
      return new _Reply(response.getResponseCode(), response.getAllHeaders(), response, receivedAt);
    }
    header(name) {
      return this.fields.get(name.toLowerCase());
    }
    /** When it was sent by the server's clock, or else when it arrived by ours. */
    serverTime() {
      var _a, _b;
      return (_b = parseDate((_a = this.header("date")) != null ? _a : "", this.receivedAt)) != null ? _b : this.receivedAt;
    }
    text(charset) {
      var _a, _b, _c;
      const declared = (_b = /charset\s*=\s*"?(?!utf-?8|binary|none|null)([\w.:-]+)/i.exec(
        (_a = this.header("content-type")) != null ? _a : ""
      )) == null ? void 0 : _b[1];
      return this.body.getContentText((_c = charset != null ? charset : declared) != null ? _c : "UTF-8");
    }
    /** The parsed body, or `undefined` if it is not JSON. It is shared: never hand it to a caller. */
    json() {
      var _a;
      (_a = this.parsed) != null ? _a : this.parsed = { value: this.freshJson() };
      return this.parsed.value;
    }
    freshJson() {
      try {
        return tryParseJson(this.text());
      } catch {
        return void 0;
      }
    }
    /** The body with one character for each byte. It crosses from the platform far faster than an array does. */
    bytesAsText() {
      return this.body.getContentText("ISO-8859-1");
    }
    /** These statuses promise that there is no body. */
    isBodiless() {
      return [204, 205, 304].includes(this.status);
    }
  };

  // src/platform/bytes.ts
  var isBlob = (value) => hasMethods(value, "getBytes");
  var isFormWithFile = (payload) => isDictionary(payload) && Object.values(payload).some(isBlob);
  function sha256(text3) {
    const digest = Utilities.computeDigest(Utilities.DigestAlgorithm.SHA_256, text3, Utilities.Charset.UTF_8);
    return Utilities.base64EncodeWebSafe(digest);
  }
  function signedJwt(claims, privateKey) {
    const parts = [{ alg: "RS256", typ: "JWT" }, claims].map(
      (part) => Utilities.base64EncodeWebSafe(JSON.stringify(part), Utilities.Charset.UTF_8)
    );
    const text3 = parts.join(".").replace(/=/g, "");
    const signature = Utilities.computeRsaSha256Signature(text3, privateKey, Utilities.Charset.UTF_8);
    return `${text3}.${Utilities.base64EncodeWebSafe(signature).replace(/=/g, "")}`;
  }
  function toBase64(bytes) {
    return Utilities.base64Encode(bytes);
  }
  function encodeBase64Text(text3) {
    return Utilities.base64Encode(text3, Utilities.Charset.UTF_8);
  }
  function decodeBase64Text(encoded) {
    return Utilities.newBlob(Utilities.base64Decode(encoded)).getDataAsString("UTF-8");
  }
  function blobOfText(text3) {
    return Utilities.newBlob(text3);
  }
  function blobOfBytes(text3) {
    return Utilities.newBlob("").setDataFromString(text3, "ISO-8859-1");
  }
  function pack(blob) {
    return toBase64(Utilities.gzip(blob.copyBlob().setContentType("application/octet-stream")).getBytes());
  }
  function unpack(text3) {
    return Utilities.ungzip(Utilities.newBlob(Utilities.base64Decode(text3), "application/x-gzip"));
  }

  // src/cache/entry.ts
  var FORMAT = 2;
  var PIECE_LENGTH = 99e3;
  var LARGEST_BODY_BYTES = 5 * 1024 * 1024;
  function splitLine(value = "") {
    const end = value.indexOf("\n");
    return [value.slice(0, end), value.slice(end + 1)];
  }
  function readHead(first) {
    const head = tryParseJson(splitLine(first)[0]);
    return (head == null ? void 0 : head.format) === FORMAT && head.pieces < 1e3 && Number.isFinite(head.fetchedAt) ? head : void 0;
  }
  function furtherKeys(key, { pieces }) {
    return Array.from({ length: pieces - 1 }, (_, index) => `${key}:${index + 1}`);
  }
  function encodeEntry(key, reply, marks, secrets) {
    if (Number(reply.header("content-length")) > LARGEST_BODY_BYTES) return void 0;
    const text3 = reply.bytesAsText();
    if (text3.length > LARGEST_BODY_BYTES) return void 0;
    const seal = secrets.sealer(marks.id);
    const sealed = seal(text3);
    const blob = reply.body.getBlob();
    const description = {
      status: reply.status,
      headers: Object.fromEntries(Object.entries(reply.headers).filter(([name]) => !/^set-cookie2?$/i.test(name))),
      blobType: blob.getContentType(),
      blobName: blob.getName(),
      hasGaps: sealed !== text3
    };
    const json = JSON.stringify(description, (_, value) => typeof value === "string" ? seal(value) : value);
    const data = `${pack(blobOfText(json))}.${pack(description.hasGaps ? blobOfText(sealed) : blob)}`;
    const pieces = Math.ceil(data.length / PIECE_LENGTH);
    const head = { format: FORMAT, ...marks, pieces, fetchedAt: reply.receivedAt };
    const piece = (index) => data.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH);
    return Object.fromEntries([
      ...furtherKeys(key, head).map((further, index) => [further, `${marks.id}
${piece(index + 1)}`]),
      [key, `${JSON.stringify(head)}
${piece(0)}`]
    ]);
  }
  function bodyOf(blob, { blobType, blobName }) {
    if (blobType !== null) blob.setContentType(blobType);
    if (blobName !== null) blob.setName(blobName);
    return { ...bodyOfBlob(blob), getBlob: () => blob.copyBlob() };
  }
  function decodeEntry(key, head, entries, secrets) {
    const further = furtherKeys(key, head).map((name) => splitLine(entries[name]));
    if (further.some(([id]) => id !== head.id)) throw new Error("A piece is missing or from another write.");
    const data = [splitLine(entries[key]), ...further].map(([, piece]) => piece).join("");
    const [described, stored] = data.split(".").map(unpack);
    const unseal = (text3) => {
      const filled = secrets.unseal(text3, head.id);
      if (filled === void 0) throw new Error("The entry was stored for another request.");
      return filled;
    };
    const description = JSON.parse(
      described.getDataAsString("UTF-8"),
      (_, value) => typeof value === "string" ? unseal(value) : value
    );
    const blob = description.hasGaps ? blobOfBytes(unseal(stored.getDataAsString("UTF-8"))) : stored;
    return new Reply(description.status, description.headers, bodyOf(blob, description), head.fetchedAt);
  }

  // src/data/fingerprint.ts
  function hashBits(text3) {
    let bits = 2166136261;
    for (let index = 0; index < text3.length; index++) bits = Math.imul(bits ^ text3.charCodeAt(index), 16777619);
    return bits >>> 0;
  }
  function fingerprint(text3) {
    return hashBits(text3).toString(36);
  }
  function longFingerprint(text3) {
    return `${fingerprint(text3)}-${fingerprint(`${text3.length}${text3}`)}`;
  }

  // src/cache/freshness.ts
  var REFRESH_GRACE_MS = 1e4;
  var CLOCK_SKEW_MS = 2e3;
  var LEAST_SPARE_SECONDS = 300;
  var SPARE_SPREAD_SECONDS = 900;
  function isFromTheFuture({ fetchedAt }, now2) {
    return fetchedAt > now2 + CLOCK_SKEW_MS;
  }
  function keepSeconds(settings, canRevalidate2, draw) {
    var _a;
    const needed = settings.ttlSeconds + ((_a = settings.staleIfErrorSeconds) != null ? _a : 0);
    const least = canRevalidate2 ? LONGEST_CACHE_SECONDS - SPARE_SPREAD_SECONDS : 0;
    return Math.max(needed + LEAST_SPARE_SECONDS, least) + draw * SPARE_SPREAD_SECONDS;
  }
  function refreshMark({ refresh: refresh2 }) {
    if (refresh2 === void 0) return void 0;
    return fingerprint(typeof refresh2 === "object" ? JSON.stringify(refresh2) : `${typeof refresh2} ${String(refresh2)}`);
  }
  function isFresh(head, settings, now2, calledAt) {
    if (head.fetchedAt > calledAt) return true;
    const age = now2 - head.fetchedAt;
    const mark = refreshMark(settings);
    const wantsRefresh = mark !== void 0 && mark !== head.refresh && age >= REFRESH_GRACE_MS;
    return age < settings.ttlSeconds * 1e3 && !wantsRefresh;
  }
  function mayStandIn(cached, { ttlSeconds, staleIfErrorSeconds = 0 }, now2) {
    return staleIfErrorSeconds > 0 && now2 - cached.receivedAt < (ttlSeconds + staleIfErrorSeconds) * 1e3;
  }
  function validators(cached) {
    const tag = cached.header("etag");
    const modified = cached.header("last-modified");
    return { ...tag && { "If-None-Match": tag }, ...modified && { "If-Modified-Since": modified } };
  }
  function revalidate(cached, notModified) {
    const isUpdated = (name) => !/^content-/i.test(name) && notModified.header(name) !== void 0;
    const headers = Object.fromEntries([
      ...Object.entries(cached.headers).filter(([name]) => !isUpdated(name)),
      ...Object.entries(notModified.headers).filter(([name]) => isUpdated(name))
    ]);
    return new Reply(cached.status, headers, cached.body, notModified.receivedAt);
  }

  // src/http/headers.ts
  function headerValue(headers, lowerCaseName) {
    const name = Object.keys(headers).find((candidate) => candidate.toLowerCase() === lowerCaseName);
    return name === void 0 ? void 0 : headers[name];
  }
  function mergeHeaders(...maps) {
    const entries = maps.flatMap((map) => Object.entries(map));
    return Object.fromEntries(new Map(entries.map((entry) => [entry[0].toLowerCase(), entry])).values());
  }
  function withoutHeaders(headers, names) {
    return Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name)));
  }
  function headerLines(headers) {
    return Object.entries(headers).map(([name, value]) => `${name.toLowerCase()}: ${value}`).sort();
  }

  // src/http/url.ts
  var NO_URL = { origin: "", userInfo: "", path: "", pairs: [] };
  var ABSOLUTE_URL = /^(https?):\/\/(?:([^/?#\\]*)@)?(\[[\da-f:.]+\]|[^\s/?#\\:@[\]<>"%{}|^`]+)(?::(\d*))?(\/[^?#]*)?(?:\?([^#]*))?(?:#|$)/i;
  var NOT_ALLOWED_IN_URL = /%(?![\da-f]{2})|[^\w\-.~:/?[\]@!$&'()*+,;=%]+/gi;
  function encodeComponent(text3) {
    return encodeURIComponent(text3.replace(/[\ud800-\udfff]/gu, "\uFFFD"));
  }
  function decodeComponent(text3) {
    try {
      return decodeURIComponent(text3.replace(/\+/g, " "));
    } catch {
      return text3;
    }
  }
  function hasScheme(url) {
    return /^[a-z][a-z\d+.-]*:\/\//i.test(url);
  }
  function parseUrl(url) {
    const match = ABSOLUTE_URL.exec(url.trim());
    if (!match) return void 0;
    const [, scheme, userInfo = "", host, port, path = "", query2] = match;
    const origin = `${scheme}://${host}${port ? `:${port}` : ""}`.toLowerCase();
    const encode2 = (text3) => text3.replace(NOT_ALLOWED_IN_URL, encodeComponent);
    return {
      origin: origin.replace(/^(http:.*):80$|^(https:.*):443$/, "$1$2"),
      userInfo: encode2(userInfo),
      path: encode2(path),
      pairs: query2 ? encode2(query2).split("&") : []
    };
  }
  function formatUrl({ origin, userInfo, path, pairs }) {
    const authority = userInfo ? origin.replace("://", () => `://${userInfo}@`) : origin;
    return `${authority}${path}${pairs.length > 0 ? `?${pairs.join("&")}` : ""}`;
  }
  function withoutDotSegments(path) {
    const kept = [];
    const segments = path.replace(/\/\.\.?$/, "$&/").split("/");
    for (const segment of segments.slice(1)) {
      if (segment === "..") kept.pop();
      else if (segment !== ".") kept.push(segment);
    }
    return `/${kept.join("/")}`;
  }
  function resolveUrl(reference, base) {
    const link = reference.trim().replace(/#.*/s, "");
    if (/^[a-z][a-z\d+.-]*:/i.test(link)) return parseUrl(link);
    if (link.startsWith("//")) return parseUrl(base.origin.replace(/\/\/.*/, "") + link);
    if (link === "") return base;
    const folder = link.startsWith("/") ? "" : base.path.slice(0, base.path.lastIndexOf("/") + 1) || "/";
    const url = parseUrl(formatUrl({ ...base, path: link.startsWith("?") ? base.path : folder, pairs: [] }) + link);
    return url && { ...url, path: withoutDotSegments(url.path) };
  }
  function pairName(pair) {
    return decodeComponent(pair.split("=", 1)[0]);
  }
  function pairValue(pair) {
    return pair.replace(/^[^=]*=?/, "");
  }
  function decodedValue(pair) {
    return decodeComponent(pairValue(pair));
  }
  function isHome(origin, home) {
    return origin === home || origin === home.replace(/^http:/, "https:");
  }
  function resourceOf({ origin, path }) {
    return origin + path.replace(/\/$/, "");
  }

  // src/cache/keys.ts
  function bodyContents(payload) {
    if (isBlob(payload)) return { bytes: toBase64(payload.getBytes()) };
    return isDictionary(payload) ? Object.entries(payload).map(([name, value]) => [name, bodyContents(value)]) : payload;
  }
  function entryKey({ first, url, cache: cache2, options }, headers) {
    const identity = cache2 == null ? void 0 : cache2.identity;
    const lines = headerLines(identity === void 0 ? headers : withoutHeaders(headers, /^authorization$/i));
    const parts = [first.method, url, first.contentType, bodyContents(first.payload), options.followRedirects === false];
    return `fwr:entry:${sha256(JSON.stringify([parts, identity, lines]))}`;
  }
  function lastWriteKey({ first }) {
    return `fwr:write:${sha256(resourceOf(first.url))}`;
  }

  // src/cache/cached-read.ts
  var CachedRead = class {
    constructor(request, settings, headers) {
      this.request = request;
      this.settings = settings;
      /** When an entry was last stored, even one that has since been outdated. */
      this.storedAt = 0;
      this.calledAt = now();
      this.key = entryKey(request, headers);
      this.writeKey = lastWriteKey(request);
    }
    get keys() {
      return [this.key, this.writeKey];
    }
    /** The expired answer, if the caller allows it to stand in for a failure. */
    stale() {
      return this.expired && mayStandIn(this.expired.reply, this.settings, now()) ? this.expired : void 0;
    }
    /** Takes in the entry's head. Gives whether the rest is worth unpacking. */
    readHead(entries) {
      var _a;
      const head = readHead(entries[this.key]);
      const isSound = head !== void 0 && !isFromTheFuture(head, now());
      const isOutdated = !isSound || head.sentAt <= Number(entries[this.writeKey]);
      this.storedAt = isSound ? head.fetchedAt : 0;
      this.head = isOutdated ? void 0 : head;
      if (head && isOutdated) this.expired = void 0;
      if (!this.head) return false;
      const isOfUse = this.head.canRevalidate || Boolean(this.settings.staleIfErrorSeconds);
      return this.isFresh(this.head) || isOfUse && ((_a = this.expired) == null ? void 0 : _a.reply.receivedAt) !== this.head.fetchedAt;
    }
    unpack(entries) {
      const head = this.head;
      const { options, secrets } = this.request;
      let reply;
      try {
        reply = decodeEntry(this.key, head, entries, secrets);
      } catch {
        return;
      }
      const isAccepted = head.isAccepted && options.check !== void 0;
      if (classifyBody(reply, options, isAccepted)) return;
      this[this.isFresh(head) ? "fresh" : "expired"] = { reply, isAccepted };
    }
    isFresh(head) {
      return isFresh(head, this.settings, now(), this.calledAt);
    }
  };
  function absorbEntries(store2, reads, entries) {
    const wanted = reads.filter((read) => read.readHead(entries));
    const pieces = { ...entries, ...store2.read(wanted.flatMap(({ key, head }) => furtherKeys(key, head))) };
    for (const read of wanted) read.unpack(pieces);
  }

  // src/http/redirect.ts
  var MOST_REDIRECTS = 10;
  function isRedirect(reply) {
    return [301, 302, 303, 307, 308].includes(reply.status) && Boolean(reply.header("location"));
  }
  function mergeCookies(cookies) {
    return [...new Map(cookies.map((cookie) => [cookie.split("=", 1)[0], cookie])).values()];
  }
  function cookiesAfter({ cookies, url }, redirect) {
    var _a;
    const set = Object.entries(redirect.headers).flatMap(([name, values]) => /^set-cookie$/i.test(name) ? values : []).map((line) => line.split(";", 1)[0].trim());
    return { ...cookies, [url.origin]: mergeCookies([...(_a = cookies == null ? void 0 : cookies[url.origin]) != null ? _a : [], ...set]) };
  }
  function nextHop(hop, redirect) {
    var _a;
    const url = resolveUrl((_a = redirect.header("location")) != null ? _a : "", hop.url);
    if (!url || hop.redirects >= MOST_REDIRECTS) return void 0;
    const onward = { url, redirects: hop.redirects + 1, cookies: cookiesAfter(hop, redirect) };
    const becomesGet = redirect.status === 303 || redirect.status < 303 && hop.method === "post";
    return becomesGet ? { ...onward, method: "get" } : { ...hop, ...onward };
  }

  // src/errors/excerpt.ts
  var EXCERPT_LENGTH = 160;
  var MARKUP_READ = 1e5;
  var TEXT_READ = 1e4;
  var BINARY_STARTS = ["PK\u0003", "PK\u0005", "\u001f\uFFFD", "%PDF-", "\uFFFD\uFFFD\u0011"];
  function excerpt(body, secrets) {
    if (BINARY_STARTS.some((start2) => body.startsWith(start2))) return "[binary data]";
    const start = body.slice(0, MARKUP_READ).replace(/\0/g, "");
    const visible = /^\s*</.test(start) ? start.replace(/<(script|style)\b[\s\S]*?(<\/\1>|$)|<[^<>]*>/gi, " ") : start;
    const oneLine = (text3) => text3.replace(/[\s\p{Cc}]+/gu, " ").trim();
    return shorten(oneLine(secrets.scrub((oneLine(visible) || oneLine(start)).slice(0, TEXT_READ))), EXCERPT_LENGTH);
  }

  // src/errors/message.ts
  var CAUSES = {
    status: "",
    refused: "rate limit",
    paused: "the API's rate limit is used up",
    "spent-credit": "the API's credit or daily allowance is spent",
    "daily-quota": "Google's daily UrlFetchApp quota is spent",
    "short-time-limit": "Google is limiting how fast this account calls out",
    "bandwidth-limit": "Google is limiting how much this account transfers",
    unreachable: "no answer",
    "timed-out": "no answer in the time allowed",
    "cut-at-deadline": "no answer before the deadline",
    "no-permission": "the script may not call external services",
    "not-allowlisted": "the URL is not on the allowlist",
    unsendable: "the request is invalid",
    "sign-in": "signing in failed",
    "no-time": "no time is left",
    outage: "the API fails every request",
    "check-retry": "check asked for another attempt",
    "check-fail": "check rejected the response",
    "not-json": "the body is not JSON",
    "too-large": "the body is over 50 MB, which Apps Script cannot receive whole",
    "bad-redirect": `more than ${MOST_REDIRECTS} redirects, or one to no HTTP URL`,
    "unsafe-redirect": "a redirect was not followed",
    "reported-error": "the API reports an error",
    "not-ready": "the result is not ready",
    unreadable: "the body cannot be read",
    "web-page": "the answer is a web page or a redirect",
    "bad-page": "the listing cannot be read"
  };
  var ADVICE = {
    refused: "Call less often. The limit may count other people's scripts, which leave from Google's shared addresses.",
    "spent-credit": "Wait until it is renewed, or check your plan and billing with the API.",
    "daily-quota": "It covers the whole account, all scripts together, and resets within 24 hours.",
    unreachable: "Check the host name, or try again later.",
    "timed-out": "If the API needs longer, raise timeoutSeconds. Otherwise try again later.",
    "cut-at-deadline": "The API is slow, or hangs. Ask for less at a time, or try again later.",
    "no-permission": "Authorize the scope script.external_request. Simple triggers (onEdit, onOpen) cannot: use an installable one.",
    "not-allowlisted": "Add it to urlFetchWhitelist in appsscript.json.",
    "no-time": "Go on in a later run, or raise deadlineSeconds.",
    "not-json": "Check that the URL is the API's, not a web or sign-in page.",
    "unsafe-redirect": "If you trust that address, send the request straight to it.",
    "not-ready": "Try again later.",
    "too-large": "Ask for less at a time."
  };
  function describeWait(ms) {
    const seconds3 = Math.max(Math.ceil(ms / 1e3), 1);
    if (seconds3 < 120) return `${seconds3} s`;
    if (seconds3 < 7200) return `${Math.ceil(seconds3 / 60)} min`;
    return seconds3 < 172800 ? `${Math.ceil(seconds3 / 3600)} h` : `${Math.ceil(seconds3 / 86400)} days`;
  }
  function quoteOf({ failure: { reply, exception, detail, reason }, request }) {
    var _a, _b;
    const error = reportedError((_a = reply == null ? void 0 : reply.report) != null ? _a : reply == null ? void 0 : reply.json());
    if (error && reply && reply.status < 300) return excerpt(JSON.stringify(error), request.secrets);
    const body = !detail || error || reason === "unreadable" || reason === "web-page" ? reply == null ? void 0 : reply.body.getContentText("UTF-8") : void 0;
    return excerpt((_b = exception != null ? exception : body) != null ? _b : "", request.secrets);
  }
  function subjectOf({ request: { first }, url }) {
    const { origin } = first.url;
    if (!origin) return "The request";
    const place = isHome(url.origin, origin) ? origin : `${origin}, redirected without your headers to ${url.origin},`;
    return `${first.method.toUpperCase()} ${shorten(place, 120)}`;
  }
  function summarize(failed) {
    var _a, _b;
    const { failure, attempts, request } = failed;
    const { reply, reason } = failure;
    const detail = failure.detail && reply ? request.secrets.scrub(failure.detail) : failure.detail;
    const subject = subjectOf(failed);
    const quote = quoteOf(failed);
    const outcome = attempts === 0 && !reply ? "was not sent" : "failed";
    const isUnreadable = reason === "not-json";
    const type = isUnreadable && ((_b = (_a = reply == null ? void 0 : reply.header("content-type")) == null ? void 0 : _a.match(/^[\w.+-]{1,20}\/[\w.+-]{1,30}(; ?charset=[\w-]{1,20})?/i)) == null ? void 0 : _b[0]);
    const cause = [reply && `HTTP ${reply.status}`, type, CAUSES[reason]].filter(Boolean).join(", ");
    const times = attempts > 1 ? ` after ${attempts} attempts` : "";
    return [`${subject} ${outcome}${times}: ${cause}.`, detail, quote ? `"${quote}"` : isUnreadable && "It is empty."].filter(Boolean).join(" ");
  }
  function adviseOnRejection({ failure: { reason, reply }, request }) {
    const withKeyHint = (advice) => {
      var _a;
      return `${advice} ${(_a = request.options.keyHint) != null ? _a : ""}`.trim();
    };
    if (reason === "sign-in") return withKeyHint("Check the sign-in settings.");
    if (reason !== "status") return "";
    if ((reply == null ? void 0 : reply.status) === 401 || (reply == null ? void 0 : reply.status) === 403) return withKeyHint("Check the API key and what it may access.");
    return (reply == null ? void 0 : reply.status) === 404 ? "Check the URL." : "Check the request against the API's documentation.";
  }
  function advise(failed) {
    var _a;
    const { reason, retryAt, retryable, needsIdempotent } = failed.failure;
    if (failed.maybeApplied) {
      const toRetry = needsIdempotent ? " If it is safe to send twice, pass idempotent: true to have it retried." : "";
      return `The write may have been applied: look before you send it again.${toRetry}`;
    }
    if (retryAt !== void 0) return `Come back in ${describeWait(retryAt - now())}.`;
    if (reason === "not-json" && /^[{[]/.test(quoteOf(failed)))
      return "It starts like JSON, but is cut off or malformed further on.";
    return (_a = ADVICE[reason]) != null ? _a : retryable ? "Try again later." : adviseOnRejection(failed);
  }

  // src/retry/fault.ts
  var SPEAKS_OF_A_KEY = /api.?key|access.?(key|token)|credential|unauthori[sz]ed|authenticat|invalid_auth/i;
  var ERROR_LENGTH = 300;
  function mayBeRateLimit(failure, { followsBusyMinute = false }) {
    var _a;
    return isRefusal(failure) || ((_a = failure.reply) == null ? void 0 : _a.status) === 503 && failure.retryAt === void 0 && followsBusyMinute;
  }
  function speaksOfKey({ reply, retryable, reason }) {
    var _a;
    if (!reply || retryable) return false;
    const error = reportedError((_a = reply.report) != null ? _a : reply.json());
    const isBodyAnError = reply.status >= 300 || reason === "reported-error";
    const text3 = error ? JSON.stringify(error) : isBodyAnError ? reply.body.getContentText("UTF-8") : "";
    return SPEAKS_OF_A_KEY.test(text3.slice(0, ERROR_LENGTH).replace(/https?:\S*/g, ""));
  }
  function faultByKind(failure, { hasSucceeded }) {
    const { kind, reason, reply, ends } = failure;
    const status2 = reason === "status" ? reply == null ? void 0 : reply.status : void 0;
    if (kind === "quota" || kind === "deadline" || reason === "paused" || isGoogleThrottle(failure)) return "pace";
    if (ends || status2 === 401 || speaksOfKey(failure)) return "server";
    const mayBeTheKey = status2 === 402 || status2 === 403 || reason === "not-allowlisted";
    return mayBeTheKey && !hasSucceeded ? "server" : "request";
  }
  function faultOf(failure, evidence) {
    if (!isOverload(failure)) return faultByKind(failure, evidence);
    const { earlierFailures = 0, othersPass, othersHavePassed, onlyRetriesFail, hasMetLimit: hasMetLimit2, isOnRefusedPath } = evidence;
    if (earlierFailures > 0 && onlyRetriesFail) return "request";
    if (!mayBeRateLimit(failure, evidence)) return earlierFailures > 0 && othersHavePassed ? "request" : "server";
    const failsAlone = earlierFailures > 1 && othersPass && !hasMetLimit2;
    return failsAlone || isOnRefusedPath && failure.retryAt === void 0 ? "request" : "pace";
  }

  // src/errors/outcome.ts
  function failedAs(trail, failure) {
    var _a;
    const { request, url, attempts, history, maybeApplied } = trail;
    const fault = (_a = trail.fault) != null ? _a : faultOf(failure, { hasSucceeded: true });
    const mayBeApplied = maybeApplied || request.isUnsafe && failure.mayHaveActed;
    return { ok: false, request, url, attempts, history, maybeApplied: mayBeApplied, failure, fault };
  }

  // src/errors/fetch-error.ts
  var STACK_FRAMES = 40;
  function setUnlisted(target, name, value) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
  function withRequest(target, { url, index }) {
    setUnlisted(target, "url", url);
    return index === void 0 ? target : Object.assign(target, { index });
  }
  function copyHeaders(reply, convert) {
    return Object.fromEntries(Object.entries(reply.headers).map(([name, value]) => [name, convert([value].flat())]));
  }
  function responseOf(answered) {
    const { reply, source, attempts } = answered;
    const last = (values) => {
      var _a;
      return (_a = values[values.length - 1]) != null ? _a : "";
    };
    return {
      getResponseCode: () => reply.status,
      getHeaders: () => copyHeaders(reply, last),
      getAllHeaders: () => copyHeaders(reply, (values) => values.length > 1 ? values : last(values)),
      getContent: () => reply.body.getContent(),
      getContentText: (charset) => reply.text(charset),
      getBlob: () => reply.body.getBlob(),
      getAs: (contentType) => reply.body.getBlob().getAs(contentType),
      toString: () => reply.text(),
      header: (name) => reply.header(name),
      json: () => {
        const value = reply.freshJson();
        if (value === void 0) throw errorOf(failedAs(answered, notJson(reply)));
        return value;
      },
      attempts,
      fetchedAt: new Date(reply.receivedAt),
      source
    };
  }
  function errorWithCallersLine(message) {
    const v8 = Error;
    const usual = v8.stackTraceLimit;
    v8.stackTraceLimit = STACK_FRAMES;
    const error = new Error(message);
    v8.stackTraceLimit = usual;
    return error;
  }
  function errorOf(failed) {
    const { failure, request, attempts, history, maybeApplied } = failed;
    const { kind, retryable, retryAt, reply, exception } = failure;
    const error = errorWithCallersLine(`${summarize(failed)} ${advise(failed)}`.trim());
    Object.assign(error, { name: "FetchError", kind, attempts, history, retryable, maybeApplied });
    if (reply) error.status = reply.status;
    if (retryAt !== void 0) error.retryAt = new Date(retryAt);
    if (exception !== void 0) error.cause = request.secrets.scrub(exception);
    Object.defineProperty(error, "message", { enumerable: true });
    setUnlisted(error, "response", reply && responseOf({ ...failed, reply, source: "network" }));
    return withRequest(error, request);
  }

  // src/limits/wave-size.ts
  var FIRST_WAVE = 10;
  var LARGEST_WAVE = 50;
  var SHARE_OF_A_BATCH_TO_RISK = 0.04;
  var FIRST_PROBES = 4;
  var LATER_PROBES = 2;
  var ROUNDS_OF_FIRST_PROBES = 3;
  var REGROWTH = 1.25;
  var REFUSAL_KNOWN_MS = 450;
  function sizeAfterWave(size, { accepted, refused }, isCrowd) {
    if (refused > 0) return Math.max(2 * accepted, 2);
    return isCrowd ? size + accepted : Math.max(size, 2 * accepted);
  }
  function sizeForBatch(size, queued) {
    return Math.max(size, Math.floor(queued * SHARE_OF_A_BATCH_TO_RISK));
  }
  function sizeForNewCrowd(waves, now2) {
    if (waves.length === 0) return Infinity;
    return waves.reduce(
      (room, { sentAt, accepted }) => room + (now2 - sentAt < REFUSAL_KNOWN_MS ? -accepted : 2 * accepted),
      FIRST_WAVE
    );
  }
  function sizeOfProbe({ rounds, isLasting }) {
    if (isLasting) return 1;
    return rounds < ROUNDS_OF_FIRST_PROBES ? FIRST_PROBES : LATER_PROBES;
  }
  function sizeAfterFetch(size, sent, thrown) {
    if (thrown === 0) return Math.ceil(size * REGROWTH);
    return thrown > 1 ? Math.ceil(sent / 2) : size;
  }
  function sizeAfterLoss(sent) {
    return Math.max(Math.floor(sent / 4), 1);
  }

  // src/retry/wait.ts
  var DEFAULT_MAX_ATTEMPTS = 5;
  var BASE_DELAY_SECONDS = 0.5;
  var RATE_LIMIT_BASE_DELAY_SECONDS = 2;
  var MAX_DELAY_SECONDS = 60;
  var GOOGLE_THROTTLE_WAIT_MS = 1e3;
  var MOST_HINT_JITTER_MS = 1e3;
  var TIME_FOR_AN_ATTEMPT_MS = 1e3;
  var WAIT_ON_A_REFUSED_PATH_MS = 1e3;
  var EARLIEST_ATTEMPT_MS = { 3: 1100, 4: 11e3, 5: 61e3 };
  function hasAttemptsLeft(attempts, { maxAttempts = DEFAULT_MAX_ATTEMPTS }) {
    return attempts < maxAttempts;
  }
  function backoffMs(failure, options, { attempts, draw }) {
    var _a;
    const { jitter = "added", maxDelaySeconds = MAX_DELAY_SECONDS } = options;
    const base = (_a = options.baseDelaySeconds) != null ? _a : failure.kind === "rate-limit" ? RATE_LIMIT_BASE_DELAY_SECONDS : BASE_DELAY_SECONDS;
    const factor = { added: 1 + draw, full: draw, none: 1 }[jitter];
    const seconds3 = Math.min(base * factor * 2 ** Math.min(attempts - 1, 64), maxDelaySeconds);
    return Math.max(Math.round(seconds3 * 1e3), isGoogleThrottle(failure) ? GOOGLE_THROTTLE_WAIT_MS : 0);
  }
  function hintedMs(retryAt, { jitter }, { now: now2, waitLimit: waitLimit2, draw }) {
    const hint = Math.max(retryAt - now2, 0);
    const room = Math.max(waitLimit2 - retryAt - TIME_FOR_AN_ATTEMPT_MS, 0);
    return hint + (jitter === "none" ? 0 : Math.floor(draw * Math.min(hint / 10, MOST_HINT_JITTER_MS, room)));
  }
  function pacedMs(backoff, { maxDelaySeconds = MAX_DELAY_SECONDS }, situation) {
    var _a;
    const { attempts, failingSince = -Infinity, limiterTurn, now: now2, waitLimit: waitLimit2 } = situation;
    const outlasting = Math.min(failingSince + ((_a = EARLIEST_ATTEMPT_MS[attempts + 1]) != null ? _a : 0) - now2, maxDelaySeconds * 1e3);
    const fits = now2 + outlasting + TIME_FOR_AN_ATTEMPT_MS < waitLimit2;
    const usual = limiterTurn === void 0 ? backoff : limiterTurn - now2;
    return Math.ceil(Math.max(usual, fits ? outlasting : (waitLimit2 - now2) / 2, 0));
  }
  function waitAmongSuccessesMs(backoff, options, { attempts, now: now2, waitLimit: waitLimit2 }) {
    return hasAttemptsLeft(attempts + 1, options) ? 0 : Math.ceil(Math.min(backoff, (waitLimit2 - now2) / 2));
  }
  function waitMs(failure, options, situation) {
    var _a;
    const { retryAt, reply, reason } = failure;
    if (retryAt !== void 0) return hintedMs(retryAt, options, situation);
    const backoff = backoffMs(failure, options, situation);
    const mayMove = options.baseDelaySeconds === void 0 && reply && reason !== "check-retry" && isOverload(failure);
    if (!mayMove) return backoff;
    const { fault, failingSince, limiterTurn, isAmongSuccesses, isOnRefusedPath } = situation;
    if (((_a = options.maxAttempts) != null ? _a : DEFAULT_MAX_ATTEMPTS) === DEFAULT_MAX_ATTEMPTS) {
      if (isOnRefusedPath) return Math.min(backoff, WAIT_ON_A_REFUSED_PATH_MS);
      if (fault === "pace" && (failingSince != null ? failingSince : limiterTurn) !== void 0) return pacedMs(backoff, options, situation);
    }
    return isAmongSuccesses ? waitAmongSuccessesMs(backoff, options, situation) : backoff;
  }
  function waitBeforeRetry(failure, options, situation) {
    if (!hasAttemptsLeft(situation.attempts, options)) return void 0;
    const wait = waitMs(failure, options, situation);
    return situation.now + wait < situation.waitLimit ? wait : void 0;
  }

  // src/engine/task.ts
  var LONGEST_WAIT_WITH_A_STALE_ANSWER_MS = 5e3;
  var HEADERS_STAY_FRESH_MS = 1e3;
  var AttemptHeaders = class {
    constructor(request) {
      this.request = request;
      /** As last read. */
      this.current = {};
      this.readAt = -Infinity;
    }
    read() {
      if (now() - this.readAt < HEADERS_STAY_FRESH_MS) return this.current;
      const firstKey = Object.entries(this.current).filter(([name]) => /^idempotency-key$/i.test(name));
      this.current = mergeHeaders(this.request.headers(), Object.fromEntries(firstKey));
      this.readAt = now();
      return this.current;
    }
    expire() {
      this.readAt = -Infinity;
    }
  };
  function trailOf({ request, hop, attempts, history, maybeApplied }) {
    return { request, url: hop.url, attempts, history, maybeApplied };
  }
  function ignoresDeadline(task) {
    return task.isSingleCall && task.history.length === 0;
  }
  function ignoresLimits(task) {
    return ignoresDeadline(task) && task.request.options.muteHttpExceptions === true;
  }
  function isAtHome({ hop, origin }) {
    return isHome(hop.url.origin, origin);
  }
  function isUnsafe({ request, hop }) {
    return request.isUnsafe && hop.method === request.first.method;
  }
  function hasIdempotencyKey(task) {
    return isAtHome(task) && Boolean(headerValue(task.headers.current, "idempotency-key"));
  }
  function isSafeToRepeat(task) {
    return !isUnsafe(task) || task.request.options.idempotent === true || hasIdempotencyKey(task);
  }
  function waitLimit({ request, cached, waitingSince }, since) {
    if (!(cached == null ? void 0 : cached.stale())) return request.deadline;
    return Math.min(request.deadline, Math.min(waitingSince != null ? waitingSince : since, since) + LONGEST_WAIT_WITH_A_STALE_ANSWER_MS);
  }

  // src/engine/wire.ts
  var LONGEST_TIMEOUT_SECONDS = 360;
  var LONGEST_SHARED_TIMEOUT_SECONDS = 150;
  var SHORTEST_WRITE_TIMEOUT_SECONDS = 10;
  function leavesRedirectsToPlatform({ request, headers, hop, hasThrown }) {
    const isPlainGet = request.first.method === "get" && !request.isUnsafe && Object.keys(headers.current).length === 0;
    return isPlainGet && hop.redirects === 0 && !hasThrown;
  }
  function answerToConfirm({ cached, headers, hop }) {
    var _a;
    const callerAsks = Object.keys(headers.current).some((name) => /^if-/i.test(name));
    return hop.method === "get" && !callerAsks ? (_a = cached == null ? void 0 : cached.expired) == null ? void 0 : _a.reply : void 0;
  }
  function timeoutSeconds(task, now2, sharesWave) {
    var _a;
    const { deadline, options } = task.request;
    const secondsLeft = Math.ceil((deadline - now2) / 1e3);
    const isExempt = ignoresLimits(task) && options.deadlineSeconds === void 0;
    if (isExempt || secondsLeft <= 0 && ignoresDeadline(task)) return options.timeoutSeconds;
    const allowed = Math.max(secondsLeft, isUnsafe(task) ? SHORTEST_WRITE_TIMEOUT_SECONDS : 1);
    const longest = sharesWave && isSafeToRepeat(task) ? LONGEST_SHARED_TIMEOUT_SECONDS : LONGEST_TIMEOUT_SECONDS;
    return Math.min(allowed, (_a = options.timeoutSeconds) != null ? _a : longest);
  }
  function withToken(text3, task, spell = (token) => token) {
    const { signIn } = task.request;
    return (signIn == null ? void 0 : signIn.token) && isAtHome(task) ? text3.split(signIn.placeholder).join(spell(signIn.token.value)) : text3;
  }
  function headersFor(task) {
    var _a, _b, _c, _d;
    const { hop, request } = task;
    const given = Object.entries(isAtHome(task) ? task.headers.current : {});
    const own = Object.fromEntries(given.map(([name, value]) => [name, withToken(value, task)]));
    const confirming = answerToConfirm(task);
    const setOnTheWay = (_b = (_a = hop.cookies) == null ? void 0 : _a[hop.url.origin]) != null ? _b : [];
    const cookies = mergeCookies([...(_d = (_c = headerValue(own, "cookie")) == null ? void 0 : _c.split(/; */)) != null ? _d : [], ...setOnTheWay]);
    return mergeHeaders(
      hop.method === request.first.method ? own : withoutHeaders(own, /^content-/i),
      confirming ? validators(confirming) : {},
      setOnTheWay.length > 0 ? { Cookie: cookies.join("; ") } : {}
    );
  }
  function contentTypeOf({ hop, headers, request }) {
    var _a, _b;
    const { payload } = hop;
    if (payload === void 0) return hop.contentType;
    const jsonType = request.options.json === void 0 ? void 0 : "application/json";
    const type = (_b = (_a = hop.contentType) != null ? _a : headerValue(headers.current, "content-type")) != null ? _b : jsonType;
    return isFormWithFile(payload) && /^multipart\/form-data(?!.*boundary)/i.test(type != null ? type : "") ? void 0 : type;
  }
  function toWire(task, now2, sharesWave) {
    var _a;
    const { hop, request } = task;
    const { options } = request;
    const url = withToken(formatUrl(hop.url), task, encodeComponent);
    const headers = headersFor(task);
    const wire = {
      url,
      method: hop.method,
      payload: hop.payload,
      // It is not known whether the header or the parameter wins, so a body's type travels as the parameter alone.
      contentType: contentTypeOf(task),
      headers: hop.payload === void 0 ? headers : withoutHeaders(headers, /^content-type$/i),
      muteHttpExceptions: true,
      followRedirects: leavesRedirectsToPlatform(task) ? options.followRedirects : false,
      // The URL is encoded already, and it is not known what the platform's escaping does to a "%".
      escaping: (_a = options.escaping) != null ? _a : url.includes("%") ? false : void 0,
      timeoutSeconds: timeoutSeconds(task, now2, sharesWave),
      validateHttpsCertificates: options.validateHttpsCertificates,
      useIntranet: options.useIntranet
    };
    return Object.fromEntries(Object.entries(wire).filter(([, value]) => value !== void 0));
  }

  // src/engine/attempt.ts
  function askCheck(task, reply, source) {
    var _a, _b;
    const verdict = (_b = (_a = task.request.options).check) == null ? void 0 : _b.call(_a, responseOf({ ...trailOf(task), reply, source }));
    if (!verdict) return void 0;
    const isWord = ["accept", "retry", "fail", "stop"].includes(verdict);
    if (isWord || isDictionary(verdict) && "retryAfterSeconds" in verdict) return verdict;
    throw new TypeError(
      `"check" must return 'accept', 'retry', 'fail', 'stop', { retryAfterSeconds } or nothing; got ${describeValue(verdict)}.`
    );
  }
  function followRedirect({ hop: from, origin, request }, reply) {
    const hop = nextHop(from, reply);
    if (!hop) return permanent("invalid-response", "bad-redirect", { reply, mayHaveActed: reply.status < 307 });
    const losesTls = origin.startsWith("https:") && hop.url.origin.startsWith("http:");
    const leaksKey = !isHome(hop.url.origin, origin) && request.secrets.areInBody;
    if (!hop.payload || !(losesTls || leaksKey)) return { type: "redirect", hop };
    const detail = `It would send the body${leaksKey ? ", which holds a key," : " unencrypted"} to ${hop.url.origin} instead.`;
    return permanent("invalid-response", "unsafe-redirect", { reply, detail });
  }
  function classifyAnswer(task, received) {
    var _a;
    const { options } = task.request;
    if (isRedirect(received) && options.followRedirects !== false) return followRedirect(task, received);
    const confirmed = received.status === 304 ? answerToConfirm(task) : void 0;
    const reply = confirmed ? revalidate(confirmed, received) : received;
    const source = confirmed ? "revalidated" : "network";
    const verdict = askCheck(task, reply, source);
    const context = { ...options, origin: task.hop.url.origin, hasIdempotencyKey: hasIdempotencyKey(task) };
    return (_a = classifyReply(reply, verdict, context)) != null ? _a : { type: "succeed", reply, source, isAccepted: verdict === "accept" };
  }
  function classifyResult(result, waveSize) {
    if ("lostTo" in result) return { ...result, transition: { type: "resend", largestWave: sizeAfterLoss(waveSize) } };
    if (!("reply" in result)) return result;
    const meaning = classifyAnswer(result.task, result.reply);
    return "type" in meaning ? { ...result, transition: meaning } : { ...result, failure: meaning };
  }
  function retryOrFail({ task, isNamed }, failure, verdict) {
    const { request, attempts } = task;
    const { fault } = verdict;
    if (failure.resend === "none") return { type: "fail", failure, fault };
    if (failure.resend === "safe" && !isSafeToRepeat(task)) {
      return { type: "fail", failure: { ...failure, needsIdempotent: request.options.idempotent === void 0 }, fault };
    }
    const situation = { ...verdict, attempts, now: now(), waitLimit: waitLimit(task, now()), draw: random() };
    const waitMs2 = waitBeforeRetry(failure, request.options, situation);
    if (waitMs2 === void 0) return { type: "fail", failure, fault };
    return { type: "retry", failure, waitMs: waitMs2, largestWave: isNamed ? 1 : void 0 };
  }

  // src/platform/execution.ts
  var loaded = { startedAt: now() };
  function currentExecution() {
    var _a;
    const announced = globalThis;
    return (_a = announced[/* @__PURE__ */ Symbol.for("gas-fetch-with-retry.execution")]) != null ? _a : loaded;
  }
  function executionStart() {
    return currentExecution().startedAt;
  }
  function perExecution(create) {
    let held;
    return () => {
      const execution = currentExecution();
      if ((held == null ? void 0 : held.execution) !== execution) held = { execution, value: create() };
      return held.value;
    };
  }
  var executionId = /* @__PURE__ */ perExecution(randomId);

  // src/cache/claims.ts
  var FORMAT2 = 1;
  var CLAIM_SECONDS = 5;
  var KEEP_SECONDS = 35;
  var SETTLE_MS = 30;
  var LONGEST_WAIT_MS = (2 * CLAIM_SECONDS + 1) * 1e3;
  function claimKey({ key }) {
    return `${key}:claim`;
  }
  var Claims = class {
    constructor(store2) {
      this.store = store2;
      /** Those in force at the last look. */
      this.claims = /* @__PURE__ */ new Map();
      this.waitEnds = /* @__PURE__ */ new Map();
    }
    /** A claim ends once a newer entry is stored, so its holder need not remove it. */
    absorb(reads, entries) {
      for (const read of reads) {
        const claim = tryParseJson(entries[claimKey(read)]);
        const isCurrent = (claim == null ? void 0 : claim.format) === FORMAT2 && Math.abs(now() - claim.at) < CLAIM_SECONDS * 1e3;
        if (isCurrent && claim.at > read.storedAt) this.claims.set(read, claim);
        else this.claims.delete(read);
      }
    }
    /**
     * Claims the URLs that nobody has. Gives those reads, which must be looked up again to see who won.
     * `alongside` gives other entries for the same write, which saves them a call of their own.
     */
    claim(reads, alongside) {
      const unclaimed = reads.filter((read) => !this.claims.has(read));
      if (unclaimed.length === 0 || !this.write(unclaimed, executionId(), alongside == null ? void 0 : alongside())) return [];
      sleepUntil(now() + SETTLE_MS);
      return unclaimed;
    }
    /** When to look again, if another execution is fetching the URL and there is time to wait for it. */
    nextLook(read, waitLimit2) {
      var _a;
      const claim = this.claims.get(read);
      if ((claim == null ? void 0 : claim.holder) === void 0 || claim.holder === executionId()) return void 0;
      const waitEnd = (_a = this.waitEnds.get(read)) != null ? _a : now() + Math.min(LONGEST_WAIT_MS, (waitLimit2 - now()) / 2);
      this.waitEnds.set(read, waitEnd);
      const delay = Math.min(Math.max((now() - claim.at) / 4, 200), 800);
      return waitEnd > now() ? Math.min(now() + delay, Math.max(claim.at + CLAIM_SECONDS * 1e3, now() + 1), waitEnd) : void 0;
    }
    hasWaited(read) {
      return this.waitEnds.has(read);
    }
    /** For reads that have ended without storing an entry. */
    release(reads) {
      this.write(reads.filter((read) => {
        var _a;
        return ((_a = this.claims.get(read)) == null ? void 0 : _a.holder) === executionId();
      }));
    }
    write(reads, holder, alongside) {
      const claim = { format: FORMAT2, holder, at: now() };
      const entries = Object.fromEntries(reads.map((read) => [claimKey(read), JSON.stringify(claim)]));
      return reads.length > 0 && this.store.write({ ...entries, ...alongside }, KEEP_SECONDS);
    }
  };

  // src/cache/store-answers.ts
  var CACHE_FAULT = "the cache did not take it";
  var LONGEST_ERROR_BYTES = 1e5;
  var canRevalidate = (reply) => Object.keys(validators(reply)).length > 0;
  function encode({ read, reply, isAccepted, headers, sentAt }) {
    var _a, _b, _c;
    if (reply.status < 200 || reply.status >= 300 || reply.status === 202) return `its status is ${reply.status}`;
    const marks = {
      id: randomId(),
      sentAt,
      // A caller without `refresh` leaves the value of those who use it alone.
      refresh: (_b = refreshMark(read.settings)) != null ? _b : (_a = read.head) == null ? void 0 : _a.refresh,
      canRevalidate: canRevalidate(reply),
      isAccepted
    };
    try {
      if (!isAccepted && reply.bytesAsText().length <= LONGEST_ERROR_BYTES && holdsOnlyError(reply.json())) {
        return "it holds only an error";
      }
      return (_c = encodeEntry(entryKey(read.request, headers), reply, marks, read.request.secrets)) != null ? _c : "it is over 5 MB";
    } catch {
      return CACHE_FAULT;
    }
  }
  function storeAnswers(store2, fetched) {
    const reasons = /* @__PURE__ */ new Map();
    const draw = random();
    const byLifetime = groupBy(fetched, ({ read, reply }) => keepSeconds(read.settings, canRevalidate(reply), draw));
    for (const [seconds3, group] of byLifetime) {
      const encoded = group.map(encode);
      const isStored = store2.write(Object.assign({}, ...encoded.filter((entry) => typeof entry !== "string")), seconds3);
      for (const [index, { read }] of group.entries()) {
        const entry = encoded[index];
        if (typeof entry === "string" || !isStored) reasons.set(read, typeof entry === "string" ? entry : CACHE_FAULT);
      }
    }
    return reasons;
  }
  function outdateEntries(store2, writes) {
    store2.write(Object.fromEntries(writes.map((write) => [lastWriteKey(write), String(now())])), LONGEST_CACHE_SECONDS);
  }

  // src/limits/shared/stored.ts
  var FORMAT3 = 2;
  var checksumOf = (json) => fingerprint(FORMAT3 + json);
  function toEntry(value) {
    const json = JSON.stringify(value);
    return `${checksumOf(json)} ${json}`;
  }
  function fromEntry(entry = "") {
    const json = entry.slice(entry.indexOf(" ") + 1);
    return entry.startsWith(`${checksumOf(json)} `) ? tryParseJson(json) : void 0;
  }

  // src/limits/shared/log.ts
  var SLOTS = 96;
  var FEWEST_TO_PICK_FROM = 40;
  var BUSY_MS = 3e4;
  var MOST_WAVES_PER_SLOT = 100;
  var SHARED_MEMORY_MS = 18e4;
  var slotKeys = /* @__PURE__ */ perExecution(
    () => Array.from({ length: SLOTS }, (_, slot) => `fwr:log-${slot}`)
  );
  var isKept = ({ keepUntil }) => keepUntil > now();
  var SharedLog = class {
    constructor() {
      this.waves = [];
      this.places = [];
      this.entries = {};
      this.wavesByAccount = /* @__PURE__ */ new Map();
      /** Most slots are the same from one read to the next. */
      this.known = /* @__PURE__ */ new Map();
    }
    /** Whether what this execution has written has been overwritten, as of the last read. */
    get isLost() {
      return !this.own && this.waves.length > 0;
    }
    absorb(entries) {
      var _a, _b;
      this.entries = entries;
      this.parsed = void 0;
      this.wavesByAccount.clear();
      const holder = ((_a = this.own) == null ? void 0 : _a.text) && ((_b = fromEntry(entries[slotKeys()[this.own.index]])) == null ? void 0 : _b.by);
      if (holder && holder !== executionId()) this.own = void 0;
    }
    /** The waves of other executions, as of the last read. */
    othersWaves(account) {
      return getOrCreate(this.wavesByAccount, account, () => {
        const [self, time] = [executionId(), now()];
        const found = /* @__PURE__ */ new Map();
        for (const wave of this.slots().flatMap((slot) => {
          var _a;
          return (_a = slot == null ? void 0 : slot.waves) != null ? _a : [];
        })) {
          if (wave.keepUntil <= time || wave.account !== account || wave.by === self) continue;
          const id = wave.by + wave.sentAt;
          if (!wave.pending || !found.has(id)) found.set(id, wave);
        }
        return [...found.values()];
      });
    }
    othersPlaces(account) {
      const places = this.slots().flatMap((slot) => {
        var _a;
        return (_a = slot == null ? void 0 : slot.places) != null ? _a : [];
      });
      return places.filter((place) => isKept(place) && place.account === account && place.by !== executionId());
    }
    /** What to write so that the others see this execution's part, and for how long. Nothing if they already do. */
    takeChanges() {
      var _a;
      if (!this.own && this.waves.length + this.places.length === 0) return void 0;
      (_a = this.own) != null ? _a : this.own = this.pickSlot();
      this.waves = this.waves.filter(isKept).slice(-MOST_WAVES_PER_SLOT);
      const waves = [...this.own.inherited.filter(isKept), ...this.waves].slice(-MOST_WAVES_PER_SLOT);
      const text3 = JSON.stringify([waves, this.places]);
      if (text3 === this.own.text) return void 0;
      this.own.text = text3;
      const keepUntil = Math.max(now() + SHARED_MEMORY_MS, ...waves.map((wave) => wave.keepUntil));
      const busyUntil = keepUntil - SHARED_MEMORY_MS + BUSY_MS;
      const slot = { by: executionId(), busyUntil, waves, places: this.places };
      return {
        entries: { [slotKeys()[this.own.index]]: toEntry(slot) },
        seconds: (keepUntil - now()) / 1e3
      };
    }
    slots() {
      var _a;
      if (this.known.size > 10 * SLOTS) this.known.clear();
      (_a = this.parsed) != null ? _a : this.parsed = slotKeys().map((key) => {
        const text3 = this.entries[key];
        return text3 ? getOrCreate(this.known, text3, () => fromEntry(text3)) : void 0;
      });
      return this.parsed;
    }
    /** A free one, or else one that has long been left alone. What it holds is kept. */
    pickSlot() {
      const slots = this.slots().map((slot, index2) => {
        var _a, _b;
        return {
          index: index2,
          busyUntil: (_a = slot == null ? void 0 : slot.busyUntil) != null ? _a : 0,
          waves: (_b = slot == null ? void 0 : slot.waves) != null ? _b : []
        };
      });
      const free = slots.filter(({ busyUntil }) => busyUntil < now()).length;
      slots.sort((a, b) => a.busyUntil - b.busyUntil);
      const { index, waves } = slots[Math.floor(random() * Math.max(free, FEWEST_TO_PICK_FROM))];
      return { index, inherited: waves.filter((wave) => isKept(wave) && wave.by !== executionId()) };
    }
  };

  // src/limits/wave.ts
  var LONGEST_STALL_MS = 65e3;
  var SHORT_WAIT_MS = 5e3;
  var REFUSAL_TAKES_MS = 100;
  function waitMsOf({ retryAt, answeredAt }) {
    return (retryAt != null ? retryAt : answeredAt) - answeredAt;
  }
  function comeBackAt({ sentAt, answeredAt, retryAt }) {
    return retryAt ? retryAt - Math.max(answeredAt - sentAt - REFUSAL_TAKES_MS, 0) : 0;
  }

  // src/limits/breaker.ts
  var FEWEST_THAT_OPEN = 5;
  var MOST_THAT_OPEN = 50;
  var NEARLY_A_MINUTE_MS = 5e4;
  var FIRST_WAIT_MS = 500;
  var LONGEST_WAIT_MS2 = 8e3;
  var LASTING_OUTAGE_MS = 4e4;
  var FEWEST_ROUNDS = 3;
  function nextProbeAt(rounds, failures, now2) {
    const hint = Math.max(...failures.map(({ retryAt }) => retryAt != null ? retryAt : 0));
    if (hint > now2 && (rounds > 0 || hint - now2 <= SHORT_WAIT_MS)) return hint;
    return rounds === 0 ? now2 : now2 + Math.min(FIRST_WAIT_MS * 2 ** (rounds - 1), LONGEST_WAIT_MS2);
  }
  var Breaker = class {
    noteAnswer() {
      var _a, _b, _c;
      this.mostRecoveredFrom = Math.max((_a = this.mostRecoveredFrom) != null ? _a : 0, (_c = (_b = this.failing) == null ? void 0 : _b.requests.size) != null ? _c : 0);
      this.failing = void 0;
      this.outage = void 0;
    }
    /** Failures long ago say nothing about the API now. */
    expire(now2) {
      var _a, _b;
      if (!this.failing || now2 - Math.max(this.failing.lastAt, (_b = (_a = this.outage) == null ? void 0 : _a.until) != null ? _b : 0) < LONGEST_STALL_MS) return;
      this.failing = void 0;
      this.outage = void 0;
    }
    /** For a wave in which every request failed. `isPaced`: the limiter decides when the next ones go. */
    noteFailures(byRequest, now2, isPaced) {
      var _a;
      (_a = this.failing) != null ? _a : this.failing = { since: now2, requests: /* @__PURE__ */ new Set(), lastAt: now2 };
      const { failing, outage, mostRecoveredFrom = 0 } = this;
      failing.lastAt = now2;
      for (const request of byRequest.keys()) failing.requests.add(request);
      const enough = Math.min(Math.max(2 * mostRecoveredFrom, FEWEST_THAT_OPEN), MOST_THAT_OPEN);
      const lastedMs = now2 - failing.since;
      const opens = failing.requests.size >= enough && (!isPaced || lastedMs >= NEARLY_A_MINUTE_MS);
      if (!outage && !opens) return;
      const failures = [...byRequest.values()];
      const failure = failures[0];
      const rounds = outage ? outage.rounds + 1 : 0;
      this.outage = {
        rounds,
        until: nextProbeAt(rounds, failures, now2),
        isLasting: rounds >= FEWEST_ROUNDS && lastedMs >= this.lastingMs(failure),
        cause: { ...metByAnother(failure), reason: isRefusal(failure) ? "refused" : "outage" }
      };
    }
    /** A limit per minute gets time to turn over twice, and once if it might hide behind errors. */
    lastingMs(failure) {
      if (isRefusal(failure)) return 2 * LONGEST_STALL_MS;
      return this.mostRecoveredFrom === void 0 ? LASTING_OUTAGE_MS : LONGEST_STALL_MS;
    }
  };

  // src/limits/pauses.ts
  var PATHS_THAT_PROVE_A_SHARED_LIMIT = 5;
  var ABOUT_THE_SAME_TIME_MS = 2e3;
  var MOST_PAUSES = 50;
  function scopeOf(path) {
    return path.split("/").reduce((scope2, segment) => segment ? `${scope2}${fingerprint(segment)}/` : scope2, "/");
  }
  function commonScope(scopes) {
    return scopes.reduce((common, scope2) => {
      let length = common.length;
      while (!scope2.startsWith(common.slice(0, length))) length = common.lastIndexOf("/", length - 2) + 1;
      return common.slice(0, length);
    });
  }
  function withPauses(known, added, now2) {
    let pauses = known.filter(({ until }) => until > now2);
    for (const pause2 of added) {
      const others = pauses.filter(({ scope: scope2, isWide }) => isWide || scope2 !== pause2.scope);
      const alike = [...others.filter(({ until: until2 }) => Math.abs(until2 - pause2.until) <= ABOUT_THE_SAME_TIME_MS), pause2];
      pauses = [...others, pause2];
      if (alike.length < PATHS_THAT_PROVE_A_SHARED_LIMIT && !alike.some(({ isWide }) => isWide)) continue;
      const until = Math.max(...alike.map((each) => each.until));
      const wide = { ...pause2, scope: commonScope(alike.map(({ scope: scope2 }) => scope2)), until, isWide: true };
      pauses = [...pauses.filter((each) => !alike.includes(each)), wide];
    }
    return pauses.slice(-MOST_PAUSES);
  }
  function covers(pause2, scope2, isWide = false) {
    return pause2.isWide ? scope2.startsWith(pause2.scope) : !isWide && scope2 === pause2.scope;
  }
  function withoutPausesOver(pauses, scope2, sentAt) {
    return pauses.filter((pause2) => pause2.since > sentAt || !covers(pause2, scope2));
  }
  function pauseEnd(pauses, scope2, isWide = false) {
    return Math.max(0, ...pauses.filter((pause2) => covers(pause2, scope2, isWide)).map(({ until }) => until));
  }

  // src/limits/send-log.ts
  var JITTER_MS = 80;
  function median(values) {
    return [...values].sort((a, b) => a - b)[values.length >> 1];
  }
  function countAfter(log, time) {
    let [low, high] = [0, log.length];
    while (low < high) {
      const middle = low + high >> 1;
      if (log[middle] > time) high = middle;
      else low = middle + 1;
    }
    return log.length - low;
  }
  function inWholeRequests({ limit, windowMs }) {
    const whole2 = Math.max(Math.floor(limit), 1);
    return { limit: whole2, windowMs: windowMs * whole2 / limit + JITTER_MS };
  }
  function roomUnder(log, rate, now2) {
    const { limit, windowMs } = inWholeRequests(rate);
    return Math.max(limit - countAfter(log, now2 - windowMs), 0);
  }
  function turnUnder(log, rate, now2, ahead = 0) {
    var _a;
    const { limit, windowMs } = inWholeRequests(rate);
    const freedBy = (_a = log[log.length - limit + ahead % limit]) != null ? _a : -Infinity;
    return Math.ceil(Math.max(freedBy + windowMs, now2) + Math.floor(ahead / limit) * windowMs);
  }

  // src/limits/announced.ts
  var RESET_STEP_MS = 1e3;
  var LEAST_WEIGHT = 1.3;
  var COST_MEMORY_PER_SAMPLE = 0.9;
  var NEARLY_FULL = 0.9;
  var REFILL_MEMORY = 0.6;
  var UNREACHABLE_RESET_MS = 36e4;
  function currentCounts(allowances, resetMs) {
    const isCurrent = (each) => {
      var _a;
      return ((_a = each.resetMs) != null ? _a : resetMs) >= resetMs - 2 * RESET_STEP_MS;
    };
    const counts = [...new Set(allowances.filter(isCurrent).map(({ remaining }) => remaining))].sort((a, b) => a - b);
    const [lowest = 0, next = 0] = counts;
    const isApart = allowances.length > 2 && next - lowest > 10 * (counts[counts.length - 1] - next + allowances.length);
    return isApart ? counts.slice(1) : counts;
  }
  function costAfter(known, counts) {
    var _a;
    const drops = counts.slice(1).map((count2, index) => count2 - counts[index]);
    const usual = median(drops);
    if (usual === void 0 || known === void 0) return (_a = usual != null ? usual : known) != null ? _a : 1;
    return known + (usual - known) * (1 - COST_MEMORY_PER_SAMPLE ** drops.length);
  }
  var isPassedOver = (scope2, wave) => {
    var _a;
    return wave.refused === 0 && ((_a = wave.scope) == null ? void 0 : _a.startsWith(scope2)) === false;
  };
  function refillAfter(known, level, limit) {
    var _a;
    const gained = level >= NEARLY_FULL * limit ? level : Math.max(level - Math.max(known.remaining, 0), 0);
    return gained + (((_a = known.refill) != null ? _a : gained) - gained) * REFILL_MEMORY;
  }
  function resetAfter(known, { sentAt, answeredAt, accepted, retryAt }, { ownResetMs, remaining, cost }) {
    const isSameReset = known && sentAt < known.resetAt && remaining + accepted * cost < known.remaining + 0.5;
    return Math.min(
      // The next request will take about as long to arrive as these did.
      Math.min(answeredAt, (known == null ? void 0 : known.locksOut) ? Infinity : sentAt + JITTER_MS) + ownResetMs,
      isSameReset ? known.resetAt : Infinity,
      // A refusal's own word on when to come back outranks the reset.
      retryAt && remaining < cost ? retryAt : Infinity
    );
  }
  var idleAfter = (known, hasWaitedLong) => {
    var _a;
    return (_a = known == null ? void 0 : known.isIdle) != null ? _a : hasWaitedLong || void 0;
  };
  function update(known, allowances, wave, log) {
    var _a, _b, _c;
    const { sentAt, accepted } = wave;
    const resetMs = Math.max(...allowances.map((each) => {
      var _a2;
      return (_a2 = each.resetMs) != null ? _a2 : RESET_STEP_MS;
    }));
    const counts = currentCounts(allowances, resetMs);
    const [remaining, highest] = [counts[0], counts[counts.length - 1]];
    const isSameWindow = known && sentAt < known.resetAt && known.remaining > highest;
    const cost = costAfter(known == null ? void 0 : known.cost, isSameWindow ? [...counts, known.remaining] : counts);
    const limit = Math.max((_a = known == null ? void 0 : known.limit) != null ? _a : 0, highest + 1);
    const windowMs = Math.max((_b = known == null ? void 0 : known.windowMs) != null ? _b : 0, resetMs);
    const firstSeenAt = (_c = known == null ? void 0 : known.firstSeenAt) != null ? _c : sentAt;
    const byLog = limit - countAfter(log, sentAt - windowMs - JITTER_MS);
    const followsLog = !(known == null ? void 0 : known.locksOut) && sentAt - firstSeenAt > windowMs + JITTER_MS && cost < LEAST_WEIGHT && remaining >= byLog;
    const lowest = allowances.filter((each) => each.remaining === remaining);
    const ownResetMs = Math.max(...lowest.map((each) => {
      var _a2;
      return (_a2 = each.resetMs) != null ? _a2 : resetMs;
    }));
    const resetAt = resetAfter(known, wave, { ownResetMs, remaining, cost });
    const hasReset = known !== void 0 && sentAt >= known.resetAt;
    const refill = hasReset ? refillAfter(known, highest + (accepted > 0 ? cost : 0), limit) : known == null ? void 0 : known.refill;
    const { name } = allowances[0];
    const scope2 = commonScope([known != null ? known : [], allowances].flat().map((each) => each.scope));
    const isLocal = (known == null ? void 0 : known.isLocal) === true || isPassedOver(scope2, wave);
    const hasRefused = wave.refused > 0;
    const isIdle = limit === 1 && !hasRefused && idleAfter(known, hasReset && windowMs > SHORT_WAIT_MS);
    const locksOut = (known == null ? void 0 : known.locksOut) === true || waitMsOf(wave) > windowMs + SHORT_WAIT_MS;
    const window = { limit, windowMs, resetAt, refill, followsLog, firstSeenAt };
    return { ...window, name, remaining, cost, scope: scope2, isLocal, hasRefused, isIdle, locksOut };
  }
  function withAnnouncements(known, wave, log) {
    var _a, _b;
    if (known.length === 0 && !((_a = wave.allowances) == null ? void 0 : _a.length)) return known;
    const byName = groupBy((_b = wave.allowances) != null ? _b : [], ({ name }) => name);
    const unmentioned = known.filter(({ name, resetAt }) => !byName.has(name) && resetAt > wave.sentAt);
    const updated = [...byName].map(
      ([name, own]) => update(
        known.find((each) => each.name === name),
        own,
        wave,
        log
      )
    );
    const charge = (each) => {
      var _a2;
      return ((_a2 = wave.scope) == null ? void 0 : _a2.startsWith(each.scope)) ? { ...each, remaining: each.remaining - wave.accepted * each.cost, hasRefused: wave.refused > 0 } : { ...each, isLocal: each.isLocal || isPassedOver(each.scope, wave) };
    };
    return [...unmentioned.map(charge), ...updated];
  }
  function explainsRefusal(announced, { allowances = [] }) {
    return allowances.some(
      ({ name, remaining }) => announced.some((each) => each.name === name && remaining < 2 * each.cost)
    );
  }
  function announcedRoom(announced, log, now2) {
    const { remaining, resetAt, refill = 0, cost, limit, followsLog, hasRefused } = announced;
    if (announced.isIdle) return Infinity;
    const inRequests = (units) => Math.floor(cost < LEAST_WEIGHT ? units : units / cost);
    const afterReset = followsLog ? 1 : Math.max(inRequests(Math.min(remaining + refill, limit)), 1);
    return Math.max(
      inRequests(remaining),
      followsLog ? roomUnder(log, announced, now2) : 0,
      now2 >= resetAt ? afterReset : 0,
      !hasRefused && resetAt - now2 > UNREACHABLE_RESET_MS ? 1 : 0
    );
  }
  function announcedTurn(announced, log, now2) {
    return Math.min(announced.resetAt, announced.followsLog ? turnUnder(log, announced, now2) : Infinity);
  }

  // src/limits/estimator/counter.ts
  function createCounter(kind, windowMs, mark = 0, slackMs = JITTER_MS) {
    return { kind, windowMs, mark, slackMs, countsRefusals: false };
  }
  var PER_SECOND = /* @__PURE__ */ createCounter("sliding", 1e3);
  var logOf = (counter, logs) => counter.countsRefusals ? logs.sent : logs.accepted;
  var windowStart = ({ windowMs, mark }, time) => mark + Math.floor((time - mark) / windowMs) * windowMs;
  function usedAt(counter, log, time, earlyMs) {
    const { kind, windowMs, mark } = counter;
    const at = time + earlyMs;
    if (kind === "bucket") return Math.max(Math.ceil((mark - at) / windowMs), 0);
    if (kind === "opening") return at < mark + windowMs ? countAfter(log, mark - 1) : 0;
    return countAfter(log, kind === "sliding" ? at - windowMs : windowStart(counter, at) + earlyMs - 1);
  }
  function usageAt(counter, logs, time) {
    const log = logOf(counter, logs);
    return { least: usedAt(counter, log, time, counter.slackMs), most: usedAt(counter, log, time, -counter.slackMs) };
  }
  function countAccepted(counter, accepted, time) {
    const { kind, windowMs, mark, slackMs } = counter;
    if (kind === "bucket") counter.mark = Math.max(mark, time) + accepted * windowMs;
    else if (kind === "opening" && accepted > 0 && time + slackMs >= mark + windowMs) counter.mark = time;
  }
  function turnAt(counter, logs, limit, now2, ahead) {
    const { kind, windowMs, mark, slackMs } = counter;
    const log = logOf(counter, logs);
    if (kind === "sliding") return turnUnder(log, { limit, windowMs: windowMs + slackMs - JITTER_MS }, now2, ahead);
    const used = usedAt(counter, log, now2, -slackMs);
    if (used + ahead < limit) return now2;
    if (kind === "bucket") return Math.max(mark, now2) + (ahead + 1 - limit) * windowMs + slackMs;
    const start = kind === "fixed" ? windowStart(counter, now2 - slackMs) : mark;
    const next = start + windowMs + slackMs;
    const before = usedAt(counter, log, next, -slackMs) + ahead - Math.max(limit - used, 0);
    return next + Math.floor(before / limit) * windowMs;
  }

  // src/limits/estimator/belief.ts
  var TAIL = 0.25;
  var CHANGE = 0.02;
  var UNEXPLAINED = 5e-4;
  var AMBIGUITY = 1 / 12;
  var LEAST_VARIANCE = 0.03;
  var DRIFT = 0.02;
  var MARGIN = 0.8;
  var WIDEST_MARGIN = 0.15;
  var SOMEWHAT_OFF = 0.1;
  var LOGISTIC_SCALE = 1.7;
  var logistic = (distance) => 1 / (1 + Math.exp(-distance));
  var unmetBelief = (noise = 0, mean = 1) => ({ isMet: false, mean, variance: 0, noise });
  function limitOf({ isMet, mean, noise }) {
    return isMet ? Math.max(Math.floor(mean - Math.min(MARGIN * Math.sqrt(noise * mean), WIDEST_MARGIN * mean)), 1) : Infinity;
  }
  function reviseUnmet(belief, passed) {
    if (passed <= belief.mean) return { likelihood: 1, belief };
    return { likelihood: (belief.mean / passed) ** TAIL, belief: unmetBelief(belief.noise, passed) };
  }
  var ambiguityOf = ({ least, most }, wasSure) => wasSure ? 0 : AMBIGUITY * (most - least) ** 2;
  function revise(belief, usage, accepted, refused) {
    const { least, most } = usage;
    const { isMet, mean, variance, noise } = belief;
    const passed = least + accepted;
    if (!isMet && refused === 0) return reviseUnmet(belief, passed);
    const level = (least + most) / 2 + accepted;
    const blur = ambiguityOf(usage, refused === 0 && most + accepted < mean) + noise * mean;
    const scale = Math.sqrt(variance + blur + LEAST_VARIANCE) / LOGISTIC_SCALE;
    const low = accepted > 0 ? logistic((level - mean) / scale) : 0;
    const high = refused > 0 ? logistic((level + 1 - mean) / scale) : 1;
    if (level === 0) return { likelihood: Math.max(isMet ? high : 0, UNEXPLAINED / mean), belief };
    const nearness = Math.min((level + 0.5) / mean, mean / (level + 0.5));
    const ifChanged = CHANGE * nearness ** 2 / (refused > 0 ? level + 1 : 1);
    if (!isMet || high - low < ifChanged) {
      if (refused === 0) return { likelihood: ifChanged, belief: unmetBelief(noise, passed) };
      const likelihood = isMet ? ifChanged : TAIL * Math.max(nearness * high / (level + 1), ifChanged);
      return { likelihood, belief: { isMet: true, mean: level + 0.5, variance: blur, noise } };
    }
    const information = (low * (1 - low) + high * (1 - high)) / scale ** 2;
    return {
      likelihood: high - low,
      belief: {
        isMet,
        mean: Math.max(mean + variance * (low + high - 1) / scale, 1),
        variance: variance / (1 + variance * information) + DRIFT * Math.sqrt(noise) * accepted,
        noise
      }
    };
  }
  function reviseDownwards(belief, usage, accepted, refused) {
    const { isMet, mean, isConfirmed } = belief;
    const revised = revise(belief, usage, accepted, refused);
    const [least, most] = [usage.least + accepted, usage.most + accepted];
    if (!isMet && refused > 0 && most > 0) return { ...revised, belief: { ...revised.belief, mean: most + 0.5 } };
    if (!isMet || least > 2 * mean || most === 0) return revised;
    if (refused === 0 && isConfirmed && least <= mean) return { likelihood: 1, belief };
    const likelihood = Math.max(revised.likelihood, 2 * (most + 1) > mean ? SOMEWHAT_OFF : 0);
    if (refused === 0) return { likelihood, belief };
    return { likelihood, belief: { ...belief, isConfirmed: true, mean: Math.min(mean, most + 0.5) } };
  }

  // src/limits/estimator/model.ts
  function roomOf({ counter, belief, burst }, logs, now2) {
    return Math.min(
      counter && belief.isMet ? limitOf(belief) - usageAt(counter, logs, now2).most : Infinity,
      (burst == null ? void 0 : burst.isMet) ? limitOf(burst) - usageAt(PER_SECOND, logs, now2).most : Infinity
    );
  }
  function turnOf({ counter, belief, burst }, logs, now2, ahead = 0) {
    return Math.max(
      counter && belief.isMet ? turnAt(counter, logs, limitOf(belief), now2, ahead) : now2,
      (burst == null ? void 0 : burst.isMet) ? turnAt(PER_SECOND, logs, limitOf(burst), now2, ahead) : now2
    );
  }
  function gapOf({ counter, belief, burst }) {
    if (counter && belief.isMet) return counter.windowMs / (counter.kind === "bucket" ? 1 : belief.mean);
    return (burst == null ? void 0 : burst.isMet) ? PER_SECOND.windowMs / burst.mean : void 0;
  }
  function likeliest(models) {
    return models.reduce((a, b) => b.weight > a.weight ? b : a);
  }

  // src/limits/estimator/stall.ts
  var SHORTEST_LOCK_OUT_MS = 4e3;
  var SHORTEST_PROBE_GAP_MS = 1100;
  var LONGEST_PROBE_GAP_MS = 7500;
  var IRREGULAR = 0.1;
  var ENDS_AT_ONCE = 1e-3;
  var isProbe = ({ current }, { sentAt }) => {
    var _a;
    return sentAt >= ((_a = current == null ? void 0 : current.knownAt) != null ? _a : Infinity);
  };
  function stallsAfter(stalls, wave) {
    const { sentAt, answeredAt, accepted, refused } = wave;
    let { current, last } = stalls;
    if (current && accepted > 0 && isProbe(stalls, wave)) {
      const underMs = (current.toldAt || sentAt) - current.startedAt;
      if (underMs > SHORTEST_LOCK_OUT_MS)
        last = { overMs: Math.min(current.refusingAt - current.startedAt, underMs - 1), underMs };
      current = void 0;
    }
    if (refused === 0) return { current, last };
    const { startedAt = sentAt, knownAt = answeredAt } = current != null ? current : {};
    return { current: { startedAt, knownAt, refusingAt: sentAt, toldAt: comeBackAt(wave) }, last };
  }
  function outlasts({ last }, ms) {
    const ofAny = Math.min(SHORTEST_LOCK_OUT_MS / ms, 1);
    if (!last) return ofAny;
    const ofTheLast = Math.min(Math.max((last.underMs - ms) / (last.underMs - last.overMs), 0), 1);
    return IRREGULAR * ofAny + (1 - IRREGULAR) * ofTheLast;
  }
  function staysLocked(stalls, time) {
    if (!stalls.current) return 0;
    const { startedAt, refusingAt, toldAt } = stalls.current;
    if (toldAt) return time < toldAt ? 1 - IRREGULAR : IRREGULAR;
    return (1 - ENDS_AT_ONCE) * Math.min(outlasts(stalls, time - startedAt) / outlasts(stalls, refusingAt - startedAt), 1);
  }
  function unlockTime({ current, last }) {
    if (!current) return 0;
    const { startedAt, refusingAt, toldAt } = current;
    if (toldAt) return toldAt;
    const isProbed = refusingAt - startedAt >= SHORTEST_PROBE_GAP_MS;
    const lengths = isProbed && last ? [(last.overMs + last.underMs) / 2, last.underMs] : [];
    const length = lengths.find((ms) => startedAt + ms > refusingAt);
    if (length) return startedAt + length;
    return refusingAt + Math.min(Math.max(refusingAt - startedAt, SHORTEST_PROBE_GAP_MS), LONGEST_PROBE_GAP_MS);
  }

  // src/limits/estimator/evidence.ts
  var PRIOR_REFUSED = 0.7;
  var PRIOR_ACCEPTED = 4;
  var MOST_CHANCE = 0.9;
  var FAULT_BEGINS = 6e-3;
  var LONGEST_USUAL_GAP_MS = 2e3;
  var WRONG_HINT = 0.02;
  var ANY_HINT = 0.1;
  var HINT_ROUNDING_MS = 1400;
  var passByChance = (accepted) => (PRIOR_ACCEPTED / (PRIOR_ACCEPTED + accepted)) ** PRIOR_REFUSED;
  function byChance(logs, { accepted, refused }) {
    const good = logs.accepted.length + PRIOR_ACCEPTED;
    const bad = Math.min(
      logs.sent.length - logs.accepted.length + PRIOR_REFUSED,
      good * MOST_CHANCE / (1 - MOST_CHANCE)
    );
    let likelihood = 1;
    for (let at = 0; at < refused; at++)
      likelihood *= (bad + at) / (bad + good + at) * ((accepted + at + 1) / (at + 1));
    for (let at = 0; at < accepted; at++) likelihood *= (good + at) / (bad + good + refused + at);
    return likelihood;
  }
  function byFault(logs, { accepted, refused }) {
    const isFromTheStart = logs.sent.length === 0 && accepted === 0;
    return refused === 0 || isFromTheStart ? 1 : FAULT_BEGINS / (accepted + refused);
  }
  var withoutLimit = ({ locksOut }, logs, wave) => locksOut ? byFault(logs, wave) : byChance(logs, wave);
  function reviseBoth(main, usage, burst, second, wave) {
    const { accepted, refused } = wave;
    const passed = (belief, used) => accepted > 0 ? revise(belief, used, accepted, 0) : { likelihood: 1, belief };
    const [mainPassed, burstPassed] = [passed(main, usage), passed(burst, second)];
    if (refused === 0) return [mainPassed, burstPassed];
    const [mainMet, burstMet] = [revise(main, usage, accepted, refused), revise(burst, second, accepted, refused)];
    const isBurst = burstMet.likelihood * mainPassed.likelihood >= mainMet.likelihood * burstPassed.likelihood;
    return isBurst ? [mainPassed, burstMet] : [mainMet, burstPassed];
  }
  function reviseLimits(model2, usage, second, wave) {
    const { belief, burst } = model2;
    let likelihood;
    if (burst) {
      const [main, other] = reviseBoth(belief, usage, burst, second, wave);
      [model2.belief, model2.burst] = [main.belief, other.belief];
      likelihood = main.likelihood * other.likelihood;
    } else {
      const reviser = model2.locksOut ? reviseDownwards : revise;
      ({ belief: model2.belief, likelihood } = reviser(belief, usage, wave.accepted, wave.refused));
    }
    const isFirstMet = model2.belief.isMet && !belief.isMet;
    return isFirstMet ? likelihood * Math.min(LONGEST_USUAL_GAP_MS / gapOf(model2), 1) ** 2 : likelihood;
  }
  function weighOutcome(models, logs, stalls, wave) {
    const { sentAt, accepted } = wave;
    const locked = isProbe(stalls, wave) ? staysLocked(stalls, sentAt) : Number(accepted === 0);
    const ifLocked = accepted === 0 ? locked : 0;
    const second = usageAt(PER_SECOND, logs, sentAt);
    let [counted, usage] = [void 0, second];
    for (const model2 of models) {
      const { counter, belief, locksOut } = model2;
      if (counter && counter !== counted) [counted, usage] = [counter, usageAt(counter, logs, sentAt)];
      const ifOpen = counter ? reviseLimits(model2, usage, second, wave) : withoutLimit(model2, logs, wave);
      const mayBeLocked = locksOut && stalls.current !== void 0;
      model2.weight *= mayBeLocked ? ifLocked + (1 - locked) * ifOpen : ifOpen;
      if (mayBeLocked && accepted === 0) model2.belief = belief;
    }
  }
  function hintWithoutTurn({ locksOut }, { startedAt, refusingAt, toldAt }, last) {
    const waitMs2 = toldAt - refusingAt;
    if (!locksOut) return waitMs2 < SHORT_WAIT_MS ? 1 : ANY_HINT;
    if (last) return Math.abs(startedAt + last.underMs - toldAt) < HINT_ROUNDING_MS ? 1 : WRONG_HINT;
    return waitMs2 > SHORTEST_LOCK_OUT_MS ? ANY_HINT : WRONG_HINT;
  }
  function weighHint(models, logs, { current, last }) {
    if (!(current == null ? void 0 : current.toldAt)) return;
    const { refusingAt, toldAt } = current;
    const likelihoodOf = (model2) => {
      if (model2.locksOut || !model2.counter) return hintWithoutTurn(model2, current, last);
      const turn = turnOf(model2, logs, refusingAt);
      return turn < toldAt + 2 * model2.counter.slackMs && turn > toldAt - HINT_ROUNDING_MS ? 1 : WRONG_HINT;
    };
    for (const model2 of models) model2.weight *= likelihoodOf(model2);
  }

  // src/limits/estimator/priors.ts
  var WINDOWS = [
    [1e3, 0.5, 10],
    [2e3, 0.02, 0],
    [5e3, 0.04, 0],
    [1e4, 0.2, 8],
    [3e4, 0.04, 0],
    [6e4, 0.2, 6]
  ];
  var IN_FLIGHT = [
    [200, 0.05],
    [500, 0.025]
  ];
  var FIXED = 0.6;
  var SLIDING = 0.3;
  var OPENING = 0.1;
  var COUNTS_REFUSALS = 0.12;
  var NOISY = 0.3;
  var STACKED = 0.2;
  var LOCK_OUT = 0.1;
  var LOCK_OUT_SLACK_MS = 300;
  var NOISE = 0.25;
  var BURST_NOISE = 0.15;
  var SHORTEST_STACKED_MS = 1e4;
  var BUCKET = 0.4;
  var RATE_STEPS = [
    1,
    1.1,
    1.25,
    1.37,
    1.5,
    5 / 3,
    1.83,
    2,
    2.25,
    2.5,
    2.75,
    3,
    10 / 3,
    3.67,
    4,
    4.5,
    5,
    5.5,
    6,
    20 / 3,
    7.5,
    25 / 3,
    9
  ];
  var SLOWEST_RATE = 0.25;
  var BUCKET_NOISE = 0.01;
  var ARRIVAL_SLACK_MS = 50;
  var CHANCE = 0.035;
  var FAULT = 0.03;
  var REPLAYED_MS = 12e4;
  function model(weight, counter, traits) {
    return { counter, belief: unmetBelief(), burst: void 0, locksOut: false, weight, idleMs: 0, ...traits };
  }
  var pacelessModels = () => [model(CHANCE), model(FAULT, void 0, { locksOut: true })];
  function variantsOf(weight, counter) {
    const variants = [model(weight, counter), model(weight * NOISY, counter, { belief: unmetBelief(NOISE) })];
    const stacked = model(weight * STACKED, counter, { burst: unmetBelief(BURST_NOISE) });
    return counter.windowMs >= SHORTEST_STACKED_MS ? [...variants, stacked] : variants;
  }
  function modelsOfWindow(windowMs, weight, phases) {
    const sliding = createCounter("sliding", windowMs);
    const stepMs = windowMs / phases;
    const fixed = Array.from(
      { length: phases },
      (_, phase) => createCounter("fixed", windowMs, phase * stepMs, stepMs / 2 + ARRIVAL_SLACK_MS)
    );
    const lockingOut = [
      { ...sliding, slackMs: LOCK_OUT_SLACK_MS },
      ...windowMs === 1e4 ? fixed.map((each) => ({ ...each })) : []
    ];
    return [
      ...variantsOf(weight * SLIDING, sliding),
      ...lockingOut.map((counter) => model(weight * LOCK_OUT / lockingOut.length, counter, { locksOut: true })),
      model(weight * COUNTS_REFUSALS, { ...sliding, countsRefusals: true }),
      model(weight * OPENING, createCounter("opening", windowMs)),
      ...fixed.flatMap((counter) => variantsOf(weight * FIXED / phases, counter))
    ];
  }
  function freshModels() {
    const rates = [0.1, 1, 10].flatMap((scale) => RATE_STEPS.map((step) => step * scale));
    const buckets = rates.filter((rate) => rate >= SLOWEST_RATE).map((rate) => createCounter("bucket", 1e3 / rate, 0, ARRIVAL_SLACK_MS));
    return [
      ...IN_FLIGHT.map(([windowMs, weight]) => model(weight, createCounter("sliding", windowMs))),
      ...WINDOWS.flatMap(([windowMs, weight, phases]) => modelsOfWindow(windowMs, weight, phases)),
      ...buckets.map((bucket) => model(BUCKET / buckets.length, bucket, { belief: unmetBelief(BUCKET_NOISE) }))
    ];
  }
  function peakOf(counter, waves) {
    const log = [];
    const logs = { accepted: log, sent: log };
    let peak = 1;
    for (const wave of waves) {
      const time = wave[0];
      peak = Math.max(peak, usageAt(counter, logs, time).least + wave.length);
      countAccepted(counter, wave.length, time);
      for (const each of wave) log.push(each);
    }
    return peak;
  }
  function limitModels(accepted, now2) {
    const recent = accepted.slice(accepted.length - countAfter(accepted, now2 - REPLAYED_MS));
    const waves = [...groupBy(recent, (time) => time).values()];
    const burst = unmetBelief(BURST_NOISE, peakOf(PER_SECOND, waves));
    const models = freshModels();
    for (const [counter, own] of groupBy(models, (each) => each.counter)) {
      const peak = peakOf(counter, waves);
      for (const each of own) {
        each.belief = unmetBelief(each.belief.noise, peak);
        each.burst && (each.burst = burst);
        each.weight *= peak ** -TAIL;
      }
    }
    return models;
  }

  // src/limits/estimator/schedule.ts
  var LONGEST_CROWD_STALL_MS = 3e3;
  var NEGLIGIBLE = 2e-5;
  var MOST_REFUSAL_COST_MS = 900;
  var PACELESS_COST_MS = 300;
  var PROBE_SHARE_OF_A_WAVE = 0.5;
  var WAVE_OVERHEAD_MS = 200;
  var UNKNOWN_GAIN = 0.7;
  var SHORTEST_HOLD_MS = 300;
  var refusalCost = (model2) => {
    var _a;
    return Math.min((_a = gapOf(model2)) != null ? _a : PACELESS_COST_MS, MOST_REFUSAL_COST_MS);
  };
  function lockOutCost({ stalls }, { locksOut, counter }) {
    var _a, _b;
    return locksOut && counter ? (_b = (_a = stalls.last) == null ? void 0 : _a.underMs) != null ? _b : 0 : 0;
  }
  function planSchedule(estimate) {
    const { models, logs, stalls, answeredAt, waveMs } = estimate;
    const unlockAt = unlockTime(stalls);
    const turns = models.filter(({ weight }) => weight > NEGLIGIBLE).map((model2) => ({
      model: model2,
      time: Math.max(turnOf(model2, logs, answeredAt), model2.locksOut ? unlockAt : 0)
    })).sort((a, b) => a.time - b.time);
    const riskOf = (model2) => model2.weight * (refusalCost(model2) + PROBE_SHARE_OF_A_WAVE * waveMs + (stalls.current ? 0 : lockOutCost(estimate, model2)));
    let risk = turns.reduce((total, { model: model2 }) => total + riskOf(model2), 0);
    let [at, waste, ready] = [answeredAt, 0, 0];
    for (const { model: model2, time } of turns) {
      const levelAt = ready > 0 ? at + Math.max(risk - waste, 0) / ready : Infinity;
      if (levelAt < time) {
        at = levelAt;
        break;
      }
      waste += ready * (time - at) + model2.weight * model2.idleMs;
      risk -= riskOf(model2);
      ready += model2.weight;
      at = time;
    }
    const latest = estimate.isShared && stalls.current ? answeredAt + LONGEST_CROWD_STALL_MS : Infinity;
    return { at: Math.ceil(Math.min(at, latest)), turns };
  }
  function scheduleOf(estimate) {
    var _a;
    (_a = estimate.schedule) != null ? _a : estimate.schedule = planSchedule(estimate);
    return estimate.schedule;
  }
  function noteIdleness(estimate, { sentAt, refused }) {
    if (refused > 0) for (const model2 of estimate.models) model2.idleMs = 0;
    else if (estimate.schedule || sentAt - estimate.answeredAt > SHORTEST_HOLD_MS) {
      const { at, turns } = scheduleOf(estimate);
      const feared = turns.filter(({ model: model2, time }) => model2.locksOut && model2.counter && Math.ceil(time) === at).map(({ model: model2 }) => model2);
      const keptGapMs = Math.max(...[likeliest(estimate.models), ...feared].map((model2) => {
        var _a;
        return (_a = gapOf(model2)) != null ? _a : Infinity;
      }));
      for (const { model: model2, time } of turns) {
        const gapMs = gapOf(model2);
        const gain = gapMs ? Math.max(1 - gapMs / keptGapMs, 0) : UNKNOWN_GAIN;
        model2.idleMs += gain * Math.max(Math.min(at, sentAt) - time, 0);
      }
    }
  }
  function roomAt(estimate, now2, unknown) {
    const rooms = scheduleOf(estimate).turns.map(({ model: model2, time }) => {
      const room = time > now2 ? 0 : roomOf(model2, estimate.logs, now2);
      return { model: model2, room: room === Infinity ? unknown : room };
    }).sort((a, b) => a.room - b.room);
    let budget = estimate.waveMs + WAVE_OVERHEAD_MS;
    let [size, costOfOneMore, against] = [0, 0, 0];
    for (const { model: model2, room } of rooms) {
      if (budget < 0 || against > 0.5) break;
      const added = Math.min(room - size, costOfOneMore > 0 ? budget / costOfOneMore : Infinity);
      size += added;
      if (size < room) break;
      budget -= added * costOfOneMore + (room > 0 ? model2.weight * lockOutCost(estimate, model2) : 0);
      costOfOneMore += model2.weight * refusalCost(model2);
      against += model2.weight;
    }
    return Math.max(Math.floor(size), 1);
  }
  function chanceToPass(estimate, now2, requests) {
    const passing = scheduleOf(estimate).turns.filter(
      ({ model: model2, time }) => model2.counter && time <= now2 && roomOf(model2, estimate.logs, now2) >= requests
    );
    return passing.reduce((total, { model: model2 }) => total + model2.weight, 0);
  }

  // src/limits/estimator/estimate.ts
  var DOUBT = 0.02;
  var LIGHTEST_KEPT = 1e-8;
  var LIGHTEST_KEPT_BY_A_CROWD = 1e-4;
  var SURPRISE = 1e-4;
  var NEWCOMERS_WEIGHT = 3e-3;
  var MS_UNTIL_LIFTED = 1e7;
  var LAST_WAVE_SHARE = 0.2;
  var totalWeight = (models) => models.reduce((total, { weight }) => total + weight, 0);
  function scaled(models, factor) {
    for (const model2 of models) model2.weight *= factor;
    return models;
  }
  function createEstimate(accepted, models, stalls = {}) {
    return { logs: { accepted: [...accepted], sent: [...accepted] }, models, stalls, answeredAt: 0, waveMs: 0 };
  }
  function firstEstimate(accepted, { sentAt, isDoubtful }, isShared) {
    const paceless = pacelessModels();
    for (const each of paceless) if (!each.locksOut) each.weight *= passByChance(accepted.length);
    const limits = scaled(limitModels(accepted, sentAt), isDoubtful ? DOUBT : 1);
    return { ...createEstimate(accepted, [...paceless, ...limits]), isShared };
  }
  function countWave(estimate, { sentAt, accepted, refused }) {
    const { logs, models } = estimate;
    let counted;
    for (const { counter } of models) {
      if (counter && counter !== counted) countAccepted(counter, accepted, sentAt);
      counted = counter;
    }
    for (let at = 0; at < accepted + refused; at++) logs.sent.push(sentAt);
    for (let at = 0; at < accepted; at++) logs.accepted.push(sentAt);
    estimate.schedule = void 0;
  }
  function learn(estimate, wave) {
    var _a;
    const { logs, models, stalls, waveMs, isShared } = estimate;
    const { sentAt, answeredAt, accepted, refused } = wave;
    const wasPaced = hasMetLimit({ estimate });
    noteIdleness(estimate, wave);
    weighOutcome(models, logs, stalls, wave);
    const isFirst = waveMs === 0;
    const startsStall = refused > 0 && (accepted > 0 || !isProbe(stalls, wave));
    const isBeyondChance = accepted > 0 && refused >= accepted && !wasPaced;
    if (startsStall && !isFirst && (totalWeight(models) < SURPRISE || isBeyondChance)) {
      const newcomers = scaled(limitModels(logs.accepted, sentAt), NEWCOMERS_WEIGHT);
      weighOutcome(newcomers, logs, stalls, wave);
      models.push(...newcomers);
    }
    countWave(estimate, wave);
    estimate.stalls = stallsAfter(stalls, wave);
    if (refused > 0) weighHint(models, logs, estimate.stalls);
    scaled(models, 1 / (totalWeight(models) || 1));
    const lifted = isFirst ? 0 : Math.min(answeredAt - estimate.answeredAt, LONGEST_STALL_MS) / MS_UNTIL_LIFTED;
    for (const model2 of models) if (!model2.counter) model2.weight += lifted;
    const lightest = isShared ? LIGHTEST_KEPT_BY_A_CROWD : LIGHTEST_KEPT;
    estimate.models = models.filter(({ counter, weight }) => !counter || weight > lightest);
    estimate.answeredAt = answeredAt;
    estimate.waveMs += (Math.max(answeredAt - sentAt, 1) + ((_a = wave.lagMs) != null ? _a : 0) - waveMs) * (isFirst ? 1 : LAST_WAVE_SHARE);
  }
  function hasMetLimit({ estimate }) {
    var _a;
    return totalWeight((_a = estimate == null ? void 0 : estimate.models.filter(({ counter }) => counter)) != null ? _a : []) > 0.5;
  }
  function copyOf(estimate) {
    const counters = /* @__PURE__ */ new Map();
    const models = estimate.models.map((model2) => {
      const { counter } = model2;
      return { ...model2, counter: counter && getOrCreate(counters, counter, () => ({ ...counter })) };
    });
    const { accepted, sent } = estimate.logs;
    return { ...estimate, models, logs: { accepted: [...accepted], sent: [...sent] }, schedule: void 0 };
  }

  // src/limits/limiter.ts
  var LONGEST_DOUBTFUL_STALL_MS = 3e3;
  var FEWEST_THAT_OVERLOAD = 5;
  var RECENT_GAPS = 100;
  var LONGEST_QUIET_MS = 5e3;
  var SHORTEST_QUIET_MS = 200;
  var QUIET_BEFORE_LAST_ATTEMPT_MS = 1100;
  function createLimiter(isShared = false) {
    return { log: [], announced: [], pauses: [], heldUntil: 0, isStalled: false, waveSize: FIRST_WAVE, isShared };
  }
  function mayBeOwnPace({ sentAt, refused, isDoubtful }, accepted) {
    var _a;
    const quietMs = sentAt - ((_a = accepted[accepted.length - 1]) != null ? _a : -Infinity);
    if (!isDoubtful) return refused > 0 && quietMs < LONGEST_STALL_MS;
    return quietMs < LONGEST_DOUBTFUL_STALL_MS && accepted.length + refused >= FEWEST_THAT_OVERLOAD;
  }
  function applyHeaders(limiter, wave) {
    var _a;
    const { sentAt, answeredAt, accepted, refused, isDoubtful, scope: scope2 } = wave;
    limiter.announced = withAnnouncements(limiter.announced, wave, limiter.log);
    if (accepted > 0 && scope2) limiter.pauses = withoutPausesOver(limiter.pauses, scope2, sentAt);
    limiter.pauses = withPauses(limiter.pauses, (_a = wave.pauses) != null ? _a : [], answeredAt);
    const isAnnounced = refused > 0 && explainsRefusal(limiter.announced, wave);
    const isCommon = !isDoubtful && (isAnnounced || hasMetLimit(limiter));
    const holdsAll = waitMsOf(wave) <= (isCommon ? LONGEST_STALL_MS : SHORT_WAIT_MS);
    if (holdsAll) limiter.heldUntil = Math.max(limiter.heldUntil, comeBackAt(wave));
    return { isAnnounced, holdsAll };
  }
  function updateEstimate(limiter, wave, isEvidence) {
    var _a;
    const { log, isShared } = limiter;
    if (isEvidence) (_a = limiter.estimate) != null ? _a : limiter.estimate = firstEstimate(log.slice(0, log.length - wave.accepted), wave, isShared);
    const { estimate } = limiter;
    if (!estimate) return;
    if (wave.isPresumed) countWave(estimate, wave);
    else if (isEvidence) learn(estimate, wave);
    else if (wave.accepted > 0) learn(estimate, { ...wave, refused: 0 });
  }
  function observe(limiter, wave) {
    const { sentAt, accepted, refused, isDoubtful } = wave;
    limiter.waveSize = sizeAfterWave(limiter.waveSize, wave, limiter.isShared);
    for (let at = 0; at < accepted; at++) limiter.log.push(sentAt);
    const { isAnnounced, holdsAll } = applyHeaders(limiter, wave);
    const isOwnPace = mayBeOwnPace(wave, limiter.log);
    const holdsCrowd = limiter.isShared && refused > 0 && !isDoubtful && holdsAll;
    const isEvidence = !isAnnounced && (isOwnPace ? waitMsOf(wave) <= LONGEST_STALL_MS : holdsCrowd);
    updateEstimate(limiter, wave, isEvidence);
    limiter.isStalled = isEvidence && accepted === 0;
    return isOwnPace;
  }
  function forgetStall(limiter) {
    if (limiter.isStalled) Object.assign(limiter, { estimate: void 0, waveSize: FIRST_WAVE, isStalled: false });
  }
  function permit(limiter, now2, scope2, waveSize = Infinity) {
    const { log, estimate } = limiter;
    let [room, toldUntil] = [Infinity, limiter.heldUntil];
    for (const announced of limiter.announced) {
      const coversAll = scope2().startsWith(announced.scope);
      if (announced.isLocal && !coversAll) continue;
      const left = announcedRoom(announced, log, now2);
      const turn = left > 0 ? 0 : announcedTurn(announced, log, now2);
      if (coversAll || turn - now2 <= SHORT_WAIT_MS) toldUntil = Math.max(toldUntil, turn);
      room = Math.min(room, Math.max(left, 1));
    }
    const until = Math.max(toldUntil, estimate ? scheduleOf(estimate).at : 0);
    if (until > now2) return { room: 0, until, isTold: until === toldUntil };
    if (estimate) room = Math.min(room, roomAt(estimate, now2, waveSize));
    return { room: room === Infinity ? waveSize : room, until: now2 };
  }
  function quietUntil({ log, estimate }, isLastAttempt) {
    var _a, _b;
    if (!estimate) return void 0;
    const { sent } = estimate.logs;
    const recent = log.slice(-RECENT_GAPS - 1);
    const gaps = recent.slice(1).map((time, index) => time - recent[index]);
    const leastMs = isLastAttempt && estimate.stalls.last ? QUIET_BEFORE_LAST_ATTEMPT_MS : 0;
    const quietMs = Math.max(Math.min(2 * ((_a = median(gaps)) != null ? _a : 0), LONGEST_QUIET_MS), leastMs);
    return quietMs > SHORTEST_QUIET_MS ? Math.ceil(((_b = sent[sent.length - 1]) != null ? _b : 0) + quietMs) : void 0;
  }
  function pathPermit({ announced, pauses, log }, now2, scope2) {
    let [room, until] = [Infinity, pauses.length > 0 ? pauseEnd(pauses, scope2()) : 0];
    for (const each of announced) {
      if (!scope2().startsWith(each.scope)) continue;
      const left = announcedRoom(each, log, now2);
      room = Math.min(room, Math.max(left, 1));
      if (left <= 0) until = Math.max(until, announcedTurn(each, log, now2));
    }
    return { room: until > now2 ? 0 : room, until };
  }

  // src/limits/refused-paths.ts
  var ENOUGH_TO_TELL = 2;
  var RefusedPaths = class {
    constructor() {
      this.scopes = [];
    }
    /** Not right after a request has been given up: two refused in a row point to a real limit. */
    covers(scope2) {
      return this.scopes.length >= ENOUGH_TO_TELL && !this.givenUp && scope2().startsWith(commonScope(this.scopes));
    }
    /** `waitedOut`: its attempts were spread over a minute. */
    noteGivenUp(scope2, waitedOut) {
      this.givenUp = { scope: scope2, waitedOut: waitedOut && !this.givenUp };
    }
    /** `afterLongWait`: a refused request has passed after a long wait, so waiting does help at this API. */
    noteAnswer(afterLongWait) {
      var _a;
      if (afterLongWait) this.scopes = [];
      else if ((_a = this.givenUp) == null ? void 0 : _a.waitedOut) this.scopes.push(this.givenUp.scope);
      this.givenUp = void 0;
    }
  };

  // src/limits/account.ts
  var MOST_ACCOUNTS_PACED_APART = 8;
  var hosts = /* @__PURE__ */ perExecution(() => /* @__PURE__ */ new Map());
  function hostAt(origin) {
    return getOrCreate(hosts(), origin, () => {
      var _a;
      return {
        accounts: /* @__PURE__ */ new Map(),
        publishedLimit: (_a = vendorsAt(origin).find(({ rateLimit: rateLimit2 }) => rateLimit2)) == null ? void 0 : _a.rateLimit,
        statedLog: []
      };
    });
  }
  function accountOf(origin, id) {
    const host = hostAt(origin);
    const isApart = host.accounts.has(id) || host.accounts.size < MOST_ACCOUNTS_PACED_APART;
    return getOrCreate(host.accounts, isApart ? id : origin, () => ({
      limiter: createLimiter(),
      breaker: new Breaker(),
      refusedPaths: new RefusedPaths(),
      hasSucceeded: false,
      host
    }));
  }
  function statedRate(origin, options) {
    var _a;
    const stated = (_a = options.rateLimit) != null ? _a : hostAt(origin).publishedLimit;
    return stated && { limit: stated.requests, windowMs: stated.perSeconds * 1e3 - JITTER_MS };
  }

  // src/limits/shared/permit.ts
  var RETEST_PAUSE_MS = 3e5;
  var POLL_MS = 120;
  var POLL_MS_PER_PLACE = 60;
  var UNCHECKED_MS_PER_PLACE = 250;
  var SAFE_TO_PRESUME = 0.8;
  var ARRIVES_WITHIN_MS = 300;
  function arrivalsOf(waves) {
    const times = waves.flatMap(
      ({ accepted, refused, sentAt }) => Array(accepted + refused).fill(sentAt + ARRIVES_WITHIN_MS)
    );
    return times.sort((a, b) => a - b);
  }
  function isLongUntested(waves, now2) {
    const refusalTimes = waves.filter(({ refused }) => refused > 0).map(({ sentAt }) => sentAt);
    return refusalTimes.length > 0 && now2 - Math.max(...refusalTimes) > RETEST_PAUSE_MS;
  }
  function likelyTurn({ estimate, isStalled }, now2, ahead) {
    return estimate && !isStalled ? turnOf(likeliest(estimate.models), estimate.logs, now2, ahead) : now2;
  }
  function sharedPermit(replayer, waves, { scopes, stated }, ahead, now2) {
    const hasNews = waves.some(({ refused, allowances }) => refused > 0 || (allowances == null ? void 0 : allowances.length));
    const { limiter, awaited } = replayer.replay(hasNews ? waves : [], now2);
    const { estimate, isStalled } = limiter;
    const allowed = permit(limiter, now2, () => commonScope(scopes), estimate ? limiter.waveSize : Infinity);
    const pauseEnds = scopes.map(
      (scope2) => allowed.room > 0 ? pathPermit(limiter, now2, () => scope2).until : pauseEnd(limiter.pauses, scope2)
    );
    const heldUntil = Math.max(allowed.until, ...pauseEnds);
    const isInDoubt = estimate !== void 0 && chanceToPass(estimate, now2, ahead + awaited + scopes.length) < SAFE_TO_PRESUME;
    const isAwaited = isStalled || isInDoubt || limiter.announced.length > 0;
    const facts = { pauseEnds, isAwaited, heldUntil };
    if (heldUntil > now2 && awaited === 0 && isLongUntested(waves, now2)) {
      return { ...facts, room: 1, until: now2, pauseEnds: scopes.map(() => 0), isAwaited: true };
    }
    const arrivals = stated ? arrivalsOf(waves) : [];
    const room = Math.min(
      hasNews ? allowed.room - awaited : sizeForNewCrowd(waves, now2),
      stated ? roomUnder(arrivals, stated, now2) : Infinity
    );
    if (room > ahead) return { ...facts, room: room - ahead, until: now2 };
    const turn = Math.max(
      likelyTurn(limiter, now2, ahead + awaited),
      stated ? turnUnder(arrivals, stated, now2, ahead) : now2
    );
    const checkAt = Math.max(Math.min(turn, now2 + (ahead + 1) * UNCHECKED_MS_PER_PLACE), allowed.until);
    const until = checkAt > now2 ? checkAt : now2 + POLL_MS + POLL_MS_PER_PLACE * Math.max(ahead - limiter.waveSize, 0);
    return { ...facts, room: 0, until, isTold: (allowed.isTold || isStalled) && until === allowed.until };
  }

  // src/limits/shared/replay.ts
  var SAME_WAVE_MS = 100;
  var LONGEST_AWAIT_MS = 1e4;
  var SETTLED_MS = 2e3;
  var LAG_MS = 400;
  function merge(waves) {
    const isPresumed = waves.every(({ pending }) => pending);
    if (waves.length === 1) return { ...waves[0], isPresumed, lagMs: LAG_MS };
    const sum = (key) => waves.reduce((total, wave) => total + wave[key], 0);
    const refusals = waves.filter(({ refused }) => refused > 0);
    const scopes = waves.flatMap(({ scope: scope2 }) => scope2 != null ? scope2 : []);
    const { sentAt } = waves[waves.length - 1];
    const answeredAt = Math.max(
      sentAt,
      Math.min(...(refusals.length > 0 ? refusals : waves).map((wave) => wave.answeredAt))
    );
    const waitMs2 = Math.max(0, ...refusals.map((wave) => {
      var _a;
      return ((_a = wave.retryAt) != null ? _a : 0) - wave.answeredAt;
    }));
    return {
      sentAt,
      answeredAt,
      isPresumed,
      lagMs: LAG_MS,
      accepted: sum("accepted"),
      refused: sum("refused"),
      isDoubtful: refusals.every(({ isDoubtful }) => isDoubtful),
      retryAt: waitMs2 > 0 ? answeredAt + waitMs2 : void 0,
      pauses: waves.flatMap(({ pauses }) => pauses != null ? pauses : []),
      allowances: waves.flatMap(({ allowances }) => allowances != null ? allowances : []),
      scope: scopes.length > 0 ? commonScope(scopes) : void 0
    };
  }
  var outcomeOf = ({ sentAt, accepted, refused }) => `${sentAt} ${accepted} ${refused}`;
  var Replayer = class {
    constructor() {
      this.settled = { limiter: createLimiter(true), outcomes: [] };
    }
    replay(waves, now2) {
      var _a;
      const groups = [];
      let awaited = 0;
      for (const wave of [...waves].sort((a, b) => a.sentAt - b.sentAt)) {
        const group = groups[groups.length - 1];
        if (wave.pending === "awaited" && now2 - wave.sentAt < LONGEST_AWAIT_MS) awaited += wave.accepted;
        else if (group && wave.sentAt - group[0].sentAt < SAME_WAVE_MS) group.push(wave);
        else groups.push([wave]);
      }
      const merged = groups.map(merge);
      const all = merged.map(outcomeOf).join();
      if (((_a = this.latest) == null ? void 0 : _a.outcomes) === all) return { limiter: this.latest.limiter, awaited };
      if (this.settled.outcomes.some((outcome, at) => !merged[at] || outcome !== outcomeOf(merged[at]))) {
        this.settled = { limiter: createLimiter(true), outcomes: [] };
      }
      const { limiter: settled, outcomes } = this.settled;
      for (const wave of merged.slice(outcomes.length)) {
        if (now2 - wave.sentAt < SETTLED_MS) break;
        observe(settled, { ...wave, isPresumed: false });
        outcomes.push(outcomeOf(wave));
      }
      const { log, estimate } = settled;
      const limiter = { ...settled, log: [...log], estimate: estimate && copyOf(estimate) };
      for (const wave of merged.slice(outcomes.length)) observe(limiter, wave);
      this.latest = { limiter, outcomes: all };
      return { limiter, awaited };
    }
  };

  // src/limits/shared/line.ts
  var PLACE_GRACE_MS = 2e3;
  var PLENTY = 200;
  var CROWDED_SIZE = 8;
  var CROWDED_MS = 100;
  var SLOWER_LOOK_MS = 150;
  var SLOWEST_LOOK_MS = 600;
  var isEarlier = (time, by, ownTime) => time < ownTime || time === ownTime && by < executionId();
  var hasPassed = ({ accepted, pending }) => accepted > 0 && pending !== "awaited";
  var Line = class {
    constructor(log, account) {
      this.log = log;
      this.account = account;
      this.replayer = new Replayer();
      this.ahead = 0;
      this.looksInPlace = 0;
    }
    get wasCrowded() {
      var _a;
      const { sentAt = 0 } = (_a = this.sending) != null ? _a : {};
      return this.log.othersWaves(this.account).filter((wave) => Math.abs(wave.sentAt - sentAt) < CROWDED_MS).length >= CROWDED_SIZE;
    }
    hasOthersPassedSince(time) {
      return this.log.othersWaves(this.account).some((wave) => hasPassed(wave) && wave.sentAt > time);
    }
    /** Says how many of the requests may go, and announces those or takes a place. */
    apply(demand, now2) {
      const { log, account } = this;
      const { since } = demand;
      const places = log.othersPlaces(account).filter((place) => isEarlier(place.since, place.by, since));
      const ahead = places.reduce((total, { requests: requests2 }) => total + requests2, 0);
      const old = log.places.find((place) => place.account === account);
      this.withdraw();
      this.looksInPlace = ahead > 0 && ahead >= this.ahead ? this.looksInPlace + 1 : 0;
      this.ahead = ahead;
      const permit2 = sharedPermit(this.replayer, this.withOwn(log.othersWaves(account)), demand, ahead, now2);
      if (permit2.room === 0 && !permit2.isTold)
        permit2.until = Math.max(permit2.until, now2 + Math.min(this.looksInPlace * SLOWER_LOOK_MS, SLOWEST_LOOK_MS));
      const { room, until, pauseEnds, isAwaited } = permit2;
      const requests = pauseEnds.filter((end) => end <= now2).length;
      const mark = { account, by: executionId() };
      if (requests > 0 && room > 0) {
        const wave = { sentAt: now2, answeredAt: now2, accepted: Math.min(requests, room), refused: 0 };
        this.sending = {
          ...wave,
          ...mark,
          pending: isAwaited ? "awaited" : "presumed",
          keepUntil: now2 + SHARED_MEMORY_MS
        };
        log.waves.push(this.sending);
      } else if (requests > 0 && until - now2 < LONGEST_STALL_MS) {
        const isStillGood = old && old.keepUntil > until + PLACE_GRACE_MS / 4;
        log.places.push(isStillGood ? old : { ...mark, since, requests, keepUntil: until + PLACE_GRACE_MS });
      }
      this.last = permit2;
      return permit2;
    }
    /** After a new read: whether those who announced theirs at the same moment have left room for the announced wave. */
    isConfirmed(demand) {
      const { sending } = this;
      if (!sending) return true;
      const earlier = this.log.othersWaves(this.account).filter(({ sentAt, by }) => isEarlier(sentAt, by, sending.sentAt));
      const { room, pauseEnds } = sharedPermit(this.replayer, this.withOwn(earlier), demand, 0, sending.sentAt);
      return room >= sending.accepted && pauseEnds.every((end) => end <= sending.sentAt);
    }
    /** Fewer requests go than were announced, or none. */
    reduceTo(requests) {
      if (this.sending && requests === 0) this.withdraw();
      else if (this.sending) this.sending.accepted = requests;
    }
    leave() {
      this.log.places = this.log.places.filter(({ account }) => account !== this.account);
    }
    /** Notes the outcome. Says whether the others need to hear of it, and whether the crowd's pace caused its refusals. */
    report(wave, now2) {
      var _a, _b, _c, _d, _e;
      const { log, account } = this;
      const { sentAt = wave.sentAt, pending } = (_a = this.sending) != null ? _a : {};
      this.withdraw();
      const ends = [now2 + SHARED_MEMORY_MS, (_c = (_b = this.last) == null ? void 0 : _b.heldUntil) != null ? _c : 0, ...((_d = wave.pauses) != null ? _d : []).map(({ until }) => until)];
      const shared = { ...wave, sentAt, account, by: executionId(), keepUntil: Math.max(...ends) };
      if (wave.accepted + wave.refused > 0) log.waves.push(shared);
      const others = log.othersWaves(account);
      const hasOthers = others.some((other) => now2 - other.sentAt < LONGEST_STALL_MS);
      const runsLow = ((_e = wave.allowances) != null ? _e : []).some(({ remaining }) => remaining < (hasOthers ? PLENTY : 1));
      const passedAt = others.filter(hasPassed).map((other) => other.sentAt);
      passedAt.sort((a, b) => a - b);
      return { isNews: wave.refused > 0 || pending === "awaited" || runsLow, isOwnPace: mayBeOwnPace(wave, passedAt) };
    }
    withdraw() {
      this.log.waves = this.log.waves.filter((wave) => wave !== this.sending);
      this.sending = void 0;
      this.leave();
    }
    /** Adds this execution's waves to the others'. One that is alone gets none, since its own limiter paces it. */
    withOwn(others) {
      const own = this.log.waves.filter((wave) => wave.account === this.account && wave !== this.sending);
      return others.length > 0 ? [...others, ...own] : [];
    }
  };

  // src/engine/order.ts
  function isSerialWrite({ isUnsafe: isUnsafe2, options }) {
    var _a;
    return isUnsafe2 && options.idempotent !== true && ((_a = options.concurrency) != null ? _a : 1) === 1;
  }
  function placesOf(request) {
    const { first, url, isRead, options } = request;
    const places = [{ line: `path ${resourceOf(first.url)}`, blocks: !isRead, waits: isRead }];
    const sets = ["put", "delete"].includes(first.method) || first.method === "patch" && !options.concurrency;
    if (sets) places.push({ line: `url ${url}`, blocks: true, waits: true });
    if (isSerialWrite(request)) places.push({ line: "unsafe writes", blocks: true, waits: true });
    return places;
  }
  var Order = class {
    constructor() {
      /** Each line starts, at `front`, with a task that blocks and is not done. */
      this.lines = /* @__PURE__ */ new Map();
      /** How many lines still hold each task back. */
      this.held = /* @__PURE__ */ new Map();
    }
    get isHoldingAny() {
      return this.held.size > 0;
    }
    /** Gives whether the task may start at once. */
    join(task) {
      var _a;
      for (const place of placesOf(task.request)) {
        const line = this.lines.get(place.line);
        if (line) line.places.push({ ...place, task });
        else if (place.blocks) this.lines.set(place.line, { places: [{ ...place, task }], front: 0 });
        if (line && place.waits) this.held.set(task, ((_a = this.held.get(task)) != null ? _a : 0) + 1);
      }
      return !this.held.has(task);
    }
    /** Gives the tasks that may start now that this one is done. */
    leave(done) {
      this.held.delete(done);
      if (done.request.isRead && !isSerialWrite(done.request)) return [];
      return placesOf(done.request).flatMap(({ line }) => this.moveUp(line));
    }
    moveUp(name) {
      const line = this.lines.get(name);
      if (!line) return [];
      const free = [];
      for (let place = line.places[line.front]; place && (!place.blocks || place.task.state === "done"); ) {
        place = line.places[++line.front];
        if ((place == null ? void 0 : place.waits) && this.letGo(place.task)) free.push(place.task);
      }
      if (line.front >= line.places.length) this.lines.delete(name);
      return free;
    }
    letGo(task) {
      var _a;
      const lines = (_a = this.held.get(task)) != null ? _a : 0;
      if (lines > 1) this.held.set(task, lines - 1);
      return lines === 1 && this.held.delete(task);
    }
  };
  var IN_THE_KEY = /^(url|headers|auth|query|json|payload|secrets|refresh)$/;
  function isAlike(a, b) {
    if (a === b) return true;
    if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => item === b[at]);
    if (!isDictionary(a) || !isDictionary(b)) return false;
    return Object.keys({ ...a, ...b }).every((key) => IN_THE_KEY.test(key) || isAlike(a[key], b[key]));
  }
  var EqualReads = class {
    constructor() {
      this.leaders = /* @__PURE__ */ new Map();
    }
    /** Gives whether another task will answer for this one. */
    follow(task) {
      if (!task.cached) return false;
      const leader = this.leaders.get(task.cached.key);
      if (!leader) this.leaders.set(task.cached.key, { task, followers: [] });
      if (!leader || !isAlike(leader.task.request.options, task.request.options)) return false;
      leader.followers.push(task);
      return true;
    }
    /** Gives the tasks that were waiting for this one. */
    leave(done) {
      var _a, _b;
      const key = (_b = (_a = done.cached) == null ? void 0 : _a.key) != null ? _b : "";
      const leader = this.leaders.get(key);
      if ((leader == null ? void 0 : leader.task) !== done) return [];
      this.leaders.delete(key);
      return leader.followers.filter(({ state }) => state !== "done");
    }
  };

  // src/engine/transitions.ts
  function waitOrAbandon(task, { until, cause }, since) {
    const canWait = until < (cause ? waitLimit(task, since) : task.request.deadline);
    return canWait ? { type: "queue", notBefore: until } : { type: "abandon", cause: cause != null ? cause : noTimeLeft() };
  }
  function createTask(request, isSingleCall) {
    return {
      request,
      origin: request.first.url.origin,
      headers: new AttemptHeaders(request),
      isSingleCall,
      state: "new",
      account: "",
      notBefore: 0,
      hop: request.first,
      attempts: 0,
      history: [],
      isMidAttempt: false,
      largestWave: isSerialWrite(request) ? 1 : Infinity,
      hasThrown: false,
      mayHaveActed: false,
      maybeApplied: false
    };
  }
  function noteSend(task, mayHaveActed) {
    task.mayHaveActed || (task.mayHaveActed = mayHaveActed);
    task.maybeApplied || (task.maybeApplied = isUnsafe(task) && mayHaveActed);
  }
  function noteFailure(task, failure, waitMs2 = 0) {
    var _a;
    const { kind, reply } = failure;
    const event = { origin: task.origin, attempt: task.attempts, kind, waitSeconds: waitMs2 / 1e3 };
    if (reply) event.status = reply.status;
    task.history.push(event);
    task.lastFailure = failure;
    if (reply) task.lastAnswered = failure;
    task.hasThrown || (task.hasThrown = failure.exception !== void 0);
    noteSend(task, failure.mayHaveActed);
    task.maybeApplied || (task.maybeApplied = task.mayHaveActed && task.hop.method === "delete" && [404, 410].includes((_a = event.status) != null ? _a : 0));
  }
  function endWith(task, failure, fault) {
    var _a;
    task.state = "done";
    const stale = allowsStaleAnswer(failure) ? (_a = task.cached) == null ? void 0 : _a.stale() : void 0;
    const failed = { ...trailOf(task), failure, fault, lastAnswered: task.lastAnswered };
    return stale ? { ...failed, ...stale, ok: true, source: "stale" } : { ...failed, ok: false };
  }
  function abandon(task, cause) {
    var _a;
    if (task.history.length < task.attempts) noteFailure(task, cause);
    const own = task.lastFailure;
    return endWith(task, own ? { ...own, retryAt: (_a = cause.retryAt) != null ? _a : own.retryAt } : cause, faultOf(cause, {}));
  }
  function advance(task, transition, now2) {
    var _a, _b, _c, _d;
    switch (transition.type) {
      case "identify":
        Object.assign(task, { account: transition.account, cached: transition.cached });
        return void 0;
      case "queue":
        if (transition.notBefore) (_a = task.waitingSince) != null ? _a : task.waitingSince = now2;
        Object.assign(task, { state: "queued", notBefore: (_b = transition.notBefore) != null ? _b : 0 });
        return void 0;
      case "send":
        if (!task.isMidAttempt) task.attempts++;
        (_c = task.waitingSince) != null ? _c : task.waitingSince = now2;
        Object.assign(task, { state: "sent", isMidAttempt: false });
        return void 0;
      case "redirect":
        noteSend(task, transition.hop.method === "get");
        Object.assign(task, { state: "queued", isMidAttempt: true, hop: transition.hop });
        return void 0;
      case "resend":
        noteSend(task, true);
        task.largestWave = transition.largestWave;
        Object.assign(task, { state: "queued", isMidAttempt: true, hasThrown: true });
        return void 0;
      case "retry":
        noteFailure(task, transition.failure, transition.waitMs);
        task.largestWave = (_d = transition.largestWave) != null ? _d : task.largestWave;
        Object.assign(task, { state: "queued", notBefore: now2 + transition.waitMs });
        return void 0;
      case "succeed": {
        const { reply, source, isAccepted } = transition;
        task.state = "done";
        return { ...trailOf(task), ok: true, reply, source, isAccepted };
      }
      case "fail":
        noteFailure(task, transition.failure);
        return endWith(task, transition.failure, transition.fault);
      case "abandon":
        return abandon(task, transition.cause);
      case "drop":
        task.state = "done";
        return void 0;
    }
  }

  // src/engine/wave-summary.ts
  function scopeOfTask({ account, request }) {
    return scopeOf(`${account}/${request.first.url.path}`);
  }
  function overloadsIn(attempts) {
    return new Map(attempts.flatMap(({ task, failure }) => failure && isOverload(failure) ? [[task, failure]] : []));
  }
  function hasPassed2({ reply, failure }) {
    return reply !== void 0 && !(failure && (isOverload(failure) || failure.kind === "quota"));
  }
  function summarizeWave(attempts, verdicts, sentAt, answeredAt) {
    const answered = attempts.flatMap(({ task, reply }) => reply ? { reply, scope: scopeOfTask(task) } : []);
    const overloads = [...overloadsIn(attempts)].flatMap(
      ([task, failure]) => failure.reply ? { ...failure, task } : []
    );
    const refusals = overloads.filter(({ task }) => {
      var _a;
      return ((_a = verdicts.get(task)) == null ? void 0 : _a.fault) !== "request";
    });
    const certain = refusals.filter(isRefusal);
    const retryAt = Math.max(0, ...(certain.length > 0 ? certain : refusals).map((refusal) => {
      var _a;
      return (_a = refusal.retryAt) != null ? _a : 0;
    }));
    const pauses = overloads.filter(isRefusal).flatMap(
      ({ task, retryAt: until = 0 }) => until - answeredAt > SHORT_WAIT_MS ? { scope: scopeOfTask(task), since: answeredAt, until } : []
    );
    return {
      sentAt,
      answeredAt,
      accepted: attempts.filter(hasPassed2).length,
      refused: refusals.length,
      isDoubtful: refusals.length > 0 && certain.length === 0 ? true : void 0,
      retryAt: retryAt || void 0,
      pauses,
      allowances: answered.flatMap(({ reply, scope: scope2 }) => readAllowances(reply).map((each) => ({ ...each, scope: scope2 }))),
      scope: answered.length > 0 ? commonScope(answered.map(({ scope: scope2 }) => scope2)) : void 0
    };
  }

  // src/engine/shared-limits.ts
  var scriptCacheLog = /* @__PURE__ */ perExecution(() => new SharedLog());
  var ownCacheLogs = /* @__PURE__ */ perExecution(() => /* @__PURE__ */ new WeakMap());
  function sharedLogIn(cache2) {
    if (!cache2) return scriptCacheLog();
    if (!ownCacheLogs().has(cache2)) ownCacheLogs().set(cache2, new SharedLog());
    return ownCacheLogs().get(cache2);
  }
  function inLineSince({ waitingSince = now(), history, lastFailure }, line) {
    var _a;
    const failedAt = history.length > 1 ? (_a = lastFailure == null ? void 0 : lastFailure.reply) == null ? void 0 : _a.receivedAt : void 0;
    return failedAt === void 0 || line.hasOthersPassedSince(failedAt) ? waitingSince : failedAt;
  }
  function demandOf(tasks, line) {
    const [{ request, origin }] = tasks;
    const since = Math.min(...tasks.map((task) => inLineSince(task, line)));
    return { since, scopes: tasks.map(scopeOfTask), stated: statedRate(origin, request.options) };
  }
  var SharedLimits = class {
    constructor(cache2) {
      this.lines = /* @__PURE__ */ new Map();
      this.log = sharedLogIn(cache2);
    }
    /** Announces the tasks that may go, and gives the others their transition. */
    apply(tasks, transitions) {
      const time = now();
      for (const [line, own] of this.byLine(tasks)) {
        const { room, until, isTold, pauseEnds } = line.apply(demandOf(own, line), time);
        let going = 0;
        for (const [index, task] of own.entries()) {
          const pauseEnd2 = pauseEnds[index];
          const end = Math.max(pauseEnd2, until);
          const cause = isTold || pauseEnd2 > time ? pausedUntil(end) : void 0;
          if (pauseEnd2 > time || going++ >= room) transitions.set(task, waitOrAbandon(task, { until: end, cause }, time));
        }
      }
    }
    /** After a new read. Applies again where those who came at the same moment have taken the room. */
    confirm(tasks, transitions) {
      for (const [line, own] of this.byLine(tasks))
        if (!line.isConfirmed(demandOf(own, line))) this.apply(own, transitions);
    }
    /** Takes back what was announced for tasks that do not go after all, and the places of those that have ended. */
    settle(tasks, transitions) {
      for (const [line, own] of this.byLine(tasks)) {
        line.reduceTo(own.filter((task) => !transitions.has(task)).length);
        if (!own.some((task) => {
          var _a;
          return ((_a = transitions.get(task)) == null ? void 0 : _a.type) === "queue";
        })) line.leave();
      }
    }
    wereCrowded(tasks) {
      return [...this.byLine(tasks).keys()].some((line) => line.wasCrowded);
    }
    haveOthersPassed(task) {
      var _a;
      return this.lineOf(task).hasOthersPassedSince((_a = task.waitingSince) != null ? _a : now());
    }
    /** Gives whether the others need to hear of the wave, and the tasks that the crowd's own pace has had refused. */
    report(attempts, verdicts, sentAt) {
      const reports = [...groupBy(attempts, ({ task }) => this.lineOf(task))].map(([line, own]) => ({
        ...line.report(summarizeWave(own, verdicts, sentAt, now()), now()),
        tasks: own.map(({ task }) => task)
      }));
      return {
        isNews: reports.some(({ isNews }) => isNews),
        paced: reports.flatMap(({ isOwnPace, tasks }) => isOwnPace ? tasks : [])
      };
    }
    byLine(tasks) {
      return groupBy(tasks, (task) => this.lineOf(task));
    }
    lineOf({ account }) {
      return getOrCreate(this.lines, account, () => new Line(this.log, account));
    }
  };

  // src/engine/cooperation.ts
  var LOOK_STAYS_FRESH_MS = 50;
  var readsOf = (tasks) => tasks.flatMap(({ cached }) => cached != null ? cached : []);
  function cacheHit({ cached }) {
    return (cached == null ? void 0 : cached.fresh) && { type: "succeed", source: "cache", ...cached.fresh };
  }
  var SharedCache = class {
    constructor(cache2) {
      this.store = new CacheStore(cache2);
      this.claims = new Claims(this.store);
      this.limits = new SharedLimits(cache2);
    }
    /** One read finds the entries, the claims and the shared log. */
    look(tasks) {
      const reads = readsOf(tasks);
      const keys = [...reads.flatMap((read) => [...read.keys, claimKey(read)]), ...slotKeys()];
      const entries = this.store.read([...new Set(keys)]);
      absorbEntries(this.store, reads, entries);
      this.claims.absorb(reads, entries);
      this.limits.log.absorb(entries);
      this.lastLook = { at: now(), tasks: new Set(tasks) };
    }
    /** The transitions for the tasks that must not be sent now. The others have been claimed and announced. */
    admit(tasks) {
      var _a;
      const { at = -Infinity, tasks: seen } = (_a = this.lastLook) != null ? _a : {};
      if (now() - at > LOOK_STAYS_FRESH_MS || !tasks.every((task) => seen == null ? void 0 : seen.has(task))) this.look(tasks);
      const transitions = /* @__PURE__ */ new Map();
      const going = () => tasks.filter((task) => !transitions.has(task));
      const mayClaim = (task) => task.attempts === 0 && now() < task.request.deadline;
      const dropAnsweredOrClaimed = () => {
        var _a2;
        for (const task of going()) {
          const transition = (_a2 = cacheHit(task)) != null ? _a2 : mayClaim(task) ? this.waitForClaim(task) : void 0;
          if (transition) transitions.set(task, transition);
        }
        return going();
      };
      this.limits.apply(dropAnsweredOrClaimed(), transitions);
      if (going().length > 0) {
        this.claims.claim(readsOf(going().filter(mayClaim)), () => {
          var _a2;
          return (_a2 = this.limits.log.takeChanges()) == null ? void 0 : _a2.entries;
        });
        this.writeLog();
        this.look(going());
        this.limits.confirm(dropAnsweredOrClaimed(), transitions);
      }
      this.limits.settle(tasks, transitions);
      this.writeLog();
      return transitions;
    }
    /** Shares a wave's refusals. Gives the tasks whose refusal the crowd's own pace has caused. */
    report(attempts, verdicts, sentAt) {
      const { limits, store: store2 } = this;
      if (limits.wereCrowded(attempts.map(({ task }) => task))) limits.log.absorb(store2.read(slotKeys()));
      const { isNews, paced } = limits.report(attempts, verdicts, sentAt);
      if (isNews || limits.log.isLost) this.writeLog();
      return paced;
    }
    /** Shares a wave's answers, and the news of its writes. */
    publish(attempts, sentAt, events) {
      this.lastLook = void 0;
      const tasks = attempts.map(({ task }) => task);
      outdateEntries(
        this.store,
        tasks.map(({ request }) => request).filter(({ cache: cache2, isRead }) => cache2 && !isRead)
      );
      const fetched = attempts.flatMap(
        ({ task, transition }) => (transition == null ? void 0 : transition.type) === "succeed" && task.cached ? [{ ...transition, read: task.cached, headers: task.headers.current, sentAt }] : []
      );
      const unstored = storeAnswers(this.store, fetched);
      for (const [{ request }, reason] of unstored) events.emit({ type: "not-cached", request, reason });
      const failed = attempts.filter(({ transition }) => (transition == null ? void 0 : transition.type) === "fail").map(({ task }) => task);
      this.claims.release([...unstored.keys(), ...readsOf(failed)]);
      const waited = failed.filter(({ cached }) => cached && this.claims.hasWaited(cached));
      if (waited.length > 0) this.look(waited);
    }
    writeLog() {
      const changes = this.limits.log.takeChanges();
      if (changes) this.store.write(changes.entries, changes.seconds);
    }
    waitForClaim(task) {
      const notBefore = task.cached && this.claims.nextLook(task.cached, waitLimit(task, now()));
      return notBefore ? { type: "queue", notBefore } : void 0;
    }
  };
  var Cooperation = class {
    constructor() {
      this.caches = /* @__PURE__ */ new Map();
    }
    look(tasks) {
      for (const [cache2, own] of groupBy(tasks, (task) => this.cacheOf(task))) cache2 == null ? void 0 : cache2.look(own);
    }
    /** The transitions for those of a wave's tasks that must not be sent now. */
    admit(wave) {
      const byCache = [...groupBy(wave, (task) => this.cacheOf(task))];
      return new Map(byCache.flatMap(([cache2, own]) => {
        var _a;
        return [...(_a = cache2 == null ? void 0 : cache2.admit(own)) != null ? _a : []];
      }));
    }
    /** Whether another execution's request has passed while this task has been waiting. */
    haveOthersPassed(task) {
      var _a, _b;
      return (_b = (_a = this.cacheOf(task)) == null ? void 0 : _a.limits.haveOthersPassed(task)) != null ? _b : false;
    }
    report(attempts, verdicts, sentAt) {
      const byCache = [...groupBy(attempts, ({ task }) => this.cacheOf(task))];
      return new Set(byCache.flatMap(([cache2, own]) => {
        var _a;
        return (_a = cache2 == null ? void 0 : cache2.report(own, verdicts, sentAt)) != null ? _a : [];
      }));
    }
    publish(attempts, sentAt, events) {
      for (const [cache2, own] of groupBy(attempts, ({ task }) => this.cacheOf(task))) {
        cache2 == null ? void 0 : cache2.publish(own, sentAt, events);
      }
    }
    cacheOf({ request: { cache: cache2, options } }) {
      if (!cache2 && !options.rateLimit) return void 0;
      return getOrCreate(this.caches, cache2 == null ? void 0 : cache2.store, () => new SharedCache(cache2 == null ? void 0 : cache2.store));
    }
  };

  // src/platform/log.ts
  function warn(line) {
    console.warn(line);
  }
  function inform(line) {
    console.log(line);
  }

  // src/request/unknown-option.ts
  var MILLISECONDS_FROM = 1e3;
  function seconds(value) {
    if (typeof value !== "number" || !(value > 0)) return "\u2026";
    return String(Math.ceil(value >= MILLISECONDS_FROM ? value / 1e3 : value));
  }
  function whole(value, change = (count2) => count2) {
    return Number.isInteger(value) ? String(change(value)) : "\u2026";
  }
  var TRANSLATIONS = [
    [
      /^(fetch|request|read)?timeout(ms|millis)$/,
      (value) => `timeoutSeconds: ${whole(value, (ms) => Math.ceil(ms / 1e3))}`
    ],
    // By "deadline" people mean a limit for each attempt. deadlineSeconds counts from the start of the execution.
    [/^((fetch|request|read)?timeout(s|secs?|seconds)?|deadline)$/, (value) => `timeoutSeconds: ${seconds(value)}`],
    [/^(max|num)?retr(y|ies)(count|limit)?$/, (value) => `maxAttempts: ${whole(value, (retries) => retries + 1)}`],
    [/^(max)?(attempts|tries)$/, (value) => `maxAttempts: ${whole(value)}`],
    [/^(body|data)$/, (value) => isDictionary(value) || Array.isArray(value) ? "json: \u2026" : "payload: \u2026"],
    [/^form(data)?$/, () => "payload: { \u2026 }"],
    [/^(params|qs|searchparams)$/, () => "query: { \u2026 }"],
    [/^username$/, () => "user: \u2026"],
    [/^header$/, () => "headers: { \u2026 }"],
    [/^contenttype$/, () => "contentType: \u2026"],
    [/^(authorization|accept|cookie|useragent|apikey)$/, (_, key) => `headers: { '${key}': \u2026 }`]
  ];
  function translate(name, key, value) {
    var _a;
    if (/^x-[\w-]{1,40}$/i.test(key)) return `headers: { '${key}': \u2026 }`;
    return (_a = TRANSLATIONS.find(([pattern]) => pattern.test(name))) == null ? void 0 : _a[1](value, key);
  }
  function describeUnknownOption(key, value, known, prefix) {
    var _a;
    const name = key.toLowerCase().replace(/[-_]/g, "");
    const line = translate(name, key, value);
    const meant = known.find((option2) => name !== "" && option2.toLowerCase().startsWith(name));
    const problem = `Unknown option "${prefix}${shorten(key, 40)}".`;
    const option = (_a = line == null ? void 0 : line.replace(/:.*/, "")) != null ? _a : "";
    if (known.includes(option)) return `${problem} Did you mean "${option}"? Write ${line}`;
    return `${problem} ${meant ? `Did you mean "${prefix}${meant}"?` : `Delete it, or use one of: ${known.join(", ")}.`}`;
  }

  // src/request/rules.ts
  function reject(name, expected, value) {
    throw new TypeError(`The option "${name}" must be ${expected}; got ${describeValue(value)}.`);
  }
  function rule(expected, isValid) {
    return (value, name) => {
      if (!isValid(value)) reject(name, expected, value);
    };
  }
  function oneOf(...choices) {
    return rule(choices.map((choice) => `'${choice}'`).join(" or "), (value) => choices.includes(value));
  }
  var anything = () => {
  };
  var flag = rule("true or false", (value) => typeof value === "boolean");
  var callback = rule("a function", (value) => typeof value === "function");
  var text = rule("text", (value) => typeof value === "string" && value.trim() !== "");
  var count = rule("a whole number from 1", (value) => Number.isInteger(value) && value >= 1);
  var seconds2 = rule("a number of seconds from 0", (value) => Number.isFinite(value) && value >= 0);
  var positiveSeconds = rule(
    "a number of seconds above 0",
    (value) => Number.isFinite(value) && value > 0
  );
  function listOf(expected, item) {
    return (value, name) => {
      if (!Array.isArray(value)) reject(name, expected, value);
      for (const [index, each] of value.entries()) item(each, `${name}[${index}]`);
    };
  }
  function checkKeys(options, rules, prefix = "") {
    var _a;
    if (!isDictionary(options)) throw new TypeError(`The options must be an object; got ${describeValue(options)}.`);
    const known = Object.keys(rules);
    for (const [key, value] of Object.entries(options)) {
      if (!known.includes(key)) throw new TypeError(describeUnknownOption(key, value, known, prefix));
      if (!isMissing(value)) (_a = rules[key]) == null ? void 0 : _a.call(rules, value, prefix + key);
    }
  }

  // src/http/secret-names.ts
  var ENDINGS = `api_key api_token access_key access_token app_key app_token auth_key auth_token user_key user_token
  private_key private_token consumer_key licence_key license_key registration_key secret_key service_key
  subscription_key bearer_token refresh_token security_token session_token authorization authorisation cookie
  credential credentials jwt passphrase passwd password pwd secret`;
  var WHOLE_NAMES = "app_id auth id_token pass pw token_auth wskey wstoken";
  var BARE_NAMES = "key token";
  var HEADER_ENDINGS = "key token auth session";
  var HEADERS_WITHOUT_SECRET = "idempotency_key partition_key continuation_token next_token page_token";
  var SIGN_IN_PARTS = "auth authentication credentials login";
  var STANDARD_HEADER = /^(accept(-(language|encoding|charset))?|content-(type|language|encoding|range|disposition|md5)|if-.*|range|prefer|cache-control|user-agent|origin|referer|idempotency-key|x-(request|correlation)-id|.*-version)$/i;
  var lettersOf = (name) => name.toLowerCase().replace(/[^a-z\d]/g, "");
  function matcher(list, part) {
    const pattern = new RegExp(`${part === "whole" ? "^" : ""}(${list.split(/\s+/).map(lettersOf).join("|")})$`);
    return (name) => pattern.test(lettersOf(name));
  }
  var hasSecretEnding = matcher(ENDINGS, "ending");
  var isWholeName = matcher(WHOLE_NAMES, "whole");
  var hasHeaderEnding = matcher(HEADER_ENDINGS, "ending");
  var isHeaderWithoutSecret = matcher(HEADERS_WITHOUT_SECRET, "ending");
  var isBareName = matcher(BARE_NAMES, "whole");
  var isSignInPart = matcher(SIGN_IN_PARTS, "whole");
  function isSecretName(name) {
    return hasSecretEnding(name) || isWholeName(name) || isBareName(name);
  }
  function isSecretHeader(name) {
    return isSecretName(name) || hasHeaderEnding(name) && !isHeaderWithoutSecret(name);
  }
  function isStandardHeader(name) {
    return STANDARD_HEADER.test(name);
  }

  // src/request/sign-in.ts
  var GOOGLE_TOKEN_URL = "https://oauth2.googleapis.com/token";
  var SAFE_ORIGIN = /^(https:|http:\/\/(localhost|127\.0\.0\.1)(:\d+)?$)/;
  var SIGN_IN_NAME = /^(token_?ur[li]|client_?(id|secret)|refresh_?token|service_?account|private_key|scope)$/i;
  function isSignInAuth(auth2) {
    if (!isDictionary(auth2) || hasMethods(auth2, "getAccessToken")) return false;
    return Object.keys(auth2).some((name) => SIGN_IN_NAME.test(name));
  }
  var textOf = (value) => String(value != null ? value : "").trim();
  var scopeOf2 = (scope2) => [scope2 != null ? scope2 : []].flat().map(textOf).join(" ");
  var isText = (value) => Number.isSafeInteger(value) || typeof value === "string" && !!value.trim();
  var text2 = rule("text", isText);
  var scope = rule("text, or an array of texts", (value) => [value].flat().every(isText) && scopeOf2(value) !== "");
  var header = rule("a header's name", (value) => typeof value === "string" && /^[\w-]+$/.test(value.trim()));
  var tokenUrl = rule(
    "a URL that starts with https://",
    (value) => {
      var _a, _b;
      return typeof value === "string" && SAFE_ORIGIN.test((_b = (_a = parseUrl(value)) == null ? void 0 : _a.origin) != null ? _b : "");
    }
  );
  var params = (value, name) => {
    if (!isDictionary(value)) reject(name, "an object", value);
    for (const [key, field] of Object.entries(value)) {
      if (typeof field !== "boolean") text2(field, `${name}.${key}`);
    }
    if ("refresh_token" in value) {
      throw new TypeError('Pass a refresh token as "auth.refreshToken", so that the one that replaces it is saved.');
    }
  };
  function keyFileOf(serviceAccount2) {
    const file = typeof serviceAccount2 === "string" ? tryParseJson(serviceAccount2.trim()) : serviceAccount2;
    return isDictionary(file) ? file : {};
  }
  var serviceAccount = (value, name) => {
    const { client_email, private_key, token_uri = GOOGLE_TOKEN_URL } = keyFileOf(value);
    if (!isText(client_email) || !textOf(private_key).startsWith("-----BEGIN PRIVATE KEY-----")) {
      throw new TypeError(
        `The option "${name}" must be Google's whole JSON key file, with client_email and private_key.`
      );
    }
    tokenUrl(token_uri, `${name}.token_uri`);
  };
  function checkSignIn(auth2) {
    var _a;
    if ("private_key" in auth2) {
      throw new TypeError(`A service account's key file goes inside "auth", as in { serviceAccount: key, scope }.`);
    }
    const isServiceAccount = "serviceAccount" in auth2;
    const rules = isServiceAccount ? { serviceAccount, scope, subject: text2 } : { tokenUrl, clientId: text2, clientSecret: text2, refreshToken: text2, scope, params, header };
    checkKeys(auth2, rules, "auth.");
    const needed = isServiceAccount ? ["serviceAccount", "scope"] : ["tokenUrl", "clientId", "refreshToken" in auth2 ? "refreshToken" : "clientSecret"];
    const named = ["clientSecret", "subject"].filter((name) => name in auth2);
    for (const name of [...needed, ...named]) (_a = rules[name]) == null ? void 0 : _a.call(rules, auth2[name], `auth.${name}`);
  }
  function serviceAccountGrant(auth2) {
    const { client_email, private_key, token_uri = GOOGLE_TOKEN_URL } = keyFileOf(auth2.serviceAccount);
    return {
      tokenUrl: textOf(token_uri),
      // A key that was copied out of its file still has "\n" for each line break.
      privateKey: String(private_key).replace(/\\n/g, "\n").trimStart(),
      claims: { iss: textOf(client_email), scope: scopeOf2(auth2.scope), sub: textOf(auth2.subject) || void 0 }
    };
  }
  function clientGrant(auth2) {
    const fields = Object.entries({ ...auth2.scope && { scope: scopeOf2(auth2.scope) }, ...auth2.params });
    return {
      tokenUrl: textOf(auth2.tokenUrl),
      clientId: textOf(auth2.clientId),
      clientSecret: textOf(auth2.clientSecret),
      refreshToken: textOf(auth2.refreshToken),
      fields: Object.fromEntries(fields.map(([name, value]) => [name, textOf(value)]))
    };
  }
  function secretsOf(grant) {
    if ("privateKey" in grant) return [];
    const inFields = Object.entries(grant.fields).flatMap(([name, value]) => isSecretName(name) ? value : []);
    return [grant.clientSecret, grant.refreshToken, ...inFields];
  }
  function createSignIn(auth2) {
    const grant = "serviceAccount" in auth2 ? serviceAccountGrant(auth2) : clientGrant(auth2);
    const placeholder = `token${sha256(JSON.stringify(grant)).replace(/[^a-z\d]/gi, "")}`;
    const name = textOf(auth2.header) || "Authorization";
    const value = /^authorization$/i.test(name) ? `Bearer ${placeholder}` : placeholder;
    return { grant, placeholder, headers: () => ({ [name]: value }), secrets: secretsOf(grant), tokens: [] };
  }
  var signIns = /* @__PURE__ */ perExecution(() => /* @__PURE__ */ new Map());
  function signInOf(auth2) {
    return getOrCreate(signIns(), JSON.stringify(auth2), () => createSignIn(auth2));
  }

  // src/request/validate.ts
  var isScalar = (value) => ["string", "boolean", "bigint"].includes(typeof value) || Number.isFinite(value);
  function cleanHeaders(headers) {
    if (!isDictionary(headers)) reject("headers", "an object, or a function that returns one", headers);
    const entries = Object.entries(headers).map(([name, value]) => {
      if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name.trim())) reject("headers", "keyed by header names alone", name);
      const cleaned = String(value).trim();
      if (!isScalar(value) || /[\r\n\0]/.test(cleaned)) reject(`headers.${name}`, "one line of text", value);
      return [name.trim(), cleaned];
    });
    return Object.fromEntries(entries);
  }
  var query = (values, name) => {
    if (!isDictionary(values)) reject(name, "an object", values);
    for (const [key, value] of Object.entries(values)) {
      for (const [index, item] of [value].flat().entries()) {
        if (isMissing(item) || isScalar(isDate(item) ? item.getTime() : item)) continue;
        const place = `${name}.${shorten(key, 40)}${Array.isArray(value) ? `[${index}]` : ""}`;
        reject(place, "text, a number, true, false, a date or an array of those", item);
      }
    }
  };
  var lifetime = rule(
    `a number of seconds from 0 to ${LONGEST_CACHE_SECONDS}, since the platform keeps an entry 6 hours at most`,
    (value) => typeof value === "number" && value >= 0 && value <= LONGEST_CACHE_SECONDS
  );
  var store = rule("a Cache, such as CacheService.getUserCache()", (value) => hasMethods(value, "getAll", "putAll"));
  var cache = (value, name) => {
    if (typeof value === "number") lifetime(value, name);
    else if (isDictionary(value)) {
      const rules = { ttlSeconds: lifetime, staleIfErrorSeconds: lifetime, refresh: anything, post: flag };
      checkKeys(value, { ...rules, store, identity: text }, "cache.");
      if (value.store === null) store(null, "cache.store");
    } else if (value !== false) reject(name, "false, a number of seconds or an object", value);
  };
  var rateLimit = (value, name) => {
    if (!isDictionary(value)) reject(name, "like { requests: 5, perSeconds: 1 }", value);
    checkKeys(value, { requests: anything, perSeconds: anything }, "rateLimit.");
    count(value.requests, "rateLimit.requests");
    positiveSeconds(value.perSeconds, "rateLimit.perSeconds");
  };
  var auth = (value, name) => {
    if (value === "stored" || hasMethods(value, "getAccessToken")) return;
    if (!isDictionary(value))
      reject(
        name,
        "'stored', { user, password }, { tokenUrl, clientId, clientSecret }, or an object with getAccessToken()",
        value
      );
    if (isSignInAuth(value)) checkSignIn(value);
    else checkBasic(value);
  };
  function checkBasic(value) {
    const part = rule("text", (text3) => typeof text3 === "string" || typeof text3 === "number");
    checkKeys(value, { user: part, password: part }, "auth.");
    part(value.user, "auth.user");
    if ("password" in value) part(value.password, "auth.password");
  }
  var status = rule(
    "a status from 201 to 599",
    (code) => Number.isInteger(code) && code > 200 && code <= 599
  );
  var PLATFORM_FLAGS = /^(muteHttpExceptions|followRedirects|validateHttpsCertificates|escaping|useIntranet)$/;
  function asFlag(key, value) {
    const isWord = typeof value === "string" && PLATFORM_FLAGS.test(key) && /^(true|false)$/i.test(value);
    return isWord ? value.toLowerCase() === "true" : value;
  }
  function checkBody({ json, payload, method }) {
    if (json === void 0) return;
    if (/^get$/i.test(String(method)) || typeof json === "boolean" && isMissing(method)) {
      throw new TypeError(
        'The option "json" is a body to send, and a GET has none. Put values in "query", and read the answer with response.json().'
      );
    }
    if (!isMissing(payload))
      throw new TypeError('The options "json" and "payload" both give the body. Pass one of them.');
  }
  var FETCH_RULES = {
    method: rule(
      "get, post, put, patch or delete, the only methods that UrlFetchApp sends",
      (value) => typeof value === "string" && /^(get|post|put|patch|delete)$/i.test(value)
    ),
    // UrlFetchApp.fetch ignores it, so people pass a whole request object as the options.
    url: anything,
    payload: rule("text, bytes, a blob or an object", (value) => ["string", "object"].includes(typeof value)),
    contentType: rule("one line of text", (value) => typeof value === "string" && !/[\r\n]/.test(value)),
    muteHttpExceptions: flag,
    followRedirects: flag,
    validateHttpsCertificates: flag,
    escaping: flag,
    useIntranet: flag,
    timeoutSeconds: count,
    query,
    json: anything,
    headers: (value) => typeof value === "function" || cleanHeaders(value),
    auth,
    baseUrl: rule(
      "a URL that starts with https:// or http://",
      (value) => typeof value === "string" && parseUrl(value) !== void 0
    ),
    maxAttempts: count,
    baseDelaySeconds: seconds2,
    maxDelaySeconds: seconds2,
    jitter: oneOf("added", "full", "none"),
    retryStatuses: listOf("an array of statuses", status),
    idempotent: flag,
    deadlineSeconds: positiveSeconds,
    check: callback,
    onUnauthorized: callback,
    onRetry: callback,
    onGiveUp: callback,
    trace: rule("true, false or a function", (value) => ["boolean", "function"].includes(typeof value)),
    rateLimit,
    concurrency: count,
    cache,
    expect: oneOf("json")
  };
  function checkOptions(options, rules = FETCH_RULES) {
    const given = isDictionary(options) ? Object.fromEntries(Object.entries(options).map(([key, value]) => [key, asFlag(key, value)])) : options != null ? options : {};
    checkKeys(given, rules);
    checkBody(given);
    const set = Object.entries(given).filter(
      ([key, value]) => key === "json" ? value !== void 0 : !isMissing(value)
    );
    return Object.fromEntries(set);
  }

  // src/request/header-sources.ts
  function isTokenSource(source) {
    return hasMethods(source, "getAccessToken");
  }
  function signsInByItself(source) {
    const { grantType_, privateKey_ } = source;
    return hasMethods(source, "reset") && Boolean(grantType_ || privateKey_);
  }
  function refreshOrReset(source) {
    var _a;
    try {
      (_a = source.refresh) == null ? void 0 : _a.call(source);
    } catch (error) {
      if (!signsInByItself(source)) throw error;
      source.reset();
      source.getAccessToken();
    }
  }
  function renewToken(source, secrets) {
    try {
      refreshOrReset(source);
      return true;
    } catch (error) {
      if ((error == null ? void 0 : error.name) === "FetchError") throw error;
      warn(`fetchWithRetry: "auth" gave no new token after a 401. ${secrets.scrub(String(error))}`);
      return false;
    }
  }
  function isFixed(source) {
    return typeof source !== "function" && !isTokenSource(source);
  }
  function sourceOf(auth2) {
    var _a;
    if (isTokenSource(auth2)) return auth2;
    if (auth2 === "stored") return {};
    if (isSignInAuth(auth2)) return signInOf(auth2).headers;
    const pair = [auth2.user, (_a = auth2.password) != null ? _a : ""].map((part) => String(part).replace(/[\r\n]/g, "")).join(":");
    return { Authorization: `Basic ${encodeBase64Text(pair)}` };
  }
  function authOf(userInfo) {
    const [user = "", ...password] = userInfo.replace(/\+/g, "%2B").split(":").map(decodeComponent);
    return { user, password: password.join(":") };
  }
  function headerSources(defaults, userInfo, own) {
    const layers = [...defaults, userInfo ? { auth: authOf(userInfo) } : {}, own];
    const lastAuth = layers.filter(({ auth: auth2 }) => auth2).pop();
    return layers.flatMap((layer) => [
      ...layer.headers ? [layer.headers] : [],
      ...layer === lastAuth && layer.auth ? [sourceOf(layer.auth)] : []
    ]);
  }
  function valuesOf(source) {
    if (typeof source === "function") return source();
    if (!isTokenSource(source)) return source;
    const token = source.getAccessToken();
    if (typeof token !== "string" || token.trim() === "") reject("auth.getAccessToken()", "a token", token);
    return { Authorization: `Bearer ${token.trim()}` };
  }
  function readHeaders(sources) {
    return mergeHeaders(...sources.map((source) => cleanHeaders(valuesOf(source))));
  }

  // src/platform/lock.ts
  var WAIT_MS = 500;
  var RELEASE_TRIES = 3;
  var ScriptLock = class {
    /** Waits about half a second. Gives whether this execution has the lock. */
    acquire() {
      var _a, _b;
      try {
        (_a = this.lock) != null ? _a : this.lock = LockService.getScriptLock();
        (_b = this.wasHeldAlready) != null ? _b : this.wasHeldAlready = this.lock.hasLock();
        return this.wasHeldAlready || this.lock.tryLock(WAIT_MS);
      } catch {
        pause();
        return false;
      }
    }
    /** A lock that the user's own code took is not released. One that cannot be released ends with the execution. */
    release() {
      var _a;
      for (let tries = 0; tries < RELEASE_TRIES && !this.wasHeldAlready; tries++) {
        try {
          (_a = this.lock) == null ? void 0 : _a.releaseLock();
          return;
        } catch {
          pause();
        }
      }
    }
  };
  function pause() {
    sleepUntil(now() + WAIT_MS * (0.5 + random()));
  }

  // src/platform/properties.ts
  function scriptProperties() {
    return PropertiesService.getScriptProperties();
  }

  // src/http/changing-names.ts
  var CHANGING_HEADER = /(^|[-_])(date|time|timestamp|nonce|sign|signature|traceparent|(request|correlation|trace)[-_]?id|idempotency[-_]key)$/i;
  var HINT_OF_CHANGE = /sign|nonce|time|date$|trace|request.?id/i;
  function isChangingHeader(name) {
    return CHANGING_HEADER.test(name);
  }
  function mayBeChangingHeader(name) {
    return isChangingHeader(name) || HINT_OF_CHANGE.test(name) && !isSecretHeader(name);
  }

  // src/http/sent-values.ts
  var BODY_DEPTH = 6;
  var NAMED_VALUES = [
    // <password>x</password>, and password="x" as in XML's attributes and GraphQL's arguments.
    /<(?:\w{1,20}:)?(\w{1,40})(?: [^<>]{0,200})?>([^<]+)</g,
    /\b(\w{1,40}) ?[:=] ?"([^"]{1,4096})"/g,
    // Elements as people write them: indented, with hyphens, or with CDATA.
    /<(?:[\w.-]{1,20}:)?([\w.-]{1,40})(?:\s[^<>]{0,400})?>\s*(?:<!\[CDATA\[)?([^<\s][^<]{0,4096}?)\s{0,80}(?=\]\]>|<)/g,
    // An attribute in single quotes. This does not match a condition in SQL.
    /\s([\w-]{1,40})='([^']{1,4096})'(?=\s{0,80}\/?>|\s{1,80}[\w:-]{1,40}=)/g,
    // JSON Lines.
    /"([\w-]{1,40})": ?"([^"]{1,4096})"/g
  ];
  var FILLER_PASSWORD = /^(.?|api_token|x-oauth-basic)$/;
  function namedBy(name) {
    if (isBareName(name)) return "bare";
    return isSecretName(name) ? "secret" : "other";
  }
  function pathValues(path) {
    return path.split("/").flatMap((written, index) => {
      var _a, _b;
      const value = decodeComponent(written.replace(/\+/g, "%2B"));
      const place = `path ${index}`;
      const botToken = (_a = /^bot(\d+:(.+))/.exec(value)) == null ? void 0 : _a.slice(1);
      return (_b = botToken == null ? void 0 : botToken.map((part, at) => ({ place: `${place} ${at}`, value: part, named: "secret" }))) != null ? _b : [
        { place, value, named: "other" }
      ];
    });
  }
  function queryValues(pairs) {
    const seen = /* @__PURE__ */ new Map();
    return pairs.flatMap((pair) => {
      var _a;
      const name = pairName(pair);
      const count2 = (_a = seen.get(name)) != null ? _a : 0;
      seen.set(name, count2 + 1);
      const place = `query ${name} ${count2}`;
      const written = pair.includes("=") ? pairValue(pair) : pair;
      const value = decodeComponent(written);
      const named = pair.includes("=") ? namedBy(name) : "other";
      const asWritten = written === value ? [] : [{ place: `${place} as written`, value: written, named }];
      return [{ place, value, named, pair }, ...asWritten, ...secretsInJson(value, place)];
    });
  }
  function urlValues({ path, pairs }) {
    return [...pathValues(path), ...queryValues(pairs)];
  }
  function withoutScheme(value) {
    return value.replace(/^[a-z][\w-]* +/i, "");
  }
  function basicValues(header2) {
    var _a;
    const encoded = (_a = /^Basic +([a-z\d+/]+={0,2})$/i.exec(header2)) == null ? void 0 : _a[1];
    if (!encoded || encoded.length % 4 !== 0) return [];
    const [user = "", ...rest] = decodeBase64Text(encoded).split(":");
    const password = rest.join(":");
    const isUserTheKey = FILLER_PASSWORD.test(password);
    return [
      { place: "basic user", value: user, named: isUserTheKey ? "secret" : "other" },
      { place: "basic password", value: password, named: isUserTheKey ? "other" : "secret" }
    ];
  }
  function headerPart(part, place, ofHeader) {
    const isPair = /^[^=]+=[^=]/.test(part);
    const value = (isPair ? pairValue(part) : part).replace(/"/g, "");
    return { place, value, named: isPair && isSecretName(pairName(part)) ? "secret" : ofHeader };
  }
  function headerValues(headers, declared) {
    return Object.entries(headers).flatMap(([name, whole2]) => {
      if (isStandardHeader(name)) return [];
      const place = `header ${name.toLowerCase()}`;
      const value = withoutScheme(whole2);
      const named = isSecretHeader(name) || declared.includes(whole2) || declared.includes(value) ? "secret" : "other";
      const parts = value.split(/[;,:] */).map((part, index) => headerPart(part, `${place} ${index}`, named));
      const unsplit = /authorization$/i.test(name) ? [] : [{ place: `${place} whole`, value: whole2, named }];
      return [{ place, value, named }, ...parts, ...unsplit, ...basicValues(whole2)];
    });
  }
  function fieldValues(value, field) {
    const { name, place, depth, isAtTop } = field;
    if (typeof value === "string" && name === "query" && value.includes('"')) return textValues(value, place, false);
    if (typeof value === "string" || typeof value === "number") {
      const named = !isAtTop && /^key$/i.test(name) ? "other" : namedBy(name);
      const own = { place, value: String(value), named };
      return isAtTop ? [own, ...secretsInJson(own.value, place)] : [own];
    }
    const isList = Array.isArray(value) && typeof value[0] !== "number";
    if (depth === BODY_DEPTH || !(isList || isDictionary(value))) return [];
    return Object.entries(value).flatMap(
      ([key, inner]) => fieldValues(inner, {
        name: isList || key === "value" ? name || key : key,
        place: `${place} ${key}`,
        depth: depth + 1,
        isAtTop: !isList && (depth === 0 || isSignInPart(name))
      })
    );
  }
  function secretsInJson(text3, place) {
    if (!text3.startsWith("{")) return [];
    const fields = fieldValues(tryParseJson(text3), { name: "", place, depth: 1, isAtTop: false });
    return fields.filter(({ named }) => named === "secret");
  }
  var formField = (pair) => ({ name: pairName(pair), value: decodedValue(pair) });
  function textValues(text3, place, isAtTop) {
    const pairs = text3.split("&").filter((pair) => /^[\w.%-]+=/.test(pair));
    const bracketed = text3.split("&").filter((pair) => /^[\w.-]+\[[\w[\]-]*\]=/.test(pair));
    const matches = NAMED_VALUES.flatMap((pattern) => [...text3.matchAll(pattern)]);
    return [
      ...pairs.map(formField),
      ...matches.map(([, name = "", value = ""]) => ({ name, value })),
      ...bracketed.map(formField)
    ].flatMap(({ name, value }, index) => {
      if (name === "query") return [];
      const field = { name, place: `${place} ${name} ${index}`, depth: 1, isAtTop };
      const unescaped = value.replace(/&amp;/g, "&");
      const asMeant = unescaped === value ? [] : fieldValues(unescaped, { ...field, place: `${field.place} unescaped` });
      return [...fieldValues(value, field), ...asMeant];
    });
  }
  function bodyValues(payload) {
    const fields = typeof payload === "string" ? tryParseJson(payload) : payload;
    return fields === void 0 && typeof payload === "string" ? textValues(payload, "body", true) : fieldValues(fields, { name: "", place: "body", depth: 0, isAtTop: true });
  }

  // src/http/spellings.ts
  var NEVER_PART_OF_A_WORD = 16;
  var LETTER = /[a-z\d\u00c0-\u024f]/i;
  var ENDS_IN_ESCAPE = /(%(25)?[\da-f]{2}|\\[bfnrt]|\\u[\da-f]{4})$/i;
  function spellingsOf(value) {
    const encoded = encodeComponent(value);
    return [
      value,
      encoded,
      JSON.stringify(value).slice(1, -1),
      value.replace(/\//g, "\\/"),
      encoded.replace(/%../g, (escaped) => escaped.toLowerCase()),
      encoded.replace(/%20/g, "+"),
      encodeComponent(encoded),
      // Its UTF-8 bytes, one character each, which is how the cache searches a body.
      encoded.replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
      // Many JSON and HTML writers escape these.
      value.replace(/={1,2}$/, "") || value,
      value.replace(/&/g, "\\u0026"),
      value.replace(/&/g, "&amp;"),
      value.toLowerCase(),
      value.toUpperCase(),
      // A key is often pasted with a space, which the server drops.
      value.trim() || value
    ];
  }
  function mayBeSpelledIn(text3) {
    const lowerCase = text3.toLowerCase();
    return (value) => value.split(/[^a-zA-Z\d]+/).every((run) => lowerCase.includes(run.toLowerCase()));
  }
  function everySpellingTo(replacement, values) {
    return new Map(values.flatMap(spellingsOf).map((spelling) => [spelling, replacement]));
  }
  function isWholeWord(text3, start, end) {
    if (end - start >= NEVER_PART_OF_A_WORD) return true;
    const joins = (at) => LETTER.test(text3.charAt(at - 1)) && LETTER.test(text3.charAt(at));
    return !joins(end) && (!joins(start) || ENDS_IN_ESCAPE.test(text3.slice(Math.max(start - 6, 0), start)));
  }
  function replace(text3, replacements, counts) {
    const matches = [];
    for (const [wanted, replacement] of replacements) {
      for (let start = text3.indexOf(wanted); start >= 0; start = text3.indexOf(wanted, start + wanted.length)) {
        const end = start + wanted.length;
        if (counts(text3, start, end)) matches.push({ start, end, replacement });
      }
    }
    let result = "";
    let copied = 0;
    for (const { start, end, replacement } of matches.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (start < copied) continue;
      result += text3.slice(copied, start) + replacement;
      copied = end;
    }
    return result + text3.slice(copied);
  }
  function replaceWords(text3, replacements) {
    return replace(text3, replacements, isWholeWord);
  }
  function replaceAnywhere(text3, replacements) {
    return replace(text3, replacements, () => true);
  }

  // src/http/secrets.ts
  var HIDDEN = "[hidden]";
  var SHORTEST_SECRET = 4;
  var SHORTEST_LONG_VALUE = 16;
  var LONGEST_VALUE = 3e4;
  var DEEPEST_NESTING = 500;
  var RELATIVE_LINK = /^[\w-]*(\/[^\s?]*)?\?[^\s=]+=.*$/;
  function isShortWord(value) {
    return /^([a-z]{1,7}|\d{1,7})$/i.test(value);
  }
  var isInBody = ({ place }) => place.startsWith("body");
  var valuesOf2 = (sent) => [...new Set(sent.map(({ value }) => value))];
  var Secrets = class {
    constructor(url, payload, known) {
      this.url = url;
      this.payload = payload;
      this.known = known;
      /** All that were read, the latest last: a token that has been replaced may still be echoed. */
      this.headers = /* @__PURE__ */ new Map();
      /** For records on their way to a cell. What holds nothing to hide is given back as it is, not copied. */
      this.hideIn = (value) => {
        var _a;
        const { revision } = this;
        if (((_a = this.hider) == null ? void 0 : _a.revision) !== revision) this.hider = { revision, hide: this.textHider() };
        return hideDeep(value, this.hider.hide);
      };
      var _a, _b, _c;
      this.declared = [...(_a = known.secrets) != null ? _a : [], ...(_c = (_b = known.signIn) == null ? void 0 : _b.secrets) != null ? _c : []];
    }
    /** Takes in headers as they are read, since a function may give new ones for each attempt. */
    learn(headers) {
      var _a;
      const name = JSON.stringify(headers);
      this.headers.delete(name);
      this.headers.set(name, headers);
      (_a = this.known.firstPage) == null ? void 0 : _a.learn(Object.fromEntries(Object.entries(headers).filter(([key]) => isSecretHeader(key))));
    }
    /** The query's `name=value` pairs that hold a secret. */
    get pairs() {
      return this.inUrlAndBody().flatMap((sent) => sent.pair && sent.value && this.isSecret(sent) ? sent.pair : []);
    }
    /** The secrets in the URL and the body. */
    get values() {
      return valuesOf2(this.inUrlAndBody().filter((sent) => sent.value && this.isSecret(sent)));
    }
    /** Those in headers and the declared ones too. */
    get all() {
      return valuesOf2(this.sorted().secrets);
    }
    get areInBody() {
      return this.inUrlAndBody().some((sent) => isInBody(sent) && sent.value && this.isSecret(sent));
    }
    /** The values that say whose request it is, when it is sent with these headers. */
    accountValues(headers) {
      var _a;
      const inHeaders = Object.entries(headers).filter(([name]) => !isStandardHeader(name) && !mayBeChangingHeader(name));
      const own = (_a = this.known.firstPage) != null ? _a : this;
      const secrets = own.inUrlAndBody().filter((sent) => own.isSecret(sent) && !isShortWord(sent.value));
      const inUrl = secrets.filter((sent) => !isInBody(sent));
      const hasKeyOutsideBody = inUrl.length > 0 || inHeaders.some(([name]) => isSecretHeader(name));
      const values = [
        ...valuesOf2(hasKeyOutsideBody ? inUrl : secrets),
        ...inHeaders.map(([, one]) => withoutScheme(one))
      ];
      return [...new Set(values)].sort();
    }
    /** For messages. Cuts every URL down to its origin, and hides secrets, long values and the request's path. */
    scrub(text3) {
      const { secrets, longValues } = this.sorted();
      const path = this.url.path.length >= SHORTEST_LONG_VALUE ? [this.url.path] : [];
      const withoutUrls = text3.replace(/\\\//g, "/").replace(/https?:\/\/(?!www\.googleapis\.com\/auth\/)[^\s"<>]+/gi, (url) => {
        var _a, _b;
        return (_b = (_a = parseUrl(url)) == null ? void 0 : _a.origin) != null ? _b : HIDDEN;
      });
      const pieces = valuesOf2(secrets).join("\n").toLowerCase();
      const values = [...valuesOf2([...secrets, ...longValues]), ...path].filter(mayBeSpelledIn(withoutUrls));
      return replaceWords(withoutUrls, everySpellingTo("\0", values)).replace(/[a-z\d]{8,}/gi, (word) => pieces.includes(word.toLowerCase()) ? "\0" : word).replace(/\0+/g, HIDDEN);
    }
    /** For storage: each value to hide becomes a gap named after its place. `marker` is text that the texts do not hold. */
    sealer(marker) {
      const { secrets, longValues } = this.sorted();
      const gaps = gapsOf([...secrets, ...longValues.filter((sent) => !isInBody(sent))]);
      const replacements = new Map(gaps.reverse().map(([gap, text3]) => [text3, `<${marker}:${gap}>`]));
      return (text3) => replaceAnywhere(text3, replacements);
    }
    /** Fills the gaps with whatever this request has in their places. Gives `undefined` if one of those is empty. */
    unseal(text3, marker = "secret") {
      let byGap;
      let isWhole = true;
      const filled = text3.replace(new RegExp(`<${marker}:(\\w+)>`, "g"), (_, gap) => {
        var _a, _b, _c;
        byGap != null ? byGap : byGap = new Map(gapsOf([...(_b = (_a = this.known.firstPage) == null ? void 0 : _a.sent()) != null ? _b : [], ...this.sent()]));
        isWhole && (isWhole = byGap.has(gap));
        return (_c = byGap.get(gap)) != null ? _c : "";
      });
      return isWhole ? filled : void 0;
    }
    /** Grows whenever there is something new to hide. */
    get revision() {
      var _a, _b;
      const { signIn, firstPage } = this.known;
      return this.headers.size + ((_a = signIn == null ? void 0 : signIn.tokens.length) != null ? _a : 0) + ((_b = firstPage == null ? void 0 : firstPage.revision) != null ? _b : 0);
    }
    inUrlAndBody() {
      var _a;
      (_a = this.urlAndBody) != null ? _a : this.urlAndBody = [...urlValues(this.url), ...bodyValues(this.payload)].filter(
        ({ named }) => !this.known.firstPage || named === "secret"
      );
      return this.urlAndBody;
    }
    sent() {
      const inHeaders = [...this.headers.values()].flatMap((headers) => headerValues(headers, this.declared));
      const declared = this.declared.map(
        (value, index) => ({ place: `declared ${index}`, value: withoutScheme(value), named: "secret" })
      );
      const { signIn } = this.known;
      const ofSignIn = (signIn ? [...signIn.tokens, signIn.placeholder] : []).map(
        (value) => ({ place: "sign-in", value, named: "secret" })
      );
      const all = [...ofSignIn, ...this.inUrlAndBody(), ...inHeaders, ...declared];
      return all.filter(({ value }) => value !== "" && value.length <= LONGEST_VALUE);
    }
    isInput(value) {
      var _a;
      const wanted = [value, decodeComponent(value)].map((text3) => text3.trim().toLowerCase());
      return ((_a = this.known.inputs) == null ? void 0 : _a.some((input) => wanted.includes(input.toLowerCase()))) === true;
    }
    isSecret({ named, value }) {
      return named === "secret" || named === "bare" && !this.isInput(value) || this.declared.includes(value);
    }
    /** The values that each of the two rules at the top of this file covers. */
    sorted() {
      var _a, _b, _c;
      const first = (_a = this.known.firstPage) == null ? void 0 : _a.sorted();
      const [secrets, longValues] = [(_b = first == null ? void 0 : first.secrets) != null ? _b : [], (_c = first == null ? void 0 : first.longValues) != null ? _c : []];
      for (const sent of this.sent()) {
        const { length } = sent.value;
        if (length >= SHORTEST_SECRET && this.isSecret(sent)) secrets.push(sent);
        else if (length >= SHORTEST_LONG_VALUE && !this.isInput(sent.value)) longValues.push(sent);
      }
      return { secrets, longValues };
    }
    textHider() {
      var _a;
      const { secrets, longValues } = this.sorted();
      const everywhere = everySpellingTo(HIDDEN, valuesOf2(secrets));
      for (const spelling of everywhere.keys()) if (isShortWord(spelling)) everywhere.delete(spelling);
      const inLinks = everySpellingTo(HIDDEN, valuesOf2(longValues));
      const first = (_a = this.known.firstPage) != null ? _a : this;
      for (const pair of first.pairs) inLinks.set(pair, pair.replace(/=.*/, `=${HIDDEN}`));
      if (inLinks.size === 0) return (text3) => replaceWords(text3, everywhere);
      const linksBack = linksTo(first.url.origin);
      return (text3) => {
        const hidden = replaceWords(text3, everywhere);
        if (RELATIVE_LINK.test(hidden)) return replaceWords(hidden, inLinks);
        return hidden.replace(linksBack, (_, host, rest) => host + replaceWords(rest, inLinks));
      };
    }
  };
  function linksTo(origin) {
    const host = origin.replace(/^\w+:\/\/|:\d+$/g, "").replace(/\W/g, "\\$&");
    return new RegExp(`(/\\\\?/${host}(?::\\d+)?)([/?\\\\][^\\s"<>]*)`, "gi");
  }
  function gapsOf(values) {
    return values.flatMap(
      ({ place, value }) => spellingsOf(value).map((spelling, index) => [fingerprint(`${place} ${index}`), spelling])
    );
  }
  function hideDeep(value, hide, depth = 0) {
    if (typeof value === "string") return hide(value);
    if (typeof value === "number") return hide(String(value)) === HIDDEN ? HIDDEN : value;
    if (!Array.isArray(value) && !isDictionary(value)) return value;
    if (depth > DEEPEST_NESTING) return HIDDEN;
    const entries = Object.entries(value);
    const hidden = entries.map(([key, item]) => [hide(key), hideDeep(item, hide, depth + 1)]);
    if (hidden.every(([key, item], index) => {
      var _a, _b;
      return key === ((_a = entries[index]) == null ? void 0 : _a[0]) && item === ((_b = entries[index]) == null ? void 0 : _b[1]);
    })) return value;
    return Array.isArray(value) ? hidden.map(([, item]) => item) : Object.fromEntries(hidden);
  }

  // src/request/address.ts
  var BAD_URL = 'The URL is empty or incomplete. Pass a whole one, with https:// and a host, or set "baseUrl".';
  function adviceOnUrl(given) {
    if (Array.isArray(given))
      return "For a row of a sheet, pass its cell, as in row[0]. For many URLs, use fetchAllWithRetry.";
    if (isDictionary(given) && "url" in given) return "Pass the URL first and the options second.";
    return "To start from a trigger or the Run button, write a function of your own that passes the URL, and start that.";
  }
  function checkUrlArgument(url) {
    if (typeof url === "string") return;
    throw new TypeError(
      `The URL must be text, such as 'https://api.example.com/items'; got ${describeValue(url)}. ${adviceOnUrl(url)}`
    );
  }
  function locate(url, baseUrl) {
    const text3 = url.trim();
    const base = baseUrl === void 0 || hasScheme(text3) ? void 0 : parseUrl(baseUrl);
    if (!base) return parseUrl(text3);
    const path = /^(\?|$)/.test(text3) ? base.path : `${base.path.replace(/(?<!\/)\/+$/, "")}/`;
    const joined = parseUrl(formatUrl({ ...base, path, pairs: [] }) + text3.replace(/^\/+/, ""));
    return joined && withDefaultPairs(joined, base.pairs);
  }
  function queryPairs(query2) {
    return Object.entries(query2).flatMap(
      ([name, values]) => [values].flat().filter((value) => !isMissing(value)).map((value) => `${encodeComponent(name)}=${encodeComponent(isDate(value) ? value.toISOString() : `${value}`)}`)
    );
  }
  function withPairs(url, pairs) {
    const names = new Set(pairs.map(pairName));
    return { ...url, pairs: [...url.pairs.filter((pair) => !names.has(pairName(pair))), ...pairs] };
  }
  function withDefaultPairs(url, pairs) {
    const names = new Set(url.pairs.map(pairName));
    return { ...url, pairs: [...url.pairs, ...pairs.filter((pair) => !names.has(pairName(pair)))] };
  }

  // src/request/layers.ts
  function mergeOptions(layers) {
    var _a, _b;
    const merged = {};
    for (const layer of layers) {
      const setsBody = "json" in layer || "payload" in layer || ((_a = layer.method) == null ? void 0 : _a.toLowerCase()) === "get";
      if (setsBody) Object.assign(merged, { json: void 0, payload: void 0 });
      if (Object.keys((_b = layer.headers) != null ? _b : {}).some((name) => /^content-type$/i.test(name))) merged.contentType = void 0;
      Object.assign(merged, layer);
    }
    const allOf = (list) => layers.flatMap((layer) => {
      var _a2;
      return (_a2 = layer[list]) != null ? _a2 : [];
    });
    return { ...merged, secrets: allOf("secrets"), inputs: allOf("inputs") };
  }
  function defaultsFor(origin, defaults) {
    let home;
    return defaults.filter(({ baseUrl }) => {
      var _a;
      if (baseUrl !== void 0) home = (_a = parseUrl(baseUrl)) == null ? void 0 : _a.origin;
      return home === void 0 || home === origin;
    });
  }
  var withoutAuth = ({ auth: auth2, ...rest }) => rest;
  function mergeQueries(layers) {
    return Object.assign({}, ...layers.map((layer) => layer.query));
  }
  function setsLifetime({ cache: cache2 }) {
    return typeof cache2 === "number" || Boolean(cache2 && !isMissing(cache2.ttlSeconds));
  }
  function mergeCache(layers) {
    let merged;
    for (const { cache: cache2 } of layers) {
      if (cache2 === false) merged = void 0;
      else if (cache2 !== void 0) {
        const given = Object.entries(typeof cache2 === "number" ? { ttlSeconds: cache2 } : cache2);
        merged = { ...merged, ...Object.fromEntries(given.filter(([, value]) => !isMissing(value))) };
      }
    }
    if (!merged) return void 0;
    if (merged.ttlSeconds === void 0) reject("cache.ttlSeconds", "set", void 0);
    if (merged.identity !== void 0 && !merged.store) {
      reject("cache.store", 'set along with "cache.identity", such as to CacheService.getUserCache()', void 0);
    }
    return merged;
  }

  // src/request/stored-keys.ts
  var KEY_PROPERTY = /^(?:https:\/\/)?([^\s/]+?)(?::443)?\/?\s+(?:(header|query)\s+([\w.$[\]-]+)|(basic|oauth2)):?$/i;
  var PropertiesUnreadable = class extends Error {
  };
  function readProperties() {
    try {
      return scriptProperties().getProperties();
    } catch (error) {
      throw new PropertiesUnreadable(
        `The script properties, where API keys are stored, cannot be read. Try again later. Google says: ${error.message}`
      );
    }
  }
  function cleanValue(value) {
    return value.replace(/\u00a0/g, " ").replace(/^[\s\u200b\u201c\u2018\u201e]+|[\s\u200b\u201d\u2019\u201c]+$/g, "");
  }
  function keysIn(properties) {
    return Object.entries(properties).flatMap(([property, value]) => {
      var _a;
      const [, host, part, name = "", scheme = ""] = (_a = KEY_PROPERTY.exec(property.trim())) != null ? _a : [];
      if (!host) return [];
      const origin = `https://${host.toLowerCase()}`;
      return {
        property,
        origin,
        place: (part != null ? part : scheme).toLowerCase(),
        name,
        value: name ? cleanValue(value) : value.trim()
      };
    });
  }
  function signInSettings({ property, value }) {
    var _a;
    const settings = (_a = tryParseJson(value)) != null ? _a : tryParseJson(cleanValue(value).replace(/[\u201c\u201d\u201e]/g, '"'));
    if (!isSignInAuth(settings)) {
      throw new Error(
        `The script property "${property}" must hold JSON, like {"tokenUrl": "...", "clientId": "...", "clientSecret": "..."}.`
      );
    }
    try {
      checkSignIn(settings);
    } catch (error) {
      throw new Error(`The script property "${property}" is wrong. ${error.message}`);
    }
    return settings;
  }
  function withKey(layer, key) {
    var _a;
    const { property, place, name, value } = key;
    if (place === "oauth2") return { ...layer, auth: signInSettings(key) };
    const refuse = (expected) => {
      throw new Error(`The script property "${property}" must hold ${expected}.`);
    };
    if (/[\r\n]/.test(value)) refuse("one line of text");
    if (place !== "basic") {
      const option = place === "query" ? "query" : "headers";
      const secrets = place === "header" && isStandardHeader(name) ? [] : [value];
      return { ...layer, [option]: { ...layer[option], [name]: value }, secrets: [...(_a = layer.secrets) != null ? _a : [], ...secrets] };
    }
    const colon = value.indexOf(":");
    if (colon < 0) refuse("user:password. If the API key is the user, put a colon after it");
    return { auth: { user: value.slice(0, colon), password: value.slice(colon + 1) }, ...layer };
  }
  function hintOnStored(keys) {
    const isBare = keys.some(({ name, value }) => /^authorization$/i.test(name) && !/^[\w-]+ /.test(value));
    const names = keys.map(({ property }) => `"${property}"`).join(" and ");
    return `It is stored in the script property ${names}.${isBare ? ' Most APIs want its value to start with "Bearer ".' : ""}`;
  }
  function hintOnMisnamed(host, names) {
    const domain = host.split(".").slice(-2).join(".");
    const written = names.join().toLowerCase();
    if (!written.includes(domain) && !written.includes("example.com")) return {};
    return {
      keyHint: `A script property has nearly the right name, and was not sent. Name it like "${host} header Authorization".`
    };
  }
  function hintOnMissing(origin) {
    if (origin.startsWith("http:")) return "Stored keys are sent only to URLs that start with https://.";
    return `The API's key is missing or refused. It goes under Extensions > Apps Script > Project Settings > Script properties, named like "${origin.replace("https://", "")} header Authorization".`;
  }
  var StoredKeys = class {
    /** Those of all hosts. */
    values() {
      var _a;
      (_a = this.properties) != null ? _a : this.properties = readProperties();
      return keysIn(this.properties).flatMap(({ name, value }) => isStandardHeader(name) ? [] : value);
    }
    /** The keys for exactly the URL's host, over HTTPS. With none, the layer holds a hint at most. */
    layerFor(url) {
      var _a, _b;
      const origin = (_a = parseUrl(url)) == null ? void 0 : _a.origin;
      if (!(origin == null ? void 0 : origin.startsWith("https:"))) return {};
      (_b = this.properties) != null ? _b : this.properties = readProperties();
      const keys = keysIn(this.properties).filter((key) => key.origin === origin);
      if (keys.length > 0) return keys.reduce(withKey, { keyHint: hintOnStored(keys) });
      return hintOnMisnamed(origin.replace("https://", ""), Object.keys(this.properties));
    }
  };

  // src/request/prepare.ts
  var DEFAULT_DEADLINE_SECONDS = 330;
  var LONGEST_URL = 2082;
  function deadlineOf({ deadlineSeconds = DEFAULT_DEADLINE_SECONDS }) {
    return executionStart() + deadlineSeconds * 1e3;
  }
  function serialize(json) {
    let text3;
    try {
      text3 = JSON.stringify(json);
    } catch {
    }
    return text3 != null ? text3 : reject("json", "a value that JSON.stringify can write", json);
  }
  function firstHop(url, { method = "get", json, payload, contentType }) {
    const body = json === void 0 ? payload : serialize(json);
    const hop = { url, method: method.toLowerCase(), payload: body, contentType, redirects: 0 };
    if (hop.method !== "get") return hop;
    return body ? { ...hop, method: "post" } : { ...hop, payload: void 0 };
  }
  function isMutation({ payload }) {
    return typeof payload === "string" && /(^|"query": ?")(\s|\\[nrt])*mutation\b/.test(payload);
  }
  function defectOf(url) {
    if (url === NO_URL) return BAD_URL;
    const { length } = formatUrl(url);
    if (length <= LONGEST_URL) return void 0;
    return `The URL has ${length} characters, and Apps Script allows ${LONGEST_URL}. Send fewer values at a time.`;
  }
  function accountIdOf(origin, secrets, headers, identity) {
    const steady = identity === void 0 ? headers : withoutHeaders(headers, /^authorization$/i);
    return longFingerprint(JSON.stringify([origin, identity, secrets.accountValues(steady)]));
  }
  function withStoredKeys(url, defaults, own) {
    var _a, _b;
    const layers = [...defaults, own];
    if (!layers.some(({ auth: auth2 }) => auth2 === "stored")) return [defaults, own];
    const { baseUrl, storedKeys } = mergeOptions(layers);
    const origin = (_b = (_a = locate(url, baseUrl)) == null ? void 0 : _a.origin) != null ? _b : "";
    if (mergeOptions([...defaultsFor(origin, defaults), own]).auth !== "stored") return [defaults, own];
    if (!storedKeys) return [defaults.map((layer) => layer.keyHint ? layer : withoutAuth(layer)), withoutAuth(own)];
    return [
      [{ keyHint: hintOnMissing(origin), ...storedKeys.layerFor(origin) }, ...defaults.map(withoutAuth)],
      withoutAuth(own)
    ];
  }
  function prepareRequest(url, givenDefaults, givenOwn) {
    var _a, _b, _c, _d, _e;
    checkUrlArgument(url);
    const [defaults, own] = withStoredKeys(url, givenDefaults, givenOwn);
    const merged = mergeOptions([...defaults, own]);
    const isChange = /^(put|patch|delete)$/i.test((_a = merged.method) != null ? _a : "");
    const cache2 = (_b = mergeCache([...defaults, own])) != null ? _b : isChange ? mergeCache(defaults.filter(setsLifetime)) : void 0;
    const written = locate(url, merged.baseUrl);
    const trustedDefaults = defaultsFor((_c = written == null ? void 0 : written.origin) != null ? _c : "", defaults);
    const trusted = [...trustedDefaults, own];
    const options = { ...merged, auth: mergeOptions(trusted).auth };
    const address = written ? withDefaultPairs(
      withPairs({ ...written, userInfo: "" }, queryPairs((_d = own.query) != null ? _d : {})),
      queryPairs(mergeQueries(trusted))
    ) : NO_URL;
    const first = firstHop(address, options);
    const sources = headerSources(trustedDefaults, (_e = written == null ? void 0 : written.userInfo) != null ? _e : "", own);
    const signIn = isSignInAuth(options.auth) ? signInOf(options.auth) : void 0;
    const secrets = new Secrets(address, first.payload, { ...options, signIn });
    const headers = () => {
      const values = readHeaders(sources);
      secrets.learn(values);
      return values;
    };
    secrets.learn(readHeaders(sources.filter(isFixed)));
    const isRead = first.method === "get" || first.method === "post" && (cache2 == null ? void 0 : cache2.post) === true && !isMutation(first);
    return {
      first,
      url: written ? formatUrl(address) : url,
      headerSources: sources,
      headers,
      signIn,
      secrets,
      account: (sent) => {
        const pairs = sent ? [] : secrets.pairs;
        return accountIdOf([address.origin, ...pairs].join(" "), secrets, sent != null ? sent : headers(), cache2 == null ? void 0 : cache2.identity);
      },
      options,
      cache: cache2,
      isRead,
      isUnsafe: options.idempotent === false || !isRead && ["post", "patch"].includes(first.method),
      deadline: deadlineOf(options),
      defect: defectOf(address)
    };
  }
  function prepareLoneRequest(url, defaults, own) {
    const request = prepareRequest(url, defaults, own);
    if (request.defect === BAD_URL) throw new TypeError(BAD_URL);
    return request;
  }

  // src/sign-in/token-request.ts
  var DEFAULT_LIFETIME_SECONDS = 3600;
  var RENEW_EARLY_SECONDS = 60;
  var ASSERTION_SECONDS = 3600;
  var REFRESH_SECONDS = 10;
  var TOO_LATE = "Too little time is left to use a refresh token safely. Go on in a later run, or raise deadlineSeconds.";
  function signInFailure(detail, facts = {}) {
    return permanent("invalid-request", "sign-in", { detail, ...facts });
  }
  var isFailure = (result) => "reason" in result;
  function post({ signIn, request, send: send2 }, payload, headers = {}) {
    var _a;
    const sentAt = now();
    const neededSeconds = Math.min(REFRESH_SECONDS, ((_a = request.options.deadlineSeconds) != null ? _a : Infinity) / 2);
    if (payload.refresh_token && sentAt + neededSeconds * 1e3 > request.deadline) {
      return signInFailure(TOO_LATE, { kind: "deadline", retryable: true });
    }
    const outcome = send2(
      prepareRequest(signIn.grant.tokenUrl, [], {
        payload,
        headers: { Accept: "application/json", ...headers },
        secrets: [...signIn.secrets, ...signIn.tokens],
        // If a refresh token's answer was lost, the old token is all there is, and it is likeliest to work right now.
        idempotent: true,
        deadlineSeconds: request.options.deadlineSeconds
      })
    );
    if (!outcome.ok) {
      const { kind, retryable, retryAt } = outcome.failure;
      return signInFailure(summarize(outcome), { kind, retryable, retryAt });
    }
    const json = outcome.reply.json();
    const { access_token, refresh_token, expires_in, error, error_description } = isDictionary(json) ? json : {};
    if (typeof access_token !== "string" || !/^[ -~]+$/.test(access_token)) {
      const said = excerpt(
        [error, error_description].filter((part) => typeof part === "string").join(": "),
        outcome.request.secrets
      );
      return signInFailure(`${outcome.url.origin} gave no access_token.${said && ` "${said}"`}`, {
        kind: "invalid-response"
      });
    }
    const refreshToken = typeof refresh_token === "string" ? refresh_token : "";
    signIn.tokens.push(access_token, refreshToken);
    const seconds3 = Number(expires_in) > 0 ? Number(expires_in) : DEFAULT_LIFETIME_SECONDS;
    const renewAt = sentAt + (seconds3 - Math.min(RENEW_EARLY_SECONDS, seconds3 / 2)) * 1e3;
    return { value: access_token, renewAt, refreshToken };
  }
  function requestAsServiceAccount(caller, grant) {
    const iat = Math.floor(now() / 1e3);
    let assertion;
    try {
      assertion = signedJwt(
        { ...grant.claims, aud: grant.tokenUrl, iat, exp: iat + ASSERTION_SECONDS },
        grant.privateKey
      );
    } catch {
      return signInFailure("The service account's private_key is damaged. Paste the key file again, whole.");
    }
    caller.signIn.tokens.push(assertion);
    return post(caller, { grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer", assertion });
  }
  function requestAsClient(caller, grant, wasInBody) {
    const { clientId, clientSecret, refreshToken } = grant;
    const fields = refreshToken ? { grant_type: "refresh_token", refresh_token: refreshToken, ...grant.fields } : { grant_type: "client_credentials", ...grant.fields };
    if (!clientSecret) return post(caller, { ...fields, client_id: clientId });
    const basic = encodeBase64Text([clientId, clientSecret].map(encodeComponent).join(":"));
    caller.signIn.tokens.push(basic);
    const ask = (isInBody2) => {
      const result = isInBody2 ? post(caller, { ...fields, client_id: clientId, client_secret: clientSecret }) : post(caller, fields, { Authorization: `Basic ${basic}` });
      return isFailure(result) ? result : { ...result, isInBody: isInBody2 };
    };
    const first = ask(wasInBody);
    if (!isFailure(first) || first.retryable) return first;
    const second = ask(!wasInBody);
    if (!isFailure(second) || second.retryable || second.detail === first.detail) return second;
    return {
      ...second,
      detail: `${first.detail} Then, with the secret ${wasInBody ? "as Basic" : "in the body"}: ${second.detail}`
    };
  }

  // src/sign-in/refresh-token.ts
  var SAVE_TRIES = 3;
  var SAVE_AGAIN_MS = 1e3;
  function propertyOf({ clientId, refreshToken }) {
    return `fwr:refresh-token:1:${sha256(JSON.stringify([clientId, refreshToken]))}`;
  }
  var unsavedKey = (token) => `fwr:unsaved-token:1:${sha256(token)}`;
  function save(property, token, triesLeft = SAVE_TRIES) {
    try {
      scriptProperties().setProperty(property, token);
    } catch (error) {
      if (triesLeft === 1) throw error;
      sleepUntil(now() + SAVE_AGAIN_MS);
      save(property, token, triesLeft - 1);
    }
  }
  function dropCopy(property) {
    try {
      scriptProperties().deleteProperty(property);
    } catch {
    }
  }
  function refresh(caller, grant, wasInBody) {
    var _a, _b;
    const property = propertyOf(grant);
    const cache2 = new CacheStore(void 0);
    const unavailable = (error) => signInFailure(
      `The refresh token cannot be kept in the script properties. Google says: ${caller.request.secrets.scrub(String(error))}`,
      { kind: "quota", retryable: true }
    );
    let latest;
    try {
      const saved = (_a = scriptProperties().getProperty(property)) != null ? _a : grant.refreshToken;
      latest = (_b = cache2.read([unsavedKey(saved)])[unsavedKey(saved)]) != null ? _b : saved;
      caller.signIn.tokens.push(saved, latest);
      save(property, latest);
    } catch (error) {
      return unavailable(error);
    }
    const issued = requestAsClient(caller, { ...grant, refreshToken: latest }, wasInBody);
    if (isFailure(issued) || !issued.refreshToken || issued.refreshToken === latest) {
      if (latest === grant.refreshToken) dropCopy(property);
      return issued;
    }
    try {
      save(property, issued.refreshToken);
      return issued;
    } catch (error) {
      cache2.write({ [unsavedKey(latest)]: issued.refreshToken }, LONGEST_CACHE_SECONDS);
      return unavailable(error);
    }
  }

  // src/sign-in/access-token.ts
  var OPTIONAL_LOCK_WAIT_MS = 5e3;
  var NEEDED_LOCK_WAIT_MS = 6e4;
  var REFUSAL_SECONDS = 30;
  var NOT_ASKED_AGAIN = `The same settings are not tried again for ${REFUSAL_SECONDS} seconds.`;
  var LOCK_IS_BUSY = "A refresh token is used only under the script lock, which is busy.";
  var keyOf = ({ placeholder }) => `fwr:sign-in:1:${placeholder}`;
  var refusalKeyOf = ({ placeholder }) => `fwr:sign-in-refusal:1:${placeholder}`;
  function readShared(signIn) {
    const found = new CacheStore(void 0).read([keyOf(signIn), refusalKeyOf(signIn)]);
    const detail = found[refusalKeyOf(signIn)];
    const refusal = detail ? signInFailure(`${detail} ${NOT_ASKED_AGAIN}`) : void 0;
    const entry = tryParseJson(found[keyOf(signIn)]);
    if (typeof (entry == null ? void 0 : entry.value) !== "string") return { refusal };
    if (!signIn.tokens.includes(entry.value)) signIn.tokens.push(entry.value);
    return { entry, refusal };
  }
  function issue(caller, wasInBody = false) {
    const { signIn } = caller;
    const { grant } = signIn;
    const issued = "privateKey" in grant ? requestAsServiceAccount(caller, grant) : (grant.refreshToken ? refresh : requestAsClient)(caller, grant, wasInBody);
    const cache2 = new CacheStore(void 0);
    if (isFailure(issued)) {
      if (!issued.retryable && issued.detail) cache2.write({ [refusalKeyOf(signIn)]: issued.detail }, REFUSAL_SECONDS);
      return issued;
    }
    const { refreshToken, ...entry } = issued;
    cache2.write({ [keyOf(signIn)]: JSON.stringify(entry) }, LONGEST_CACHE_SECONDS);
    return entry;
  }
  function sharedToken(caller, isUsable) {
    var _a;
    const { signIn, request } = caller;
    const needsLock = "refreshToken" in signIn.grant && signIn.grant.refreshToken !== "";
    const waitEnd = Math.min(now() + (needsLock ? NEEDED_LOCK_WAIT_MS : OPTIONAL_LOCK_WAIT_MS), request.deadline);
    const lock = new ScriptLock();
    let wasInBody;
    const lookUp = () => {
      const { entry, refusal } = readShared(signIn);
      wasInBody = entry == null ? void 0 : entry.isInBody;
      return isUsable(entry) ? entry : refusal;
    };
    const known = lookUp();
    if (known) return known;
    do {
      const isLocked = lock.acquire();
      try {
        const result = (_a = lookUp()) != null ? _a : isLocked && issue(caller, wasInBody);
        if (result) return result;
      } finally {
        if (isLocked) lock.release();
      }
    } while (now() < waitEnd);
    return needsLock ? signInFailure(LOCK_IS_BUSY, { kind: "deadline", retryable: true }) : issue(caller, wasInBody);
  }
  function ensureToken(caller, refused) {
    const { signIn } = caller;
    const isUsable = (entry) => entry !== void 0 && entry.value !== refused && now() < entry.renewAt;
    if (isUsable(signIn.token)) return void 0;
    signIn.token = void 0;
    const result = sharedToken(caller, isUsable);
    if (isFailure(result)) return result;
    signIn.token = result;
    return void 0;
  }

  // src/engine/credentials.ts
  function signInUsedBy({ request: { signIn }, headers }) {
    return signIn && Object.values(headers.current).some((value) => value.includes(signIn.placeholder)) ? signIn : void 0;
  }
  var Credentials = class {
    constructor(send2, onRenewal) {
      this.send = send2;
      this.onRenewal = onRenewal;
      /** For each `onUnauthorized` or `auth` that has been asked, the wave in which it was. */
      this.renewals = /* @__PURE__ */ new Map();
      this.renewedSignIns = /* @__PURE__ */ new Set();
      /** A sign-in that has failed is not tried again for the rest of the batch. */
      this.failures = /* @__PURE__ */ new Map();
    }
    /** Gets the tokens that the tasks need. Gives the transitions for those that have none. */
    signIn(tasks) {
      const transitions = /* @__PURE__ */ new Map();
      const checked = /* @__PURE__ */ new Set();
      for (const task of tasks.filter(({ request }) => request.signIn)) {
        task.headers.read();
        const signIn = signInUsedBy(task);
        if (!signIn) continue;
        if (!checked.has(signIn)) this.getToken(signIn, task);
        checked.add(signIn);
        const failure = this.failures.get(signIn);
        if (failure) transitions.set(task, { type: "fail", failure, fault: "server" });
      }
      return transitions;
    }
    /** Only the requests that left with the old credentials, in the same wave, get another try. */
    renewAfter(attempt, wave) {
      var _a, _b;
      const { task, failure } = attempt;
      const isUnauthorized = (failure == null ? void 0 : failure.reason) === "status" && ((_a = failure.reply) == null ? void 0 : _a.status) === 401 && isAtHome(task);
      if (!isUnauthorized) return attempt;
      const { options } = task.request;
      const { onUnauthorized, auth: auth2 } = options;
      const signIn = signInUsedBy(task);
      if (signIn) this.renewOnce(signIn, task);
      const tokens = isTokenSource(auth2) && auth2.refresh ? auth2 : void 0;
      const renewer = (_b = onUnauthorized != null ? onUnauthorized : tokens) != null ? _b : signIn;
      if (!renewer || !hasAttemptsLeft(task.attempts, options)) return attempt;
      if (!this.renewals.has(renewer)) {
        this.renewals.set(renewer, wave);
        if (onUnauthorized) onUnauthorized();
        else if (tokens && !renewToken(tokens, task.request.secrets)) this.renewals.set(renewer, []);
        this.onRenewal();
      }
      const isRenewed = this.renewals.get(renewer) === wave;
      return isRenewed ? { ...attempt, transition: { type: "retry", failure, waitMs: 0 } } : attempt;
    }
    renewOnce(signIn, task) {
      var _a;
      if (this.renewedSignIns.has(signIn)) return;
      this.renewedSignIns.add(signIn);
      this.getToken(signIn, task, (_a = signIn.token) == null ? void 0 : _a.value);
    }
    getToken(signIn, { request }, refused) {
      var _a;
      const failure = (_a = this.failures.get(signIn)) != null ? _a : ensureToken({ signIn, request, send: this.send }, refused);
      if (failure) this.failures.set(signIn, failure);
    }
  };

  // src/engine/events.ts
  var CELL_DEADLINE_MS = 25e3;
  var CELL_LIMIT_MS = 3e4;
  var cellAdvice = /* @__PURE__ */ perExecution(() => ({ wasGiven: false }));
  function adviceForCells({ options }, waitSeconds) {
    const elapsed = now() - executionStart();
    const mayBeKilled = elapsed < CELL_LIMIT_MS && elapsed + waitSeconds * 1e3 > CELL_DEADLINE_MS;
    if (!mayBeKilled || options.deadlineSeconds !== void 0 || cellAdvice().wasGiven) return "";
    cellAdvice().wasGiven = true;
    return " A custom function is stopped after 30 s: in one, pass deadlineSeconds: 25.";
  }
  function tellOfRetry(request, retry) {
    const { origin, attempt, kind, status: status2, waitSeconds } = retry;
    const { onRetry } = request.options;
    if (onRetry) {
      onRetry(withRequest({ ...retry }, request));
      return;
    }
    const cause = status2 === void 0 ? kind : `${kind}, HTTP ${status2}`;
    const advice = adviceForCells(request, waitSeconds);
    warn(`fetchWithRetry: attempt ${attempt} at ${origin} failed (${cause}). Retrying in ${waitSeconds} s.${advice}`);
  }
  function describe(event) {
    if (event.type === "wait") return `waiting ${event.seconds} s`;
    if (event.type === "totals") {
      const { requests, cacheHits, failed, waitSeconds, seconds: seconds3 } = event;
      return `totals: ${requests} sent, ${cacheHits} from the cache, ${failed} failed, ${seconds3} s (${waitSeconds} s of waiting)`;
    }
    const subject = `${event.origin}${event.index === void 0 ? "" : ` [${event.index}]`}`;
    if (event.type === "not-cached") return `${subject} was not cached: ${event.reason}`;
    if (event.type === "cache-hit") {
      return `${subject} came from the cache, ${event.ageSeconds} s old${event.isStale ? ", in place of a failure" : ""}`;
    }
    const result = event.status === void 0 ? "no answer" : `HTTP ${event.status}`;
    return `${event.method} ${subject}, attempt ${event.attempt}: ${result} in ${event.seconds} s`;
  }
  function tell(trace, event) {
    if (typeof trace === "function") trace(event);
    else if (trace) inform(`fetchWithRetry: ${describe(event)}.`);
  }
  var Events = class {
    constructor() {
      this.unsent = [];
      this.traces = /* @__PURE__ */ new Set();
      this.totals = { requests: 0, cacheHits: 0, failed: 0, waitSeconds: 0 };
      this.startedAt = now();
    }
    subscribe({ options: { trace } }) {
      if (trace) this.traces.add(trace);
    }
    emit(event) {
      this.unsent.push(event);
    }
    flush() {
      for (const event of this.unsent.splice(0)) this.deliver(event);
    }
    deliver(event) {
      const { totals } = this;
      if (event.type === "request") totals.requests++;
      if (event.type === "cache-hit") totals.cacheHits++;
      if (event.type === "wait") totals.waitSeconds = Math.round((totals.waitSeconds + event.seconds) * 1e3) / 1e3;
      if (event.type === "failed") totals.failed++;
      else if (event.type === "retry") tellOfRetry(event.request, event.retry);
      else if (event.type === "wait") this.tellAll(event);
      else if (event.type === "finished")
        this.tellAll({ type: "totals", ...totals, seconds: (now() - this.startedAt) / 1e3 });
      else {
        const { request, ...facts } = event;
        const { first, index, options } = request;
        if (options.trace)
          tell(options.trace, { ...facts, origin: first.url.origin, ...index !== void 0 && { index } });
      }
    }
    tellAll(event) {
      for (const trace of this.traces) tell(trace, event);
    }
  };

  // src/engine/open-tasks.ts
  var OpenTasks = class {
    constructor() {
      this.byRequest = /* @__PURE__ */ new Map();
      this.byAccount = /* @__PURE__ */ new Map();
      this.spentAccounts = /* @__PURE__ */ new Map();
    }
    get size() {
      return this.byRequest.size;
    }
    all() {
      return [...this.byRequest.values()];
    }
    of(request) {
      return this.byRequest.get(request);
    }
    add(task) {
      this.byRequest.set(task.request, task);
    }
    delete(task) {
      var _a;
      this.byRequest.delete(task.request);
      (_a = this.byAccount.get(task.account)) == null ? void 0 : _a.delete(task);
    }
    /** Files the task under its account. A header function that a batch shares may be slow, so one call stands for all. */
    findAccount(task) {
      var _a;
      const sources = task.request.headerSources;
      const { sources: sampled = [], headers: sampledHeaders = {} } = (_a = this.sample) != null ? _a : {};
      const isSampled = sources.length === sampled.length && sources.every((source, at) => source === sampled[at]);
      const headers = isSampled && !sources.every(isFixed) ? sampledHeaders : task.headers.read();
      this.sample = { sources, headers };
      const account = task.request.account(headers);
      getOrCreate(this.byAccount, account, () => /* @__PURE__ */ new Set()).add(task);
      return account;
    }
    /** Notes a failure that ends more than its own task. Gives the queued tasks that it ends. */
    close({ account }, failure) {
      var _a;
      if (!failure.ends || this.stop || failure.ends === "account" && this.spentAccounts.has(account)) return [];
      if (failure.ends === "batch") this.stop = metByAnother(failure);
      else this.spentAccounts.set(account, metByAnother(failure));
      const ended = this.stop ? this.all() : [...(_a = this.byAccount.get(account)) != null ? _a : []];
      return ended.filter(({ state }) => state === "queued");
    }
    /** Why the task must not be sent, if it must not. */
    whyClosed({ account }) {
      var _a;
      return (_a = this.stop) != null ? _a : this.spentAccounts.get(account);
    }
  };

  // src/limits/shared/remembered.ts
  var MOST_KEPT = 40;
  var LIFTED_SINCE = 2e-3;
  function gistOf(limiter) {
    const { estimate } = limiter;
    if (!estimate || !hasMetLimit(limiter)) return "";
    const { sent, accepted } = estimate.logs;
    const refused = sent.length - accepted.length;
    return refused > 0 ? `${refused} ${Math.round(Math.log2(sent.length))}` : "unconfirmed";
  }
  function recallLimit(limiter, account) {
    var _a, _b, _c;
    const store2 = new CacheStore(void 0);
    const key = `fwr:limit:${account}`;
    const stored = fromEntry(store2.read([key])[key]);
    const known = (_a = stored == null ? void 0 : stored.models) != null ? _a : [];
    if (known.length > 0) {
      const paceless = pacelessModels().map((model2) => ({ ...model2, weight: LIFTED_SINCE }));
      (_b = limiter.estimate) != null ? _b : limiter.estimate = createEstimate(limiter.log, [...paceless, ...known], { last: stored == null ? void 0 : stored.last });
      (_c = limiter.estimate).answeredAt || (_c.answeredAt = now());
    }
    let saved = gistOf(limiter);
    return () => {
      const [gist, { estimate }] = [gistOf(limiter), limiter];
      if (gist === saved || !estimate) return;
      saved = gist;
      const models = estimate.models.filter(({ counter }) => gist && counter).sort((a, b) => b.weight - a.weight);
      const remembered = { models: models.slice(0, MOST_KEPT), last: estimate.stalls.last };
      store2.write({ [key]: toEntry(remembered) }, LONGEST_CACHE_SECONDS);
    };
  }

  // src/engine/health.ts
  var FEW_ANSWERS = 5;
  var MINUTE_MS = 6e4;
  var isRetry = ({ task }) => task.history.length > 0;
  var Health = class {
    constructor(account) {
      this.account = account;
      this.passed = 0;
      this.failed = 0;
      this.lastPassedAt = -Infinity;
      this.hasRetryPassed = false;
    }
    /** Many requests have failed and none of them has passed since, so it may be their URLs that are broken. */
    get suspectsUrls() {
      return this.failed >= FEW_ANSWERS && !this.hasRetryPassed;
    }
    /** Learns from a wave, and gives the verdict on each of its failures. `hasUnsent`: there are new requests to try. */
    observe(attempts, facts, hasUnsent, now2) {
      var _a, _b, _c;
      const { limiter, breaker } = this.account;
      const wasFailing = breaker.failing !== void 0;
      const verdicts = this.findFaults(attempts, facts, hasUnsent, now2);
      const wave = summarizeWave(attempts, verdicts, facts.sentAt, now2);
      const isOwnPace = observe(limiter, wave);
      this.count(attempts, verdicts, isOwnPace, now2);
      const isLimited = hasMetLimit(limiter);
      const isPaced = isOwnPace && (isLimited || !wave.isDoubtful);
      const failingCount = (_b = (_a = breaker.failing) == null ? void 0 : _a.requests.size) != null ? _b : 0;
      const isMostlyGood = this.passed > Math.max(this.failed, FEW_ANSWERS) && failingCount < FEW_ANSWERS;
      const failingSince = wasFailing || isLimited ? (_c = breaker.failing) == null ? void 0 : _c.since : void 0;
      for (const [task, verdict] of verdicts) {
        const crowdPasses = task.history.length > 0 && facts.crowdHasPassed(task);
        verdict.isAmongSuccesses = isMostlyGood || crowdPasses;
        if (!crowdPasses) verdict.failingSince = failingSince;
        if (isPaced) verdict.limiterTurn = permit(limiter, now2, () => {
          var _a2;
          return (_a2 = wave.scope) != null ? _a2 : "";
        }).until;
      }
      return verdicts;
    }
    findFaults(attempts, facts, hasUnsent, now2) {
      var _a, _b, _c, _d;
      const verdicts = /* @__PURE__ */ new Map();
      const failures = attempts.flatMap(({ task, failure }) => failure ? { task, failure } : []);
      (_a = this.account).hasSucceeded || (_a.hasSucceeded = attempts.some(({ transition }) => (transition == null ? void 0 : transition.type) === "succeed"));
      if (failures.length === 0) return verdicts;
      const { limiter, breaker, refusedPaths, hasSucceeded } = this.account;
      const firstAttempts = attempts.filter((attempt) => !isRetry(attempt));
      const passed = attempts.filter(hasPassed2).length;
      const minuteBefore = ((_c = (_b = breaker.failing) == null ? void 0 : _b.since) != null ? _c : now2) - MINUTE_MS;
      const common = {
        hasSucceeded,
        onlyRetriesFail: firstAttempts.length > 0 && firstAttempts.every(hasPassed2) || this.suspectsUrls && hasUnsent,
        followsBusyMinute: countAfter(limiter.log, minuteBefore) >= FEWEST_THAT_OVERLOAD,
        hasMetLimit: hasMetLimit(limiter)
      };
      const newRequestsPass = firstAttempts.filter(hasPassed2).length > failures.length;
      for (const { task, failure } of failures) {
        const othersPass = newRequestsPass || facts.crowdHasPassed(task);
        const isOnRefusedPath = failures.length < FEW_ANSWERS && refusedPaths.covers(() => scopeOfTask(task));
        const othersHavePassed = othersPass || passed > 0 || this.lastPassedAt > ((_d = task.waitingSince) != null ? _d : now2);
        const own = { earlierFailures: task.history.length, othersPass, othersHavePassed, isOnRefusedPath };
        verdicts.set(task, { fault: faultOf(failure, { ...common, ...own }), isOnRefusedPath });
      }
      return verdicts;
    }
    count(attempts, verdicts, isOwnPace, now2) {
      var _a, _b, _c;
      const { breaker, refusedPaths } = this.account;
      const passed = attempts.filter(hasPassed2);
      const overloads = overloadsIn(attempts);
      this.passed += passed.length;
      this.failed += overloads.size;
      const retryHasPassed = passed.some(isRetry);
      this.hasRetryPassed || (this.hasRetryPassed = retryHasPassed);
      const failingMs = now2 - ((_b = (_a = breaker.failing) == null ? void 0 : _a.since) != null ? _b : now2);
      if (passed.length > 0) {
        refusedPaths.noteAnswer(retryHasPassed && failingMs > 2 * SHORT_WAIT_MS);
        breaker.noteAnswer();
        this.lastPassedAt = now2;
      } else if (overloads.size > 0) {
        breaker.noteFailures(overloads, now2, isOwnPace);
        for (const [task, { retryAt }] of overloads) {
          if (hasAttemptsLeft(task.attempts, task.request.options) || retryAt !== void 0) continue;
          refusedPaths.noteGivenUp(scopeOfTask(task), failingMs >= MINUTE_MS && ((_c = verdicts.get(task)) == null ? void 0 : _c.fault) === "pace");
        }
      }
    }
  };

  // src/data/heap.ts
  var Heap = class {
    constructor() {
      this.nodes = [];
      this.serial = 0;
    }
    get size() {
      return this.nodes.length;
    }
    get lowestRank() {
      var _a, _b;
      return (_b = (_a = this.nodes[0]) == null ? void 0 : _a.rank) != null ? _b : Infinity;
    }
    peek() {
      var _a;
      return (_a = this.nodes[0]) == null ? void 0 : _a.item;
    }
    push(item, rank) {
      let index = this.nodes.push({ item, rank, serial: this.serial++ }) - 1;
      while (index > 0 && this.swapIfBefore(index, index - 1 >> 1)) index = index - 1 >> 1;
    }
    pop() {
      const [top] = this.nodes;
      const last = this.nodes.pop();
      if (!last || last === top) return top == null ? void 0 : top.item;
      this.nodes[0] = last;
      for (let index = 0; ; ) {
        const left = 2 * index + 1;
        const child = this.isBefore(left + 1, left) ? left + 1 : left;
        if (!this.swapIfBefore(child, index)) return top == null ? void 0 : top.item;
        index = child;
      }
    }
    isBefore(first, second) {
      const [a, b] = [this.nodes[first], this.nodes[second]];
      return a !== void 0 && b !== void 0 && (a.rank - b.rank || a.serial - b.serial) < 0;
    }
    swapIfBefore(first, second) {
      if (!this.isBefore(first, second)) return false;
      const { nodes } = this;
      Object.assign(nodes, { [first]: nodes[second], [second]: nodes[first] });
      return true;
    }
  };

  // src/engine/lane-queue.ts
  var LaneQueue = class {
    constructor() {
      /** A task that has left this set is skipped where it still stands in one of the lists. */
      this.members = /* @__PURE__ */ new Set();
      /** Never sent or put off, in order from `front`. */
      this.fresh = [];
      this.front = 0;
      /** By the end of their waits. */
      this.waiting = new Heap();
      /** Their waits are over. Those with the most attempts left go first, so that no one request meets all the refusals. */
      this.due = new Heap();
    }
    get hasFresh() {
      while (this.front < this.fresh.length && !this.members.has(this.fresh[this.front])) this.front++;
      return this.front < this.fresh.length;
    }
    put(task) {
      this.members.add(task);
      if (task.attempts === 0 && task.notBefore === 0) this.fresh.push(task);
      else this.waiting.push(task, task.notBefore);
    }
    delete(task) {
      this.members.delete(task);
      this.dropLeavers();
      if (this.fresh[this.front] === task) this.front++;
    }
    /**
     * The task that goes next, though it may not be due yet. Retries go first, so as not to trail behind the batch, unless they
     * have failed more than `mostFailures` times.
     */
    next(now2, mostFailures = Infinity) {
      const { waiting, due } = this;
      while (waiting.lowestRank <= now2) {
        const task = waiting.pop();
        due.push(task, task.history.length);
        this.dropLeavers();
      }
      const retry = due.peek();
      if (retry && retry.history.length <= mostFailures) return retry;
      return this.hasFresh ? this.fresh[this.front] : retry != null ? retry : waiting.peek();
    }
    /** A task to probe with. They are drawn from all over the batch, since those in front may be the only broken ones. */
    nextProbe(now2) {
      if (!this.hasFresh) return this.next(now2);
      const { fresh, front } = this;
      const index = front + Math.floor(random() * (fresh.length - front));
      if (this.members.has(fresh[index])) fresh.splice(front, 0, ...fresh.splice(index, 1));
      return fresh[front];
    }
    dropLeavers() {
      for (const heap of [this.waiting, this.due]) {
        while (heap.size > 0 && !this.members.has(heap.peek())) heap.pop();
      }
    }
  };

  // src/engine/lane.ts
  var NOTICEABLE_HOLD_MS = 1e3;
  var FAILURES_BEFORE_CAUTION = 3;
  var Lane = class {
    constructor(account, concurrency, now2) {
      this.account = account;
      this.concurrency = concurrency;
      this.queue = new LaneQueue();
      this.earliestDeadline = Infinity;
      this.hasStaleAnswers = false;
      this.sweptUntil = 0;
      this.hasSent = false;
      this.health = new Health(account);
      forgetStall(account.limiter);
      account.breaker.expire(now2);
      this.outage = account.breaker.outage;
    }
    get isEmpty() {
      return this.queue.members.size === 0;
    }
    put(task) {
      var _a;
      this.queue.put(task);
      if (this.paths) this.notePath(task);
      this.earliestDeadline = Math.min(this.earliestDeadline, task.request.deadline);
      this.hasStaleAnswers || (this.hasStaleAnswers = ((_a = task.cached) == null ? void 0 : _a.expired) !== void 0);
      this.sweptUntil = 0;
    }
    remove(task) {
      this.queue.delete(task);
    }
    /** When the next task may go. Those that cannot wait so long are abandoned in `transitions`. */
    readyAt(now2, transitions) {
      var _a, _b;
      const hold = this.hold(now2);
      const mayEndSome = hold.until >= this.earliestDeadline || this.hasStaleAnswers && hold.until - now2 > NOTICEABLE_HOLD_MS;
      if (hold.until > Math.max(now2, this.sweptUntil) && mayEndSome) this.sweep(hold, now2, transitions);
      return Math.max(hold.until, (_b = (_a = this.queue.next(now2)) == null ? void 0 : _a.notBefore) != null ? _b : now2);
    }
    /** Hands due tasks to `accept` for as long as the pace allows and it takes them. */
    offer(now2, transitions, accept) {
      let room = this.room(now2);
      for (let taken = 0; taken < room; ) {
        const task = this.pick(now2, taken);
        if (!task || task.notBefore > now2) return;
        const own = this.permitOf(task, now2);
        if (own.until > now2) transitions.set(task, waitOrAbandon(task, own, now2));
        else if (own.room <= taken++ || !accept(task)) return;
        else if (own.goesAlone) room = 1;
        this.queue.delete(task);
      }
    }
    /** Learns from the lane's part of a wave, and gives the verdict on each of its failures. */
    observe(attempts, facts, now2) {
      const { host, breaker } = this.account;
      for (const { task } of attempts) if (statedRate(task.origin, task.request.options)) host.statedLog.push(now2);
      const verdicts = this.health.observe(attempts, facts, this.queue.hasFresh, now2);
      if (this.outage || facts.hasBacklog || this.queue.hasFresh) this.outage = breaker.outage;
      this.hasSent = true;
      return verdicts;
    }
    /** The task for a place in the wave. A wave of retries alone could not tell a limit from URLs that always fail. */
    pick(now2, place) {
      const { queue } = this;
      const { limiter, breaker } = this.account;
      const mostFailures = limiter.estimate || limiter.announced.length > 0 ? 1 : Infinity;
      const isProbing = this.outage !== void 0 || limiter.isStalled || this.health.suspectsUrls;
      if (!isProbing) return queue.next(now2, limiter.estimate && place % 2 === 1 ? -1 : mostFailures);
      const first = queue.next(now2, mostFailures);
      return !breaker.failing && place === 0 && (first == null ? void 0 : first.attempts) ? first : queue.nextProbe(now2);
    }
    /** What limits this task, and perhaps not the others: its path, its stated limit, and its own failures. */
    permitOf(task, now2) {
      const { limiter, host } = this.account;
      const path = pathPermit(limiter, now2, () => scopeOfTask(task));
      if (path.until > now2) return { ...path, cause: pausedUntil(path.until) };
      const isLastAttempt = !hasAttemptsLeft(task.attempts + 1, task.request.options);
      const quietAt = task.attempts >= FAILURES_BEFORE_CAUTION ? quietUntil(limiter, isLastAttempt) : void 0;
      const stated = statedRate(task.origin, task.request.options);
      const room = Math.min(path.room, stated ? roomUnder(host.statedLog, stated, now2) : Infinity);
      const goesAlone = quietAt !== void 0 && quietAt < task.request.deadline;
      return goesAlone ? { room: Math.min(room, 1), until: quietAt, goesAlone } : { room, until: now2 };
    }
    room(now2) {
      const { concurrency, outage } = this;
      const { limiter } = this.account;
      const isWorking = limiter.log.length > 0 && !limiter.isStalled;
      const slowStart = sizeForBatch(limiter.waveSize, isWorking ? this.queue.members.size : 0);
      const { room } = permit(limiter, now2, () => this.commonPath().scope, concurrency != null ? concurrency : slowStart);
      return Math.min(concurrency != null ? concurrency : Infinity, Math.max(room, 1), outage ? sizeOfProbe(outage) : Infinity);
    }
    /** The longest of the waits that concern all the lane's tasks. */
    hold(now2) {
      const { limiter, host } = this.account;
      const task = this.queue.next(now2);
      if (!task) return { until: 0 };
      const stated = statedRate(task.origin, task.request.options);
      const pausedTo = limiter.pauses.length > 0 ? this.pauseOfAll() : 0;
      const holds = [
        this.holdOfLimiter(task, now2),
        { until: pausedTo, cause: pausedUntil(pausedTo) },
        { until: stated ? turnUnder(host.statedLog, stated, now2) : 0 },
        this.holdOfBreaker()
      ];
      return holds.reduce((a, b) => b.until > a.until ? b : a);
    }
    holdOfLimiter(task, now2) {
      const { limiter } = this.account;
      const { until, isTold } = permit(limiter, now2, () => this.commonPath().scope);
      if (!isTold && ignoresDeadline(task) && until >= task.request.deadline) return { until: 0 };
      const isRefusing = isTold || limiter.isStalled || until - now2 > NOTICEABLE_HOLD_MS * 2;
      return { until, cause: isRefusing ? pausedUntil(until) : void 0 };
    }
    /** Every call sends one probe at once, since its URLs may be others than those that failed. */
    holdOfBreaker() {
      const { outage } = this;
      if (!outage || !this.hasSent) return { until: 0 };
      return { until: outage.isLasting ? Infinity : outage.until, cause: outage.cause };
    }
    /** A pause that covers every task holds the lane as a whole, which saves putting them off one by one. */
    pauseOfAll() {
      const { scope: scope2, isOne } = this.commonPath();
      return pauseEnd(this.account.limiter.pauses, scope2, !isOne);
    }
    commonPath() {
      var _a;
      if (!this.paths) for (const task of this.queue.members) this.notePath(task);
      return (_a = this.paths) != null ? _a : { scope: "/", isOne: false };
    }
    notePath(task) {
      var _a;
      const own = scopeOfTask(task);
      const { scope: scope2 = own, isOne = true } = (_a = this.paths) != null ? _a : {};
      this.paths = { scope: commonScope([scope2, own]), isOne: isOne && scope2 === own };
    }
    sweep(hold, now2, transitions) {
      var _a, _b;
      for (const task of this.queue.members) {
        const transition = waitOrAbandon(task, hold, (_b = (_a = this.account.breaker.failing) == null ? void 0 : _a.since) != null ? _b : now2);
        if (transition.type === "queue") continue;
        transitions.set(task, transition);
        this.queue.delete(task);
      }
      this.sweptUntil = hold.until;
    }
  };

  // src/engine/scheduler.ts
  var SLOW_EXCEPTION_MS = 5e3;
  var Scheduler = class {
    constructor(concurrency, isJob) {
      this.concurrency = concurrency;
      this.isJob = isJob;
      this.lanes = /* @__PURE__ */ new Map();
      /** Lanes with tasks in them, the one that was served longest ago first. */
      this.active = /* @__PURE__ */ new Set();
      /** Tasks that may hang again. They go last, so that they use up nobody else's time. */
      this.stragglers = /* @__PURE__ */ new Set();
      this.saveLimits = [];
      /** Google's own limit holds every lane. */
      this.holdUntil = 0;
      /** Kept for jobs only: a wave that the deadline cuts off is paid for, and brings nothing. */
      this.slowestWaveMs = 0;
      this.waveSize = concurrency != null ? concurrency : LARGEST_WAVE;
    }
    put(task) {
      if (this.stragglers.has(task)) return;
      const lane = this.laneOf(task);
      lane.put(task);
      this.active.add(lane);
    }
    remove(task) {
      var _a;
      this.stragglers.delete(task);
      if (task.account) (_a = this.lanes.get(accountOf(task.origin, task.account))) == null ? void 0 : _a.remove(task);
    }
    take(time) {
      if (this.active.size === 0) this.releaseStragglers();
      const dispatch = { wave: [], transitions: /* @__PURE__ */ new Map(), wakeAt: Infinity };
      const served = [];
      for (const lane of this.active) {
        if (dispatch.wave.length >= this.largestFor(dispatch.wave)) break;
        if (this.takeFrom(lane, dispatch, time)) served.push(lane);
        if (lane.isEmpty) this.active.delete(lane);
      }
      for (const lane of served) if (this.active.delete(lane)) this.active.add(lane);
      return dispatch;
    }
    /** Learns from a wave, before its tasks move on. Gives the verdict on each failure. */
    observe(attempts, facts) {
      const tookMs = now() - facts.sentAt;
      const thrown = attempts.filter(({ reply }) => !reply);
      this.adaptToExceptions(thrown, attempts.length, tookMs);
      if (this.isJob && thrown.length === 0) this.slowestWaveMs = Math.max(this.slowestWaveMs, tookMs);
      const byLane = [...groupBy(attempts, ({ task }) => this.laneOf(task))];
      const verdicts = new Map(byLane.flatMap(([lane, own]) => [...lane.observe(own, facts, now())]));
      for (const save2 of this.saveLimits) save2();
      return verdicts;
    }
    releaseStragglers() {
      const tasks = [...this.stragglers];
      this.stragglers.clear();
      for (const task of tasks) this.put(task);
    }
    /** Gives whether the lane has added to the wave. */
    takeFrom(lane, dispatch, time) {
      const before = dispatch.wave.length;
      const readyAt = lane.readyAt(time, dispatch.transitions);
      if (readyAt <= time) lane.offer(time, dispatch.transitions, (task) => this.accept(task, dispatch, time));
      dispatch.wakeAt = Math.min(dispatch.wakeAt, lane.isEmpty ? time : Math.max(readyAt, this.holdUntil));
      return dispatch.wave.length > before;
    }
    /** Gives whether the task leaves its lane: for the wave, or because it is too late. */
    accept(task, { wave, transitions }, time) {
      const endsAt = Math.max(time, this.holdUntil) + this.slowestWaveMs;
      if (endsAt >= task.request.deadline && !ignoresDeadline(task)) {
        transitions.set(task, { type: "abandon", cause: noTimeLeft() });
        return true;
      }
      if (this.holdUntil > time || wave.length >= Math.min(this.largestFor(wave), task.largestWave)) return false;
      wave.push(task);
      return true;
    }
    largestFor(wave) {
      return wave.reduce((largest, { largestWave }) => Math.min(largest, largestWave), this.waveSize);
    }
    adaptToExceptions(thrown, sent, tookMs) {
      var _a;
      this.waveSize = Math.min(sizeAfterFetch(this.waveSize, sent, thrown.length), (_a = this.concurrency) != null ? _a : LARGEST_WAVE);
      const exceptions = thrown.flatMap(({ failure, lostTo }) => {
        var _a2;
        return (_a2 = failure != null ? failure : lostTo) != null ? _a2 : [];
      });
      if (exceptions.some(isGoogleThrottle)) this.holdUntil = now() + GOOGLE_THROTTLE_WAIT_MS;
      if (tookMs < SLOW_EXCEPTION_MS) return;
      const blamed = thrown.filter(({ failure }) => failure);
      for (const { task } of blamed.length > 0 ? blamed : thrown) this.stragglers.add(task);
    }
    laneOf(task) {
      const account = accountOf(task.origin, task.account);
      return getOrCreate(this.lanes, account, () => {
        const lane = new Lane(account, this.concurrency, now());
        if (this.isJob) this.saveLimits.push(recallLimit(account.limiter, task.account));
        return lane;
      });
    }
  };

  // src/platform/url-fetch.ts
  function deliver(requests) {
    var _a;
    try {
      if (requests.length > 1) return { responses: UrlFetchApp.fetchAll(requests) };
      return { responses: requests.map(({ url, ...parameters }) => UrlFetchApp.fetch(url, parameters)) };
    } catch (error) {
      return { exception: String((_a = error == null ? void 0 : error.message) != null ? _a : error) };
    }
  }

  // src/engine/transport.ts
  function splitException(failure, wave, exception) {
    const words = exception.split(/\s+/);
    const named = isGoogleThrottle(failure) ? [] : wave.filter(({ hop }) => words.includes(formatUrl(hop.url)));
    return wave.map((task) => {
      const isNamed = failure.ends === "batch" || named.length === 1 && named[0] === task;
      if (!isNamed && isSafeToRepeat(task)) return { task, lostTo: failure };
      const unknown = isNamed || isGoogleThrottle(failure) ? failure : unanswered(failure);
      const mayHaveActed = failure.reason !== "no-permission";
      const resend = unknown.resend === "none" ? "none" : "safe";
      return { task, isNamed, failure: { ...unknown, mayHaveActed, resend } };
    });
  }
  function unanswered(failure) {
    return { ...failure, kind: "network", reason: "unreachable", retryable: true };
  }
  function withTimeout(result, sentAt, { timeoutSeconds: timeoutSeconds2 = Infinity }) {
    const wasCut = now() - sentAt >= timeoutSeconds2 * 1e3;
    if (!wasCut || !("failure" in result) || result.failure.reason !== "unreachable") return result;
    const reason = now() >= result.task.request.deadline ? "cut-at-deadline" : "timed-out";
    return { ...result, failure: { ...result.failure, reason } };
  }
  function send(wave) {
    const sentAt = now();
    const requests = wave.map((task) => toWire(task, sentAt, wave.length > 1));
    const delivery = deliver(requests);
    if ("responses" in delivery) {
      const receivedAt = now();
      return delivery.responses.map((response, index) => ({
        task: wave[index],
        reply: Reply.of(response, receivedAt)
      }));
    }
    const failure = classifyException(delivery.exception);
    const results = wave.length === 1 ? wave.map((task) => ({ task, failure })) : splitException(failure, wave, delivery.exception);
    return results.map((result, index) => withTimeout(result, sentAt, requests[index]));
  }

  // src/engine/watch.ts
  var watched;
  function noteRequest(request) {
    watched == null ? void 0 : watched.push(request);
  }

  // src/engine/loop.ts
  var RequestLoop = class {
    constructor(settings = {}) {
      this.settings = settings;
      this.open = new OpenTasks();
      this.order = new Order();
      this.equalReads = new EqualReads();
      this.cooperation = new Cooperation();
      this.events = new Events();
      this.credentials = new Credentials(
        (request) => runRequests([request], { isSingleCall: true })[0],
        () => {
          for (const task of this.open.all()) task.headers.expire();
        }
      );
      /** New tasks that nothing holds back. */
      this.starting = [];
      this.outcomes = [];
      this.lastAdmissionMs = Infinity;
      this.scheduler = new Scheduler(settings.concurrency, settings.isJob === true);
    }
    /** How many outcomes are still to come. */
    get pending() {
      return this.open.size + this.outcomes.length;
    }
    add(requests) {
      for (const request of requests) {
        const task = createTask(request, this.settings.isSingleCall === true);
        this.open.add(task);
        this.events.subscribe(request);
        noteRequest(request);
        if (this.order.join(task)) this.starting.push(task);
      }
    }
    /** Unfinished requests among these are sent no more, and get no outcome. */
    cancel(requests) {
      for (const task of requests.map((request) => this.open.of(request))) if (task) this.apply(task, { type: "drop" });
    }
    /** Runs until some requests have finished. What a caller's function threw comes after the outcomes so far. */
    next() {
      var _a;
      try {
        while (!this.thrown && this.outcomes.length === 0 && this.open.size > 0) {
          if (this.starting.length > 0) this.start(this.starting.splice(0).filter(({ state }) => state === "new"));
          else this.turn();
          if (this.open.size === 0) this.events.emit({ type: "finished" });
          this.events.flush();
        }
      } catch (error) {
        (_a = this.thrown) != null ? _a : this.thrown = { error };
      }
      if (this.thrown && this.outcomes.length === 0) throw this.thrown.error;
      return this.outcomes.splice(0);
    }
    start(tasks) {
      var _a, _b;
      for (const task of tasks) {
        const { request } = task;
        const { defect: detail, cache: cache2, isRead } = request;
        if (detail) this.apply(task, { type: "abandon", cause: permanent("invalid-request", "unsendable", { detail }) });
        else {
          const cached = cache2 && isRead ? new CachedRead(request, cache2, task.headers.read()) : void 0;
          if (cache2 && !isRead) this.events.emit({ type: "not-cached", request, reason: "it is a write" });
          this.apply(task, { type: "identify", account: this.open.findAccount(task), cached });
        }
      }
      const leaders = tasks.filter((task) => task.state === "new" && !this.equalReads.follow(task));
      this.cooperation.look(leaders);
      for (const task of leaders) this.apply(task, (_b = (_a = cacheHit(task)) != null ? _a : this.abandonIfClosed(task)) != null ? _b : { type: "queue" });
    }
    turn() {
      var _a;
      const { wave, transitions, wakeAt } = this.scheduler.take(now());
      const unsigned = this.credentials.signIn([...wave, ...[...transitions.keys()].filter(ignoresLimits)]);
      const signed = wave.filter((task) => !unsigned.has(task));
      const takenAt = now();
      const held = this.cooperation.admit(signed);
      const going = signed.filter((task) => !held.has(task));
      for (const [task, transition] of new Map([...transitions, ...held, ...unsigned])) {
        const goesAnyway = transition.type === "abandon" && ignoresLimits(task) && !((_a = task.cached) == null ? void 0 : _a.stale());
        if (goesAnyway) going.push(task);
        else this.apply(task, transition);
      }
      if (going.length > 0) this.exchange(going, now() - takenAt);
      else if (wave.length === 0 && transitions.size === 0 && wakeAt > now()) this.wait(wakeAt);
    }
    wait(until) {
      var _a, _b;
      this.events.emit({ type: "wait", seconds: Math.ceil(until - now()) / 1e3 });
      this.events.flush();
      (_b = (_a = this.settings).beforeWait) == null ? void 0 : _b.call(_a, until - now());
      sleepUntil(until);
    }
    /** Sends a wave, learns from it, and moves each of its tasks on. */
    exchange(wave, admissionMs) {
      var _a, _b, _c, _d;
      const { scheduler, cooperation } = this;
      for (const task of wave) task.headers.read();
      (_b = (_a = this.settings).beforeSend) == null ? void 0 : _b.call(_a, wave.map(({ request }) => request));
      const sentAt = now();
      const attempts = this.send(wave, sentAt);
      const leadMs = Math.min(admissionMs, this.lastAdmissionMs);
      this.lastAdmissionMs = admissionMs;
      const verdicts = scheduler.observe(attempts, {
        sentAt: sentAt - leadMs,
        hasBacklog: this.order.isHoldingAny || this.starting.length > 0,
        crowdHasPassed: (task) => cooperation.haveOthersPassed(task)
      });
      const pacedByCrowd = cooperation.report(attempts, verdicts, sentAt);
      for (const attempt of attempts) {
        const { task, failure } = attempt;
        const verdict = verdicts.get(task);
        if (!failure || !verdict) continue;
        if (pacedByCrowd.has(task)) verdict.limiterTurn = now();
        (_c = attempt.transition) != null ? _c : attempt.transition = retryOrFail(attempt, failure, verdict);
      }
      cooperation.publish(attempts, sentAt, this.events);
      for (const { task, transition } of attempts) this.apply(task, (_d = cacheHit(task)) != null ? _d : transition);
      const ended = attempts.flatMap(({ task, failure }) => failure ? this.open.close(task, failure) : []);
      for (const task of new Set(ended)) this.apply(task, this.abandonIfClosed(task));
    }
    send(wave, sentAt) {
      for (const task of wave) this.apply(task, { type: "send" });
      const results = send(wave);
      const seconds3 = (now() - sentAt) / 1e3;
      return results.flatMap((result) => {
        var _a;
        const { request, hop, attempts: attempt, headers } = result.task;
        const status2 = "reply" in result ? { status: result.reply.status } : {};
        this.events.emit({ type: "request", request, method: hop.method.toUpperCase(), attempt, ...status2, seconds: seconds3 });
        headers.expire();
        try {
          return this.credentials.renewAfter(classifyResult(result, wave.length), wave);
        } catch (error) {
          (_a = this.thrown) != null ? _a : this.thrown = { error };
          return [];
        }
      });
    }
    abandonIfClosed(task) {
      const cause = this.open.whyClosed(task);
      return cause && { type: "abandon", cause };
    }
    /** Makes a transition, and files the task where its new state belongs. */
    apply(task, transition) {
      const outcome = advance(task, transition, now());
      const { request, state, history } = task;
      if (transition.type === "retry")
        this.events.emit({ type: "retry", request, retry: history[history.length - 1] });
      if (state === "queued") this.scheduler.put(task);
      if (state !== "done") return;
      this.open.delete(task);
      this.scheduler.remove(task);
      for (const next of this.order.leave(task)) this.starting.push(next);
      if (outcome) this.finish(outcome);
      for (const follower of this.equalReads.leave(task)) {
        if (outcome) {
          this.apply(follower, { type: "drop" });
          this.finish({ ...outcome, request: follower.request });
        } else this.starting.push(follower);
      }
    }
    finish(outcome) {
      this.outcomes.push(outcome);
      if (!outcome.ok) this.events.emit({ type: "failed" });
      else if (outcome.source === "cache" || outcome.source === "stale") {
        const { request, reply, source } = outcome;
        const ageSeconds = Math.round((now() - reply.receivedAt) / 1e3);
        this.events.emit({ type: "cache-hit", request, ageSeconds, isStale: source === "stale" });
      }
    }
  };
  function drain(loop, receive) {
    for (let outcomes = loop.next(); outcomes.length > 0; outcomes = loop.next()) outcomes.forEach(receive);
  }
  function runRequests(requests, settings) {
    const loop = new RequestLoop(settings);
    const outcomes = /* @__PURE__ */ new Map();
    loop.add(requests);
    drain(loop, (outcome) => outcomes.set(outcome.request, outcome));
    return requests.map((request) => outcomes.get(request));
  }

  // src/calls/batch.ts
  function prepareMember(member, index, defaults) {
    try {
      if (typeof member === "string") return { ...prepareRequest(member, defaults, {}), index };
      if (!isDictionary(member) || typeof member.url !== "string") {
        throw new TypeError(`A request is a URL or { url, ...options }; got ${describeValue(member)} without a URL.`);
      }
      if (member.concurrency !== void 0) throw new TypeError('The option "concurrency" belongs to the whole batch.');
      return { ...prepareRequest(member.url, defaults, checkOptions(member)), index };
    } catch (error) {
      throw new TypeError(`requests[${index}]: ${error.message}`);
    }
  }
  function reportFailures(outcomes) {
    const failed = outcomes.flatMap((outcome) => (outcome == null ? void 0 : outcome.failure) ? failedAs(outcome, outcome.failure) : []);
    failed.sort((a, b) => Math.sign(b.attempts) - Math.sign(a.attempts));
    const told = /* @__PURE__ */ new Set();
    for (const one of failed) {
      const { options, secrets } = one.request;
      if (!options.onGiveUp || told.has(options.onGiveUp)) continue;
      told.add(options.onGiveUp);
      try {
        options.onGiveUp(errorOf(one));
      } catch (error) {
        warn(`fetchAllWithRetry: onGiveUp threw ${secrets.scrub(String(error))}`);
      }
    }
    const unheard = failed.filter(({ request }) => !request.options.onGiveUp);
    const [first] = unheard;
    if (!first) return;
    warn(
      `fetchAllWithRetry: ${unheard.length} of ${outcomes.length} requests failed. requests[${first.request.index}]: ${summarize(first)}`
    );
  }
  function fetchMany(defaults, requests, options) {
    var _a;
    if (!Array.isArray(requests)) {
      throw new TypeError(
        `The requests must be an array of URLs or { url, ...options }; got ${describeValue(requests)}.`
      );
    }
    const layers = [{ storedKeys: new StoredKeys() }, ...defaults, checkOptions(options)];
    const prepared = Array.from(requests, (member, index) => prepareMember(member, index, layers));
    const loop = new RequestLoop({ concurrency: (_a = prepared[0]) == null ? void 0 : _a.options.concurrency });
    const outcomes = /* @__PURE__ */ new Map();
    let thrown;
    loop.add(prepared);
    try {
      drain(loop, (outcome) => outcomes.set(outcome.request, outcome));
    } catch (error) {
      thrown = error;
      warn(
        `fetchAllWithRetry: a function of yours threw. The results of ${prepared.length - outcomes.size} unfinished requests hold its error.`
      );
    }
    const inOrder = prepared.map((request) => outcomes.get(request));
    reportFailures(inOrder);
    return inOrder.map((outcome) => {
      if (outcome == null ? void 0 : outcome.ok) return { ok: true, response: responseOf(outcome) };
      return { ok: false, error: outcome ? errorOf(outcome) : thrown };
    });
  }

  // src/calls/single.ts
  function mutedResponse(failed) {
    const { failure, lastAnswered, maybeApplied } = failed;
    const { reply, kind } = failure.reply || maybeApplied ? failure : lastAnswered != null ? lastAnswered : failure;
    return reply && kind !== "invalid-response" ? responseOf({ ...failed, reply, source: "network" }) : void 0;
  }
  function fetchOne(defaults, url, options, maxAttempts) {
    var _a, _b;
    const own = { ...checkOptions(options), ...checkOptions({ maxAttempts }) };
    const request = prepareLoneRequest(url, [{ storedKeys: new StoredKeys() }, ...defaults], own);
    const outcome = runRequests([request], { isSingleCall: true })[0];
    const error = outcome.failure && errorOf(failedAs(outcome, outcome.failure));
    if (error) (_b = (_a = request.options).onGiveUp) == null ? void 0 : _b.call(_a, error);
    if (outcome.ok) return responseOf(outcome);
    const response = request.options.muteHttpExceptions && mutedResponse(outcome);
    if (response) return response;
    throw error;
  }

  // src/core.ts
  function fetchWithRetry(url, options, maxAttempts) {
    return fetchOne([], url, options, maxAttempts);
  }
  function fetchAllWithRetry(requests, options) {
    return fetchMany([], requests, options);
  }
  return __toCommonJS(stdin_exports);
})();
return (FetchWithRetryCore_.functions = bundle);
}
FetchWithRetryCore_();

/*! gas-fetch-with-retry 3.0.0

MIT License

Copyright (c) 2026 The gas-fetch-with-retry authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
