#include "steps/pasted.hpp"

#include <algorithm>
#include <optional>

#include "formula/characters.hpp"
#include "steps/pasted_text.hpp"

namespace orbitlab::steps {
namespace {

using formula::Mistake;
using formula::Span;
using formula::Token;
using Kind = Token::Kind;

constexpr std::string_view kCopies = "copy clone duplicate slice";
constexpr std::string_view kZeros = "zero zeros zeros_like";

bool isName(const Token& token) { return token.kind == Kind::Name; }
bool isArithmetic(const Token& token) {
  return token.kind == Kind::Symbol && isAmong(token.text, "+ - * /");
}
bool isAxis(const Token& token) { return isName(token) && isAmong(lowered(token.text), "x y z"); }
int nesting(const Token& token) {
  return token.is("(") || token.is("[") ? 1 : (token.is(")") || token.is("]") ? -1 : 0);
}

// A line goes on inside a bracket, and where an operator ends it or begins the next.
std::vector<Tokens> statementsOf(const Tokens& all, std::u32string_view text) {
  std::vector<Tokens> statements(1);
  int depth = 0;
  for (std::size_t i = 0; i + 1 < all.size(); ++i) {
    Tokens& last = statements.back();
    if (all[i].kind != Kind::Break) {
      depth += nesting(all[i]);
      last.push_back(all[i]);
      continue;
    }
    if (last.empty()) continue;
    std::size_t next = i;
    while (all[next].kind == Kind::Break) ++next;
    const bool goesOn = depth > 0 || isArithmetic(last.back()) || isArithmetic(all[next]);
    // What follows an unfinished line is no part of it, if that is an assignment itself.
    const bool assigns = next + 2 < all.size() && (all[next + 1].is("=") || all[next + 2].is("="));
    if (goesOn && !assigns && formula::endsLine(text[all[i].span.from])) continue;
    statements.emplace_back();
    depth = 0;
  }
  if (statements.back().empty()) statements.pop_back();
  return statements;
}

// The names that are followed by a member other than an axis, as `body` is in body.vx.
std::string ownersIn(const Tokens& all) {
  std::string owners = "this self";
  for (std::size_t i = 0; i + 2 < all.size(); ++i) {
    const std::size_t dot = all[i + 1].is("[") ? closing(all, i + 1) + 1 : i + 1;
    if (!isName(all[i]) || dot + 1 >= all.size() || !all[dot].is(".")) continue;
    const Token& member = all[dot + 1];
    if (!isAxis(member) && !isAmong(member.text, kCopies)) owners += " " + all[i].text;
  }
  return owners;
}

// The k of an index [i + k] that opens at `at`, if that is what it is.
std::optional<int> offsetAt(const Tokens& tokens, std::size_t at) {
  if (at == 0 || !tokens[at].is("[") || !(isName(tokens[at - 1]) || tokens[at - 1].is("]"))) return {};
  const std::size_t length = closing(tokens, at) - at - 1;
  if (at + length + 1 == tokens.size()) return {};
  if (length == 1 && (isName(tokens[at + 1]) || tokens[at + 1].is(":"))) return 0;
  if (length != 3 || !isName(tokens[at + 1]) || tokens[at + 3].text != "1") return {};
  if (tokens[at + 2].is("+") || tokens[at + 2].is("-")) return tokens[at + 2].is("+") ? 1 : -1;
  return {};
}

class Tidier {
 public:
  explicit Tidier(const Tokens& all) : owners_(ownersIn(all)) {
    int lowest = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const int offset = offsetAt(all, i).value_or(0);
      lowest = std::min(lowest, offset);
      nextOffset_ = std::max(nextOffset_, offset);
    }
    if (lowest == 0) nextOffset_ = 1;
  }

  Tokens tidy(const Tokens& tokens) {
    Tokens out;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      const bool called = i + 1 < tokens.size() && tokens[i + 1].is("(");
      const bool isSuffix = i > 0 && tokens[i - 1].kind == Kind::Number && !token.spaced &&
                            isName(token) && isAmong(token.text, "f F d D L");
      if (const auto offset = offsetAt(tokens, i); offset && !out.empty()) {
        i = closing(tokens, i);
        takeIndex(out.back(), *offset, tokens[i].span.to);
      } else if (isName(token) && out.size() > 1 && out.back().is(".")) {
        out.pop_back();
        if (isAmong(lowered(token.text), kCopies) && called) {
          i = closing(tokens, i + 1);
        } else {
          takeMember(out, token);
        }
      } else if (!isSuffix) {
        out.push_back(token);
      }
      if (!out.empty() && isName(out.back()) && isAmong(lowered(out.back().text), kZeros)) {
        out.back() = madeToken(Kind::Number, "0", out.back().span);
        if (called) i = closing(tokens, i + 1);
      }
    }
    return out;
  }

  // x[i + 1] is named xNext, and becomes x at the end of the step.
  std::vector<Token> advanced;

 private:
  void takeIndex(Token& name, int offset, std::size_t end) {
    name.span.to = end;
    if (offset < nextOffset_ - 1) {
      throw Mistake(name.span,
                    "A value from the step before must have a name and a start, as in previous(0) "
                    "= x - v*dt.");
    }
    if (offset != nextOffset_) return;
    if (std::ranges::count(advanced, name.text, &Token::text) == 0) advanced.push_back(name);
    name.text += "Next";
  }

  void takeMember(Tokens& out, const Token& member) const {
    Token& whole = out.back();
    const bool called = !isName(whole) || isAmong(lowered(member.text),
                                                  "add sub mult div mul scale multiplyscalar "
                                                  "addscaledvector normalize normalized length "
                                                  "magnitude mag set append push");
    if (called) {
      throw Mistake(member.span, "“{0}” cannot be read. Write the step with + - * and /.",
                    {member.text});
    }
    const bool isPart = isAxis(member) && !isAmong(whole.text, owners_);
    whole.text = isPart ? whole.text + "_" + lowered(member.text) : member.text;
    whole.span.to = member.span.to;
  }

  std::string owners_;
  int nextOffset_ = 0;
};

// Whether the second is the first with y or z for x.
bool mirrors(std::span<const Token> first, std::span<const Token> second) {
  bool differs = false;
  const auto sameLetter = [&](char a, char b) {
    differs = differs || a != b;
    return a == b || ((a == 'x' || a == 'X') && (b == a + 1 || b == a + 2));
  };
  const auto same = [&](const Token& a, const Token& b) {
    return std::ranges::equal(a.text, b.text, sameLetter);
  };
  return std::ranges::equal(first, second, same) && differs;
}

// (x, y, vx, vy) is (x, vx).
void dropMirroredItems(Tokens& tokens) {
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    while (i + 2 < tokens.size() && isName(tokens[i]) && tokens[i + 1].is(",") &&
           mirrors({&tokens[i], 1}, {&tokens[i + 2], 1})) {
      const auto comma = tokens.begin() + static_cast<std::ptrdiff_t>(i + 1);
      tokens.erase(comma, comma + 2);
    }
  }
}

// `Vector3 next` and `next: Vector3` are both `next`.
Token targetOf(std::span<const Token> left, Span whole) {
  left = left.first(std::ranges::find(left, ":", &Token::text) - left.begin());
  if (left.empty() || !std::ranges::all_of(left, isName)) {
    throw Mistake(left.empty() ? whole : Span{left.front().span.from, left.back().span.to},
                  "Only a name can be set here, as in x += v*dt.");
  }
  return left.back();
}

// All the values are worked out before any name is set.
void addTogether(const std::vector<Token>& targets, const std::vector<Tokens>& values, Span span,
                 std::vector<Line>& lines) {
  for (std::size_t i = 0; i < targets.size(); ++i) {
    lines.push_back({madeToken(Kind::Name, targets[i].text + "Together", span), values[i], false, span});
  }
  for (const Token& target : targets) {
    lines.push_back({target, {madeToken(Kind::Name, target.text + "Together", span)}, false, span});
  }
}

void addLines(std::span<const Token> tokens, std::vector<Line>& lines) {
  const Span span{tokens.front().span.from, tokens.back().span.to};
  const std::size_t equals = std::ranges::find(tokens, "=", &Token::text) - tokens.begin();
  if (tokens[0].names("return")) {
    const bool bracketed = tokens.size() > 2 && tokens[1].text != tokens.back().text &&
                           nesting(tokens[1]) == 1 && nesting(tokens.back()) == -1;
    const std::vector<Tokens> values =
        splitAtCommas(bracketed ? tokens.subspan(2, tokens.size() - 3) : tokens.subspan(1));
    const auto named = [&](const char* name) { return madeToken(Kind::Name, name, span); };
    if (values.size() > 1) addTogether({named("returned x"), named("returned v")}, values, span, lines);
    return;
  }
  if (equals == tokens.size()) {
    if (tokens.size() > 2 && isName(tokens[0]) && tokens[1].is("(") && tokens.back().is(")")) {
      lines.push_back({madeToken(Kind::Name, "", span), {tokens.begin(), tokens.end()}, false, span});
    } else if (tokens.size() < 2 || !std::ranges::all_of(tokens, isName)) {
      throw Mistake(span, "This has no “=”. Write a line such as x += v*dt, or begin a comment with #.");
    }
    return;
  }
  std::span<const Token> left = tokens.first(equals);
  Tokens value(tokens.begin() + static_cast<std::ptrdiff_t>(equals) + 1, tokens.end());
  if (value.empty()) throw Mistake(tokens.back().span, "A number or a name is missing after “{0}”.", {"="});
  if (equals > 3 && left.back().is(")") && left[equals - 2].text == "0" && left[equals - 3].is("(")) {
    lines.push_back({targetOf(left.first(equals - 3), span), value, true, span});
  } else if (!left.empty() && isArithmetic(left.back())) {
    const Token target = targetOf(left.first(equals - 1), span);
    value.push_back(madeToken(Kind::Symbol, ")", tokens.back().span));
    value.insert(value.begin(), {target, left.back(), madeToken(Kind::Symbol, "(", tokens[equals].span)});
    lines.push_back({target, value, false, span});
  } else if (const std::vector<Tokens> names = splitAtCommas(left), values = splitAtCommas(value);
             names.size() > 1 && names.size() == values.size()) {
    std::vector<Token> targets;
    targets.reserve(names.size());
    for (const Tokens& name : names) targets.push_back(targetOf(name, span));
    addTogether(targets, values, span, lines);
  } else {
    lines.push_back({targetOf(left, span), value, false, span});
  }
}

bool mirrors(const Line& first, const Line& second) {
  return first.isStart == second.isStart && mirrors({&first.target, 1}, {&second.target, 1}) &&
         (mirrors(first.value, second.value) ||
          std::ranges::equal(first.value, second.value, {}, &Token::text, &Token::text));
}

}  // namespace

std::vector<Line> linesOf(std::u32string_view text) {
  // This refuses a text that is too long before any work goes into it.
  if (text.size() > formula::kLongestText) formula::plainTokensOf(text);
  const Tokens all = formula::plainTokensOf(withoutScaffolding(text));
  Tidier tidier(all);
  std::vector<Line> written;
  for (const Tokens& statement : statementsOf(all, text)) {
    Tokens tokens = tidier.tidy(statement);
    dropMirroredItems(tokens);
    addLines(tokens, written);
  }
  for (const Token& name : tidier.advanced) {
    written.push_back({name, {madeToken(Kind::Name, name.text + "Next", name.span)}, false, name.span});
  }
  std::vector<Line> lines;
  for (const Line& line : written) {
    const auto isOriginal = [&](const Line& other) { return mirrors(other, line); };
    if (std::ranges::none_of(written, isOriginal)) lines.push_back(line);
  }
  return lines;
}

Token madeToken(Kind kind, std::string text, Span span) {
  return {kind, std::move(text), span, true};
}

std::size_t closing(const Tokens& tokens, std::size_t at) {
  for (int depth = 0; at < tokens.size(); ++at) {
    depth += nesting(tokens[at]);
    if (depth == 0) break;
  }
  return at;
}

std::vector<Tokens> splitAtCommas(std::span<const Token> tokens) {
  std::vector<Tokens> parts(tokens.empty() ? 0 : 1);
  int depth = 0;
  for (const Token& token : tokens) {
    depth += nesting(token);
    if (depth == 0 && token.is(",")) {
      parts.emplace_back();
    } else {
      parts.back().push_back(token);
    }
  }
  return parts;
}

std::string lowered(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter | 0x20);
  }
  return text;
}

bool isAmong(std::string_view word, std::string_view words) {
  for (std::size_t from = 0; from < words.size();) {
    const std::size_t to = std::min(words.find(' ', from), words.size());
    if (words.substr(from, to - from) == word) return true;
    from = to + 1;
  }
  return false;
}

}  // namespace orbitlab::steps
