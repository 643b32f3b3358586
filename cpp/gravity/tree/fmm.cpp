#include <algorithm>

#include "core/parallel.hpp"
#include "gravity/tree/fmm_walker.hpp"
#include "gravity/tree/solvers.hpp"

namespace orbitlab::tree {
namespace {

// Only forces that cancel almost exactly, as on a lattice, need more than two.
constexpr int kMaxPasses = 4;

// Hands the survey's tolerances down to the groups.
void spreadTolerance(Node& node) {
  if (node.count <= kGroupBodies) return;
  for (Node& child : std::span(node.children, 2)) {
    if (node.count <= kSurveyBodies) child.tolerance = node.tolerance;
    spreadTolerance(child);
  }
}

// A cell must be as careful as its most demanding group.
double gatherTolerance(Node& node) {
  if (node.count > kGroupBodies && node.tolerance != kSettled) {
    const double first = gatherTolerance(node.children[0]);
    node.tolerance = std::min(first, gatherTolerance(node.children[1]));
  }
  return node.tolerance;
}

// Errors add up, and a tighter accuracy brings more of them: hence the power of 11/8.
double toleranceFor(double accuracy) {
  const double fourthRoot = std::sqrt(std::sqrt(accuracy / 0.01));
  return kToleranceShare * accuracy * fourthRoot * std::sqrt(fourthRoot);
}

class Fmm final : public TreeSolver {
 public:
  Fmm(const GravityLaw& law, double accuracy)
      : TreeSolver(law), relativeTolerance_(toleranceFor(accuracy)) {}

 private:
  void solve(Tree& tree, double softening, Quantity quantity, std::span<Vec3> results) override {
    FmmPass pass{&tree, softening, relativeTolerance_, quantity, results};
    pass.survey = true;
    walk(pass);
    spreadTolerance(tree.root());
    pass.survey = false;
    for (int done = 0; done < kMaxPasses && gatherTolerance(tree.root()) != kSettled; ++done) {
      pass.repeated = done > 0;
      walk(pass);
    }
  }

  void walk(const FmmPass& pass) {
    walkers_.resize(parallel::threadCount());
    parallel::forEach(shareCount(*pass.tree), [&](std::size_t index, unsigned thread) {
      walkers_[thread].run(pass, share(*pass.tree, index));
    });
  }

  double relativeTolerance_;
  std::vector<FmmWalker> walkers_;
};

}  // namespace

std::unique_ptr<Solver> makeFmm(const GravityLaw& law, double accuracy) {
  return std::make_unique<Fmm>(law, accuracy);
}

}  // namespace orbitlab::tree
