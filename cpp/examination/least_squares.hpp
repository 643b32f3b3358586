#pragma once

#include <functional>

#include "core/record.hpp"

namespace orbitlab::examination {

// Unknowns that are to make some residuals small. Each residual is in units of its own tolerance.
struct Problem {
  Column unknowns;
  Column nudges;  // a small change in each, for its derivative
  std::function<void(const Column& unknowns, Column& residuals)> evaluate;
};

struct Solution {
  Column residuals;
  double cost = 0;  // the sum of their squares; infinite if one is not finite
  Column errors;    // of each unknown, if each residual has an error of 1
};

double sumOfSquares(const Column& values);

// Levenberg–Marquardt, from the unknowns as they are. It gives up early on a hopeless problem.
Solution solve(Problem& problem);

}  // namespace orbitlab::examination
