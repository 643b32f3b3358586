#pragma once

#include <vector>

#include "gravity/solver.hpp"
#include "gravity/tree/kernels.hpp"
#include "gravity/tree/tree.hpp"

namespace orbitlab::tree {

// One thread's share of the bodies, in the tree's order. A group belongs to the share that holds
// its first body, and its result does not depend on where the shares are cut.
struct Share {
  std::size_t first = 0;
  std::size_t end = 0;

  [[nodiscard]] bool touches(const Node& node) const {
    return node.first < end && first < node.end();
  }
  [[nodiscard]] bool owns(const Node& node) const {
    return first <= node.first && node.first < end;
  }
};

// What the tree codes share: the tree, the results in its order, and the way back to the caller's.
class TreeSolver : public Solver {
 public:
  explicit TreeSolver(const GravityLaw& law) : law_(law) {}

  void accelerate(std::span<const double> mass, const Vectors& position, Vectors& out) final;
  double potentialEnergy(std::span<const double> mass, const Vectors& position) final;
  std::vector<Cell> cells(std::span<const double> mass, const Vectors& position,
                          std::size_t limit) final;

 protected:
  // Fills `results` for G = 1, in the tree's order.
  virtual void solve(Tree& tree, double softening, Quantity quantity, std::span<Vec3> results) = 0;

  static std::size_t shareCount(const Tree& tree);
  static Share share(const Tree& tree, std::size_t index);

 private:
  bool evaluate(std::span<const double> mass, const Vectors& position, Quantity quantity);

  GravityLaw law_;
  Tree tree_;
  double lengthUnit_ = 1;  // the tree and the results are in these units
  double massUnit_ = 1;
  std::vector<Vec3> results_;
  std::vector<std::uint32_t> place_;  // of each of the caller's bodies in the tree
};

}  // namespace orbitlab::tree
