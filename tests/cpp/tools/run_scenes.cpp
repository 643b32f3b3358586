// Reads { steps, scenes } from standard input, and writes where each scene ends, for comparison
// with the WebAssembly module.

#include <iostream>
#include <nlohmann/json.hpp>

#include "simulation/save.hpp"
#include "simulation/simulation.hpp"

int main() try {
  const nlohmann::json request = nlohmann::json::parse(std::cin);
  nlohmann::json results;
  for (const nlohmann::json& scene : request.at("scenes")) {
    orbitlab::Simulation simulation(orbitlab::readScene(scene));
    std::string stopped;
    try {
      simulation.step(request.at("steps").get<int>());
    } catch (const orbitlab::Error& error) {
      stopped = error.what();
    }
    nlohmann::json saved = orbitlab::writeScene(simulation.scene());
    results.push_back({{"bodies", saved["bodies"]},
                       {"resume", saved["resume"]},
                       {"stopped", stopped},
                       {"energy", simulation.diagnostics().energy.total()}});
  }
  std::cout << results;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
