// Usage: run.mjs [NAME...]
// Each bench/NAME.bench.mjs exports a default async function that measures silkmeter and its
// baseline on the same work, and passes each result to row().
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const names = process.argv.slice(2);
console.log(`${cpus().length} cores, ${cpus()[0].model}\n`);
console.log('| Work | silkmeter | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|');
for (const file of readdirSync(new URL('.', import.meta.url))) {
  const chosen = !names.length || names.some((name) => file.startsWith(name));
  if (chosen && file.endsWith('.bench.mjs')) await (await import(`./${file}`)).default();
}
