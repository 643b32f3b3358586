#include "simulation/conservation.hpp"

namespace orbitlab {

void Baseline::shift(const Baseline& before, const Baseline& after) {
  energy += after.energy - before.energy;
  if (after.energyParts != before.energyParts) energyParts = after.energyParts;
  momentum += after.momentum - before.momentum;
  angularMomentum += after.angularMomentum - before.angularMomentum;
}

double Baseline::energyScale(double brought) const {
  if (energyParts == 0) return 1;
  const double total = std::abs(energy + brought);
  return total > 1e-6 * energyParts ? total : energyParts;
}

}  // namespace orbitlab
