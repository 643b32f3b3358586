#pragma once

#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

// Marks a struct as one that crosses to JavaScript, with the name of its TypeScript type and the
// members that go. The conversion and the type are both made from this line. An enum among the
// members needs a function namesOf(Enum) beside it, which lists its values in order.
#define ORBITLAB_RECORD(Name, ...)                          \
  static constexpr std::string_view kTypeName = #Name;      \
  static constexpr std::string_view kFields = #__VA_ARGS__; \
  [[nodiscard]] auto fields() const { return std::tie(__VA_ARGS__); }

namespace orbitlab {

// Crosses as a Float64Array.
using Column = std::vector<double>;

// For a member that is null unless it is known.
template <class T>
std::optional<T> when(bool known, const T& value) {
  return known ? std::optional(value) : std::nullopt;
}

template <class T>
concept Record = requires { T::kFields; };

// Takes the first name off a record's kFields.
constexpr std::string_view nextField(std::string_view& fields) {
  const std::string_view name = fields.substr(0, fields.find(','));
  fields.remove_prefix(name.size() == fields.size() ? name.size() : name.size() + 2);
  return name;
}

}  // namespace orbitlab
