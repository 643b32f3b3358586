#pragma once

#include "core/model.hpp"
#include "gravity/gravity_system.hpp"

namespace orbitlab {

// The model of a scene that names no `system`. Its `solver` must not be left at `auto`.
const Model& gravityModel();

// The defaults, for the parameters of any other model.
GravitySettings gravitySettings(const Parameters& parameters);

}  // namespace orbitlab
