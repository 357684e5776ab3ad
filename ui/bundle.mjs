// Usage: bundle.mjs SCRIPT STYLE DEPFILE
// Joins uPlot and this folder into the one script and one style sheet that a report inlines.
// A module may `import { names } from './file.js'`, and `export` functions, classes and constants.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const [scriptPath, stylePath, depfilePath] = process.argv.slice(2);
const sheets = ['theme', 'base', 'summary', 'tables', 'timeline', 'statistics', 'print'];

const inputs = [];
function read(path) {
  inputs.push(path);
  return readFileSync(path, 'utf8');
}
const own = (name) => read(fileURLToPath(new URL(name, import.meta.url)));
const uplot = (name) => read(createRequire(import.meta.url).resolve(`uplot/${name}`));
const wholeLineComments = /^\s*\/\*(?:(?!\*\/)[^])*\*\/$/gm;
const compact = (text) => text.replace(wholeLineComments, '').replace(/^\s+/gm, '');

const modules = new Map();
function addModule(name) {
  if (modules.has(name)) return;
  const exported = [];
  const body = compact(own(name))
    .replace(/^import (\{[^}]*\}) from '(.+)';/gm, (_, names, imported) => {
      addModule(imported);
      return `const ${names} = modules['${imported}'];`;
    })
    .replace(/^export ((?:async )?\w+ (\w+))/gm, (_, declaration, declared) => {
      exported.push(declared);
      return declaration;
    });
  modules.set(name, `modules['${name}'] = (() => {\n${body}return { ${exported} };\n})();\n`);
}

addModule('./main.js');
writeFileSync(
  scriptPath,
  `/* uPlot\n${uplot('LICENSE')}*/\n${uplot('dist/uPlot.iife.min.js')}\n` +
    `(() => {\n'use strict';\nconst modules = {};\n${[...modules.values()].join('')}})();\n`,
);
writeFileSync(
  stylePath,
  [uplot('dist/uPlot.min.css'), ...sheets.map((name) => compact(own(`style/${name}.css`)))].join(
    '\n',
  ),
);
const escaped = (path) => path.replaceAll(' ', '\\ ');
writeFileSync(depfilePath, `${escaped(scriptPath)}: ${inputs.map(escaped).join(' ')}\n`);
