#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orbitlab {

class Parameters;

// One setting of a model, a method or a generator. Scene validation, the scene's schema and the
// page's controls all follow it.
struct Parameter {
  enum class Kind { Number, Integer, Flag, Choice, Text, List };

  std::string_view key;
  std::string_view label;
  std::string_view unit;
  Kind kind = Kind::Number;
  double fallback = 0;   // a flag is 0 or 1, and a choice is its index; text and lists start empty
  double min = 0;        // a scene outside min to max is refused; these bound a list's entries
  double max = 0;        // for text, its length in bytes
  double sliderMin = 0;  // the useful part of that range; an empty one means no slider
  double sliderMax = 0;
  bool logarithmic = false;
  // A flag may have two, which a scene then writes in place of false and true.
  std::span<const std::string_view> choices;
  std::span<const std::string_view> choiceLabels;  // the default is the choices themselves
  std::string_view control;                        // its control's id, if not the key in kebab case
  bool sceneLength = false;   // a length in the scene's units, whose slider suits the scene's size
  bool approximates = false;  // trades accuracy for speed, so a reference run takes the fallback
  bool (*applies)(const Parameters& all) = nullptr;  // null if it always does
  std::string_view note;                             // for the schema
};

constexpr auto namesOf(Parameter::Kind) {
  return std::array{"number", "integer", "flag", "choice", "text", "list"};
}

// A value for each parameter of one table.
class Parameters {
 public:
  // Only the member that suits the parameter's kind is used.
  struct Value {
    double number = 0;
    std::string text;
    std::vector<double> list;
  };

  Parameters() = default;
  explicit Parameters(std::span<const Parameter> table);

  // Out of line, so that the module holds one copy of each.
  Parameters(const Parameters& other);
  Parameters& operator=(const Parameters& other);
  ~Parameters();

  [[nodiscard]] std::span<const Parameter> table() const { return table_; }

  // These throw on a key that the table lacks.
  [[nodiscard]] const Value& value(std::string_view key) const { return values_[indexOf(key)]; }
  Value& value(std::string_view key) { return values_[indexOf(key)]; }
  double operator[](std::string_view key) const { return value(key).number; }
  Parameters& set(std::string_view key, double number);

 private:
  [[nodiscard]] std::size_t indexOf(std::string_view key) const;

  std::span<const Parameter> table_;
  std::vector<Value> values_;
};

}  // namespace orbitlab
