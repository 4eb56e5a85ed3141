#pragma once

#include <cstdint>

#include "common/base/random.hpp"
#include "common/math/vec2.hpp"

namespace handfast::releases {

// Stands for a list of numbers that is too long to print.
class Digest {
 public:
  void add(const auto&... numbers) { (fold(numbers), ...); }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  void fold(Vec2 point) { add(point.x.raw, point.y.raw); }
  void fold(auto number) { value_ = scramble(value_ + 1) ^ static_cast<std::uint64_t>(number); }

  std::uint64_t value_ = 0;
};

}  // namespace handfast::releases
