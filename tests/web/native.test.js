import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { fromRoot } from '../../web/build/paths.ts';
import { lab, methodsFor, simulate, smallPreset } from './support/engine.js';
import { typed } from './support/equations.js';

const STEPS = 12;

beforeAll(() => {
  const cmake = (...args) =>
    execFileSync('bash', ['.toolchain/cmake.sh', ...args], { cwd: fromRoot('') });
  cmake('-S', '.', '-B', 'build/native');
  cmake('--build', 'build/native', '--target', 'run_scenes', '--parallel', '2');
}, 900_000);

function expectSameBits(scenes) {
  const output = execFileSync(fromRoot('build/native/tests/cpp/run_scenes'), {
    input: JSON.stringify({ steps: STEPS, scenes }),
    maxBuffer: 1e8,
  });
  const native = JSON.parse(output);
  for (const [index, scene] of scenes.entries()) {
    const sim = simulate(scene);
    let stopped = '';
    try {
      sim.step(STEPS);
    } catch (error) {
      // Only an implicit step with no solution may stop, or an explicit one on the stiff equation.
      if (!error.message.includes('Newton') && scene.title !== lab.scene('van-der-pol').title)
        throw error;
      stopped = error.message;
    }
    const { bodies = null, resume } = sim.save();
    // The library gives NaN for equations that name no energy, where the core has 0.
    const hasEnergy = scene.system?.text?.includes('energy') ?? true;
    const energy = hasEnergy ? sim.diagnostics().energy : 0;
    expect({ bodies, resume, stopped, energy }, scene.method).toEqual(native[index]);
  }
}

test.each(lab.presets.map(({ id }) => id))(
  'native code and WebAssembly give the same bits for %s under every method',
  (id) => {
    const scene = smallPreset(id);
    expectSameBits(methodsFor(scene).map((method) => ({ ...scene, method })));
  },
);

test('native code and WebAssembly give the same bits for every function, and for an event', () => {
  const text = `x'' = tan(x) + asin(x/9) + acos(x/9) + atan2(x, t + 1) - sinh(x) - cosh(x) + tanh(t)
    y' = exp(-y) + log(2 + t) + (1 + y^2)^0.3 + log10(3 + x) + hypot(x, y) + mod(t, 0.03)
    x(0) = 0.1; x'(0) = 1; y(0) = 0; when x > 0.15: x' = -x'`;
  const scene = typed(text);
  expectSameBits(methodsFor(scene).map((method) => ({ ...scene, method })));
});

test('native code and WebAssembly give the same bits with every solver', () => {
  const generator = { type: 'plummer', count: 1203 };
  const solvers = [{}, { precision: 'single' }, { solver: 'barnes-hut' }, { solver: 'fmm' }];
  expectSameBits(
    solvers.map((solver) => ({ version: 1, dt: 0.01, softening: 0.02, generator, ...solver })),
  );
});
