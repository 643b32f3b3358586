#include <algorithm>
#include <cmath>

#include "analysis/eigenvalues.hpp"
#include "analysis/modes.hpp"
#include "analysis/reference.hpp"
#include "analysis/study.hpp"
#include "steps/step_integrator.hpp"

namespace orbitlab::analysis {
namespace {

constexpr double kSpacing = 0.02;  // in ωΔt
constexpr std::size_t kPoints = 200;
constexpr int kBisections = 40;
constexpr double kMostLooks = 400;
constexpr double kScoutingWork = 3e8;
constexpr double kClearlyFaster = 1.001;

// The factor by which a step multiplies a part's energy in the long run: the square of the spectral
// radius of the step's matrix. A column of that is the step from a state with a single 1 in it.
double growthOn(LinearSystem& part, const Method& method, Integrator& integrator, double dt) {
  const Traits traits = part.traits();
  State rest;
  rest.append(std::vector<Body>((traits.velocities + 2) / 3));
  const std::size_t kept = method.step ? method.step->kept.size() : 0;
  if (kept > 0) integrator.step(part, rest, dt);
  const std::size_t size = traits.positions + (1 + kept) * traits.velocities;
  const auto entry = [&](State& state, std::size_t i) -> double& {
    if (i < traits.positions) return state.position[i];
    const std::size_t array = (i - traits.positions) / traits.velocities;
    const std::size_t at = (i - traits.positions) % traits.velocities;
    return array == 0 ? state.velocity[at] : steps::keptArray(state, array - 1)[at];
  };
  std::vector<double> matrix(size * size);
  for (std::size_t column = 0; column < size; ++column) {
    State state = rest;
    entry(state, column) = 1;
    integrator.step(part, state, dt);
    for (std::size_t row = 0; row < size; ++row) matrix[row * size + column] = entry(state, row);
  }
  const double radius = spectralRadius(matrix, size);
  return radius * radius;
}

// Finds where along the true motion the fastest mode is fastest. Then: how much one step magnifies
// the modes there, against ωΔt, and where that first passes 1.
class StabilityStudy final : public StudyOf<Stability> {
 public:
  StabilityStudy(const Scene& scene, const Field& options)
      : method_(scene.settings.method),
        integrator_(scene.settings.makeIntegrator()),
        truth_(scene),
        span_(std::copysign(readPositive(options["duration"], 0), scene.settings.dt)) {
    const Traits traits = traitsOf(scene);
    const auto numbers = static_cast<double>(numbersIn(traits, scene.state));
    if (numbers > kMostNumbersWithModes) {
      throw Error(Failure::TooLarge, "Stability is found for at most {0} positions and velocities.",
                  {std::to_string(kMostNumbersWithModes)});
    }
    const Simulation applies(scene);
    result_.time = start_ = scene.time();
    result_.substeps = traits.substeps;
    result_.ownSteps = method_.adaptive || method_.isExact != nullptr;
    if (span_ != 0 && !traits.linear) {
      looks_ = std::min(kMostLooks, std::floor(kScoutingWork / (60 * numbers * numbers * numbers)));
    }
  }

 private:
  void look() {
    const double elapsed = looked_ == 0 ? 0 : span_ * looked_ / looks_;
    const bool arrived = truth_.advanceTowards(elapsed);
    if (looked_ > 0 && (truth_.stopped() || truth_.work() > kScoutingWork)) {
      looks_ = looked_ - 1;
      return;
    }
    if (!arrived) return;
    State state = truth_.state();
    state.time = start_ + elapsed;
    if (numbersIn(truth_.system().traits(), state) <= kMostNumbersWithModes) {
      Modes modes = modesOf(truth_.system(), state);
      slowest_ = std::min(slowest_, modes.omega);
      if (modes.omega > kClearlyFaster * modes_.omega) {
        modes_ = std::move(modes);
        result_.time = state.time;
      }
    }
    result_.until = state.time;
    ++looked_;
  }

  double growth(double omegaDt) {
    double largest = 0;
    for (LinearSystem& part : modes_.parts) {
      const double factor = growthOn(part, method_, *integrator_, omegaDt / modes_.omega);
      largest = std::isnan(factor) ? kInfinity : std::max(largest, factor);
    }
    return largest;
  }

  // Round-off needs more room in one large matrix, whose entries come from differences.
  [[nodiscard]] double mostStable() const {
    return modes_.parts[0].traits().velocities > 1 ? 1 + 1e-6 : 1 + 1e-9;
  }

  double limitBelow(double unstable) {
    double stable = unstable - kSpacing;
    const bool isFirst = result_.growth.size() == 1;
    for (int i = 0; i < kBisections; ++i) {
      const double middle = (stable + unstable) / 2;
      (growth(middle) > mostStable() ? unstable : stable) = middle;
    }
    // Growth that merely fades into round-off leaves no step stable.
    return isFirst && !(growth(stable / 2) < 1 - 1e-13) ? 0 : stable;
  }

  bool work() override {
    if (looked_ <= looks_) {
      look();
      return false;
    }
    if (modes_.parts.empty() || result_.ownSteps) return true;
    result_.omegaDt.push_back(kSpacing * static_cast<double>(result_.omegaDt.size() + 1));
    result_.growth.push_back(growth(result_.omegaDt.back()));
    if (!result_.limit && result_.growth.back() > mostStable()) {
      result_.limit = limitBelow(result_.omegaDt.back());
      result_.largestDt = *result_.limit / modes_.omega * result_.substeps;
    }
    return result_.omegaDt.size() == kPoints;
  }

  [[nodiscard]] double progress() const override {
    return (looked_ + static_cast<double>(result_.omegaDt.size())) / (looks_ + 1 + kPoints);
  }

  Stability report() override {
    result_.omega = modes_.omega;
    result_.varies = modes_.omega > 1.05 * slowest_;
    return result_;
  }

  Method method_;
  std::unique_ptr<Integrator> integrator_;
  Reference truth_;
  double span_;
  double start_ = 0;
  double looks_ = 0;  // after the one at the start
  double looked_ = 0;
  double slowest_ = kInfinity;
  Modes modes_;
  Stability result_;
};

}  // namespace

std::unique_ptr<StudyOf<Stability>> startStability(const Scene& scene, const Field& options) {
  return std::make_unique<StabilityStudy>(withStepping(scene, options), options);
}

}  // namespace orbitlab::analysis
