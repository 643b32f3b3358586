#pragma once

#include <span>

#include "formula/tokens.hpp"

// Code as it is pasted from a program, brought down to plain assignments.
namespace orbitlab::steps {

using Tokens = std::vector<formula::Token>;

// name = value, or name(0) = value. In `v += a*dt` the value is v + (a*dt).
struct Line {
  formula::Token target;
  Tokens value;
  bool isStart = false;
  formula::Span span;
};

// It takes out what says nothing about the step: comments, a function's header, types, owners as
// in body.position, indices, and lines that repeat another for y or z. A line that only calls a
// function has a target with no text. Throws a Mistake.
std::vector<Line> linesOf(std::u32string_view text);

// A token that was not written, in the place of one that was.
formula::Token madeToken(formula::Token::Kind kind, std::string text, formula::Span span);

// Where the bracket that opens at `at` closes, or the end.
std::size_t closing(const Tokens& tokens, std::size_t at);
// The parts between commas that are in no bracket.
std::vector<Tokens> splitAtCommas(std::span<const formula::Token> tokens);

std::string lowered(std::string text);
// `words` has a space between each two.
bool isAmong(std::string_view word, std::string_view words);

}  // namespace orbitlab::steps
