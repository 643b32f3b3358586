#include "analysis/error_run.hpp"

#include <algorithm>

namespace orbitlab::analysis {
namespace {

constexpr double kRounding = 1e-12;        // of a duration that is a whole number of steps
constexpr std::int64_t kMostChecks = 512;  // in one span

Scene sceneFor(const SampledReference& truth, const Method& method, double dt,
               std::optional<double> tolerance) {
  Scene scene = truth.scene().with(method, truth.directed(dt));
  if (tolerance) scene.settings.tolerance = {*tolerance};
  return scene;
}

}  // namespace

ErrorRun::ErrorRun(SampledReference& truth, const Method& method, double dt, double limit,
                   std::optional<double> tolerance)
    : truth_(truth),
      dt_(dt),
      steps_(static_cast<std::int64_t>(truth.duration() / dt * (1 + kRounding))),
      remainder_(truth.duration() - static_cast<double>(steps_) * dt),
      limit_(limit),
      trial_(sceneFor(truth, method, dt, tolerance)),
      // The exact solution costs more than a cheap step, so a long run is checked every few.
      stride_(std::max<std::int64_t>(
          1, std::min<std::int64_t>(steps_ / 8192, 32 / method.forceEvaluations))) {
  if (remainder_ < kRounding * truth.duration()) remainder_ = 0;
  // An error peaks just before a merger wipes it out. And where a limit must be kept, a part of one
  // long step is too unlike the step before to stand in for it.
  spans_ = truth.mergerSpans_;
  if (limit < kFarthest && steps_ <= kMostChecks && !truth.reference().exact()) {
    spans_ = {&truth.whole_, 1};
  }
}

bool ErrorRun::work() {
  const bool exact = truth_.reference().exact();
  const std::int64_t pause = trial_.steps() + trial_.stepsPerPiece();
  do {
    if (!trial_.stepTowards(target_)) return false;
    if (trial_.stopped()) return true;
    const Check check = exact ? checkAgainstSolution() : checkAgainstSamples();
    if (check == Check::Paused) return false;
    if (check == Check::Last || error_ > limit_) return true;
  } while (trial_.steps() < pause);
  return false;
}

bool ErrorRun::compare(double ahead, const Places& truth) {
  const Places* places = trial_.placesAfter(ahead);
  if (places != nullptr) error_ = std::max(error_, separation(*places, truth));
  return places != nullptr;
}

ErrorRun::Check ErrorRun::checkAgainstSolution() {
  Reference& reference = truth_.reference_;
  reference.advanceTowards(truth_.directed(static_cast<double>(target_) * dt_));
  compare(0, reference.places());
  target_ = std::min(target_ + stride_, steps_);
  if (trial_.steps() < steps_) return Check::Made;
  if (remainder_ == 0) return Check::Last;
  reference.advanceTowards(truth_.directed(truth_.duration()));
  return compare(remainder_, reference.places()) ? Check::Last : Check::Paused;
}

// Each step is held against the first sample that falls in it, by a short step on a copy.
ErrorRun::Check ErrorRun::checkAgainstSamples() {
  const std::vector<Places>& samples = truth_.samples_;
  if (!checkWithinSpan()) return Check::Paused;
  if (target_ == steps_) return compare(remainder_, samples.back()) ? Check::Last : Check::Paused;
  const auto stepBefore = [&] {
    if (sample_ + 1 == samples.size()) return steps_;
    return std::min(steps_, static_cast<std::int64_t>(truth_.times_[sample_] / dt_));
  };
  if (stepBefore() == target_) {
    const double ahead = truth_.times_[sample_] - static_cast<double>(target_) * dt_;
    if (!compare(ahead, samples[sample_])) return Check::Paused;
  }
  while (stepBefore() <= target_) ++sample_;
  target_ = std::min(stepBefore(), nextStepWithinSpan());
  return Check::Made;
}

// Either run may be the first to merge. False if the reference has yet to get there.
bool ErrorRun::checkWithinSpan() {
  if (span_ >= spans_.size()) return true;
  const auto& [scene, from, to] = *spans_[span_];
  const double time = static_cast<double>(target_) * dt_;
  if (time <= from || time >= to) return true;
  if (!inSpan_) inSpan_ = std::make_unique<Reference>(scene);
  if (!inSpan_->advanceTowards(truth_.directed(time - from))) return false;
  const double error = separation(trial_.places(), inSpan_->places());
  if (error < kInfinity && !inSpan_->stopped()) error_ = std::max(error_, error);
  return true;
}

std::int64_t ErrorRun::nextStepWithinSpan() {
  for (; span_ < spans_.size(); ++span_, inSpan_.reset()) {
    const auto& [scene, from, to] = *spans_[span_];
    const double stride = std::max(1.0, std::floor((to - from) / dt_ / kMostChecks));
    const double next = std::max(static_cast<double>(target_) + stride, std::floor(from / dt_) + 1);
    if (next * dt_ < to) return static_cast<std::int64_t>(next);
  }
  return steps_;
}

}  // namespace orbitlab::analysis
