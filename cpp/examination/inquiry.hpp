#pragma once

#include "examination/rough_fit.hpp"

namespace orbitlab::examination {

// A suspect that fits the first rows.
struct Finding {
  Suspect suspect;
  Exam exam;  // the hardest that it has passed
  Fit fit;
  // It passed that only with the round-off of single precision allowed for.
  bool strays = false;
};

// Tries suspects on a table, one at a time.
class Inquiry {
 public:
  Inquiry(const Table& table, bool isSingle);

  double work = 0;          // so far, as in System::work
  bool hasSkipped = false;  // a suspect that would have taken too long

  // The round-off that a program may have.
  [[nodiscard]] double grain() const { return looseGrain_; }
  [[nodiscard]] Exam shortExam(const Habits& habits) const;
  // From now on the short exams have the step from this row too.
  void attendTo(std::size_t row) { rows_.push_back(row); }

  // With as few of the law's extras as it can, or with none. It takes one step in a
  // tick if `mostStride` is 1, and otherwise more.
  std::optional<Finding> question(const RoughFit& rough, const Timing& timing, const Habits& habits,
                                  bool withExtras, int mostStride);
  // With other habits, from the constants and the stride that have been found.
  std::optional<Finding> questionLike(const Finding& finding, const Habits& habits);
  // How a suspect that is a little different does in the finding's exam.
  Fit retry(const Finding& finding, Suspect changed);
  Fit retry(const Finding& finding, int stride);
  // Whether far shorter steps fit as well, under the same force.
  bool followsTruth(const Finding& finding);

 private:
  Fit sit(Suspect& suspect, const Exam& exam, const Column& start = {});
  std::optional<Finding> screen(const RoughFit& rough, const Timing& timing, const Habits& habits,
                                unsigned extras, int mostStride);
  std::optional<Finding> sharpen(Finding finding);
  bool passLong(Finding& finding, const Exam& exam);

  const Table& table_;
  double tightGrain_, looseGrain_;
  std::vector<std::size_t> rows_;  // at which the short windows start
};

}  // namespace orbitlab::examination
