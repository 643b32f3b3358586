// One figure and nothing else, for an iframe. The query gives attributes, and the fragment a scene.
import { OrbitLabElement } from 'orbitlab/element';
import { downloaded } from '../src/engine/error';
import { adoptStyle, h } from '../src/ui/dom';
import { chooseLanguage, Words } from '../src/ui/words';
import style from './embed/frame.css';

async function show(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const language = chooseLanguage([
    query.get('lang') ?? '',
    ...(query.has('lang') ? [] : navigator.languages),
  ]);
  document.documentElement.lang = language;
  // It has no `fill`, which would take the wheel from the article round the frame.
  const lab = h('orbit-lab');
  for (const name of OrbitLabElement.observedAttributes) {
    const value = query.get(name);
    if (value !== null) lab.setAttribute(name, value);
  }
  const heading = h('h1', {}, document.title);
  lab.addEventListener('ready', async () => {
    const { scene } = lab;
    if (scene?.title) document.title = (await Words.load(language)).of(scene, scene.title);
    heading.textContent = document.title;
  });
  let content: HTMLElement = lab;
  try {
    if (location.hash) {
      const { decodeLink, holdsScene } = await downloaded(import('../src/formats/link'));
      if (holdsScene(location.hash)) lab.scene = decodeLink(location.hash);
    }
  } catch (error) {
    content = h('p', { role: 'alert' }, (await Words.load(language)).error(error));
  }
  document.body.replaceChildren(h('main', {}, heading, content));
}

adoptStyle(document, style);
addEventListener('hashchange', show);
show();
