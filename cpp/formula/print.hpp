#pragma once

#include "formula/syntax.hpp"

namespace orbitlab::formula {

// In plain characters, with the brackets that it needs to be read back as the same formula.
std::string print(const Node& node);
std::string print(const Statement& statement);

std::string typeset(const Statement& statement);  // in TeX

// A name as a book prints it: θ₁′ for theta1 and a prime. It reads back as the same name.
std::string labelOf(std::string_view name, std::size_t primes = 0);

}  // namespace orbitlab::formula
