#include <algorithm>
#include <array>

#include "methods/families.hpp"
#include "methods/moves.hpp"

namespace orbitlab {
namespace {

constexpr auto kStep = [](auto& move, double dt) {
  const std::span<const double> fractions = move.coefficients();
  const bool velocityDependent = move.velocityDependent();
  move.drift(fractions[0] * dt);
  for (std::size_t i = 1; i < fractions.size(); i += 2) {
    move.evaluate();
    // Such a force changes during the kick. Its value halfway keeps at least second order.
    if (velocityDependent) move.evaluateAhead(fractions[i] * dt / 2);
    move.kick(fractions[i] * dt);
    move.drift(fractions[i + 1] * dt);
  }
};

// A kick of c Δt by the force halfway errs by (c Δt)³. Those errors cancel where the cubes do, and
// the next, in (c Δt)⁴, never can.
int orderWithVelocity(std::span<const double> fractions) {
  double cubes = 0;
  for (std::size_t i = 1; i < fractions.size(); i += 2) {
    cubes += fractions[i] * fractions[i] * fractions[i];
  }
  return std::abs(cubes) < 1e-12 ? 3 : 2;
}

// The table for a symmetric run of leapfrog steps, given the lengths of those before the middle
// one. The middle one makes the sum 1, and neighbouring half drifts are joined.
template <std::size_t Count>
constexpr auto leapfrogs(const std::array<double, Count>& outer) {
  double middle = 1;
  for (const double weight : outer) middle -= 2 * weight;
  std::array<double, 4 * Count + 3> fractions{};
  for (std::size_t i = 0; i <= 2 * Count; ++i) {
    const double weight = i == Count ? middle : outer[i < Count ? i : 2 * Count - i];
    fractions[2 * i] += weight / 2;
    fractions[2 * i + 1] = weight;
    fractions[2 * i + 2] = weight / 2;
  }
  return fractions;
}

// Omelyan, Mryglod & Folk (2002).
constexpr double kXi = 0.1786178958448091;
constexpr double kLambda = -0.2123418310626054;
constexpr double kChi = -0.06626458266981849;
constexpr std::array kPefrlTable{kXi,  0.5 - kLambda, kChi, kLambda, 1 - 2 * (kChi + kXi), kLambda,
                                 kChi, 0.5 - kLambda, kXi};

// Yoshida (1990): his solution A of order 6 and D of order 8, to the 20 digits that the Principia
// project solved them to.
constexpr auto kYoshida4Table = leapfrogs(std::array{1.3512071919596576340});
constexpr auto kYoshida6Table =
    leapfrogs(std::array{0.78451361047755726382, 0.23557321335935813369, -1.17767998417887100695});
constexpr auto kYoshida8Table =
    leapfrogs(std::array{0.914844246229642658287, 0.253693336566286009974, -1.44485223686030647660,
                         -0.158240635368502468458, 1.93813913762291232471, -1.96061023297558163691,
                         0.102799849392219431139});

}  // namespace

Method composition(std::string_view id, std::string_view name, int order,
                   std::span<const double> fractions) {
  return withStep<kStep>({.id = std::string(id),
                          .name = std::string(name),
                          .order = order,
                          .symplectic = true,
                          .symmetric = true,
                          .purpose = Purpose::LongRuns,
                          .orderWithVelocity = std::min(order, orderWithVelocity(fractions)),
                          .coefficients = {fractions.begin(), fractions.end()}});
}

Method pefrl() { return composition("pefrl", "PEFRL", 4, kPefrlTable); }
Method yoshida4() { return composition("yoshida4", "Yoshida 4", 4, kYoshida4Table); }
Method yoshida6() { return composition("yoshida6", "Yoshida 6", 6, kYoshida6Table); }
Method yoshida8() { return composition("yoshida8", "Yoshida 8", 8, kYoshida8Table); }

}  // namespace orbitlab
