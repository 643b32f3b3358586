#include "core/random.hpp"
#include "systems/apparatus.hpp"
#include "systems/bounce.hpp"

namespace orbitlab {
namespace {

constexpr double kContainerRadius = 1;
constexpr double kBallRadius = 0.03;
constexpr double kReach = kContainerRadius - kBallRadius;

constexpr std::array kParameters{
    kRestitutionParameter,
    kGravityParameter,
    kFloorParameter,
    Parameter{.key = "maxBalls",
              .label = "Most balls",
              .kind = Parameter::Kind::Integer,
              .fallback = 200,
              .min = 1,
              .max = 10000,
              .sliderMin = 1,
              .sliderMax = 1000,
              .logarithmic = true},
    Parameter{.key = "seed",
              .label = "Seed",
              .kind = Parameter::Kind::Integer,
              .fallback = 1,
              .max = 4294967295,
              .sliderMin = 1,
              .sliderMax = 100},
};

// It depends on the seed and its own id alone, so every method gets the same balls in turn.
Body newBall(std::uint64_t seed, BodyId id) {
  constexpr std::uint64_t kDraws = 3;
  constexpr std::array<std::uint32_t, 6> kColors{0xe69f00, 0x56b4e9, 0x009e73,
                                                 0xf0e442, 0xd55e00, 0xcc79a7};
  Random random(seed, kDraws * id);
  const double x = random.uniform(-0.4, 0.4);
  const double y = random.uniform(0, 0.5);
  const double speed = random.uniform(-1.5, 1.5);
  return {1, {x, y}, {speed}, kBallRadius, kColors[id % kColors.size()]};
}

// Balls that pass through one another inside a ring. Every bounce adds one, up to a cap.
class BallContainer final : public System {
 public:
  explicit BallContainer(const Parameters& parameters)
      : rule_(parameters),
        g_(parameters["g"]),
        maxBalls_(static_cast<std::size_t>(parameters["maxBalls"])),
        seed_(static_cast<std::uint64_t>(parameters["seed"])) {}

  [[nodiscard]] Traits traits() const override {
    return {.conservative = rule_.restitution == 1, .collides = true, .addsBodies = true};
  }

  void accelerate(const Bodies& /*bodies*/, const Vectors& /*position*/,
                  const Vectors& /*velocity*/, double /*time*/, Vectors& out) override {
    for (std::size_t i = 0; i < out.count(); ++i) out.set(i, {0, -g_});
  }

  Energy energy(const State& state) override {
    return energyUnderGravity(state.bodies, state.position, state.velocity, g_, -kReach);
  }

  int afterStep(State& state, double dt) override {
    int bounces = 0;
    for (std::size_t i = 0; i < state.count(); ++i) {
      const double distance = length(state.position.get(i));
      if (!(distance > kReach)) continue;
      const Vec3 inward = -state.position.get(i) / distance;
      const Vec3 velocity = state.velocity.get(i);
      const Phase before{kReach - distance, dot(velocity, inward)};
      const Phase after = rule_.apply(before, dt);
      state.position.set(i, (std::fmin(after.value, 2 * kReach) - kReach) * inward);
      state.velocity.set(i, velocity + (after.rate - before.rate) * inward);
      ++bounces;
    }
    for (int added = 0; added < bounces && state.count() < maxBalls_; ++added) addBall(state);
    if (bounces > 0) state.forgetHistory();
    return bounces;
  }

  std::vector<Reading> readings(const State& state) override {
    return {{"balls", "Balls", "", static_cast<double>(state.count())}};
  }

  [[nodiscard]] std::vector<Shape> scenery() const override {
    return {{.kind = Shape::Kind::Ring, .size = kContainerRadius}};
  }

 private:
  // The energy that it brings is counted separately, so that what is left is the method's error.
  void addBall(State& state) const {
    const Body ball = newBall(seed_, state.nextId);
    state.append({&ball, 1});
    state.mergerEnergy -=
        ball.mass * (0.5 * dot(ball.velocity, ball.velocity) + g_ * (ball.position.y + kReach));
  }

  BounceRule rule_;
  double g_;
  std::size_t maxBalls_;
  std::uint64_t seed_;
};

State start(const Parameters& parameters) {
  return stateOf({newBall(static_cast<std::uint64_t>(parameters["seed"]), 0)});
}

}  // namespace

Model ballContainerModel() {
  return {"ball-container", kParameters, makeSystem<BallContainer>, start};
}

}  // namespace orbitlab
