#include "analysis/eigenvalues.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numbers>

#include "core/random.hpp"

using namespace orbitlab;
using namespace orbitlab::analysis;

namespace {

// Each expected value takes the nearest that is left, so a repeated one must be found as often.
double worstMiss(const std::vector<double>& matrix, const std::vector<Complex>& expected) {
  std::vector<Complex> found = eigenvalues(matrix, expected.size());
  double worst = 0;
  for (const Complex value : expected) {
    const auto miss = [&](Complex other) { return modulus(other - value); };
    const auto nearest = std::ranges::min_element(found, {}, miss);
    if (std::isnan(miss(*nearest))) return INFINITY;
    worst = std::max(worst, miss(*nearest));
    found.erase(nearest);
  }
  return worst;
}

// Adds a multiple of one row to another, and undoes that on the columns, which keeps eigenvalues.
void shear(std::vector<double>& m, std::size_t n, std::size_t to, std::size_t from, double by) {
  for (std::size_t j = 0; j < n; ++j) m[to * n + j] += by * m[from * n + j];
  for (std::size_t j = 0; j < n; ++j) m[j * n + from] -= by * m[j * n + to];
}

}  // namespace

TEST_CASE("the second difference has the eigenvalues 4 sin²(jπ / 2(n + 1))") {
  for (const std::size_t n : {1, 2, 3, 20, 60}) {
    CAPTURE(n);
    std::vector<double> matrix(n * n);
    std::vector<Complex> expected;
    for (std::size_t i = 0; i < n; ++i) {
      matrix[i * n + i] = 2;
      if (i > 0) matrix[i * n + i - 1] = matrix[(i - 1) * n + i] = -1;
      const double angle =
          std::numbers::pi * static_cast<double>(i + 1) / static_cast<double>(n + 1);
      expected.push_back({2 - 2 * std::cos(angle)});
    }
    CHECK(worstMiss(matrix, expected) < 1e-13);
  }
}

TEST_CASE("a cyclic shift, on which the usual shifts stall, has the roots of unity") {
  for (const std::size_t n : {2, 3, 4, 7, 16}) {
    CAPTURE(n);
    std::vector<double> matrix(n * n);
    std::vector<Complex> expected;
    for (std::size_t i = 0; i < n; ++i) {
      matrix[(i + 1) % n * n + i] = 1;
      const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(n);
      expected.push_back({std::cos(angle), std::sin(angle)});
    }
    CHECK(worstMiss(matrix, expected) < 1e-13);
  }
}

TEST_CASE("chosen eigenvalues are found again after shears and a change of units") {
  Random random(7);
  double worst = 0;
  for (std::size_t trial = 0; trial < 300; ++trial) {
    const std::size_t n = 2 + trial % 15;
    std::vector<double> matrix(n * n);
    std::vector<Complex> expected;
    for (std::size_t i = 0; i < n; ++i) {
      // Whole numbers, so that some repeat and some are 0.
      const double real = matrix[i * n + i] = std::round(random.uniform(-4, 4));
      const double turn = i + 1 < n ? std::max(0.0, std::round(random.uniform(-3, 3))) : 0;
      expected.push_back({real, turn});
      if (turn == 0) continue;
      expected.push_back({real, -turn});
      matrix[i * n + i + 1] = turn;
      ++i;
      matrix[i * n + i - 1] = -turn;
      matrix[i * n + i] = real;
    }
    for (std::size_t k = 0; k < 3 * n; ++k) {
      const auto gap = static_cast<std::size_t>(random.uniform(1, static_cast<double>(n)));
      shear(matrix, n, k % n, (k + gap) % n, random.uniform(-1, 1));
    }
    for (std::size_t j = 1; j < n; ++j) {
      matrix[j] *= 1e9;
      matrix[j * n] /= 1e9;
    }
    worst = std::max(worst, worstMiss(matrix, expected));
  }
  CHECK(worst < 1e-10);
}

TEST_CASE("a matrix of zeros has zeros, and one that is not finite has none") {
  CHECK(worstMiss(std::vector<double>(9), std::vector<Complex>(3)) == 0);
  CHECK(std::isnan(eigenvalues({1, INFINITY, 0, 1}, 2)[0].real));
}
