// Checks that includes run one way, as the table of folders in DEVELOPERS.md says.
import { readdirSync, readFileSync } from 'node:fs';

const table = readFileSync('DEVELOPERS.md', 'utf8').matchAll(/^\| `src\/(\w+)` \|.*\| (.*) \|$/gm);
for (const [, folder, allowed] of table) {
  const files = readdirSync(`src/${folder}`, { recursive: true }).filter((name) =>
    /\.[ch]$/.test(name),
  );
  for (const file of files) {
    const text = readFileSync(`src/${folder}/${file}`, 'utf8');
    for (const [, used] of text.matchAll(/^#include "(\w+)\//gm)) {
      if (allowed === 'all' || [folder, 'base', ...allowed.split(', ')].includes(used)) continue;
      console.error(`src/${folder}/${file} may not use src/${used}`);
      process.exitCode = 1;
    }
  }
}
