#include <algorithm>

#include "analysis/error_bar.hpp"
#include "analysis/study.hpp"
#include "analysis/trial.hpp"
#include "core/random.hpp"
#include "methods/behaviour.hpp"
#include "quantities/quantities.hpp"

namespace orbitlab::analysis {
namespace {

constexpr std::int64_t kMostSamples = 512;
constexpr std::int64_t kLateShare = 12;  // the last twelfth of the run is near its end
constexpr std::array<std::int64_t, 3> kDivisions{1, 2, 4};

// A quantity at the end of runs at Δt, Δt/2 and Δt/4, and its error bar.
class MeasurementStudy final : public StudyOf<Measurement> {
 public:
  MeasurementStudy(const Scene& scene, const Field& options)
      : elapsed_(std::copysign(readPositive(options["duration"]), scene.settings.dt)),
        // The last step, which may be a short one, lands on the end.
        wholeSteps_(affordable(scene, stepsIn(std::abs(elapsed_), scene.settings.dt), 7) - 1),
        samples_(std::min(wholeSteps_, kMostSamples)) {
    for (const std::int64_t division : kDivisions) {
      // A run that is under way goes on as it would.
      Trial& trial = *trials_.emplace_back(std::make_unique<Trial>(
          division == 1 ? scene : scene.refined(static_cast<double>(division))));
      quantities_
          .emplace_back(scene, trial.system(), std::array{options["quantity"].text()},
                        Quantities::Use::Numbers)
          .followAngles();
    }
    const Method& method = scene.settings.method;
    const Traits traits = traitsOf(scene);
    runs_.order = method.adaptive ? 0 : orderOf(method, traits);
    runs_.lateFrom = static_cast<std::size_t>(samples_ + 1 - (samples_ + 1) / kLateShare);
  }

 private:
  double valueOf(std::size_t run, const State& state) {
    Simulation& simulation = trials_[run]->simulation();
    return quantities_[run].at(simulation.system(), state, simulation.stepSize())[0];
  }

  bool work() override {
    Trial& trial = *trials_[run_];
    const bool isLast = sample_ > samples_;
    const std::int64_t step = samples_ > 0 ? sample_ * wholeSteps_ / samples_ : 0;
    if (!(isLast ? trial.advanceTowards(elapsed_) : trial.stepTowards(kDivisions.at(run_) * step)))
      return false;
    // A run that stops has no value from then on. The finer ones may still have.
    runs_.values.at(run_).push_back(trial.stopped() ? kUnknown : valueOf(run_, trial.state()));
    if (++run_ < trials_.size()) return false;
    run_ = 0;
    ++sample_;
    return isLast;
  }

  [[nodiscard]] double progress() const override {
    return static_cast<double>(sample_) / static_cast<double>(samples_ + 2);
  }

  // Round-off adds up as a random walk, and a change of size turns into a growing one of phase.
  double noise() {
    constexpr double kNudge = 1e-9;
    const Trial& finest = *trials_.back();
    const double value = runs_.values.back().back();
    double sensitivity = std::abs(value);
    Random random(1);
    for (int tried = 0; tried < 3; ++tried) {
      State nudged = finest.state();
      nudged.time *= 1 + kNudge;
      for (Vectors* vectors : {&nudged.position, &nudged.velocity}) {
        for (std::size_t i = 0; i < vectors->size(); ++i)
          (*vectors)[i] *= 1 + kNudge * random.uniform(-1, 1);
      }
      const double change = std::abs(valueOf(trials_.size() - 1, nudged) - value) / kNudge;
      // More than this is a jump of the formula.
      if (change < 1e6 * (1 + std::abs(value))) sensitivity = std::max(sensitivity, change);
    }
    return 16 * std::numeric_limits<double>::epsilon() * std::sqrt(1 + finest.forceEvaluations()) *
           sensitivity;
  }

  Measurement report() override {
    runs_.noise = noise();
    Measurement result = errorBar(runs_);
    result.time = trials_[0]->time();
    for (const auto& trial : trials_) {
      if (trial->stopped()) result.reason = trial->stopped();
    }
    return result;
  }

  double elapsed_;
  std::int64_t wholeSteps_;
  std::int64_t samples_;  // between the start and the end
  std::vector<std::unique_ptr<Trial>> trials_;
  std::vector<Quantities> quantities_;
  ThreeRuns runs_;
  std::int64_t sample_ = 0;
  std::size_t run_ = 0;
};

}  // namespace

std::unique_ptr<StudyOf<Measurement>> startMeasurement(const Scene& scene, const Field& options) {
  return std::make_unique<MeasurementStudy>(withStepping(scene, options), options);
}

}  // namespace orbitlab::analysis
