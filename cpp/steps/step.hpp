#pragma once

#include "formula/graph.hpp"
#include "formula/mistake.hpp"

namespace orbitlab::steps {

// An array has a number for each coordinate of each body.
struct Operand {
  std::size_t index = 0;  // of an array, or of one of the step's numbers
  bool isArray = true;
};

// out = a op b, for each coordinate. With Op::Input, it is the force at the position a and the
// velocity b instead.
struct Instruction {
  formula::Op op = formula::Op::Input;
  std::size_t out = 0;
  Operand a, b;
  std::optional<std::size_t> time;  // a number, where a force is given one
};

// A line of the step, for writing it out in a programming language. In a formula $name is a
// variable, #0.5 a number and @sqrt a function. An array is followed by [i].
struct CodeLine {
  enum class Kind { Number, Array, Force };

  Kind kind = Kind::Array;
  std::string name;
  // For a force: the names of the position and the velocity, and a formula for the time, if given.
  std::vector<std::string> formulas;
  std::size_t instruction = 0;  // of a force
  double share = 0;             // of the step, at which a force that is given no time is taken
  formula::Span span;
  ORBITLAB_RECORD(CodeLine, kind, name, formulas, share, span)
};

constexpr auto namesOf(CodeLine::Kind) { return std::array{"number", "array", "force"}; }

// Instructions, and the arrays in which they leave x, v and each value that is kept.
struct Routine {
  std::vector<Instruction> instructions;
  std::vector<std::size_t> results;
  std::vector<CodeLine> code;
};

// Each instruction comes with an array of its own to write. This uses again those that are no
// longer needed, and gives how many there then are.
std::size_t shareArrays(Routine& routine, std::size_t inputs);

// A step function that has passed every check.
struct Step {
  // A routine finds its inputs in the first arrays. The kept values follow the masses.
  static constexpr std::size_t kPosition = 0, kVelocity = 1, kMass = 2, kFirstKept = 3;
  static constexpr std::size_t kDtSlot = 0, kTimeSlot = 1, kSlots = 2;

  formula::Graph graph;
  std::vector<formula::Ref> numbers;
  std::vector<std::string> kept;
  Routine start, body;
  std::size_t arrays = 0;
  bool usesMass = false;

  [[nodiscard]] int forceEvaluations() const;
};

// Throws a Mistake.
Step readStep(std::string_view text);

}  // namespace orbitlab::steps
