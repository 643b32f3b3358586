import puppeteer from 'puppeteer-core';
import { findProgram } from './find.js';

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Each test has a window of its own, and these would double the work of opening one.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess',
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Starts `chromium` or `firefox`, headless. Further options go to Puppeteer. */
export function launch(name = 'chromium', { args = [], ...options } = {}) {
  return puppeteer.launch({
    browser: name === 'firefox' ? 'firefox' : 'chrome',
    executablePath: findProgram(name),
    args: name === 'firefox' ? args : [...CHROMIUM_FLAGS, ...args],
    defaultViewport: { width: 1280, height: 800 },
    timeout: 120_000,
    ...options,
  });
}

function reportViolations() {
  addEventListener('securitypolicyviolation', (event) => {
    console.error(`Policy violation: ${event.violatedDirective} ${event.blockedURI}`);
  });
}

/**
 * Opens an address with storage of its own. `errors` fills with uncaught exceptions, console errors
 * (in Chromium, failed requests too) and violations of the content security policy.
 * `prepare(page)` runs before the page loads.
 */
export async function openPage(browser, url, { viewport, prepare } = {}) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const errors = [];
  const report = (text) => {
    // The browser asks for an icon of its own accord.
    if (!text.includes('/favicon.ico')) errors.push(text);
  };
  page.on('pageerror', (error) => report(String(error?.message ?? error)));
  page.on('console', (message) => {
    if (message.type() === 'error') report(`${message.text()} ${message.location().url ?? ''}`);
  });
  await page.evaluateOnNewDocument(reportViolations);
  if (viewport) await page.setViewport(viewport);
  await prepare?.(page);
  await page.goto(url);
  return { page, errors, close: () => context.close() };
}
