#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/parameter.hpp"
#include "core/system.hpp"

namespace orbitlab {

// A kind of physics, such as gravity or a spring. With values for its parameters it makes a System.
struct Model {
  std::string_view id;
  std::span<const Parameter> parameters;
  std::unique_ptr<System> (*make)(const Parameters& parameters) = nullptr;
  // The starting state that the parameters give. A model without one takes the scene's bodies.
  State (*start)(const Parameters& parameters) = nullptr;
  // Of the bodies of that start, if they have any.
  std::vector<std::string> (*bodyNames)(const Parameters& parameters) = nullptr;
  std::string_view usualMethod = "verlet";

  // Such a model's parameters are keys of the scene itself, and they and the bodies can be edited
  // in mid-run. Any other is named, with its parameters, under `system`.
  [[nodiscard]] bool takesBodies() const { return start == nullptr; }
};

}  // namespace orbitlab
