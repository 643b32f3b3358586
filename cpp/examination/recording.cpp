#include "examination/recording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace orbitlab::examination {
namespace {

constexpr int kLastDecade = 307;

// Exact up to 10²², and within a few units in the last place beyond.
constexpr auto kPowers = [] {
  std::array<double, kLastDecade + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) {
    powers[i] = i <= 22 ? 10 * powers[i - 1] : 1e22 * powers[i - 22];
  }
  return powers;
}();

}  // namespace

double powerOfTen(int exponent) {
  const double power = kPowers[std::min(std::abs(exponent), kLastDecade)];
  return exponent < 0 ? 1 / power : power;
}

int decadeOf(double value) {
  if (value == 0) return -kLastDecade;
  const auto below = static_cast<int>(std::floor(std::ilogb(value) * 0.3010299956639812));
  return std::abs(value) >= powerOfTen(below + 1) ? below + 1 : below;
}

double Rounding::at(double size) const {
  return 0.5 * factor * powerOfTen(std::max(decadeOf(size / factor) + 1 - digits, -decimals));
}

double plainest(double value, double error) {
  if (std::abs(value) <= error) return 0;
  for (int place = decadeOf(value); place > decadeOf(value) - 15; --place) {
    const double unit = powerOfTen(std::abs(place));
    const double rounded =
        place < 0 ? std::round(value * unit) / unit : std::round(value / unit) * unit;
    if (std::abs(rounded - value) <= error) return rounded;
  }
  return value;
}

}  // namespace orbitlab::examination
