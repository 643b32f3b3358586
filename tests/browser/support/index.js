import { afterAll, afterEach, beforeAll } from 'vitest';
import { launch, openPage } from './browser.js';
import { serve } from './server.js';
import { launchWebKit } from './webkit.js';

export const ENGINES = ['chromium', 'firefox', 'webkit'];

/**
 * Gives a test file, or a `describe` block, one browser. What a test opens or serves through the
 * result is closed when that test ends.
 */
export function useBrowser(name = 'chromium', launchOptions = {}) {
  let browser;
  const opened = [];
  const keep = (resource) => {
    opened.push(resource);
    return resource;
  };
  beforeAll(async () => {
    browser = await (name === 'webkit' ? launchWebKit() : launch(name, launchOptions));
  });
  afterEach(async () => {
    for (const resource of opened.splice(0).reverse()) await resource.close();
  });
  afterAll(() => browser?.close());

  const session = {
    serve: async (options) => keep(await serve(options)),
    open: async (url, options) =>
      keep(await (browser.open?.(url, options) ?? openPage(browser, url, options))),
    /** Serves dist/ and opens one of its pages, such as `index.html#...`. Takes both kinds of option. */
    async visit(path, options) {
      const server = await session.serve(options);
      return { server, ...(await session.open(server.url + path, options)) };
    },
    /** Opens an article that has this body and loads the element. */
    article(body, { lang = 'en', pages, ...options } = {}) {
      const html = `<!doctype html><html lang="${lang}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Article</title>
<script type="module" src="orbitlab.js"></script><body>${body}</body></html>`;
      return session.visit('article.html', {
        ...options,
        pages: { ...pages, 'article.html': html },
      });
    },
  };
  return session;
}
