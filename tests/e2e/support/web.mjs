// Pages on a loopback server, and real browsers to reach in each of silkmeter's ways.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { root, scratch, until } from './silkmeter.mjs';

export async function listen(server, scheme = 'http') {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { port, url: `${scheme}://127.0.0.1:${port}`, stop };
}

/**
 * Serves tests/e2e/pages, and `routes`: a path's HTML, or a function that answers it.
 * `told` gathers what pages post to /told, and `requests` all that was asked for.
 */
export async function serve(routes = {}) {
  const [told, requests] = [[], []];
  const server = http.createServer(async (request, response) => {
    const path = new URL(request.url, 'http://any').pathname;
    const file = join(root, 'tests/e2e/pages', path);
    requests.push({ path, headers: request.headers });
    response.setHeader('content-type', 'text/html');
    if (path === '/told') told.push(JSON.parse(await text(request)));
    if (typeof routes[path] === 'function') return routes[path](request, response);
    const page = routes[path] ?? (path.endsWith('.html') && existsSync(file) && readFileSync(file));
    response.statusCode = page || path === '/told' ? 200 : 404;
    response.end(page || 'nothing');
  });
  return { ...(await listen(server)), told, requests };
}

/** Starts a program that prints its port. Its files go to a scratch folder. */
async function startServing(program, args, pattern) {
  const child = spawn(program, args, {
    env: { ...process.env, TMPDIR: scratch() },
    detached: true,
  });
  const exited = once(child, 'exit');
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (more) => (said += more));
  const port = Number((await until(() => pattern.exec(said), `${program} to listen`))[1]);
  const stop = () => process.kill(-child.pid, 'SIGKILL') && exited;
  return { port, url: `http://127.0.0.1:${port}`, stop };
}

export const startChromedriver = () =>
  startServing('chromedriver', ['--port=0'], /successfully on port (\d+)/);

export async function startChromium() {
  const flags = [
    '--headless',
    '--remote-debugging-port=0',
    `--user-data-dir=${scratch()}`,
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ];
  const browser = await startServing('chromium', [...flags, 'about:blank'], /ws:\/\/[\d.]+:(\d+)/);
  const json = async (path, method) =>
    (await fetch(`${browser.url}/json/${path}`, { method })).text();
  const tabs = async () => JSON.parse(await json('list')).filter((tab) => tab.type === 'page');
  await until(async () => (await tabs()).length, 'the first tab');
  async function open(url) {
    const { id } = JSON.parse(await json(`new?${encodeURIComponent(url)}`, 'PUT'));
    await until(
      async () => (await tabs()).some((tab) => tab.id === id && tab.url === url && tab.title),
      'the tab',
    );
    return () => json(`close/${id}`);
  }
  return { ...browser, tabs, open };
}

/** A request handler that passes WebDriver calls on, as a grid does, and notes them in `calls`. */
export const relayTo = (port, calls) => (request, response) => {
  const path = request.url.replace(/^\/wd\/hub/, '');
  calls.push(`${request.method} ${path.replace(/(session)\/\w+/, '$1/ID')}`);
  const headers = { 'content-length': request.headers['content-length'] ?? 0 };
  const onward = http.request(
    { host: '127.0.0.1', port, path, method: request.method, headers },
    (answer) => answer.pipe(response.writeHead(answer.statusCode)),
  );
  request.pipe(onward.on('error', () => response.destroy()));
};

export function suiteFile(scenario) {
  const path = join(scratch(), 'suite.json');
  writeFileSync(path, JSON.stringify(scenario));
  return path;
}

/** For claims about timing, which a busy machine can spoil once but not time after time. */
export async function withRetries(attempt, tries = 4) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!--tries || error.code !== 'ERR_ASSERTION') throw error;
    }
  }
}
