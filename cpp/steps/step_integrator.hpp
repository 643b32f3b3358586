#pragma once

#include <memory>

#include "formula/program.hpp"
#include "methods/integrator.hpp"
#include "steps/step.hpp"

namespace orbitlab::steps {

// Runs a step function, operation by operation as it was written.
class StepIntegrator final : public Integrator {
 public:
  explicit StepIntegrator(std::shared_ptr<const Step> step);

  void step(System& system, State& state, double dt) override;

  // At what share of the step each instruction of the start, and then of the body, takes its force.
  [[nodiscard]] const std::vector<double>& shares() const { return shares_; }

 private:
  void findShares();
  void setClock(double time, double dt);
  void run(const Routine& routine, const double* shares, System& system, State& state);
  void compute(const Instruction& instruction);

  std::shared_ptr<const Step> step_;
  formula::Program numbers_;
  std::vector<Vectors> arrays_;
  std::vector<double> shares_;
};

// A state's memory is the length of the last step, and then each kept value.
double* keptArray(State& state, std::size_t index);
// A remembered position lies one step back, so a step of another length starts afresh. After this
// call it does not, as in a program that takes no such care.
void keepMemory(State& state, double dt);

}  // namespace orbitlab::steps
