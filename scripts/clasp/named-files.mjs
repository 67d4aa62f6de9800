// Checks the file names given to --overwrite and --delete, so that a typing mistake does not pass as done.
import { UserError } from '../cli/command.mjs';
import { editorName } from './local-files.mjs';
import { MANIFEST } from './merge-manifest.cjs';

export function namesToOverwrite(typedNames, local) {
  const names = typedNames.map(editorName);
  const unknown = names.find((name) => name !== MANIFEST && !local.has(name));
  if (unknown !== undefined) {
    throw new UserError(
      `Cannot overwrite ${unknown}: the files to push are ${[...local.keys(), MANIFEST].join(', ')}.`,
    );
  }
  return names;
}

export function namesToDelete(typedNames, local, remote) {
  const names = typedNames.map(editorName);
  const deletable = [...remote.keys()].filter((name) => !local.has(name));
  const refused = names.find((name) => !deletable.includes(name));
  if (refused !== undefined) {
    throw new UserError(
      `Cannot delete ${refused}. The files that exist only in the editor are: ${deletable.join(', ') || 'none'}.`,
    );
  }
  return names;
}
