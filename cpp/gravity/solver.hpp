#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/vectors.hpp"

namespace orbitlab {

// Newton's law with Plummer softening: the potential of a mass m is -G m / sqrt(r² + ε²).
struct GravityLaw {
  double G = 1;
  double softening = 0;  // ε, a length
};

enum class SolverKind { Direct, BarnesHut, Fmm, Auto };
enum class Precision { Double, Single };

inline constexpr std::array<std::string_view, 4> kSolverNames{"direct", "barnes-hut", "fmm",
                                                              "auto"};
inline constexpr std::array<std::string_view, 2> kPrecisionNames{"double", "single"};
constexpr auto namesOf(Precision) { return kPrecisionNames; }

struct SolverSettings {
  SolverKind kind = SolverKind::Direct;
  Precision precision = Precision::Double;  // of the direct pair kernel
  double openingAngle = 0.5;                // Barnes–Hut's θ, from 0.1 to 1.2
  double accuracy = 0.01;  // the fmm's aim for 99th-percentile relative force error, 1e-4 to 0.1
};

struct Cell {
  Vec3 low;
  Vec3 high;
};

// A solver's answer depends only on its arguments, never on an earlier call.
class Solver {
 public:
  virtual ~Solver() = default;

  virtual void accelerate(std::span<const double> mass, const Vectors& position, Vectors& out) = 0;
  virtual double potentialEnergy(std::span<const double> mass, const Vectors& position) = 0;

  // At most `limit` of a tree's cells, largest first.
  virtual std::vector<Cell> cells(std::span<const double> /*mass*/, const Vectors& /*position*/,
                                  std::size_t /*limit*/) {
    return {};
  }
};

// Auto stays exact up to as many interacting pairs as this many bodies have,
inline constexpr std::size_t kAutoExactBodies = 2048;
// and for any number of tracers round this few massive bodies, where a tree would be slower.
inline constexpr std::size_t kAutoExactSources = 256;

// Turns Auto into a solver by the number of interacting pairs. Throws if the masses rule out the
// solver that was asked for.
SolverKind chooseSolver(SolverKind asked, std::span<const double> mass);

// settings.kind must not be Auto.
std::unique_ptr<Solver> makeSolver(const GravityLaw& law, const SolverSettings& settings);

}  // namespace orbitlab
