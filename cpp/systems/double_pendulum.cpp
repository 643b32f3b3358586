#include <array>
#include <cmath>

#include "core/portable_math.hpp"
#include "systems/apparatus.hpp"

namespace orbitlab {
namespace {

constexpr std::array kParameters{
    Parameter{.key = "upperAngle",
              .label = "Upper angle",
              .unit = "°",
              .fallback = 120,
              .min = -180,
              .max = 180,
              .sliderMin = -180,
              .sliderMax = 180},
    Parameter{.key = "lowerAngle",
              .label = "Lower angle",
              .unit = "°",
              .fallback = 120,
              .min = -180,
              .max = 180,
              .sliderMin = -180,
              .sliderMax = 180},
    Parameter{.key = "offset",
              .label = "Gap between the twins",
              .unit = "rad",
              .fallback = 1e-7,
              .max = 1,
              .sliderMin = 1e-14,
              .sliderMax = 0.1,
              .logarithmic = true},
    kGravityParameter,
};

// Two independent double pendulums, each of two 1 kg bobs on 1 m rods. The bodies are upper,
// lower, upper, lower, and each one's coordinate is its rod's angle from straight down.
class DoublePendulum final : public System {
 public:
  explicit DoublePendulum(const Parameters& parameters) : g_(parameters["g"]) {}

  [[nodiscard]] Traits traits() const override {
    return {.velocityDependent = true, .cartesian = false, .velocities = 4};
  }

  // Lagrange's equations are  2 α₁ + cos δ α₂ = torque₁  and  cos δ α₁ + α₂ = torque₂.
  void accelerate(const Bodies& /*bodies*/, const Vectors& position, const Vectors& velocity,
                  double /*time*/, Vectors& out) override {
    for (const std::size_t upper : kUpperBobs) {
      const std::size_t lower = upper + 1;
      const double sine = portable::sin(position[upper] - position[lower]);
      const double cosine = portable::cos(position[upper] - position[lower]);
      const double upperTorque =
          -sine * velocity[lower] * velocity[lower] - 2 * g_ * portable::sin(position[upper]);
      const double lowerTorque =
          sine * velocity[upper] * velocity[upper] - g_ * portable::sin(position[lower]);
      const double determinant = 2 - cosine * cosine;
      out.set(upper, {(upperTorque - cosine * lowerTorque) / determinant});
      out.set(lower, {(2 * lowerTorque - cosine * upperTorque) / determinant});
    }
  }

  // Zero when all hang at rest, which puts the bobs 1.5 m below the pivot on average.
  Energy energy(const State& state) override {
    locate(state, position_, velocity_);
    return energyUnderGravity(state.bodies, position_, velocity_, g_, -1.5);
  }

  void locate(const State& state, Vectors& position, Vectors& velocity) const override {
    position.fit(state.count());
    velocity.fit(state.count());
    for (const std::size_t upper : kUpperBobs) {
      Vec3 place;
      Vec3 motion;
      for (const std::size_t bob : {upper, upper + 1}) {
        const double sine = portable::sin(state.position[bob]);
        const double cosine = portable::cos(state.position[bob]);
        position.set(bob, place += {sine, -cosine});
        velocity.set(bob, motion += state.velocity[bob] * Vec3{cosine, sine});
      }
    }
  }

  std::vector<Reading> readings(const State& state) override {
    const auto gap = [&](std::size_t bob) {
      return std::remainder(state.position[bob + 2] - state.position[bob], 2 * std::numbers::pi);
    };
    return {{"separation", "Separation of the twins", "rad", length({gap(0), gap(1)})}};
  }

  [[nodiscard]] std::vector<Shape> scenery() const override {
    return {{.kind = Shape::Kind::Rod, .toBody = 0},
            {.kind = Shape::Kind::Rod, .fromBody = 0, .toBody = 1},
            {.kind = Shape::Kind::Rod, .toBody = 2},
            {.kind = Shape::Kind::Rod, .fromBody = 2, .toBody = 3}};
  }

 private:
  static constexpr std::array<std::size_t, 2> kUpperBobs{0, 2};

  double g_;
  Vectors position_;
  Vectors velocity_;
};

State start(const Parameters& parameters) {
  const auto bob = [](double angle, std::uint32_t color) {
    return Body{.mass = 1, .position = {angle}, .radius = 0.08, .color = color};
  };
  constexpr std::uint32_t kOrange = 0xe69f00;
  constexpr std::uint32_t kBlue = 0x56b4e9;
  const double upper = parameters["upperAngle"] * kDegree;
  const double lower = parameters["lowerAngle"] * kDegree;
  return stateOf({bob(upper, kOrange), bob(lower, kOrange),
                  bob(upper + parameters["offset"], kBlue), bob(lower, kBlue)});
}

}  // namespace

Model doublePendulumModel() {
  return {"double-pendulum", kParameters, makeSystem<DoublePendulum>, start};
}

}  // namespace orbitlab
