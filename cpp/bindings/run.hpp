#pragma once

#include <memory>

#include "simulation/simulation.hpp"

namespace orbitlab::bindings {

// What a handle in JavaScript points to. It is made empty and then opened, because a constructor
// has no way to return a failure.
class Run {
 public:
  // If the new simulation is refused, the old one stays.
  void replace(Scene scene) { simulation_ = std::make_unique<Simulation>(std::move(scene)); }

  Simulation& simulation() { return *simulation_; }
  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Scene& scene() const { return simulation_->scene(); }

  // What formula_calls.cpp keeps for it. The light module knows nothing of what is in there.
  std::shared_ptr<struct Drawing> drawing;

 private:
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace orbitlab::bindings
