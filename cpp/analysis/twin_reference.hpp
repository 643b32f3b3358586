#pragma once

#include "analysis/reference.hpp"

namespace orbitlab::analysis {

// The scene with each body moved by a tiny part of `size`, or of its own extent if that is less.
Scene nudged(Scene scene, double size);

// Follows the distance between two runs from all but the same start, at even intervals.
class Divergence {
 public:
  void take(double separation);

  [[nodiscard]] std::size_t count() const { return greatest_.size(); }
  [[nodiscard]] double greatest() const { return greatest_.empty() ? 0 : greatest_.back(); }
  [[nodiscard]] double amplification() const;
  [[nodiscard]] bool isChaotic() const { return chaotic_; }

 private:
  Column greatest_;  // so far
  bool chaotic_ = false;
};

// The true motion, and a twin of it from a nudged start. Their distance shows chaos, and bounds
// how far round-off may have carried the reference itself.
class TwinReference {
 public:
  // Null where there is no reference that is both affordable and better than a finer run.
  static std::unique_ptr<TwinReference> of(const Scene& scene, double size);
  explicit TwinReference(const Scene& scene) : truth_(scene) {}

  // One piece of work. True once both have arrived, or one has stopped. On the way the twins are
  // compared at every `interval`, so that what they show does not depend on the user's step.
  bool advanceTowards(double elapsed, double interval, Divergence& divergence);

  [[nodiscard]] ReferenceKind kind() const { return truth_.kind(); }
  [[nodiscard]] double roughness() const { return truth_.roughness(); }
  [[nodiscard]] std::optional<Message> stopped() const;
  [[nodiscard]] double work() const { return truth_.work() + (twin_ ? twin_->work() : 0); }
  const Places& places() { return truth_.places(); }

 private:
  Reference truth_;
  std::unique_ptr<Reference> twin_;
};

}  // namespace orbitlab::analysis
