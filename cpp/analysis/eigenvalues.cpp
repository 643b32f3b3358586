// The QR algorithm with Francis's double shift, on the balanced Hessenberg form (Golub & Van Loan,
// Matrix Computations, chapter 7).
#include "analysis/eigenvalues.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

namespace orbitlab::analysis {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr int kMostSweeps = 300;  // for one eigenvalue or a pair

// Scales each row and its column to a like size, so that the units of a variable do not matter.
void balance(std::vector<double>& m, std::size_t n) {
  for (int pass = 0; pass < 4; ++pass) {
    for (std::size_t i = 0; i < n; ++i) {
      double row = 0;
      double column = 0;
      for (std::size_t j = 0; j < n; ++j) {
        row += j == i ? 0 : std::abs(m[i * n + j]);
        column += j == i ? 0 : std::abs(m[j * n + i]);
      }
      if (row == 0 || column == 0) continue;
      const double scale = std::ldexp(1, (std::ilogb(row) - std::ilogb(column)) / 2);
      for (std::size_t j = 0; j < n; ++j) {
        m[i * n + j] /= scale;
        m[j * n + i] *= scale;
      }
    }
  }
}

// Clears all below the first subdiagonal, by rotations.
void makeHessenberg(std::vector<double>& m, std::size_t n) {
  for (std::size_t p = 1; p + 1 < n; ++p) {
    for (std::size_t q = p + 1; q < n; ++q) {
      if (m[q * n + p - 1] == 0) continue;
      const double size = modulus({m[p * n + p - 1], m[q * n + p - 1]});
      const double c = m[p * n + p - 1] / size;
      const double s = m[q * n + p - 1] / size;
      const auto rotate = [&](double& a, double& b) {
        const double first = c * a + s * b;
        b = c * b - s * a;
        a = first;
      };
      for (std::size_t j = p - 1; j < n; ++j) rotate(m[p * n + j], m[q * n + j]);
      for (std::size_t j = 0; j < n; ++j) rotate(m[j * n + p], m[j * n + q]);
      m[q * n + p - 1] = 0;
    }
  }
}

class Hessenberg {
 public:
  Hessenberg(std::vector<double> m, std::size_t n) : n_(n), entries_(std::move(m)) {
    for (const double entry : entries_) largest_ = std::max(largest_, std::abs(entry));
  }

  // Splits off the last one or two of the first `count` rows, and gives how many that leaves.
  std::size_t deflate(std::size_t count, std::vector<Complex>& found) {
    const std::size_t last = count - 1;
    for (int sweeps = 1; sweeps <= kMostSweeps; ++sweeps) {
      // Round-off can keep a cluster of equal eigenvalues from ever splitting cleanly.
      const double negligible = kEpsilon * largest_ * std::ldexp(1, sweeps / 10);
      std::size_t first = last;
      while (first > 0 && std::abs(at(first, first - 1)) > negligible) --first;
      if (first == last) {
        found[last] = {at(last, last)};
        return last;
      }
      if (first + 1 == last) {
        std::tie(found[first], found[last]) = pairAt(first);
        return first;
      }
      auto shifts = pairAt(last - 1);
      // Now and then other shifts break a cycle.
      if (sweeps % 10 == 0) {
        const double size = std::abs(at(last, last - 1)) + std::abs(at(last - 1, last - 2));
        const double centre = at(last, last) + 0.7 * size;
        shifts = {{centre, 0.6 * size}, {centre, -0.6 * size}};
      }
      sweep(first, last, shifts.first, shifts.second);
    }
    return 0;
  }

 private:
  double& at(std::size_t row, std::size_t column) { return entries_[row * n_ + column]; }

  // The eigenvalues of two rows and columns.
  std::pair<Complex, Complex> pairAt(std::size_t i) {
    const double mean = (at(i, i) + at(i + 1, i + 1)) / 2;
    const double half = (at(i, i) - at(i + 1, i + 1)) / 2;
    const double square = half * half + at(i, i + 1) * at(i + 1, i);
    const double root = std::sqrt(std::abs(square));
    if (square < 0) return {{mean, root}, {mean, -root}};
    return {{mean + root}, {mean - root}};
  }

  // Makes a bulge from the first column of (H − a)(H − b), and chases it down the diagonal.
  void sweep(std::size_t first, std::size_t last, Complex a, Complex b) {
    const Complex corner{at(first, first)};
    const double below = at(first + 1, first);
    std::array v{((corner - a) * (corner - b)).real + at(first, first + 1) * below,
                 below * ((corner - a).real + (at(first + 1, first + 1) - b.real)),
                 below * at(first + 2, first + 1)};
    for (std::size_t k = first; k < last; ++k) {
      const std::size_t third = std::min(k + 2, last);  // in the last two rows, its weight is 0
      if (k > first) v = {at(k, k - 1), at(k + 1, k - 1), k + 2 > last ? 0 : at(third, k - 1)};
      const double size = std::copysign(modulus({v[0], modulus({v[1], v[2]})}), v[0]);
      if (size == 0) continue;
      const double weight = (v[0] + size) / size;
      const double u = v[1] / (v[0] + size);
      const double w = v[2] / (v[0] + size);
      const auto reflect = [&](double& x, double& y, double& z) {
        const double along = weight * (x + u * y + w * z);
        x -= along;
        y -= along * u;
        z -= along * w;
      };
      for (std::size_t j = k > first ? k - 1 : k; j <= last; ++j) {
        reflect(at(k, j), at(k + 1, j), at(third, j));
      }
      if (k > first) at(k + 1, k - 1) = at(third, k - 1) = 0;
      for (std::size_t i = first; i <= std::min(k + 3, last); ++i) {
        reflect(at(i, k), at(i, k + 1), at(i, third));
      }
    }
  }

  std::size_t n_;
  std::vector<double> entries_;
  double largest_ = 0;
};

}  // namespace

double modulus(Complex value) {
  const double scale = bulk(value);
  if (scale == 0 || std::isinf(scale)) return scale;
  const double a = value.real / scale;
  const double b = value.imaginary / scale;
  return scale * std::sqrt(a * a + b * b);
}

std::vector<Complex> eigenvalues(std::vector<double> matrix, std::size_t size) {
  std::vector<Complex> found(size, {NAN, NAN});
  if (!std::ranges::all_of(matrix, [](double entry) { return std::isfinite(entry); })) return found;
  balance(matrix, size);
  makeHessenberg(matrix, size);
  Hessenberg form(std::move(matrix), size);
  for (std::size_t left = size; left > 0;) left = form.deflate(left, found);
  return found;
}

}  // namespace orbitlab::analysis
