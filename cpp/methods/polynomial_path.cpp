#include "methods/polynomial_path.hpp"

namespace orbitlab {

void PolynomialPath::fit(std::size_t termCount, std::size_t bodies) {
  terms.resize(termCount);
  for (Vectors& term : terms) term.fit(bodies);
}

void PolynomialPath::beginCubic(const Vectors& position, const Vectors& velocity) {
  fit(4, position.count());
  terms[0] = position;
  terms[1] = velocity;
}

void PolynomialPath::endCubic(const Vectors& position, const Vectors& velocity, double dt) {
  for (std::size_t i = 0; i < position.size(); ++i) {
    terms[1][i] *= dt;
    const double change = position[i] - terms[0][i];
    terms[3][i] = terms[1][i] + dt * velocity[i] - 2 * change;
    terms[2][i] = change - terms[1][i] - terms[3][i];
  }
}

// A curve strays from its chord by at most an eighth of its largest second derivative.
StepPath::Stretch PolynomialPath::stretch(std::size_t body, double from, double to) const {
  Stretch found;
  for (std::size_t k = terms.size(); k-- > 0;) {
    const Vec3 term = terms[k].get(body);
    found.start = term + from * found.start;
    found.end = term + to * found.end;
    if (k >= 2) found.bulge += static_cast<double>(k * (k - 1)) * length(term);
  }
  found.bulge *= (to - from) * (to - from) / 8;
  return found;
}

}  // namespace orbitlab
