#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace orbitlab::formula {

// A part of a text, counted in Unicode code points.
struct Span {
  std::size_t from = 0;
  std::size_t to = 0;
  ORBITLAB_RECORD(Span, from, to)
};

// Text to put in the place of a span.
struct Fix {
  Span span;
  std::string text;
  ORBITLAB_RECORD(Fix, span, text)
};

struct TextMistake {
  Message message;
  Span span;
  std::vector<Fix> fixes;
  ORBITLAB_RECORD(TextMistake, message, span, fixes)
};

// Something wrong or ambiguous in a text, and what may have been meant.
class Mistake : public Error {
 public:
  Mistake(Span span, std::string text, std::vector<std::string> values = {},
          std::vector<Fix> fixes = {}, Failure kind = Failure::BadInput)
      : Error(kind, std::move(text), std::move(values)), span(span), fixes(std::move(fixes)) {}

  // The same for a reader who sees no mark in the text. Its own sentence and values follow those
  // of the slots, so that the page can translate it.
  [[nodiscard]] Error inText(std::string_view text) const;
  [[nodiscard]] Error inKey(const std::string& path, std::string_view text) const;
  [[nodiscard]] Error inFormula(const std::string& formula) const;
  // For an editor, which marks it.
  [[nodiscard]] TextMistake described() const { return {message, span, fixes}; }

  Span span;
  std::vector<Fix> fixes;
};

// "Did you mean this or that?", with each as a fix.
[[noreturn]] void askWhich(Span span, const std::string& first, const std::string& second);

[[noreturn]] void refuseSize(Span span, const char* sentence, std::size_t limit);

}  // namespace orbitlab::formula
