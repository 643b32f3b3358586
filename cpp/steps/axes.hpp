#pragma once

#include "steps/line.hpp"

// A program may spell out each axis, where a step has one line for all of them.
namespace orbitlab::steps {

// (x, y, vx, vy) is (x, vx).
void dropMirroredItems(Tokens& tokens);

// Leaves out each line that repeats another with y or z for x. Throws a Mistake if the axes are
// not treated alike.
std::vector<Line> withoutMirroredLines(const std::vector<Line>& written);

[[noreturn]] void refuseUnlikeAxes(const formula::Token& first, const formula::Token& second,
                                   std::vector<formula::Fix> fixes = {});

}  // namespace orbitlab::steps
