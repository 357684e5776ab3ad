// Usage: embed.mjs NAME INPUT OUTPUT
// Writes C that defines `const char NAME[]`, ending in an extra NUL, and `const size_t NAME_size`.
import { readFileSync, writeFileSync } from 'node:fs';

const [name, input, output] = process.argv.slice(2);
const bytes = readFileSync(input);
const lines = ['""'];
for (let at = 0; at < bytes.length; at += 64) {
  const escaped = Array.from(bytes.subarray(at, at + 64), (byte) => `\\${byte.toString(8)}`);
  lines.push(`"${escaped.join('')}"`);
}
writeFileSync(
  output,
  `#include <stddef.h>
const size_t ${name}_size = ${bytes.length};
const char ${name}[] = ${lines.join('\n')};
`,
);
