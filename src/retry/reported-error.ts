import { type Dictionary, isDictionary, isMissing } from '../data/values.js';
import {
  errorSignOf,
  explains,
  holdsNothing,
  isBookkeeping,
  isEmpty,
  isMessage,
  lettersIn,
  type Sign,
  saysAllIsWell,
} from './error-signs.js';

const DEEPEST_WRAPPER = 3;
/** An object whose status is that of the whole answer. */
const ENVELOPE_NAME = /^(status|meta|(response)?header|response|message)$/;
const RECORDS_NAME = /^(data|results?|items|records|rows|value|list)$/;
const IDENTIFIER_NAME = /^(id|uuid|guid|name|title)$/;
/** The result of a test, such as `valid`, for which `false` is data too. */
const VERDICT_NAME = /(valid|verified|exists|allowed|available|deliverable|passed|matched|approved|flagged)$/;
const RATE_LIMIT =
  /rate.?limit|too many (api )?(requests|calls|visits)|throttl|over_query_limit|(calls|requests) per (second|minute|hour|day)|call frequency|"\w*(status|code?)":"?429\b/i;

const isBlankHolder = (value: unknown): boolean => typeof value === 'object' && holdsNothing(value);

interface ErrorReport {
  /** The fields that report the error, with those that explain it. */
  fields: Dictionary;
  /** There is no data beside them. */
  isAlone: boolean;
}

/** The signs that count in an object. */
function signsFor(fields: { name: string; value: unknown }[], isEnvelope: boolean): Sign[] {
  const isRecord =
    fields.some(({ name, value }) => IDENTIFIER_NAME.test(name) && !isMissing(value)) &&
    !fields.some(({ name, value }) => name === 'jsonrpc' || (RECORDS_NAME.test(name) && typeof value === 'object'));
  if (!isEnvelope) return isRecord ? [] : ['error'];
  const isWell = fields.some(({ name, value }) => saysAllIsWell(name, value));
  return isRecord || isWell ? ['error'] : ['error', 'status', 'hint'];
}

function reportIn(object: unknown, isEnvelope: boolean, depth: number): ErrorReport | undefined {
  if (!isDictionary(object)) return undefined;
  const named = Object.entries(object).map(([key, value]) => ({ key, name: lettersIn(key), value }));
  const counted = signsFor(named, isEnvelope);
  const hasMessage = named.some(({ name, value }) => isMessage(name, value));
  const hasListPlace = named.some(({ name, value }) => RECORDS_NAME.test(name) && isBlankHolder(value));
  const fields = named.map(({ key, name, value }) => {
    const found = errorSignOf(name, value, hasMessage);
    // A hint needs a message or an empty list to go with it: a job that is "pending" has no result yet, and no error.
    const sign = found && counted.includes(found) && (found !== 'hint' || hasMessage || hasListPlace) && found;
    const speaksForAll = isEnvelope && (ENVELOPE_NAME.test(name) || (name === 'body' && 'headers' in object));
    const isWrapper = isDictionary(value) && (named.length === 1 || Object.values(value).some(isBlankHolder));
    const inner = !sign && depth > 0 && (speaksForAll || isWrapper) && reportIn(value, speaksForAll, depth - 1);
    return { key, name, value, sign, inner, isTold: Boolean(sign || inner || explains(name, value)) };
  });
  if (!fields.some(({ sign, inner }) => sign || inner)) return undefined;
  const isSure = (hasListPlace && hasMessage) || fields.some(({ sign, inner }) => inner || (sign && sign !== 'hint'));
  const isNoData = ({ name, value, inner, isTold }: (typeof fields)[number]): boolean =>
    inner
      ? inner.isAlone || name === 'status'
      : isTold ||
        (holdsNothing(value) && !(value === false && VERDICT_NAME.test(name))) ||
        isBookkeeping(name) ||
        (name === 'id' && 'jsonrpc' in object);
  const told = fields.filter(({ isTold }) => isTold);
  return {
    fields: Object.fromEntries(told.map(({ key, value, inner }) => [key, inner ? inner.fields : value])),
    isAlone: isSure && fields.every(isNoData),
  };
}

function reportOf(body: unknown): ErrorReport | undefined {
  const isListOfOne = Array.isArray(body) && body.length === 1;
  const object: unknown = isListOfOne ? body[0] : body;
  if (!isDictionary(object)) return undefined;
  // The World Bank and Philips Hue wrap an error in a list. Alpha Vantage's is a lone note.
  const [key = '', ...others] = Object.keys(object);
  const isNotice = isListOfOne
    ? /^(error|message)$/.test(key) && typeof object[key] === 'object' && !isEmpty(object[key])
    : /^(Note|Information)$/.test(key) && /\bAPI\b|premium/.test(String(object[key]));
  if (isNotice && others.length === 0) return { fields: object, isAlone: true };
  return isListOfOne ? undefined : reportIn(object, true, DEEPEST_WRAPPER);
}

/** The fields that report an error, with those that explain it, or `undefined` if the body reports none. */
export function reportedError(body: unknown): Dictionary | undefined {
  return reportOf(body)?.fields;
}

/** Whether the body reports an error and has no data beside it. */
export function holdsOnlyError(body: unknown): boolean {
  return reportOf(body)?.isAlone === true;
}

/** GraphQL puts null for each field that failed, so data that comes with errors cannot be trusted. */
export function isGraphQlError(body: unknown): boolean {
  return isDictionary(body) && isDictionary(body.data) && Array.isArray(body.errors) && body.errors.length > 0;
}

export const speaksOfRateLimit = (error: Dictionary): boolean => RATE_LIMIT.test(JSON.stringify(error));
