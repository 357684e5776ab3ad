// The manual and the completions, read by the programs that users read them with.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch, silkmeter } from './support/silkmeter.mjs';

const folder = scratch();
writeFileSync(join(folder, 'first.silk'), '');

const needs = (name) => ({ skip: !!spawnSync(name, ['--version']).error && `no ${name}` });
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const commands = matches((await silkmeter(['--help'])).stdout, /^ {2}([a-z]+) /gm);

async function optionsOf(command) {
  const { stdout } = await silkmeter([command, '--help']);
  return matches(stdout, /^ {2}(?:-\w, | {4})(--[\w-]+)/gm);
}

async function save(format, name) {
  const { code, stdout, stderr } = await silkmeter(['manual', format]);
  assert.equal(code, 0, stderr);
  writeFileSync(join(folder, name), stdout);
}

function run(program, ...args) {
  const env = { ...process.env, HOME: scratch(), LC_ALL: 'C.UTF-8' };
  const result = spawnSync(program, args, { cwd: folder, env, encoding: 'utf8', timeout: 120_000 });
  assert.equal(result.stderr, '');
  return result.stdout;
}

// zsh completes only at a terminal; this one prints each candidate in place of offering it.
const zshAtTerminal = String.raw`
  zmodload zsh/zpty
  zpty inner zsh -fi
  zpty -w inner 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
  zpty -w inner 'compadd() {
    (( $@[(I)-[OAD]] )) && { builtin compadd "$@"; return }
    local -a hits; builtin compadd -O hits "$@"; print -rl -- "" HIT:$^hits; builtin compadd "$@" }'
  zpty -w inner 'finish() { print; print FINI""SHED; exit }; comppostfuncs=(finish)'
  zpty -wn inner "$1"$'\t'
  zpty -r inner output '*FINISHED*'
  print -r -- $output | tr -d '\r' | sed -n 's/^HIT://p'`;

// Each gives what the shell offers at the end of a line.
const shells = {
  bash: {
    file: 'silkmeter.bash',
    complete(line) {
      const script = `source silkmeter.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _silkmeter silkmeter "\${@: -1}" "\${@: -2:1}"; echo "\${COMPREPLY[@]}"`;
      return run('bash', '-c', script, 'bash', ...line.split(' '));
    },
  },
  zsh: {
    file: '_silkmeter',
    offersFiles: true,
    complete: (line) => run('zsh', '-fc', zshAtTerminal, 'zsh', line),
  },
  fish: {
    file: 'silkmeter.fish',
    offersFiles: true,
    complete: (line) =>
      run('fish', '-Nc', `source silkmeter.fish; complete -C '${line}' | cut -f1`),
  },
  powershell: {
    file: 'silkmeter.ps1',
    program: 'pwsh',
    complete(line) {
      const offer = `(TabExpansion2 '${line}' ${line.length}).CompletionMatches.CompletionText`;
      return run('pwsh', '-NoProfile', '-Command', `. ./silkmeter.ps1; ${offer}`);
    },
  },
};

for (const [name, shell] of Object.entries(shells)) {
  test(
    `${name} completes commands, options and choices`,
    needs(shell.program ?? name),
    async () => {
      await save(name, shell.file);
      const offers = (line) => [...new Set(shell.complete(line).match(/\S+/g))].sort();
      const words = offers('silkmeter ').filter((word) => !word.startsWith('-'));
      assert.deepEqual(words, [...commands].sort());
      assert.deepEqual(offers('silkmeter rec'), ['record']);
      assert.deepEqual(offers('silkmeter web --device '), ['desktop', 'phone', 'tablet']);
      for (const command of ['record', 'web', 'video', 'compare']) {
        const expected = [...(await optionsOf(command)), '--help'].sort();
        assert.deepEqual(offers(`silkmeter ${command} --`), expected);
      }
      if (shell.offersFiles) {
        assert.deepEqual(offers('silkmeter report fi'), ['first.silk']);
        assert.deepEqual(offers('silkmeter record -o fi'), ['first.silk']);
      }
    },
  );
}

test('the man page is set without a warning and has every option', needs('groff'), async () => {
  await save('man', 'silkmeter.1');
  const page = run('groff', '-man', '-ww', '-Tutf8', '-P-cbou', 'silkmeter.1');
  for (const command of commands) {
    assert.match(page, new RegExp(`^ {3}${command}\\b`, 'm'));
    for (const option of await optionsOf(command)) assert.ok(page.includes(option), option);
  }
});

test('an unknown format is refused with the known ones', async () => {
  const { code, stderr } = await silkmeter(['manual', 'tcsh']);
  assert.equal(code, 2);
  assert.match(stderr, /'tcsh'.*bash, zsh, fish/);
});
