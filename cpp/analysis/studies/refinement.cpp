#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "analysis/reference.hpp"
#include "analysis/study.hpp"
#include "core/random.hpp"
#include "methods/behaviour.hpp"

namespace orbitlab::analysis {
namespace {

// Three runs at Δt, Δt/2 and Δt/4, and a twin of the finest from a slightly different start.
// Halving the step cannot tell chaos from a step that is too large, but the twin can.
constexpr std::array<std::int64_t, 4> kDivisions{1, 2, 4, 4};
constexpr std::size_t kShown = 3;
constexpr std::size_t kFinest = 2;
constexpr std::size_t kTwin = 3;
constexpr double kRelativeNudge = 1e-11;

Scene nudged(Scene scene) {
  Vectors& position = scene.state.position;
  const double extent = longest(position);
  const double size = kRelativeNudge * (extent > 0 ? extent : 1);
  const bool spatial = traitsOf(scene).gravitating;
  Random random(1);
  for (std::size_t i = 0; i < position.count(); ++i) {
    // A system's own coordinates may leave y and z unused.
    const Vec3 direction = spatial ? random.direction() : Vec3{random.uniform(0.5, 1)};
    position.set(i, position.get(i) + size * direction);
  }
  return scene;
}

// Up to and including an index.
double greatest(const Column& column, std::size_t last) {
  double value = 0;
  for (std::size_t i = 0; i <= last; ++i) value = std::max(value, column[i]);
  return value;
}

std::optional<std::size_t> firstAbove(const Column& column, double limit) {
  for (std::size_t i = 0; i < column.size(); ++i) {
    if (column[i] > limit) return i;
  }
  return {};
}

// "Physics or numerics?": whether a run changes when its step is halved, and why.
class RefinementStudy final : public StudyOf<Refinement> {
 public:
  RefinementStudy(const Scene& scene, const Field& options)
      : method_(scene.settings.method),
        traits_(traitsOf(scene)),
        dt_(scene.settings.dt),
        schedule_(affordable(scene, stepsIn(readPositive(options["duration"]), dt_), 11), options,
                  600, 1e4),
        tolerance_(readPositive(options["tolerance"], 0)),
        paths_(kShown, Paths(Paths::someOf(scene.state))) {
    for (std::size_t run = 0; run < trials_.size(); ++run) {
      const Scene start = scene.with(method_, dtOf(run));
      trials_[run] = std::make_unique<Trial>(run == kTwin ? nudged(start) : start);
    }
    if (traits_.conservative) trials_[kFinest]->simulation().baseline();
  }

 private:
  [[nodiscard]] double dtOf(std::size_t run) const {
    return dt_ / static_cast<double>(kDivisions[run]);
  }

  bool work() override {
    for (std::size_t run = 0; run < trials_.size(); ++run) {
      Trial& trial = *trials_[run];
      const std::int64_t target = kDivisions[run] * schedule_.nextStep();
      if (trial.steps() == target) continue;
      trial.stepTowards(target);
      stopped_ = trial.stopped();
      return stopped_.has_value();
    }
    takeSample();
    return schedule_.finishSample();
  }

  [[nodiscard]] double progress() const override { return schedule_.progress(); }

  void takeSample() {
    std::array<const Places*, kDivisions.size()> places{};
    for (std::size_t run = 0; run < trials_.size(); ++run) {
      places[run] = &trials_[run]->places();
      if (run < kShown) paths_[run].record(*places[run]);
      if (!collision_ && trials_[run]->collided()) collision_ = time_.size();
    }
    time_.push_back(trials_[0]->time());
    coarse_.push_back(separation(*places[0], *places[1]));
    fine_.push_back(separation(*places[1], *places[kFinest]));
    twin_.push_back(separation(*places[kFinest], *places[kTwin]));
    energyError_.push_back(
        traits_.conservative ? std::abs(trials_[kFinest]->simulation().energyError()) : 0);
    extent_ = std::max(extent_, longest(places[kFinest]->position));
    speed_ = std::max(speed_, longest(places[kFinest]->velocity));
  }

  [[nodiscard]] double amplificationBy(std::size_t sample) const {
    return twin_[0] > 0 ? greatest(twin_, sample) / twin_[0] : 1;
  }

  // In regular motion the twins drift apart in proportion to time; in chaos, exponentially.
  // An unstable step grows exponentially too, but it also ruins the energy.
  [[nodiscard]] bool isChaotic(double tolerance) const {
    const std::size_t end = firstAbove(twin_, tolerance).value_or(twin_.size() - 1);
    if (greatest(energyError_, end) > 0.1) return false;
    const double whole = amplificationBy(end);
    const double half = amplificationBy(end / 2);
    return whole > 1e8 || (whole > 1e3 && whole > 10 * half && half > 3 * amplificationBy(end / 4));
  }

  // The order that the runs show up to a sample.
  [[nodiscard]] std::optional<double> orderBy(std::size_t sample, double roundOff) const {
    const double coarse = greatest(coarse_, sample);
    const double fine = greatest(fine_, sample);
    if (method_.adaptive || fine <= roundOff || !(coarse > 0 && std::isfinite(coarse / fine))) {
      return {};
    }
    return portable::log(coarse / fine) / std::numbers::ln2;
  }

  Refinement report() override {
    const std::size_t last = time_.size() - 1;
    const double roundOff = roundOffError(trials_[kFinest]->forceEvaluations(), extent_,
                                          speed_ * std::abs(time_[last] - time_[0]));
    const double tolerance =
        tolerance_ > 0 ? tolerance_ : std::max(roundOff, 0.01 * paths_[kFinest].typicalRange());
    const auto parted = firstAbove(coarse_, tolerance);
    const std::size_t end = parted.value_or(last);
    const auto order = orderBy(end, roundOff);
    const int expectedOrder = orderOf(method_, traits_);
    const bool orderIsOff = order && *order < expectedOrder - 0.5;

    using enum Refinement::Verdict;
    Refinement::Verdict verdict = parted ? StepTooLarge : Converged;
    if (stopped_) {
      // An adaptive method stops only where bodies all but meet.
      verdict = method_.adaptive ? Collision : StepTooLarge;
    } else if (greatest(coarse_, last) <= roundOff) {
      verdict = RoundOff;
    } else if (parted || orderIsOff) {
      if (collision_ && *collision_ <= end) {
        verdict = Collision;
      } else if (isChaotic(tolerance)) {
        verdict = Chaos;
      }
    }

    std::vector<RefinedRun> runs(kShown);
    for (std::size_t run = 0; run < kShown; ++run) runs[run] = {dtOf(run), paths_[run].all()};
    const auto timeOf = [&](std::optional<std::size_t> sample) {
      return when(sample.has_value(), time_[sample.value_or(0)]);
    };
    return {.time = time_,
            .runs = std::move(runs),
            .coarseSeparation = coarse_,
            .fineSeparation = fine_,
            .tolerance = tolerance,
            .partTime = timeOf(parted),
            .finePartTime = timeOf(firstAbove(fine_, tolerance)),
            .collisionTime = timeOf(collision_),
            .order = order,
            .expectedOrder = expectedOrder,
            .amplification = amplificationBy(last),
            .verdict = verdict,
            .stopped = stopped_};
  }

  Method method_;
  Traits traits_;
  double dt_;
  Schedule schedule_;
  double tolerance_;  // 0 leaves it to the size of the motion
  std::array<std::unique_ptr<Trial>, kDivisions.size()> trials_;
  std::vector<Paths> paths_;
  Column time_, coarse_, fine_, twin_, energyError_;
  double extent_ = 0;
  double speed_ = 0;
  std::optional<std::size_t> collision_;
  std::optional<Message> stopped_;
};

}  // namespace

std::unique_ptr<StudyOf<Refinement>> startRefinement(const Scene& scene, const Field& options) {
  return std::make_unique<RefinementStudy>(withStepping(scene, options), options);
}

}  // namespace orbitlab::analysis
