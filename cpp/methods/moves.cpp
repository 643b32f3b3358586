#include "methods/moves.hpp"

namespace orbitlab {

void Moves::evaluateAhead(double dt) {
  space_.trial = state_.velocity;
  advance(space_.trial, state_.acceleration, dt);
  orbitlab::evaluate(system_, state_, state_.position, space_.trial, state_.time,
                     state_.acceleration);
}

void Moves::stage(std::span<const double> weights, double dt) {
  const std::size_t stage = weights.size();
  if (space_.stageVelocity.size() <= stage) {
    space_.stageVelocity.emplace_back();
    space_.stageAcceleration.emplace_back();
  }
  Vectors& velocity = space_.stageVelocity[stage];
  space_.trial = state_.position;
  velocity = state_.velocity;
  follow(weights, dt, space_.trial, velocity);
  double fraction = 0;
  for (const double weight : weights) fraction += weight;
  orbitlab::evaluate(system_, state_, space_.trial, velocity, state_.time + fraction * dt,
                     space_.stageAcceleration[stage]);
}

void Moves::combine(std::span<const double> weights, double dt) {
  follow(weights, dt, state_.position, state_.velocity);
  state_.time += dt;
  state_.accelerationKnown = false;
}

void Moves::follow(std::span<const double> weights, double dt, Vectors& position,
                   Vectors& velocity) {
  for (std::size_t stage = 0; stage < weights.size(); ++stage) {
    if (weights[stage] == 0) continue;
    advance(position, space_.stageVelocity[stage], weights[stage] * dt);
    advance(velocity, space_.stageAcceleration[stage], weights[stage] * dt);
  }
}

}  // namespace orbitlab
