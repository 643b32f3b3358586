#include "simulation/inspect.hpp"

#include <algorithm>
#include <limits>

#include "core/random.hpp"

namespace orbitlab {
namespace {

Vec3 exactAcceleration(const State& state, const GravityLaw& law, std::size_t index) {
  const Vec3 here = state.position.get(index);
  Vec3 sum;
  for (std::size_t j = 0; j < state.count(); ++j) {
    const double mass = state.bodies.mass[j];
    if (j == index || mass == 0) continue;
    const Vec3 offset = state.position.get(j) - here;
    const double squared = dot(offset, offset) + law.softening * law.softening;
    sum += mass / (squared * std::sqrt(squared)) * offset;
  }
  return law.G * sum;
}

}  // namespace

std::optional<std::size_t> findSurvivor(const Scene& scene, BodyId id) {
  const std::vector<BodyId>& mergedInto = scene.state.mergedInto;
  // The count of hops is bounded, because a loop could come from a file.
  for (std::size_t hops = 0; hops < mergedInto.size(); ++hops) {
    if (id >= mergedInto.size() || mergedInto[id] == kNoBody) break;
    id = mergedInto[id];
  }
  return scene.indexOf(id);
}

std::optional<OrbitReport> findOrbit(const Scene& scene, std::size_t index) {
  if (!scene.settings.model->takesBodies()) return std::nullopt;
  return findOrbit(scene.state, scene.settings.gravity().law.G, index);
}

std::optional<OrbitReport> findOrbit(const State& state, double G, std::size_t index,
                                     std::span<const std::size_t> among) {
  const Body body = state.body(index);
  const auto motionAbout = [&](const Body& other) {
    return Motion{body.position - other.position, body.velocity - other.velocity};
  };
  const auto muWith = [&](const Body& other) { return G * (body.mass + other.mass); };

  constexpr double kNever = std::numeric_limits<double>::infinity();
  std::optional<std::size_t> primary;
  std::pair<double, double> best{kNever, 0};  // the period, and minus the pull
  for (std::size_t k = 0; k < (among.empty() ? state.count() : among.size()); ++k) {
    const std::size_t j = among.empty() ? k : among[k];
    const Body other = state.body(j);
    const bool heavier = other.mass > body.mass || (other.mass == body.mass && j < index);
    if (!heavier || muWith(other) <= 0) continue;
    const Motion motion = motionAbout(other);
    const double period = keplerPeriod(motion, muWith(other));
    const std::pair rank{period > 0 ? period : kNever,
                         -other.mass / dot(motion.position, motion.position)};
    if (rank < best && motion.position != Vec3{}) {
      best = rank;
      primary = j;
    }
  }
  if (!primary) return std::nullopt;
  const Body other = state.body(*primary);
  return OrbitReport{state.bodies.id[*primary],
                     elementsFromMotion(motionAbout(other), muWith(other)),
                     best.first == kNever ? 0 : best.first};
}

ForceError measureForceError(Simulation& simulation, std::size_t samples) {
  const Scene& scene = simulation.scene();
  const std::size_t count = scene.state.count();
  if (!simulation.system().traits().gravitating) return {};
  const GravityLaw law = scene.settings.gravity().law;

  const Vectors& computed = simulation.accelerations();
  std::vector<double> errors;
  Random random(1);
  // Selection sampling: each body is as likely as any other, and none is taken twice.
  std::size_t wanted = std::min(samples, count);
  for (std::size_t i = 0; i < count && wanted > 0; ++i) {
    if (random.uniform() * static_cast<double>(count - i) >= static_cast<double>(wanted)) continue;
    --wanted;
    const Vec3 exact = exactAcceleration(scene.state, law, i);
    const double error = length(computed.get(i) - exact) / length(exact);
    if (std::isfinite(error)) errors.push_back(error);
  }
  if (errors.empty()) return {};
  // A heap sort is a fraction of std::sort's code.
  std::make_heap(errors.begin(), errors.end());
  std::sort_heap(errors.begin(), errors.end());
  return {errors[errors.size() / 2], errors[errors.size() * 99 / 100], errors.size()};
}

}  // namespace orbitlab
