import type { Engine } from './engine';
import type { Scene } from './scene';

const SECONDS_OF_PLAY = 12;

/** Equations as a scene, with a step, methods and a view that suit them. Throws at a mistake. */
export function sceneOfEquations(text: string, engine: Engine): Scene {
  const system = { type: 'equations', text };
  const run = engine.run({ version: 1, dt: 1, system });
  try {
    const { dt, duration, stiff } = run.survey();
    const usual = run.describe().capabilities.firstOrder
      ? ['euler', 'rk4']
      : ['euler', 'verlet', 'rk4'];
    const speed = Number((duration / SECONDS_OF_PLAY).toPrecision(2));
    return {
      version: 1,
      dt,
      method: stiff ? 'radau-iia' : 'rk4',
      system,
      view: { methods: stiff ? ['radau-iia'] : usual, panels: ['motion', 'plot'], speed, duration },
    };
  } finally {
    run.dispose();
  }
}
