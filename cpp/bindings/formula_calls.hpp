#pragma once

#include "analysis/survey.hpp"
#include "bindings/boundary.hpp"
#include "bindings/run.hpp"
#include "quantities/elements.hpp"
#include "quantities/listing.hpp"

// The calls that take or give formulas.
namespace orbitlab::bindings {

// A column of one to three numbers for each formula.
std::vector<Column> evaluate(Run& run, const FormulasArgument& formulas);
// A column for each formula with an entry for each body, or none if no formula uses `each`.
std::optional<std::vector<Column>> evaluateEach(Run& run, const FormulasArgument& formulas);
OrbitElements elements(Run& run, const OrbitArgument& request);
std::vector<QuantityChoice> listQuantities(Run& run);
analysis::Survey survey(Run& run);

// From now on drawn() gives these numbers, in place of the bodies' positions.
void drawAs(Run& run, const FormulasArgument& formulas);
Column drawn(Run& run);
// The time and drawn() at the latest of an adaptive method's own steps since the last call. A run
// begins to keep them at that call, and stops when it is restored or edited.
Column takeOwnSteps(Run& run);

}  // namespace orbitlab::bindings
