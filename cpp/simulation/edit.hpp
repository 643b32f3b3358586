#pragma once

#include <nlohmann/json_fwd.hpp>

#include "simulation/simulation.hpp"

namespace orbitlab {

// The same moment with a body added, changed or removed, or with other settings. `edit` is an
// Edit of web/src/engine/types.ts. Throws an Error that names the key at fault.
Simulation edited(Simulation& simulation, const nlohmann::json& edit);

}  // namespace orbitlab
