#include "methods/radau_step.hpp"

#include <algorithm>
#include <cmath>

#include "methods/stepping.hpp"

namespace orbitlab::radau {
namespace {

using simd::Double2;

// Leaves out the constant term, and adds the smallest first.
Double2 weigh(const Row& weights, const std::array<Double2, kTerms>& terms) {
  const auto two = [&](std::size_t k) {
    return weights[k] * terms[k] + weights[k + 1] * terms[k + 1];
  };
  return (two(6) + two(4)) + (two(2) + weights[1] * terms[1]);
}

Double2 larger(Double2 a, Double2 b) { return a < b ? b : a; }

}  // namespace

Double2 Step::Pair::positionGain(const Weights& weights, double h) const {
  const Double2 bend = weigh(weights.position, g) + weights.position[0] * g[0];
  return positionRest + h * (weights.s * velocity + (h * bend + weights.s * velocityRest));
}

Double2 Step::Pair::velocityGain(const Weights& weights, double h) const {
  return velocityRest + h * (weigh(weights.velocity, g) + weights.s * g[0]);
}

void Step::begin(System& system, State& state) {
  traits_ = system.traits();
  evaluate(system, state);
  for (Vectors* scratch : {&position_, &velocity_, &end_.velocity}) scratch->fit(state.count());
  for (Vectors& derivative : end_.acceleration) derivative.fit(state.count());

  const std::size_t size = state.position.size();
  pairs_.resize((size + 1) / 2);
  std::vector<double>& memory = state.methodMemory;
  const std::size_t kept = kHeader + kPerPair * pairs_.size();
  if (memory.size() != kept || !(memory[kNext] > 0)) memory.assign(kept, 0);

  Lanes largest{};
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    Pair& pair = pairs_[i];
    pair.at = std::min(2 * i, size - 2);
    pair.position = simd::load(state.position.data() + pair.at);
    pair.velocity = simd::load(state.velocity.data() + pair.at);
    pair.g[0] = simd::load(state.acceleration.data() + pair.at);
    pair.positionRest = simd::load(&memory[kHeader + kPerPair * i]);
    pair.velocityRest = simd::load(&memory[kHeader + kPerPair * i + 2]);
    largest = larger(largest, larger(pair.g[0], -pair.g[0]));
  }
  largestAcceleration_ = std::max(largest[0], largest[1]);
}

// Continues the last step's polynomial into this one, unless that would mostly magnify its noise.
void Step::predict(const State& state, double h) {
  const double ratio = h / state.methodMemory[kLast];
  if (!(std::abs(ratio) < 5) || traits_.forceError > 0) {
    for (Pair& pair : pairs_) std::fill(pair.g.begin() + 1, pair.g.end(), Lanes{});
    return;
  }
  const double* kept = state.methodMemory.data() + kHeader;
  for (Pair& pair : pairs_) {
    Terms last{};
    for (std::size_t k = 1; k < kTerms; ++k) last[k] = simd::load(kept + 2 + 2 * k);
    kept += kPerPair;
    Terms powers{};
    double scale = 1;
    for (std::size_t m = 1; m < kTerms; ++m)
      powers[m] = (scale *= ratio) * weigh(kPowersAtEnd[m], last);
    for (std::size_t k = 1; k < kTerms; ++k) pair.g[k] = weigh(kBasisFromPowers[k], powers);
  }
}

// Makes the polynomial agree with the force at each node in turn. Returns the largest mismatch.
double Step::sweep(System& system, State& state, double h) {
  Lanes worst{};
  for (std::size_t node = 1; node < kTerms; ++node) {
    const Weights weights = kAtNode[node];
    double* position = position_.data();
    for (const Pair& pair : pairs_) {
      simd::store(position + pair.at, pair.position + pair.positionGain(weights, h));
    }
    if (traits_.velocityDependent) {
      for (const Pair& pair : pairs_) {
        simd::store(velocity_.data() + pair.at, pair.velocity + pair.velocityGain(weights, h));
      }
    }
    evaluate(system, state, position_, velocity_, state.time + weights.s * h, acceleration_);
    const double* acceleration = acceleration_.data();
    const double inverse = 1 / weights.acceleration[node];
    for (Pair& pair : pairs_) {
      const Lanes mismatch =
          (simd::load(acceleration + pair.at) - pair.g[0]) - weigh(weights.acceleration, pair.g);
      pair.g[node] += inverse * mismatch;
      worst = larger(worst, larger(mismatch, -mismatch));
    }
  }
  return std::max(worst[0], worst[1]);
}

bool Step::attempt(System& system, State& state, double h) {
  constexpr int kMaxSweeps = 12;
  predict(state, h);
  const double negligible = std::max(1e-16, traits_.forceError) * largestAcceleration_;
  double mismatch = sweep(system, state, h);
  for (int done = 1; done < kMaxSweeps && mismatch > negligible; ++done) {
    const double before = mismatch;
    mismatch = sweep(system, state, h);
    // Each sweep gains about the same factor, until noise stops it.
    const double gain = mismatch / before;
    if (!(gain < 1) || gain * mismatch < negligible) break;
  }

  Lanes fastest{};
  for (const Pair& pair : pairs_) {
    const Lanes velocity = pair.velocity + pair.velocityGain(kAtEnd, h);
    fastest = larger(fastest, larger(velocity, -velocity));
    simd::store(end_.velocity.data() + pair.at, velocity);
    for (std::size_t m = 0; m < end_.acceleration.size(); ++m) {
      simd::store(end_.acceleration[m].data() + pair.at,
                  weigh(kPowersAtEnd[m], pair.g) + kPowersAtEnd[m][0] * pair.g[0]);
    }
  }
  // Where forces cancel, a mismatch can be large beside them and still too small to matter.
  const double speedRoundOff = 1e-15 * std::max(fastest[0], fastest[1]);
  return mismatch <= (1e-5 + 100 * traits_.forceError) * largestAcceleration_ ||
         mismatch * std::abs(h) <= speedRoundOff;
}

void Step::writePath(double h, PolynomialPath& path) const {
  static constexpr Matrix kPowers = powersAbout(0);
  path.fit(kTerms + 2, position_.count());
  for (const Pair& pair : pairs_) {
    simd::store(path.terms[0].data() + pair.at, pair.position);
    simd::store(path.terms[1].data() + pair.at, h * pair.velocity);
    for (std::size_t m = 0; m < kTerms; ++m) {
      const Lanes acceleration = m == 0 ? pair.g[0] : weigh(kPowers[m], pair.g);
      simd::store(path.terms[m + 2].data() + pair.at,
                  h * (h / static_cast<double>((m + 1) * (m + 2)) * acceleration));
    }
  }
}

void Step::accept(State& state, double h, double next) {
  state.methodMemory[kNext] = next;
  state.methodMemory[kLast] = h;
  double* kept = state.methodMemory.data() + kHeader;
  const auto add = [](Lanes start, Lanes gain, double* sum, double* rest) {
    const Lanes total = start + gain;
    simd::store(sum, total);
    simd::store(rest, gain - (total - start));
  };
  for (const Pair& pair : pairs_) {
    add(pair.position, pair.positionGain(kAtEnd, h), state.position.data() + pair.at, kept);
    add(pair.velocity, pair.velocityGain(kAtEnd, h), state.velocity.data() + pair.at, kept + 2);
    for (std::size_t k = 1; k < kTerms; ++k) simd::store(kept + 2 + 2 * k, pair.g[k]);
    kept += kPerPair;
  }
  state.time += h;
  state.accelerationKnown = false;
}

}  // namespace orbitlab::radau
