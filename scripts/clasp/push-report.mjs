import { MANIFEST } from './merge-manifest.cjs';

const FETCH_SCOPE = 'https://www.googleapis.com/auth/script.external_request';

const asArgument = (name) => (/^[\w./-]+$/.test(name) ? name : JSON.stringify(name));
const line = (action, text) => `  ${action.padEnd(10)}${text}`;
const isConflict = ({ action }) => action === 'conflict';

/** What stands in the way of the push and how to get past it, or nothing. */
export function describeConflicts(files, settings) {
  const fileNames = files.filter(isConflict).map(({ name }) => name);
  const settingNames = settings.filter(isConflict).map(({ name }) => name);
  const toOverwrite = settingNames.length > 0 ? [...fileNames, MANIFEST] : fileNames;
  if (toOverwrite.length === 0) return undefined;
  return [
    'Nothing was pushed. These would lose changes that were made in the editor, or pushed from another checkout:',
    ...fileNames.map((name) => `  ${name}`),
    ...settingNames.map((name) => `  ${MANIFEST}: ${name}`),
    "The editor's versions are in .push/editor/. Copy what you want to keep into gas/, then run:",
    `  npm run push -- ${toOverwrite.map((name) => `--overwrite ${asArgument(name)}`).join(' ')}`,
  ].join('\n');
}

function describeFile({ name, action }) {
  const howToDelete = ` (only in the editor; to delete it: npm run push -- --delete ${asArgument(name)})`;
  return line(action, action === 'kept' ? name + howToDelete : name);
}

function describeSetting({ name, action, value }) {
  const outcome = action === 'kept' ? 'as set in the editor' : `is now ${JSON.stringify(value) ?? 'unset'}`;
  return line(action, `${MANIFEST}: ${name} ${outcome}`);
}

export function describeChanges(files, settings) {
  const notableSettings = settings.filter(({ action }) => action !== 'unchanged');
  return [...files.map(describeFile), ...notableSettings.map(describeSetting)].join('\n');
}

/** A manifest that lists scopes turns off their detection. */
export function describeMissingScope({ oauthScopes }) {
  if (!oauthScopes?.length || oauthScopes.includes(FETCH_SCOPE)) return undefined;
  return `Warning: every fetch will be refused until oauthScopes in ${MANIFEST} includes ${FETCH_SCOPE}`;
}
