#include "formula/mistake.hpp"

#include "core/spelling.hpp"
#include "formula/characters.hpp"

namespace orbitlab::formula {
namespace {

Error wrapping(const Error& inner, const char* sentence, std::string first, std::string second) {
  std::vector<std::string> values{std::move(first), std::move(second), inner.what(),
                                  inner.message.text};
  values.insert(values.end(), inner.message.values.begin(), inner.message.values.end());
  return {inner.kind, sentence, std::move(values)};
}

// The line and the column at which a span begins.
std::pair<std::string, std::string> placeOf(Span span, std::string_view text) {
  const std::u32string letters = decode(text);
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t i = 0; i < span.from && i < letters.size(); ++i) {
    const bool breaks = endsLine(letters[i]) && letters.compare(i, 2, U"\r\n") != 0;
    line += breaks ? 1 : 0;
    column = breaks ? 1 : column + 1;
  }
  return {std::to_string(line), std::to_string(column)};
}

}  // namespace

Error Mistake::inText(std::string_view text) const {
  const auto [line, column] = placeOf(span, text);
  return wrapping(*this, "Line {0}, column {1}: {2}", line, column);
}

Error Mistake::inKey(const std::string& path, std::string_view text) const {
  return wrapping(*this, "{0}, line {1}: {2}", path, placeOf(span, text).first);
}

Error Mistake::inFormula(const std::string& formula) const {
  return wrapping(*this, "In “{0}”, column {1}: {2}", shortened(formula),
                  std::to_string(span.from + 1));
}

void askWhich(Span span, const std::string& first, const std::string& second) {
  throw Mistake(span, "This can be read in two ways. Did you mean {0} or {1}?",
                {shortened(first), shortened(second)}, {{span, first}, {span, second}});
}

void refuseSize(Span span, const char* sentence, std::size_t limit) {
  throw Mistake(span, sentence, {std::to_string(limit)}, {}, Failure::TooLarge);
}

}  // namespace orbitlab::formula
