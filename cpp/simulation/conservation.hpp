#pragma once

#include "core/system.hpp"

// What a perfect method would keep, and the one definition of how far a run is from it.
namespace orbitlab {

// A run whose relative energy error has passed this is not to be trusted.
inline constexpr double kTrustedEnergyError = 0.05;

// Each total includes what mergers have taken.
struct Baseline {
  double energy = 0;
  double energyParts = 0;  // kinetic + |potential|
  Vec3 momentum;
  Vec3 angularMomentum;
  ORBITLAB_RECORD(Baseline, energy, energyParts, momentum, angularMomentum)

  // An edit is no error, so the baseline moves by as much as it changed the totals.
  void shift(const Baseline& before, const Baseline& after);

  // |E₀|, with the energy that bodies added since have brought. Where the parts of E₀ cancel to a
  // millionth it is their size, and where there are none it is 1.
  [[nodiscard]] double energyScale(double brought) const;
};

}  // namespace orbitlab
