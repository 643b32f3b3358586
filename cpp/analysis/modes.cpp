#include "analysis/modes.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/eigenvalues.hpp"

namespace orbitlab::analysis {
namespace {

// Differences leave an error of about 1e-9 in the matrix. A double root at 0 then moves by its root.
constexpr double kNoise = 1e-6;
constexpr double kNearZero = 1e-3;
constexpr std::size_t kMostCoupledNumbers = 48;

class Lineariser {
 public:
  Lineariser(System& system, const State& state) : like_(system.traits()) {
    rows_ = like_.velocities > 0 ? like_.velocities : state.position.size();
    positions_ = like_.velocities > 0 ? like_.positions : rows_;
    matrix_.resize(rows_ * width());
    for (std::size_t j = 0; j < (like_.velocityDependent ? width() : positions_); ++j) {
      differentiate(system, state, j);
    }
  }

  Modes modes() {
    if (!splitByStiffness()) splitByEigenvalues();
    return std::move(modes_);
  }

 private:
  [[nodiscard]] std::size_t width() const { return positions_ + rows_; }

  void differentiate(System& system, const State& state, std::size_t column) {
    Vectors position = state.position;
    Vectors velocity = state.velocity;
    Vectors& moved = column < positions_ ? position : velocity;
    const std::size_t at = column < positions_ ? column : column - positions_;
    double extent = 0;
    for (std::size_t i = 0; i < moved.size(); ++i) extent = std::max(extent, std::abs(moved[i]));
    const double centre = like_.linear ? 0 : moved[at];
    const double nudge = like_.linear ? 1 : 1e-6 * (std::abs(centre) + (extent > 0 ? 0.1 * extent : 1));
    std::array<Vectors, 2> pulls{Vectors(state.count()), Vectors(state.count())};
    for (const int side : {0, 1}) {
      moved[at] = centre + (side == 0 ? -nudge : nudge);
      system.accelerate(state.bodies, position, velocity, state.time, pulls[side]);
    }
    for (std::size_t i = 0; i < rows_; ++i) {
      matrix_[i * width() + column] = (pulls[1][i] - pulls[0][i]) / (2 * nudge);
    }
  }

  [[nodiscard]] Traits traitsWith(std::size_t positions, std::size_t velocities) const {
    return {.velocityDependent = like_.velocityDependent || positions < velocities,
            .velocities = velocities,
            .positions = positions};
  }

  // x'' = −k x − c x'
  void addOscillator(double k, double c) {
    modes_.parts.emplace_back(traitsWith(1, 1), std::vector{-k, -c});
    const double excess = c * c / 4 - k;
    modes_.omega = std::max(modes_.omega, excess > 0 ? c / 2 + std::sqrt(excess) : std::sqrt(k));
  }

  // With a = A x + B v: α and β such that B = α + β A, if there are any.
  [[nodiscard]] std::optional<std::pair<double, double>> proportions() const {
    const auto a = [&](std::size_t i) { return matrix_[i / rows_ * width() + i % rows_]; };
    const auto b = [&](std::size_t i) { return matrix_[i / rows_ * width() + i % rows_ + rows_]; };
    const auto one = [&](std::size_t i) { return i / rows_ == i % rows_ ? 1 : 0; };
    const std::size_t size = rows_ * rows_;
    double meanA = 0, meanB = 0, product = 0, square = 0, whole = 0;
    for (std::size_t i = 0; i < size; i += rows_ + 1) {
      meanA += a(i) / static_cast<double>(rows_);
      meanB += b(i) / static_cast<double>(rows_);
    }
    for (std::size_t i = 0; i < size; ++i) {
      product += (a(i) - meanA * one(i)) * b(i);
      square += (a(i) - meanA * one(i)) * (a(i) - meanA * one(i));
      whole = std::max(whole, std::abs(b(i)));
    }
    const double beta = square > kNoise * kNoise * meanA * meanA ? product / square : 0;
    const double alpha = meanB - beta * meanA;
    for (std::size_t i = 0; i < size; ++i) {
      if (std::abs(b(i) - alpha * one(i) - beta * a(i)) > kNoise * whole) return {};
    }
    return std::pair{alpha, beta};
  }

  // Where damping follows stiffness, each eigenvector of the stiffness is an oscillator by itself.
  bool splitByStiffness() {
    const auto shares = positions_ == rows_ ? proportions() : std::nullopt;
    if (!shares) return false;
    std::vector<double> stiffness(rows_ * rows_);
    for (std::size_t i = 0; i < stiffness.size(); ++i) {
      stiffness[i] = matrix_[i / rows_ * width() + i % rows_];
    }
    const std::vector<Complex> values = eigenvalues(stiffness, rows_);
    double noise = 0;
    for (const Complex value : values) noise = std::max(noise, kNoise * modulus(value));
    const auto isReal = [&](Complex value) { return std::abs(value.imaginary) <= noise; };
    if (!std::ranges::all_of(values, isReal)) return false;
    for (const Complex value : values) {
      const double k = std::abs(value.real) <= noise ? 0 : -value.real;
      const double c = shares->second * k - shares->first;
      const bool isDamped = c > kNoise * std::sqrt(noise / kNoise);
      if ((k > 0 && (c >= 0 || -c < kNoise * std::sqrt(k))) || (k == 0 && isDamped)) {
        addOscillator(k, std::max(0.0, c));
      } else if (k < 0 && isDamped) {
        addDecay(-c / 2 - std::sqrt(c * c / 4 - k));
      }
    }
    return true;
  }

  void addDecay(double rate) {
    modes_.parts.emplace_back(traitsWith(0, 1), std::vector{rate});
    modes_.omega = std::max(modes_.omega, -rate);
  }

  void splitByEigenvalues() {
    std::vector<double> whole(positions_ * width());
    for (std::size_t i = 0; i < positions_; ++i) whole[i * width() + positions_ + i] = 1;
    whole.insert(whole.end(), matrix_.begin(), matrix_.end());
    const std::vector<Complex> values = eigenvalues(whole, width());
    double fastest = 0;
    for (const Complex value : values) fastest = std::max(fastest, modulus(value));
    bool allDecay = true;
    for (const Complex value : values) {
      const double size = modulus(value);
      if (!(size > kNearZero * fastest && value.real <= kNoise * fastest)) {
        allDecay = false;
      } else if (std::abs(value.imaginary) <= kNoise * fastest) {
        addDecay(value.real);
      } else if (value.imaginary > 0) {
        addOscillator(size * size, value.real > -kNoise * fastest ? 0 : -2 * value.real);
      }
    }
    // A method that moves positions and velocities in turn feels how the modes are coupled.
    if (allDecay && positions_ > 0 && width() <= kMostCoupledNumbers) {
      modes_.parts = {LinearSystem(traitsWith(positions_, rows_), matrix_)};
    }
  }

  Traits like_;
  std::size_t rows_ = 0;
  std::size_t positions_ = 0;
  std::vector<double> matrix_;
  Modes modes_;
};

}  // namespace

std::size_t numbersIn(const Traits& traits, const State& state) {
  return traits.velocities > 0 ? traits.positions + traits.velocities : 6 * state.count();
}

void LinearSystem::accelerate(const Bodies& /*bodies*/, const Vectors& position,
                              const Vectors& velocity, double /*time*/, Vectors& out) {
  const double* entry = matrix_.data();
  for (std::size_t i = 0; i < traits_.velocities; ++i) {
    out[i] = 0;
    for (std::size_t j = 0; j < traits_.positions; ++j) out[i] += *entry++ * position[j];
    for (std::size_t j = 0; j < traits_.velocities; ++j) out[i] += *entry++ * velocity[j];
  }
}

Modes modesOf(System& system, const State& state) { return Lineariser(system, state).modes(); }

}  // namespace orbitlab::analysis
