import type { Bindings } from './boundary';
import { Engine } from './engine';
import { LabError } from './error';

/** As in cpp/core/parallel.hpp. */
export const MAX_THREADS = 64;

/** The script that Emscripten writes beside a module. */
export type Glue = (options: object) => Promise<Bindings>;

function instantiate(glue: Glue, module: WebAssembly.Module, threads: number): Promise<Bindings> {
  return new Promise((resolve, reject) => {
    glue({
      helpers: threads - 1,
      // Without this the glue would work out a URL, which a classic script does not have.
      locateFile: (name: string) => name,
      instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) {
        WebAssembly.instantiate(module, imports)
          .then((instance) => receive(instance, module))
          .catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

/** A fresh instance, with a memory of its own. Only the threaded module takes more than one thread. */
export async function startEngine(
  glue: Glue,
  module: WebAssembly.Module,
  threads = 1,
): Promise<Engine> {
  const bindings = await instantiate(glue, module, threads).catch((error: unknown) => {
    throw error instanceof RangeError
      ? new LabError('too-large', 'There is not enough memory to start the engine.')
      : new LabError('unsupported', 'The engine could not start: {0}', String(error));
  });
  bindings.setThreadCount(threads);
  return new Engine(bindings);
}
