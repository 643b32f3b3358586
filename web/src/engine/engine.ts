import { type Bindings, unwrap } from './boundary';
import type { RecordedRun } from './recording';
import { openRun, type Run } from './run';
import type { Scene } from './scene';
import { openExamination, openStudy, type Study } from './studies-handle';
import type {
  Catalog,
  Examination,
  Listing,
  Scales,
  StepListing,
  Studies,
  StudyName,
} from './types';

/** One instance of the module. */
export class Engine {
  readonly catalog: Catalog;
  readonly #bindings: Bindings;

  constructor(bindings: Bindings) {
    this.#bindings = bindings;
    this.catalog = unwrap(bindings.catalog());
  }

  /** Whether it lacks all but what plays a scene of listed bodies. */
  get isLight(): boolean {
    return !('scales' in this.#bindings);
  }

  /** Validates the whole scene, its view included. */
  run(scene: Scene): Run {
    return openRun(this.#bindings, this.catalog, scene);
  }

  /** `bodies` holds m x y z vx vy vz for each. */
  scales(bodies: Float64Array, G: number, softening: number): Scales {
    return unwrap(this.#bindings.scales(bodies, G, softening));
  }

  /** What a text of equations holds, or its first mistake. */
  listing(text: string): Listing {
    return unwrap(this.#bindings.listing(text));
  }

  /** The lines of a step function, or its first mistake. */
  stepListing(text: string): StepListing {
    return unwrap(this.#bindings.stepListing(text));
  }

  /** Starts from a copy of the run's present moment. */
  study<Name extends StudyName>(
    name: Name,
    run: Run,
    options: Studies[Name]['options'],
  ): Study<Studies[Name]['result']> {
    return openStudy(this.#bindings, name, run, options);
  }

  /** `recorded` must have passed `checkRecording`. The force is fitted, or is that of `against`. */
  examination(recorded: RecordedRun, against?: Run): Study<Examination> {
    return openExamination(this.#bindings, recorded, against);
  }
}
