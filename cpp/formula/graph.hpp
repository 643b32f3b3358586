#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "formula/operations.hpp"

namespace orbitlab::formula {

// A term's place in a Graph.
using Ref = std::uint32_t;

// Formulas as operations on single numbers. A term comes after its operands, is held once however
// often it is written, and is worked out at once if its operands are constants.
class Graph {
 public:
  static constexpr Ref kZero = 0;  // also in the place of an operand that an operation lacks
  static constexpr Ref kOne = 1;

  struct Term {
    Op op = Op::Constant;
    std::array<Ref, 3> of{};
    double value = 0;  // a constant, or an input's slot
  };

  Graph();

  Ref constant(double value) { return intern({Op::Constant, {}, value}); }
  Ref input(std::size_t slot) { return intern({Op::Input, {}, static_cast<double>(slot)}); }
  Ref apply(Op op, Ref a, Ref b = kZero, Ref c = kZero);
  // Whole and half powers become products and a root, which are quicker.
  Ref power(Ref base, Ref exponent);

  [[nodiscard]] const Term& operator[](Ref ref) const { return terms_[ref]; }
  [[nodiscard]] std::optional<double> constantAt(Ref ref) const;
  // The terms that these need, themselves included, in order.
  [[nodiscard]] std::vector<Ref> needs(std::span<const Ref> roots) const;
  // Whether they need an input from the slot `first` up to, but without, `end`.
  [[nodiscard]] bool reads(std::span<const Ref> roots, std::size_t first, std::size_t end) const;
  // Whether a term has a jump or a corner that an input from the slot `first` on can move it over.
  [[nodiscard]] bool jumpsWith(Ref root, std::size_t first) const;

  // How fast a term changes, given how fast the input in each slot does.
  Ref derivative(Ref root, const std::function<Ref(std::size_t)>& rateOfInput);
  // A comparison, comparisons joined, or a constant.
  [[nodiscard]] bool isCondition(Ref ref) const;
  // For a condition: a number that is positive where it holds, and passes through 0 as it turns.
  Ref margin(Ref condition);

 private:
  Ref intern(const Term& term);
  Ref rateOf(Ref ref, const std::array<Ref, 3>& rates);

  std::vector<Term> terms_;
  std::map<std::array<std::uint64_t, 3>, Ref> known_;
};

}  // namespace orbitlab::formula
