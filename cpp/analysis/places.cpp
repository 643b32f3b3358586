#include "analysis/places.hpp"

#include <algorithm>
#include <cmath>

namespace orbitlab::analysis {

void Places::read(const System& system, const State& state) {
  id = state.bodies.id;
  system.locate(state, position, velocity);
}

double separation(const Places& first, const Places& second) {
  double largest = 0;
  std::size_t j = 0;
  for (std::size_t i = 0; i < first.id.size(); ++i) {
    while (j < second.id.size() && second.id[j] < first.id[i]) ++j;
    if (j == second.id.size() || second.id[j] != first.id[i]) continue;
    const double distance = length(first.position.get(i) - second.position.get(j));
    if (std::isnan(distance)) return kInfinity;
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

double Paths::typicalRange() const {
  Column ranges;
  for (const auto& [id, path] : paths_) {
    double range = 0;
    for (std::size_t i = 0; i < path.size(); i += 3) {
      range = std::fmax(range,
                        length({path[i] - path[0], path[i + 1] - path[1], path[i + 2] - path[2]}));
    }
    if (range > 0) ranges.insert(std::ranges::lower_bound(ranges, range), range);
  }
  return ranges.empty() ? 0 : ranges[ranges.size() / 2];
}

}  // namespace orbitlab::analysis
