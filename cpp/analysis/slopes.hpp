#pragma once

#include "core/system.hpp"

namespace orbitlab::analysis {

// The linear equation that small disturbances of a motion obey at one moment: a = A x + B v.
// The first `positions` rows are of second order, and any others of first.
struct Slopes {
  std::size_t positions = 0;
  std::size_t rows = 0;
  std::vector<double> entries;  // a row of A and then one of B, for each velocity

  [[nodiscard]] std::size_t width() const { return positions + rows; }
  [[nodiscard]] double a(std::size_t i, std::size_t j) const { return entries[i * width() + j]; }
  [[nodiscard]] double b(std::size_t i, std::size_t j) const { return a(i, positions + j); }

  // Whether they agree among the variables whose velocity is not 0, so that a chain that moves
  // straight up and down is not judged by its sideways stiffness.
  [[nodiscard]] bool matches(const Slopes& other, const Vectors& velocity) const;
  // A cheap stand-in for the fastest mode's rate, which rises and falls with it.
  [[nodiscard]] double roughRate() const;
  // The equation of the same motion with time running backwards.
  void reverse();
  // The sets of variables that do not act on one another.
  [[nodiscard]] std::vector<Slopes> blocks() const;
};

// Positions and velocities together.
std::size_t numbersIn(const Traits& traits, const State& state);

// Finds slopes by central differences, at one moment of a motion after another.
class Lineariser {
 public:
  Slopes at(System& system, const State& state);

 private:
  // The largest position and velocity so far. A motion that has died away is no guide to either.
  std::array<double, 2> extents_{};
};

}  // namespace orbitlab::analysis
