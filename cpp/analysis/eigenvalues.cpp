// The QR algorithm with Wilkinson's shift, on the balanced Hessenberg form (Golub & Van Loan,
// Matrix Computations, chapter 7).
#include "analysis/eigenvalues.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace orbitlab::analysis {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr int kMostSweeps = 60;  // for one eigenvalue

Complex conjugate(Complex value) { return {value.real, -value.imaginary}; }

Complex squareRoot(Complex value) {
  const double larger = std::sqrt((modulus(value) + std::abs(value.real)) / 2);
  if (larger == 0) return {};
  const double other = value.imaginary / (2 * larger);
  return value.real >= 0 ? Complex{larger, other} : Complex{other, larger};
}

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
  Hessenberg(const std::vector<double>& m, std::size_t n) : n_(n), entries_(m.size()), turns_(n) {
    for (std::size_t i = 0; i < m.size(); ++i) {
      entries_[i] = {m[i]};
      largest_ = std::max(largest_, std::abs(m[i]));
    }
  }

  // Those after it must have been found.
  Complex eigenvalue(std::size_t last) {
    for (int sweeps = 1; sweeps <= kMostSweeps; ++sweeps) {
      std::size_t first = last;
      while (first > 0 && bulk(at(first, first - 1)) > kEpsilon * largest_) --first;
      if (first == last) break;
      // Now and then another shift breaks a cycle.
      sweep(first, last, sweeps % 10 == 0 ? at(last, last) + Complex{0.7, 0.4} * at(last, last - 1) : shift(last));
    }
    return at(last, last);
  }

 private:
  Complex& at(std::size_t row, std::size_t column) { return entries_[row * n_ + column]; }

  // The eigenvalue of the last two rows and columns that is nearer to their last entry.
  Complex shift(std::size_t last) {
    const Complex half = 0.5 * (at(last - 1, last - 1) - at(last, last));
    const Complex root = squareRoot(half * half + at(last, last - 1) * at(last - 1, last));
    return at(last, last) + (bulk(half - root) < bulk(half + root) ? half - root : half + root);
  }

  void sweep(std::size_t first, std::size_t last, Complex by) {
    for (std::size_t i = first; i <= last; ++i) at(i, i) = at(i, i) - by;
    for (std::size_t i = first; i < last; ++i) {
      const double size = modulus({modulus(at(i, i)), modulus(at(i + 1, i))});
      const auto [c, s] = turns_[i] = {1 / size * at(i, i), 1 / size * at(i + 1, i)};
      for (std::size_t j = i; j <= last; ++j) {
        const Complex upper = at(i, j);
        at(i, j) = conjugate(c) * upper + conjugate(s) * at(i + 1, j);
        at(i + 1, j) = c * at(i + 1, j) - s * upper;
      }
    }
    for (std::size_t i = first; i < last; ++i) {
      const auto [c, s] = turns_[i];
      for (std::size_t j = first; j <= i + 1; ++j) {
        const Complex left = at(j, i);
        at(j, i) = left * c + at(j, i + 1) * s;
        at(j, i + 1) = at(j, i + 1) * conjugate(c) - left * conjugate(s);
      }
    }
    for (std::size_t i = first; i <= last; ++i) at(i, i) = at(i, i) + by;
  }

  std::size_t n_;
  std::vector<Complex> entries_;
  std::vector<std::pair<Complex, Complex>> turns_;
  double largest_ = 0;
};

}  // namespace

double modulus(Complex value) {
  const double scale = bulk(value);
  if (scale == 0) return 0;
  const double a = value.real / scale;
  const double b = value.imaginary / scale;
  return scale * std::sqrt(a * a + b * b);
}

std::vector<Complex> eigenvalues(std::vector<double> matrix, std::size_t size) {
  std::vector<Complex> found(size, {NAN, NAN});
  if (!std::ranges::all_of(matrix, [](double entry) { return std::isfinite(entry); })) return found;
  balance(matrix, size);
  makeHessenberg(matrix, size);
  Hessenberg form(matrix, size);
  for (std::size_t i = size; i-- > 0;) found[i] = form.eigenvalue(i);
  return found;
}

double spectralRadius(const std::vector<double>& matrix, std::size_t size) {
  double largest = 0;
  for (const Complex value : eigenvalues(matrix, size)) {
    if (!(modulus(value) <= largest)) largest = modulus(value);
  }
  return largest;
}

}  // namespace orbitlab::analysis
