#pragma once

#include "core/system.hpp"

namespace orbitlab {

// A force that is added to a system's own, such as drag on top of gravity.
class ForceTerm {
 public:
  virtual ~ForceTerm() = default;

  [[nodiscard]] virtual bool velocityDependent() const = 0;
  // Adds its acceleration to `out`.
  virtual void add(const Bodies& bodies, const Vectors& position, const Vectors& velocity,
                   double time, Vectors& out) = 0;
};

}  // namespace orbitlab
