import type { Scene } from 'orbitlab/element';
import { presets } from '../generated/presets';
import { PRESENTATION_KEYS } from '../src/engine/presentation-keys';
import { planOf } from '../src/playback/plan';
import type { Words } from '../src/ui/words';

function runsAlike(preset: Scene, scene: Scene): boolean {
  const [ofPreset, ofScene] = [preset, scene].map(planOf);
  const physics = Object.keys({ ...preset, ...scene }).filter(
    (key) => !(PRESENTATION_KEYS as readonly string[]).includes(key),
  ) as (keyof Scene)[];
  return (
    ofPreset.methods.join() === ofScene.methods.join() &&
    (ofPreset.pacing === 'equal-cost') === (ofScene.pacing === 'equal-cost') &&
    physics.every((key) => JSON.stringify(preset[key]) === JSON.stringify(scene[key]))
  );
}

export function presetCaptioned({ description }: Scene): Scene | undefined {
  return Object.values(presets).find((preset) => preset.description === description);
}

/** A preset's caption tells of its own run, and says so once another is on screen. */
export function captionOf(scene: Scene | undefined, words: Words): string {
  if (!scene?.description) return '';
  const text = words.of(scene, scene.description);
  const preset = presetCaptioned(scene);
  // An empty sky's caption is an invitation, which holds whatever is put there.
  const holds = !preset || preset.bodies?.length === 0 || runsAlike(preset, scene);
  return holds ? text : words.t('With the preset’s own settings: {0}', text);
}
