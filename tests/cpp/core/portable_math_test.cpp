#include "core/portable_math.hpp"

#include <algorithm>
#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/random.hpp"

using namespace orbitlab;

namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The largest error over random arguments, in units in the last place, against the platform's
// function in long double.
template <class Ours, class Platform>
double worstUlps(double low, double high, Ours ours, Platform platform) {
  Random random(1);
  double worst = 0;
  for (int i = 0; i < 20000; ++i) {
    const double x = random.uniform(low, high);
    const long double expected = platform(static_cast<long double>(x));
    const double size = std::abs(static_cast<double>(expected));
    const auto error = static_cast<double>(std::abs(ours(x) - expected));
    if (std::isnan(error)) return kInfinity;
    worst = std::max(worst, error / (std::nextafter(size, kInfinity) - size));
  }
  return worst;
}

}  // namespace

TEST_CASE("sine and cosine are within 2 ulp, for small and large angles") {
  for (const double range : {1e-5, 1.0, 7.0, 1e4, 3e13}) {
    CAPTURE(range);
    CHECK(worstUlps(-range, range, portable::sin, [](auto x) { return std::sin(x); }) < 2);
    CHECK(worstUlps(-range, range, portable::cos, [](auto x) { return std::cos(x); }) < 2);
  }
  CHECK(portable::sin(std::numbers::pi) == 1.2246467991473532e-16);
  CHECK(std::abs(portable::sin(1e300)) <= 1);
}

TEST_CASE("exp, log and cbrt are within 2 ulp") {
  for (const double range : {1e-300, 1e-3, 2.0, 709.0}) {
    CAPTURE(range);
    CHECK(worstUlps(-range, range, portable::exp, [](auto x) { return std::exp(x); }) < 2);
    CHECK(worstUlps(0, range, portable::log, [](auto x) { return std::log(x); }) < 2);
    CHECK(worstUlps(-range, range, portable::cbrt, [](auto x) { return std::cbrt(x); }) < 2);
  }
  CHECK(worstUlps(0.999, 1.001, portable::log, [](auto x) { return std::log(x); }) < 2);
}

TEST_CASE("tangent, the inverse sine and cosine, and the hyperbolic functions are within 5 ulp") {
  for (const double range : {1e-9, 0.3, 1.0}) {
    CAPTURE(range);
    CHECK(worstUlps(-range, range, portable::asin, [](auto x) { return std::asin(x); }) < 5);
    CHECK(worstUlps(-range, range, portable::acos, [](auto x) { return std::acos(x); }) < 5);
  }
  for (const double range : {1e-9, 0.3, 2.0, 710.0}) {
    CAPTURE(range);
    CHECK(worstUlps(-range, range, portable::tan, [](auto x) { return std::tan(x); }) < 5);
    CHECK(worstUlps(-range, range, portable::sinh, [](auto x) { return std::sinh(x); }) < 5);
    CHECK(worstUlps(-range, range, portable::cosh, [](auto x) { return std::cosh(x); }) < 5);
    CHECK(worstUlps(-range, range, portable::tanh, [](auto x) { return std::tanh(x); }) < 5);
  }
}

TEST_CASE("pow and atan2 are within 3 ulp") {
  for (const double other : {-60.0, -2.0 / 3, 0.001, 1.5, 41.0}) {
    CAPTURE(other);
    const auto wide = static_cast<long double>(other);
    for (const double range : {2.0, 1000.0}) {
      CHECK(worstUlps(
                0.01, range, [&](double x) { return portable::pow(x, other); },
                [&](auto x) { return std::pow(x, wide); }) < 3);
      CHECK(worstUlps(
                -range, range, [&](double y) { return portable::atan2(y, other); },
                [&](auto y) { return std::atan2(y, wide); }) < 3);
    }
  }
}

TEST_CASE("elementary functions give the usual values at the edges of their domains") {
  CHECK(portable::cos(0) == 1);
  CHECK(std::isnan(portable::sin(kInfinity)));
  CHECK(portable::exp(0) == 1);
  CHECK(portable::exp(1000) == kInfinity);
  CHECK(portable::exp(-kInfinity) == 0);
  CHECK(portable::log(1) == 0);
  CHECK(portable::log(0) == -kInfinity);
  CHECK(std::isnan(portable::log(-1)));
  CHECK(portable::pow(0, 0) == 1);
  CHECK(portable::pow(0, 2) == 0);
  CHECK(portable::pow(0, -1) == kInfinity);
  CHECK(portable::pow(2, 10) == 1024);
  CHECK(portable::pow(0.5, 1e305) == 0);
  CHECK(portable::cbrt(-27) == -3);
  CHECK(portable::atan2(0, 0) == 0);
  CHECK(portable::atan2(0, -1) == std::numbers::pi);
  CHECK(portable::atan2(-1, 0) == -std::numbers::pi / 2);
}

// Not a check of accuracy: seeded scenes are rebuilt from these bits.
TEST_CASE("elementary functions keep the bits of the first release") {
  Random random(2);
  std::uint64_t hash = 0;
  for (int i = 0; i < 1000; ++i) {
    const double x = random.uniform(-20, 20);
    const double y = random.uniform(0, 5);
    for (const double value :
         {portable::sin(x), portable::cos(x), portable::atan2(x, y - 2), portable::exp(x),
          portable::log(y), portable::pow(y, x), portable::cbrt(x)}) {
      hash = std::rotl(hash, 7) * 31 + std::bit_cast<std::uint64_t>(value);
    }
  }
  CHECK(hash == 0x3fdd31420e1090afU);
}
