import { type RangeTarget, SPREADSHEET_ID } from '../common/protocol.js';
import type { Bridge, Method } from './bridge.js';

const SHEET_QUERIES = [
  'getName',
  'getLastRow',
  'getLastColumn',
  'getMaxRows',
  'getMaxColumns',
  'isSheetHidden',
  'deleteRows',
  'deleteColumns',
];
const SHEET_COMMANDS = [
  'setName',
  'insertRowsAfter',
  'insertColumnsAfter',
  'appendRow',
  'hideSheet',
  'clear',
  'clearContents',
];
const RANGE_QUERIES = ['getValue', 'getValues', 'getFormula', 'getFormulas'];
const RANGE_COMMANDS = ['setValue', 'setValues', 'clearContent', 'setNumberFormat'];

export function createSpreadsheetApp(bridge: Bridge): object {
  const opener =
    (name: string): Method =>
    (...args) => {
      bridge.call(`SpreadsheetApp.${name}`, args);
      return createSpreadsheet(bridge);
    };
  return {
    getActive: opener('getActive'),
    getActiveSpreadsheet: opener('getActiveSpreadsheet'),
    openById: opener('openById'),
    getActiveSheet: () => createSheet(bridge, bridge.call('SpreadsheetApp.getActiveSheet')),
    flush: () => bridge.call('SpreadsheetApp.flush'),
  };
}

function createSpreadsheet(bridge: Bridge): object {
  const sheet = (id: number | null): object | null => (id === null ? null : createSheet(bridge, id));
  return {
    getId: () => SPREADSHEET_ID,
    getName: () => 'Simulated spreadsheet',
    getActiveSheet: () => sheet(bridge.call('Spreadsheet.getActiveSheet')),
    getSheetByName: (...args: unknown[]) => sheet(bridge.call('Spreadsheet.getSheetByName', args)),
    getSheets: () => bridge.realm.list(bridge.call<number[]>('Spreadsheet.getSheets'), sheet),
    insertSheet: (...args: unknown[]) => sheet(bridge.call('Spreadsheet.insertSheet', args)),
    deleteSheet: (doomed?: { getSheetId?(): number }) =>
      bridge.call('Spreadsheet.deleteSheet', [doomed?.getSheetId?.()]),
  };
}

function createSheet(bridge: Bridge, id: number): object {
  const range = (target: RangeTarget): object => bridge.remote('Range', target, RANGE_QUERIES, RANGE_COMMANDS);
  return Object.assign(bridge.remote('Sheet', id, SHEET_QUERIES, SHEET_COMMANDS), {
    getSheetId: () => id,
    getParent: () => createSpreadsheet(bridge),
    getRange: (...args: unknown[]) => range(bridge.call('Sheet.getRange', args, id)),
    getDataRange: () => range(bridge.call('Sheet.getDataRange', [], id)),
  });
}
