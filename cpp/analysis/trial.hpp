#pragma once

#include "analysis/options.hpp"
#include "analysis/places.hpp"
#include "simulation/simulation.hpp"

namespace orbitlab::analysis {

// Work is estimated from the scene, never timed, in units of about a nanosecond.
inline constexpr double kWorkLimit = 3e11;

double evaluationWork(const Scene& scene);

Traits traitsOf(const Scene& scene);

// The whole steps of dt that cover a duration.
double stepsIn(double duration, double dt);

// Throws Failure::TooLarge if `runs` runs of this many steps would pass the limit.
std::int64_t affordable(const Scene& scene, double steps, double runs = 1);

// Samples spread evenly over whole steps. Sample 0 is the start, and sample `last` the end.
struct Schedule {
  std::int64_t steps;
  std::int64_t last;
  std::int64_t next = 0;

  // Reads the option `samples`.
  Schedule(std::int64_t steps, const Field& options, double usualSamples, double mostSamples);

  [[nodiscard]] std::int64_t nextStep() const { return next * steps / last; }
  // Moves on to the next sample. True if there is none.
  bool finishSample() { return ++next > last; }
  [[nodiscard]] double progress() const;
};

// A run made for a study. One that cannot go on keeps the reason instead of throwing.
class Trial {
 public:
  explicit Trial(const Scene& scene);
  ~Trial();

  // One piece of work towards a step count, or towards a time since the start. True once it has
  // arrived or stopped.
  bool stepTowards(std::int64_t target);
  bool advanceTowards(double elapsed);

  void stop(const Message& reason) { stopped_ = reason; }
  [[nodiscard]] const std::optional<Message>& stopped() const { return stopped_; }

  Simulation& simulation() { return simulation_; }
  System& system() { return simulation_.system(); }
  [[nodiscard]] const Scene& scene() const { return simulation_.scene(); }
  [[nodiscard]] const State& state() const { return simulation_.state(); }
  [[nodiscard]] double time() const { return simulation_.time(); }
  [[nodiscard]] double dt() const { return scene().settings.dt; }
  [[nodiscard]] bool collided() const { return simulation_.collisions() > startCollisions_; }
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] std::int64_t stepsPerPiece() const { return stepsPerPiece_; }
  [[nodiscard]] double forceEvaluations() const;
  [[nodiscard]] double work() const { return forceEvaluations() * evaluationWork_; }

  // Both hold until the next call of either.
  const Places& places();
  // One piece of work on a copy, towards a part of a step ahead. Null until it is there.
  const Places* placesAfter(double interval);
  const State* stateAfter(const State& from, double interval);

  double mostEvaluations = kInfinity;  // past which it stops

 private:
  template <class Action>
  void attempt(Action action);

  Simulation simulation_;
  double startTime_;
  std::uint64_t startEvaluations_;
  std::int64_t startCollisions_;
  double evaluationWork_;
  std::int64_t stepsPerPiece_;
  std::int64_t steps_ = 0;
  std::optional<Message> stopped_;
  Places places_;
  SlicedStep copy_;
  std::unique_ptr<Integrator> copyIntegrator_;
};

}  // namespace orbitlab::analysis
