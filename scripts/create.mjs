// `npm run create -- [title]` makes a spreadsheet with a bound script, and links this checkout to it.
import { readJson, writeJson } from './clasp/json-file.mjs';
import { LINK_FILE } from './clasp/paths.mjs';
import { createBoundScript, editorUrl } from './clasp/remote-script.mjs';
import { parseCommandLine, runCommand, UserError } from './cli/command.mjs';

await runCommand(() => {
  const { positionals } = parseCommandLine('npm run create -- [title]', { allowPositionals: true });
  const title = positionals.join(' ').trim() || 'fetchWithRetry';
  const link = readJson(LINK_FILE);
  if (link.scriptId) {
    throw new UserError(
      `A script is already linked: ${editorUrl(link.scriptId)}\n` +
        'Run "npm run push" to update it. To make another, first remove scriptId and parentId from .clasp.json.',
    );
  }

  const { scriptId, parentId } = createBoundScript(title);
  console.log(`Created "${title}".`);
  console.log(`  Spreadsheet  https://docs.google.com/spreadsheets/d/${parentId}/edit`);
  console.log(`  Script       ${editorUrl(scriptId)}`);
  writeJson(LINK_FILE, { ...link, scriptId, parentId });
  console.log('Next, run "npm run push".');
});
