#include "examination/inquiry.hpp"

#include <algorithm>
#include <cmath>

#include "core/portable_math.hpp"

namespace orbitlab::examination {
namespace {

constexpr std::size_t kSpreadWindows = 6;
constexpr double kLongTurn = 0.3;  // radians in a step, past which an error follows no simple law
constexpr std::size_t kLongestWindow = 512;  // rows
constexpr std::size_t kMostTracksForLongWindow = 64;
// Of one round of derivatives, and of one for a stride that is only a guess.
constexpr double kMostWork = 2e8;
constexpr double kMostWorkOnGuess = 2e7;

using Attempt = std::function<Finding(int stride)>;

// A method's error goes as a power of its step, so the residuals at two strides point to a third.
std::optional<Finding> searchStride(Finding a, int second, int mostStride, const Attempt& attempt) {
  const double order = a.suspect.habits.order();
  const auto error = [&](const Finding& each) {
    return portable::pow(each.suspect.stride, -order);
  };
  std::vector<int> tried{a.suspect.stride};
  for (int stride = second; tried.size() < 10 && std::ranges::count(tried, stride) == 0;) {
    tried.push_back(stride);
    Finding b = attempt(stride);
    if (b.fit.passes) return b;
    if (!std::isfinite(a.fit.cost + b.fit.cost)) break;
    double along = 0;
    double apart = 0;
    for (std::size_t i = 0; i < a.fit.residuals.size(); ++i) {
      const double change = b.fit.residuals[i] - a.fit.residuals[i];
      along -= a.fit.residuals[i] * change;
      apart += change * change;
    }
    // No stride has less than no error, or more than a single step has.
    const double gap = error(b) - error(a);
    const double best = std::clamp(error(a) + along / apart * gap, 0.0, 1.0);
    const double share = (best - error(a)) / gap;
    const double left = sumOfSquares(a.fit.residuals) - share * (2 * along - share * apart);
    const double least = std::min(sumOfSquares(a.fit.residuals), sumOfSquares(b.fit.residuals));
    if (!(left < std::max(0.7 * least, 0.5 * static_cast<double>(a.fit.residuals.size())))) break;
    const double most = std::min(mostStride, 8 * std::max(a.suspect.stride, stride));
    const double wanted = std::max(best, portable::pow(most, -order));
    stride = static_cast<int>(std::max(1.0, std::round(portable::pow(wanted, -1 / order))));
    if (sumOfSquares(b.fit.residuals) < sumOfSquares(a.fit.residuals)) a = std::move(b);
  }
  return std::nullopt;
}

// The row from which the motion turns enough to show the force, but has no pass so close that a fit
// would lose its way.
std::size_t tellingRow(const Table& table, std::size_t first, std::size_t end) {
  constexpr double kBestTurn = 0.05;
  std::size_t best = first;
  double least = HUGE_VAL;
  for (std::size_t row = first; row < end; ++row) {
    double turn = 1e-100;
    for (std::size_t middle = std::max<std::size_t>(row, 1);
         middle <= row + 3 && middle + 1 < table.rows; ++middle) {
      Column moves(table.count());
      Column bends(table.count());
      for (const Table::Printed& track : table.tracks) {
        if (track.isVelocity) continue;
        const double* x = &track.values[middle];
        moves[track.body] += std::abs(x[1] - x[0]) + std::abs(x[0] - x[-1]);
        bends[track.body] += 2 * std::abs(x[1] - 2 * x[0] + x[-1]);
      }
      for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i] > 0) turn = std::max(turn, bends[i] / moves[i]);
      }
    }
    const double off = std::max(turn / kBestTurn, kBestTurn / turn);
    if (off < least) best = row;
    least = std::min(least, off);
  }
  return best;
}

// Steps so long that a spring may explode are nothing like the true motion, from which the first
// guess came. These are other guesses, as kΔt²/m and cΔt/m.
using SpringGuess = std::array<double, 2>;
constexpr std::array<SpringGuess, 5> kWildSprings{{{0, 0}, {0.7, 1}, {0.7, 2}, {4, 0.3}, {9, 3}}};

Suspect wildSpring(Suspect suspect, const SpringGuess& guess) {
  Column& values = suspect.constants;
  const double stiffness = guess[0] / (values[kTick] * values[kTick]);
  for (std::size_t i = kCentre; i <= kStrength; ++i) values[i] *= stiffness / values[kStrength];
  if (values[kDrag] != 0) values[kDrag] = guess[1] / values[kTick];
  return suspect;
}

// A fit can reach constants that no program means, such as a damping that adds energy.
bool isPlausible(const Finding& finding) {
  const Suspect& suspect = finding.suspect;
  const Column& values = suspect.constants;
  const Column& errors = finding.fit.errors;
  const auto isNegative = [&](std::size_t i) {
    return values[i] < -3 * errors[i] - 1e-9 * suspect.scales[i];
  };
  if (values[kSoftening] < 0 || values[kDrag] < 0 || !(values[kTick] > 0)) return false;
  // Where no force shows, a held one could stand in for any that is constant.
  const auto shows = [&](std::size_t i) {
    return std::abs(values[i]) > 3 * errors[i] + 1e-9 * suspect.scales[i];
  };
  const Law& law = *suspect.law;
  const bool mayBeFree = suspect.habits.faults().empty() &&
                         (law.force == Force::Gravity || law.force == Force::Uniform);
  if (!mayBeFree && !law.strengths.empty() && std::ranges::none_of(law.strengths, shows))
    return false;
  if (law.force != Force::Uniform && std::ranges::any_of(law.strengths, isNegative)) return false;
  // A program's centre is at the origin or well away from it.
  const double offset = length({values[kCentre], values[kCentre + 1], values[kCentre + 2]});
  if (suspect.law->force == Force::Centre && offset > 0 && offset < 1e-3 * suspect.scales[kCentre])
    return false;
  // Together, these two could give a spring any step at all.
  if (suspect.habits.damping != Damping::Never && values[kDrag] != 0) return false;
  // With all the velocity lost, forces that pile up would do its work.
  const double mostLoss = suspect.habits.memory == Memory::Piled ? 0.5 : 0.9;
  const double loss = values[kLoss] / suspect.stride;
  return suspect.habits.damping == Damping::Never ||
         (loss >= 1e-6 && loss < mostLoss && values[kLoss] > 5 * errors[kLoss]);
}

}  // namespace

Inquiry::Inquiry(const Table& table, bool isSingle) : table_(table) {
  // With 8 digits and more, single precision would have shown in the numbers themselves.
  const bool mayBeSingle = std::ranges::any_of(table.tracks, [&](const Track& track) {
    const double size = std::ranges::max(std::span(track.values).first(table.head()), {},
                                         [](double value) { return std::abs(value); });
    return size != 0 && track.rounding.at(size) > kSingleGrain / 4 * std::abs(size);
  });
  tightGrain_ = isSingle ? kSingleGrain : kDoubleGrain;
  looseGrain_ = mayBeSingle ? kSingleGrain : tightGrain_;
  rows_.push_back(0);
  for (std::size_t i = 1; i < kSpreadWindows; ++i) {
    rows_.push_back(tellingRow(table, i * (table.head() - 1) / kSpreadWindows,
                               (i + 1) * (table.head() - 1) / kSpreadWindows));
  }
}

Exam Inquiry::shortExam(const Habits& habits) const {
  const std::size_t length = windowLength(table_, habits);
  // Each window has hidden unknowns of its own.
  std::size_t every = table_.count() > 4 ? kSpreadWindows : 2;
  if (length == 1) every = 1;
  Exam exam{.grain = looseGrain_};
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i < kSpreadWindows && i % every != 0) continue;
    const std::size_t first =
        std::min(rows_[i] - std::min(rows_[i], i < kSpreadWindows ? 0 : length - 1),
                 table_.rows - 1 - length);
    exam.windows.push_back({first, first + length});
  }
  return exam;
}

Fit Inquiry::sit(Suspect& suspect, const Exam& exam, const Column& start) {
  Fitting fitting(table_, suspect, exam, work, start);
  if (fitting.roundOfWork() <= (suspect.stride == 1 || exam.isLong ? kMostWork : kMostWorkOnGuess))
    return fitting.solve();
  hasSkipped = hasSkipped || suspect.stride == 1;
  return {.cost = HUGE_VAL};
}

std::optional<Finding> Inquiry::screen(const RoughFit& rough, const Timing& timing,
                                       const Habits& habits, unsigned extras, int mostStride) {
  const Exam exam = shortExam(habits);
  const Attempt attempt = [&](int stride) {
    Finding finding{suspectFrom(table_, rough, timing, habits, stride), exam};
    Suspect& suspect = finding.suspect;
    suspect.extras = extras;
    for (std::size_t i = 0; i < suspect.law->extras.size(); ++i) {
      if ((extras >> i & 1U) != 0) continue;
      for (const std::size_t constant : suspect.law->extras[i]) suspect.constants[constant] = 0;
    }
    const Suspect guess = suspect;
    finding.fit = sit(suspect, exam);
    const bool isWild = table_.turn > kLongTurn && stride == 1 && guess.law->force == Force::Spring;
    for (std::size_t i = 0; isWild && !finding.fit.passes && i < kWildSprings.size(); ++i) {
      Suspect other = wildSpring(guess, kWildSprings[i]);
      if (Fit fit = sit(other, exam); fit.passes) finding = {other, exam, std::move(fit)};
    }
    return finding;
  };
  const auto ifPassed = [](Finding finding) {
    return finding.fit.passes ? std::optional(std::move(finding)) : std::nullopt;
  };
  if (mostStride == 1) return ifPassed(attempt(1));
  // Each such step moves a body by its velocity, so the motion has counted them.
  if (habits.missing == Missing::Drift || habits.missing == Missing::Both) {
    return ifPassed(
        attempt(static_cast<int>(std::clamp<double>(std::round(rough.shownTick), 2, mostStride))));
  }
  // An error follows its power only once the steps are short.
  const int enough = std::min(
      16, static_cast<int>(std::ceil(table_.turn / std::max(1.0, timing.ticks[1]) / kLongTurn)));
  for (int stride = 2; stride < std::min(enough, 5); ++stride) {
    if (auto found = ifPassed(attempt(stride))) return found;
  }
  Finding first = attempt(std::max(1, enough));
  // A single step has been tried already.
  if (first.fit.passes) return first.suspect.stride > 1 ? first : ifPassed(attempt(2));
  const int second = 2 * first.suspect.stride;
  return searchStride(std::move(first), second, mostStride, attempt);
}

bool Inquiry::passLong(Finding& finding, const Exam& exam) {
  Finding next{finding.suspect, exam};
  next.fit = sit(next.suspect, exam, finding.fit.start);
  if (!next.fit.passes) return false;
  finding = std::move(next);
  return true;
}

// Few digits hide a method in a single step, but not in hundreds.
std::optional<Finding> Inquiry::sharpen(Finding finding) {
  if (table_.tracks.size() > kMostTracksForLongWindow) return finding;
  Exam exam{{{0, std::min(table_.rows - 1, kLongestWindow)}}, tightGrain_, true};
  const double round =
      Fitting(table_, finding.suspect, exam, work, finding.fit.start).roundOfWork();
  std::size_t& last = exam.windows[0].last;
  last =
      static_cast<std::size_t>(static_cast<double>(last) * std::min(1.0, 0.9 * kMostWork / round));
  if (last < 4) return finding;
  const std::size_t longest = last;
  for (std::size_t wanted = 16;; wanted *= 6) {
    last = std::min(wanted, longest);
    const Column grown =
        Fitting(table_, finding.suspect, exam, work, finding.fit.start).magnifications();
    const bool isEnd = grown.size() <= last || last == longest;
    last = grown.size() - 1;
    if (last < 4 || (finding.exam.isLong && last <= finding.exam.windows[0].last)) return finding;
    const double magnification = std::max(1.0, grown.back() / 8);
    exam.grain = magnification * (finding.strays ? looseGrain_ : tightGrain_);
    bool passes = passLong(finding, exam);
    if (!passes && finding.suspect.stride > 1) {
      const Attempt attempt = [&](int stride) {
        Finding other{finding.suspect, exam, {}, finding.strays};
        other.suspect.stride = stride;
        other.fit = sit(other.suspect, exam, finding.fit.start);
        return other;
      };
      const int stride = finding.suspect.stride;
      auto found = searchStride(attempt(stride), stride + 1 + stride / 4, 8 * stride, attempt);
      passes = found.has_value();
      if (found) finding = std::move(*found);
    }
    if (!passes && !finding.strays && looseGrain_ > tightGrain_) {
      exam.grain = magnification * looseGrain_;
      passes = passLong(finding, exam);
    }
    if (!passes) return std::nullopt;
    finding.strays = exam.grain > magnification * tightGrain_;
    if (isEnd) return finding;
  }
}

std::optional<Finding> Inquiry::question(const RoughFit& rough, const Timing& timing,
                                         const Habits& habits, bool withExtras, int mostStride) {
  const unsigned all = (1U << rough.suspect.law->extras.size()) - 1;
  const auto attempt = [&](std::optional<Finding> finding) {
    if (finding) finding = sharpen(std::move(*finding));
    return finding && isPlausible(*finding) ? finding : std::nullopt;
  };
  std::optional<Finding> screened = screen(rough, timing, habits, withExtras ? all : 0, mostStride);
  for (unsigned extras = 1; withExtras && screened && extras < all; ++extras) {
    if (auto found = attempt(screen(rough, timing, habits, extras, mostStride))) return found;
  }
  return attempt(std::move(screened));
}

Fit Inquiry::retry(const Finding& finding, Suspect changed) {
  return Fitting(table_, changed, finding.exam, work, finding.fit.start).solve();
}

std::optional<Finding> Inquiry::questionLike(const Finding& finding, const Habits& habits) {
  Finding other{finding.suspect, shortExam(habits)};
  other.suspect.habits = habits;
  other.suspect.constants[kLoss] = 0;
  other.fit = sit(other.suspect, other.exam);
  if (!other.fit.passes) return std::nullopt;
  std::optional<Finding> found = sharpen(std::move(other));
  return found && isPlausible(*found) ? found : std::nullopt;
}

bool Inquiry::followsTruth(const Finding& finding) {
  Suspect finer = finding.suspect;
  finer.stride *= 4;
  const Fit fit = Fitting(table_, finer, finding.exam, work, finding.fit.start).solve();
  // On a spring, other constants can make up for a method's whole error.
  const auto hasMoved = [&](std::size_t i) {
    const double change = std::abs(finer.constants[i] - finding.suspect.constants[i]);
    return change > 6 * fit.errors[i] + 1e-4 * finer.scales[i];
  };
  return fit.passes &&
         (finer.law->force != Force::Spring || !(hasMoved(kStrength) || hasMoved(kDrag)));
}

Fit Inquiry::retry(const Finding& finding, int stride) {
  Suspect changed = finding.suspect;
  changed.stride = stride;
  return retry(finding, changed);
}

}  // namespace orbitlab::examination
