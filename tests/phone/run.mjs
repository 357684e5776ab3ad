// Boots the test phone, runs a command with adb pointed at it, and stops everything.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { bootPhone, scripts } from '../e2e/support/phone.mjs';

const { values, positionals } = parseArgs({
  options: { profile: { type: 'string' }, script: { type: 'string' } },
  allowPositionals: true,
});
const script = scripts[values.script ?? 'demo'];
if (!script || positionals.length === 0) {
  const names = Object.keys(scripts).join('|');
  console.error(`usage: run.mjs [--profile NAME] [--script ${names}] -- COMMAND...`);
  process.exit(2);
}

let phone;
try {
  console.error('Starting the simulated test phone (the first time downloads it)...');
  phone = await bootPhone({ profile: values.profile, script });
  process.on('SIGINT', () => {}); // Ctrl-C is for the command, which needs the phone to finish
  const env = { ...process.env, ...phone.env };
  const [code] = await once(
    spawn(positionals[0], positionals.slice(1), { env, stdio: 'inherit' }),
    'exit',
  );
  process.exitCode = code ?? 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await phone?.stop();
}
