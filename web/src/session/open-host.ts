import { LabError } from '../engine/error';
import { sharedEngine } from '../engine/module';
import type { Catalog } from '../engine/types';
import type { LoggedEdit } from './history';
import { aborted, type Host, invoke } from './host';
import type { Plan } from './lanes';
import { Session } from './session';
import { heaviest } from './weight';

function localHost(session: Session): Host {
  let closed = false;
  return {
    inWorker: false,
    async call(name, ...args) {
      if (closed) throw aborted();
      return invoke(session, name, args) as never;
    },
    close(): void {
      if (!closed) session.dispose();
      closed = true;
    },
  };
}

/** Gives a plan that is or becomes heavy a worker of its own, and lets light ones share the main thread's instance. */
export async function openHost(
  plan: Plan,
  edits: readonly LoggedEdit[],
  catalog: Catalog,
  signal: AbortSignal,
): Promise<Host> {
  const weight = heaviest(plan, edits, catalog);
  if (weight.bodies > catalog.maxBodies) {
    throw new LabError(
      'too-large',
      'This scene has {0} bodies, counted over all the methods being compared. The limit is {1}.',
      weight.bodies,
      catalog.maxBodies,
    );
  }
  if (weight.wantsWorker) {
    const { openWorkerHost } = await import('./worker-host');
    const host = await openWorkerHost(plan, weight, signal);
    if (host) return host;
    if (weight.needsWorker) {
      throw new LabError(
        'too-large',
        'A scene of {0} bodies would freeze this page without a worker, and none can start here. Use fewer bodies, or allow workers in the page’s content security policy.',
        weight.bodies,
      );
    }
  }
  const engine = await sharedEngine();
  signal.throwIfAborted();
  return localHost(new Session(engine, plan, true));
}
