#include "analysis/places.hpp"

#include <algorithm>
#include <cmath>

namespace orbitlab::analysis {

void Places::read(const System& system, const State& state) {
  id = state.bodies.id;
  system.locate(state, position, velocity);
}

double separation(const Places& first, const Places& second) {
  if (first.id != second.id) return kInfinity;
  double largest = 0;
  for (std::size_t i = 0; i < first.id.size(); ++i) {
    const double distance = length(first.position.get(i) - second.position.get(i));
    if (!(distance <= kFarthest)) return kFarthest;
    largest = std::max(largest, distance);
  }
  return largest;
}

double longest(const Vectors& vectors) {
  double largest = 0;
  for (std::size_t i = 0; i < vectors.count(); ++i) {
    largest = std::max(largest, length(vectors.get(i)));
  }
  return largest;
}

Paths::Paths(const std::vector<BodyId>& ids) : paths_(ids.size()) {
  for (std::size_t i = 0; i < ids.size(); ++i) paths_[i].id = ids[i];
}

std::vector<BodyId> Paths::someOf(const State& state) {
  std::vector<BodyId> ids(std::min<std::size_t>(state.count(), 32));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ids[i] = state.bodies.id[i * state.count() / ids.size()];
  }
  return ids;
}

void Paths::record(const Places& places) {
  for (auto& [id, positions] : paths_) {
    const auto found = std::ranges::lower_bound(places.id, id);
    const bool gone = found == places.id.end() || *found != id;
    const Vec3 place =
        gone ? Vec3{kUnknown, kUnknown, kUnknown} : places.position.get(found - places.id.begin());
    for (const double coordinate : {place.x, place.y, place.z}) positions.push_back(coordinate);
  }
}

}  // namespace orbitlab::analysis
