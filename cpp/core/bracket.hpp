#pragma once

#include <algorithm>
#include <cmath>

namespace orbitlab {

// Closes in on the moment at which a condition turns true, as a fraction of a step. It follows the
// Illinois rule on a margin that passes through 0 there, and halves where that is slow.
class Bracket {
 public:
  struct End {
    double fraction = 0;
    double margin = 0;
  };

  Bracket(End stillFalse, End alreadyTrue) : low_(stillFalse), high_(alreadyTrue) {}

  [[nodiscard]] bool settled() const { return width() <= 2 * grain(); }
  // The earliest at which it is known to be true.
  [[nodiscard]] double found() const { return high_.fraction; }

  [[nodiscard]] double next() const {
    const double share = low_.margin / (low_.margin - high_.margin);
    const bool follows = share >= 0 && share <= 1 && slowTries_ < kMostSlowTries;
    const double fraction = low_.fraction + (follows ? share : 0.5) * width();
    return std::clamp(fraction, low_.fraction + grain(), high_.fraction - grain());
  }

  // What was found at next().
  void take(bool holds, double margin) {
    const End tried{next(), margin};
    (holds ? high_ : low_) = tried;
    const int side = holds ? 1 : -1;
    if (side == lastSide_) (holds ? low_ : high_).margin /= 2;
    lastSide_ = side;
    slowTries_ = 2 * width() <= lastWidth_ ? 0 : slowTries_ + 1;
    if (slowTries_ == 0) lastWidth_ = width();
  }

 private:
  static constexpr int kMostSlowTries = 4;

  [[nodiscard]] double width() const { return high_.fraction - low_.fraction; }
  [[nodiscard]] double grain() const { return 0x1p-50 * high_.fraction + 0x1p-70; }

  End low_;
  End high_;
  double lastWidth_ = width();
  int lastSide_ = 0;
  int slowTries_ = 0;
};

}  // namespace orbitlab
