#include "methods/tolerance_integrator.hpp"

#include "core/portable_math.hpp"
#include "gravity/gravity_system.hpp"
#include "gravity/mergers.hpp"

namespace orbitlab {
namespace {

// The memory begins with these, and goes on with a Curve. Lengths have the sign of the run.
constexpr std::size_t kLength = 0;
constexpr std::size_t kOffset = 1;  // how much of it the run has crossed
constexpr std::size_t kNext = 2;
constexpr std::size_t kError = 3;
constexpr std::size_t kHeader = 4;

// Nothing foretells a pulse in time, a jump or an event, so no step is to leap further than this.
constexpr double kMostIntervalsInLeap = 10;

}  // namespace

double ToleranceIntegrator::ownStep(const State& state) const {
  return state.methodMemory.empty() ? 0 : state.methodMemory[kLength];
}

// Whether the memory is of a step that passes through this very state. A bounce ends that.
bool ToleranceIntegrator::isUnderWay(State& state, double direction) const {
  std::vector<double>& memory = state.methodMemory;
  if (memory.size() != kHeader + Curve::kLists * flat_.size()) return false;
  const double s = memory[kOffset] / memory[kLength];
  if (!(s >= 0 && s <= 1 && memory[kLength] * direction > 0 && memory[kNext] * direction > 0))
    return false;
  const Curve curve(&memory[kHeader], flat_.size());
  for (std::size_t i = 0; i < flat_.size(); ++i) {
    if (curve.at(i, s) != flat_[i]) return false;
  }
  return true;
}

// The first step is guessed from the slope and its change (Hairer, Nørsett & Wanner, II.4).
void ToleranceIntegrator::startAfresh(State& state, double direction) {
  const std::size_t size = flat_.size();
  std::vector<double>& memory = state.methodMemory;
  memory.assign(kHeader + Curve::kLists * size, 0.0);
  const Curve curve(&memory[kHeader], size);
  double* const y = curve.end;
  for (std::size_t i = 0; i < size; ++i) y[i] = flat_[i];
  flat_.slope(state.time, y, curve.endSlope);
  const double extent = norm(y, y, y);
  const double pace = norm(curve.endSlope, y, y);
  const double probe =
      std::copysign(extent > 1e-5 && pace > 1e-5 ? 0.01 * extent / pace : 1e-6, direction);
  for (std::size_t i = 0; i < size; ++i) curve.start[i] = y[i] + probe * curve.endSlope[i];
  flat_.slope(state.time + probe, curve.start, curve.bend);
  for (std::size_t i = 0; i < size; ++i) curve.bend[i] -= curve.endSlope[i];
  const double change = std::fmax(pace, norm(curve.bend, y, y) / std::abs(probe));
  const double guess = std::fmin(100 * std::abs(probe), portable::pow(0.01 / change, 0.2));
  memory[kNext] = std::copysign(std::max(guess, 1e-12 * std::abs(state.time)), direction);
}

void ToleranceIntegrator::takeOwnStep(System& system, State& state, const Crossing& crossing) {
  std::vector<double>& memory = state.methodMemory;
  const Traits& traits = flat_.traits;
  double wanted = std::abs(memory[kNext]);
  if (traits.gravitating) wanted = std::min(wanted, system.approachTime(state));
  if (traits.timeDependent || !traits.smooth || traits.events) {
    wanted = std::min(wanted, kMostIntervalsInLeap * std::abs(crossing.dt));
  }
  // Bounces are looked for at each interval, and a long step would hide what that costs.
  if (traits.bounces()) wanted = std::min(wanted, std::abs(crossing.dt));
  trial_.resize(memory.size());
  const Curve curve(&trial_[kHeader], flat_.size());
  Past past{{&memory[kHeader], flat_.size()}, memory[kLength], memory[kError], state.time};
  const double left = std::abs(crossing.left);
  const double shortest = std::min(1e-15 * std::abs(state.time) + 1e-200, left / 2);
  for (; wanted > shortest; ++past.failures) {
    const double h = std::copysign(std::min(wanted, 1e300), crossing.left);
    const auto [error, factor] = attempt(past, h, curve);
    if (error <= 1) {
      trial_[kLength] = h;
      trial_[kOffset] = 0;
      trial_[kNext] = h * (past.failures > 0 ? std::min(1.0, factor) : factor);
      trial_[kError] = error;
      memory.swap(trial_);
      return;
    }
    // The formulas may have no value beyond the time that was asked for.
    wanted = std::isnan(error) ? std::min(std::abs(h) / 4, left) : std::abs(h) * factor;
  }
  throw Error(Failure::Stopped, "The method’s step collapsed, as it does in a collision.");
}

void ToleranceIntegrator::moveTo(State& state, double offset) const {
  std::vector<double>& memory = state.methodMemory;
  const Curve curve(&memory[kHeader], flat_.size());
  const double s = offset / memory[kLength];
  for (std::size_t i = 0; i < flat_.size(); ++i) flat_[i] = curve.at(i, s);
  memory[kOffset] = offset;
  state.accelerationKnown = false;
}

Integrator::Piece ToleranceIntegrator::takePiece(System& system, State& state, Crossing& crossing) {
  const std::size_t count = state.count();
  if (crossing.resolves) system.beforeStep(state);
  flat_.bind(system, state);
  if (!isUnderWay(state, crossing.left)) startAfresh(state, crossing.left);
  const std::vector<double>& memory = state.methodMemory;
  if (memory[kOffset] == memory[kLength]) takeOwnStep(system, state, crossing);

  Mergers* const mergers = crossing.resolves && flat_.traits.merges ? mergersOf(system) : nullptr;
  if (mergers != nullptr) path_.beginCubic(state.position, state.velocity);
  pieceOffset_ = memory[kOffset];
  const double whole = memory[kLength];
  const bool ends = std::abs(pieceOffset_ + crossing.left) >= std::abs(whole);
  Piece piece = ends ? Piece{whole - pieceOffset_, whole} : Piece{crossing.left};
  moveTo(state, ends ? whole : pieceOffset_ + piece.length);
  if (std::abs(piece.length) > std::abs(crossing.left)) piece.length = crossing.left;

  if (mergers != nullptr) {
    path_.endCubic(state.position, state.velocity, piece.length);
    if (const std::optional<double> touch = mergers->firstTouch(path_, state)) {
      piece = {*touch * piece.length, pieceOffset_ + *touch * piece.length};
      moveTo(state, piece.ownStep);
      mergers->mergeFound(state);
    }
    crossing.collisions += static_cast<int>(count - state.count());
  }
  piece.offset = pieceOffset_;
  state.time += piece.length;
  if (crossing.resolves && mergers == nullptr)
    crossing.collisions += system.afterStep(state, piece.length);
  return piece;
}

void ToleranceIntegrator::retake(System& /*system*/, const State& before, State& state,
                                 double length) {
  moveTo(state, pieceOffset_ + length);
  state.time = before.time + length;
}

}  // namespace orbitlab
