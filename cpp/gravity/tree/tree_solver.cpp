#include "gravity/tree/tree_solver.hpp"

#include <algorithm>
#include <limits>

#include "core/parallel.hpp"
#include "gravity/direct/frame.hpp"

namespace orbitlab::tree {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// The median of a few distances, which one stray body does not move.
double typicalLength(const Vectors& position) {
  const auto distance = [&](std::size_t sixth) {
    const std::size_t count = position.count();
    const Vec3 d = position.get(sixth * count / 6) - position.get((sixth + 3) * count / 6);
    return std::abs(d.x) + std::abs(d.y) + std::abs(d.z);
  };
  const double a = distance(0);
  const double b = distance(1);
  return std::max(std::min(a, b), std::min(std::max(a, b), distance(2)));
}

// 1, or else the power of two that brings an extreme value near to 1.
double unitFor(double value, double extreme) {
  return value > extreme || value < 1 / extreme ? 1 / direct::unitScale(value) : 1;
}

}  // namespace

// Enough shares to even out the load, but each must find its own way down from the root.
std::size_t TreeSolver::shareCount(const Tree& tree) {
  const std::size_t threads = parallel::threadCount();
  return threads == 1 ? 1 : std::min(16 * threads, tree.bodies().size() / 512 + 1);
}

Share TreeSolver::share(const Tree& tree, std::size_t index) {
  const std::size_t count = tree.bodies().size();
  const std::size_t size = count / shareCount(tree) + 1;
  return {std::min(count, index * size), std::min(count, (index + 1) * size)};
}

bool TreeSolver::evaluate(std::span<const double> mass, const Vectors& position,
                          Quantity quantity) {
  // The tests of a cell multiply a mass by five lengths, which must stay within a double's range.
  lengthUnit_ = unitFor(std::max(typicalLength(position), law_.softening), 1e25);
  massUnit_ = unitFor(std::ranges::max(mass), 1e50);
  if (!tree_.build(mass, position, 1 / lengthUnit_, 1 / massUnit_)) return false;
  results_.resize(mass.size());
  solve(tree_, law_.softening / lengthUnit_, quantity, results_);
  return true;
}

// Each body's sum is its own, so action and reaction differ by the solver's error. The net force
// that is left is taken back from the bodies in proportion to their forces: that conserves momentum
// and changes none by more than the mean relative error.
void TreeSolver::accelerate(std::span<const double> mass, const Vectors& position, Vectors& out) {
  out.fit(mass.size());
  if (mass.empty()) return;
  if (!evaluate(mass, position, Quantity::Acceleration)) {
    std::fill_n(out.data(), out.size(), kNaN);
    return;
  }

  const auto size = [](Vec3 a) { return std::abs(a.x) + std::abs(a.y) + std::abs(a.z); };
  place_.resize(mass.size());
  Vec3 net;
  double gross = 0;
  for (std::uint32_t k = 0; k < mass.size(); ++k) {
    place_[tree_.order()[k]] = k;
    const Vec3 force = tree_.bodies()[k].mass() * results_[k];
    net += force;
    gross += size(force);
  }
  // A force that is not finite must not spread: the caller names the body that has it.
  const Vec3 excess = gross > 0 && std::isfinite(gross) ? net / gross : Vec3{};

  const double strength = law_.G * (massUnit_ / lengthUnit_) / lengthUnit_;
  parallel::forEach(shareCount(tree_), [&](std::size_t index, unsigned /*thread*/) {
    const Share part = share(tree_, index);
    for (std::size_t i = part.first; i < part.end; ++i) {
      const Vec3 a = results_[place_[i]];
      out.set(i, strength * (a - size(a) * excess));
    }
  });
}

double TreeSolver::potentialEnergy(std::span<const double> mass, const Vectors& position) {
  if (mass.empty()) return 0;
  if (!evaluate(mass, position, Quantity::Depth)) return kNaN;
  double total = 0;
  for (std::size_t k = 0; k < mass.size(); ++k) {
    const double m = tree_.bodies()[k].mass();
    if (m != 0) total -= law_.G * m * results_[k].x;
  }
  return total / 2 * (massUnit_ / lengthUnit_) * massUnit_;
}

std::vector<Cell> TreeSolver::cells(std::span<const double> mass, const Vectors& position,
                                    std::size_t limit) {
  if (mass.empty() || !tree_.build(mass, position)) return {};
  return tree_.largestCells(limit);
}

}  // namespace orbitlab::tree
