#include <algorithm>
#include <numbers>

#include "analysis/study.hpp"
#include "analysis/trial.hpp"
#include "analysis/two_bodies.hpp"
#include "gravity/dominance.hpp"
#include "simulation/inspect.hpp"
#include "systems/measurement.hpp"

namespace orbitlab::analysis {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kPatience = 4;            // in periods by Kepler's law
constexpr double kAdaptiveOutputs = 1024;  // at least, in a period

// The bodies nearer to the primary than this one is, if they weigh enough to shift its orbit.
std::vector<BodyId> companionsOf(const State& state, std::size_t body, std::size_t primary) {
  const auto distance = [&](std::size_t i) {
    return length(state.position.get(i) - state.position.get(primary));
  };
  std::vector<BodyId> ids;
  double mass = 0;
  for (std::size_t i = 0; i < state.count(); ++i) {
    if (i == primary || state.bodies.mass[i] <= 0 || distance(i) >= distance(body)) continue;
    ids.push_back(state.bodies.id[i]);
    mass += state.bodies.mass[i];
  }
  if (mass <= kCompanionShare * state.bodies.mass[primary]) ids.clear();
  return ids;
}

// Times one turn of a body against the fixed stars, about its primary or, as round a binary star,
// about the centre of mass of the primary and its companions.
class PeriodStudy final : public StudyOf<MeasuredPeriod> {
 public:
  PeriodStudy(Scene scene, BodyId id) : id_(id) {
    const std::size_t index = scene.indexOf(id).value_or(0);
    orbit_ = findOrbit(scene, index);
    if (!orbit_) return;
    const std::size_t primary = scene.indexOf(orbit_->around).value_or(0);
    companions_ = companionsOf(scene.state, index, primary);
    const auto [motion, mass] = aboutCenter(scene, index, primary);
    const double mu = scene.settings.gravity().law.G * (mass + scene.state.bodies.mass[index]);
    orbit_->elements = elementsFromMotion(motion, mu);
    orbit_->period = keplerPeriod(motion, mu);
    if (orbit_->period == 0) return;
    const Vec3 axis = cross(motion.position, motion.velocity);
    if (length(axis) == 0) return;

    if (scene.settings.method.adaptive) {
      scene.setDt(std::min(scene.settings.dt, orbit_->period / kAdaptiveOutputs));
    }
    dt_ = scene.settings.dt;
    keplerSteps_ = stepsIn(orbit_->period, dt_);
    mostSteps_ = affordable(scene, kPatience * keplerSteps_);
    primary_ = orbit_->around;
    winding_ = std::make_unique<Winding>(motion.position, axis);
    remaining_ = {-kTurn, winding_->rate(motion)};
    trial_ = std::make_unique<Trial>(scene);
  }

 private:
  // The body's motion relative to the centre, and the mass there.
  [[nodiscard]] std::pair<Motion, double> aboutCenter(const Scene& scene, std::size_t body,
                                                      std::size_t primary) const {
    Motion motion = relativeMotion(scene.state, body, primary);
    double mass = scene.state.bodies.mass[primary];
    for (const BodyId id : companions_) {
      const std::optional<std::size_t> i = scene.indexOf(id);
      if (!i || i == primary) continue;
      mass += scene.state.bodies.mass[*i];
      const double share = scene.state.bodies.mass[*i] / mass;
      const Motion other = relativeMotion(scene.state, body, *i);
      motion.position += share * (other.position - motion.position);
      motion.velocity += share * (other.velocity - motion.velocity);
    }
    return {motion, mass};
  }

  bool work() override {
    if (!trial_) return true;
    for (std::int64_t i = 0; i < trial_->stepsPerPiece(); ++i) {
      if (takeStep()) return true;
    }
    return false;
  }

  // True when there is no more to learn.
  bool takeStep() {
    const std::int64_t before = trial_->steps();
    if (!trial_->stepTowards(before + 1)) return false;
    const Scene& scene = trial_->simulation().scene();
    const auto body = scene.indexOf(id_);
    const auto primary = findSurvivor(scene, primary_);
    if (trial_->stopped() || !body || !primary || body == primary) return true;

    const Motion motion = aboutCenter(scene, *body, *primary).first;
    winding_->follow(motion.position);
    const StepCurve step{remaining_, {winding_->angle() - kTurn, winding_->rate(motion)}, dt_};
    remaining_ = step.after;
    if (remaining_.value >= 0) measured_ = (static_cast<double>(before) + step.zero()) * dt_;
    return measured_ || trial_->steps() >= mostSteps_;
  }

  [[nodiscard]] double progress() const override {
    return static_cast<double>(trial_->steps()) / keplerSteps_;
  }

  MeasuredPeriod report() override {
    if (!orbit_) return {};
    return {.around = orbit_->around,
            .companions = companions_.size(),
            .semiMajorAxis = orbit_->elements.semiMajorAxis,
            .measured = measured_,
            .kepler = when(orbit_->period > 0, orbit_->period),
            .stopped = trial_ ? trial_->stopped() : std::nullopt};
  }

  BodyId id_;
  BodyId primary_ = 0;
  std::vector<BodyId> companions_;
  std::optional<OrbitReport> orbit_;
  std::unique_ptr<Trial> trial_;  // null if there is nothing to measure
  std::unique_ptr<Winding> winding_;
  Phase remaining_;  // the angle, less a whole turn
  double dt_ = 0;
  double keplerSteps_ = 1;
  std::int64_t mostSteps_ = 0;
  std::optional<double> measured_;
};

}  // namespace

std::unique_ptr<StudyOf<MeasuredPeriod>> startPeriod(const Scene& scene, const Field& options) {
  const BodyId id = readBodyId(options["id"], scene);
  Scene forwards = withStepping(scene, options);
  forwards.setDt(std::abs(forwards.settings.dt));
  return std::make_unique<PeriodStudy>(std::move(forwards), id);
}

}  // namespace orbitlab::analysis
