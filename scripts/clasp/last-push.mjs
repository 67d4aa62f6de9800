// What this checkout last sent. Only that can tell a change made in the editor from a change made here.
import { existsSync } from 'node:fs';
import { readJson, writeJson } from './json-file.mjs';
import { LAST_PUSH_FILE } from './paths.mjs';

export function readLastPush(scriptId) {
  const saved = existsSync(LAST_PUSH_FILE) ? readJson(LAST_PUSH_FILE) : undefined;
  if (saved?.scriptId !== scriptId) return { sources: new Map(), settings: undefined };
  return { sources: new Map(saved.sources), settings: saved.settings };
}

export function saveLastPush(scriptId, { sources, settings }) {
  writeJson(LAST_PUSH_FILE, { scriptId, sources: [...sources], settings });
}
