#pragma once

#include <span>

#include "core/model.hpp"

namespace orbitlab {

// The models that a scene can name under `system`.
std::span<const Model> systemModels();

}  // namespace orbitlab
