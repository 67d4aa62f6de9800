import { format } from 'node:util';
import { LOG_CALL } from '../common/protocol.js';
import type { Random } from '../common/random.js';
import type { Bridge, Method } from './bridge.js';
import { createScriptApp } from './script-app.js';
import { createSpreadsheetApp } from './spreadsheet-app.js';
import { createCacheService, createLockService, createPropertiesService } from './stores.js';
import { createUrlFetchApp } from './url-fetch-app.js';
import { createUtilities } from './utilities.js';

/** The globals that Apps Script adds to plain JavaScript. */
export function createServices(bridge: Bridge, random: Random): Record<string, unknown> {
  const logAt =
    (level: string): Method =>
    (...args) =>
      bridge.call(LOG_CALL, [level, format(...args)]);
  const Logger = {
    log(...args: unknown[]): object {
      logAt('log')(...args);
      return Logger;
    },
  };
  return {
    console: { log: logAt('log'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
    Logger,
    CacheService: createCacheService(bridge),
    LockService: createLockService(bridge),
    MailApp: bridge.remote('MailApp', undefined, ['sendEmail']),
    PropertiesService: createPropertiesService(bridge),
    ScriptApp: createScriptApp(bridge),
    Session: {
      getEffectiveUser() {
        const email = bridge.call<string>('Session.getEffectiveUser');
        return { getEmail: () => email };
      },
    },
    SpreadsheetApp: createSpreadsheetApp(bridge),
    UrlFetchApp: createUrlFetchApp(bridge),
    Utilities: createUtilities(bridge, random),
  };
}
