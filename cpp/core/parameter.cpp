#include "core/parameter.hpp"

#include "core/error.hpp"

namespace orbitlab {

Parameters::Parameters(std::span<const Parameter> table) : table_(table), values_(table.size()) {
  for (std::size_t i = 0; i < table.size(); ++i) values_[i].number = table[i].fallback;
}

Parameters::Parameters(const Parameters& other) = default;
Parameters& Parameters::operator=(const Parameters& other) = default;
Parameters::~Parameters() = default;

Parameters& Parameters::set(std::string_view key, double number) {
  value(key).number = number;
  return *this;
}

std::size_t Parameters::indexOf(std::string_view key) const {
  for (std::size_t i = 0; i < table_.size(); ++i) {
    if (table_[i].key == key) return i;
  }
  throw Error(Failure::BadInput, "There is no parameter named {0}.", {std::string(key)});
}

}  // namespace orbitlab
