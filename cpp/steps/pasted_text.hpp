#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/mistake.hpp"

namespace orbitlab::steps {

// A function, a loop or a branch.
struct Block {
  std::string name;  // of the function, or of the loop's variable
  formula::Span head, body;
};

struct BareText {
  // It has blanks for all that was taken out, so that every span stays as it was.
  std::u32string text;
  std::vector<Block> loops;          // each runs over an index or over objects
  bool dividesWholeNumbers = false;  // it is in a language in which 1/2 is 0
};

// Takes out comments, braces, the heads of loops and of the step's function, and all round that
// function but its constants. Throws a Mistake at a branch, or a loop that only repeats.
BareText withoutScaffolding(std::u32string_view text);

[[noreturn]] void refuseLoop(formula::Span head);

}  // namespace orbitlab::steps
