#include "formula/program.hpp"

#include <ranges>

namespace orbitlab::formula {

// Chooses each term's instruction, which takes in those operands that nothing else uses.
class Program::Assembler {
 public:
  struct Choice {
    Ref ref;
    Code code;
    std::array<Ref, 4> of;
  };

  Assembler(const Graph& graph, std::span<const Ref> results, const std::vector<Ref>& needed)
      : graph_(graph), uses_(needed.empty() ? 0 : needed.back() + 1) {
    for (const Ref ref : results) uses_[ref] += 2;
    for (const Ref ref : needed) {
      for (const Ref operand : graph[ref].of) ++uses_[operand];
    }
    for (const Ref ref : needed | std::views::reverse) {
      if (graph[ref].op > Op::Input && uses_[ref] > 0) lastFirst.push_back(choose(ref));
    }
  }

  std::vector<Choice> lastFirst;

 private:
  bool takeIn(Ref ref, Op op) {
    if (graph_[ref].op != op || uses_[ref] != 1) return false;
    uses_[ref] = 0;
    return true;
  }

  Choice choose(Ref ref) {
    const auto [a, b, c] = graph_[ref].of;
    const auto joined = [&](Code code, Ref inner, Ref other, Ref last = Graph::kZero) {
      return Choice{ref, code, {graph_[inner].of[0], graph_[inner].of[1], other, last}};
    };
    const Op op = graph_[ref].op;
    if (op == Op::Add || op == Op::Subtract) {
      const bool adds = op == Op::Add;
      const bool first = takeIn(a, Op::Multiply);
      const bool second = takeIn(b, Op::Multiply);
      if (first && second) {
        return joined(adds ? Code::ProductsAdded : Code::ProductsSubtracted, a, graph_[b].of[0],
                      graph_[b].of[1]);
      }
      if (first) return joined(adds ? Code::ProductPlus : Code::ProductMinus, a, b);
      if (second) return joined(adds ? Code::ProductPlus : Code::MinusProduct, b, a);
      return {ref, adds ? Code::Add : Code::Subtract, {a, b}};
    }
    if (op == Op::Multiply) {
      for (const auto& [inner, other] : {std::pair{a, b}, std::pair{b, a}}) {
        if (takeIn(inner, Op::Multiply)) return joined(Code::ProductTimes, inner, other);
        if (takeIn(inner, Op::Add)) return joined(Code::SumTimes, inner, other);
        if (takeIn(inner, Op::Subtract)) return joined(Code::DifferenceTimes, inner, other);
        if (takeIn(inner, Op::Sqrt)) return {ref, Code::RootTimes, {graph_[inner].of[0], other}};
      }
      return {ref, Code::Multiply, {a, b}};
    }
    if (op == Op::Divide) {
      return takeIn(a, Op::Multiply) ? joined(Code::ProductOver, a, b)
                                     : Choice{ref, Code::Divide, {a, b}};
    }
    return {ref, op == Op::Sqrt ? Code::Sqrt : Code::Other, {a, b, c}};
  }

  const Graph& graph_;
  std::vector<int> uses_;
};

Program::Program(const Graph& graph, std::span<const Ref> results, std::size_t slots)
    : registers_(slots) {
  const std::vector<Ref> needed = graph.needs(results);
  const Assembler assembler(graph, results, needed);
  std::vector<std::size_t> place(needed.empty() ? 0 : needed.back() + 1);
  for (const Ref ref : needed) {
    const Graph::Term& term = graph[ref];
    place[ref] = term.op == Op::Input ? static_cast<std::size_t>(term.value) : registers_.size();
    if (term.op == Op::Constant) registers_.push_back(term.value);
    work_ += term.op >= Op::Power && isSmooth(term.op) ? 25 : 1.5;
  }
  firstComputed_ = registers_.size();
  registers_.resize(firstComputed_ + assembler.lastFirst.size());
  instructions_.clear();
  for (const auto& [ref, code, of] : assembler.lastFirst | std::views::reverse) {
    place[ref] = firstComputed_ + instructions_.size();
    Instruction& instruction = instructions_.emplace_back(Instruction{code, graph[ref].op});
    for (std::size_t i = 0; i < of.size(); ++i) instruction.of[i] = &registers_[place[of[i]]];
  }
  instructions_.emplace_back();
  for (const Ref ref : results) results_.push_back(&registers_[place[ref]]);
}

void Program::run() {
  double* out = registers_.data() + firstComputed_;
  for (const Instruction* next = instructions_.data();; ++next, ++out) {
    const auto& [a, b, c, d] = next->of;
    // clang-format off
    switch (next->code) {
      case Code::Add: *out = *a + *b; break;
      case Code::Subtract: *out = *a - *b; break;
      case Code::Multiply: *out = *a * *b; break;
      case Code::Divide: *out = *a / *b; break;
      case Code::Sqrt: *out = std::sqrt(*a); break;
      case Code::ProductPlus: *out = *a * *b + *c; break;
      case Code::ProductMinus: *out = *a * *b - *c; break;
      case Code::MinusProduct: *out = *c - *a * *b; break;
      case Code::ProductsAdded: *out = *a * *b + *c * *d; break;
      case Code::ProductsSubtracted: *out = *a * *b - *c * *d; break;
      case Code::ProductTimes: *out = *a * *b * *c; break;
      case Code::ProductOver: *out = *a * *b / *c; break;
      case Code::SumTimes: *out = (*a + *b) * *c; break;
      case Code::DifferenceTimes: *out = (*a - *b) * *c; break;
      case Code::RootTimes: *out = std::sqrt(*a) * *b; break;
      case Code::Other: *out = apply(next->op, *a, *b, *c); break;
      case Code::End: return;
    }
    // clang-format on
  }
}

}  // namespace orbitlab::formula
