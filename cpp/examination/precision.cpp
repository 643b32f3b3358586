#include "examination/precision.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace orbitlab::examination {
namespace {

constexpr double kLeastChance = 1e-12;
// In the sum of squares. Rounding has a variance of 1/3, so the odds are e^15 to 1.
constexpr double kDecisiveGain = 10;

// Half a unit of the last digit that is not 0. A shortest print has no more digits than it needs.
double ownRounding(double value) {
  for (int place = decadeOf(value) - 5; place > decadeOf(value) - 14; --place) {
    const double units = value / powerOfTen(place);
    if (std::abs(units - std::round(units)) <= 1e-15 * std::abs(units))
      return 0.5 * powerOfTen(place);
  }
  return 1e-13 * std::abs(value);
}

bool holdsSingles(const Table& table, bool ofVelocity) {
  double chance = 1;
  for (const Table::Printed& track : table.tracks) {
    // The first row may have been printed before it was stored.
    for (std::size_t row = 1; track.isVelocity == ofVelocity && row < table.head(); ++row) {
      const double value = track.values[row] / track.rounding.factor;
      if (std::abs(value) > 3e38) return false;
      if (std::abs(value) < 1e-37 || track.values[row] == track.values[row - 1]) continue;
      const auto single = static_cast<float>(value);
      const double rounding = ownRounding(value);
      if (std::abs(value - single) > rounding * (1 + 1e-6)) return false;
      // A simple fraction, such as 3/8, is exact in either precision.
      if (std::bit_cast<std::uint32_t>(single) % 8 == 0) continue;
      chance *= std::min(1.0, 2 * rounding / std::ldexp(1.0, std::ilogb(value) - 23));
    }
  }
  return chance < kLeastChance;
}

}  // namespace

bool holdsSingles(const Table& table) {
  return holdsSingles(table, false) || holdsSingles(table, true);
}

bool roundsAsSingle(const Table& table, const Finding& finding, double doubt, double& work) {
  Exam exam = finding.exam;
  exam.grain = kDoubleGrain;
  for (const Shortening shortening : {Shortening::EachStep, Shortening::EachUpdate}) {
    Suspect suspect = finding.suspect;
    Fitting fitting(table, suspect, exam, work, finding.fit.start);
    const double usual = fitting.solve().cost;
    for (int round = 0; round < 3; ++round) {
      const Fit fit = fitting.solveIn(shortening);
      if (fit.passes && fit.cost < usual - doubt * kDecisiveGain) return true;
      if (fit.cost > usual) break;
    }
  }
  return false;
}

}  // namespace orbitlab::examination
