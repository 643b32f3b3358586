#pragma once

#include <span>
#include <string_view>

#include "simulation/field.hpp"
#include "simulation/scene.hpp"

namespace orbitlab {

// Requires that `object` has no keys but those of the settings and `others`.
void allowSettingsAnd(const Field& object, std::span<const std::string_view> others);

// Changes each setting that `object` has a key for.
void readSettings(const Field& object, Scene& scene);

// Throws if `field` is present in the scene of a model that makes its own bodies.
void requireGravity(const Field& field, const Settings& settings);

const Method& readMethod(const Field& id, const Settings& settings);

// In custom_methods.cpp, which the light module leaves out.
std::vector<Method> readCustomMethods(const Field& list);

}  // namespace orbitlab
