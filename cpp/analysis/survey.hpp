#pragma once

#include "simulation/scene.hpp"

// Short trial runs that tell how typed equations behave.
namespace orbitlab::analysis {

// Whether, from this moment, an explicit method is held to far shorter steps than the motion needs.
bool isStiff(const Scene& scene);

// First choices for equations that arrive with no time step and no view.
struct Survey {
  double dt = 0.01;
  double duration = 10;  // of a few swings, or until the motion settles or has grown a hundredfold
  bool stiff = false;
  ORBITLAB_RECORD(Survey, dt, duration, stiff)
};

Survey surveyOf(const Scene& scene);

}  // namespace orbitlab::analysis
