#include "steps/step_integrator.hpp"

#include <algorithm>

#include "methods/stepping.hpp"

namespace orbitlab::steps {
namespace {

using formula::Op;

constexpr std::size_t kFirstKeptResult = 2;

template <class Visit>
void withOperation(Op op, const Visit& visit) {
  if (op == Op::Add) visit(std::plus());
  if (op == Op::Subtract) visit(std::minus());
  if (op == Op::Multiply) visit(std::multiplies());
  if (op == Op::Divide) visit(std::divides());
}

}  // namespace

double* keptArray(State& state, std::size_t index) {
  return state.methodMemory.data() + 1 + index * state.position.size();
}

void keepMemory(State& state, double dt) {
  if (!state.methodMemory.empty()) state.methodMemory[0] = dt;
}

StepIntegrator::StepIntegrator(std::shared_ptr<const Step> step)
    : step_(std::move(step)),
      numbers_(step_->graph, step_->numbers, Step::kSlots),
      arrays_(step_->arrays) {
  findShares();
}

void StepIntegrator::setClock(double time, double dt) {
  numbers_.inputs()[Step::kDtSlot] = dt;
  numbers_.inputs()[Step::kTimeSlot] = time;
  numbers_.run();
}

// The time is treated as one more coordinate, which starts at 0 and moves at speed 1.
void StepIntegrator::findShares() {
  setClock(0, 1);
  std::vector<double> clocks(step_->arrays);
  std::vector<double> kept(step_->kept.size());
  clocks[Step::kVelocity] = clocks[Step::kMass] = 1;
  const auto read = [&](Operand operand) {
    return operand.isArray ? clocks[operand.index] : numbers_[operand.index];
  };
  for (const Routine* routine : {&step_->start, &step_->body}) {
    for (const auto& [op, out, a, b, given] : routine->instructions) {
      shares_.push_back(std::isfinite(read(a)) ? read(a) : 0);
      clocks[out] = op == Op::Input ? 0 : formula::apply(op, read(a), read(b), 0);
    }
    for (std::size_t k = 0; k < kept.size(); ++k) {
      kept[k] = clocks[routine->results[kFirstKeptResult + k]];
    }
    std::ranges::copy(kept, clocks.begin() + Step::kFirstKept);
  }
}

void StepIntegrator::compute(const Instruction& instruction) {
  const Operand a = instruction.a;
  const Operand b = instruction.b;
  double* out = arrays_[instruction.out].data();
  const std::size_t size = arrays_[instruction.out].size();
  const double* left = a.isArray ? arrays_[a.index].data() : nullptr;
  const double* right = b.isArray ? arrays_[b.index].data() : nullptr;
  const double first = a.isArray ? 0 : numbers_[a.index];
  const double second = b.isArray ? 0 : numbers_[b.index];
  withOperation(instruction.op, [&](auto operation) {
    for (std::size_t i = 0; i < size; ++i) {
      out[i] = operation(left != nullptr ? left[i] : first, right != nullptr ? right[i] : second);
    }
  });
}

void StepIntegrator::run(const Routine& routine, const double* shares, System& system,
                         State& state) {
  for (const Instruction& instruction : routine.instructions) {
    const double later = *shares++ * numbers_.inputs()[Step::kDtSlot];
    if (instruction.op != Op::Input) {
      compute(instruction);
      continue;
    }
    Vectors& out = arrays_[instruction.out];
    // A system fills in only the coordinates that it uses.
    out.reset(state.count());
    evaluate(system, state, arrays_[instruction.a.index], arrays_[instruction.b.index],
             instruction.time ? numbers_[*instruction.time] : state.time + later, out);
  }
  for (std::size_t k = 0; k < step_->kept.size(); ++k) {
    const Vectors& kept = arrays_[routine.results[kFirstKeptResult + k]];
    std::copy_n(kept.data(), kept.size(), keptArray(state, k));
  }
}

void StepIntegrator::step(System& system, State& state, double dt) {
  const std::size_t size = state.position.size();
  for (Vectors& array : arrays_) array.fit(state.count());
  arrays_[Step::kPosition] = state.position;
  arrays_[Step::kVelocity] = state.velocity;
  for (std::size_t i = 0; step_->usesMass && i < size; ++i) {
    // A tracer feels the force of a unit mass, so that force / mass is its acceleration.
    const double mass = state.bodies.mass[i % state.count()];
    arrays_[Step::kMass][i] = mass == 0 ? 1 : mass;
  }
  setClock(state.time, dt);

  std::vector<double>& memory = state.methodMemory;
  const std::size_t kept = step_->kept.size();
  if (kept > 0 && (memory.size() != 1 + kept * size || memory[0] != dt)) {
    memory.assign(1 + kept * size, dt);
    run(step_->start, shares_.data(), system, state);
  }
  for (std::size_t k = 0; k < kept; ++k) {
    std::copy_n(keptArray(state, k), size, arrays_[Step::kFirstKept + k].data());
  }
  run(step_->body, shares_.data() + step_->start.instructions.size(), system, state);
  state.position = arrays_[step_->body.results[Step::kPosition]];
  state.velocity = arrays_[step_->body.results[Step::kVelocity]];
  state.time += dt;
  state.accelerationKnown = false;
}

}  // namespace orbitlab::steps
