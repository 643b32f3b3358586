#include "formula/print.hpp"

#include <algorithm>
#include <array>

#include "formula/characters.hpp"

namespace orbitlab::formula {
namespace {

using Kind = Node::Kind;
using Printer = std::string (*)(const Node&);

// How tightly each thing binds.
enum Rank { Or, And, Not, Comparison, Sum, Product, Sign, Power, Atom };

Rank rankOf(const Node& node) {
  if (node.kind != Kind::Operator) return Atom;
  if (node.children.size() == 1) return node.is("not") ? Not : Sign;
  if (node.is("or") || node.is("and")) return node.is("or") ? Or : And;
  if (node.is("+") || node.is("-")) return Sum;
  if (node.is("^")) return Power;
  return node.is("*") || node.is("/") || node.is("·") || node.is("×") ? Product : Comparison;
}

// The least rank that a child may have without brackets.
int neededBy(const Node& node, std::size_t child) {
  const Rank rank = rankOf(node);
  if (rank == Power) return child == 0 ? Atom : Sign;
  return rank == Comparison || child == 1 ? rank + 1 : rank;
}

std::string listOf(const Node& node, Printer printer) {
  std::string list;
  for (const Node& child : node.children) list += (list.empty() ? "" : ", ") + printer(child);
  return list;
}

std::string operand(const Node& node, std::size_t child) {
  const Node& part = node.children[child];
  return rankOf(part) < neededBy(node, child) ? "(" + print(part) + ")" : print(part);
}

// A name's stem, and the digits or the part after an underscore that are set below it.
std::pair<std::string, std::string> splitName(std::string_view name) {
  const std::size_t line = name.find('_', 1);
  const std::size_t end = std::min(line, name.find_last_not_of("0123456789") + 1);
  return {std::string(name.substr(0, end)), std::string(name.substr(end + (end == line ? 1 : 0)))};
}

std::string texWord(const std::string& word) {
  if (greekLetter(word) != 0) return "\\" + word + " ";
  if (word.size() == 1 && word != "_") return word;
  std::string escaped;
  for (const char letter : word)
    escaped += letter == '_' ? std::string("\\_") : std::string{letter};
  return "\\text{" + escaped + "}";
}

std::string tex(const Node& node);

// Only a fraction needs brackets that grow.
std::string texBracketed(const std::string& inside, const std::string& open = "(",
                         const std::string& close = ")") {
  if (inside.find("\\frac") == std::string::npos) return open + inside + close;
  return "\\left" + open + inside + "\\right" + close;
}

std::string texOperand(const Node& node, std::size_t child) {
  const Node& part = node.children[child];
  const bool isFraction = part.is("/") && !node.is("^");
  const bool twoSigns = child == 1 && rankOf(part) == Sign;
  const bool wrap = !isFraction && (twoSigns || rankOf(part) < neededBy(node, child));
  return wrap ? texBracketed(tex(part)) : tex(part);
}

std::string texNumber(const std::string& text) {
  const std::size_t mark = text.find_first_of("eE");
  if (mark == std::string::npos) return text;
  const std::string power = "10^{" + text.substr(mark + (text[mark + 1] == '+' ? 2 : 1)) + "}";
  return "{" + (mark == 1 && text[0] == '1' ? power : text.substr(0, mark) + "\\times " + power) +
         "}";
}

std::string texCall(const Node& node) {
  const std::string inside = listOf(node, tex);
  if (node.text == "sqrt") return "\\sqrt{" + inside + "}";
  if (node.text == "abs") return texBracketed(inside, "\\lvert ", "\\rvert ");
  if (node.text == "radians" && node.children[0].kind == Kind::Number)
    return "{" + inside + "}^\\circ";
  return "\\operatorname{" + node.text + "}" + texBracketed(inside);
}

std::string texOperator(const Node& node) {
  constexpr std::array<std::array<std::string_view, 2>, 9> kSigns{{{"<=", "\\le "},
                                                                   {">=", "\\ge "},
                                                                   {"==", "="},
                                                                   {"!=", "\\ne "},
                                                                   {"·", "\\cdot "},
                                                                   {"×", "\\times "},
                                                                   {"and", "\\land "},
                                                                   {"or", "\\lor "},
                                                                   {"not", "\\lnot "}}};
  std::string sign = node.text;
  for (const auto& [symbol, command] : kSigns) {
    if (node.text == symbol) sign = command;
  }
  if (node.children.size() == 1) return sign + texOperand(node, 0);
  if (node.is("/")) return "\\frac{" + tex(node.children[0]) + "}{" + tex(node.children[1]) + "}";
  if (node.is("^")) return "{" + texOperand(node, 0) + "}^{" + tex(node.children[1]) + "}";
  if (node.is("*")) {
    const Node* first = &node.children[1];
    while (first->is("^")) first = first->children.data();
    sign = first->kind == Kind::Number || first->is("/") ? "\\cdot " : "\\,";
  }
  return texOperand(node, 0) + sign + texOperand(node, 1);
}

std::string tex(const Node& node) {
  if (node.kind == Kind::Number) return texNumber(node.text);
  if (node.kind == Kind::Vector) return texBracketed(listOf(node, tex), "[", "]");
  if (node.kind == Kind::Call) return texCall(node);
  if (node.kind == Kind::Operator) return texOperator(node);
  if (node.kind == Kind::Member) {
    const Node& whole = node.children[0];
    return "{" + (rankOf(whole) < Atom ? texBracketed(tex(whole)) : tex(whole)) + "}_" + node.text;
  }
  const auto [stem, below] = splitName(node.text);
  // As a superscript, a prime floats too high wherever there is no font for mathematics.
  const std::string primes =
      node.primes == 0 ? "" : "\\text{" + encode(std::u32string(node.primes, U'′')) + "}";
  return texWord(stem) + (below.empty() ? "" : "_{" + texWord(below) + "}") + primes +
         (node.kind == Kind::Start ? "(0)" : "");
}

struct Words {
  Printer formula;
  std::string_view when, colon, comma, stop;
};

std::string write(const Statement& statement, const Words& words) {
  std::string text;
  const auto add = [&](const std::string& part) {
    text.append(text.empty() ? "" : words.comma).append(part);
  };
  for (const auto& [left, right] : statement.assignments) {
    add(words.formula(left) + " = " + words.formula(right));
  }
  if (statement.stops) add(std::string(words.stop));
  if (statement.condition.empty()) return text;
  return std::string(words.when).append(words.formula(statement.condition[0])).append(words.colon) +
         text;
}

}  // namespace

std::string print(const Node& node) {
  switch (node.kind) {
    case Kind::Number:
    case Kind::Name:
      return node.spelling() + (node.ofTime ? "(t)" : "");
    case Kind::Start:
      return node.spelling() + "(0)";
    case Kind::Text:
      return '"' + node.text + '"';
    case Kind::Vector:
      return "[" + listOf(node, print) + "]";
    case Kind::Call:
      return node.text + "(" + listOf(node, print) + ")";
    case Kind::Member: {
      const Node& whole = node.children[0];
      const bool wrap = whole.kind == Kind::Operator || whole.kind == Kind::Number;
      return (wrap ? "(" + print(whole) + ")" : print(whole)) + "." + node.text;
    }
    case Kind::Operator:
      break;
  }
  if (node.children.size() == 1) return node.text + (node.is("not") ? " " : "") + operand(node, 0);
  const std::string gap = rankOf(node) < Product ? " " : "";
  return operand(node, 0) + gap + node.text + gap + operand(node, 1);
}

std::string print(const Statement& statement) {
  return write(statement, {print, "when ", ": ", ", ", "stop"});
}

std::string typeset(const Statement& statement) {
  return write(statement, {tex, "\\text{when }", "\\colon\\quad ", ",\\quad ", "\\text{stop}"});
}

std::string labelOf(std::string_view name, std::size_t primes) {
  const auto [stem, below] = splitName(name);
  const char32_t greek = greekLetter(stem);
  std::u32string label = greek != 0 ? std::u32string{greek} : decode(stem);
  const bool numbered = stem.size() + below.size() == name.size();
  if (!numbered) label += U"_" + decode(below);
  for (const char digit : numbered ? below : "")
    label += static_cast<char32_t>(U'₀' + (digit - '0'));
  return encode(label.append(primes, U'′'));
}

}  // namespace orbitlab::formula
