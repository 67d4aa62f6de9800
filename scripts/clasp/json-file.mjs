import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { UserError } from '../cli/command.mjs';
import { ROOT } from './paths.mjs';

export function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new UserError(`Cannot read ${relative(ROOT, path)}: ${error.message}`);
  }
}

export function writeJson(path, value) {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}
