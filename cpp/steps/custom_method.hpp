#pragma once

#include "methods/method.hpp"

namespace orbitlab::steps {

// A step function as a method, with its order and the rest measured. Throws a Mistake.
Method customMethod(const std::string& id, const std::string& name, const std::string& text);

// The same with nothing measured but its cost.
Method unmeasuredMethod(const std::string& id, const std::string& text);

// Forms of a built-in method that programs often have.
enum class Form {
  Usual,
  DriftFirst,      // semi-implicit Euler, with the position moved before the force is found
  DriftKickDrift,  // Verlet, with the force found halfway
  OneForce,        // Verlet, with the old force in place of the new
};

constexpr auto namesOf(Form) {
  return std::array{"usual", "drift-first", "drift-kick-drift", "one-force"};
}

// It has the id of the method that it is a form of. `form` is any but the usual.
const Method& methodIn(Form form);

}  // namespace orbitlab::steps
