// Loops as people write them, right and wrong, for a planet and its moon in SI units. They share
// nothing with the engine. `loops DIGITS` prints a table for each, after a line "== NAME". Each row
// is printed after its step.

#include <array>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>

namespace {

template <class Real>
struct World {
  using Vector = std::complex<Real>;
  using Pair = std::array<Vector, 2>;

  std::array<Real, 2> mass{Real(5.972e24), Real(9.1e23)};
  Pair x{Vector(-5.1e7, 2e6), Vector(3.3e8, -1e7)};
  Pair v{Vector(4, -131), Vector(-20, 870)};
  Pair force{};
  Real dt = 10800;

  [[nodiscard]] Vector pull(int i, const Pair& at, int power = 2) const {
    const Vector apart = at[1 - i] - at[i];
    Vector result = Real(6.674e-11) * mass[1 - i] * (apart / std::abs(apart));
    for (int times = 0; times < power; ++times) result /= std::abs(apart);
    return result;
  }

  void kick(Real time, int power = 2) {
    for (const int i : {0, 1}) v[i] += pull(i, x, power) * time;
  }

  void drift(Real time) {
    for (const int i : {0, 1}) x[i] += v[i] * time;
  }

  void euler() {
    const Pair a{pull(0, x), pull(1, x)};
    drift(dt);
    for (const int i : {0, 1}) v[i] += a[i] * dt;
  }

  void semiImplicitEuler() {
    kick(dt);
    drift(dt);
  }

  void verlet() {
    kick(dt / 2);
    drift(dt);
    kick(dt / 2);
  }

  void rungeKutta(bool freezesOthers) {
    const World start = *this;
    World stage = start;
    for (const auto& [weight, ahead] : {std::array<Real, 2>{1, 0.5}, {2, 0.5}, {2, 1}, {1, 0}}) {
      const World now = stage;
      for (const int i : {0, 1}) {
        Pair at = freezesOthers ? start.x : now.x;
        at[i] = now.x[i];
        x[i] += now.v[i] * (weight * dt / 6);
        v[i] += pull(i, at) * (weight * dt / 6);
        stage.x[i] = start.x[i] + now.v[i] * (ahead * dt);
        stage.v[i] = start.v[i] + pull(i, at) * (ahead * dt);
      }
    }
  }
};

using Double = World<double>;

template <class Real>
void print(const char* name, int digits, void (*step)(World<Real>&)) {
  World<Real> world;
  std::printf("== %s\nt\tid\tmass\tx\ty\tvx\tvy\n", name);
  Real time = 0;
  for (int row = 0; row <= 150; ++row) {
    step(world);
    time += world.dt;
    for (const int i : {0, 1}) {
      std::printf("%.*e\t%d", digits - 1, time, i);
      for (const Real value : {world.mass[i], world.x[i].real(), world.x[i].imag(),
                               world.v[i].real(), world.v[i].imag()}) {
        std::printf("\t%.*e", digits - 1, value);
      }
      std::puts("");
    }
  }
}

}  // namespace

int main(int count, char** arguments) {
  const int digits = count > 1 ? static_cast<int>(std::strtol(arguments[1], nullptr, 10)) : 17;
  print<double>("euler", digits, [](Double& w) { w.euler(); });
  print<double>("semi-implicit-euler", digits, [](Double& w) { w.semiImplicitEuler(); });
  print<double>("verlet", digits, [](Double& w) { w.verlet(); });
  print<double>("rk4", digits, [](Double& w) { w.rungeKutta(false); });
  print<double>("moved-in-force-loop", digits, [](Double& w) {
    for (const int i : {0, 1}) {
      w.x[i] += w.v[i] * w.dt + w.force[i] * (w.dt * w.dt / 2);
      const Double::Vector next = w.pull(i, w.x);
      w.v[i] += (w.force[i] + next) * (w.dt / 2);
      w.force[i] = next;
    }
  });
  print<double>("others-frozen", digits, [](Double& w) { w.rungeKutta(true); });
  print<double>("stale-force", digits, [](Double& w) {
    w.force = {w.pull(0, w.x), w.pull(1, w.x)};
    w.kick(w.dt / 2);
    w.drift(w.dt);
    for (const int i : {0, 1}) w.v[i] += w.force[i] * (w.dt / 2);
  });
  print<double>("force-not-cleared", digits, [](Double& w) {
    for (const int i : {0, 1}) w.v[i] += w.force[i] * (w.dt / 2);
    w.drift(w.dt);
    for (const int i : {0, 1}) w.force[i] += w.pull(i, w.x);
    for (const int i : {0, 1}) w.v[i] += w.force[i] * (w.dt / 2);
  });
  print<double>("own-mass", digits, [](Double& w) {
    for (const int i : {0, 1}) w.v[i] += w.pull(i, w.x) * (w.mass[i] / w.mass[1 - i]) * w.dt;
    w.drift(w.dt);
  });
  print<double>("wrong-power", digits, [](Double& w) {
    w.kick(w.dt * 3.8e8, 3);
    w.drift(w.dt);
  });
  print<double>("missing-dt", digits, [](Double& w) {
    w.kick(w.dt);
    w.drift(1);
  });
  print<double>("damping-per-step", digits, [](Double& w) {
    w.rungeKutta(false);
    for (const int i : {0, 1}) w.v[i] *= 0.9995;
  });
  print<float>("single-precision", digits, [](World<float>& w) { w.verlet(); });
  print<double>("varying-dt", digits, [](Double& w) {
    w.dt = 7000 + std::fmod(w.dt * 7.31, 6000);
    w.euler();
  });
}
