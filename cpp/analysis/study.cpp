#include "analysis/study.hpp"

#include <cmath>

namespace orbitlab::analysis {

double Study::advance() {
  if (fraction_ < 1) fraction_ = work() ? 1 : std::fmin(0.999, std::fmax(fraction_, progress()));
  return fraction_;
}

void Study::requireResult() const {
  if (!hasResult()) throw Error(Failure::BadInput, "The study has not finished.");
}

}  // namespace orbitlab::analysis
