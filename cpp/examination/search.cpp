#include "examination/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "examination/precision.hpp"

namespace orbitlab::examination {
namespace {

constexpr double kMostWork = 1.5e10;
constexpr double kMostWorkOnRows = 6e9;
constexpr int kMostMistakes = 2;
constexpr int kMostRetries = 4;

}  // namespace

Search::Search(const Table& table)
    : rowsChecked(table.rows),
      holdsSingles(examination::holdsSingles(table)),
      inquiry(table, holdsSingles),
      table_(table),
      laws_(lawsOf(table)) {
  for (Timing& timing : timingsOf(table)) timings_.push_back(std::move(timing));
}

bool Search::wasCutShort() const { return inquiry.hasSkipped || round_ < rounds_.size(); }

const RoughFit& Search::closest() const {
  // A law with more constants always comes a little closer.
  return *std::ranges::min_element(roughs_, {}, [&](const RoughFit& rough) {
    return rough.fit.cost * (&rough == roughs_.data() ? 1 : 100);
  });
}

void Search::planRounds() {
  // The times may be in another unit than the velocities.
  const Timing& clock = timings_.front();
  const bool differs = std::abs(closest().shownTick / clock.tick - 1) > 0.3;
  if (clock.kind == Timing::Kind::Even && differs) timings_.emplace_back(Timing(clock)).kind = Timing::Kind::Counted;
  for (int mistakes = 0; mistakes <= kMostMistakes; ++mistakes) {
    for (const bool strides : {false, true}) {
      for (const RoughFit& rough : roughs_) {
        if (mistakes > 0 && table_.count() > 1 && &rough != roughs_.data() && &rough != &closest()) continue;
        for (const Timing& timing : timings_) {
          if (mistakes > 0 && timing.kind == Timing::Kind::Counted && &timing != &clock) continue;
          rounds_.push_back({mistakes, strides, &rough, &timing});
          if (!rough.suspect.law->extras.empty()) rounds_.push_back({mistakes, strides, &rough, &timing, true});
        }
      }
    }
  }
}

void Search::question(const Round& round) {
  const Habits habits = waiting_.back();
  waiting_.pop_back();
  auto finding = inquiry.question(*round.rough, *round.timing, habits, round.withExtras, round.strides);
  if (!finding) return;
  // A step of 1, where the clock says otherwise, is a missing Δt.
  const bool ignoresClock = round.timing->kind == Timing::Kind::Counted && !table_.times.values.empty();
  const double dt = finding->suspect.constants[kTick] / finding->suspect.stride;
  if (!ignoresClock || std::abs(dt - 1) > 1e-3) findings.push_back(std::move(*finding));
}

void Search::keepPlainest() {
  const auto rank = [](const Finding& finding) { return 2 * std::popcount(finding.suspect.extras) + (finding.strays ? 1 : 0); };
  const int best = rank(*std::ranges::min_element(findings, {}, rank));
  std::erase_if(findings, [&](const Finding& finding) { return rank(finding) > best; });
}

// True when it has been through all the findings.
bool Search::checkRows() {
  if (!check_) {
    if (checked_ == 0) keepPlainest();
    check_.emplace(table_, findings[checked_], inquiry);
    checkUntil_ = inquiry.work + kMostWorkOnRows / static_cast<double>(findings.size());
  }
  if (!check_->advance() && inquiry.work < checkUntil_) return false;
  if (check_->hasFailed()) {
    failedRow_ = check_->row();
    findings.erase(findings.begin() + static_cast<std::ptrdiff_t>(checked_));
  } else {
    rowsChecked = std::min(rowsChecked, check_->row() + 1);
    ++checked_;
  }
  check_.reset();
  return checked_ == findings.size();
}

bool Search::advance() {
  if (roughs_.size() < laws_.size()) {
    const Exam exam = inquiry.shortExam({findMethod("rk4")});
    roughs_.push_back(fitRoughly(table_, laws_[roughs_.size()], timings_.back(), exam, inquiry.work));
    if (roughs_.size() == laws_.size()) planRounds();
    return false;
  }
  const Round& round = rounds_[round_];
  if (!isUnderWay_) {
    waiting_ = habitsWith(round.mistakes, table_, *round.rough->suspect.law);
    std::ranges::reverse(waiting_);
    isUnderWay_ = true;
  }
  if (!waiting_.empty()) {
    question(round);
    // Some of a round could name the wrong one.
    if (inquiry.work > kMostWork) findings.clear();
    return inquiry.work > kMostWork;
  }
  if (!findings.empty() && !checkRows()) return false;
  if (!findings.empty()) return true;
  isUnderWay_ = false;
  const bool triesAgain = failedRow_ && ++retries_ <= kMostRetries;
  if (triesAgain) inquiry.attendTo(*failedRow_);
  failedRow_.reset();
  return !triesAgain && ++round_ == rounds_.size();
}

double Search::progress() const {
  constexpr double kSearchShare = 0.4;
  if (rounds_.empty()) return 0;
  const double searched = kSearchShare * static_cast<double>(round_) / static_cast<double>(rounds_.size());
  if (!check_) return searched;
  const double rows = static_cast<double>(check_->row()) / static_cast<double>(table_.rows);
  return searched + (1 - searched) * (static_cast<double>(checked_) + rows) / static_cast<double>(findings.size());
}

}  // namespace orbitlab::examination
