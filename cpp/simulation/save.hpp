#pragma once

#include <nlohmann/json_fwd.hpp>

#include "simulation/scene.hpp"

namespace orbitlab {

// A save of more bodies than this packs them, in place of a list.
inline constexpr std::size_t kMostReadableBodies = 1000;

// A document from which readScene goes on bit for bit.
nlohmann::json writeScene(const Scene& scene);

// One entry of `bodies`.
nlohmann::json writeBody(const Scene& scene, std::size_t index);

// A parameter's value as a scene gives it.
nlohmann::json writeParameter(const Parameter& parameter, const Parameters::Value& value);

nlohmann::json writeVector(Vec3 vector);

}  // namespace orbitlab
