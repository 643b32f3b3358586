#pragma once

#include <array>
#include <optional>
#include <string>

#include "methods/method.hpp"

// What each study gives. A study starts from a run's present moment, and reports times on that
// run's clock. `stopped` says why a result ends early, if it does.
namespace orbitlab::analysis {

// What errors are measured against: Gauss–Radau where no exact solution is known.
enum class ReferenceKind { Exact, GaussRadau };
constexpr auto namesOf(ReferenceKind) { return std::array{"exact", "gauss-radau"}; }

struct ReadingColumn {
  std::string_view key, label, unit;
  Column values;
  ORBITLAB_RECORD(ReadingColumn, key, label, unit, values)
};

// Every column has one value for each entry of `time`. NaN is a gap: nothing was known.
struct Forecast {
  Column time;
  Column energyError;
  Column energyErrorMin, energyErrorMax;  // over every step since the sample before
  double energyScale = 1;
  std::optional<Column> angularMomentumError;  // |L − L₀| / |L₀|, negative for a loss
  std::optional<Column> positionError;         // of the body that is furthest off
  std::optional<ReferenceKind> reference;
  std::optional<Column> precession;  // in degrees, for two bodies whose true periapsis is fixed
  Column forceEvaluations;
  std::vector<ReadingColumn> readings;
  std::optional<Message> stopped;
  ORBITLAB_RECORD(Forecast, time, energyError, energyErrorMin, energyErrorMax, energyScale,
                  angularMomentumError, positionError, reference, precession, forceEvaluations,
                  readings, stopped)
};

struct ConvergencePoint {
  double dt = 0;
  double error = 0;  // the largest position error over the run
  double forceEvaluations = 0;
  bool fitted = false;  // the slope was fitted through it
  ORBITLAB_RECORD(ConvergencePoint, dt, error, forceEvaluations, fitted)
};

struct Convergence {
  enum class Outcome {
    Straight,
    Ragged,      // the error falls, but along no straight line, as with collisions
    RoundOff,    // there is no error to measure
    Unresolved,  // no affordable Δt came close, as with chaos
    Adaptive,    // the method chooses its own steps, so Δt sets no error
  };

  std::vector<ConvergencePoint> points;  // largest Δt first
  std::optional<double> order;           // only if it is straight or ragged
  Outcome outcome = Outcome::Adaptive;
  bool collided = false;  // some run met a bounce or a merger
  ReferenceKind reference = ReferenceKind::Exact;
  std::optional<Message> stopped;
  ORBITLAB_RECORD(Convergence, points, order, outcome, collided, reference, stopped)
};

constexpr auto namesOf(Convergence::Outcome) {
  return std::array{"straight", "ragged", "round-off", "unresolved", "adaptive"};
}

// For a spring of angular frequency `omega`.
struct Stability {
  double omega = 0;
  Column omegaDt;  // up to 4, in even steps
  Column growth;   // the factor by which a step multiplies the energy, in the long run
  // The ωΔt at which growth first passes 1: 0 if no step is stable, and none if all of these are.
  std::optional<double> limit;
  ORBITLAB_RECORD(Stability, omega, omegaDt, growth, limit)
};

struct Recommendation {
  std::string method;
  double dt = 0;  // a whole number of these makes the duration; if adaptive, the output interval
  double forceEvaluations = 0;
  double error = 0;  // the largest position error that this run met
  ORBITLAB_RECORD(Recommendation, method, dt, forceEvaluations, error)
};

struct LeftOut {
  std::string method;
  Message reason;
  ORBITLAB_RECORD(LeftOut, method, reason)
};

// The whole steps in each frame of a game with which a run has met the request.
struct FrameSteps {
  std::string method;
  double steps = 0;
  ORBITLAB_RECORD(FrameSteps, method, steps)
};

struct Advice {
  std::vector<Recommendation> choices;  // cheapest first
  std::vector<FrameSteps> frameSteps;   // only with the option `framesPerSecond`
  std::vector<LeftOut> leftOut;
  ReferenceKind reference = ReferenceKind::Exact;
  std::optional<Message> stopped;
  ORBITLAB_RECORD(Advice, choices, frameSteps, leftOut, reference, stopped)
};

struct BodyPath {
  BodyId id = 0;
  Column positions;  // x y z for each sample; NaN once the body has merged into another
  ORBITLAB_RECORD(BodyPath, id, positions)
};

struct RefinedRun {
  double dt = 0;
  std::vector<BodyPath> paths;
  ORBITLAB_RECORD(RefinedRun, dt, paths)
};

struct Refinement {
  enum class Verdict { Converged, StepTooLarge, Chaos, Collision, RoundOff };

  Column time;
  std::vector<RefinedRun> runs;  // at Δt, Δt/2 and Δt/4, with the same choice of at most 32 bodies
  // Of the body that differs most: between Δt and Δt/2, and between Δt/2 and Δt/4.
  Column coarseSeparation, fineSeparation;
  double tolerance = 0;                          // the separation at which runs count as parted
  std::optional<double> partTime, finePartTime;  // when each pair parts, if it does
  std::optional<double> collisionTime;  // the first sample by which some run had met a collision
  std::optional<double> order;          // up to partTime; none at round-off, or if adaptive
  int expectedOrder = 0;
  double amplification = 0;  // the factor by which the motion magnified a tiny change to the start
  Verdict verdict = Verdict::Converged;
  std::optional<Message> stopped;
  ORBITLAB_RECORD(Refinement, time, runs, coarseSeparation, fineSeparation, tolerance, partTime,
                  finePartTime, collisionTime, order, expectedOrder, amplification, verdict,
                  stopped)
};

constexpr auto namesOf(Refinement::Verdict) {
  return std::array{"converged", "step-too-large", "chaos", "collision", "round-off"};
}

struct PhaseSpace {
  // x and v; the angle and its rate, in radians; or r and v_r at a fixed angular momentum.
  enum class Plane { Position, Angle, Radial };

  Plane plane = Plane::Position;
  Column time;
  std::vector<Column> outlines;  // for each time: the coordinate, then its rate, for each point
  Column area;                   // over the starting area
  Column areaUncertainty;        // because the outline has been stretched between its points
  std::optional<Message> stopped;
  ORBITLAB_RECORD(PhaseSpace, plane, time, outlines, area, areaUncertainty, stopped)
};

constexpr auto namesOf(PhaseSpace::Plane) { return std::array{"position", "angle", "radial"}; }

struct StepPoint {
  Vec3 position, velocity;
  ORBITLAB_RECORD(StepPoint, position, velocity)
};

struct ForcePoint {
  Vec3 position, velocity, acceleration;
  ORBITLAB_RECORD(ForcePoint, position, velocity, acceleration)
};

// A massless body starts at (radius, 0) and circles the origin anticlockwise.
struct OneStep {
  double radius = 0, period = 0, dt = 0;
  StepPoint start, trueEnd, end;
  std::vector<Operation> operations;    // on this circle, whatever the scene's own force
  std::vector<ForcePoint> evaluations;  // in order; none for a method that follows the orbit itself
  std::optional<Message> stopped;
  ORBITLAB_RECORD(OneStep, radius, period, dt, start, trueEnd, end, operations, evaluations,
                  stopped)
};

struct Prediction {
  Column time;
  std::vector<BodyPath> paths;
  std::optional<Message> stopped;
  ORBITLAB_RECORD(Prediction, time, paths, stopped)
};

struct MeasuredPeriod {
  std::optional<BodyId> around;  // the body's primary
  std::size_t companions = 0;    // bodies inside the orbit that count as one with the primary
  std::optional<double> semiMajorAxis;
  std::optional<double> measured;  // none if it is unbound or does not get round
  std::optional<double> kepler;    // by the third law; none if it is unbound
  std::optional<Message> stopped;
  ORBITLAB_RECORD(MeasuredPeriod, around, companions, semiMajorAxis, measured, kepler, stopped)
};

// How a body at some place could circle what dominates there.
struct Placement {
  BodyId id = 0;                 // the body's own, or the one that a new body would be given
  std::optional<BodyId> around;  // in whose Hill sphere it lies; none where equals share it
  Vec3 velocity;                 // for a circular orbit
  Vec3 rest;                     // the velocity of the orbit's centre
  double speed = 0;              // about that centre
  std::optional<double> period;  // none where there is nothing to go round
  ORBITLAB_RECORD(Placement, id, around, velocity, rest, speed, period)
};

struct HillSphere {
  std::optional<double> radius;  // none for the heaviest body, whose hold has no limit
  ORBITLAB_RECORD(HillSphere, radius)
};

}  // namespace orbitlab::analysis
