#pragma once

#include <cstdint>
#include <memory>

#include "simulation/scene.hpp"

namespace orbitlab {

struct Diagnostics {
  Energy energy;
  Vec3 momentum;
  Vec3 angularMomentum;
};

// One scene advanced by one method.
class Simulation {
 public:
  // Throws if the method does not apply to the scene.
  explicit Simulation(Scene scene);

  // If a step fails, these throw Failure::Stopped and leave the last good state.
  void step(std::int64_t count = 1);
  // Lands exactly on `target`, forwards or backwards, by shortening its last step.
  void advanceTo(double target);

  // The present moment. A Simulation made from a copy goes on bit for bit.
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const State& state() const { return scene_.state; }
  [[nodiscard]] double time() const { return scene_.time(); }
  // Bounces and mergers since this object was made.
  [[nodiscard]] std::int64_t collisions() const { return collisions_; }
  System& system() { return *system_; }

  // None of these changes the run.
  const Diagnostics& diagnostics();
  // The present totals, and those that the run is measured from.
  Baseline totals();
  const Baseline& baseline();
  void setBaseline(const Baseline& baseline) { scene_.baseline = baseline; }
  // (E + mergerEnergy − E₀) / energyScale()
  double energyError();
  double energyScale();
  // In space, whatever the system's own coordinates. Each result lasts until the next call.
  const Vectors& positions();
  const Vectors& velocities();
  const Vectors& accelerations();
  // The true positions `elapsed` from now, or null if they are not known.
  const Vectors* exactPositions(double elapsed);

 private:
  enum class Outcome { Done, NotFinite, MethodStopped };

  void takeWholeSteps(std::int64_t count, int direction);
  void countSteps(std::int64_t steps);
  void takeStepOrStop(double dt);
  bool splitStepAtMerger(double dt);
  Outcome attempt(std::int64_t count, double dt);
  bool advance(std::int64_t count, double dt);
  [[nodiscard]] Error explain(Outcome outcome, double dt);
  void locate(const State& state);

  Scene scene_;
  std::unique_ptr<System> system_;
  std::unique_ptr<Integrator> integrator_;
  std::int64_t collisions_ = 0;
  std::optional<Diagnostics> diagnostics_;  // until the next step
  // The checkpoint during an attempt, and the wreck after a failed one. Between steps it is
  // scratch space, so that a large scene is held only twice.
  State spare_;
};

}  // namespace orbitlab
