#include "analysis/frame_search.hpp"

#include <cmath>

namespace orbitlab::analysis {

FrameSearch::FrameSearch(SampledReference& truth, const Method& method, double framesPerSecond,
                         double dt, double allowed, double mostSteps)
    : truth_(truth),
      method_(method),
      frames_(truth.duration() * framesPerSecond),
      allowed_(allowed),
      mostSteps_(4 * mostSteps),
      stepsPerFrame_(std::ceil((1 - 1e-9) / (framesPerSecond * dt))) {}

bool FrameSearch::work() {
  constexpr int kMostTries = 12;
  if (!run_) {
    if (frames_ * stepsPerFrame_ > mostSteps_) return true;
    run_ = std::make_unique<ErrorRun>(truth_, method_, frames_ * stepsPerFrame_, allowed_);
  }
  if (!run_->work()) return false;
  passed_ = run_->error() <= allowed_;
  if (passed_ || ++tries_ == kMostTries) return true;
  stepsPerFrame_ = std::ceil(1.05 * stepsPerFrame_);
  run_.reset();
  return false;
}

std::optional<FrameSteps> FrameSearch::found() const {
  return when(passed_, FrameSteps{method_.id, stepsPerFrame_});
}

}  // namespace orbitlab::analysis
