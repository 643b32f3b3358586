#include "bindings/formula_calls.hpp"

#include <nlohmann/json.hpp>

#include "quantities/quantities.hpp"

namespace orbitlab::bindings {

struct Drawing {
  std::unique_ptr<Quantities> quantities;  // null for the positions
  Column ownSteps;
};

namespace {

constexpr std::size_t kMostFormulas = 3000;
constexpr std::size_t kMostOwnSteps = 2000;

Quantities quantitiesOf(Run& run, const FormulasArgument& formulas, Quantities::Use use) {
  const nlohmann::json given = toJson(formulas, "formula");
  return {run.scene(), run.simulation().system(), readFormulas(Field(given), kMostFormulas), use};
}

Drawing& drawingOf(Run& run) {
  if (!run.drawing) run.drawing = std::make_shared<Drawing>();
  return *run.drawing;
}

void appendDrawn(Drawing& drawing, System& system, const State& state, double step, Column& out) {
  if (drawing.quantities) {
    for (const double value : drawing.quantities->at(system, state, step)) out.push_back(value);
    return;
  }
  Probe probe(system, state, step, 0);
  for (const BodyId id : state.bodies.id) {
    const Vec3 place = probe.body(id).position;
    out.insert(out.end(), {place.x, place.y, place.z});
  }
}

}  // namespace

std::vector<Column> evaluate(Run& run, const FormulasArgument& formulas) {
  Simulation& simulation = run.simulation();
  Quantities quantities = quantitiesOf(run, formulas, Quantities::Use::Any);
  const double* next =
      quantities.at(simulation.system(), simulation.state(), simulation.stepSize()).data();
  std::vector<Column> columns;
  for (const std::size_t size : quantities.sizes()) {
    columns.emplace_back(next, next + size);
    next += size;
  }
  return columns;
}

std::optional<std::vector<Column>> evaluateEach(Run& run, const FormulasArgument& formulas) {
  Simulation& simulation = run.simulation();
  Quantities quantities = quantitiesOf(run, formulas, Quantities::Use::EachBody);
  if (!quantities.usesEach()) return std::nullopt;
  return quantities.overBodies(simulation.system(), simulation.state(), simulation.stepSize());
}

OrbitElements elements(Run& run, const OrbitArgument& request) {
  const nlohmann::json given = toJson(request);
  const Field field(given);
  field.allowOnly({"body", "around"});
  return elementsOf(run.scene(), field["body"], field["around"]);
}

std::vector<QuantityChoice> listQuantities(Run& run) { return commonQuantities(run.simulation()); }

analysis::Survey survey(Run& run) { return analysis::surveyOf(run.scene()); }

void drawAs(Run& run, const FormulasArgument& formulas) {
  drawingOf(run).quantities =
      std::make_unique<Quantities>(quantitiesOf(run, formulas, Quantities::Use::Numbers));
}

Column drawn(Run& run) {
  Simulation& simulation = run.simulation();
  Column values;
  appendDrawn(drawingOf(run), simulation.system(), simulation.state(), simulation.stepSize(),
              values);
  return values;
}

Column takeOwnSteps(Run& run) {
  Drawing& drawing = drawingOf(run);
  Simulation& simulation = run.simulation();
  auto& watcher = simulation.integrator().onOwnStep;
  if (!watcher) drawing.ownSteps.clear();
  watcher = [&drawing, &system = simulation.system(), count = simulation.state().count()](
                const State& state, double step) {
    // After a merger the rows would be of another length.
    if (state.count() != count) return;
    Column& rows = drawing.ownSteps;
    const std::size_t before = rows.size();
    rows.push_back(state.time);
    appendDrawn(drawing, system, state, std::abs(step), rows);
    const std::size_t kept = kMostOwnSteps * (rows.size() - before);
    if (rows.size() >= 2 * kept)
      rows.erase(rows.begin(), rows.end() - static_cast<std::ptrdiff_t>(kept));
  };
  return std::exchange(drawing.ownSteps, {});
}

}  // namespace orbitlab::bindings
