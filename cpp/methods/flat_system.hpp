#pragma once

#include <algorithm>

#include "formula/program.hpp"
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
    program_ = system.slope();
    if (traits.velocities == 0) traits.velocities = traits.positions = state.position.size();
  }

  [[nodiscard]] std::size_t size() const { return traits.positions + traits.velocities; }

  // Of the bound state.
  [[nodiscard]] double& operator[](std::size_t i) const {
    return i < traits.positions ? state_->position[i] : state_->velocity[i - traits.positions];
  }

  // A y that is written here need not be copied. Evaluating another overwrites it.
  double* scratch() {
    if (program_ != nullptr) return program_->inputs() + 1;
    scratch_.resize(size());
    return scratch_.data();
  }

  [[gnu::always_inline]] void slope(double time, const double* y, double* out) {
    if (program_ == nullptr) {
      slopeOfBodies(time, y, out);
      return;
    }
    ++state_->forceEvaluations;
    const std::size_t count = size();
    double* const slots = program_->inputs();
    slots[0] = time;
    if (y != slots + 1) {
      // A call to copy so few numbers would cost more than the formulas do.
#pragma clang loop vectorize(disable) unroll(disable)
      for (std::size_t i = 0; i < count; ++i) slots[1 + i] = y[i];
    }
    program_->run();
#pragma clang loop vectorize(disable) unroll(disable)
    for (std::size_t i = 0; i < count; ++i) out[i] = (*program_)[i];
  }

  Traits traits;

 private:
  [[gnu::noinline]] void slopeOfBodies(double time, const double* y, double* out) {
    const double* velocity = y + traits.positions;
    position_.fit(state_->count());
    velocity_.fit(state_->count());
    std::copy_n(y, traits.positions, position_.data());
    std::copy_n(velocity, traits.velocities, velocity_.data());
    evaluate(*system_, *state_, position_, velocity_, time, acceleration_);
    std::copy_n(velocity, traits.positions, out);
    std::copy_n(acceleration_.data(), traits.velocities, out + traits.positions);
  }

  System* system_ = nullptr;
  formula::Program* program_ = nullptr;
  std::vector<double> scratch_;
  State* state_ = nullptr;
  Vectors position_;
  Vectors velocity_;
  Vectors acceleration_;
};

}  // namespace orbitlab
