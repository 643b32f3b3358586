#include "analysis/modes.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/eigenvalues.hpp"

namespace orbitlab::analysis {
namespace {

// Both are shares of the largest eigenvalue. Differences leave an error of about 1e-9 in the
// slopes, and a double root moves by the square root of that.
constexpr double kNoise = 1e-7;
constexpr double kRootNoise = 1e-4;

// α and β such that B = α + β A, if there are any.
std::optional<std::pair<double, double>> proportionsOf(const Slopes& block) {
  const std::size_t n = block.rows;
  double meanA = 0;
  double meanB = 0;
  for (std::size_t i = 0; i < n; ++i) {
    meanA += block.a(i, i) / static_cast<double>(n);
    meanB += block.b(i, i) / static_cast<double>(n);
  }
  const auto a = [&](std::size_t i) {
    return block.a(i / n, i % n) - (i / n == i % n ? meanA : 0);
  };
  const auto b = [&](std::size_t i) {
    return block.b(i / n, i % n) - (i / n == i % n ? meanB : 0);
  };
  double product = 0;
  double square = 0;
  double whole = std::abs(meanB);
  for (std::size_t i = 0; i < n * n; ++i) {
    product += a(i) * b(i);
    square += a(i) * a(i);
    whole = std::max(whole, std::abs(b(i)));
  }
  const double beta = square > kNoise * kNoise * meanA * meanA ? product / square : 0;
  for (std::size_t i = 0; i < n * n; ++i) {
    if (std::abs(b(i) - beta * a(i)) > 10 * kNoise * whole) return {};
  }
  return std::pair{meanB - beta * meanA, beta};
}

class ModeFinder {
 public:
  explicit ModeFinder(ModeOptions options) : options_(options) {}

  void add(const Slopes& block) {
    if (!splitByStiffness(block)) splitByEigenvalues(block);
  }

  Modes modes;

 private:
  // The eigenvalues, and the size of the largest.
  std::pair<std::vector<Complex>, double> solve(std::vector<double> matrix, std::size_t size) {
    modes.work += 200 + 10 * static_cast<double>(size * size * size);
    std::vector<Complex> values = eigenvalues(std::move(matrix), size);
    double largest = 0;
    for (const Complex value : values) {
      if (std::isnan(value.real)) modes.outcome = Modes::Outcome::NoSlopes;
      largest = std::max(largest, modulus(value));
    }
    return {std::move(values), largest};
  }

  // x'' = −k x − c x'
  void addOscillator(double k, double c) {
    modes.groups.push_back({{1, 1, {-k, -c}}, k < 0 ? 1U : 0U});
    const double excess = c * c / 4 - k;
    modes.omega = std::max(modes.omega, excess > 0 ? c / 2 + std::sqrt(excess) : std::sqrt(k));
    if (k > 0) modes.swing = std::max(modes.swing, std::sqrt(k));
  }

  // y' = λ y, in real numbers.
  void addEigenvalue(Complex value) {
    const auto [decay, turn] = value;
    if (turn == 0) modes.groups.push_back({{0, 1, {decay}}});
    if (turn > 0) modes.groups.push_back({{0, 2, {decay, -turn, turn, decay}}});
    modes.omega = std::max(modes.omega, modulus(value));
    if (turn > 0) modes.swing = std::max(modes.swing, modulus(value));
  }

  // Where damping follows stiffness, each eigenvector of the stiffness is an oscillator by itself.
  bool splitByStiffness(const Slopes& block) {
    const std::size_t n = block.rows;
    const auto shares = block.positions == n ? proportionsOf(block) : std::nullopt;
    if (!shares) return false;
    std::vector<double> stiffness(n * n);
    for (std::size_t i = 0; i < n * n; ++i) stiffness[i] = block.a(i / n, i % n);
    const auto [values, largest] = solve(std::move(stiffness), n);
    for (const Complex value : values) {
      if (std::abs(value.imaginary) > kRootNoise * largest) return false;
    }
    for (const Complex value : values) {
      const double k = std::abs(value.real) <= kNoise * largest ? 0 : -value.real;
      double c = shares->second * k - shares->first;
      if (options_.conservative || (n > 1 && std::abs(c) <= kNoise * std::sqrt(largest))) c = 0;
      if (c < 0 || (c == 0 && k <= 0)) continue;
      if (k < 0 && !options_.partitioned) {
        addEigenvalue({-c / 2 - std::sqrt(c * c / 4 - k)});
      } else {
        addOscillator(k, c);
      }
    }
    return true;
  }

  void splitByEigenvalues(const Slopes& block) {
    const std::size_t width = block.width();
    if (width > kMostCoupledNumbers) {
      modes.outcome = Modes::Outcome::TooManyCoupled;
      return;
    }
    std::vector<double> whole(block.positions * width);
    for (std::size_t i = 0; i < block.positions; ++i) whole[i * width + block.positions + i] = 1;
    whole.insert(whole.end(), block.entries.begin(), block.entries.end());
    const auto [values, largest] = solve(std::move(whole), width);
    const std::size_t before = modes.groups.size();
    ModeGroup together{block};
    for (const Complex value : values) {
      const bool swings = std::abs(value.imaginary) > kRootNoise * largest;
      if (modulus(value) <= kRootNoise * largest) {
        ++together.neutral;
      } else if (options_.conservative || std::abs(value.real) <= kNoise * largest) {
        if (swings) addEigenvalue({0, value.imaginary});
        if (value.real > kNoise * largest) ++together.growing;
      } else if (value.real < 0) {
        addEigenvalue(value);
      } else {
        ++together.growing;
      }
    }
    if (options_.partitioned && block.positions > 0 && modes.groups.size() > before) {
      modes.groups.resize(before);
      modes.groups.push_back(std::move(together));
    }
  }

  ModeOptions options_;
};

}  // namespace

Modes modesOf(const Slopes& slopes, ModeOptions options) {
  if (!std::ranges::all_of(slopes.entries, [](double entry) { return std::isfinite(entry); })) {
    return {Modes::Outcome::NoSlopes};
  }
  ModeFinder finder(options);
  for (const Slopes& block : slopes.blocks()) finder.add(block);
  return std::move(finder.modes);
}

}  // namespace orbitlab::analysis
