#pragma once

#include <cstdint>

namespace handfast {

// A bound on the work that the rules do with a stranger's world and state, where one tick could
// otherwise take hours. A unit is about one look at an edge. Once it is spent, nothing is solid and
// no street wakes, so the work soon ends, and its result is of no use.
class Effort {
 public:
  static constexpr std::uint64_t kForOneFrame = 60'000'000;
  static constexpr std::uint64_t kForPreview = 5'000'000;
  static constexpr std::uint64_t kForOpeningRoom = 1'000'000'000;

  constexpr explicit Effort(std::uint64_t allowance) : allowance_{allowance} {}

  constexpr void spend(std::uint64_t units) { spent_ += units; }
  [[nodiscard]] constexpr bool is_spent() const { return spent_ > allowance_; }
  [[nodiscard]] constexpr std::uint64_t spent() const { return spent_; }

 private:
  std::uint64_t allowance_;
  std::uint64_t spent_ = 0;
};

}  // namespace handfast
