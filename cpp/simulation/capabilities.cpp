#include "simulation/capabilities.hpp"

namespace orbitlab {

Capabilities capabilitiesOf(Simulation& simulation) {
  const Traits traits = simulation.system().traits();
  const State& state = simulation.state();
  const bool ellipse = traits.gravitating && simulation.system().period(state) > 0;
  const bool oneFreedom = traits.gravitating ? ellipse : state.count() == 1;
  return {.spatial = traits.gravitating,
          .editable = simulation.scene().settings.model->takesBodies(),
          .conservesEnergy = traits.conservative,
          .conservesMomentum = traits.isolated,
          .exact = simulation.exactPositions(0) != nullptr,
          .ellipse = ellipse,
          .phasePlane = oneFreedom && !traits.collides,
          .linear = traits.linear,
          .bounces = traits.bounces(),
          .velocityDependent = traits.velocityDependent};
}

}  // namespace orbitlab
