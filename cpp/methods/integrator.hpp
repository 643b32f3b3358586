#pragma once

#include "core/system.hpp"
#include "methods/polynomial_path.hpp"

namespace orbitlab {

// How far one step has come. An adaptive method may pause in it, between steps of its own.
struct Crossing {
  double dt = 0;
  bool resolves = false;  // the system's beforeStep and afterStep are called
  double left = dt;
  double leftRest = 0;  // what rounding has left out of it
  int ownSteps = 0;
  int collisions = 0;
};

class Integrator {
 public:
  virtual ~Integrator() = default;

  // Advances `state` by dt, which may be negative, and counts its force evaluations there.
  // Allocates nothing once warm. Throws Failure::Stopped if it cannot go on.
  virtual void step(System& system, State& state, double dt) = 0;

  // A step between the system's beforeStep and afterStep. Returns the collisions they resolved.
  // A state that is not finite is left as it is, since a collision could hide that.
  virtual int stepAndResolve(System& system, State& state, double dt);

  // Goes on with a step until the state has counted `pauseAt` force evaluations. True at its end.
  // Pauses never change the result.
  virtual bool cross(System& system, State& state, Crossing& crossing, double pauseAt);

  // A method that evaluates the force once a step moves in a straight line. The others have no
  // path of their own, and contact is tested on the cubic between the ends of their step.
  bool movesStraight = true;

 private:
  PolynomialPath cubic_;
};

}  // namespace orbitlab
