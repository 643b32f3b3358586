#include "quantities/elements.hpp"

#include <numbers>

#include "core/spelling.hpp"

namespace orbitlab {

OrbitElements describeOrbit(const OrbitReport& orbit) {
  const auto degrees = [](double radians) { return radians / std::numbers::pi * 180; };
  const Elements& elements = orbit.elements;
  return {{orbit.around, elements.semiMajorAxis, elements.eccentricity,
           degrees(elements.inclination), degrees(elements.ascendingNode),
           degrees(elements.argumentOfPeriapsis), degrees(elements.meanAnomaly)},
          std::fmod(degrees(elements.ascendingNode) + degrees(elements.argumentOfPeriapsis), 360)};
}

std::size_t findBody(const Scene& scene, const std::string& name) {
  std::optional<std::size_t> found;
  std::vector<std::string_view> others;
  for (const auto& [id, own] : scene.names) {
    const std::optional<std::size_t> index = scene.indexOf(id);
    if (!index) continue;
    if (own == name && found) {
      throw Error(Failure::BadInput, "{0} is a name that several bodies share. Use an index.",
                  {shortened(name)});
    }
    if (own == name) found = index;
    if (others.size() < 1000) others.push_back(own);
  }
  if (found) return *found;
  const std::string shown = shortened(name);
  const std::string meant(nearest(shown, others));
  if (meant.empty()) throw Error(Failure::BadInput, "No body is named “{0}”.", {shown});
  throw Error(Failure::BadInput, "No body is named “{0}”. Did you mean {1}?", {shown, meant});
}

std::size_t findBody(const Scene& scene, const Field& nameOrId) {
  if (nameOrId.isText()) return findBody(scene, nameOrId.text());
  const auto id = static_cast<BodyId>(nameOrId.integer(0, kMaxIds));
  const std::optional<std::size_t> index = scene.indexOf(id);
  if (!index)
    throw Error(Failure::BadInput, "No body has the {0} {1}.", {"id", std::to_string(id)});
  return *index;
}

OrbitElements elementsOf(const Scene& scene, const Field& body, const Field& around) {
  if (!scene.settings.model->takesBodies()) {
    throw Error(Failure::BadInput, "Only bodies under gravity have orbital elements.");
  }
  const std::size_t index = findBody(scene, body);
  if (!around.present()) {
    if (const std::optional<OrbitReport> orbit = findOrbit(scene, index))
      return describeOrbit(*orbit);
    throw Error(Failure::BadInput, "{0} has no heavier body to go round. Name one as around.",
                {scene.label(index)});
  }
  Body sum;
  const Body own = scene.state.body(index);
  const std::size_t count = around.isList() ? around.size() : 1;
  std::size_t first = index;
  for (std::size_t k = count; k-- > 0;) {
    first = findBody(scene, around.isList() ? around.item(k) : around);
    if (first == index) around.refuse("{0} must be another body, at another place.");
    const Body part = scene.state.body(first);
    const double weight = count == 1 ? 1 : part.mass;
    sum.mass += part.mass;
    sum.position += weight * (own.position - part.position);
    sum.velocity += weight * (own.velocity - part.velocity);
  }
  const double total = count == 1 ? 1 : sum.mass;
  const double mu = scene.settings.gravity().law.G * (sum.mass + own.mass);
  if (!(mu > 0 && total > 0)) around.refuse("{0} needs G and the total mass to be above 0.");
  if (sum.position == Vec3{}) around.refuse("{0} must be another body, at another place.");
  return describeOrbit({scene.state.bodies.id[first],
                        elementsFromMotion({sum.position / total, sum.velocity / total}, mu)});
}

}  // namespace orbitlab
