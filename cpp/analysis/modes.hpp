#pragma once

#include "analysis/slopes.hpp"

// The ways in which small disturbances of a motion swing or die away.
namespace orbitlab::analysis {

// Of positions and velocities that damping ties together, so that they are taken as one matrix.
inline constexpr std::size_t kMostCoupledNumbers = 160;

// One mode, or several that cannot be taken apart.
struct ModeGroup {
  Slopes slopes;
  // How many of its eigenvalues grow in the true motion, and how many are 0. Neither is a method's
  // doing.
  std::size_t growing = 0;
  std::size_t neutral = 0;
};

struct Modes {
  enum class Outcome { Found, NoSlopes, TooManyCoupled };

  Outcome outcome = Outcome::Found;
  double omega = 0;  // the size of the largest eigenvalue that does not grow; √(k/m) for a spring
  double swing = 0;  // the same among modes that are pulled back, and so could swing
  std::vector<ModeGroup> groups;  // a step is stable if it is so on each
  double work = 0;                // of finding them, in about nanoseconds
};

struct ModeOptions {
  // The method treats positions and velocities differently, so it feels more than the eigenvalues.
  bool partitioned = false;
  // The motion keeps its energy, so a mode that seems damped at one moment is not.
  bool conservative = false;
};

Modes modesOf(const Slopes& slopes, ModeOptions options);

}  // namespace orbitlab::analysis
