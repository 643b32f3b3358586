#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "analysis/error_run.hpp"
#include "analysis/registry.hpp"
#include "systems/bench_top.hpp"

using namespace orbitlab;
using namespace orbitlab::analysis;
using orbitlab::testing::benchTop;

namespace {

double largestError(const Scene& scene, double duration, const char* method, double steps) {
  SampledReference truth(scene, duration);
  while (!truth.prepare()) {
  }
  ErrorRun run(truth, *findMethod(method), duration / steps);
  while (!run.work()) {
  }
  return run.error();
}

}  // namespace

TEST_CASE("every study's progress rises to 1, and only then is there a result") {
  const nlohmann::json span = {{"duration", 2.0}};
  const std::map<std::string_view, nlohmann::json> studies{
      {"forecast", span},
      {"convergence", span},
      {"advice", {{"duration", 2.0}, {"positionError", 0.01}}},
      {"refinement", span},
      {"phase-space", nlohmann::json::object()},
      {"one-step", nlohmann::json::object()},
      {"path", span},
      {"period", {{"id", 0}}}};
  std::size_t tried = 0;
  forEachStudy([&](std::string_view name, auto start, auto /*keys*/) {
    if (!studies.contains(name)) return;
    CAPTURE(name);
    const auto study = start(benchTop("pendulum", "verlet", 0.02), Field(studies.at(name)));
    CHECK_THROWS_AS(study->result(), Error);
    bool rises = true;
    for (double last = 0; last < 1;) {
      const double fraction = study->advance();
      rises = rises && fraction >= last;
      last = fraction;
    }
    CHECK(rises);
    CHECK(study->advance() == 1);
    CHECK_NOTHROW(study->result());
    ++tried;
  });
  CHECK(tried == studies.size());
}

TEST_CASE("the largest error of Verlet on a spring is its phase drift") {
  // x = cos(n θ) with sin(θ/2) = ωΔt/2.
  const double omegaDt = 2 * std::numbers::pi / 50;
  double expected = 0;
  for (int n = 0; n <= 500; ++n) {
    const double miss = std::cos(n * 2 * std::asin(omegaDt / 2)) - std::cos(n * omegaDt);
    expected = std::fmax(expected, std::abs(miss));
  }
  CHECK(std::abs(largestError(benchTop("spring", "verlet", 0.01), 5, "verlet", 500) - expected) <
        1e-12);
}

TEST_CASE("Gauss-Radau as a reference agrees with the exact solution") {
  // A trace of drag changes nothing, except that no exact solution is known.
  const auto errorWith = [](double drag) {
    return largestError(benchTop("projectile", "euler", 0.1, {{"drag", drag}}), 3, "euler", 70);
  };
  const double halfGDtT = 0.5 * 9.81 * (3.0 / 70) * 3;
  CHECK(std::abs(errorWith(0) - halfGDtT) < 1e-11);
  CHECK(std::abs(errorWith(1e-300) - halfGDtT) < 1e-11);
}

TEST_CASE("an error run of a fractional number of steps is measured to the very end") {
  // Explicit Euler's height is off by g Δt t / 2 after whole steps, and by g h² / 2 more after a
  // last part h of one.
  const double dt = 3 / 7.5;
  const double expected = 0.5 * 9.81 * (dt * 7 * dt + 0.25 * dt * dt);
  for (const double drag : {0.0, 1e-300}) {
    const Scene shot = benchTop("projectile", "euler", 0.1, {{"drag", drag}});
    CHECK(std::abs(largestError(shot, 3, "euler", 7.5) - expected) < 1e-11);
  }
}
