#include "steps/step.hpp"

#include <algorithm>

namespace orbitlab::steps {

int Step::forceEvaluations() const {
  return static_cast<int>(
      std::ranges::count(body.instructions, formula::Op::Input, &Instruction::op));
}

std::size_t shareArrays(Routine& routine, std::size_t inputs) {
  std::vector<Instruction>& instructions = routine.instructions;
  std::vector<std::size_t> lastUse(inputs + instructions.size()),
      place(inputs + instructions.size()), holder(inputs);
  for (std::size_t i = 0; i < instructions.size(); ++i) {
    for (const Operand& operand : {instructions[i].a, instructions[i].b}) {
      if (operand.isArray) lastUse[operand.index] = i;
    }
  }
  for (const std::size_t result : routine.results) lastUse[result] = instructions.size();
  for (std::size_t i = 0; i < inputs; ++i) place[i] = holder[i] = i;
  for (std::size_t i = 0; i < instructions.size(); ++i) {
    Instruction& instruction = instructions[i];
    std::size_t free = inputs;
    while (free < holder.size() && lastUse[holder[free]] >= i) ++free;
    holder.resize(std::max(holder.size(), free + 1));
    holder[free] = instruction.out;
    instruction.out = place[instruction.out] = free;
    for (Operand* operand : {&instruction.a, &instruction.b}) {
      if (operand->isArray) operand->index = place[operand->index];
    }
  }
  for (std::size_t& result : routine.results) result = place[result];
  return holder.size();
}

}  // namespace orbitlab::steps
