#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "gravity/gravity_system.hpp"
#include "gravity/kepler.hpp"
#include "methods/behaviour.hpp"

namespace orbitlab::rig {

inline constexpr double kTurn = 2 * std::numbers::pi;

inline constexpr Tolerance kTolerance{1e-9};

inline State stateOf(const std::vector<Body>& bodies) {
  State state;
  state.append(bodies);
  return state;
}

inline Body planet(double mass, const Elements& elements) {
  const Motion motion = motionFromElements(elements, 1 + mass);
  return {mass, motion.position, motion.velocity};
}

// For G = 1. The inner planet's period is about 2π.
inline State starAndTwoPlanets() {
  return stateOf(
      {{1}, planet(1e-3, {1, 0.3, 0.1, 0, 0, 2}), planet(3e-3, {2.5, 0.1, 0.3, 1, 2, 1})});
}

inline State run(const Method& method, System& system, State state, double dt, int steps = 1) {
  const auto integrator = method.make(kTolerance);
  for (int i = 0; i < steps; ++i) integrator->step(system, state, dt);
  return state;
}

inline State run(std::string_view id, System& system, State state, double dt, int steps = 1) {
  return run(*findMethod(id), system, std::move(state), dt, steps);
}

// The largest distance between matching vectors; NaN if any is.
inline double gap(const Vectors& a, const Vectors& b) {
  double worst = 0;
  for (std::size_t i = 0; i < a.count() && !std::isnan(worst); ++i) {
    worst = std::max(length(a.get(i) - b.get(i)), worst);
  }
  return worst;
}

inline double energyError(System& system, const State& start, const State& end) {
  return std::abs(system.energy(end).total() / system.energy(start).total() - 1);
}

inline bool warns(std::string_view method, System& system, const State& state, Caveat::Kind kind) {
  return std::ranges::any_of(caveats(*findMethod(method), system, state),
                             [&](const Caveat& caveat) { return caveat.kind == kind; });
}

// Bodies that each obey a = law(x, v), whatever the others do.
class Field final : public System {
 public:
  Field(Traits traits, std::function<Vec3(Vec3, Vec3)> law)
      : traits_(traits), law_(std::move(law)) {}

  [[nodiscard]] Traits traits() const override { return traits_; }
  Energy energy(const State& /*state*/) override { return {}; }
  void accelerate(const Bodies& /*bodies*/, const Vectors& position, const Vectors& velocity,
                  double /*time*/, Vectors& out) override {
    ++calls;
    for (std::size_t i = 0; i < out.count(); ++i)
      out.set(i, law_(position.get(i), velocity.get(i)));
  }

  int calls = 0;

 private:
  Traits traits_;
  std::function<Vec3(Vec3, Vec3)> law_;
};

inline Field spring() {
  return {{}, [](Vec3 x, Vec3 /*v*/) { return -x; }};
}

// From x = 1 and v = -0.6, the solution is exp(-0.6 t) cos(0.8 t).
inline Field dampedSpring() {
  return {{.velocityDependent = true, .conservative = false},
          [](Vec3 x, Vec3 v) { return -x - 1.2 * v; }};
}

inline double dampedSpringError(std::string_view method, double duration, int steps) {
  Field system = dampedSpring();
  const State end =
      run(method, system, stateOf({{1, {1, 0, 0}, {-0.6, 0, 0}}}), duration / steps, steps);
  return std::abs(end.position[0] - std::exp(-0.6 * duration) * std::cos(0.8 * duration));
}

}  // namespace orbitlab::rig
