#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/mistake.hpp"

namespace orbitlab::formula {

inline constexpr std::size_t kLongestText = 10'000;  // characters

// Every way to write one thing gives the same token: θ is theta, x₁ and x_1 are x1, ** and a
// raised digit give ^, and dx/dt and ẋ are x and a prime.
struct Token {
  enum class Kind { Number, Name, Text, Symbol, Break, End };

  Kind kind = Kind::End;
  std::string text;
  Span span;
  bool spaced = false;  // white space comes before it
  bool raised = false;  // it was a superscript
  bool calls = false;   // a name that the kind of text takes for a function of its own

  [[nodiscard, gnu::always_inline]] bool is(std::string_view symbol) const {
    return kind == Kind::Symbol && text[0] == symbol[0] && text == symbol;
  }
  [[nodiscard]] bool names(std::string_view name) const {
    return kind == Kind::Name && text == name;
  }
};

// The last is End. Throws a Mistake.
std::vector<Token> tokensOf(std::u32string_view text);
// The same, with dx/dt left as a quotient.
std::vector<Token> plainTokensOf(std::u32string_view text);

}  // namespace orbitlab::formula
