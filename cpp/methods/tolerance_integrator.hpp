#pragma once

#include <cmath>

#include "methods/flat_system.hpp"

namespace orbitlab {

// Takes steps as long as a tolerance allows, which may span many intervals dt. The states between
// are read off each step's own polynomial, so dt changes neither the path nor the cost. The step
// under way is kept in State::methodMemory.
class ToleranceIntegrator : public AdaptiveIntegrator {
 public:
  [[nodiscard]] double ownStep(const State& state) const override;

 protected:
  // A step, as lists as long as y. At the fraction s of it, with r = 1 − s,
  // y = start + s (end − start + r (bend + s (twist + r ripple))).
  struct Curve {
    static constexpr std::size_t kLists = 6;

    double *start, *end, *bend, *twist, *ripple;
    double* endSlope;

    Curve(double* lists, std::size_t size)
        : start(lists),
          end(start + size),
          bend(end + size),
          twist(bend + size),
          ripple(twist + size),
          endSlope(ripple + size) {}

    [[nodiscard]] double at(std::size_t i, double s) const {
      const double r = 1 - s;
      return r == 0 ? end[i]
                    : start[i] +
                          s * (end[i] - start[i] + r * (bend[i] + s * (twist[i] + r * ripple[i])));
    }
  };

  // The step before the one to be tried. At a fresh start its length is 0, and it has only its end.
  struct Past {
    Curve curve;
    double length;
    double error;
    double endTime;
    int failures = 0;  // of trials since
  };

  struct Outcome {
    double error;   // over the tolerance, so that the step stands up to 1; NaN for no value
    double factor;  // from this step to the next
  };

  // Tries a step of h. It need not fill in the curve of one that fails.
  virtual Outcome attempt(const Past& past, double h, const Curve& curve) = 0;

  // The largest of these errors over its tolerance, in a step between two values of y.
  [[nodiscard]] double norm(const double* errors, const double* from, const double* to) const {
    double largest = 0;
    double zeroOrNan = 0;
    for (std::size_t i = 0; i < flat_.size(); ++i) {
      const double size = std::max(std::abs(from[i]), std::abs(to[i]));
      const double share = std::abs(errors[i]) / (tolerance.absolute + tolerance.relative * size);
      largest = share > largest ? share : largest;
      zeroOrNan += share * 0 + to[i] * 0;
    }
    return largest + zeroOrNan;
  }

  FlatSystem flat_;

 private:
  Piece takePiece(System& system, State& state, Crossing& crossing) override;
  void retake(System& system, const State& before, State& state, double length) override;

  [[nodiscard]] bool isUnderWay(State& state, double direction) const;
  void startAfresh(State& state, double direction);
  void takeOwnStep(System& system, State& state, const Crossing& crossing);
  void moveTo(State& state, double offset) const;

  std::vector<double> trial_;  // laid out as the memory is
  double pieceOffset_ = 0;     // where in its own step the last piece began
};

}  // namespace orbitlab
