#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "core/vec3.hpp"

namespace orbitlab {

// The curves that bodies follow within one step. A moment is a share of the step, from 0 to 1.
class StepPath {
 public:
  struct Stretch {
    Vec3 start;
    Vec3 end;
    double bulge = 0;  // the most that the body strays from moving steadily between the two
  };

  struct Range {
    double least = 0;
    double most = std::numeric_limits<double>::infinity();
  };

  [[nodiscard]] virtual Stretch stretch(std::size_t body, double from, double to) const = 0;
  // What is known at once of the least distance between two bodies in the whole step.
  [[nodiscard]] virtual Range closest(std::size_t /*first*/, std::size_t /*second*/) const {
    return {};
  }

 protected:
  ~StepPath() = default;
};

// The least length of a vector that changes steadily from `start` to `end`.
double closestApproach(Vec3 start, Vec3 end);

// Finds when two bodies come within `reach`, by halving their paths until those are straight or
// clearly apart.
struct TouchSearch {
  const StepPath& path;
  std::size_t first;
  std::size_t second;
  double reach;
  bool earliest;  // without this, any moment by which they have touched will do

  [[nodiscard]] std::optional<double> find() const;

 private:
  [[nodiscard]] std::optional<double> between(double from, double to) const;
};

}  // namespace orbitlab
