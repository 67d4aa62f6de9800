import { rmSync, writeFileSync } from 'node:fs';
import { commonJs, compile } from './compile.mjs';
import { LIBRARY_ENTRIES, publicFunctions } from './public-functions.mjs';

/** Those of ApiMenu.js that a script may call. Its `onOpen` would clash with the script's own. */
const MENU_FUNCTIONS = ['addApiMenu', 'runApiJobs'];

/** Types for a script that has the pasted file, and so imports nothing. */
function globalTypes() {
  const declarations = publicFunctions(LIBRARY_ENTRIES).map(
    ({ name }) => `declare const ${name}: typeof import('./cjs/index.js').${name};`,
  );
  const ofMenu = MENU_FUNCTIONS.map((name) => `declare function ${name}(): void;`);
  return `/// <reference types="google-apps-script" />\n${[...declarations, ...ofMenu].join('\n')}\n`;
}

/** One output file per source file, so that bundlers drop whole unused parts. Plain Jest loads the CommonJS copy. */
export function build() {
  for (const folder of ['dist/esm', 'dist/cjs']) rmSync(folder, { recursive: true, force: true });
  compile('tsconfig.json', { outDir: 'dist/esm' });
  writeFileSync('dist/esm/package.json', `${JSON.stringify({ type: 'module', sideEffects: false })}\n`);
  compile('tsconfig.json', { outDir: 'dist/cjs', ...commonJs });
  writeFileSync('dist/globals.d.ts', globalTypes());
}
