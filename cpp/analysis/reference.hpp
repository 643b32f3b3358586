#pragma once

#include "analysis/trial.hpp"

namespace orbitlab::analysis {

// The true motion: the exact solution, or else Gauss–Radau on the direct sum in double precision.
class Reference {
 public:
  explicit Reference(const Scene& scene);

  [[nodiscard]] bool exact() const { return exact_; }
  [[nodiscard]] ReferenceKind kind() const {
    return exact_ ? ReferenceKind::Exact : ReferenceKind::GaussRadau;
  }
  [[nodiscard]] const std::optional<Message>& stopped() const { return trial_.stopped(); }

  // One piece of work towards a time since the start; true once it has arrived or stopped.
  // The exact solution arrives at once, and only it can go back.
  bool advanceTowards(double elapsed);
  const Places& places();
  // The step that Gauss–Radau would take next, or infinity if it has none in mind.
  [[nodiscard]] double ownStep() const;

 private:
  Trial trial_;
  State solution_;
  Places places_;
  bool exact_;
};

// The position error that rounding alone may build up, where bodies lie within `extent` of the
// origin and move at most `travel`. It grows as a random walk.
double roundOffError(double forceEvaluations, double extent, double travel);

// The true motion over a duration, worked out once so that many runs can be held against it.
class SampledReference {
 public:
  SampledReference(const Scene& scene, double duration);

  // One piece of work. True once it is ready or the reference has stopped.
  bool prepare();
  [[nodiscard]] double progress() const;

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Reference& reference() const { return reference_; }
  [[nodiscard]] double duration() const { return duration_; }
  // Steps of the scene's own dt in the duration.
  [[nodiscard]] double sceneSteps() const { return stepsIn(duration_, scene_.settings.dt); }
  // Outputs for an adaptive method: enough to see its error, each a modest piece of work.
  [[nodiscard]] double adaptiveSteps() const;
  // The furthest that a body gets from the origin.
  [[nodiscard]] double extent() const { return extent_; }
  [[nodiscard]] double roundOff(double forceEvaluations) const;

 private:
  friend class ErrorRun;

  [[nodiscard]] double regularTime(std::size_t sample) const;

  Scene scene_;
  Reference reference_;
  double duration_;
  std::size_t sampleCount_;  // of regular ones, spread over the duration
  std::size_t regularSamples_ = 0;
  double spareSamples_ = 0;  // left for where the motion is quick
  double stride_ = kInfinity;
  std::vector<double> times_;
  std::vector<Places> samples_;
  double extent_ = 0;
  double speed_ = 0;
};

// Finds the largest position error of one method over a reference's duration, in equal steps.
class ErrorRun {
 public:
  // A fraction of a step is taken at the end, on a copy. It gives up as soon as the error passes
  // `limit`.
  ErrorRun(SampledReference& truth, const Method& method, double steps, double limit = kInfinity);

  // One piece of work. True at the end.
  bool work();

  [[nodiscard]] double dt() const { return dt_; }
  // Infinite if the run stopped.
  [[nodiscard]] double error() const { return trial_.stopped() ? kInfinity : error_; }
  [[nodiscard]] const Trial& trial() const { return trial_; }

 private:
  bool checkAgainstSolution();
  bool checkAgainstSamples();

  SampledReference& truth_;
  std::int64_t steps_;
  double dt_;
  double remainder_;  // the time that whole steps leave
  double limit_;
  Trial trial_;
  std::int64_t stride_;
  std::int64_t target_ = 0;
  std::size_t sample_ = 0;
  double error_ = 0;
};

}  // namespace orbitlab::analysis
