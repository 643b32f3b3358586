#pragma once

#include <deque>

#include "examination/row_check.hpp"

namespace orbitlab::examination {

// Looks for the programs with the fewest mistakes that reproduce a table. So a mistake is named
// only when no program without one fits.
class Search {
 public:
  explicit Search(const Table& table);

  // One piece of work. True at the end.
  bool advance();
  [[nodiscard]] double progress() const;

  std::vector<Finding> findings;
  std::size_t rowsChecked = 0;
  bool holdsSingles;  // the printed numbers are single-precision values
  Inquiry inquiry;

  // Whether there are programs that it had no time to try.
  [[nodiscard]] bool wasCutShort() const;
  [[nodiscard]] const RoughFit& closest() const;

 private:
  // Suspects that are equally plain.
  struct Round {
    int mistakes = 0;
    int mostStride = 1;
    const RoughFit* rough = nullptr;
    const Timing* timing = nullptr;
    bool withExtras = false;
  };

  void planRounds();
  void question(const Round& round);
  void seekAcquittal();
  void keepPlainest();
  [[nodiscard]] bool mayBetter(const Round& round) const;
  bool settles();
  bool nextRound();
  bool checkRows();

  const Table& table_;
  std::vector<Law> laws_;
  std::deque<Timing> timings_;
  std::vector<RoughFit> roughs_;
  std::vector<Round> rounds_;
  std::size_t round_ = 0;
  // Findings that fit, but not so well or so plausibly that the search can end with them.
  std::vector<Finding> reserve_;
  Round reserveRound_;
  std::vector<Habits> waiting_;
  bool isUnderWay_ = false;
  bool followsTruth_ = false;  // then any method fits, with enough steps
  std::size_t checked_ = 0;    // findings
  std::optional<RowCheck> check_;
  double checkUntil_ = 0;  // in work
  std::optional<std::size_t> failedRow_;
  int retries_ = 0;
};

}  // namespace orbitlab::examination
