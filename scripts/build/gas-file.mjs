import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import ts from 'typescript';

const ENTRY = 'src/index.ts';
const PRIVATE_NAME = 'FetchWithRetry_';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/**
 * Apps Script sees only top-level function declarations, and esbuild drops their JSDoc. So the bundle goes under one
 * private name, and each function of the entry file gets a documented one-line twin.
 */
function publicFunctions() {
  const source = ts.createSourceFile(ENTRY, readFileSync(ENTRY, 'utf8'), ts.ScriptTarget.Latest, true);
  return source.statements.filter(ts.isFunctionDeclaration).map((declaration) => {
    const name = declaration.name.text;
    const parameters = declaration.parameters.map((parameter) => parameter.name.getText()).join(', ');
    const [documentation] = declaration.jsDoc;
    return `${documentation.getText()}\nfunction ${name}(${parameters}) { return ${PRIVATE_NAME}.${name}(${parameters}); }`;
  });
}

function licenceNotice(folder) {
  const { name, version } = readJson(`${folder}/package.json`);
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `/*\n${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, 'utf8').trim()}\n*/`;
}

export function build() {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [ENTRY],
    bundle: true,
    format: 'iife',
    globalName: PRIVATE_NAME,
    target: 'es2019',
    mainFields: ['module', 'main'],
    platform: 'neutral',
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs).map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  const bundledPackages = [...new Set(inputs.filter(Boolean))];
  const { name, version } = readJson('package.json');
  const sections = [
    `// ${name} ${version}. Generated from TypeScript: do not edit. The licences are at the end.`,
    // Strict mode at the top would also bind any code that a user pastes into this file.
    outputFiles[0].text.replace(/^"use strict";\n(.*\n)/, '$1  "use strict";\n').trim(),
    ...publicFunctions(),
    ...['.', ...bundledPackages].map(licenceNotice),
  ];
  mkdirSync('dist/gas', { recursive: true });
  writeFileSync('dist/gas/FetchWithRetry.js', `${sections.join('\n\n')}\n`);
  copyFileSync('appsscript.json', 'dist/gas/appsscript.json');
}
