#include <cmath>

#include "core/portable_math.hpp"
#include "systems/apparatus.hpp"
#include "systems/measurement.hpp"

namespace orbitlab {
namespace {

constexpr std::array kParameters{
    Parameter{.key = "period",
              .label = "Period",
              .unit = "s",
              .fallback = 0.5,
              .min = 1e-6,
              .max = 1e6,
              .sliderMin = 0.02,
              .sliderMax = 5,
              .logarithmic = true},
    Parameter{.key = "amplitude",
              .label = "Amplitude",
              .unit = "m",
              .fallback = 1,
              .min = 1e-6,
              .max = 1e6,
              .sliderMin = 0.1,
              .sliderMax = 1.5},
};

// One kilogram that moves along x, with a = −ω²x.
class Spring final : public System {
 public:
  explicit Spring(const Parameters& parameters)
      : period_(parameters["period"]),
        omega_(2 * std::numbers::pi / period_),
        anchor_(-2 * std::fmax(1, parameters["amplitude"])) {}

  [[nodiscard]] Traits traits() const override {
    return {.linear = true, .measures = true, .velocities = 1};
  }

  void accelerate(const Bodies& /*bodies*/, const Vectors& position, const Vectors& /*velocity*/,
                  double /*time*/, Vectors& out) override {
    out.set(0, {-omega_ * omega_ * position[0]});
  }

  Energy energy(const State& state) override { return energyOf(phaseOf(state)); }

  void beforeStep(State& state) override { before_ = phaseOf(state); }

  int afterStep(State& state, double dt) override {
    auto record = recall<Record>(state);
    record.dt = dt;
    record.energyBefore = energyOf(before_).total();
    record.stopwatch.watch({before_, phaseOf(state), dt});
    remember(state, record);
    return 0;
  }

  bool exact(const State& start, double elapsed, State& out) override {
    const auto [x, v] = phaseOf(start);
    const double angle = omega_ * std::fmod(elapsed, period_);
    const double cosine = portable::cos(angle);
    const double sine = portable::sin(angle);
    out.position[0] = x * cosine + v / omega_ * sine;
    out.velocity[0] = v * cosine - x * omega_ * sine;
    return true;
  }

  double period(const State& /*state*/) override { return period_; }

  std::vector<Reading> readings(const State& state) override {
    const auto record = recall<Record>(state);
    const auto [x, v] = phaseOf(state);
    const double total = energy(state).total();
    const double factor = total / record.energyBefore;
    const double invariant = 2 * total - omega_ * omega_ * record.dt * x * v;
    return {
        {"omegaDt", "ωΔt", "", omega_ * std::abs(record.dt), record.dt != 0},
        {"energyFactor", "Energy factor per step", "", factor, std::isfinite(factor)},
        {"invariant", "v² + ω²x² − ω²Δt·x·v", "m²/s²", invariant, std::isfinite(invariant)},
        {"frequencyError", "Frequency error", "%",
         100 * (period_ / record.stopwatch.meanPeriod() - 1), record.stopwatch.ready()},
    };
  }

  [[nodiscard]] std::vector<Shape> scenery() const override {
    return {{.kind = Shape::Kind::Wall, .from = {anchor_, -0.4}, .to = {anchor_, 0.4}},
            {.kind = Shape::Kind::Coil, .from = {anchor_}, .toBody = 0}};
  }

 private:
  struct Record {
    double dt = 0;
    double energyBefore = 0;
    Stopwatch stopwatch;
  };

  static Phase phaseOf(const State& state) { return {state.position[0], state.velocity[0]}; }

  [[nodiscard]] Energy energyOf(Phase phase) const {
    return {0.5 * phase.rate * phase.rate, 0.5 * omega_ * omega_ * phase.value * phase.value};
  }

  double period_;
  double omega_;
  double anchor_;
  Phase before_;
};

State start(const Parameters& parameters) {
  return stateOf({{.mass = 1, .position = {parameters["amplitude"]}, .radius = 0.14}});
}

}  // namespace

Model springModel() { return {"spring", kParameters, makeSystem<Spring>, start}; }

}  // namespace orbitlab
