#include "gravity/contacts.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace orbitlab {
namespace {

constexpr std::uint32_t kLeafSize = 8;

}  // namespace

Contacts::MovingBox::MovingBox(const Track& track) : low(track.at), high(track.at) {
  include(track);
}

void Contacts::MovingBox::include(const Track& track) {
  for (std::size_t k = 0; k < low.size(); ++k) {
    low[k] = std::min(low[k], track.at[k] - track.margin);
    high[k] = std::max(high[k], track.at[k] + track.margin);
  }
}

// Each of the six gaps between their faces changes steadily. All must be closed at one moment.
bool Contacts::MovingBox::meets(const MovingBox& other) const {
  double first = 0;
  double last = 1;
  const auto closes = [&](double before, double after) {
    if (before > 0) {
      if (after > 0) return false;
      first = std::max(first, before / (before - after));
    } else if (after > 0) {
      last = std::min(last, before / (before - after));
    }
    return true;
  };
  for (std::size_t k = 0; k < 3; ++k) {
    if (!closes(low[k] - other.high[k], low[k + 3] - other.high[k + 3]) ||
        !closes(other.low[k] - high[k], other.low[k + 3] - high[k + 3])) {
      return false;
    }
  }
  return first <= last + 1e-9;
}

std::size_t Contacts::MovingBox::longestSide() const {
  std::size_t longest = 0;
  for (std::size_t k = 1; k < low.size(); ++k) {
    if (high[k] - low[k] > high[longest] - low[longest]) longest = k;
  }
  return longest;
}

bool Contacts::Node::isLeaf() const { return end - begin <= kLeafSize; }

bool Contacts::find(const Vectors& from, const State& state) {
  searchAll(state, &from, nullptr, false);
  return found_.has_value();
}

bool Contacts::find(const StepPath& path, const State& state) {
  searchAll(state, nullptr, &path, false);
  return found_.has_value();
}

std::optional<double> Contacts::findFirst(const StepPath& path, const State& state) {
  searchAll(state, nullptr, &path, true);
  if (!found_) return {};
  const Touch touch = *found_;
  join(touch.first, touch.second);
  return touch.moment;
}

void Contacts::searchAll(const State& state, const Vectors* from, const StepPath* path,
                         bool firstOnly) {
  found_.reset();
  const std::vector<double>& radius = state.bodies.radius;
  if (std::ranges::none_of(radius, [](double size) { return size > 0; })) return;

  const auto count = static_cast<std::uint32_t>(state.count());
  tracks_.resize(count);
  parent_.resize(count);
  nodes_.resize(std::size_t{2} * std::bit_ceil((count + kLeafSize - 1) / kLeafSize));
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto [start, end, bulge] = path != nullptr
                                         ? path->stretch(i, 0, 1)
                                         : StepPath::Stretch{from->get(i), state.position.get(i)};
    tracks_[i] = {{start.x, start.y, start.z, end.x, end.y, end.z}, radius[i] + bulge, i};
    parent_[i] = i;
  }
  state_ = &state;
  path_ = path;
  firstOnly_ = firstOnly;
  search(1, 0, count);
}

std::uint32_t Contacts::leader(std::uint32_t body) {
  while (parent_[body] != body) body = parent_[body] = parent_[parent_[body]];
  return body;
}

// Builds a tree of boxes, split at the median, and tries the pairs within it.
void Contacts::search(std::size_t index, std::uint32_t begin, std::uint32_t end) {
  Node& node = nodes_[index] = {MovingBox(tracks_[begin]), begin, end};
  for (std::uint32_t k = begin; k < end; ++k) {
    node.box.include(tracks_[k]);
    node.hasRadius = node.hasRadius || state_->bodies.radius[tracks_[k].body] > 0;
  }
  if (node.isLeaf()) {
    for (std::uint32_t a = begin; a < end; ++a) {
      for (std::uint32_t b = a + 1; b < end; ++b) tryPair(tracks_[a], tracks_[b]);
    }
  } else {
    const std::size_t side = node.box.longestSide();
    const std::uint32_t middle = begin + (end - begin) / 2;
    std::nth_element(tracks_.begin() + begin, tracks_.begin() + middle, tracks_.begin() + end,
                     [side](const Track& a, const Track& b) { return a.at[side] < b.at[side]; });
    search(2 * index, begin, middle);
    search(2 * index + 1, middle, end);
    searchBetween(2 * index, 2 * index + 1);
  }
  node.isOneGroup = true;
  for (std::uint32_t k = begin + 1; k < end && node.isOneGroup; ++k) {
    node.isOneGroup = shareLeader(begin, k);
  }
}

void Contacts::searchBetween(std::size_t first, std::size_t second) {
  const Node& a = nodes_[first];
  const Node& b = nodes_[second];
  if (!(a.hasRadius || b.hasRadius) || !a.box.meets(b.box)) return;
  // Without this, a heap of bodies that all overlap would cost N².
  if (a.isOneGroup && b.isOneGroup && shareLeader(a.begin, b.begin)) return;

  if (a.isLeaf() && b.isLeaf()) {
    for (std::uint32_t i = a.begin; i < a.end; ++i) {
      if (!MovingBox(tracks_[i]).meets(b.box)) continue;
      for (std::uint32_t j = b.begin; j < b.end; ++j) tryPair(tracks_[i], tracks_[j]);
    }
    return;
  }
  if (a.end - a.begin < b.end - b.begin) std::swap(first, second);
  searchBetween(2 * first, second);
  searchBetween(2 * first + 1, second);
}

void Contacts::tryPair(const Track& first, const Track& second) {
  const double margin = first.margin + second.margin;
  Ends offset;
  for (std::size_t k = 0; k < 3; ++k) {
    const double before = offset[k] = second.at[k] - first.at[k];
    const double after = offset[k + 3] = second.at[k + 3] - first.at[k + 3];
    if (std::min(before, after) > margin || std::max(before, after) < -margin) return;
  }
  const Vec3 start{offset[0], offset[1], offset[2]};
  Vec3 end{offset[3], offset[4], offset[5]};
  if (firstOnly_ && found_) end = start + found_->moment * (end - start);
  const double gap = closestApproach(start, end);
  const auto [i, j] = std::minmax(first.body, second.body);
  const double reach = state_->bodies.radius[i] + state_->bodies.radius[j];
  if (!(reach > 0 && gap <= margin) || leader(i) == leader(j)) return;

  const std::optional<double> moment =
      path_ != nullptr ? TouchSearch{*path_, i, j, reach, firstOnly_}.find() : 1;
  if (!moment) return;
  if (!firstOnly_) join(i, j);
  if (!found_ ||
      std::tie(*moment, i, j) < std::tie(found_->moment, found_->first, found_->second)) {
    found_ = {*moment, i, j};
  }
}

void Contacts::join(std::uint32_t first, std::uint32_t second) {
  const std::vector<double>& mass = state_->bodies.mass;
  std::uint32_t winner = leader(first);
  std::uint32_t loser = leader(second);
  if (winner > loser) std::swap(winner, loser);
  if (mass[loser] > mass[winner]) std::swap(winner, loser);
  parent_[loser] = winner;
}

bool Contacts::shareLeader(std::uint32_t firstTrack, std::uint32_t secondTrack) {
  return leader(tracks_[firstTrack].body) == leader(tracks_[secondTrack].body);
}

}  // namespace orbitlab
