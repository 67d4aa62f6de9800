import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, normalize, relative, sep } from 'node:path';
import { UserError } from '../cli/command.mjs';
import { WORK_FOLDER } from './paths.mjs';
import { runClasp } from './run-clasp.mjs';

const PULLED = 'editor';
const STAGED = 'staged';

const removeFolder = (name) => rmSync(join(WORK_FOLDER, name), { recursive: true, force: true });

export const editorUrl = (scriptId) => `https://script.google.com/d/${scriptId}/edit`;

export function createBoundScript(title) {
  // Without --rootDir, clasp would pull the new script's manifest into the folder it runs in.
  const { scriptId, parentId } = runClasp(
    ['create-script', '--type=sheets', `--title=${title}`, '--rootDir', PULLED],
    {},
  );
  return { scriptId, parentId };
}

/** The script's sources in load order, by the names that the editor shows. A copy stays on disk. */
export function pullFiles(scriptId) {
  removeFolder(PULLED);
  const { pulledFiles } = runClasp(['pull'], { scriptId, rootDir: PULLED, scriptExtensions: ['gs'] });
  return new Map(
    pulledFiles.map((file) => {
      const path = join(WORK_FOLDER, file);
      // clasp lists an empty file but does not write it.
      return [relative(PULLED, file).replaceAll(sep, '/'), existsSync(path) ? readFileSync(path, 'utf8') : ''];
    }),
  );
}

function stage(files) {
  removeFolder(STAGED);
  for (const [name, source] of files) {
    const path = join(WORK_FOLDER, STAGED, name);
    if (existsSync(path)) throw new UserError(`${name} differs from another file only in letter case. Rename one.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, source);
  }
}

/** Replaces the whole script with `files`, in their order. */
export function pushFiles(scriptId, files) {
  stage(files);
  const filePushOrder = [...files.keys()].map((name) => join(STAGED, name));
  // clasp skips a push that only deletes or reorders, as "up to date". It looks for each script under the first
  // extension, so files staged under the second always count as changed. Without --force it skips a new manifest.
  const settings = { scriptId, rootDir: STAGED, scriptExtensions: ['js', 'gs'], filePushOrder };
  const pushed = runClasp(['push', '--force'], settings).map((path) => normalize(path));
  const missing = filePushOrder.filter((path) => !pushed.includes(path)).map((path) => relative(STAGED, path));
  if (missing.length > 0) throw new UserError(`clasp reported no error, but did not push ${missing.join(', ')}.`);
}
