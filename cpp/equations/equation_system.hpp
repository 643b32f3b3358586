#pragma once

#include "core/model.hpp"
#include "equations/equations.hpp"

namespace orbitlab {

// The model whose one parameter is the text of its equations.
Model equationsModel();

// Those of a scene of that model. Throws an Error that names the line and column of a mistake.
std::shared_ptr<const equations::Equations> equationsOf(const Parameters& parameters);

}  // namespace orbitlab
