#pragma once

#include "steps/line.hpp"

namespace orbitlab::steps {

// Brings code, as it is pasted from a program, down to plain assignments. It takes out what says
// nothing about the step: comments, a function's header, types, owners as in body.position,
// indices, and lines that repeat another for y or z. A line that only calls a function has a target
// with no text. Throws a Mistake.
std::vector<Line> linesOf(std::u32string_view text);

}  // namespace orbitlab::steps
