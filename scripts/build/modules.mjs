import { rmSync, writeFileSync } from 'node:fs';
import { commonJs, compile } from './compile.mjs';

/** One output file per source file, so that bundlers drop whole unused parts. Plain Jest loads the CommonJS copy. */
export function build() {
  for (const folder of ['dist/esm', 'dist/cjs']) rmSync(folder, { recursive: true, force: true });
  compile('tsconfig.json', { outDir: 'dist/esm' });
  writeFileSync('dist/esm/package.json', `${JSON.stringify({ type: 'module', sideEffects: false })}\n`);
  compile('tsconfig.json', { outDir: 'dist/cjs', ...commonJs });
}
