#pragma once

#include "formula/compiler.hpp"
#include "quantities/probe.hpp"

namespace orbitlab {

// What the names of a formula mean in a scene of bodies, under gravity or in an experiment.
class BodyNames final : public formula::Compiler {
 public:
  BodyNames(const Scene& scene, System& system);

  std::vector<Source> sources;  // one for each slot
  bool usesEach = false;

 private:
  using Node = formula::Node;
  using Value = formula::Value;

  std::optional<Value> lookUp(const Node& node) override;
  [[nodiscard]] std::vector<std::string> names() const override;
  [[nodiscard]] bool varies(const std::string& name) const override { return name != "G"; }
  [[noreturn]] void refuseName(const Node& name) const override;

  std::optional<BodyId> bodyOf(const Node& node);
  std::optional<Value> property(BodyId id, std::string_view key);
  std::optional<Value> ofExperiment(const Node& name);
  Value input(std::function<double(Probe&)> read, bool turns = false);

  const Scene& scene_;
  Traits traits_;
  std::vector<Reading> readings_;
};

// How a formula refers to a body: by its name where that is a plain one.
std::string formulaFor(const Scene& scene, BodyId id);

}  // namespace orbitlab
