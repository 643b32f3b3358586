#include "gravity/gravity_model.hpp"

#include <array>
#include <limits>

namespace orbitlab {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
constexpr GravitySettings kDefaults;

// In the order of SolverKind, and of false and true.
constexpr std::array<std::string_view, 4> kSolverLabels{"Exact sum", "Barnes–Hut",
                                                        "Fast multipoles", "Automatic"};
constexpr std::array<std::string_view, 2> kCollisions{"none", "merge"};

template <SolverKind Kind>
bool solvesBy(const Parameters& all) {
  return gravitySettings(all).solver.kind == Kind;
}

constexpr std::array kParameters{
    Parameter{.key = "G", .label = "G", .fallback = kDefaults.law.G, .max = kUnbounded},
    Parameter{.key = "softening",
              .label = "Softening",
              .max = kUnbounded,
              .sceneLength = true,
              .note = "The length ε in r² + ε²."},
    Parameter{.key = "collisions",
              .label = "Bodies that touch merge",
              .kind = Parameter::Kind::Flag,
              .max = 1,
              .choices = kCollisions,
              .control = "mergers"},
    Parameter{.key = "solver",
              .label = "Forces",
              .kind = Parameter::Kind::Choice,
              .max = 3,
              .choices = kSolverNames,
              .choiceLabels = kSolverLabels,
              .approximates = true},
    Parameter{.key = "precision",
              .label = "Single precision",
              .kind = Parameter::Kind::Flag,
              .max = 1,
              .choices = kPrecisionNames,
              .approximates = true,
              .applies = solvesBy<SolverKind::Direct>,
              .note = "The arithmetic of the direct pair kernel."},
    Parameter{.key = "openingAngle",
              .label = "Opening angle θ",
              .fallback = kDefaults.solver.openingAngle,
              .min = 0.1,
              .max = 1.2,
              .sliderMin = 0.1,
              .sliderMax = 1.2,
              .approximates = true,
              .applies = solvesBy<SolverKind::BarnesHut>,
              .note = "Barnes–Hut's θ."},
    Parameter{.key = "accuracy",
              .label = "Force error allowed",
              .fallback = kDefaults.solver.accuracy,
              .min = 1e-4,
              .max = 0.1,
              .sliderMin = 1e-4,
              .sliderMax = 0.1,
              .logarithmic = true,
              .approximates = true,
              .applies = solvesBy<SolverKind::Fmm>,
              .note = "The fmm solver's aim for the 99th-percentile relative force error."},
};

std::unique_ptr<System> make(const Parameters& parameters) {
  return std::make_unique<GravitySystem>(gravitySettings(parameters));
}

}  // namespace

const Model& gravityModel() {
  static constexpr Model kModel{"gravity", kParameters, make};
  return kModel;
}

GravitySettings gravitySettings(const Parameters& parameters) {
  if (parameters.table().data() != kParameters.data()) return kDefaults;
  return {.law = {parameters["G"], parameters["softening"]},
          .solver = {.kind = static_cast<SolverKind>(parameters["solver"]),
                     .precision = static_cast<Precision>(parameters["precision"]),
                     .openingAngle = parameters["openingAngle"],
                     .accuracy = parameters["accuracy"]},
          .merge = parameters["collisions"] != 0};
}

}  // namespace orbitlab
