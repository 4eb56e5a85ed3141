#pragma once

#include <array>
#include <cstddef>

#include "common/math/fixed.hpp"

namespace handfast {

// A value over time. Cubic stretches are smooth and never overshoot their keys.
struct Curve {
  static constexpr std::size_t kMostKeys = 16;

  struct Key {
    Fixed time;
    Fixed value;
    bool is_linear = false;  // from here to the next key
  };

  std::array<Key, kMostKeys> keys{};  // in rising order of time
  std::size_t count = 0;              // at least 1

  // Before the first key and after the last, it keeps their values.
  [[nodiscard]] Fixed at(Fixed time) const;
  [[nodiscard]] Fixed end() const { return keys[count - 1].time; }
  [[nodiscard]] Fixed peak() const;
};

}  // namespace handfast
