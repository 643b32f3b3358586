#include <algorithm>
#include <cmath>
#include <limits>

#include "methods/radau_step.hpp"
#include "methods/stepping.hpp"

namespace orbitlab {
namespace {

// The step as a part of the shortest timescale: (7! × 1e-9)^(1/7), where the polynomial's last term
// is 1e-9 of the force and the step's error is below round-off (Rein & Spiegel 2015).
constexpr double kStepPerTimescale = 0.175;
constexpr double kMaxGrowth = 4;
constexpr double kShortestStep = 1e-18;  // as a part of the output interval
constexpr int kMaxSteps = 1'000'000;     // in one output interval

// How soon a body's acceleration changes, in lengths of the trial step.
double timescale(const radau::StepEnd& end, std::size_t body) {
  const double a = length(end.acceleration[0].get(body));
  const double jerk = length(end.acceleration[1].get(body));
  const double snap = 2 * length(end.acceleration[2].get(body));
  const double crackle = 6 * length(end.acceleration[3].get(body));
  const double change = jerk * jerk + a * snap;
  if (change == 0) return std::numeric_limits<double>::infinity();
  // The criterion of Pham, Rein & Spiegel (2024) falls to 0 where an acceleration passes through 0.
  // Half of Aarseth's, which is built the same way on one derivative more, takes over there.
  return std::sqrt(std::max(2 * a * a / change, change / (4 * (jerk * crackle + snap * snap))));
}

struct Limit {
  double step = std::numeric_limits<double>::infinity();  // 0 if the trial overflowed
  std::size_t body = 0;
  bool unresolved = false;  // positions have too few digits to show what sets the step
};

Limit stepLimit(const radau::StepEnd& end, const State& state, const Traits& traits, double h) {
  double meanSpeed = 0;
  for (std::size_t body = 0; body < state.count(); ++body)
    meanSpeed += length(end.velocity.get(body));
  meanSpeed /= static_cast<double>(state.count());

  Limit limit;
  double strongest = 0;
  // Noise looks like rapid change at any step, so no timescale counts that is too short for the
  // force to change the velocity by more than noise does.
  const double noise = 10 * std::max(1e-14, traits.forceError);
  for (std::size_t body = 0; body < state.count(); ++body) {
    const double a = length(end.acceleration[0].get(body));
    const double time = std::abs(h) * timescale(end, body);
    if (std::isnan(time)) return {0, body};
    strongest = std::max(strongest, a);
    if (time >= limit.step) continue;
    const double floor = noise * (meanSpeed + length(end.velocity.get(body))) / a;
    if (std::max(time, floor) < limit.step) limit = {std::max(time, floor), body};
  }

  // The time that the body needs to move through the last five digits of its position.
  const double digits = 1e-11 * length(state.position.get(limit.body));
  const double grain =
      std::min(std::sqrt(digits / strongest), digits / length(end.velocity.get(limit.body)));
  if (limit.step < grain) {
    // In space this is a collision. An angle is merely resting, as on a balanced pendulum.
    limit.unresolved = traits.cartesian;
    if (!traits.cartesian) limit.step = grain;
  }
  limit.step *= kStepPerTimescale;
  return limit;
}

// Everhart's (1985) implicit method of order 15. It crosses each interval dt in steps of its own.
class GaussRadau final : public Integrator {
 public:
  void step(System& system, State& state, double dt) override { cross(system, state, dt, false); }

  // Bodies must merge when they touch: as points, they would go on into a singularity.
  int stepAndResolve(System& system, State& state, double dt) override {
    return cross(system, state, dt, true);
  }

 private:
  int cross(System& system, State& state, double dt, bool resolve) {
    int collisions = 0;
    double left = dt;
    double leftRest = 0;  // what rounding has left out of it
    for (int steps = 0; left != 0 && state.count() > 0; ++steps) {
      if (steps == kMaxSteps) {
        throw Error(Failure::TooLarge,
                    "Gauss–Radau needs more than a million steps of its own to cross one interval "
                    "of {0}. Use a smaller dt, or soften close encounters.",
                    {formatNumber(dt)});
      }
      if (resolve) system.beforeStep(state);
      const double h = advance(system, state, left, kShortestStep * std::abs(dt));
      if (resolve && state.isFinite()) collisions += system.afterStep(state, h);
      const double rounded = left - h;
      const double rest = leftRest + ((left - rounded) - h);
      left = rounded == 0 ? 0 : rounded + rest;
      leftRest = rest - (left - rounded);
    }
    return collisions;
  }

  // Takes one step of at most `left`, and returns its length.
  double advance(System& system, State& state, double left, double shortest) {
    step_.begin(system, state);
    double wanted = radau::Step::proposed(state);
    if (!(wanted > shortest)) wanted = std::abs(left);
    for (;;) {
      // Equal steps to the end leave no sliver.
      const double h = left / std::max(1.0, std::ceil(std::abs(left) / wanted));
      const bool settled = step_.attempt(system, state, h);
      const Limit limit = stepLimit(step_.end(), state, system.traits(), h);
      const bool accepted = settled && 2 * limit.step > std::abs(h);
      wanted = accepted ? std::min(limit.step, kMaxGrowth * std::abs(h))
                        : std::clamp(limit.step, std::abs(h) / 16, std::abs(h) / 2);
      if (accepted ? limit.unresolved || limit.step <= shortest : wanted <= shortest) {
        throw Error(Failure::Stopped, "Gauss–Radau's step collapsed, as it does in a collision.");
      }
      if (accepted) {
        step_.accept(state, h, wanted);
        return h;
      }
    }
  }

  radau::Step step_;
};

std::unique_ptr<Integrator> makeIntegrator(const Method& /*method*/) {
  return std::make_unique<GaussRadau>();
}

std::vector<Operation> listOperations(const Method& /*method*/, const Traits& /*traits*/) {
  return {{Operation::Kind::Collocate, 1, {radau::kNodes.begin(), radau::kNodes.end()}}};
}

}  // namespace

Method gaussRadau() {
  return {.id = "gauss-radau",
          .name = "Gauss–Radau",
          .order = 15,
          .forceEvaluations = 22,  // one, and three sweeps of seven
          .adaptive = true,
          .makeIntegrator = makeIntegrator,
          .listOperations = listOperations};
}

}  // namespace orbitlab
