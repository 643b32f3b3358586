#include <array>
#include <bit>

#include "methods/tolerance_integrator.hpp"
#include "methods/whole_module.hpp"

namespace orbitlab {
namespace {

constexpr std::size_t kStages = 7;
using Row = std::array<double, kStages>;

// Dormand & Prince (1980). Row n places stage n, and the last stage is at the end of the step, so
// that it is also the first of the next.
constexpr Row kNodes{0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
constexpr std::array<Row, kStages> kTableau{{
    {},
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
}};
// The solution of order 5, less that of order 4.
constexpr Row kErrorWeights{71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                            -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
// Raises the curve between the ends to order 4 (Shampine 1986).
constexpr Row kRippleWeights{-12715105075.0 / 11282082432,  0,
                             87487479700.0 / 32700410799,   -10690763975.0 / 1880347072,
                             701980252875.0 / 199316789632, -1453857185.0 / 822651844,
                             69997945.0 / 29380423};

using Slopes = std::array<double*, kStages>;

// The newest slope comes last, so that the rest can be summed while it is worked out.
template <std::size_t Count>
double weigh(const Row& weights, const Slopes& k, std::size_t i) {
  double sum = weights[0] * k[0][i];
  for (std::size_t j = 1; j < Count; ++j) {
    if (weights[j] != 0) sum += weights[j] * k[j][i];
  }
  return sum;
}

// To 0.1 %, which is all that a step's length needs. A double's bits are about its logarithm.
double inverseFifthRoot(double x) {
  constexpr std::uint64_t kBitsOfNearlyOne = 0x3FEF'4000'0000'0000;
  const auto guess =
      std::bit_cast<double>(kBitsOfNearlyOne / 5 * 6 - std::bit_cast<std::uint64_t>(x) / 5);
  const double miss = 1 - x * guess * (guess * guess) * (guess * guess);
  return guess + guess * miss * (0.2 + 0.12 * miss);
}

class DormandPrince final : public ToleranceIntegrator {
  Outcome attempt(const Past& past, double h, const Curve& curve) override {
    const std::size_t size = flat_.size();
    space_.resize(kStages * size);
    Slopes k{past.curve.endSlope};
    for (std::size_t j = 1; j + 1 < kStages; ++j) k[j] = &space_[j * size];
    k.back() = curve.endSlope;
    const double* const y = past.curve.end;
    double* const trial = flat_.scratch();
    [&]<std::size_t... Earlier>(std::index_sequence<Earlier...>) {
      (..., takeStage<Earlier + 1>(past.endTime, h, y, k, trial));
    }(std::make_index_sequence<kStages - 1>());

    double* const errors = space_.data();
#pragma clang loop vectorize(disable) unroll(disable)
    for (std::size_t i = 0; i < size; ++i) {
      curve.end[i] = trial[i];
      const double change = trial[i] - y[i];
      errors[i] = h * weigh<kStages>(kErrorWeights, k, i);
      curve.start[i] = y[i];
      curve.bend[i] = h * k[0][i] - change;
      curve.twist[i] = change - h * k.back()[i] - curve.bend[i];
      curve.ripple[i] = h * weigh<kStages>(kRippleWeights, k, i);
    }
    const double error = norm(errors, y, curve.end);
    // The next step is from a fifth to ten times as long.
    return {error, 0.9 * inverseFifthRoot(std::clamp(error, 6e-6, 1800.0))};
  }

  template <std::size_t Stage>
  void takeStage(double time, double h, const double* y, const Slopes& k, double* trial) {
    const std::size_t size = flat_.size();
#pragma clang loop vectorize(disable) unroll(disable)
    for (std::size_t i = 0; i < size; ++i)
      trial[i] = y[i] + h * weigh<Stage>(kTableau[Stage], k, i);
    flat_.slope(time + kNodes[Stage] * h, trial, k[Stage]);
  }

  std::vector<double> space_;
};

std::vector<Operation> listOperations(const Method& /*method*/, const Traits& /*traits*/) {
  using enum Operation::Kind;
  std::vector<Operation> operations;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    const double* row = kTableau.at(stage).data();
    operations.push_back({Stage, 1, {row, row + stage}});
  }
  operations.push_back({Combine, 1, operations.back().weights});
  operations.push_back({Estimate, 1, {kErrorWeights.begin(), kErrorWeights.end()}});
  return operations;
}

}  // namespace

Method dormandPrince() {
  return {.id = "dormand-prince",
          .name = "Dormand–Prince",
          .order = 5,
          .forceEvaluations = kStages - 1,
          .adaptive = true,
          .hasTolerance = true,
          .purpose = Purpose::OwnSteps,
          .makeIntegrator = [](const Method& /*self*/) -> std::unique_ptr<Integrator> {
            return makeInWholeModule<DormandPrince>();
          },
          .listOperations = listOperations};
}

}  // namespace orbitlab
