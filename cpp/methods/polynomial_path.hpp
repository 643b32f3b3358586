#pragma once

#include <vector>

#include "core/vectors.hpp"
#include "gravity/step_path.hpp"

namespace orbitlab {

// Each body's position is the sum of terms[k] s^k, at the moment s.
class PolynomialPath final : public StepPath {
 public:
  std::vector<Vectors> terms;

  void fit(std::size_t termCount, std::size_t bodies);

  // The cubic that has the positions and velocities at both ends of a step.
  void beginCubic(const Vectors& position, const Vectors& velocity);
  void endCubic(const Vectors& position, const Vectors& velocity, double dt);

  [[nodiscard]] Stretch stretch(std::size_t body, double from, double to) const override;
};

}  // namespace orbitlab
