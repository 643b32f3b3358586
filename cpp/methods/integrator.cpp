#include "gravity/gravity_system.hpp"
#include "gravity/mergers.hpp"
#include "methods/method.hpp"

namespace orbitlab {

int Integrator::stepAndResolve(System& system, State& state, double dt) {
  Mergers* const onCurve = movesStraight ? nullptr : mergersOf(system);
  system.beforeStep(state);
  if (onCurve != nullptr) cubic_.beginCubic(state.position, state.velocity);
  step(system, state, dt);
  if (!state.isFinite()) return 0;
  if (onCurve == nullptr) return system.afterStep(state, dt);
  cubic_.endCubic(state.position, state.velocity, dt);
  return onCurve->afterStep(state, &cubic_);
}

bool Integrator::cross(System& system, State& state, Crossing& crossing, double /*pauseAt*/) {
  if (crossing.resolves) {
    crossing.collisions = stepAndResolve(system, state, crossing.dt);
  } else {
    step(system, state, crossing.dt);
  }
  return true;
}

std::unique_ptr<Integrator> Method::make() const {
  std::unique_ptr<Integrator> integrator = makeIntegrator(*this);
  integrator->movesStraight = forceEvaluations == 1;
  return integrator;
}

}  // namespace orbitlab
