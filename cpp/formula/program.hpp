#pragma once

#include "formula/graph.hpp"

namespace orbitlab::formula {

// Some terms of a graph, as a list of instructions over registers. It has no jumps, so it always
// takes the same time.
class Program {
 public:
  Program() = default;
  Program(const Graph& graph, std::span<const Ref> results, std::size_t slots);
  // Its instructions point into its own registers.
  Program(Program&&) = default;
  Program& operator=(Program&&) = default;

  // One for each slot, to be filled in before a run.
  double* inputs() { return registers_.data(); }
  void run();
  [[nodiscard]] double operator[](std::size_t result) const { return *results_[result]; }
  [[nodiscard]] std::size_t size() const { return results_.size(); }
  // Of one run, in about nanoseconds.
  [[nodiscard]] double work() const { return work_; }

 private:
  // Choosing an instruction costs more than its arithmetic, so one may do the work of two or three
  // terms. It rounds after each, as they would.
  enum class Code : std::uint32_t {
    Add,                 // a + b
    Subtract,            // a − b
    Multiply,            // a b
    Divide,              // a / b
    Sqrt,                // √a
    ProductPlus,         // a b + c
    ProductMinus,        // a b − c
    MinusProduct,        // c − a b
    ProductsAdded,       // a b + c d
    ProductsSubtracted,  // a b − c d
    ProductTimes,        // a b c
    ProductOver,         // a b / c
    SumTimes,            // (a + b) c
    DifferenceTimes,     // (a − b) c
    RootTimes,           // √a b
    Other,               // `op`
    End,
  };

  struct Instruction {
    Code code = Code::End;
    Op op = Op::Constant;
    std::array<const double*, 4> of{};
  };

  class Assembler;

  std::vector<double> registers_;  // inputs, constants, and then one for each instruction
  std::size_t firstComputed_ = 0;
  std::vector<Instruction> instructions_{{}};
  std::vector<const double*> results_;
  double work_ = 0;
};

}  // namespace orbitlab::formula
