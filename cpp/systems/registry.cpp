#include "systems/registry.hpp"

#include <array>

#include "equations/equation_system.hpp"

namespace orbitlab {

Model springModel();
Model ballModel();
Model ballContainerModel();
Model pendulumModel();
Model doublePendulumModel();
Model projectileModel();
Model chainModel();

std::span<const Model> systemModels() {
  static const std::array models{springModel(),   ballModel(),           ballContainerModel(),
                                 pendulumModel(), doublePendulumModel(), projectileModel(),
                                 chainModel(),    equationsModel()};
  return models;
}

}  // namespace orbitlab
