#include "steps/listing.hpp"

#include "steps/step_integrator.hpp"

namespace orbitlab::steps {

StepListing listingOf(const std::string& text) try {
  const auto step = std::make_shared<const Step>(readStep(text));
  StepListing listing{.kept = step->kept, .start = step->start.code, .body = step->body.code};
  const std::vector<double> times = StepIntegrator(step).forceTimes(0, 1);
  for (CodeLine& line : listing.start) {
    if (line.kind == CodeLine::Kind::Force) line.share = times[line.instruction];
  }
  for (CodeLine& line : listing.body) {
    if (line.kind != CodeLine::Kind::Force) continue;
    line.share = times[step->start.instructions.size() + line.instruction];
  }
  return listing;
} catch (const formula::Mistake& mistake) {
  return {mistake.described()};
}

}  // namespace orbitlab::steps
