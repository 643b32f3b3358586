import { chooseLanguage } from '../ui/words';

/** How near the viewport a figure must come to start loading. */
const NEAR = '400px';

const DARK_SCHEME = '(prefers-color-scheme: dark)';
const REDUCED_MOTION = '(prefers-reduced-motion: reduce)';

export function wantsStillness(): boolean {
  return matchMedia(REDUCED_MOTION).matches;
}

/** By the nearest `lang`, looking out through shadow roots. */
export function languageAround(host: Element): string {
  for (let node: Element | undefined = host; node; node = (node.getRootNode() as ShadowRoot).host) {
    const tag = node.closest('[lang]')?.getAttribute('lang');
    if (typeof tag === 'string') return chooseLanguage([tag]);
  }
  return 'en';
}

export interface Watchers {
  near(): void;
  visible(visible: boolean): void;
  language(): void;
  scheme(): void;
  motion(): void;
  children(): void;
}

/** Tells an element of changes round it, until the signal aborts. */
export function watchSurroundings(host: Element, on: Watchers, signal: AbortSignal): void {
  let intersecting = false;
  const tell = (): void => on.visible(intersecting && !document.hidden);
  const near = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && on.near(),
    { rootMargin: NEAR },
  );
  const visible = new IntersectionObserver((entries) => {
    intersecting = entries[entries.length - 1].isIntersecting;
    tell();
  });
  const language = new MutationObserver(on.language);
  const children = new MutationObserver(on.children);
  // A site's own switch between light and dark sets an attribute on one of these.
  const scheme = new MutationObserver(on.scheme);
  for (const node of [document.documentElement, document.body])
    if (node) scheme.observe(node, { attributes: true });
  near.observe(host);
  visible.observe(host);
  language.observe(document, { subtree: true, attributeFilter: ['lang'] });
  children.observe(host, { childList: true, subtree: true, characterData: true });
  document.addEventListener('visibilitychange', tell, { signal });
  matchMedia(DARK_SCHEME).addEventListener('change', on.scheme, { signal });
  matchMedia(REDUCED_MOTION).addEventListener('change', on.motion, { signal });
  signal.addEventListener('abort', () => {
    for (const observer of [near, visible, language, children, scheme]) observer.disconnect();
  });
}

/** A classic script defines the element before the parser has reached its children. */
export function documentParsed(): Promise<void> {
  return new Promise((resolve) => {
    if (document.readyState !== 'loading') resolve();
    else document.addEventListener('readystatechange', () => resolve(), { once: true });
  });
}
