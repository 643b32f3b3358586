#include "analysis/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "methods/radau_step.hpp"

namespace orbitlab::analysis {
namespace {

// Gauss–Radau may cover this many of the scene's steps in one piece of work.
constexpr double kStepsPerOutput = 32;

Scene referenceScene(const Scene& scene) {
  double interval = evaluationWork(scene) > 1e4 ? 1 : kStepsPerOutput;
  // A collision is found only after a step, and an adaptive method cannot see one coming.
  if (traitsOf(scene).merges) interval = 1;
  if (traitsOf(scene).bounces()) interval = 1.0 / 32;
  Scene reference = scene.with(*findMethod("gauss-radau"), interval * scene.settings.dt);
  Parameters& parameters = reference.settings.parameters;
  for (const Parameter& parameter : parameters.table()) {
    if (parameter.approximates) parameters.set(parameter.key, parameter.fallback);
  }
  return reference;
}

}  // namespace

Reference::Reference(const Scene& scene)
    : trial_(referenceScene(scene)),
      solution_(scene.state),
      exact_(trial_.system().exact(trial_.state(), scene.settings.dt, solution_)) {}

bool Reference::advanceTowards(double elapsed) {
  if (!exact_) return trial_.advanceTowards(elapsed);
  trial_.system().exact(trial_.state(), elapsed, solution_);
  return true;
}

double Reference::ownStep() const {
  return trial_.state().methodMemory.empty() ? kInfinity : radau::Step::proposed(trial_.state());
}

const Places& Reference::places() {
  places_.read(trial_.system(), exact_ ? solution_ : trial_.state());
  return places_;
}

double roundOffError(double forceEvaluations, double extent, double travel) {
  return 4 * std::numeric_limits<double>::epsilon() * std::sqrt(forceEvaluations) *
         (extent + travel);
}

SampledReference::SampledReference(const Scene& scene, double duration)
    : scene_(scene), reference_(scene), duration_(duration) {
  // An exact solution is sampled only for the extent and the speed.
  double count = 64;
  if (!reference_.exact()) {
    affordable(referenceScene(scene), sceneSteps());
    const double most = std::max(8.0, 3e6 / evaluationWork(scene));
    count = std::min(std::clamp(sceneSteps(), 256.0, 8192.0), most);
    if (!traitsOf(scene).bounces()) spareSamples_ = std::min(most, 32768.0) - count;
  }
  sampleCount_ = static_cast<std::size_t>(count);
}

double SampledReference::regularTime(std::size_t sample) const {
  // Evenly spaced samples could all meet an orbit at one phase. The last is the very end.
  const auto fromEnd = static_cast<double>(sampleCount_ - 1 - sample);
  const double golden = fromEnd * std::numbers::phi;
  const double jitter = golden - std::floor(golden);
  return duration_ * (1 - (fromEnd + jitter) / static_cast<double>(sampleCount_));
}

bool SampledReference::prepare() {
  if (reference_.stopped() || regularSamples_ == sampleCount_) return true;
  // An error peaks in a close pass, which can fall between two regular samples.
  const double regular = regularTime(regularSamples_);
  const double soon = (times_.empty() ? 0 : times_.back()) + stride_;
  const bool extra = spareSamples_ >= 1 && soon < regular;
  if (reference_.advanceTowards(extra ? soon : regular)) {
    times_.push_back(extra ? soon : regular);
    stride_ = reference_.ownStep();
    if (extra) {
      --spareSamples_;
    } else {
      ++regularSamples_;
    }
    const Places& places = samples_.emplace_back(reference_.places());
    extent_ = std::max(extent_, longest(places.position));
    speed_ = std::max(speed_, longest(places.velocity));
  }
  return false;
}

double SampledReference::progress() const {
  return static_cast<double>(regularSamples_) / static_cast<double>(sampleCount_);
}

double SampledReference::adaptiveSteps() const {
  return std::max(std::min(sceneSteps(), 8.0), std::ceil(sceneSteps() / kStepsPerOutput));
}

double SampledReference::roundOff(double forceEvaluations) const {
  return roundOffError(forceEvaluations, extent_, speed_ * duration_);
}

ErrorRun::ErrorRun(SampledReference& truth, const Method& method, double steps, double limit)
    : truth_(truth),
      steps_(static_cast<std::int64_t>(steps)),
      dt_(truth.duration() / steps),
      remainder_((steps - std::floor(steps)) * dt_),
      limit_(limit),
      trial_(truth.scene().with(method, dt_)),
      // The exact solution costs more than a cheap step, so a long run is checked every few.
      stride_(std::max<std::int64_t>(
          1, std::min<std::int64_t>(steps_ / 8192, 32 / method.forceEvaluations))) {}

bool ErrorRun::work() {
  const bool exact = truth_.reference().exact();
  const std::int64_t pause = trial_.steps() + trial_.stepsPerPiece();
  do {
    if (!trial_.stepTowards(target_)) return false;
    if (trial_.stopped()) return true;
    const bool last = exact ? checkAgainstSolution() : checkAgainstSamples();
    if (last || error_ > limit_) return true;
  } while (trial_.steps() < pause);
  return false;
}

bool ErrorRun::checkAgainstSolution() {
  Reference& reference = truth_.reference_;
  reference.advanceTowards(static_cast<double>(target_) * dt_);
  error_ = std::max(error_, separation(trial_.places(), reference.places()));
  target_ = std::min(target_ + stride_, steps_);
  if (trial_.steps() < steps_) return false;
  if (remainder_ > 0) {
    reference.advanceTowards(truth_.duration());
    error_ = std::max(error_, separation(trial_.placesAfter(remainder_), reference.places()));
  }
  return true;
}

// Each step is held against the first sample that falls in it, by a short step on a copy.
bool ErrorRun::checkAgainstSamples() {
  const std::vector<Places>& samples = truth_.samples_;
  if (target_ == steps_) {
    error_ = std::max(error_, separation(trial_.placesAfter(remainder_), samples.back()));
    return true;
  }
  const auto stepBefore = [&] {
    if (sample_ + 1 == samples.size()) return steps_;
    return static_cast<std::int64_t>(truth_.times_[sample_] / dt_);
  };
  if (stepBefore() == target_) {
    const double ahead = truth_.times_[sample_] - static_cast<double>(target_) * dt_;
    error_ = std::max(error_, separation(trial_.placesAfter(ahead), samples[sample_]));
  }
  while (stepBefore() <= target_) ++sample_;
  target_ = stepBefore();
  return false;
}

}  // namespace orbitlab::analysis
