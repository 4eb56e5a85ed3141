#pragma once

#include <cstdint>

namespace handfast {

// The SplitMix64 finaliser: every bit of the input affects every bit of the result.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

// Gives the same numbers on every platform, which <random>'s distributions do not. Not for secrets.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_{scramble(seed)} {}

  constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15U); }

  // Both ends are included.
  constexpr int between(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(next() % count));
  }

  constexpr bool percent(int chance) { return between(0, 99) < chance; }

  // From 0 up to, but not including, 1.
  constexpr double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace handfast
