#pragma once

#include "core/system.hpp"

// Small disturbances of a motion, which obey a linear equation.
namespace orbitlab::analysis {

// Positions and velocities together.
inline constexpr std::size_t kMostNumbersWithModes = 256;

std::size_t numbersIn(const Traits& traits, const State& state);

// a = M (x, v), where M has a row for each velocity.
class LinearSystem final : public System {
 public:
  LinearSystem(const Traits& traits, std::vector<double> matrix)
      : traits_(traits), matrix_(std::move(matrix)) {}

  [[nodiscard]] Traits traits() const override { return traits_; }
  Energy energy(const State& /*state*/) override { return {}; }
  void accelerate(const Bodies& bodies, const Vectors& position, const Vectors& velocity,
                  double time, Vectors& out) override;

 private:
  Traits traits_;
  std::vector<double> matrix_;
};

struct Modes {
  double omega = 0;  // the size of the largest eigenvalue, which for a spring is √(k/m)
  // A step is stable if it is so on each. There is one for each mode, or else one for them all,
  // where damping couples them. Modes that grow in the true motion are left out.
  std::vector<LinearSystem> parts;
};

Modes modesOf(System& system, const State& state);

}  // namespace orbitlab::analysis
