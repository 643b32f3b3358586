#pragma once

#include <memory>

#include "analysis/options.hpp"
#include "analysis/results.hpp"

namespace orbitlab::analysis {

// A long computation, done a small piece at a time so that its caller can pause or drop it.
// The result never depends on when the pieces are done.
class Study {
 public:
  virtual ~Study() = default;

  // Does one piece, and gives the fraction done. That never falls, and is 1 only at the end.
  double advance();
  [[nodiscard]] bool hasResult() const { return fraction_ == 1 || hasEarlyResult(); }

 protected:
  void requireResult() const;

 private:
  // A piece is some tens of microseconds, or one step if that takes longer: for an adaptive
  // method, one of its own. True at the end.
  virtual bool work() = 0;
  [[nodiscard]] virtual double progress() const = 0;
  // Whether what it has found so far is worth reporting, and true as far as it goes.
  [[nodiscard]] virtual bool hasEarlyResult() const { return false; }

  double fraction_ = 0;
};

template <class Result>
class StudyOf : public Study {
 public:
  // Throws unless it has one.
  Result result() {
    requireResult();
    return report();
  }

 private:
  virtual Result report() = 0;
};

// Starts from a copy of the scene. Throws on a bad option or too much work.
template <class Result>
using StartStudy = std::unique_ptr<StudyOf<Result>>(const Scene& scene, const Field& options);

}  // namespace orbitlab::analysis
