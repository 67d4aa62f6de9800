import { rmSync } from 'node:fs';
import { commonJs, compile } from './compile.mjs';

/** CommonJS, which plain Jest loads without a transform. */
export function build() {
  rmSync('dist/testing', { recursive: true, force: true });
  compile('src/testing/tsconfig.json', { outDir: 'dist/testing', ...commonJs });
}
