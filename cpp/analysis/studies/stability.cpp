#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "analysis/study.hpp"
#include "analysis/trial.hpp"

namespace orbitlab::analysis {
namespace {

constexpr double kSpacing = 0.02;  // in ωΔt
constexpr std::size_t kPoints = 200;
constexpr double kStable = 1 + 1e-9;  // leaves room for round-off
constexpr int kBisections = 40;

// How much one step magnifies a spring's motion, against ωΔt, and where that first passes 1.
class StabilityStudy final : public StudyOf<Stability> {
 public:
  explicit StabilityStudy(Scene scene) : scene_(std::move(scene)) {
    if (!traitsOf(scene_).linear) throw Error(Failure::BadInput, "Stability needs a spring.");
    omega_ = 2 * std::numbers::pi / Simulation(scene_).system().period(scene_.state);
  }

 private:
  // A step is linear in x and v, so two starts give its matrix. The square of its largest
  // eigenvalue's size is the factor by which the energy grows in the long run.
  [[nodiscard]] double growth(double omegaDt) const {
    std::array<std::array<double, 2>, 2> images{};
    for (std::size_t i = 0; i < images.size(); ++i) {
      Scene start = scene_.with(scene_.settings.method, omegaDt / omega_);
      start.state.position[0] = i == 0 ? 1 : 0;
      start.state.velocity[0] = i == 0 ? 0 : omega_;
      start.state.forgetHistory();
      Trial trial(start);
      while (!trial.stepTowards(1)) {
      }
      images[i] = {trial.state().position[0], trial.state().velocity[0] / omega_};
    }
    const double halfTrace = (images[0][0] + images[1][1]) / 2;
    const double determinant = images[0][0] * images[1][1] - images[0][1] * images[1][0];
    const double discriminant = halfTrace * halfTrace - determinant;
    if (discriminant <= 0) return determinant;
    const double largest = std::abs(halfTrace) + std::sqrt(discriminant);
    return largest * largest;
  }

  [[nodiscard]] double limitBelow(double unstable) const {
    double stable = unstable - kSpacing;
    for (int i = 0; i < kBisections; ++i) {
      const double middle = (stable + unstable) / 2;
      (growth(middle) > kStable ? unstable : stable) = middle;
    }
    return stable;
  }

  bool work() override {
    omegaDt_.push_back(kSpacing * static_cast<double>(omegaDt_.size() + 1));
    growth_.push_back(growth(omegaDt_.back()));
    if (!limit_ && growth_.back() > kStable) {
      limit_ = growth_.size() == 1 ? 0 : limitBelow(omegaDt_.back());
    }
    return omegaDt_.size() == kPoints;
  }

  [[nodiscard]] double progress() const override {
    return static_cast<double>(omegaDt_.size()) / kPoints;
  }

  Stability report() override { return {omega_, omegaDt_, growth_, limit_}; }

  Scene scene_;
  double omega_ = 0;
  Column omegaDt_, growth_;
  std::optional<double> limit_;
};

}  // namespace

std::unique_ptr<StudyOf<Stability>> startStability(const Scene& scene, const Field& options) {
  return std::make_unique<StabilityStudy>(withStepping(scene, options));
}

}  // namespace orbitlab::analysis
