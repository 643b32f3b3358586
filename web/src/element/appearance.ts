import { isDarkColor, over, type Rgba, resolveColor, WHITE } from '../ui/color';
import { COLOR_NAMES, makeTheme, type Theme } from '../ui/theme';

/** What a browser shows behind a page that has a dark scheme and no background. */
const DARK_CANVAS: Rgba = [18, 18, 18, 1];

function parentOf(node: Element): Element | undefined {
  return node.assignedSlot ?? node.parentElement ?? (node.getRootNode() as ShadowRoot).host;
}

/** The colour of the article round the figure. `probe` takes the page's colour scheme. */
function pageBehind(host: Element, probe: HTMLElement): Rgba {
  const layers: Rgba[] = [];
  for (let node: Element | undefined = host; node; node = parentOf(node)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(node);
    const layer = resolveColor(probe, backgroundColor);
    if (layer) layers.unshift(layer);
    if (layer?.[3] === 1 || backgroundImage !== 'none') break;
  }
  // Over a picture, or with nothing painted, light text is the sign of a dark page.
  const darkPage = [getComputedStyle(host).color, 'light-dark(black, white)'].some((css) => {
    const text = resolveColor(probe, css);
    return text && text[0] + text[1] + text[2] > 3 * 160;
  });
  return layers.reduce((below, layer) => over(layer, below), darkPage ? DARK_CANVAS : WHITE);
}

/** By the `theme` attribute or else the article's own colour, with the writer's custom properties. */
export function themeOf(host: Element, probe: HTMLElement, font: string): Theme {
  const page = pageBehind(host, probe);
  const chosen = host.getAttribute('theme')?.trim().toLowerCase();
  const dark = chosen === 'dark' || (chosen !== 'light' && isDarkColor(page));
  const style = getComputedStyle(host);
  probe.style.colorScheme = dark ? 'dark' : 'light';
  const wishes = COLOR_NAMES.filter((name) => name !== 'warning' && name !== 'problem').map(
    (name) => [name, resolveColor(probe, style.getPropertyValue(`--orbit-${name}`).trim())],
  );
  probe.style.colorScheme = '';
  return makeTheme(dark, font, Object.fromEntries(wishes), page);
}
