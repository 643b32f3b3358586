#include "analysis/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "methods/radau_step.hpp"

namespace orbitlab::analysis {
namespace {

// Gauss–Radau's output interval, in the scene's steps.
constexpr double kStepsPerOutput = 32;

Scene referenceScene(const Scene& scene) {
  // A bounce is found only after a step, and an adaptive method cannot see one coming.
  const double interval = traitsOf(scene).bounces() ? 1.0 / 32 : kStepsPerOutput;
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
    : whole_(std::make_unique<Span>(scene, 0, duration)), reference_(scene) {
  // An exact solution is sampled only for the extent and the speed.
  double count = 64;
  if (!reference_.exact()) {
    affordable(referenceScene(scene), sceneSteps());
    const double most = std::max(8.0, 3e6 / evaluationWork(scene));
    count = std::min(std::clamp(sceneSteps(), 256.0, 8192.0), most);
    if (!traitsOf(scene).bounces()) spareSamples_ = std::min(most, 32768.0) - count;
    if (traitsOf(scene).merges && scene.state.count() <= kMostBodiesWithReference) {
      mergerSpans_.push_back(std::make_unique<Span>(scene));
    }
  }
  sampleCount_ = static_cast<std::size_t>(count);
}

double SampledReference::regularTime(std::size_t sample) const {
  // Evenly spaced samples could all meet an orbit at one phase. The last is the very end.
  const auto fromEnd = static_cast<double>(sampleCount_ - 1 - sample);
  const double golden = fromEnd * std::numbers::phi;
  const double jitter = golden - std::floor(golden);
  return duration() * (1 - (fromEnd + jitter) / static_cast<double>(sampleCount_));
}

bool SampledReference::prepare() {
  if (reference_.stopped() || regularSamples_ == sampleCount_) return true;
  // An error peaks in a close pass, which can fall between two regular samples.
  const double regular = regularTime(regularSamples_);
  const double soon = (times_.empty() ? 0 : times_.back()) + stride_;
  const bool extra = spareSamples_ >= 1 && soon < regular;
  if (reference_.advanceTowards(directed(extra ? soon : regular))) {
    times_.push_back(extra ? soon : regular);
    if (!mergerSpans_.empty()) noteMerger(times_.back());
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

void SampledReference::noteMerger(double time) {
  if (reference_.scene().state.count() < mergerSpans_.back()->scene.state.count()) {
    mergerSpans_.back()->to = time;
    mergerSpans_.push_back(std::make_unique<Span>());
  }
  mergerSpans_.back()->scene = reference_.scene();
  mergerSpans_.back()->from = time;
}

double SampledReference::progress() const {
  return static_cast<double>(regularSamples_) / static_cast<double>(sampleCount_);
}

double SampledReference::adaptiveSteps() const {
  return std::max(std::min(sceneSteps(), 8.0), std::ceil(sceneSteps() / kStepsPerOutput));
}

double SampledReference::roundOff(double forceEvaluations) const {
  return roundOffError(forceEvaluations, extent_, speed_ * duration());
}

}  // namespace orbitlab::analysis
