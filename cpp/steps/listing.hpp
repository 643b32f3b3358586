#pragma once

#include "steps/step.hpp"

namespace orbitlab::steps {

// What the page is told about a step function. Only `mistake` is given, if there is one.
struct StepListing {
  std::optional<formula::TextMistake> mistake;
  std::vector<std::string> kept;
  std::vector<CodeLine> start, body;
  ORBITLAB_RECORD(StepListing, mistake, kept, start, body)
};

StepListing listingOf(const std::string& text);

}  // namespace orbitlab::steps
