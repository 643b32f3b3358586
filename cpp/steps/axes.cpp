#include "steps/axes.hpp"

#include <algorithm>
#include <array>

namespace orbitlab::steps {
namespace {

using formula::Token;

// 1 if the second is the first with y for x, 2 if with z, 0 if they are the same, and otherwise -1.
int axisOf(std::span<const Token> first, std::span<const Token> second) {
  int axis = 0;
  const auto sameLetter = [&](char a, char b) {
    if (a == b) return true;
    if (axis == 0) axis = b - a;
    return (a == 'x' || a == 'X') && b - a == axis && (axis == 1 || axis == 2);
  };
  const auto same = [&](const Token& a, const Token& b) {
    return std::ranges::equal(a.text, b.text, sameLetter);
  };
  return std::ranges::equal(first, second, same) ? axis : -1;
}

int axisOf(const Token& first, const Token& second) { return axisOf({&first, 1}, {&second, 1}); }

// 1 or 2 if the second repeats the first for that axis, and otherwise 0.
int axisOf(const Line& first, const Line& second) {
  const int axis = axisOf(first.target, second.target);
  if (axis <= 0 || first.isStart != second.isStart) return 0;
  const int ofValue = axisOf(first.value, second.value);
  return ofValue == 0 || ofValue == axis ? axis : 0;
}

}  // namespace

void dropMirroredItems(Tokens& tokens) {
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    while (i + 2 < tokens.size() && isName(tokens[i]) && tokens[i + 1].is(",") &&
           axisOf(tokens[i], tokens[i + 2]) > 0) {
      const auto comma = tokens.begin() + static_cast<std::ptrdiff_t>(i + 1);
      tokens.erase(comma, comma + 2);
    }
  }
}

std::vector<Line> withoutMirroredLines(const std::vector<Line>& written) {
  std::vector<Line> lines;
  Tokens mirrored;                    // what the lines that are left out have in them
  std::array<std::size_t, 3> next{};  // for each axis, the first line that it has yet to repeat
  for (const Line& line : written) {
    const auto isOriginal = [&](const Line& other) { return axisOf(other, line) > 0; };
    const auto first = std::ranges::find_if(written, isOriginal);
    if (first == written.end()) {
      lines.push_back(line);
      continue;
    }
    std::size_t& from = next.at(axisOf(*first, line));
    while (from < written.size() && !isOriginal(written[from])) ++from;
    if (from++ >= written.size()) refuseUnlikeAxes(first->target, line.target);
    mirrored.insert(mirrored.end(), line.value.begin(), line.value.end());
  }
  // As in ax = 0; ay = -g, where only the first would count.
  for (const Line& line : lines) {
    if (std::ranges::count(mirrored, line.target.text, &Token::text) == 0) continue;
    for (const Line& other : lines) {
      if (axisOf(other.target, line.target) <= 0) continue;
      refuseUnlikeAxes(other.target, line.target, {{line.span, ""}});
    }
  }
  return lines;
}

void refuseUnlikeAxes(const Token& first, const Token& second, std::vector<formula::Fix> fixes) {
  throw formula::Mistake(second.span,
                         "“{0}” and “{1}” are updated in different ways, or in another order. A "
                         "step treats every axis alike.",
                         {first.text, second.text}, std::move(fixes));
}

}  // namespace orbitlab::steps
