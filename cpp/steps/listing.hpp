#pragma once

#include "steps/step.hpp"

namespace orbitlab::steps {

// What the page is told about a step function. Only `mistake` is given, if there is one.
struct StepListing {
  std::optional<formula::TextMistake> mistake;
  std::vector<std::string> kept;
  std::vector<CodeLine> start, body;
  // For a force that depends on position alone.
  int order = 0, forceEvaluations = 0;
  bool symplectic = false, symmetric = false;
  ORBITLAB_RECORD(StepListing, mistake, kept, start, body, order, forceEvaluations, symplectic,
                  symmetric)
};

StepListing listingOf(const std::string& text);

}  // namespace orbitlab::steps
