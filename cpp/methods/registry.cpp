#include <array>

#include "methods/method.hpp"

// One line for each method, in the order that gives each its colour. Each is defined in its
// family's file.
#define ORBITLAB_METHODS(ENTRY) \
  ENTRY(euler)                  \
  ENTRY(semiImplicitEuler)      \
  ENTRY(verlet)                 \
  ENTRY(rk4)                    \
  ENTRY(midpoint)               \
  ENTRY(heun)                   \
  ENTRY(pefrl)                  \
  ENTRY(yoshida4)               \
  ENTRY(yoshida6)               \
  ENTRY(yoshida8)               \
  ENTRY(wisdomHolman)           \
  ENTRY(gaussRadau)             \
  ENTRY(backwardEuler)          \
  ENTRY(implicitMidpoint)       \
  ENTRY(dormandPrince)          \
  ENTRY(radauIia)

#define ORBITLAB_DECLARE(name) Method name();
#define ORBITLAB_LIST(name) name(),

namespace orbitlab {

ORBITLAB_METHODS(ORBITLAB_DECLARE)

std::span<const Method> methods() {
  static const std::array kRegistry{ORBITLAB_METHODS(ORBITLAB_LIST)};
  return kRegistry;
}

const Method* findMethod(std::string_view id) {
  for (const Method& method : methods()) {
    if (method.id == id) return &method;
  }
  return nullptr;
}

}  // namespace orbitlab
