#pragma once

#include "analysis/reference.hpp"

namespace orbitlab::analysis {

// Finds the whole steps in each frame of a game with which a method stays within an error.
// Each count is run, because a smaller step can be worse than one at which errors happen to cancel.
class FrameSearch {
 public:
  // `dt` is a step that is known to pass. No run of more than 4 × `mostSteps` is tried.
  FrameSearch(SampledReference& truth, const Method& method, double framesPerSecond, double dt,
              double allowed, double mostSteps);

  // One piece of work. True at the end.
  bool work();
  [[nodiscard]] std::optional<FrameSteps> found() const;

 private:
  SampledReference& truth_;
  const Method& method_;
  double frames_;  // in the duration
  double allowed_;
  double mostSteps_;
  double stepsPerFrame_;
  int tries_ = 0;
  bool passed_ = false;
  std::unique_ptr<ErrorRun> run_;
};

}  // namespace orbitlab::analysis
