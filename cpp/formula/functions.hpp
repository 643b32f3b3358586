#pragma once

#include <string_view>
#include <vector>

#include "formula/operations.hpp"

namespace orbitlab::formula {

struct Function {
  std::string_view name;
  std::size_t arguments = 1;  // min and max take more too
  Op op = Op::Constant;       // unless it is made of several
  bool takesBare = false;     // its argument needs no brackets, as in sin θ
};

// By any name that it has in a common language. Null if there is none.
const Function* findFunction(std::string_view name);
std::vector<std::string_view> functionNames();

}  // namespace orbitlab::formula
