// The pages under docs/ that silkmeter prints.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, silkmeter } from './support/silkmeter.mjs';

for (const [format, page] of [
  ['markdown', 'docs/commands.md'],
  ['metrics', 'docs/metric-keys.md'],
]) {
  test(`${page} is current`, async () => {
    const { stdout } = await silkmeter(['manual', format]);
    const stale = `run: build/silkmeter manual ${format} > ${page}`;
    assert.ok(readFileSync(join(root, page), 'utf8') === stdout, stale);
  });
}
