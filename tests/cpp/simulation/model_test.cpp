#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "simulation/edit.hpp"
#include "simulation/field.hpp"
#include "simulation/resume.hpp"
#include "simulation/save.hpp"

using namespace orbitlab;
using Catch::Matchers::ContainsSubstring;
using nlohmann::json;

namespace {

constexpr std::array kParameters{
    Parameter{.key = "text", .kind = Parameter::Kind::Text, .max = 8},
    Parameter{.key = "terms", .kind = Parameter::Kind::List, .min = -10, .max = 10},
};

// x'' is a polynomial in time.
class Driven final : public System {
 public:
  explicit Driven(const Parameters& parameters) : terms_(parameters.value("terms").list) {}

  [[nodiscard]] Traits traits() const override { return {}; }
  Energy energy(const State& /*state*/) override { return {}; }
  void accelerate(const Bodies& /*bodies*/, const Vectors& /*position*/,
                  const Vectors& /*velocity*/, double time, Vectors& out) override {
    double sum = 0;
    for (const double term : terms_) sum = sum * time + term;
    out.set(0, {sum});
  }

 private:
  std::vector<double> terms_;
};

constexpr Model kDriven{"driven", kParameters,
                        [](const Parameters& parameters) -> std::unique_ptr<System> {
                          return std::make_unique<Driven>(parameters);
                        },
                        [](const Parameters& /*parameters*/) {
                          State state;
                          state.append(std::array<Body, 1>{});
                          return state;
                        }};

Scene driven(const json& recipe, const Method& method = *findMethod("rk4")) {
  const Parameters parameters = Field(recipe).parameters(kParameters);
  return {.settings = {.dt = 0.1, .method = method, .model = &kDriven, .parameters = parameters},
          .state = kDriven.start(parameters)};
}

const json kRecipe{{"type", "driven"}, {"text", "a = 6t"}, {"terms", {6.0, 0.0}}};

}  // namespace

TEST_CASE("parameters of text and of lists are read, saved and checked") {
  const Scene scene = driven(kRecipe);
  CHECK(writeScene(scene)["system"] == kRecipe);
  CHECK(writeScene(readSnapshot(takeSnapshot(scene), scene.settings)) == writeScene(scene));
  CHECK_THROWS_WITH(readSnapshot(takeSnapshot(scene), driven({{"text", "other"}}).settings),
                    ContainsSubstring("another scene"));
  CHECK_THROWS_WITH(driven({{"text", "far too long"}}), ContainsSubstring("limit of 8 bytes"));
  CHECK_THROWS_WITH(driven({{"terms", {1, 11}}}), ContainsSubstring("terms[1] must be from"));
  CHECK_THROWS_WITH(driven({{"terms", 1}}), ContainsSubstring("must be a list"));
}

TEST_CASE("the force sees the simulation's time, forwards and backwards") {
  Simulation simulation(driven(kRecipe));
  for (const double time : {2.0, 2.35, -1.0}) {
    simulation.advanceTo(time);
    CHECK(std::abs(simulation.positions()[0] - time * time * time) < 1e-12);
    CHECK(simulation.accelerations()[0] == 6 * time);
  }
}

TEST_CASE("the time that a force sees does not depend on how steps are batched") {
  for (const char* method : {"verlet", "rk4", "yoshida4", "gauss-radau"}) {
    Simulation together(driven(kRecipe, *findMethod(method)));
    Simulation singly(together.scene());
    together.step(300);
    for (int i = 0; i < 300; ++i) {
      singly = Simulation(singly.scene());
      singly.step();
    }
    CHECK(together.state().position == singly.state().position);
    CHECK(together.state().velocity == singly.state().velocity);
  }
}

TEST_CASE("an edit is no energy error, and a total of zero is measured by its parts") {
  // Two unit masses, one apart, on a parabola: kinetic 1 and potential −1.
  const auto body = [](double side) {
    return json{{"mass", 1}, {"position", {side / 2, 0}}, {"velocity", {0, side}}};
  };
  Simulation simulation(readScene(
      {{"version", 1}, {"dt", 0.01}, {"method", "euler"}, {"bodies", {body(1), body(-1)}}}));
  CHECK(simulation.energyError() == 0);
  simulation.step(20);
  const double gained = simulation.diagnostics().energy.total();
  CHECK(gained > 1e-3);
  CHECK(simulation.energyError() == gained / 2);

  Simulation heavier = edited(simulation, {{"kind", "change"}, {"id", 0}, {"body", {{"mass", 3}}}});
  const double total = heavier.diagnostics().energy.total();
  CHECK(std::abs(heavier.energyError() - gained / std::abs(total - gained)) < 1e-14);
}
