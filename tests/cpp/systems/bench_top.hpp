#pragma once

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <utility>

#include "simulation/simulation.hpp"
#include "systems/registry.hpp"

namespace orbitlab::testing {

using Choices = std::initializer_list<std::pair<std::string_view, double>>;

inline Scene benchTop(std::string_view system, std::string_view method, double dt,
                      Choices choices = {}) {
  const Model& type = *std::ranges::find(systemModels(), system, &Model::id);
  Parameters parameters(type.parameters);
  for (const auto& [key, value] : choices) parameters.set(key, value);
  if (system == "equations") parameters.value("text").text = "x'' = -x; x(0) = 1; x'(0) = 0";
  return {.settings = {.dt = dt,
                       .method = *findMethod(method),
                       .model = &type,
                       .parameters = parameters},
          .state = type.start(parameters)};
}

// NaN while it is unknown.
inline double reading(Simulation& simulation, std::string_view key) {
  for (const Reading& entry : simulation.system().readings(simulation.state())) {
    if (entry.key == key && entry.known) return entry.value;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace orbitlab::testing
