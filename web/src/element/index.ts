import { OrbitLabElement } from './orbit-lab';

export type { Scene, View } from '../engine/scene';
export type { LaneState } from '../session/frame';
export type { PictureOptions } from '../tools/export/picture-options';
export type { ControlValue } from './control-values';
export { OrbitLabElement };

declare global {
  interface HTMLElementTagNameMap {
    'orbit-lab': OrbitLabElement;
  }
}

// There is no registry on a server, and a page may include the script twice.
if (globalThis.customElements && !customElements.get('orbit-lab')) {
  customElements.define('orbit-lab', OrbitLabElement);
}
