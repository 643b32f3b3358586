#pragma once

#include "examination/timing.hpp"

namespace orbitlab::examination {

// The round-off of a program's own arithmetic, in one operation. For double precision it is ample,
// so that the order of a sum never matters.
inline constexpr double kDoubleGrain = 5e-14;
inline constexpr double kSingleGrain = 3e-8;

// How far a printed number may be from that of a replay of the program that printed it.
class Ruler {
 public:
  Ruler(const Table& table, const Timing& timing, double grain);

  // Forgets the sizes of all earlier rows.
  void begin(std::size_t row);
  void include(std::size_t row);

  // The largest position, or velocity, among those rows.
  [[nodiscard]] double size(bool ofVelocity) const { return largest_[ofVelocity ? 1 : 0]; }
  [[nodiscard]] double noise(std::size_t track, double steps) const;
  // What the rounding of a varying time adds at this row.
  [[nodiscard]] double lateness(std::size_t track, std::size_t row) const;
  // For a replay that starts from the printed first row, before any error is magnified.
  [[nodiscard]] double fromPrinted(std::size_t track, std::size_t row, double steps,
                                   double driftTime) const;
  // For a replay that starts from the program's own state.
  [[nodiscard]] double ofPrint(std::size_t track, std::size_t row) const;

 private:
  [[nodiscard]] double rounding(std::size_t track) const;

  const Table& table_;
  bool varies_;
  double grain_;
  Column sizes_;  // by vector
  std::array<double, 2> largest_{};
};

}  // namespace orbitlab::examination
