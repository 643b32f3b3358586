#include <limits>
#include <utility>

#include "gravity/gravity_system.hpp"
#include "gravity/mergers.hpp"
#include "methods/method.hpp"

namespace orbitlab {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr int kMaxSteps = 1'000'000;  // in one output interval

}  // namespace

int Integrator::stepAndResolve(System& system, State& state, double dt) {
  Mergers* const onCurve = movesStraight ? nullptr : mergersOf(system);
  system.beforeStep(state);
  if (onCurve != nullptr) path_.beginCubic(state.position, state.velocity);
  step(system, state, dt);
  if (!state.isFinite()) return 0;
  if (onCurve == nullptr) return system.afterStep(state, dt);
  path_.endCubic(state.position, state.velocity, dt);
  return onCurve->afterStep(state, &path_);
}

Integrator::Piece Integrator::takePiece(System& system, State& state, Crossing& crossing) {
  if (crossing.resolves) {
    crossing.collisions += stepAndResolve(system, state, crossing.left);
  } else {
    step(system, state, crossing.left);
  }
  return {crossing.left};
}

void Integrator::retake(System& system, const State& before, State& state, double length) {
  const std::uint64_t spent = state.forceEvaluations;
  state = before;
  state.forceEvaluations = spent;
  const auto watcher = std::exchange(onOwnStep, nullptr);
  step(system, state, length);
  onOwnStep = watcher;
}

bool Integrator::cross(System& system, State& state, Crossing& crossing, double pauseAt) {
  const bool hasEvents = crossing.resolves && system.traits().events;
  double& left = crossing.left;
  while (left != 0 && !state.ended && (state.count() > 0 || !adaptive)) {
    if (adaptive && static_cast<double>(state.forceEvaluations) >= pauseAt) return false;
    if (crossing.ownSteps++ == kMaxSteps) refuseSoManySteps(system, crossing.dt);
    if (hasEvents) before_ = state;
    Piece piece = takePiece(system, state, crossing);
    if (hasEvents && state.isFinite()) {
      const double length = system.settleEvents(before_, state, piece.length, [&](double shorter) {
        retake(system, before_, state, shorter);
      });
      if (length != piece.length) piece = {length, adaptive ? piece.offset + length : 0};
    }
    if (onOwnStep && piece.ownStep != 0) onOwnStep(state, piece.ownStep);
    const double rounded = left - piece.length;
    const double rest = crossing.leftRest + ((left - rounded) - piece.length);
    left = rounded == 0 ? 0 : rounded + rest;
    crossing.leftRest = rest - (left - rounded);
  }
  return true;
}

void Integrator::refuseSoManySteps(const System& system, double dt) const {
  throw Error(Failure::TooLarge,
              system.traits().gravitating
                  ? "{0} needs more than a million steps of its own to cross one interval of {1}. "
                    "Use a smaller dt, or soften close encounters."
                  : "{0} needs more than a million steps of its own to cross one interval of {1}. "
                    "Use a smaller dt. If the problem is stiff, use Radau IIA, and if a formula "
                    "jumps, smooth it.",
              {name, formatNumber(dt)});
}

void AdaptiveIntegrator::step(System& system, State& state, double dt) {
  Crossing crossing{dt};
  cross(system, state, crossing, kNever);
}

int AdaptiveIntegrator::stepAndResolve(System& system, State& state, double dt) {
  Crossing crossing{dt, true};
  cross(system, state, crossing, kNever);
  return crossing.collisions;
}

std::unique_ptr<Integrator> Method::make(Tolerance tolerance) const {
  std::unique_ptr<Integrator> integrator = makeIntegrator(*this);
  integrator->movesStraight = forceEvaluations == 1;
  integrator->adaptive = adaptive;
  integrator->name = name;
  integrator->tolerance = tolerance;
  return integrator;
}

}  // namespace orbitlab
