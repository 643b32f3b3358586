#include "gravity/kepler.hpp"

#include "core/portable_math.hpp"
#include "gravity/kepler_equation.hpp"

namespace orbitlab {
namespace {

Conic conicThrough(const Motion& motion, double mu) {
  const double distance = length(motion.position);
  return {mu, distance, dot(motion.position, motion.velocity),
          2 * mu / distance - dot(motion.velocity, motion.velocity)};
}

// Far in along a hyperbola, the terms of Kepler's equation are huge and cancel. Measured from
// periapsis they all have one sign.
[[gnu::cold]] Motion followFromPeriapsis(const Motion& start, const Conic& conic, double elapsed) {
  const double mu = conic.mu;
  const Vec3 towards = eccentricityVector(start, mu);
  const double e = length(towards);
  const Vec3 along = towards / e;
  const Vec3 across = cross(cross(start.position, start.velocity), along);
  const Conic turning{mu, periapsis(start, mu), 0, conic.binding};

  const double rate = std::sqrt(-conic.binding);
  const double g1 = conic.radial / (mu * e);
  const double sinh = std::abs(g1) * rate;
  const double s = std::copysign(portable::log(sinh + std::sqrt(1 + sinh * sinh)) / rate, g1);
  const double since = turning.distance * g1 + mu * (s - g1) / conic.binding;

  const Anomaly end = solveKepler(turning, since + elapsed);
  return {(turning.distance - mu * end.g2) * along + end.g1 * across,
          (end.g0 * across - mu * end.g1 * along) / end.distance(turning)};
}

}  // namespace

Motion followKepler(const Motion& start, double mu, double elapsed) {
  const auto& [position, velocity] = start;
  if (mu == 0) return {position + elapsed * velocity, velocity};
  const Conic conic = conicThrough(start, mu);
  const Anomaly anomaly = solveKepler(conic, elapsed);
  const bool farIn = conic.binding < 0 && conic.radial * elapsed < 0 && !(anomaly.g0 < 1e3);
  if (farIn) return followFromPeriapsis(start, conic, elapsed);
  const double distance = anomaly.distance(conic);

  // Gauss's f and g functions. Leaving the 1 out of f and of g's rate keeps a short step's digits.
  const double f = -mu * anomaly.g2 / conic.distance;
  const double g = conic.distance * anomaly.g1 + conic.radial * anomaly.g2;
  const double fRate = -mu * anomaly.g1 / conic.distance / distance;
  const double gRate = -mu * anomaly.g2 / distance;
  return {position + (f * position + g * velocity),
          velocity + (fRate * position + gRate * velocity)};
}

double keplerPeriod(const Motion& motion, double mu) {
  return motion.position == Vec3{} ? 0 : periodOf(conicThrough(motion, mu));
}

Vec3 eccentricityVector(const Motion& motion, double mu) {
  const auto& [position, velocity] = motion;
  return cross(velocity, cross(position, velocity)) / mu - position / length(position);
}

double periapsis(const Motion& motion, double mu) {
  const Vec3 spin = cross(motion.position, motion.velocity);
  return dot(spin, spin) / (mu * (1 + length(eccentricityVector(motion, mu))));
}

}  // namespace orbitlab
