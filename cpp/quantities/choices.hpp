#pragma once

#include "equations/equations.hpp"
#include "simulation/simulation.hpp"

namespace orbitlab {

// A formula that a menu offers.
struct QuantityChoice {
  std::string formula;
  Message label;
  std::string_view unit;  // "length", "time", "speed" and "mass" are the scene's own
  bool overBodies = false;
  ORBITLAB_RECORD(QuantityChoice, formula, label, unit, overBodies)
};

// The time comes first, and then what a plot would best show against it.
std::vector<QuantityChoice> commonQuantities(Simulation& simulation);

// Each part of each variable, with its rate at second order, and then each named quantity.
std::vector<QuantityChoice> ownQuantities(const equations::Equations& equations);

}  // namespace orbitlab
