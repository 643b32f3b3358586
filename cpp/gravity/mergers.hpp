#pragma once

#include <cstdint>
#include <vector>

#include "core/state.hpp"
#include "gravity/contacts.hpp"
#include "gravity/solver.hpp"

namespace orbitlab {

// Makes one body of those that touch, keeping their mass, momentum, centre of mass and volume.
// The heaviest keeps its id and colour. No mass may be negative.
class Mergers {
 public:
  Mergers(const GravityLaw& law, Solver& solver) : law_(law), solver_(solver) {}

  // The cached force is otherwise corrected at a merger, which can be done for gravity alone.
  void dropCachedForces() { correctsForce_ = false; }

  // Merges the bodies that already overlap, and notes where the rest start from.
  void beforeStep(State& state);
  // Merges the bodies that touched on the way, which without a path is straight. Gives the number
  // absorbed since beforeStep.
  int afterStep(State& state, const StepPath* path = nullptr);

  // For a method that can end its step at any moment: the first at which two bodies touch, and
  // then their merger. `state` may be at either end of the path.
  std::optional<double> firstTouch(const StepPath& path, const State& state) {
    return contacts_.findFirst(path, state);
  }
  void mergeFound(State& state);

 private:
  [[nodiscard]] bool mayOverlapAgain(const State& state) const;
  void settle(State& state);
  void mergeGroups(State& state);
  double addField(const State& state, double sign);

  GravityLaw law_;
  Solver& solver_;
  Contacts contacts_;
  std::size_t countAtStart_ = 0;
  bool correctsForce_ = true;

  // The last arrangement that was found to have no overlap.
  Vectors settledPosition_;
  std::vector<double> settledRadius_;

  // For each body: whether it is part of a merger, and whether it vanishes in it.
  std::vector<std::uint8_t> involved_;
  std::vector<std::uint8_t> absorbed_;
  Vectors acceleration_;
};

}  // namespace orbitlab
