// Saved scenes depend on the bits that these functions give: never change their arithmetic.
// Each reduces its argument and sums a Taylor series. The library calls that remain (floor, fmod,
// frexp, ldexp) have exact results.
#include "core/portable_math.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/series.hpp"

namespace orbitlab::portable {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// A number held as an unevaluated sum, for about twice the digits (Dekker 1971).
struct Wide {
  double high = 0;
  double low = 0;
};

Wide exactSum(double a, double b) {
  const double sum = a + b;
  const double fromB = sum - a;
  return {sum, (a - (sum - fromB)) + (b - fromB)};
}

Wide halves(double x) {
  const double scaled = (0x1p27 + 1) * x;
  const double high = scaled - (scaled - x);
  return {high, x - high};
}

Wide exactProduct(double a, double b) {
  const double product = a * b;
  const Wide x = halves(a);
  const Wide y = halves(b);
  return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

// The high part has 32 bits, so that its product with an exponent is exact.
constexpr Wide kLn2{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};
constexpr std::array kHalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};

// 1/3, 1/5, 1/7, ...: the series of both atan and atanh.
constexpr auto kOddReciprocals = [] {
  std::array<double, 13> terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / static_cast<double>(2 * i + 3);
  return terms;
}();

// sin(x + quarterTurns × π/2)
double shiftedSine(double x, int quarterTurns) {
  if (!std::isfinite(x)) return kNaN;
  // Rounding π moves so large an angle by less than its own last digit.
  if (std::abs(x) > 0x1p45) x = std::fmod(x, 2 * kPi);
  const double turns = std::floor(x * (2 / kPi) + 0.5);
  const Wide first = exactProduct(turns, kHalfPi[0]);
  const Wide second = exactProduct(turns, kHalfPi[1]);
  const double r = (x - first.high - first.low - second.high) - (second.low + turns * kHalfPi[2]);

  static constexpr auto kSine = inverseFactorials<8>(3, 2);
  static constexpr auto kCosine = inverseFactorials<9>(2, 2);
  const long long quadrant = static_cast<long long>(turns) + quarterTurns;
  const double z = -r * r;
  const double value =
      (quadrant & 1) == 0 ? r + r * z * polynomial(kSine, z) : 1 + z * polynomial(kCosine, z);
  return (quadrant & 2) == 0 ? value : -value;
}

// For t from 0 to 1, by atan t = atan c + atan((t - c) / (1 + t c)) with c a multiple of 1/4.
double arcTangent(double t) {
  static constexpr std::array kAtQuarters{0.0, 0.24497866312686414, 0.4636476090008061,
                                          0.6435011087932844, kPi / 4};
  const double quarters = std::floor(4 * t);
  const double c = quarters / 4;
  const double u = (t - c) / (1 + t * c);
  const double z = -u * u;
  return kAtQuarters[static_cast<std::size_t>(quarters)] +
         (u + u * z * polynomial(kOddReciprocals, z));
}

double exponential(Wide x) {
  if (std::isnan(x.high)) return kNaN;
  if (x.high > 710) return kInfinity;
  if (x.high < -746) return 0;
  static constexpr auto kTerms = inverseFactorials<13>(2, 1);
  const double twos = std::floor(x.high * std::numbers::log2e + 0.5);
  const double r = (x.high - twos * kLn2.high) + (x.low - twos * kLn2.low);
  return std::ldexp(1 + (r + r * r * polynomial(kTerms, r)), static_cast<int>(twos));
}

// exp(x) / 2, which overflows a little later than exp(x).
double halfExponential(double x) {
  return x < 709 ? exponential({x, 0}) / 2 : exponential({x - 1, 0}) * (std::numbers::e / 2);
}

// For finite x > 0, by log m = 2 atanh((m - 1) / (m + 1)) with m between 1/√2 and √2.
Wide logarithm(double x) {
  int twos = 0;
  double m = std::frexp(x, &twos);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --twos;
  }
  const Wide divisor = exactSum(m, 1);
  const double s = (m - 1) / divisor.high;
  const Wide product = exactProduct(s, divisor.high);
  const double sLow = (m - 1 - product.high - product.low - s * divisor.low) / divisor.high;
  const double z = s * s;
  const double tail = 2 * (sLow * (1 + z) + s * z * polynomial(kOddReciprocals, z));
  const Wide head = exactSum(twos * kLn2.high, 2 * s);
  return exactSum(head.high, head.low + (tail + twos * kLn2.low));
}

}  // namespace

double sin(double x) { return x == 0 ? x : shiftedSine(x, 0); }

double cos(double x) { return shiftedSine(x, 1); }

double tan(double x) { return sin(x) / cos(x); }

double asin(double x) { return atan2(x, std::sqrt((1 - x) * (1 + x))); }

double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNaN;
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = 0;
  if (up == across) {
    angle = up == 0 ? 0 : kPi / 4;
  } else if (up < across) {
    angle = arcTangent(up / across);
  } else {
    angle = kHalfPi[0] - (arcTangent(across / up) - kHalfPi[1]);
  }
  if (std::signbit(x)) angle = kPi - (angle - 2 * kHalfPi[1]);
  return std::copysign(angle, y);
}

double exp(double x) { return exponential({x, 0}); }

double sinh(double x) {
  static constexpr auto kTerms = inverseFactorials<9>(3, 2);
  if (std::abs(x) < 1) return x + x * (x * x) * polynomial(kTerms, x * x);
  const double half = halfExponential(std::abs(x));
  return std::copysign(half - 0.25 / half, x);
}

double cosh(double x) {
  const double half = halfExponential(std::abs(x));
  return std::abs(x) < 0x1p-27 ? 1 : half + 0.25 / half;
}

double tanh(double x) { return std::abs(x) > 20 ? std::copysign(1.0, x) : sinh(x) / cosh(x); }

double log(double x) {
  if (!(x >= 0)) return kNaN;
  if (x == 0) return -kInfinity;
  return x == kInfinity ? x : logarithm(x).high;
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (!(base >= 0) || std::isnan(exponent)) return kNaN;
  if (base == 0 || base == kInfinity) return (base == 0) == (exponent > 0) ? 0 : kInfinity;
  const Wide logBase = logarithm(base);
  const Wide product = exactProduct(exponent, logBase.high);
  return exponential({product.high, product.low + exponent * logBase.low});
}

double cbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  int twos = 0;
  const double fraction = std::frexp(x, &twos);
  const double m = std::ldexp(std::abs(fraction), twos % 3);  // from 1/8 to 4
  double root = 1;
  for (int i = 0; i < 7; ++i) root -= (root - m / (root * root)) / 3;  // Newton's method
  return std::copysign(std::ldexp(root, twos / 3), x);
}

}  // namespace orbitlab::portable
