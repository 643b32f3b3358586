#pragma once

#include <array>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "core/record.hpp"

namespace orbitlab {

// An English sentence with slots {0}, {1}, ... kept apart from its values, so that the page can
// translate it.
struct Message {
  std::string text;
  std::vector<std::string> values;
  ORBITLAB_RECORD(Message, text, values)

  [[nodiscard]] std::string filled() const;
};

enum class Failure {
  BadInput,  // a scene, edit or argument that cannot be used
  Stopped,   // the run cannot go on, and rests at its last good state
  TooLarge,  // past a stated limit, or out of memory
};

constexpr auto namesOf(Failure) { return std::array{"bad-input", "stopped", "too-large"}; }

class Error : public std::exception {
 public:
  Error(Failure kind, std::string text, std::vector<std::string> values = {})
      : kind(kind), message{std::move(text), std::move(values)}, filled_(message.filled()) {}

  [[nodiscard]] const char* what() const noexcept override { return filled_.c_str(); }

  Failure kind;
  Message message;

 private:
  std::string filled_;
};

// Six significant digits, for messages.
std::string formatNumber(double value);

}  // namespace orbitlab
