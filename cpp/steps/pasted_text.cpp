#include "steps/pasted_text.hpp"

#include <algorithm>

#include "formula/characters.hpp"
#include "steps/pasted.hpp"

namespace orbitlab::steps {
namespace {

using formula::endsLine;
using formula::Mistake;

constexpr std::string_view kHeaderWords =
    "def func function fn void public private protected static override inline export";

void blank(std::u32string& text, std::size_t from, std::size_t to) {
  for (std::size_t i = from; i < std::min(to, text.size()); ++i) {
    if (!endsLine(text[i])) text[i] = ' ';
  }
}

std::size_t endOfLine(const std::u32string& text, std::size_t at) {
  while (at < text.size() && !endsLine(text[at])) ++at;
  return at;
}

void blankComments(std::u32string& text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto begins = [&](std::u32string_view mark) {
      return text.compare(at, mark.size(), mark) == 0;
    };
    if (begins(U"#") || begins(U"//") || begins(U"```")) {
      blank(text, at, endOfLine(text, at));
    } else if (begins(U"/*") || begins(U"\"\"\"")) {
      const std::u32string_view mark = begins(U"/*") ? U"*/" : U"\"\"\"";
      const std::size_t end = text.find(mark, at + mark.size());
      if (end == std::u32string::npos) {
        throw Mistake({at, at + mark.size()}, "This {0} is never closed.",
                      {formula::encode(text.substr(at, mark.size()))});
      }
      blank(text, at, end + mark.size());
    }
  }
}

// Blanks the statement that begins at `from` if it is a header, and refuses a loop or a branch.
void checkOpening(std::u32string& text, std::size_t from) {
  std::size_t end = from;
  while (end < text.size() && (formula::isLetter(text[end]) || text[end] == '_')) ++end;
  const std::string word = formula::encode(text.substr(from, end - from));
  const std::u32string line = text.substr(from, endOfLine(text, from) - from);
  const std::size_t brace = line.find('{');
  const formula::Span head{from, from + std::min(brace, line.size())};
  if (isAmong(word, "for foreach while")) {
    throw Mistake(head,
                  "A step has no loops: x and v stand for all the bodies at once. Take this out, "
                  "and keep what it repeats.",
                  {}, {{head, ""}});
  }
  if (isAmong(word, "if elif else switch")) {
    throw Mistake(head,
                  "A step has no branches. The scene takes care of collisions, so take this out "
                  "with all that it holds.");
  }
  const std::size_t bracket = line.find('(');
  const bool mayBeHeader = bracket < line.find('=');
  if (mayBeHeader && (isAmong(word, kHeaderWords) || (bracket < brace && brace < line.size()))) {
    blank(text, head.from, head.to);
  }
}

}  // namespace

std::u32string withoutScaffolding(std::u32string_view written) {
  std::u32string text(written);
  for (char32_t& letter : text) letter = formula::plain(letter);
  blankComments(text);
  bool opens = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (opens && text[at] != ' ') checkOpening(text, at);
    if (text[at] == '{' || text[at] == '}') text[at] = ';';
    if (text.compare(at, 2, U"->") == 0 || text.compare(at, 2, U"::") == 0) {
      if (at < 3 || text.compare(at - 3, 3, U"std") != 0) text.replace(at, 2, U" .");
    }
    // A backslash joins two lines, and & makes a reference.
    const bool joins = text[at] == '\\' && at + 1 == endOfLine(text, at);
    for (std::size_t i = at + 1; joins && i < text.size() && endsLine(text[i]); ++i) text[i] = ' ';
    if (joins || text[at] == '&') text[at] = ' ';
    if (text[at] != ' ') opens = text[at] == ';' || endsLine(text[at]);
  }
  return text;
}

}  // namespace orbitlab::steps
