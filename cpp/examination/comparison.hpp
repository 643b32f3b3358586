#pragma once

#include "examination/replay.hpp"

namespace orbitlab::examination {

// Some of a table's rows, beside the true motion from the same start.
struct Comparison {
  Column time;
  std::size_t bodies = 0;
  Column printed, truth;  // x y z for each body at each time
  Column positionError;   // of the body that is furthest off
  Column energyError;     // as a share of the energy; empty if that is not known
  double energyBlur = 0;  // how much of that the rounding of the numbers could be
  bool estimatesVelocities = false;
  bool isWhole = true;  // the true motion could be followed to the last row
  ORBITLAB_RECORD(Comparison, time, bodies, printed, truth, positionError, energyError, energyBlur,
                  estimatesVelocities, isWhole)
};

class Comparer {
 public:
  // The truth has the suspect's constants and none of its mistakes. `start` is as in a Fit.
  Comparer(const Table& table, Suspect suspect, const Column& start);

  // One piece of work. True at the end.
  bool advance();
  [[nodiscard]] double progress() const {
    return static_cast<double>(result.time.size()) / static_cast<double>(samples_);
  }

  Comparison result;

 private:
  [[nodiscard]] std::size_t rowOf(std::size_t sample) const;
  [[nodiscard]] double timeOf(std::size_t row) const;
  void record(std::size_t row);
  void measureBlur(std::size_t row);
  bool finish();

  const Table& table_;
  Suspect suspect_;
  LawSystem law_;
  std::unique_ptr<Integrator> integrator_;
  std::size_t samples_;
  State truth_, printed_;
  std::optional<Crossing> crossing_;
  double energyScale_ = 0;
};

}  // namespace orbitlab::examination
