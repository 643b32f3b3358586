#pragma once

#include <map>

#include "steps/line.hpp"

namespace orbitlab::steps {

// Takes the ways of a programming language out of a statement: owners as in body.position,
// indices, casts, copies and the f of 0.5f. The methods of vectors become operators.
class Tidier {
 public:
  // `owners` are names that are known to stand for objects, with a space between each two.
  Tidier(const Tokens& all, std::string owners);

  // Throws a Mistake.
  Tokens tidy(std::span<const formula::Token> tokens, int depth = 0);
  [[nodiscard]] bool isOwner(const std::string& name) const;

  // x[i + 1] is named x_next, and becomes x at the end of the step.
  Tokens advanced;

 private:
  struct Output;

  void takeIndex(formula::Token& name, int offset, std::size_t end);
  void takeMember(Tokens& out, const formula::Token& member);
  void takeMethod(Output& out, const formula::Token& method, const Tokens& arguments, bool isLast);

  std::string owners_;
  std::map<std::string, std::string> ownerOf_;
  int nextOffset_ = 0;
};

}  // namespace orbitlab::steps
