import type { Engine } from './engine';
import { checkRecording, type RecordedRun } from './recording';
import type { Scene } from './scene';
import { finishStudy, type StudyControls } from './studies';
import type { Examination } from './types';

export async function examine(
  engine: Engine,
  recorded: RecordedRun,
  scene: Scene | undefined,
  controls: StudyControls,
): Promise<Examination> {
  checkRecording(recorded);
  const against = scene && engine.run(scene);
  try {
    return finishStudy(() => engine.examination(recorded, against), controls);
  } finally {
    against?.dispose();
  }
}
