#include "bindings/calls.hpp"

#include "simulation/edit.hpp"
#include "simulation/field.hpp"
#include "simulation/resume.hpp"
#include "simulation/save.hpp"

namespace orbitlab::bindings {

using nlohmann::json;

void load(Run& run, const SceneArgument& document, const BodiesArgument& bodies) {
  json row;
  const BodyRows rows{bodies["length"].as<std::uint32_t>(), [&](std::size_t index) -> const json& {
                        row = toJson(bodies[static_cast<int>(index)], "bodies");
                        return row;
                      }};
  Scene scene = readScene(toJson(document, "scene"), rows);
  run.replace(std::move(scene));
}

void copy(Run& run, const Run& source) { run.replace(source.scene()); }
void step(Run& run, double count) { run.simulation().step(static_cast<std::int64_t>(count)); }
void advanceTo(Run& run, double time) { run.simulation().advanceTo(time); }

void edit(Run& run, const EditArgument& change) {
  run.simulation() = edited(run.simulation(), toJson(change, "edit"));
}

void setBaseline(Run& run, const BaselineArgument& baseline) {
  const json given = toJson(baseline, "baseline");
  const Field field(given);
  run.simulation().setBaseline({field["energy"].number(), field["energyParts"].number(0),
                                field["momentum"].vector(), field["angularMomentum"].vector()});
}

Bytes snapshot(Run& run) { return {takeSnapshot(run.scene())}; }

void restore(Run& run, const BytesArgument& snapshot) {
  const std::vector<std::uint8_t> bytes = copyIn<std::uint8_t>(snapshot);
  run.replace(readSnapshot({reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                           run.scene().settings));
}

Json<kScene> save(Run& run) { return {writeScene(run.scene())}; }

Scales scales(const NumbersArgument& packed, double gravitationalConstant, double softening) {
  constexpr std::size_t kValuesPerBody = 7;
  const Column values = copyIn<double>(packed);
  std::vector<Body> bodies(values.size() / kValuesPerBody);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const double* row = &values[kValuesPerBody * i];
    bodies[i] = {row[0], {row[1], row[2], row[3]}, {row[4], row[5], row[6]}};
  }
  return measureScales(bodies, gravitationalConstant, softening);
}

}  // namespace orbitlab::bindings
