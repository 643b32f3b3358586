// WebKitGTK speaks W3C WebDriver, which Puppeteer does not. This gives it the few calls of a
// Puppeteer page that the tests of all three engines use.
import { spawn } from 'node:child_process';
import { setTimeout as wait } from 'node:timers/promises';
import { findProgram } from './find.js';
import { serve } from './server.js';

/** Runs in the page. A report of the policy is kept from before this starts. */
function gatherErrors() {
  window.gathered = [];
  addEventListener('error', ({ message }) => gathered.push(message));
  addEventListener('unhandledrejection', ({ reason }) => gathered.push(String(reason)));
  console.error = (...parts) => gathered.push(parts.join(' '));
  const violated = (reports) =>
    gathered.push(...reports.map(({ body }) => `Policy violation: ${JSON.stringify(body)}`));
  new ReportingObserver(violated, { types: ['csp-violation'], buffered: true }).observe();
}

function pageOf(send, errors, scripts) {
  const page = {
    async evaluate(job, ...args) {
      const call = typeof job === 'function' ? `(${job})(...arguments)` : job;
      const script = `return (async () => ${call})().then(
        (value) => ({ json: JSON.stringify(value) }),
        (error) => ({ thrown: String(error) }),
      ).then((outcome) => ({ ...outcome, gathered: window.gathered.splice(0) }))`;
      const { json, thrown, gathered } = await send('execute/sync', { script, args });
      errors.push(...gathered);
      if (thrown) throw new Error(thrown);
      return json ? JSON.parse(json) : undefined;
    },
    /** WebDriver can run these only once the page has loaded. */
    evaluateOnNewDocument: async (job) => void scripts.push(job),
    async waitForFunction(condition, _options, ...args) {
      while (!(await page.evaluate(condition, ...args))) await wait(20);
    },
    screenshot: async () => Buffer.from(await send('screenshot', undefined, 'GET'), 'base64'),
  };
  return page;
}

/** It has one window, so one page at a time. */
export async function launchWebKit() {
  const spare = await serve({ root: null });
  spare.close();
  const address = [`--port=${new URL(spare.origin).port}`, '--host=127.0.0.1'];
  const display = ['--auto-servernum', '--server-args=-screen 0 1400x1200x24'];
  // In this locale `navigator.language` is "C", which `Intl` refuses.
  const env = { ...process.env, LC_ALL: 'C.UTF-8', WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  const driver = spawn(findProgram('xvfb'), [...display, findProgram('webkit'), ...address], {
    env,
    detached: true,
    stdio: 'ignore',
  });
  const request = async (path, body, method = 'POST') => {
    const response = await fetch(`${spare.origin}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, at ${path}: ${value.error}. ${value.message}`);
    return value;
  };
  while (!(await request('status', undefined, 'GET').catch(() => false))) {
    if (driver.exitCode !== null) throw new Error(`WebKit’s driver ended with ${driver.exitCode}.`);
    await wait(50);
  }
  const capabilities = { alwaysMatch: { timeouts: { script: 90_000 } } };
  const { sessionId } = await request('session', { capabilities });
  const send = (path, ...rest) => request(`session/${sessionId}/${path}`, ...rest);
  await send('window/rect', { width: 1340, height: 1100 });

  return {
    async open(url, { prepare } = {}) {
      const [errors, scripts] = [[], [gatherErrors]];
      const page = pageOf(send, errors, scripts);
      await prepare?.(page);
      await send('url', { url });
      await page.evaluate(`void [${scripts.map((job) => `(${job})()`)}]`);
      return { page, errors, close: () => send('url', { url: 'about:blank' }) };
    },
    async close() {
      await request(`session/${sessionId}`, undefined, 'DELETE').finally(() => {
        process.kill(-driver.pid);
      });
    },
  };
}
