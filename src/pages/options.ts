import { parsePath } from '../data/path.js';
import { isDictionary } from '../data/values.js';
import * as is from '../request/rules.js';
import { checkOptions, FETCH_RULES } from '../request/validate.js';
import type { PageOptions } from '../types/pages.js';

const FORMS = "'link', 'none', { nextUrl }, { cursor, param }, { page }, { offset } or a function";

const path: is.Rule = (value, name) => {
  if (typeof value !== 'string') is.reject(name, 'a path such as data.items', value);
  parsePath(value);
};

const paging: is.Rule = (value, name) => {
  if (value === 'link' || value === 'none' || typeof value === 'function') return;
  if (!isDictionary(value) || !/^(nextUrl|cursor,param|page|offset)$/.test(Object.keys(value).sort().join())) {
    is.reject(name, FORMS, value);
  }
  for (const [key, setting] of Object.entries(value)) is.text(setting, `${name}.${key}`);
  for (const key of ['nextUrl', 'cursor']) if (key in value) path(value[key], `${name}.${key}`);
};

/** The options that describe a listing, wherever it is read from. */
export function listingRules(): is.Rules {
  return { ...FETCH_RULES, paging, items: path, maxPages: is.count };
}

export function checkPageOptions<Options extends PageOptions>(options: Options, rules: is.Rules): Options {
  const checked = checkOptions(options, rules);
  if (checked.paging === undefined) is.reject('paging', FORMS, undefined);
  return checked;
}
