#pragma once

#include <memory>

#include "core/error.hpp"
#include "methods/integrator.hpp"

namespace orbitlab {

// False in the light module, which describes every method but runs only a few.
bool isWholeModule();

// The linker sees which module it is making, and leaves this integrator out of the light one.
template <class Kind, class... Arguments>
std::unique_ptr<Integrator> makeInWholeModule(const Arguments&... arguments) {
  if (isWholeModule()) return std::make_unique<Kind>(arguments...);
  throw Error(Failure::BadInput, "The engine failed unexpectedly: {0}", {"method"});
}

}  // namespace orbitlab
