#include <algorithm>
#include <cmath>

#include "analysis/frame_search.hpp"
#include "analysis/study.hpp"
#include "core/portable_math.hpp"
#include "methods/behaviour.hpp"

namespace orbitlab::analysis {
namespace {

constexpr double kFewestSteps = 8;  // fewer could meet the true path by luck
constexpr double kCloseEnough = 1.03;
constexpr double kOwnStepsPerOutput = 8;
constexpr double kMargin = 0.99;  // for a peak of the error between two samples
constexpr int kMostNarrowings = 12;
constexpr double kUsualWork = 1e9;  // for one run
constexpr double kMostWork = 1e10;

struct Choice {
  const Method* method = nullptr;
  double steps = 0;
  double forceEvaluations = 0;
  double error = 0;
};

// The search for the fewest steps with which one method stays within the allowed error.
// It climbs until a run passes, then narrows the gap to the last that failed.
struct Search {
  double steps = 0;  // of the next run
  double mostSteps = 0;
  double order = 0;
  double failed = 0;
  Choice best;
  int narrowings = 0;

  // Each of these takes the outcome of a run and sets the next. True if there is to be none.
  bool fail() {
    failed = steps;
    if (best.method) return narrow(std::sqrt(failed * best.steps));
    steps = std::min(4 * steps, mostSteps);
    return failed >= mostSteps;
  }

  bool pass(const Choice& choice, double allowed) {
    if (best.error > 0 && choice.error > best.error) {
      order = std::fmax(
          0.5, portable::log(choice.error / best.error) / portable::log(best.steps / choice.steps));
    }
    best = choice;
    if (failed == 0) return true;
    // Aims a little to the safe side of where the error law says the limit is.
    const double limit = steps * portable::pow(choice.error / allowed, 1 / order);
    if (limit * kCloseEnough >= steps) return true;
    return narrow(limit > failed ? 1.01 * limit : std::sqrt(failed * steps));
  }

  // Outputs that come faster than an adaptive method's own steps only add to its cost.
  bool widen(const Choice& choice) {
    best = choice;
    const double ownSteps = choice.forceEvaluations / choice.method->forceEvaluations;
    if (steps <= kFewestSteps || ownSteps > kOwnStepsPerOutput * steps) return true;
    steps = std::max(kFewestSteps, std::floor(steps / 4));
    return false;
  }

  bool narrow(double guess) {
    steps = std::min(std::ceil(guess), best.steps - 1);
    return steps <= failed || failed * kCloseEnough >= best.steps || ++narrowings > kMostNarrowings;
  }
};

// For each method, the largest step that keeps the position error within a limit.
class AdviceStudy final : public StudyOf<Advice> {
 public:
  AdviceStudy(const Scene& scene, const Field& options)
      : truth_(scene, readPositive(options["duration"])),
        asked_(readPositive(options["positionError"])),
        allowed_(kMargin * asked_),
        framesPerSecond_(readPositive(options["framesPerSecond"], 0)),
        start_(scene) {
    affordable(scene, truth_.sceneSteps());
    const double work = evaluationWork(scene);
    mostEvaluations_ =
        std::floor(std::clamp(64 * truth_.sceneSteps() * work, kUsualWork, kMostWork) / work);
    const Field listed = options["methods"];
    for (const Method& method : methods()) {
      bool wanted = !listed.present();
      for (std::size_t i = 0; !wanted && i < listed.size(); ++i) {
        wanted = &listed.item(i).entryOf(methods()) == &method;
      }
      if (wanted && applies(method)) methods_.push_back(&method);
    }
  }

 private:
  bool work() override {
    if (!truth_.prepare()) return false;
    if (frameSearch_) {
      if (!frameSearch_->work()) return false;
      if (const auto found = frameSearch_->found()) result_.frameSteps.push_back(*found);
      frameSearch_.reset();
    }
    if (current_ == methods_.size()) return true;
    const Method& method = *methods_[current_];
    if (const auto& reason = truth_.reference().stopped()) {
      leaveOut(method, *reason);
    } else if (!searchFurther(method)) {
      return false;
    }
    ++current_;
    return false;
  }

  [[nodiscard]] double progress() const override {
    const double within = run_ ? std::min(0.9, runs_ / 16.0) : 0;
    return (truth_.progress() + static_cast<double>(current_) + within) /
           static_cast<double>(methods_.size() + 1);
  }

  Advice report() override {
    result_.reference = truth_.reference().kind();
    result_.stopped = truth_.reference().stopped();
    return result_;
  }

  bool applies(const Method& method) {
    for (const Caveat& caveat : caveats(method, start_.system(), start_.state())) {
      if (caveat.kind != Caveat::Kind::DoesNotApply) continue;
      leaveOut(method, caveat.message);
      return false;
    }
    return true;
  }

  void leaveOut(const Method& method, const Message& reason) {
    result_.leftOut.push_back({method.id, reason});
  }

  void beginSearch(const Method& method) {
    const Traits traits = start_.system().traits();
    const double mostSteps =
        std::max(kFewestSteps, std::floor(mostEvaluations_ / costOf(method, traits)));
    search_ = {kFewestSteps, mostSteps, static_cast<double>(method.order)};
    // An adaptive method's Δt changes its error only through how soon a collision is noticed.
    if (method.adaptive) search_.steps = truth_.adaptiveSteps();
    runs_ = 0;
  }

  // One piece of work. True once the method has been ranked or left out.
  bool searchFurther(const Method& method) {
    if (!run_) {
      beginSearch(method);
    } else if (!run_->work()) {
      return false;
    } else if (judgeRun(method)) {
      conclude(method);
      run_.reset();
      return true;
    }
    run_ = std::make_unique<ErrorRun>(truth_, method, search_.steps, allowed_);
    ++runs_;
    return false;
  }

  bool judgeRun(const Method& method) {
    const Choice choice{&method, search_.steps, run_->trial().forceEvaluations(), run_->error()};
    const bool passed = choice.error <= allowed_;
    if (method.adaptive && !start_.system().traits().collides) {
      return !passed || search_.widen(choice);
    }
    return passed ? search_.pass(choice, allowed_) : search_.fail();
  }

  void conclude(const Method& method) {
    const Choice& best = search_.best;
    if (best.method) {
      const double dt = truth_.duration() / best.steps;
      std::vector<Recommendation>& choices = result_.choices;
      choices.insert(std::ranges::upper_bound(choices, best.forceEvaluations, {},
                                              &Recommendation::forceEvaluations),
                     {method.id, dt, best.forceEvaluations, best.error});
      if (framesPerSecond_ > 0 && !method.adaptive) {
        frameSearch_.emplace(truth_, method, framesPerSecond_, dt, asked_, search_.mostSteps);
      }
    } else if (const auto& reason = run_->trial().stopped()) {
      leaveOut(method, *reason);
    } else if (method.adaptive) {
      leaveOut(method, {"Even with steps of its own choosing, its error passes {0}.",
                        {formatNumber(asked_)}});
    } else {
      leaveOut(method, {"Its error passes {0} even at Δt = {1}, the smallest step tried.",
                        {formatNumber(asked_), formatNumber(run_->dt())}});
    }
  }

  SampledReference truth_;
  double asked_;
  double allowed_;
  double framesPerSecond_;  // 0 if the steps need not fit a frame
  Simulation start_;        // never stepped: it answers what applies
  double mostEvaluations_;
  std::vector<const Method*> methods_;
  std::size_t current_ = 0;
  Search search_;
  std::unique_ptr<ErrorRun> run_;
  int runs_ = 0;
  std::optional<FrameSearch> frameSearch_;  // of the method that has just been ranked
  Advice result_;
};

}  // namespace

std::unique_ptr<StudyOf<Advice>> startAdvice(const Scene& scene, const Field& options) {
  return std::make_unique<AdviceStudy>(forwards(scene), options);
}

}  // namespace orbitlab::analysis
