#pragma once

#include "core/complex.hpp"
#include "methods/flat_system.hpp"

// The linear algebra of Newton's iteration, which the implicit methods share.
namespace orbitlab {

// Its matrix is dense, so its cost grows as the cube of this.
inline constexpr std::size_t kMostImplicitCoordinates = 192;

// Why an implicit method cannot take this system, if it cannot.
std::vector<Caveat> implicitCaveats(System& system, const State& state);

// The same for a system that has grown in mid-run. Throws Failure::TooLarge.
void requireImplicitSize(const FlatSystem& system);

// The derivatives of the accelerations. Those of x' = v are known.
class Jacobian {
 public:
  // By forward differences from `slope`, which is that at `y`. Each column costs an evaluation.
  // `h` is the step that it is for, and no number counts as smaller than `floor`.
  void update(FlatSystem& system, double time, const double* y, const double* slope, double h,
              double floor);

  // For each entry of y, the size of the terms that a step of h adds to it. Its round-off is
  // theirs.
  void findReach(const double* y, double h, double* reach);

  // Of acceleration `row` by entry `column` of y.
  [[nodiscard]] double at(std::size_t row, std::size_t column) const {
    return columns_[column * velocities + row];
  }

  std::size_t positions = 0;
  std::size_t velocities = 0;

 private:
  std::vector<double> columns_, moved_, slope_;
  std::vector<double> felt_;  // the least size at which each number would rule some equation
};

// Solves (shift − J) d = r. The positions' part of d follows from the velocities', which halves
// the size of the matrix. Number is double or Complex.
template <class Number>
class NewtonMatrix {
 public:
  // A singular matrix gives solutions that are not finite.
  void factor(const Jacobian& jacobian, Number shift);
  // Replaces r with d.
  void solve(const Jacobian& jacobian, Number* r) const;

 private:
  Number inverseShift_{};
  std::vector<Number> rows_;  // L and U, with the inverses of the pivots on the diagonal
  std::vector<std::size_t> swaps_;
};

}  // namespace orbitlab
