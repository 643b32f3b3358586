#include "examination/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "examination/precision.hpp"

namespace orbitlab::examination {
namespace {

constexpr double kMostWork = 1e10;
constexpr double kMostWorkOnRows = 6e9;
// Steps in a tick that are sought, by the number of mistakes.
constexpr std::array kMostStrides{4096, 1024, 32};
constexpr int kMostRetries = 4;
constexpr std::size_t kMostBodiesIfImplicit = 8;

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
  if (clock.kind == Timing::Kind::Even && differs)
    timings_.push_back({.kind = Timing::Kind::Counted,
                        .ticks = clock.ticks,
                        .tick = clock.tick,
                        .isFallback = true});
  for (int mistakes = 0; mistakes < static_cast<int>(kMostStrides.size()); ++mistakes) {
    for (const bool withExtras : {false, true}) {
      // Where the steps are counted, there can only be a few substeps in each.
      const int most = table_.steps.values.empty() ? kMostStrides[mistakes] : kMostStrides.back();
      for (const int mostStride : {1, most}) {
        if (mistakes == 2 && mostStride > 1 && (withExtras || !table_.steps.values.empty()))
          continue;
        for (const RoughFit& rough : roughs_) {
          const bool isLikely =
              table_.count() == 1 || &rough == roughs_.data() || &rough == &closest();
          if ((mistakes > 0 && !isLikely) || (withExtras && rough.suspect.law->extras.empty()))
            continue;
          for (const Timing& timing : timings_) {
            if (mistakes == 0 || !timing.isFallback)
              rounds_.push_back({mistakes, mostStride, &rough, &timing, withExtras});
          }
        }
      }
    }
  }
}

void Search::question(const Round& round) {
  const Habits habits = waiting_.back();
  waiting_.pop_back();
  // These are costly, and nobody takes many such steps between two rows.
  const bool isCostly = habits.method->implicit || habits.method->order > 4;
  if ((isCostly && round.mostStride > 1) ||
      (habits.method->implicit && table_.count() > kMostBodiesIfImplicit))
    return;
  const int mostStride =
      followsTruth_ ? std::min(round.mostStride, kMostStrides.back()) : round.mostStride;
  auto finding =
      inquiry.question(*round.rough, *round.timing, habits, round.withExtras, mostStride);
  if (!finding) return;
  if (mostStride > 1 && round.mistakes == 0 && !finding->strays && !followsTruth_)
    followsTruth_ = inquiry.followsTruth(*finding);
  // A step of 1, where the clock says otherwise, is a missing Δt.
  const bool ignoresClock =
      round.timing->kind == Timing::Kind::Counted && !table_.times.values.empty();
  const double tick = finding->suspect.constants[kTick];
  const bool isOne =
      std::abs(tick - 1) < 0.1 || std::abs(tick / finding->suspect.stride - 1) < 1e-3;
  if (!ignoresClock || !isOne) findings.push_back(std::move(*finding));
}

// A program with no mistake may have been missed only because its fit began too far off.
void Search::seekAcquittal() {
  const Finding accused = findings.front();
  for (const Habits& habits : habitsWith(0, table_, *accused.suspect.law, false)) {
    if (habits.method->implicit) continue;
    if (auto found = inquiry.questionLike(accused, habits)) findings.push_back(std::move(*found));
  }
}

void Search::keepPlainest() {
  const auto rank = [](const Finding& finding) {
    return 2 * std::popcount(finding.suspect.extras) + (finding.strays ? 1 : 0);
  };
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
    roughs_.push_back(
        fitRoughly(table_, laws_[roughs_.size()], timings_.back(), exam, inquiry.work));
    if (roughs_.size() == laws_.size()) planRounds();
    return false;
  }
  const Round& round = rounds_[round_];
  if (!isUnderWay_) {
    if (!mayBetter(round)) return nextRound();
    waiting_ = habitsWith(round.mistakes, table_, *round.rough->suspect.law,
                          round.timing->kind == Timing::Kind::Varying);
    std::ranges::reverse(waiting_);
    // The most accurate is the quickest to show that the rows follow the true motion.
    const auto rk4 = std::ranges::find(waiting_, findMethod("rk4"), &Habits::method);
    if (round.mostStride > 1 && rk4 != waiting_.end()) std::rotate(rk4, rk4 + 1, waiting_.end());
    isUnderWay_ = true;
  }
  if (!waiting_.empty()) {
    question(round);
    if (waiting_.empty() && round.mistakes > 0 && !findings.empty()) seekAcquittal();
    if (inquiry.work < (findings.empty() ? 1 : 3) * kMostWork) return false;
    // A part of a round could name the wrong one.
    findings = std::move(reserve_);
    return true;
  }
  if (!findings.empty() && !checkRows()) return false;
  if (!findings.empty() && settles()) return true;
  isUnderWay_ = false;
  checked_ = 0;
  const bool triesAgain = failedRow_ && ++retries_ <= kMostRetries;
  if (triesAgain) inquiry.attendTo(*failedRow_);
  failedRow_.reset();
  return !triesAgain && nextRound();
}

// True if there is none.
bool Search::nextRound() {
  if (++round_ < rounds_.size()) return false;
  findings = std::move(reserve_);
  return true;
}

// More constants, or more mistakes, could always take up a little round-off.
bool Search::mayBetter(const Round& round) const {
  if (reserve_.empty()) return true;
  const Round& held = reserveRound_;
  if (round.rough != held.rough || round.timing != held.timing) return false;
  if (round.mistakes == held.mistakes) return round.withExtras == held.withExtras;
  return round.mistakes == held.mistakes + 1 && reserve_[0].strays && held.withExtras &&
         !round.withExtras;
}

// Whether the search ends with these findings. If not, they go into the reserve.
bool Search::settles() {
  const bool strays = findings[0].strays;
  if (!reserve_.empty()) {
    if (strays) findings.clear();
    if (!reserve_[0].strays) findings.insert(findings.end(), reserve_.begin(), reserve_.end());
    return !findings.empty();
  }
  // One long step of a rare method may stand in for several of a common one.
  const bool isRare =
      table_.steps.values.empty() && std::ranges::all_of(findings, [](const Finding& each) {
        return each.suspect.habits.method->purpose == Purpose::LongRuns;
      });
  if (!strays && !isRare) return true;
  reserve_ = std::exchange(findings, {});
  reserveRound_ = rounds_[round_];
  failedRow_.reset();
  return false;
}

double Search::progress() const {
  constexpr double kSearchShare = 0.4;
  if (rounds_.empty()) return 0;
  const double searched =
      kSearchShare * static_cast<double>(round_) / static_cast<double>(rounds_.size());
  if (!check_) return searched;
  const double rows = static_cast<double>(check_->row()) / static_cast<double>(table_.rows);
  return searched + (1 - searched) * (static_cast<double>(checked_) + rows) /
                        static_cast<double>(findings.size());
}

}  // namespace orbitlab::examination
