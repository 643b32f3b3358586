#pragma once

#include <array>
#include <vector>

#include "core/simd.hpp"
#include "core/system.hpp"
#include "methods/polynomial_path.hpp"
#include "methods/radau_tables.hpp"

namespace orbitlab::radau {

// The motion at the end of a trial step of length h.
struct StepEnd {
  Vectors velocity;
  std::array<Vectors, 4> acceleration;  // [m] is its m-th derivative × h^m / m!
};

// One Gauss–Radau step of a given length. It fits a polynomial of degree 7 to the acceleration and
// integrates it twice. What it carries to the next step is in State::methodMemory.
class Step {
 public:
  void begin(System& system, State& state);
  // False if the fit does not settle, which means that h is too long. Leaves the motion alone.
  bool attempt(System& system, State& state, double h);
  [[nodiscard]] const StepEnd& end() const { return end_; }
  // The positions over the last attempt.
  void writePath(double h, PolynomialPath& path) const;
  // Takes the last attempt, and notes a length for the next step.
  void accept(State& state, double h, double next);

  // After begin(), the length that accept() noted, or 0.
  static double proposed(const State& state) { return state.methodMemory[kNext]; }
  // That of the step that accept() took, or 0.
  static double last(const State& state) {
    return state.methodMemory.size() > kLast ? state.methodMemory[kLast] : 0;
  }

 private:
  using Lanes = simd::Double2;
  using Terms = std::array<Lanes, kTerms>;

  // Two neighbouring coordinates. With an odd number of them, the last pair overlaps the one
  // before.
  struct Pair {
    std::size_t at = 0;
    Lanes position{};
    Lanes velocity{};
    Lanes positionRest{};  // what rounding has left out of each (Kahan's compensated sum)
    Lanes velocityRest{};
    Terms g{};

    [[nodiscard]] Lanes positionGain(const Weights& weights, double h) const;
    [[nodiscard]] Lanes velocityGain(const Weights& weights, double h) const;
  };

  // methodMemory holds two lengths, and then for each pair its two rests and g[1] to g[7].
  static constexpr std::size_t kNext = 0;
  static constexpr std::size_t kLast = 1;
  static constexpr std::size_t kHeader = 2;
  static constexpr std::size_t kPerPair = 2 * (kTerms + 1);

  void predict(const State& state, double h);
  double sweep(System& system, State& state, double h);

  Traits traits_;
  double largestAcceleration_ = 0;
  std::vector<Pair> pairs_;
  Vectors position_;
  Vectors velocity_;
  Vectors acceleration_;
  StepEnd end_;
};

}  // namespace orbitlab::radau
