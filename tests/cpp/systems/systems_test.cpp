#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <numbers>
#include <tuple>

#include "systems/bench_top.hpp"

using namespace orbitlab;
using namespace orbitlab::testing;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;
using std::numbers::pi;

namespace {

constexpr double kFrame = 1.0 / 60;
constexpr double kClamp = 0;
constexpr double kMirror = 1;

double energyOf(Simulation& simulation) {
  return simulation.diagnostics().energy.total() + simulation.state().mergerEnergy;
}

// Between the state after some steps and the exact solution from the present one.
double exactSolutionMiss(Simulation& simulation, std::int64_t steps) {
  const State start = simulation.state();
  State exact = start;
  const double elapsed = static_cast<double>(steps) * simulation.scene().settings.dt;
  REQUIRE(simulation.system().exact(start, elapsed, exact));
  simulation.step(steps);
  return length(exact.position.get(0) - simulation.state().position.get(0)) +
         length(exact.velocity.get(0) - simulation.state().velocity.get(0));
}

}  // namespace

TEST_CASE("every system's defaults and sliders lie within its limits") {
  for (const Model& type : systemModels()) {
    for (const Parameter& parameter : type.parameters) {
      CAPTURE(type.id, parameter.key);
      CHECK(std::clamp(parameter.fallback, parameter.min, parameter.max) == parameter.fallback);
      if (parameter.sliderMin == parameter.sliderMax) continue;
      CHECK(parameter.sliderMin >= parameter.min);
      CHECK(parameter.sliderMax <= parameter.max);
      CHECK((!parameter.logarithmic || parameter.sliderMin > 0));
    }
  }
}

TEST_CASE("every system goes on bit for bit from a copy, and survives a damaged record") {
  for (const Model& type : systemModels()) {
    CAPTURE(type.id);
    Simulation original(benchTop(type.id, "verlet", kFrame));
    original.step(100);
    Simulation copy(original.scene());
    Scene scene = original.scene();
    scene.state.systemMemory = {1, 2, 3};
    Simulation damaged(scene);
    for (Simulation* simulation : {&original, &copy, &damaged}) simulation->step(200);
    CHECK(copy.state().position == original.state().position);
    CHECK(copy.state().systemMemory == original.state().systemMemory);
    CHECK(damaged.state().position == original.state().position);
  }
}

TEST_CASE("measuring is not colliding") {
  Simulation simulation(benchTop(GENERATE("spring", "pendulum"), "verlet", kFrame));
  simulation.step(600);
  CHECK(!simulation.system().traits().collides);
  CHECK(simulation.collisions() == 0);
}

TEST_CASE("explicit Euler multiplies a spring's energy by 1 + (omega dt)^2 a step") {
  Simulation spring(benchTop("spring", "euler", kFrame));
  const double start = energyOf(spring);
  CHECK(std::isnan(reading(spring, "energyFactor")));
  spring.step(60);
  const double omegaDt = 4 * pi * kFrame;
  CHECK_THAT(reading(spring, "omegaDt"), WithinRel(omegaDt, 1e-14));
  CHECK_THAT(reading(spring, "energyFactor"), WithinRel(1 + omegaDt * omegaDt, 1e-14));
  CHECK_THAT(reading(spring, "energyFactor"), WithinAbs(1.0439, 5e-5));
  CHECK_THAT(energyOf(spring) / start, WithinAbs(13.1, 0.05));
}

TEST_CASE("semi-implicit Euler keeps its own invariant on a spring") {
  Simulation spring(benchTop("spring", "semi-implicit-euler", kFrame));
  for (int i = 0; i < 20; ++i) {
    spring.step(37);
    CHECK_THAT(reading(spring, "invariant"), WithinRel(16 * pi * pi, 1e-13));
  }
}

TEST_CASE("a spring blows up just past each method's limit") {
  const auto [method, limit] = GENERATE(table<const char*, double>(
      {{"semi-implicit-euler", 2}, {"verlet", 2}, {"rk4", 2 * std::numbers::sqrt2}}));
  const auto growth = [id = method](double omegaDt) {
    Simulation spring(benchTop("spring", id, omegaDt / (4 * pi)));
    const double start = energyOf(spring);
    spring.step(500);
    return energyOf(spring) / start;
  };
  CHECK(growth(0.99 * limit) < 200);
  CHECK(growth(1.01 * limit) > 1e20);
}

TEST_CASE("Verlet's measured frequency is high by the published amounts") {
  const auto [steps, percent] =
      GENERATE(table<int, double>({{10, 1.72}, {20, 0.416}, {40, 0.103}}));
  Simulation spring(benchTop("spring", "verlet", 0.5 / steps));
  spring.step(std::int64_t{200} * steps);
  CHECK_THAT(reading(spring, "frequencyError"), WithinRel(percent, 0.004));
}

TEST_CASE("a ball's last peak in 20 s follows the method and the floor rule") {
  const auto [method, floor, g, peak, digit] =
      GENERATE(table<const char*, double, double, double, double>({
          {"euler", kClamp, 9.8, 3.3, 0.1},
          {"euler", kClamp, 9.81, 3.2, 0.1},
          {"semi-implicit-euler", kClamp, 9.8, 0.18, 0.01},
          {"semi-implicit-euler", kClamp, 9.81, 0.886, 0.001},
          {"semi-implicit-euler", kMirror, 9.8, 0.98, 0.01},
          {"semi-implicit-euler", kMirror, 9.81, 0.99, 0.01},
      }));
  CAPTURE(method, floor, g);
  Simulation ball(benchTop("ball", method, kFrame, {{"floor", floor}, {"g", g}}));
  ball.step(1200);
  CHECK_THAT(reading(ball, "peakHeight"), WithinAbs(peak, digit / 2));
  CHECK(reading(ball, "bounces") == static_cast<double>(ball.collisions()));
}

TEST_CASE("in flight, explicit Euler raises the reachable height by g dt / 2 a second") {
  Simulation ball(benchTop("ball", "euler", kFrame, {{"height", 100}}));
  ball.step(60);
  CHECK_THAT(energyOf(ball) / 9.81 - 100, WithinRel(9.81 * kFrame / 2, 1e-9));
}

TEST_CASE("each bounce scales the peak by the square of the restitution") {
  Simulation ball(benchTop("ball", "verlet", 1e-5, {{"restitution", 0.8}}));
  ball.advanceTo(1.2);
  CHECK(reading(ball, "bounces") == 2);
  CHECK_THAT(reading(ball, "peakHeight"), WithinAbs(0.64, 1e-4));
}

TEST_CASE("the ball's exact solution is what tiny steps approach") {
  const double restitution = GENERATE(1.0, 0.9, 0.5, 0.0);
  const double wall = GENERATE(0.0, 1.0);
  CAPTURE(restitution, wall);
  Simulation ball(
      benchTop("ball", "verlet", 1e-5,
               {{"restitution", restitution}, {"speed", 7}, {"wall", wall}, {"floor", kMirror}}));
  CHECK(exactSolutionMiss(ball, 70'000) < 2e-3);
  CHECK(exactSolutionMiss(ball, 200'000) < 5e-3);
}

TEST_CASE("the container gains one ball a bounce up to its cap, and counts their energy") {
  Simulation container(
      benchTop("ball-container", "verlet", 1e-4, {{"maxBalls", 12}, {"floor", kMirror}}));
  const double start = energyOf(container);
  for (int i = 0; i < 50; ++i) {
    container.step(1000);
    const State& state = container.state();
    REQUIRE(state.count() == std::min<std::size_t>(12, 1 + container.collisions()));
    for (std::size_t ball = 0; ball < state.count(); ++ball) {
      REQUIRE(length(state.position.get(ball)) + state.bodies.radius[ball] <= 1 + 1e-12);
    }
  }
  CHECK(container.collisions() > 12);
  CHECK_THAT(energyOf(container), WithinAbs(start, 0.01 * container.diagnostics().energy.total()));
}

TEST_CASE("a pendulum's measured and exact periods match the elliptic integral") {
  // 2K(m)/π at m = sin²(θ/2): K(1/4) = 1.685750354812596, K(1/2) = Γ(1/4)²/(4√π).
  const double gamma = std::tgamma(0.25);
  for (const auto& [angle, quarter] :
       {std::pair(60.0, 1.685750354812596), std::pair(90.0, gamma * gamma / (4 * std::sqrt(pi)))}) {
    Simulation pendulum(benchTop("pendulum", "rk4", 0.001, {{"angle", angle}}));
    CHECK(std::isnan(reading(pendulum, "period")));
    pendulum.step(5000);
    const double period = 4 * quarter / std::sqrt(9.81);
    CHECK_THAT(reading(pendulum, "exactPeriod"), WithinRel(period, 1e-14));
    CHECK_THAT(reading(pendulum, "period"), WithinRel(period, 1e-10));
  }
}

TEST_CASE("the exact pendulum holds from any state, over the top too") {
  Scene scene = benchTop("pendulum", "yoshida8", 0.002);
  std::tie(scene.state.position[0], scene.state.velocity[0]) = GENERATE(
      table<double, double>({{0, 0}, {1e-4, 0}, {3.1, 0}, {-2, 1}, {14, -2}, {1, 9}, {-7, -8}}));
  CAPTURE(scene.state.position[0], scene.state.velocity[0]);
  Simulation pendulum(scene);
  CHECK(exactSolutionMiss(pendulum, 3333) < 1e-9);

  const Vec3 before = pendulum.positions().get(0);
  pendulum.advanceTo(pendulum.time() + pendulum.system().period(pendulum.state()));
  CHECK(length(pendulum.positions().get(0) - before) < 1e-9);
}

TEST_CASE("substeps divide the frame") {
  Simulation divided(benchTop("pendulum", "semi-implicit-euler", 1.0 / 32, {{"substeps", 8}}));
  Simulation fine(benchTop("pendulum", "semi-implicit-euler", 1.0 / 256));
  divided.step(100);
  fine.step(800);
  CHECK(divided.time() == fine.time());
  CHECK(divided.state().position == fine.state().position);
  CHECK(divided.state().forceEvaluations == 800);
}

TEST_CASE("a double pendulum's slow mode has the textbook frequency") {
  Simulation twins(benchTop("double-pendulum", "rk4", 0.001,
                            {{"upperAngle", 0.001}, {"lowerAngle", 0.001 * std::numbers::sqrt2}}));
  const double start = twins.state().position[0];
  twins.step(2000);
  const double omega = std::sqrt((2 - std::numbers::sqrt2) * 9.81);
  CHECK_THAT(twins.state().position[0] / start, WithinAbs(std::cos(2 * omega), 1e-7));
}

TEST_CASE("without drag a projectile lands at v^2 sin(2 angle) / g, and stays there") {
  Simulation shot(benchTop("projectile", "verlet", 0.1, {{"drag", 0}, {"angle", 30}}));
  CHECK(exactSolutionMiss(shot, 10) < 1e-12);
  CHECK(exactSolutionMiss(shot, 90) < 1e-12);
  CHECK_THAT(reading(shot, "range"), WithinRel(900 * std::sin(pi / 3) / 9.81, 1e-13));
  CHECK_THAT(reading(shot, "flightTime"), WithinRel(30 / 9.81, 1e-13));
  CHECK(shot.collisions() == 1);
}

TEST_CASE("with drag a vertical shot peaks at log(1 + k v^2 / g) / 2k") {
  Simulation shot(benchTop("projectile", "rk4", 0.001, {{"drag", 0.02}, {"angle", 90}}));
  shot.step(4000);
  CHECK_THAT(reading(shot, "peakHeight"), WithinAbs(std::log(1 + 0.02 * 900 / 9.81) / 0.04, 2e-6));
}
