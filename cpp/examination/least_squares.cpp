#include "examination/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace orbitlab::examination {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kMostIterations = 16;
// The derivatives are good to about the square root of this.
constexpr double kLeastDamping = 1e-14;

double product(const Column& a, const Column& b) {
  // Two sums, which the processor can add side by side.
  double even = 0;
  double odd = 0;
  std::size_t i = 0;
  for (; i + 1 < a.size(); i += 2) {
    even += a[i] * b[i];
    odd += a[i + 1] * b[i + 1];
  }
  return even + odd + (i < a.size() ? a[i] * b[i] : 0);
}

// The problem made linear, with each unknown scaled so that its column has length 1.
class NormalEquations {
 public:
  NormalEquations(Problem& problem, const Column& residuals)
      : size_(problem.unknowns.size()), matrix_(size_ * size_), slope_(size_), units_(size_) {
    std::vector<Column> columns(size_);
    for (std::size_t j = 0; j < size_; ++j) {
      const double value = problem.unknowns[j];
      problem.unknowns[j] += problem.nudges[j];
      const double nudge = problem.unknowns[j] - value;
      problem.evaluate(problem.unknowns, columns[j]);
      problem.unknowns[j] = value;
      for (std::size_t i = 0; i < residuals.size(); ++i) columns[j][i] -= residuals[i];
      const double length = std::sqrt(sumOfSquares(columns[j]));
      const bool matters = length > 0 && length < kInfinity;
      units_[j] = matters ? nudge / length : 0;
      for (double& entry : columns[j]) entry = matters ? entry / length : 0;
      slope_[j] = product(columns[j], residuals);
      for (std::size_t k = 0; k <= j; ++k) matrix_[j * size_ + k] = product(columns[j], columns[k]);
    }
  }

  // Cholesky's factors.
  void factor(double damping) {
    lower_ = matrix_;
    for (std::size_t j = 0; j < size_; ++j) {
      for (std::size_t k = 0; k <= j; ++k) {
        double& entry = lower_[j * size_ + k];
        for (std::size_t i = 0; i < k; ++i) entry -= lower_[j * size_ + i] * lower_[k * size_ + i];
        entry = k < j ? entry / lower_[k * size_ + k] : std::sqrt(std::max(entry, 0.0) + damping);
      }
    }
  }

  // Takes the step, and gives the fall in the cost that it promises.
  double improve(Column& unknowns) const {
    Column step = slope_;
    const double promised = forward(step);
    for (std::size_t j = size_; j-- > 0;) {
      for (std::size_t k = j + 1; k < size_; ++k) step[j] -= lower_[k * size_ + j] * step[k];
      step[j] /= lower_[j * size_ + j];
      unknowns[j] -= step[j] * units_[j];
    }
    return promised;
  }

  [[nodiscard]] Column errors() const {
    Column errors(size_);
    for (std::size_t j = 0; j < size_; ++j) {
      Column unit(size_);
      unit[j] = 1;
      errors[j] = units_[j] == 0 ? kInfinity : std::abs(units_[j]) * std::sqrt(forward(unit));
    }
    return errors;
  }

 private:
  // Divides by the lower factor, and gives the square of the result's length.
  double forward(Column& values) const {
    for (std::size_t j = 0; j < size_; ++j) {
      for (std::size_t k = 0; k < j; ++k) values[j] -= lower_[j * size_ + k] * values[k];
      values[j] /= lower_[j * size_ + j];
    }
    return product(values, values);
  }

  std::size_t size_;
  Column matrix_, lower_, slope_, units_;
};

}  // namespace

double sumOfSquares(const Column& values) {
  const double sum = product(values, values);
  return std::isnan(sum) ? kInfinity : sum;
}

Solution solve(Problem& problem) {
  Solution best{.errors = Column(problem.unknowns.size(), kInfinity)};
  problem.evaluate(problem.unknowns, best.residuals);
  best.cost = sumOfSquares(best.residuals);
  const auto count = static_cast<double>(best.residuals.size());
  bool goesOn = !problem.unknowns.empty() && best.cost < kInfinity;
  Column residuals;
  for (int iteration = 0; goesOn && iteration < kMostIterations; ++iteration) {
    NormalEquations equations(problem, best.residuals);
    goesOn = false;
    for (const double damping : {kLeastDamping, 1e-10, 1e-7, 1e-4, 1e-2, 1.0, 100.0}) {
      equations.factor(damping);
      if (damping == kLeastDamping && best.cost < 1e8 * count) best.errors = equations.errors();
      Column unknowns = problem.unknowns;
      const double promised = equations.improve(unknowns);
      problem.evaluate(unknowns, residuals);
      const double cost = sumOfSquares(residuals);
      // Only a full step tells how far the cost can still fall.
      const bool isLast = damping == kLeastDamping &&
                          (promised < 1 || (promised < 0.1 * best.cost && best.cost > 4 * count));
      if (cost < best.cost) {
        // Where a step has done just as promised, the problem is linear and it is solved.
        const bool isSolved = damping == kLeastDamping && best.cost < 1e8 * count &&
                              std::abs(best.cost - promised - cost) < 0.5;
        goesOn = !isLast && !isSolved;
        problem.unknowns = std::move(unknowns);
        best.residuals.swap(residuals);
        best.cost = cost;
        break;
      }
      if (isLast) break;
    }
  }
  return best;
}

}  // namespace orbitlab::examination
