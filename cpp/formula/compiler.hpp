#pragma once

#include "formula/graph.hpp"
#include "formula/syntax.hpp"

namespace orbitlab::formula {

// A number, or a vector of two or three. The parts that it lacks are 0.
struct Value {
  std::array<Ref, 3> parts{};
  std::size_t size = 1;

  [[nodiscard]] std::span<const Ref> refs() const { return {parts.data(), size}; }
};

// Turns formulas into terms of a graph. What their names mean is for each kind of text to say.
class Compiler {
 public:
  virtual ~Compiler() = default;

  // These throw a Mistake.
  Value compile(const Node& node);
  Ref number(const Node& node);
  Ref condition(const Node& node);

  Graph graph;

 protected:
  // Is asked first, about every part of a formula.
  virtual std::optional<Value> lookUp(const Node& node) = 0;
  // Those that a misspelt one may have meant.
  [[nodiscard]] virtual std::vector<std::string> names() const = 0;
  // Whether it changes with time, so that x(t) is x itself.
  [[nodiscard]] virtual bool varies(const std::string& name) const = 0;
  // For a name that is like no other.
  [[noreturn]] virtual void refuseName(const Node& name) const = 0;

  Value each(Op op, const Value& a, const Value& b);
  Ref length(const Value& value);

 private:
  Value compileOwn(const Node& node);
  Value name(const Node& node);
  Value member(const Node& node);
  Value operation(const Node& node);
  Value product(const Node& node);
  Value call(const Node& node);
  Ref numberCall(const Node& node, Op op);
  Value vectorProduct(const Node& node, const Value& a, const Value& b, bool isCross);
  Ref dot(const Value& a, const Value& b);
  void checkLikeACall(const Node& product) const;
  [[nodiscard]] bool isKnown(const std::string& name) const;
  [[nodiscard]] std::string asProduct(const Node& name) const;

  std::size_t depth_ = 0;
};

}  // namespace orbitlab::formula
