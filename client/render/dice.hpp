#pragma once

#include <cstdint>

#include "common/base/random.hpp"

namespace handfast::render {

// Chance for decoration. The same seed and place always give the same rolls, so what is built
// later, or again, matches what was built first.
class Dice {
 public:
  explicit Dice(std::uint64_t seed, std::int64_t a = 0, std::int64_t b = 0)
      : random_{scramble(scramble(seed) + static_cast<std::uint64_t>(a)) +
                static_cast<std::uint64_t>(b)} {}

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(random_.unit());
  }
  float either_way(float most) { return between(-most, most); }
  int whole(int low, int high) { return random_.between(low, high); }
  bool percent(int chance) { return random_.percent(chance); }
  // Dice of their own for a part, so that how often it rolls does not change the rest.
  Dice split() { return Dice{random_.next()}; }

 private:
  Random random_;
};

}  // namespace handfast::render
