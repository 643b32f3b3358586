#include "steps/identity.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "methods/rig.hpp"
#include "steps/step_integrator.hpp"

using namespace orbitlab;
using namespace orbitlab::steps;

namespace {

constexpr const char* kPositionVerlet =
    "old(0) = x - v*dt + a(x)*dt^2/2; next = 2*x - old + a(x)*dt^2; old = x; x = next";

Identity identityOf(const char* text, const Traits& traits = {}) {
  return identify(unmeasuredMethod("mine", text), traits);
}

struct Theory {
  const char* text;
  int order, cost;
  bool symplectic, symmetric;
};

}  // namespace

TEST_CASE("the trials find what theory says of each built-in explicit method") {
  for (const Method& method : methods()) {
    if (method.adaptive || method.implicit || method.ownCaveats != nullptr) continue;
    CAPTURE(method.id);
    const Identity identity = identify(method, {});
    CHECK(identity.order == method.order);
    CHECK(identity.forceEvaluations == method.forceEvaluations);
    CHECK(identity.symplectic == method.symplectic);
    CHECK(identity.symmetric == method.symmetric);
  }
}

TEST_CASE("a step that is no built-in method matches none, and is measured") {
  const Theory theory = GENERATE(values<Theory>({
      // The adjoint of semi-implicit Euler, and leapfrog that begins with a drift.
      {"x += v*dt; v += a(x)*dt", 1, 1, true, false},
      {"x += v*dt/2; v += a(x)*dt; x += v*dt/2", 2, 1, true, true},
      {"f = a(x); x += v*dt + f*dt^2/2; v += f*dt", 1, 1, false, false},
      // Ralston's method, and Kutta's of third order.
      {"f = a(x); g = a(x + 2*v*dt/3); x += v*dt + f*dt^2/2; v += (f + 3*g)*dt/4", 2, 2, false,
       false},
      {"a1 = a(x); v2 = v + a1*dt/2; a2 = a(x + v*dt/2); v3 = v + (2*a2 - a1)*dt\n"
       "a3 = a(x + (2*v2 - v)*dt); x += (v + 4*v2 + v3)*dt/6; v += (a1 + 4*a2 + a3)*dt/6",
       3, 3, false, false},
      // Ruth (1983).
      {"v += 7/24*a(x)*dt; x += 2/3*v*dt; v += 3/4*a(x)*dt; x -= 2/3*v*dt\n"
       "v -= a(x)*dt/24; x += v*dt",
       3, 3, true, false},
      // Adams and Bashforth, with two steps.
      {"u(0) = v; b(0) = a(x); f = a(x); x += (3*v - u)*dt/2; u = v; v += (3*f - b)*dt/2; b = f", 2,
       1, false, false},
      // These follow another equation.
      {"v += a(x)*dt; v *= 0.9999; x += v*dt", 0, 1, false, false},
      {"v += a(x)*dt; v *= 1 - 0.002*dt; x += v*dt", 0, 1, false, false},
      {"v += a(x)*dt/2; x += v*dt", 0, 1, true, false},
      {"v += a(x); x += v", 0, 1, true, false},
  }));
  CAPTURE(theory.text);
  const Identity identity = identityOf(theory.text);
  CHECK_FALSE(identity.matches);
  CHECK(identity.order == theory.order);
  CHECK(identity.forceEvaluations == theory.cost);
  CHECK(identity.symplectic == theory.symplectic);
  CHECK(identity.symmetric == theory.symmetric);
}

TEST_CASE("a coefficient that is off in its ninth digit is no match") {
  CHECK_FALSE(identityOf("v += a(x)*dt*0.500000001; x += v*dt; v += a(x)*dt/2").matches);
}

TEST_CASE("a step is named for what it is under the scene's kind of force") {
  const char* verlet = "v += a(x)*dt/2; x += v*dt; v += a(x)*dt/2";
  const Identity underDrag = identityOf(verlet, {.velocityDependent = true});
  CHECK_FALSE(underDrag.matches);
  CHECK(underDrag.resembles == "verlet");
  CHECK(underDrag.order == 1);
  CHECK(identityOf(kPositionVerlet, {.velocityDependent = true}).order == 2);

  const Traits driven{.timeDependent = true};
  CHECK(identityOf(verlet, driven).matches == "verlet");
  const char* clocked = "v += a(x, v, t)*dt/2; x += v*dt; t += dt; v += a(x, v, t)*dt/2";
  CHECK(identityOf(clocked, driven).matches == "verlet");
  const Method late = customMethod("mine", "", "v += a(x, t)*dt/2; x += v*dt; v += a(x, t)*dt/2");
  CHECK(orderOf(late, {}) == 2);
  CHECK(orderOf(late, driven) == 1);
}

TEST_CASE("position Verlet follows the closed form of its recurrence") {
  // On x'' = −x from rest at 1, x[n] = cos nθ with cos θ = 1 − dt²/2.
  rig::Field spring = rig::spring();
  const State start = rig::stateOf({{1, {1, 0, 0}}});
  const State end = rig::run(unmeasuredMethod("mine", kPositionVerlet), spring, start, 0.3, 100);
  CHECK(std::abs(end.position[0] - std::cos(100 * std::acos(1 - 0.3 * 0.3 / 2))) < 1e-12);
  CHECK(end.forceEvaluations == 102);  // two are for the starts
}

TEST_CASE("a step that sets no velocity is given one that is exact in free fall") {
  rig::Field fall({}, [](Vec3 /*x*/, Vec3 /*v*/) { return Vec3{-2}; });
  const State start = rig::stateOf({{1, {}, {1, 0, 0}}});
  const char* midway = "half(0) = v + a(x)*dt/2; x += half*dt; half += a(x)*dt";
  CHECK(rig::run(unmeasuredMethod("mine", midway), fall, start, 0.5, 4).velocity[0] == -3);
  CHECK(rig::run(unmeasuredMethod("mine", kPositionVerlet), fall, start, 0.5, 4).velocity[0] == -3);
}

TEST_CASE("a step of another length starts afresh, unless the memory is kept") {
  rig::Field free({}, [](Vec3 /*x*/, Vec3 /*v*/) { return Vec3{}; });
  const Method method = unmeasuredMethod("mine", kPositionVerlet);
  State state = rig::run(method, free, rig::stateOf({{1, {}, {1, 0, 0}}}), 1, 3);
  CHECK(keptArray(state, 0)[0] == 2);
  CHECK(rig::run(method, free, state, 0.5).position[0] == 3.5);
  keepMemory(state, 0.5);
  CHECK(rig::run(method, free, state, 0.5).position[0] == 4);
}
