#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "equations/equation_system.hpp"
#include "simulation/simulation.hpp"

using namespace orbitlab;
using nlohmann::json;

namespace {

Simulation typed(const std::string& text, std::string_view method, double dt) {
  const json scene{{"version", 1},
                   {"dt", dt},
                   {"method", method},
                   {"system", {{"type", "equations"}, {"text", text}}}};
  return Simulation(readScene(scene));
}

Traits traitsOfText(const std::string& text) { return equations::Equations(text).traits; }

const std::string kSpring = "x'' = -9*x; x(0) = 1; x'(0) = 0; energy = x'^2/2 + 9*x^2/2";

}  // namespace

TEST_CASE("every fixed-step method keeps its order under a force that depends on time") {
  // x = cos t + cos 2t
  const auto errorOf = [](const Method& method, int steps) {
    Simulation run = typed("x'' = -x - 3*cos(2*t); x(0) = 2; x'(0) = 0", method.id, 0.5 / steps);
    double worst = 0;
    for (int moment = 0; moment < 10; ++moment) {
      run.step(steps);
      const double truth = std::cos(run.time()) + std::cos(2 * run.time());
      worst = std::max(worst, std::abs(run.state().position[0] - truth));
    }
    return worst;
  };
  for (const Method& method : methods()) {
    if (method.adaptive || method.id == "wisdom-holman") continue;
    int steps = 1;
    while (steps < 256 && errorOf(method, 4 * steps) > 1e-13) steps *= 2;
    const double order = std::log2(errorOf(method, steps) / errorOf(method, 2 * steps));
    CAPTURE(method.id, steps, order);
    CHECK(std::abs(order - method.order) < 0.3);
  }
}

TEST_CASE("with its steps held to one length, each method with a tolerance is of order 5") {
  // No step under a force that depends on time is longer than ten intervals.
  const auto errorOf = [](const char* method, double h) {
    const json scene{{"version", 1},
                     {"dt", h / 10},
                     {"method", method},
                     {"tolerance", 1},
                     {"system", {{"type", "equations"}, {"text", "x' = x*cos(t); x(0) = 1"}}}};
    Simulation run(readScene(scene));
    double worst = 0;
    run.integrator().onOwnStep = [&](const State& state, double /*step*/) {
      worst = std::max(worst, std::abs(state.velocity[0] - std::exp(std::sin(state.time))));
    };
    run.advanceTo(6);
    return worst;
  };
  for (const char* method : {"dormand-prince", "radau-iia"}) {
    const double order = std::log2(errorOf(method, 0.1) / errorOf(method, 0.05));
    CAPTURE(method, order);
    CHECK(std::abs(order - 5) < 0.4);
  }
}

TEST_CASE("backward Euler divides a spring's energy by 1 + ω²Δt², and implicit midpoint keeps it") {
  for (const double dt : {0.01, 0.3, 20.0}) {
    Simulation backward = typed(kSpring, "backward-euler", dt);
    Simulation midpoint = typed(kSpring, "implicit-midpoint", dt);
    for (int step = 0; step < 40; ++step) {
      const double before = backward.diagnostics().energy.potential;
      backward.step();
      midpoint.step();
      CAPTURE(dt, step);
      CHECK(std::abs(before / backward.diagnostics().energy.potential / (1 + 9 * dt * dt) - 1) <
            1e-13);
      CHECK(std::abs(midpoint.diagnostics().energy.potential / 4.5 - 1) < 1e-13);
    }
  }
}

TEST_CASE("the engine finds what a force depends on, through its definitions") {
  const std::string start = "; x(0) = 1; x'(0) = 0; energy = x'^2/2 + x^2/2";
  const Traits plain = traitsOfText("x'' = -x; unused = t*x'" + start);
  CHECK((!plain.velocityDependent && !plain.timeDependent && plain.conservative));
  const Traits damped = traitsOfText("x'' = -x + drag; drag = -x'/9" + start);
  CHECK((damped.velocityDependent && !damped.timeDependent && !damped.conservative));
  const Traits driven = traitsOfText("x'' = -x + push; push = sin(t)" + start);
  CHECK((!driven.velocityDependent && driven.timeDependent && !driven.conservative));
  CHECK(traitsOfText("x'' = -x*y; y' = -y; y(0) = 1" + start).firstOrder);
  CHECK(!traitsOfText("x'' = -sign(x)" + start).smooth);
}

TEST_CASE("a bounce is found inside its step, however long that is") {
  // It lands at t = 1 at a speed of 2, and again at t = 2.6.
  const std::string ball = "y'' = -2; y(0) = 1; y'(0) = 0; when y < 0: y' = -0.8*y'";
  for (const char* method : {"verlet", "rk4", "implicit-midpoint", "dormand-prince", "radau-iia"}) {
    for (const double dt : {0.007, 0.7, 3.0}) {
      Simulation run = typed(ball, method, dt);
      run.advanceTo(3);
      CAPTURE(method, dt);
      CHECK(std::abs(run.state().position[0] - (1.28 * 0.4 - 0.16)) < 1e-9);
    }
  }
}

TEST_CASE("a stop ends the run at its own moment, and no later step moves it") {
  Simulation run = typed("y'' = -2; y(0) = 1; y'(0) = 0; when y < 0: stop", "rk4", 0.3);
  run.step(10);
  run.step(10);
  CHECK(run.ended());
  CHECK(std::abs(run.time() - 1) < 1e-12);
}
