#pragma once

#include <array>

#include "core/complex.hpp"

// The coefficients of Radau IIA with three stages, all worked out from its nodes.
namespace orbitlab::radau_iia {

inline constexpr std::size_t kStages = 3;
using Row = std::array<double, kStages>;
using ComplexRow = std::array<Complex, kStages>;

inline constexpr double kRootOfSix = 2.449489742783178098;
inline constexpr Row kNodes{(4 - kRootOfSix) / 10, (4 + kRootOfSix) / 10, 1};

// The slope at s of the cubic that is 0 at 0 and has these values at the nodes, as their weights.
constexpr Row slopeWeights(double s) {
  Row weights{};
  for (std::size_t j = 0; j < kStages; ++j) {
    const double a = kNodes[(j + 1) % kStages];
    const double b = kNodes[(j + 2) % kStages];
    const double c = kNodes[j];
    weights[j] = ((s - a) * (s - b) + s * (s - a) + s * (s - b)) / (c * (c - a) * (c - b));
  }
  return weights;
}

inline constexpr Row kSlopeAtStart = slopeWeights(0);
// The inverse of the Butcher tableau.
inline constexpr std::array kSlopeAtNode{slopeWeights(kNodes[0]), slopeWeights(kNodes[1]),
                                         slopeWeights(kNodes[2])};

// Its eigenvalues, the roots of λ³ − 9λ² + 36λ − 60. The third is the second's conjugate.
inline constexpr double kRealRoot = 3.637834252744495732;
inline constexpr Complex kComplexRoot{2.681082873627752134, 3.050430199247410569};

// Left and right eigenvectors, whose product is 1. They split the stages' equations apart.
struct Mode {
  ComplexRow left, right;
};

constexpr Mode modeOf(Complex root) {
  const auto entry = [&](std::size_t i, std::size_t j) {
    return Complex{kSlopeAtNode[i][j]} - (i == j ? root : Complex{});
  };
  Mode mode;
  Complex product;
  for (std::size_t i = 0; i < kStages; ++i) {
    const std::size_t j = (i + 1) % kStages;
    const std::size_t k = (i + 2) % kStages;
    mode.right[i] = entry(0, j) * entry(1, k) - entry(0, k) * entry(1, j);
    mode.left[i] = entry(j, 0) * entry(k, 1) - entry(k, 0) * entry(j, 1);
    product = product + mode.left[i] * mode.right[i];
  }
  for (Complex& part : mode.left) part = part * inverse(product);
  return mode;
}

inline constexpr Mode kRealMode = modeOf({kRealRoot});
inline constexpr Mode kComplexMode = modeOf(kComplexRoot);

// A row of the Butcher tableau: the integral up to s of the parabola through the three slopes.
constexpr Row integralWeights(double s) {
  Row weights{};
  for (std::size_t j = 0; j < kStages; ++j) {
    const double a = kNodes[(j + 1) % kStages];
    const double b = kNodes[(j + 2) % kStages];
    weights[j] = s * (s * s / 3 - (a + b) * s / 2 + a * b) / ((kNodes[j] - a) * (kNodes[j] - b));
  }
  return weights;
}

}  // namespace orbitlab::radau_iia
