#pragma once

#include "methods/method.hpp"

// What a method really does on one system, which may not be what its name promises.
namespace orbitlab {

struct MethodBehaviour {
  int order = 1;             // between collisions
  int forceEvaluations = 1;  // in one step of the scene, with all its substeps
  bool symplectic = false;
  bool symmetric = false;
  bool adaptive = false;
  bool hasTolerance = false;
  bool implicit = false;  // its cost is then a typical one, with the Jacobian
  bool applies = true;
  std::vector<Caveat> caveats;
  std::vector<Operation> operations;  // of one substep
  ORBITLAB_RECORD(MethodBehaviour, order, forceEvaluations, symplectic, symmetric, adaptive,
                  hasTolerance, implicit, applies, caveats, operations)
};

MethodBehaviour behaviourOf(const Method& method, System& system, const State& state);

// These give one member of that each.
int orderOf(const Method& method, const Traits& traits);
int costOf(const Method& method, const Traits& traits, std::size_t bodies = 0);
std::vector<Caveat> caveats(const Method& method, System& system, const State& state);

// Of one force evaluation, with its share of an implicit method's algebra. See System::work.
double evaluationWork(const Method& method, const System& system, const State& state);

}  // namespace orbitlab
