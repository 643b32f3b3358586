#include "formula/functions.hpp"

#include <array>

namespace orbitlab::formula {
namespace {

constexpr auto kFunctions = std::to_array<Function>({
    {"sin", 1, Op::Sin, true},
    {"cos", 1, Op::Cos, true},
    {"tan", 1, Op::Tan, true},
    {"asin", 1, Op::Asin, true},
    {"acos", 1, Op::Acos, true},
    {"atan", 1, Op::Constant, true},
    {"sinh", 1, Op::Sinh, true},
    {"cosh", 1, Op::Cosh, true},
    {"tanh", 1, Op::Tanh, true},
    {"exp", 1, Op::Exp, true},
    {"log", 1, Op::Log, true},
    {"sqrt", 1, Op::Sqrt, true},
    {"atan2", 2, Op::Atan2},
    {"sign", 1, Op::Sign},
    {"floor", 1, Op::Floor},
    {"min", 2, Op::Min},
    {"max", 2, Op::Max},
    {"abs"},
    {"log10"},
    {"radians"},
    {"degrees"},
    {"pow", 2},
    {"hypot", 2},
    {"mod", 2},
    {"dot", 2},
    {"cross", 2},
    {"if", 3},
    {"distance", 2},
    {"body"},
});

constexpr std::array<std::array<std::string_view, 2>, 11> kOtherNames{{{"arcsin", "asin"},
                                                                       {"arccos", "acos"},
                                                                       {"arctan", "atan"},
                                                                       {"arctan2", "atan2"},
                                                                       {"ln", "log"},
                                                                       {"fabs", "abs"},
                                                                       {"norm", "abs"},
                                                                       {"sgn", "sign"},
                                                                       {"power", "pow"},
                                                                       {"minimum", "min"},
                                                                       {"maximum", "max"}}};

}  // namespace

const Function* findFunction(std::string_view name) {
  for (const auto& [other, own] : kOtherNames) {
    if (name == other) name = own;
  }
  for (const Function& function : kFunctions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

std::vector<std::string_view> functionNames() {
  std::vector<std::string_view> names;
  names.reserve(kFunctions.size());
  for (const Function& function : kFunctions) names.push_back(function.name);
  return names;
}

}  // namespace orbitlab::formula
