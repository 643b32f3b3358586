#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "clouds.hpp"

using namespace orbitlab;
using namespace orbitlab::testing;

namespace {

constexpr SolverSettings kBarnesHut{.kind = SolverKind::BarnesHut};
constexpr SolverSettings kFmm{.kind = SolverKind::Fmm};

double energyError(const Cloud& cloud, const GravityLaw& law, const SolverSettings& settings) {
  const double found = makeSolver(law, settings)->potentialEnergy(cloud.mass, cloud.position());
  return std::abs(found / plainEnergy(cloud, law) - 1);
}

}  // namespace

TEST_CASE("the trees are within 1 % for any count, with and without softening") {
  const SolverSettings settings = GENERATE(kBarnesHut, kFmm);
  const std::size_t count = GENERATE(2, 3, 12, 13, 33, 129, 1000, 5001);
  const GravityLaw law{.G = 2.5, .softening = GENERATE(0.0, 0.05, 5.0)};
  CAPTURE(settings.kind, count, law.softening);
  const Cloud cloud = plummer(count);
  CHECK(forceError(cloud, law, settings).percentile99 < 0.01);
  CHECK(energyError(cloud, law, settings) < 5e-4);
}

TEST_CASE("the trees are within 1 % on awkward shapes") {
  const SolverSettings settings = GENERATE(kBarnesHut, kFmm);
  CAPTURE(settings.kind);
  Cloud cloud;
  GravityLaw law;
  SECTION("a disc with no thickness") {
    cloud = disc(6000);
    law.softening = GENERATE(0.0, 0.001, 0.02);
  }
  SECTION("a line") { cloud = line(6000, 1); }
  SECTION("a uniform cube") { cloud = box(6000); }
  SECTION("two distant clumps") { cloud = plummer(3000).add(plummer(3000, 2), {1e6, 3e5, 0}); }
  SECTION("one body 1e9 times heavier than the rest") {
    cloud = disc(6000);
    cloud.add(1e9 * cloud.mass[0], {0.01, 0.02, 0});
  }
  SECTION("many bodies 1e9 times heavier than the rest") {
    cloud = plummer(6000);
    for (std::size_t i = 0; i < cloud.mass.size(); i += 100) cloud.mass[i] *= 1e9;
  }
  SECTION("mostly tracers, some of them at one point") {
    cloud = plummer(6000);
    for (std::size_t i = 0; i < cloud.mass.size(); ++i) {
      if (i % 20 != 0) cloud.mass[i] = 0;
      if (i % 20 == 2) cloud.points[i] = {0.1, 0.2, 0.3};
    }
  }
  CHECK(forceError(cloud, law, settings).percentile99 < 0.01);
  CHECK(energyError(cloud, law, settings) < 5e-4);
}

// The pulls from opposite sides are many times what is left of them.
TEST_CASE("the fmm keeps its relative error where forces cancel") {
  CHECK(forceError(line(6000, 0), {}, kFmm).percentile99 < 0.01);
  CHECK(forceError(line(6000, 1), {.softening = 0.001}, kFmm).percentile99 < 0.01);
  CHECK(forceError(lattice(200, 1), {}, kFmm).percentile99 < 0.01);
  CHECK(forceError(lattice(34, 34), {}, kFmm).percentile99 < 0.01);
  CHECK(forceError(shell(20'000), {.softening = 0.01}, kFmm).percentile99 < 0.01);
}

TEST_CASE("the fmm meets the accuracy that is asked, and does not waste time on much more") {
  const double accuracy = GENERATE(0.1, 0.03, 1e-3, 1e-4);
  const SolverSettings settings{.kind = SolverKind::Fmm, .accuracy = accuracy};
  const double error = forceError(plummer(8000), {.softening = 0.01}, settings).percentile99;
  CAPTURE(accuracy);
  CHECK(error < accuracy);
  CHECK(error > accuracy / 10);
}

// The first term left out is the octupole, of relative size θ³. Monopoles alone would give θ².
TEST_CASE("halving the opening angle divides the error of Barnes-Hut by more than 8") {
  const Cloud cloud = plummer(8000);
  const auto error = [&](double angle) {
    return forceError(cloud, {}, {.kind = SolverKind::BarnesHut, .openingAngle = angle}).median;
  };
  CHECK(error(0.8) > 8 * error(0.4));
  CHECK(error(1.2) < 0.01);
}

TEST_CASE("the trees take bodies at one point, one bit apart or ever further away") {
  const SolverSettings settings = GENERATE(kBarnesHut, kFmm);
  CAPTURE(settings.kind);
  Cloud cloud = plummer(500);
  GravityLaw law;
  SECTION("1,000 at one point") {
    for (int i = 0; i < 1000; ++i) cloud.add(0.001, {0.3, 0.1, 0.7});
    law.softening = 0.1;
  }
  SECTION("two one bit apart") {
    cloud.add(1, {1, 0, 0});
    cloud.add(1, {1.0000000000000002, 0, 0});
  }
  SECTION("two crowds one bit apart") {
    for (int i = 0; i < 200; ++i) cloud.add(0.01, {i % 2 == 0 ? 1 : 1.0000000000000002, 0, 0});
    law.softening = 1e-20;
  }
  SECTION("one far away") { cloud.add(1, {GENERATE(1e23, 1e100, 1e200), 0, 0}); }
  SECTION("a chain that would be 400 levels deep") {
    for (int i = 1; i <= 400; ++i) cloud.add(0.001, {std::ldexp(1.1, i - 200), 0, 0});
  }
  const ForceError error = forceError(cloud, law, settings);
  CHECK(error.percentile99 < 0.01);
  CHECK(error.worst < 0.05);
  CHECK(energyError(cloud, law, settings) < 5e-4);
}

TEST_CASE("fmm meets its accuracy inside a smooth shell, where the forces all but cancel") {
  const double accuracy = GENERATE(1e-2, 1e-4);
  Cloud cloud = shell(5000);
  Random random(1);
  for (int i = 0; i < 500; ++i) cloud.add(0, 0.5 * inBall(random));
  const Vectors found = accelerations(cloud, {}, {.kind = SolverKind::Fmm, .accuracy = accuracy});
  for (std::size_t i = 5000; i < cloud.mass.size(); ++i) {
    const Vec3 exact = plainAcceleration(cloud, {}, i);
    REQUIRE(length(found.get(i) - exact) < accuracy * length(exact));
  }
}

// Summed pair by pair, either of these would take minutes.
TEST_CASE("a crowd at one point costs no more than any other") {
  const SolverSettings settings = GENERATE(kBarnesHut, kFmm);
  Cloud cloud;
  for (int i = 0; i < 300'000; ++i) cloud.add(1, {1, 2, 3});
  CHECK(accelerations(cloud, {.softening = 0.1}, settings) == Vectors(cloud.mass.size()));
}

TEST_CASE("the trees keep their usual error in any units and at any place") {
  const SolverSettings settings = GENERATE(kBarnesHut, kFmm);
  const Cloud cluster = plummer(2000);
  const double usual = forceError(cluster, {}, settings).percentile99;
  for (const Cloud& cloud :
       {Cloud().add(cluster, {1e9, -1e9, 1e9}), Cloud().add(cluster, {}, 1.5e11, 2e30),
        Cloud().add(cluster, {}, 3e19, 2e41), Cloud().add(cluster, {}, 1e-15, 1e-27),
        Cloud().add(cluster, {}, 1e-60, 1e-100), Cloud().add(cluster, {}, 1e-80, 1),
        Cloud().add(cluster, {}, 1e70, 1e200)}) {
    const double error = forceError(cloud, {.G = 6.674e-11}, settings).percentile99;
    CHECK(std::abs(error / usual - 1) < 0.1);
  }
}

TEST_CASE("the trees' forces add up to nothing") {
  const Cloud cloud = box(3000);
  const Vectors found = accelerations(cloud, {}, GENERATE(kBarnesHut, kFmm));
  Vec3 net;
  double gross = 0;
  for (std::size_t i = 0; i < cloud.mass.size(); ++i) {
    net += cloud.mass[i] * found.get(i);
    gross += cloud.mass[i] * length(found.get(i));
  }
  CHECK(length(net) < 1e-14 * gross);
}

TEST_CASE("a tree gives no finite force where there is none, and then goes on as new") {
  const SolverSettings settings = GENERATE(kBarnesHut, kFmm);
  const Cloud cloud = plummer(700);
  Cloud broken = plummer(900);
  broken.points[5] = GENERATE_COPY(broken.points[6], Vec3{NAN, 0, 0}, Vec3{0, INFINITY, 0});
  const auto solver = makeSolver({}, settings);
  Vectors out;
  solver->accelerate(broken.mass, broken.position(), out);
  CHECK(!isFinite(out.get(5)));
  solver->accelerate(cloud.mass, cloud.position(), out);
  CHECK(out == accelerations(cloud, {}, settings));
}

TEST_CASE("cells come largest first and shrink to their bodies") {
  Cloud cloud = box(2000);
  cloud.add(1, {1e23, 0, 0});
  const auto cells = makeSolver({}, kFmm)->cells(cloud.mass, cloud.position(), 50);
  REQUIRE(cells.size() == 50);
  const auto side = [](const Cell& cell) {
    const Vec3 size = cell.high - cell.low;
    return std::max({size.x, size.y, size.z});
  };
  CHECK(cells[0].high.x == 1e23);
  CHECK(side(cells[1]) < 2);
  CHECK(side(cells[1]) > 1.99);
  CHECK(std::ranges::is_sorted(cells, std::greater{}, side));
}
