#include "gravity/step_path.hpp"

#include <algorithm>

#include "core/record.hpp"

namespace orbitlab {
namespace {

// How far from `start` to `end` a vector has come when its length has fallen to `reach`.
double entry(Vec3 start, Vec3 end, double reach) {
  if (length(start) <= reach) return 0;
  const Vec3 change = end - start;
  const double nearest = -dot(start, change) / dot(change, change);
  const double miss = length(start + nearest * change);
  const double inside = std::sqrt(std::max(0.0, (reach - miss) * (reach + miss)));
  return std::clamp(nearest - inside / length(change), 0.0, 1.0);
}

}  // namespace

double closestApproach(Vec3 start, Vec3 end) {
  const Vec3 change = end - start;
  const double closing = -dot(start, change);
  if (closing <= 0) return length(start);
  if (closing >= dot(change, change)) return length(end);
  return length(start + closing / dot(change, change) * change);
}

std::optional<double> TouchSearch::find() const {
  const StepPath::Range known = path.closest(first, second);
  if (known.least > reach) return {};
  if (!earliest && known.most <= reach) return 1;
  return between(0, 1);
}

std::optional<double> TouchSearch::between(double from, double to) const {
  const StepPath::Stretch a = path.stretch(first, from, to);
  const StepPath::Stretch b = path.stretch(second, from, to);
  const Vec3 start = b.start - a.start;
  const Vec3 end = b.end - a.end;
  const double bulge = a.bulge + b.bulge;
  const double gap = closestApproach(start, end);
  if (!(gap - bulge <= reach)) return {};
  if (!earliest && std::min(gap + bulge, length(end)) <= reach) return to;

  const double negligible = std::max(1e-11 * reach, 1e-16 * length(a.start));
  if (bulge <= negligible || to - from < 1e-15) {
    return when(gap <= reach, from + (to - from) * entry(start, end, reach));
  }
  const double middle = (from + to) / 2;
  const std::optional<double> early = between(from, middle);
  return early ? early : between(middle, to);
}

}  // namespace orbitlab
