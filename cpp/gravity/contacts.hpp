#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/state.hpp"
#include "gravity/step_path.hpp"

namespace orbitlab {

// Sorts bodies into groups that touch, directly or through others, in about N log N. The groups
// do not depend on the order in which pairs are found.
class Contacts {
 public:
  // Each body moves in a straight line from `from` to its place in `state`. False if none touch.
  bool find(const Vectors& from, const State& state);
  bool find(const StepPath& path, const State& state);
  // The moment at which the first pair touches. That pair is then the only group.
  std::optional<double> findFirst(const StepPath& path, const State& state);

  // The index of the heaviest body of this one's group; of equals, the first.
  std::uint32_t leader(std::uint32_t body);

 private:
  using Ends = std::array<double, 6>;  // x y z at the start of the step, and at its end

  // A body stays within `margin` of steady motion between its ends, its radius included.
  struct Track {
    Ends at{};
    double margin = 0;
    std::uint32_t body = 0;
  };

  // It moves with the bodies inside, so that a velocity that they share does not enlarge it.
  struct MovingBox {
    Ends low{};
    Ends high{};

    MovingBox() = default;
    explicit MovingBox(const Track& track);
    [[nodiscard]] bool meets(const MovingBox& other) const;
    void include(const Track& track);
    [[nodiscard]] std::size_t longestSide() const;
  };

  // A run of tracks_. Node n has the children 2n and 2n + 1.
  struct Node {
    MovingBox box;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool hasRadius = false;
    bool isOneGroup = false;

    [[nodiscard]] bool isLeaf() const;
  };

  struct Touch {
    double moment = 0;
    std::uint32_t first = 0;
    std::uint32_t second = 0;
  };

  void searchAll(const State& state, const Vectors* from, const StepPath* path, bool firstOnly);
  void search(std::size_t index, std::uint32_t begin, std::uint32_t end);
  void searchBetween(std::size_t first, std::size_t second);
  void tryPair(const Track& first, const Track& second);
  void join(std::uint32_t first, std::uint32_t second);
  bool shareLeader(std::uint32_t firstTrack, std::uint32_t secondTrack);

  std::vector<Track> tracks_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> parent_;  // a union–find forest
  const State* state_ = nullptr;
  const StepPath* path_ = nullptr;  // null for straight lines
  bool firstOnly_ = false;
  std::optional<Touch> found_;
};

}  // namespace orbitlab
