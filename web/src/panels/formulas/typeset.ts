import temml from 'temml';
import { h } from '../../ui/dom';

/** A line of TeX, as MathML. */
export function typeset(tex: string): HTMLElement {
  const line = h('div');
  temml.render(tex, line, { wrap: 'none' });
  return line;
}
