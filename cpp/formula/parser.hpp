#pragma once

#include "formula/syntax.hpp"
#include "formula/tokens.hpp"

namespace orbitlab::formula {

// Reads formulas from a text, by recursive descent.
class Parser {
 public:
  explicit Parser(std::string_view text);
  // The tokens' spans are of the text, and the last is End.
  Parser(std::u32string text, std::vector<Token> tokens)
      : text_(std::move(text)), tokens_(std::move(tokens)) {}

  Node expression();

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  const Token& next() { return tokens_[at_ + 1 < tokens_.size() ? at_++ : at_]; }
  bool take(std::string_view symbol);
  // From here to the end of the last token that was taken.
  [[nodiscard]] Span since(std::size_t from) const { return {from, tokens_[at_ - 1].span.to}; }
  [[nodiscard]] std::string source(Span span) const;
  // Says why the next token cannot come here.
  [[noreturn]] void refuseNext() const;

 private:
  Node disjunction();
  Node conjunction();
  Node negation();
  Node comparison();
  Node sum();
  Node product();
  Node implied(Node left, bool divided);
  Node signedPower();
  Node power();
  Node postfix();
  Node primary();
  Node named();
  Node function(const std::string& name, std::size_t from);
  Node bareArgument(const std::string& head, std::size_t from);
  std::vector<Node> bracketed();
  [[nodiscard]] bool beginsFactor() const;
  [[nodiscard]] bool isDoubleBar() const;
  [[nodiscard]] Node make(Node::Kind kind, std::string text, std::size_t from,
                          std::vector<Node> children) const;
  [[nodiscard]] Node binary(std::string symbol, Node left, Node right) const;
  Node nested(Node (Parser::*part)());

  std::u32string text_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  bool inBars_ = false;
};

}  // namespace orbitlab::formula
