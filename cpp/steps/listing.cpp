#include "steps/listing.hpp"

#include "steps/custom_method.hpp"
#include "steps/step_integrator.hpp"

namespace orbitlab::steps {

StepListing listingOf(const std::string& text) try {
  const Method method = customMethod("", "", text);
  const Step& step = *method.step;
  StepListing listing{.kept = step.kept,
                      .start = step.start.code,
                      .body = step.body.code,
                      .order = method.order,
                      .forceEvaluations = method.forceEvaluations,
                      .symplectic = method.symplectic,
                      .symmetric = method.symmetric};
  const StepIntegrator integrator(method.step);
  const auto addShares = [&](std::vector<CodeLine>& lines, std::size_t first) {
    for (CodeLine& line : lines) {
      if (line.kind == CodeLine::Kind::Force)
        line.share = integrator.shares()[first + line.instruction];
    }
  };
  addShares(listing.start, 0);
  addShares(listing.body, step.start.instructions.size());
  return listing;
} catch (const formula::Mistake& mistake) {
  return {mistake.described()};
}

}  // namespace orbitlab::steps
