#include "examination/inquiry.hpp"

#include <algorithm>
#include <cmath>

#include "core/portable_math.hpp"

namespace orbitlab::examination {
namespace {

constexpr std::size_t kSpreadWindows = 6;
constexpr std::size_t kLongestWindow = 512;  // rows
constexpr std::size_t kMostTracksForLongWindow = 64;
constexpr double kMostWorkInRound = 1e8;
constexpr int kMostStride = 4096;

using Attempt = std::function<Finding(int stride)>;

// A method's error goes as a power of its step, so the residuals at two strides point to a third.
std::optional<Finding> searchStride(Finding a, int second, const Attempt& attempt) {
  const double order = a.suspect.habits.order();
  const auto error = [&](const Finding& each) { return portable::pow(each.suspect.stride, -order); };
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
    const double left = a.fit.cost - share * (2 * along - share * apart);
    if (!(left < 0.7 * std::min(a.fit.cost, b.fit.cost))) break;
    const double most = std::min(kMostStride, 8 * std::max(a.suspect.stride, stride));
    const double wanted = std::max(best, portable::pow(most, -order));
    stride = static_cast<int>(std::max(1.0, std::round(portable::pow(wanted, -1 / order))));
    if (b.fit.cost < a.fit.cost) a = std::move(b);
  }
  return std::nullopt;
}

// A fit can reach constants that no program means, such as a damping that adds energy.
bool isPlausible(const Finding& finding) {
  const Suspect& suspect = finding.suspect;
  const Column& values = suspect.constants;
  const Column& errors = finding.fit.errors;
  const auto isNegative = [&](std::size_t i) { return values[i] < -3 * errors[i] - 1e-9 * suspect.scales[i]; };
  if (values[kSoftening] < 0 || values[kDrag] < 0 || !(values[kTick] > 0)) return false;
  if (std::ranges::any_of(suspect.law->strengths, isNegative)) return false;
  if (suspect.law->force == Force::Spring && !(values[kStrength] > 3 * errors[kStrength])) return false;
  const double loss = values[kLoss] / suspect.stride;
  return suspect.habits.damping == Damping::Never || (loss >= 1e-6 && loss < 1 && values[kLoss] > 5 * errors[kLoss]);
}

}  // namespace

Inquiry::Inquiry(const Table& table, bool isSingle) : table_(table), turn_(turnPerRow(table)) {
  // With 8 digits and more, single precision would have shown in the numbers themselves.
  const bool mayBeSingle = std::ranges::any_of(table.tracks, [&](const Track& track) {
    const double size = std::ranges::max(std::span(track.values).first(table.head()), {}, [](double value) { return std::abs(value); });
    return size != 0 && track.rounding.at(size) > kSingleGrain / 4 * std::abs(size);
  });
  tightGrain_ = isSingle ? kSingleGrain : kDoubleGrain;
  looseGrain_ = mayBeSingle ? kSingleGrain : tightGrain_;
  for (std::size_t i = 0; i < kSpreadWindows; ++i) rows_.push_back(i * (table.head() - 1) / kSpreadWindows);
}

Exam Inquiry::shortExam(const Habits& habits) const {
  const std::size_t length = windowLength(table_, habits);
  // Each window has hidden unknowns of its own.
  std::size_t every = table_.count() > 4 ? kSpreadWindows : 2;
  if (length == 1) every = 1;
  Exam exam{.grain = looseGrain_};
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i < kSpreadWindows && i % every != 0) continue;
    const std::size_t first = std::min(rows_[i] - std::min(rows_[i], i < kSpreadWindows ? 0 : length - 1), table_.rows - 1 - length);
    exam.windows.push_back({first, first + length});
  }
  return exam;
}

Fit Inquiry::sit(Suspect& suspect, const Exam& exam, const Column& start) {
  Fitting fitting(table_, suspect, exam, work, start);
  if (fitting.roundOfWork() <= 2 * kMostWorkInRound) return fitting.solve();
  hasSkipped = true;
  return {.cost = HUGE_VAL};
}

std::optional<Finding> Inquiry::screen(const RoughFit& rough, const Timing& timing, const Habits& habits, unsigned extras, bool strides) {
  const Exam exam = shortExam(habits);
  const Attempt attempt = [&](int stride) {
    Finding finding{suspectFrom(table_, rough, timing, habits, stride), exam};
    Suspect& suspect = finding.suspect;
    suspect.extras = extras;
    for (std::size_t i = 0; i < suspect.law->extras.size(); ++i) {
      if ((extras >> i & 1U) != 0) continue;
      for (const std::size_t constant : suspect.law->extras[i]) suspect.constants[constant] = 0;
    }
    finding.fit = sit(suspect, exam);
    return finding;
  };
  const auto ifPassed = [](Finding finding) { return finding.fit.passes ? std::optional(std::move(finding)) : std::nullopt; };
  if (!strides) return ifPassed(attempt(1));
  // Each such step moves a body by its velocity, so the motion has counted them.
  if (habits.missing == Missing::Drift || habits.missing == Missing::Both) {
    return ifPassed(attempt(static_cast<int>(std::clamp<double>(std::round(rough.shownTick), 2, kMostStride))));
  }
  // An error follows its power only once the steps are short.
  const int enough = std::min(16, static_cast<int>(std::ceil(turn_ / std::max(1.0, timing.ticks[1]) / 0.3)));
  for (int stride = 2; stride < std::min(enough, 5); ++stride) {
    if (auto found = ifPassed(attempt(stride))) return found;
  }
  Finding first = attempt(std::max(1, enough));
  // One that fits with a single step has failed a harder exam already.
  if (first.fit.passes) return first;
  const int second = 2 * first.suspect.stride;
  return searchStride(std::move(first), second, attempt);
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
  const double round = Fitting(table_, finding.suspect, exam, work, finding.fit.start).roundOfWork();
  std::size_t& last = exam.windows[0].last;
  last = static_cast<std::size_t>(static_cast<double>(last) * std::min(1.0, kMostWorkInRound / round));
  if (last < 4) return finding;
  const std::size_t longest = last;
  for (std::size_t wanted = 16;; wanted *= 6) {
    last = std::min(wanted, longest);
    const Column grown = Fitting(table_, finding.suspect, exam, work, finding.fit.start).magnifications();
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
      auto found = searchStride(attempt(stride), stride + 1 + stride / 4, attempt);
      if ((passes = found.has_value())) finding = std::move(*found);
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

std::optional<Finding> Inquiry::question(const RoughFit& rough, const Timing& timing, const Habits& habits, bool withExtras, bool strides) {
  const unsigned all = (1U << rough.suspect.law->extras.size()) - 1;
  const auto attempt = [&](std::optional<Finding> finding) {
    if (finding) finding = sharpen(std::move(*finding));
    return finding && isPlausible(*finding) ? finding : std::nullopt;
  };
  std::optional<Finding> screened = screen(rough, timing, habits, withExtras ? all : 0, strides);
  for (unsigned extras = 1; withExtras && screened && extras < all; ++extras) {
    if (auto found = attempt(screen(rough, timing, habits, extras, strides))) return found;
  }
  return attempt(std::move(screened));
}

bool Inquiry::fitsWithStride(const Finding& finding, int stride) {
  Suspect other = finding.suspect;
  other.stride = stride;
  Fitting fitting(table_, other, finding.exam, work, finding.fit.start);
  return fitting.roundOfWork() <= 5 * kMostWorkInRound && fitting.solve().passes;
}

}  // namespace orbitlab::examination
