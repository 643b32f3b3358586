#pragma once

#include <algorithm>

#include "methods/stepping.hpp"

namespace orbitlab {

// A system as y' = f(t, y), where y is one list: the positions in use, then the velocities.
class FlatSystem {
 public:
  // Evaluations are counted in `state`.
  void bind(System& system, State& state) {
    system_ = &system;
    state_ = &state;
    traits = system.traits();
    if (traits.velocities == 0) traits.velocities = traits.positions = state.position.size();
  }

  [[nodiscard]] std::size_t size() const { return traits.positions + traits.velocities; }

  // Of the bound state.
  [[nodiscard]] double& operator[](std::size_t i) const {
    return i < traits.positions ? state_->position[i] : state_->velocity[i - traits.positions];
  }

  void slope(double time, const double* y, double* out) {
    if (traits.typed) {
      ++state_->forceEvaluations;
      system_->slope(time, y, out);
      return;
    }
    const double* velocity = y + traits.positions;
    position_.fit(state_->count());
    velocity_.fit(state_->count());
    std::copy_n(y, traits.positions, position_.data());
    std::copy_n(velocity, traits.velocities, velocity_.data());
    evaluate(*system_, *state_, position_, velocity_, time, acceleration_);
    std::copy_n(velocity, traits.positions, out);
    std::copy_n(acceleration_.data(), traits.velocities, out + traits.positions);
  }

  Traits traits;

 private:
  System* system_ = nullptr;
  State* state_ = nullptr;
  Vectors position_;
  Vectors velocity_;
  Vectors acceleration_;
};

}  // namespace orbitlab
