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
  bool applies = true;
  std::vector<Caveat> caveats;
  std::vector<Operation> operations;  // of one substep
  ORBITLAB_RECORD(MethodBehaviour, order, forceEvaluations, symplectic, symmetric, adaptive,
                  applies, caveats, operations)
};

MethodBehaviour behaviourOf(const Method& method, System& system, const State& state);

// These give one member of that each.
int orderOf(const Method& method, const Traits& traits);
int costOf(const Method& method, const Traits& traits);
std::vector<Caveat> caveats(const Method& method, System& system, const State& state);

}  // namespace orbitlab
