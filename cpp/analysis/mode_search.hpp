#pragma once

#include "analysis/modes.hpp"
#include "analysis/reference.hpp"

namespace orbitlab::analysis {

// Follows the true motion, for the moment at which its fastest mode is fastest.
class ModeSearch {
 public:
  // With a duration of 0 it looks at the start alone.
  ModeSearch(const Scene& scene, double duration, ModeOptions options);

  // One piece of work. True at the end.
  bool work();
  [[nodiscard]] double progress() const;

  [[nodiscard]] const Modes& fastest() const { return fastest_; }
  // Those of the moment with the fastest swing. For a damped pendulum that is the bottom, while
  // its fastest mode is one that dies away near the top.
  [[nodiscard]] const Modes& swinging() const { return swinging_; }
  [[nodiscard]] double time() const { return time_; }
  // How far it has looked, which is short of the duration if that takes too much work.
  [[nodiscard]] double until() const { return until_; }
  [[nodiscard]] bool varies() const { return fastest_.omega > 1.02 * slowest_; }
  // The slopes were the same all along the motion.
  [[nodiscard]] bool steady() const { return steady_; }

 private:
  void look(const State& state);
  [[nodiscard]] double spent() const { return truth_.work() + slopeWork_ + modeWork_; }

  Reference truth_;
  ModeOptions options_;
  double direction_;
  double start_;
  double span_;
  double elapsed_ = 0;  // at the next look
  bool done_ = false;
  Lineariser lineariser_;
  std::optional<Slopes> first_;
  double rate_ = 0;  // rough, as is the next
  double highestRate_ = 0;
  double slopeWork_ = 0;
  double modeWork_ = 0;
  Modes fastest_;
  Modes swinging_;
  double slowest_ = kInfinity;
  double time_;
  double until_;
  bool steady_ = false;
};

}  // namespace orbitlab::analysis
