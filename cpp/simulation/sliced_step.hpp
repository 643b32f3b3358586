#pragma once

#include <optional>

#include "methods/integrator.hpp"

namespace orbitlab {

// One step on a copy of a state, taken a slice at a time. An adaptive method's step can hold any
// amount of work, and this is what lets a caller bound each call.
class SlicedStep {
 public:
  // Begins from `start`, or goes on with the step under way, for about this many force evaluations.
  // True once `state` holds its end. It throws what the integrator throws, and is then over.
  bool work(Integrator& integrator, System& system, const State& start, double dt,
            double evaluations);
  [[nodiscard]] bool isPaused() const { return crossing_.has_value(); }
  void abandon() { crossing_.reset(); }

  State state;
  int collisions = 0;

 private:
  std::optional<Crossing> crossing_;  // of the present substep
  int substepsLeft_ = 0;
};

}  // namespace orbitlab
