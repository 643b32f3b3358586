#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/parameter.hpp"
#include "methods/integrator.hpp"

namespace orbitlab {

namespace steps {
struct Step;
}

// What a user should know before trusting a method on a system.
struct Caveat {
  enum class Kind { DoesNotApply, LosesOrder, NotSymplectic };

  Kind kind = Kind::DoesNotApply;
  Message message;
  bool afterCollision = false;  // it says nothing of a run that has had none
  ORBITLAB_RECORD(Caveat, kind, message, afterCollision)
};

constexpr auto namesOf(Caveat::Kind) {
  return std::array{"does-not-apply", "loses-order", "not-symplectic"};
}

// One move of a step. `fraction` is its share of Δt, written c here.
struct Operation {
  enum class Kind {
    Evaluate,       // a = a(x, v)
    Reuse,          // a is the force that ended the last step
    EvaluateAhead,  // a = a(x, v + c a Δt)
    Kick,           // v += c a Δt
    Drift,          // x += c v Δt
    Stage,          // the next slope k = f(y + Δt Σ weights[j] k[j]), where y = (x, v)
    Combine,        // y += Δt Σ weights[j] k[j]
    Orbit,          // each body follows its Kepler orbit for c Δt
    Perturb,        // a kick by all but the Kepler force
    Collocate,      // fits a polynomial to the force at the fractions in `weights`
    ImplicitStage,  // as Stage, with a weight for every slope, so that all are solved for at once
    Estimate,       // the step's error is Δt Σ weights[j] k[j]
  };

  Kind kind = Kind::Evaluate;
  double fraction = 0;
  Column weights;
  ORBITLAB_RECORD(Operation, kind, fraction, weights)
};

constexpr auto namesOf(Operation::Kind) {
  return std::array{"evaluate", "reuse",     "evaluate-ahead", "kick",
                    "drift",    "stage",     "combine",        "orbit",
                    "perturb",  "collocate", "implicit-stage", "estimate"};
}

// What a method is chosen for. The menus group them so.
enum class Purpose { Basic, Simple, LongRuns, OwnSteps, Stiff, Custom };

constexpr auto namesOf(Purpose) {
  return std::array{"basic", "simple", "long-runs", "own-steps", "stiff", "custom"};
}

// A way to take a step, as a value: a scene holds its own copy, and the registry is only where the
// built-in ones come from. The figures are for a force that depends on position alone.
struct Method {
  std::string id;
  std::string name;
  int order = 1;             // 0 if its error does not fall with the step
  int forceEvaluations = 1;  // in one step; for an adaptive method, typically in one of its own
  bool symplectic = false;
  bool symmetric = false;  // a step of -dt undoes a step of dt
  bool adaptive = false;   // chooses its own steps, and treats dt as the interval between outputs
  bool hasTolerance = false;  // that sets its steps, whatever dt is
  // It solves for its step by Newton's iteration, so its cost varies and a Jacobian comes on top.
  bool implicit = false;
  Purpose purpose = Purpose::Basic;
  int orderWithVelocity = 0;         // under a force that depends on velocity, if that is lower
  int orderWithTime = 0;             // and under one that depends on time
  std::vector<double> coefficients;  // its family says what they mean
  Parameters options;
  std::shared_ptr<const steps::Step> step;  // a custom method's text, as it was read
  std::string text;                         // and as it was written
  std::unique_ptr<Integrator> (*makeIntegrator)(const Method& method) = nullptr;
  std::vector<Operation> (*listOperations)(const Method& method, const Traits& traits) = nullptr;
  // Caveats of its own, beyond those that follow from the fields above. A refusal comes first.
  std::vector<Caveat> (*ownCaveats)(System& system, const State& state) = nullptr;
  // Whether it follows this motion exactly, at any step.
  bool (*isExact)(System& system, const State& state) = nullptr;

  // The integrator keeps what it needs, so it may outlive the method.
  [[nodiscard]] std::unique_ptr<Integrator> make(Tolerance tolerance = {}) const;
};

// The registry, with the four basic methods first.
std::span<const Method> methods();

// Null if there is none.
const Method* findMethod(std::string_view id);

}  // namespace orbitlab
