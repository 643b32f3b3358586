#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "methods/families.hpp"
#include "rig.hpp"

using namespace orbitlab;
using namespace orbitlab::rig;

namespace {

// One body with a = law(x, v, t).
class Equation final : public System {
 public:
  using Law = Vec3 (*)(Vec3, Vec3, double);
  Equation(Traits traits, Law law) : traits_(traits), law_(law) {}

  [[nodiscard]] Traits traits() const override { return traits_; }
  Energy energy(const State& /*state*/) override { return {}; }
  void accelerate(const Bodies& /*bodies*/, const Vectors& position, const Vectors& velocity,
                  double time, Vectors& out) override {
    out.set(0, law_(position.get(0), velocity.get(0), time));
  }

 private:
  Traits traits_;
  Law law_;
};

// A push that grows with time, and optionally a drag, on every body alike.
class Wind final : public ForceTerm {
 public:
  explicit Wind(double drag) : drag_(drag) {}

  [[nodiscard]] bool velocityDependent() const override { return drag_ > 0; }
  void add(const Bodies& /*bodies*/, const Vectors& /*position*/, const Vectors& velocity,
           double time, Vectors& out) override {
    for (std::size_t i = 0; i < out.count(); ++i) {
      out.set(i, out.get(i) + Vec3{0.01 * time, 0, 0} - drag_ * velocity.get(i));
    }
  }

 private:
  double drag_;
};

double orderFrom(const std::function<double(int)>& errorAt, int steps) {
  return std::log2(errorAt(steps) / errorAt(2 * steps));
}

}  // namespace

TEST_CASE("each method's reported order and cost under drag are the measured ones") {
  for (const Method& method : methods()) {
    Field system = dampedSpring();
    const State start = stateOf({{1, {1, 0, 0}}});
    const MethodBehaviour behaviour = behaviourOf(method, system, start);
    if (!behaviour.applies || method.adaptive) continue;
    CAPTURE(method.id);
    const auto spent = static_cast<int>(run(method, system, start, 0.1, 10).forceEvaluations);
    // Newton's iteration ends up to two rounds early on a force that is linear.
    CHECK(spent <= 10 * behaviour.forceEvaluations);
    CHECK(spent >= 10 * (behaviour.forceEvaluations - (method.implicit ? 2 : 0)));
    const auto errorAt = [&](int steps) { return dampedSpringError(method.id, 1, steps); };
    CHECK(std::abs(orderFrom(errorAt, 200) - behaviour.order) < 0.1);
    CHECK(!behaviour.symplectic);
    CHECK(behaviour.symmetric == (method.id == "implicit-midpoint"));
  }
}

TEST_CASE("a force that depends on time leaves every method its order") {
  // From rest at 0, x'' = −x + 3 sin 2t has the solution x = 2 sin t − sin 2t.
  Equation driven({}, [](Vec3 x, Vec3 /*v*/, double t) { return Vec3{3 * std::sin(2 * t)} - x; });
  for (const Method& method : methods()) {
    const State start = stateOf({{1}});
    if (!behaviourOf(method, driven, start).applies) continue;
    CAPTURE(method.id);
    const auto errorAt = [&](int steps) {
      const State end = run(method, driven, start, 2.0 / steps, steps);
      return std::hypot(end.position[0] - (2 * std::sin(2.0) - std::sin(4.0)),
                        end.velocity[0] - 2 * (std::cos(2.0) - std::cos(4.0)));
    };
    if (method.adaptive) {
      CHECK(errorAt(3) < (method.hasTolerance ? 10 * kTolerance.absolute : 1e-14));
    } else {
      CHECK(std::abs(orderFrom(errorAt, method.order > 4 ? 12 : 200) - method.order) < 0.3);
    }
  }
}

TEST_CASE("variables of first order are integrated by the methods that accept them") {
  Equation lorenz({.velocityDependent = true, .firstOrder = true, .cartesian = false},
                  [](Vec3 /*x*/, Vec3 y, double /*t*/) {
                    return Vec3{10 * (y.y - y.x), y.x * (28 - y.z) - y.y, y.x * y.y - 8 * y.z / 3};
                  });
  const State start = stateOf({{1, {}, {1, 1, 1}}});
  // SciPy 1.18 at a tolerance of 1e-13, at t = 10.
  const Vec3 expected{-4.902687541, -3.743872922, 24.69085810};
  CHECK(length(run("rk4", lorenz, start, 1e-4, 100'000).velocity.get(0) - expected) < 1e-8);
  CHECK(length(run("gauss-radau", lorenz, start, 1, 10).velocity.get(0) - expected) < 1e-8);
  for (const Method& method : methods()) {
    CHECK(behaviourOf(method, lorenz, start).applies == (!method.symplectic || method.implicit));
  }
}

TEST_CASE("every method and solver honours an extra force") {
  const double drag = GENERATE(0.0, 0.05);
  const SolverKind solver = GENERATE(SolverKind::Direct, SolverKind::BarnesHut, SolverKind::Fmm);
  GravitySystem gravity({.solver = {.kind = solver}});
  gravity.addForce(std::make_unique<Wind>(drag));
  const State start = stateOf({{1}, {0, {1, 0, 0}, {0, 1, 0}}});
  CHECK(gravity.period(start) == 0);
  CHECK(!gravity.traits().conservative);

  // The star feels the wind alone: v' = 0.01 t − drag v.
  const double end = 2;
  const double starSpeed = drag == 0
                               ? 0.005 * end * end
                               : 0.01 * (drag * end - 1 + std::exp(-drag * end)) / (drag * drag);
  const State fine = run("rk4", gravity, start, end / 4000, 4000);
  for (const Method& method : methods()) {
    CAPTURE(method.id, drag, solver);
    if (method.implicit && solver != SolverKind::Direct) {
      CHECK(warns(method.id, gravity, start, Caveat::Kind::DoesNotApply));
      continue;
    }
    const State last = run(method, gravity, start, end / 2000, 2000);
    // Without the wind, the planet would be 0.013 or more from here.
    CHECK(gap(last.position, fine.position) < (method.order == 1 ? 5e-3 : 1e-5));
    CHECK(std::abs(last.velocity[0] - starSpeed) < (method.order == 1 ? 2e-5 : 1e-8));
  }
}

TEST_CASE("a method made from coefficients runs and reports like a built-in one") {
  // Kutta's (1901) method of third order.
  const Method kutta =
      rungeKutta("kutta", "Kutta", 3, std::array{0.5, -1.0, 2.0, 1.0 / 6, 2.0 / 3, 1.0 / 6});
  Field system = spring();
  const State start = stateOf({{1, {1, 0, 0}}});
  const auto errorAt = [&](int steps) {
    return std::abs(run(kutta, system, start, 1.0 / steps, steps).position[0] - std::cos(1.0));
  };
  CHECK(std::abs(orderFrom(errorAt, 100) - 3) < 0.05);
  const MethodBehaviour behaviour = behaviourOf(kutta, system, start);
  CHECK(behaviour.forceEvaluations == 3);
  CHECK(behaviour.operations[2].weights == Column{-1, 2});
}
