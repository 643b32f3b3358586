#include "formula/parser.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/spelling.hpp"
#include "formula/characters.hpp"
#include "formula/functions.hpp"

namespace orbitlab::formula {
namespace {

using Kind = Node::Kind;

// These bound every recursion over a formula.
constexpr std::size_t kDeepestNesting = 64;
constexpr std::size_t kLongestChain = 300;

std::vector<Node> only(Node node) {
  std::vector<Node> list;
  list.push_back(std::move(node));
  return list;
}

bool isComparison(const Token& token) {
  return std::ranges::any_of(std::array{"<", "<=", ">", ">=", "==", "!="},
                             [&](const char* symbol) { return token.is(symbol); });
}

bool isPlainName(const Token& token) {
  return token.kind == Token::Kind::Name && findFunction(token.text) == nullptr;
}

}  // namespace

double Node::number() const { return std::strtod(text.c_str(), nullptr); }

Parser::Parser(std::string_view text) : text_(decode(text)), tokens_(tokensOf(text_)) {}

const Token& Parser::peek(std::size_t ahead) const {
  return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

bool Parser::take(std::string_view symbol) {
  if (!peek().is(symbol)) return false;
  ++at_;
  return true;
}

std::string Parser::source(Span span) const {
  return encode(text_.substr(span.from, span.to - span.from));
}

void Parser::refuseNext() const {
  const Token& token = peek();
  const std::string written = shortened(source(token.span));
  if (token.kind == Token::Kind::Break || token.kind == Token::Kind::End) {
    if (at_ == 0) throw Mistake(token.span, "The formula is empty.");
    const Span last = tokens_[at_ - 1].span;
    throw Mistake(last, "A number or a name is missing after “{0}”.", {shortened(source(last))});
  }
  if (token.kind == Token::Kind::Number) {
    throw Mistake(token.span, "An operator such as * or ^ is missing before {0}.", {written});
  }
  if (token.is("'")) {
    throw Mistake(token.span, "A prime goes straight after a variable’s name, as in x'.");
  }
  throw Mistake(token.span,
                "“{0}” cannot come here. Take it out, or add what is missing before it.",
                {written});
}

Node Parser::make(Kind kind, std::string text, std::size_t from, std::vector<Node> children) const {
  Node node{kind, std::move(text), since(from), std::move(children)};
  for (const Node& child : node.children) node.height = std::max(node.height, child.height + 1);
  if (node.height > kLongestChain) {
    refuseSize(node.span, "A formula can have at most {0} operations in a row. Name its parts.",
               kLongestChain);
  }
  return node;
}

Node Parser::binary(std::string symbol, Node left, Node right) const {
  const std::size_t from = left.span.from;
  std::vector<Node> both = only(std::move(left));
  both.push_back(std::move(right));
  return make(Kind::Operator, std::move(symbol), from, std::move(both));
}

Node Parser::nested(Node (Parser::*part)()) {
  if (++depth_ > kDeepestNesting) {
    refuseSize(peek().span, "A formula can be nested at most {0} deep. Name its parts.",
               kDeepestNesting);
  }
  Node node = (this->*part)();
  --depth_;
  return node;
}

Node Parser::expression() { return nested(&Parser::disjunction); }

bool Parser::isDoubleBar() const {
  return !inBars_ && peek().is("|") && peek(1).is("|") && !peek(1).spaced;
}

Node Parser::disjunction() {
  Node left = conjunction();
  while (isDoubleBar() ? take("|") && take("|") : take("or")) {
    left = binary("or", std::move(left), conjunction());
  }
  return left;
}

Node Parser::conjunction() {
  Node left = negation();
  while (take("and")) left = binary("and", std::move(left), negation());
  return left;
}

Node Parser::negation() {
  const std::size_t from = peek().span.from;
  if (!take("not")) return comparison();
  return make(Kind::Operator, "not", from, only(nested(&Parser::negation)));
}

// 0 < x < 1 is both of its comparisons.
Node Parser::comparison() {
  Node left = sum();
  if (!isComparison(peek())) return left;
  const std::string symbol = next().text;
  Node middle = sum();
  if (!isComparison(peek())) return binary(symbol, std::move(left), std::move(middle));
  // It is copied, so a formula could double in size at each level.
  if (middle.height > 4) refuseNext();
  Node first = binary(symbol, std::move(left), middle);
  const std::string second = next().text;
  return binary("and", std::move(first), binary(second, std::move(middle), sum()));
}

Node Parser::sum() {
  Node left = product();
  while (peek().is("+") || peek().is("-")) {
    const std::string symbol = next().text;
    left = binary(symbol, std::move(left), product());
  }
  return left;
}

bool Parser::beginsFactor() const {
  const Token& token = peek();
  return token.kind == Token::Kind::Name || token.is("(") || token.is("[") || token.is("√") ||
         (token.is("|") && !inBars_ && !isDoubleBar());
}

Node Parser::product() {
  Node left = signedPower();
  bool divided = false;
  for (;;) {
    if (peek().is("*") || peek().is("/") || peek().is("·") || peek().is("×")) {
      const std::string symbol = next().text;
      left = binary(symbol, std::move(left), signedPower());
      divided = symbol == "/";
    } else if (beginsFactor()) {
      left = implied(std::move(left), divided);
    } else {
      return left;
    }
  }
}

// A product with no sign, as in 2x.
Node Parser::implied(Node left, bool divided) {
  const std::size_t from = peek().span.from;
  const Token& last = tokens_[at_ - 1];
  const bool touches = !peek().spaced && (last.kind == Token::Kind::Name || last.is("'"));
  if (touches && peek().is("[") && peek(2).is("]")) {
    throw Mistake({from, peek(2).span.to}, "The parts of a vector r are r.x, r.y and r.z.");
  }
  const bool likeACall = touches && peek().is("(");
  Node right = power();
  if (divided) {
    while (beginsFactor()) power();
    const std::string rest = source(since(from));
    askWhich(
        since(left.span.from), "(" + source(left.span) + ")*" + rest,
        source(left.children[0].span) + "/(" + source(left.children[1].span) + "*" + rest + ")");
  }
  Node node = binary("*", std::move(left), std::move(right));
  node.likeACall = likeACall;
  return node;
}

Node Parser::signedPower() {
  const std::size_t from = peek().span.from;
  if (take("+")) return nested(&Parser::signedPower);
  if (!take("-")) return power();
  return make(Kind::Operator, "-", from, only(nested(&Parser::signedPower)));
}

Node Parser::power() {
  Node base = postfix();
  while (peek().is("^")) {
    if (next().raised) {
      const std::size_t from = peek().span.from;
      const bool negative = take("-");
      take("+");
      Node digits = primary();
      base = binary(
          "^", std::move(base),
          negative ? make(Kind::Operator, "-", from, only(std::move(digits))) : std::move(digits));
      continue;
    }
    Node exponent = nested(&Parser::signedPower);
    const bool closed = tokens_[at_ - 1].is(")");
    if (!closed && !peek().spaced && peek().kind == Token::Kind::Name) {
      const std::string head = source(base.span) + "^";
      const std::string product = source(exponent.span).append("*").append(source(postfix().span));
      askWhich(since(base.span.from), head + product, (head + "(").append(product).append(")"));
    }
    base = binary("^", std::move(base), std::move(exponent));
  }
  return base;
}

Node Parser::postfix() {
  const std::size_t from = peek().span.from;
  Node node = primary();
  for (;;) {
    // In r.x' and r.x(0), what follows belongs to the variable.
    Node& name = node.kind == Kind::Member ? node.children[0] : node;
    const bool isName = name.kind == Kind::Name;
    const bool hasTime = peek().is("(") && peek(2).is(")");
    const bool atZero =
        peek(1).kind == Token::Kind::Number && Node{.text = peek(1).text}.number() == 0;
    if (isName && take("'")) {
      ++name.primes;
    } else if (isName && hasTime && (atZero || peek(1).names("t"))) {
      if (atZero) name.kind = Kind::Start;
      name.ofTime = !atZero;
      at_ += 3;
    } else if (peek().is(".") && peek(1).kind == Token::Kind::Name) {
      at_ += 2;
      node = make(Kind::Member, tokens_[at_ - 1].text, from, only(std::move(node)));
    } else if (take("°")) {
      node = make(Kind::Call, "radians", from, only(std::move(node)));
    } else {
      return node;
    }
    node.span = since(from);
  }
}

Node Parser::primary() {
  const Token& token = peek();
  const std::size_t from = token.span.from;
  if (token.kind == Token::Kind::Name) return named();
  if (token.kind == Token::Kind::Text) return make(Kind::Text, next().text, from, {});
  if (token.kind == Token::Kind::Number) {
    Node node = make(Kind::Number, next().text, from, {});
    if (std::isfinite(node.number())) return node;
    throw Mistake(token.span, "This number is too large. The largest is about 1e308.");
  }
  if (take("√")) return function("sqrt", from);
  if (take("|")) {
    const bool outer = std::exchange(inBars_, true);
    Node inside = expression();
    inBars_ = outer;
    if (!take("|")) throw Mistake(token.span, "This {0} is never closed.", {"|"});
    return make(Kind::Call, "abs", from, only(std::move(inside)));
  }
  if (!token.is("(") && !token.is("[")) refuseNext();
  std::vector<Node> parts = bracketed();
  if (parts.size() > 1) return make(Kind::Vector, "", from, std::move(parts));
  parts[0].span = since(from);
  return std::move(parts[0]);
}

std::vector<Node> Parser::bracketed() {
  const Token& opening = next();
  const bool outer = std::exchange(inBars_, false);
  std::vector<Node> parts;
  do {
    parts.push_back(expression());
  } while (take(","));
  inBars_ = outer;
  if (take(opening.is("(") ? ")" : "]")) return parts;
  if (peek().kind == Token::Kind::Number || peek().is("'")) refuseNext();
  throw Mistake(opening.span, "This {0} is never closed.", {source(opening.span)});
}

// A function's name that has no argument is a name like any other, as in `floor = 0`.
Node Parser::named() {
  const Token& token = next();
  if (token.calls) return make(Kind::Call, token.text, token.span.from, bracketed());
  const Function* known = findFunction(token.text);
  const bool hasBare = peek().kind == Token::Kind::Name || peek().kind == Token::Kind::Number ||
                       peek().is("^") || (peek().is("|") && !inBars_);
  if (known != nullptr && (peek().is("(") || (known->takesBare && hasBare))) {
    return function(std::string(known->name), token.span.from);
  }
  return make(Kind::Name, token.text, token.span.from, {});
}

Node Parser::function(const std::string& name, std::size_t from) {
  std::vector<Node> exponent;  // as in sin²x
  if (take("^")) {
    if (take("-")) {
      next();
      throw Mistake(since(from),
                    "For the inverse write asin, acos or atan, and otherwise 1/{0}(x).", {name});
    }
    exponent = only(nested(&Parser::primary));
  }
  const std::string head = source(since(from));
  Node call =
      make(Kind::Call, name, from, peek().is("(") ? bracketed() : only(bareArgument(head, from)));
  return exponent.empty() ? call : binary("^", std::move(call), std::move(exponent[0]));
}

// As in sin θ and cos 2ωt. Whatever else might belong to it gets a question.
Node Parser::bareArgument(const std::string& head, std::size_t from) {
  Node argument = nested(&Parser::postfix);
  const bool isRoot = head == "√";
  while (!isRoot && isPlainName(peek()) && !peek().spaced) {
    argument = binary("*", std::move(argument), postfix());
  }
  if (!isPlainName(peek()) && !peek().is("^") && (isRoot || !peek().is("/"))) return argument;
  const std::string symbol = isPlainName(peek()) ? "*" : next().text;
  const std::string opened = head + "(" + source(argument.span);
  const Node more = nested(&Parser::signedPower);
  const std::string rest =
      (tokens_[at_ - 1].raised && symbol == "^" ? "" : symbol) + source(more.span);
  askWhich(since(from), opened + ")" + rest, opened + rest + ")");
}

}  // namespace orbitlab::formula
