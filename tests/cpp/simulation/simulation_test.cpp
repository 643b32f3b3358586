#include "simulation/simulation.hpp"

#include <algorithm>
#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <new>
#include <numeric>

#include "core/random.hpp"
#include "gravity/contacts.hpp"
#include "simulation/archive.hpp"

namespace {
std::atomic<std::size_t> allocations{0};
}

void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

using namespace orbitlab;

namespace {

// A star with a ring of light bodies on crossing orbits.
Scene ring(const Method& method, int count) {
  Random random(1);
  std::vector<Body> bodies{{.mass = 1, .radius = 0.1}};
  for (int i = 1; i < count; ++i) {
    const Vec3 direction = random.direction();
    bodies.push_back({1e-7, direction, cross(direction, random.direction()), 0.03});
  }
  Scene scene{.settings = {.dt = 0.01, .method = method}};
  scene.settings.parameters.set("softening", 0.01);
  scene.state.append(bodies);
  return scene;
}

std::size_t allocationsOnceWarm(Simulation& simulation) {
  // The first call makes the method's memory, and the second makes room for it in the checkpoint.
  simulation.step(1);
  simulation.step(1);
  const std::size_t before = allocations;
  simulation.step(20);
  simulation.advanceTo(simulation.time() + 0.025);
  return allocations - before;
}

// Tries every pair, at the moment of its closest approach.
std::vector<std::size_t> groupsByBruteForce(const Vectors& from, const State& state) {
  std::vector<std::size_t> group(state.count());
  std::iota(group.begin(), group.end(), 0);
  for (std::size_t i = 0; i < state.count(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3 start = from.get(j) - from.get(i);
      const Vec3 change = state.position.get(j) - state.position.get(i) - start;
      const double moment = std::clamp(-dot(start, change) / dot(change, change), 0.0, 1.0);
      if (length(start + moment * change) > state.bodies.radius[i] + state.bodies.radius[j])
        continue;
      const auto [light, heavy] = std::minmax({group[i], group[j]}, [&](auto a, auto b) {
        return state.bodies.mass[a] < state.bodies.mass[b];
      });
      std::ranges::replace(group, light, heavy);
    }
  }
  return group;
}

}  // namespace

TEST_CASE("Stepping allocates nothing") {
  for (const Method& method : methods()) {
    for (const int count : {5, method.implicit ? 20 : 120}) {
      CAPTURE(method.id, count);
      Simulation simulation(ring(method, count));
      CHECK(allocationsOnceWarm(simulation) == 0);
    }
  }
}

TEST_CASE("Stepping allocates nothing while bodies merge") {
  for (const Method& method : methods()) {
    CAPTURE(method.id);
    const int count = method.implicit ? 60 : 200;
    Scene scene = ring(method, count);
    scene.settings.parameters.set("collisions", 1);
    Simulation simulation(std::move(scene));
    simulation.step(2);
    const std::size_t countBefore = simulation.state().count();
    CHECK(allocationsOnceWarm(simulation) == 0);
    CHECK(simulation.state().count() < countBefore);
    CHECK(simulation.collisions() == static_cast<std::int64_t>(count - simulation.state().count()));
  }
}

TEST_CASE("The search for contacts finds the groups that trying every pair does") {
  Random random(2);
  Contacts contacts;
  for (const std::size_t count : {2, 8, 9, 17, 64, 65, 129, 1000}) {
    for (const double size : {0.02, 0.1, 0.5}) {
      CAPTURE(count, size);
      std::vector<Body> bodies(count);
      Vectors from(count);
      // Two streams that pass through each other.
      const Vec3 flow = count % 2 == 0 ? Vec3{} : Vec3{30, -20, 10};
      for (std::size_t i = 0; i < count; ++i) {
        const double distance = random.uniform();
        from.set(i, distance * random.direction());
        const double radius = i % 3 == 1 ? 0 : size * random.uniform();
        bodies[i] = {random.uniform(),
                     from.get(i) + (i % 2 == 0 ? 1 : 1.02) * flow + 0.1 * random.direction(),
                     {},
                     radius};
      }
      State state;
      state.append(bodies);
      contacts.find(from, state);
      std::vector<std::size_t> found(count);
      for (std::uint32_t i = 0; i < count; ++i) found[i] = contacts.leader(i);
      CHECK(found == groupsByBruteForce(from, state));
    }
  }
}

TEST_CASE("Base64 is padded and read back at every length") {
  for (const auto& [bytes, text] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}}) {
    CHECK(toBase64(bytes) == text);
    CHECK(fromBase64(text) == bytes);
  }
}
